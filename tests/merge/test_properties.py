"""What holds of every merge of text."""

import random
import re

import pytest

from tests.merge import drafts
from tests.merge.merging import merged

SEEDS = range(6)


def independent_edits(clauses, rng):
    """Two sets. One side may edit the clause that the other moves."""
    titles = [clause.title for clause in clauses]
    free = rng.sample(titles[2:], 6)
    citing = drafts.new_clause(rng)
    citing.paragraphs[0][1] = f"This is subject to @{titles[1]}@."
    pool = [
        drafts.add_after(free[0], citing),
        drafts.add_after(titles[0], drafts.new_clause(rng)),
        drafts.remove(free[1]),
        drafts.move_after(free[2], free[3]),
        *(drafts.edit_within(title, rng.random()) for title in (*titles[:2], free[0], *free[2:])),
    ]
    chosen = rng.sample(pool, 8)
    return chosen[:4], chosen[4:]


@pytest.mark.parametrize("format", drafts.FORMATS)
@pytest.mark.parametrize("seed", SEEDS)
def test_independent_edits_give_exactly_both_whichever_side_is_ours(seed, format):
    rng = random.Random(seed)
    clauses = drafts.new_contract(rng)
    first, second = independent_edits(clauses, rng)
    base, ours, theirs, both = (
        drafts.source(drafts.edited(clauses, edits), format) for edits in ([], first, second, first + second)
    )
    for sides in ((ours, theirs), (theirs, ours)):
        result = merged(base, *sides, name=f"a.{format}")
        assert (result.conflicts, result.content.decode()) == ((), both)


@pytest.mark.parametrize("format", drafts.FORMATS)
@pytest.mark.parametrize("seed", SEEDS)
def test_a_side_that_only_wraps_its_lines_anew_changes_no_word_of_the_other(seed, format):
    rng = random.Random(seed)
    clauses = drafts.new_contract(rng)
    base, theirs = (
        drafts.source(drafts.edited(clauses, own), format, 70) for own in ([], independent_edits(clauses, rng)[0])
    )
    result = merged(base, drafts.source(clauses, format, 55), theirs, name=f"a.{format}")
    assert (result.conflicts, result.content.decode().split()) == ((), theirs.split())
    assert merged(base, base + "\n", theirs, name=f"a.{format}").content.decode() == theirs + "\n"


def any_edits(clauses, rng):
    first, second, third = rng.sample([clause.title for clause in clauses[2:5]], 3)
    pool = [
        *(drafts.edit_within(title, rng.randrange(4)) for title in (first, second, third)),
        drafts.add_after(first, drafts.new_clause(random.Random(rng.randrange(2) + 0.5))),
        drafts.move_after(second, rng.choice([first, clauses[0].title])),
        drafts.remove(third),
    ]
    return [edit for edit in pool if rng.random() < 0.5]


@pytest.mark.parametrize("seed", range(40))
def test_no_word_that_a_side_wrote_is_lost(seed):
    rng = random.Random(seed)
    clauses = drafts.new_contract(rng)
    base, ours, theirs = (
        drafts.source(drafts.edited(clauses, edits), "md")
        for edits in ([], any_edits(clauses, rng), any_edits(clauses, rng))
    )
    result = merged(base, ours, theirs)
    was, a, b, now = (
        set(re.findall("[a-z]{6,}", own.lower())) for own in (base, ours, theirs, result.content.decode())
    )
    assert (a - was) | (b - was) | (a & b) <= now
    assert bool(result.conflicts) == bool(merged(base, theirs, ours).conflicts) == (b"<<<<<<<" in result.content)
    if not result.conflicts:
        assert now.isdisjoint(was - (a & b))
