"""What must hold for any two documents."""

import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gitdiff_sections import Op
from gitdiff_sections.render.device import Terminal
from gitdiff_sections.render.html import render_html
from gitdiff_sections.render.markdown import render_markdown
from gitdiff_sections.render.terminal import render_comparisons
from tests.documents import CLAUSES, Layout, compared, document, pdf, prose, reworded, statuses

WORDS = ["not", "30 days", "€ 5,000", "Section 2", "(a) one;", "(b) two;", "and/or", "(", ",", ".", "-", "é", "条款"]
BREAKS = ["\n", "\n\n", "\n\n- ", "\n\n1. ", "\n\n2.1 ", "\n\n# Fees\n\n", "\n\n## 2. Term\n\n", "\n\n3. Audit\n\n"]
MARKUP = ["\n\n| a | b |\n|---|---|\n| 1 | 2 |\n\n", "[x](y)", "<!-- c -->"]
PIECES = st.sampled_from([*CLAUSES.values(), prose(1), prose(2, 1), *WORDS, *BREAKS, *MARKUP])
NAMES = st.sampled_from(["a.md", "a.txt"])


@st.composite
def versions(draw):
    old = draw(st.lists(PIECES, min_size=1, max_size=40))
    new = list(old)
    for _ in range(draw(st.integers(0, 5))):
        at, length = draw(st.integers(0, len(new))), draw(st.integers(0, 4))
        cut, new[at : at + length] = new[at : at + length], draw(st.lists(PIECES, max_size=2))
        if draw(st.booleans()):
            to = draw(st.integers(0, len(new)))
            new[to:to] = cut
    return "Terms " + " ".join(old), "Terms " + " ".join(new)


def tokens(text):
    return re.findall(r"[^\W\u4e00-\u9fff]+|\S", text)


@given(st.text(min_size=1) | versions().map(lambda pair: pair[0]), NAMES)
def test_a_document_equals_itself(text, name):
    result = compared(text, text + "\n", name)
    assert result.status == ("unreadable" if result.old.failure else "same-text")


@given(versions(), NAMES)
def test_every_section_is_in_exactly_one_change(pair, name):
    result = compared(*pair, name)
    for side, read in (("old", result.old), ("new", result.new)):
        indices = sorted(section.index for change in result.changes for section in getattr(change, side))
        assert indices == list(range(len(read.sections)))


@given(versions(), NAMES)
def test_the_edits_rebuild_both_sides(pair, name):
    for change in compared(*pair, name).changes:
        old, new = (tokens(" ".join(section.text for section in side)) for side in (change.old, change.new))
        if not change.edits:
            assert old == new
            continue
        assert tokens("".join(edit.text for edit in change.edits if edit.op is not Op.INSERT)) == old
        assert tokens("".join(edit.text for edit in change.edits if edit.op is not Op.DELETE)) == new
        assert 0 <= change.change <= 1 and 0 <= change.lost <= 1


@given(versions(), NAMES)
def test_every_view_shows_every_reworded_word(pair, name):
    result = compared(*pair, name)
    words = {word for edit in reworded(result) for word in re.findall(r"[a-z]{4,}", edit)}
    for view in (
        render_comparisons([result], Terminal(), None),
        render_markdown([result], (), fold=False),
        render_html([result], ()),
    ):
        assert [word for word in words if word not in view] == []


@given(versions())
def test_every_word_of_a_text_lands_somewhere(pair):
    read = document(pair[0], "a.txt")
    kept = " ".join(
        [f"{section.heading} {section.text}" for section in read.sections] + [item.text for item in read.set_aside]
    )
    assert sorted(re.findall(r"\w+", kept)) == sorted(re.findall(r"\w+", pair[0]))


@pytest.mark.parametrize("seed", range(16))
def test_known_edits_in_other_layouts_are_found_exactly(seed):
    rng = random.Random(seed)
    old = {
        prose((seed, n).__repr__(), 1, rng.randint(1, 5))[:-1]: prose(f"{seed}/{n}", rng.randint(2, 12))
        for n in range(12)
    }
    gone, moved, *edited = rng.sample(list(old)[:-3], 5)
    new = {title: body for title, body in old.items() if title not in (gone, moved)} | {moved: old[moved]}
    expected = [f"-{old[gone]}"]
    for title in edited:
        words = new[title].split()
        at = rng.choice([at for at, word in enumerate(words) if word.isalpha() and word.islower()])
        expected += [f"-{words[at]}", "+changed"]
        new[title] = " ".join([*words[:at], "changed", *words[at + 1 :]])

    def layout():
        font, columns = rng.choice(["serif", "sans-serif", "monospace"]), rng.randint(1, 2)
        return Layout(
            font,
            rng.randint(9, 12),
            rng.randint(40, 80),
            columns,
            rng.random() < 0.4,
            rng.random() < 0.5,
            height=rng.choice([500, 842]),
        )

    result = compared(pdf(old, layout()), pdf(new, layout()))
    assert sorted(reworded(result)) == sorted(expected)
    assert statuses(result) == {gone: "removed"} | dict.fromkeys(edited, "modified")
    assert [change.section.title for change in result.changes if change.moved] == [moved]
    assert not result.set_aside_edits
