"""Tracked changes in a merge of Word files: those of the copies, and those that `--track` adds."""

import pytest

from tests.merge.word_merging import APPEALS, BOATS, FEES, GUESTS, LATE, clean, heading, merged
from tests.redlines import REJECTED, W, body, deleted, inserted, marked_up, paragraphs, part, signed
from tests.word_files import paragraph, run, table

FIFTY, WEEK = FEES.replace("forty", "fifty"), LATE.replace("month", "week")


def replaced(text, old, new, author):
    before, after = text.split(old)
    return run(before) + deleted(old, author) + inserted(new, author) + run(after)


def mark(kind, author):
    return f"<w:rPr><w:{kind} {signed(author)}/></w:rPr>"


def authors(data, name):
    return [own.get(W + "author") for own in part(data).iter(W + name)]


def test_pending_changes_stay_pending_with_their_author_and_date():
    base = body(f"{FEES} {LATE}", BOATS, APPEALS)
    ours = body(f"{FEES} {WEEK}", paragraph(deleted(BOATS, "Dee"), mark("del", "Dee")), APPEALS)
    theirs = body(replaced(f"{FEES} {LATE}", "forty", "fifty", "Eve"), BOATS, APPEALS)
    for data in (clean(base, ours, theirs), clean(base, theirs, ours)):
        first = f"{FEES} {WEEK}".replace("forty", "[Eve -forty][Eve +fifty]")
        assert marked_up(data) == [first, f"[Dee -{BOATS}][Dee -¶]", APPEALS]
        assert {own.get(W + "date") for own in part(data).iter(W + "ins", W + "del")} == {"2026-03-02T09:00:00Z"}


def test_a_change_inside_a_word_stays_as_it_was_tracked():
    theirs = body(replaced(FEES, "ort", "ift", "Eve"), LATE)
    assert marked_up(clean(body(FEES, LATE), body(FEES, WEEK), theirs, track=True))[0] == FEES.replace(
        "ort", "[Eve -ort][Eve +ift]"
    )


@pytest.mark.parametrize("answer", [FIFTY, FEES], ids=["accepted", "rejected"])
def test_a_change_in_the_base_that_one_side_settled_is_settled(answer):
    pending = replaced(FEES, "forty", "fifty", "Eve")
    base, ours, theirs = body(pending, LATE), body(pending, WEEK), body(answer, LATE)
    assert marked_up(clean(base, ours, theirs)) == marked_up(clean(base, theirs, ours)) == [answer, WEEK]
    data = clean(base, ours, theirs, track=True)
    assert paragraphs(data) == [answer, WEEK] and paragraphs(data, REJECTED) == [FEES, LATE]


def test_three_copies_combine_each_change_under_its_author():
    base = body(FEES, LATE, BOATS, APPEALS)
    ann = body(FIFTY, LATE, BOATS, APPEALS)
    ben = body(FEES, replaced(LATE, "month", "week", "Benjamin"), APPEALS)
    cy = body(FEES, LATE, BOATS, APPEALS, GUESTS)
    assert marked_up(clean(base, ann, ben, cy, track=True)) == [
        FEES.replace("forty", "[Ann -forty][Ann +fifty]"),
        LATE.replace("month", "[Benjamin -month][Benjamin +week]"),
        f"[Ben -{BOATS}][Ben -¶]",
        f"{APPEALS}[Cy +¶]",
        f"[Cy +{GUESTS}]",
    ]


def test_a_copy_is_tracked_even_if_the_other_changed_nothing():
    assert authors(clean(body(FEES), body(FEES), body(FIFTY), track=True), "ins") == ["Ben"]


def test_paragraphs_that_were_typed_after_enter_keep_their_order_with_the_others():
    base = body(heading("1. Fees"), FEES, heading("2. Boats"), BOATS)
    typed = (
        paragraph(FEES, mark("ins", "Eve")),
        heading(inserted("Guests", "Eve"), mark("ins", "Eve")),
        inserted(GUESTS, "Eve"),
    )
    ours = body(heading("1. Fees"), *typed, heading("2. Boats"), BOATS)
    data = clean(base, ours, body(heading("1. Fees"), FEES, LATE, heading("2. Boats"), BOATS))
    assert paragraphs(data) == ["1. Fees", FEES, LATE, "Guests", GUESTS, "2. Boats", BOATS]
    assert paragraphs(data, REJECTED) == ["1. Fees", FEES, LATE, "2. Boats", BOATS]


def test_an_edit_follows_a_tracked_move():
    def end(kind):
        return paragraph(f"<w:{kind} {signed('Eve')}>{run(FEES)}</w:{kind}>", mark(kind, "Eve"))

    ours = body(end("moveFrom"), APPEALS, BOATS, end("moveTo"), LATE)
    data = clean(body(FEES, APPEALS, BOATS, LATE), ours, body(FIFTY, APPEALS, BOATS, LATE), track=True)
    assert paragraphs(data) == [APPEALS, BOATS, FIFTY, LATE] and paragraphs(data, REJECTED) == [
        FEES,
        APPEALS,
        BOATS,
        LATE,
    ]
    assert set(authors(data, "moveTo")) == {"Eve"} and authors(data, "ins") == ["Ben"]


def test_formatting_and_rows_are_tracked():
    base = body(FEES, table(["Adult", "40"]), LATE)
    ours = body(paragraph(FEES, '<w:jc w:val="right"/>'), table(["Adult", "40"]), LATE)
    theirs = body(FEES, table(["Adult", "40"], ["Junior", "10"]), run(LATE, "<w:b/>"))
    data = clean(base, ours, theirs, track=True)
    assert (authors(data, "pPrChange"), authors(data, "rPrChange")) == (["Ann"], ["Ben"])
    assert [own.get(W + "author") for own in part(data).findall(f".//{W}trPr/{W}ins")] == ["Ben"]


def test_a_pending_change_of_formatting_stays():
    bold = f"<w:b/><w:rPrChange {signed('Eve')}><w:rPr/></w:rPrChange>"
    assert authors(clean(body(FEES, LATE), body(FIFTY, LATE), body(FEES, run(LATE, bold))), "rPrChange") == ["Eve"]


def test_a_split_that_is_rejected_gives_the_paragraph_its_settings_back():
    ours = body(FEES, paragraph(LATE, '<w:jc w:val="right"/>'), BOATS)
    data = clean(body(f"{FEES} {LATE}", BOATS), ours, body(f"{FEES} {LATE}", GUESTS), track=True)
    assert not len(part(data).findall(f".//{W}p")[1].find(f"{W}pPr/{W}pPrChange/{W}pPr"))


def test_two_tracked_edits_of_one_word_conflict_under_their_own_authors():
    result = merged(
        body(FEES), body(replaced(FEES, "forty", "fifty", "Dee")), body(replaced(FEES, "forty", "ten", "Eve"))
    )
    assert result.conflicts and marked_up(result.content) == [
        FEES.replace("forty", "[Dee -forty][Dee +fifty][Eve +ten]")
    ]


def test_a_third_copy_leaves_the_conflict_of_the_first_two_as_it_is():
    base, copies = body(FEES, LATE, BOATS), (body(LATE, BOATS), body(FIFTY, LATE, BOATS))
    two, three = (merged(base, *own, track=True) for own in (copies, (*copies, body(FEES, LATE, GUESTS))))
    assert two.conflicts == three.conflicts and marked_up(two.content)[:2] == marked_up(three.content)[:2]


def test_paragraphs_that_a_copy_joined_without_a_space_get_none():
    theirs = body(paragraph(FEES, mark("del", "Eve")), LATE, BOATS)
    assert paragraphs(clean(body(FEES, LATE, BOATS), body(FEES, LATE, GUESTS), theirs)) == [FEES + LATE, GUESTS]
