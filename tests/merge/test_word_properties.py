"""What holds of every merge of Word files, tried on seeded edits of every kind."""

import random
import re
from functools import cache

import pytest

from gitdiff_sections.export.word.check import LineReader, first_difference
from gitdiff_sections.wordml.package import EditablePackage
from gitdiff_sections.wordml.settling import accept, reject
from tests.documents import prose
from tests.merge.word_drafts import parallel_drafts, with_body
from tests.merge.word_merging import clean, footnotes, heading, merged, noted, text_of
from tests.redlines import W, body, paragraphs, part
from tests.word_edits import edited
from tests.word_files import level, list_of, numbered, paragraph, table

SEEDS = range(8)


@cache
def contract():
    """No two sentences of it are alike."""

    def clause(n):
        yield heading(prose(f"title {n}", 1).split(" ", 3)[-1][:-1][:30], numbered(0))
        yield noted(prose(f"a{n}", 2), n + 1) if n % 2 else prose(f"a{n}", 2)
        yield from (paragraph(prose(f"{item}{n}", 1), numbered(1)) for item in "bc")
        if n % 3 == 0:
            yield table(*([prose(f"{row}{column}{n}", 1) for column in "xy"] for row in "de"))
        yield prose(f"f{n}", 2)

    return body(
        *(block for n in range(8) for block in clause(n)),
        numbering=list_of(
            1, level(0, "decimal", "%1."), level(1, "lowerLetter", "(%2)"), level(2, "lowerRoman", "(%3)")
        ),
        footnotes=footnotes({n + 1: prose(f"note {n}", 1) for n in range(1, 8, 2)}),
        header=paragraph("Club rules"),
    )


def difference(wanted, found, settle=accept):
    """In words, numbers, formatting, fields, notes, tables or sections."""
    packages = [EditablePackage(own) for own in (wanted, found)]
    for package in packages:
        settle(package)
    return first_difference(*(LineReader(own).lines(own.main) for own in packages), is_one_template=True)


@pytest.mark.parametrize("seed", SEEDS)
def test_merging_with_an_unchanged_side_gives_the_other(seed):
    base, other = contract(), edited(contract(), random.Random(seed), 10)
    saved_again = with_body(base, part(base))
    assert saved_again != base
    assert not difference(other, clean(base, saved_again, other))
    assert not difference(other, clean(base, other, saved_again))


@pytest.mark.parametrize("seed", SEEDS)
def test_independent_edits_give_exactly_both_in_either_order(seed):
    ours, theirs, both = parallel_drafts(contract(), random.Random(seed), places=4)
    assert not difference(both, clean(contract(), ours, theirs))
    assert not difference(both, clean(contract(), theirs, ours))


@pytest.mark.parametrize("seed", SEEDS)
def test_three_tracked_copies_accept_to_all_their_edits_and_reject_to_the_base(seed):
    *copies, everything = parallel_drafts(contract(), random.Random(f"tracked {seed}"), copies=3, places=3)
    data = clean(contract(), *copies, track=True)
    assert not difference(everything, data)
    assert not difference(contract(), data, reject)


@pytest.mark.parametrize("seed", SEEDS)
def test_any_edits_lose_no_word_and_the_order_of_the_sides_changes_only_that_of_additions(seed):
    rng = random.Random(f"any {seed}")
    sides = []
    for name in ("ours", "theirs"):
        root = part(edited(contract(), rng, 4))
        for at, text in enumerate(rng.sample(list(root.iter(W + "t")), 2)):
            text.text = f"{name}{at} {text.text}"
        sides.append(with_body(contract(), root))
    one, other = merged(contract(), *sides), merged(contract(), *sides[::-1])
    for result in (one, other):
        assert set(re.findall(r"(?:ours|theirs)\d", text_of(part(result.content)))) == {
            "ours0",
            "ours1",
            "theirs0",
            "theirs1",
        }
    assert bool(one.conflicts) == bool(other.conflicts)
    assert one.conflicts or sorted(paragraphs(one.content)) == sorted(paragraphs(other.content))
