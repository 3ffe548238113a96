"""Merging the wording of Word files."""

import pytest

from gitdiff_sections.errors import SectionsError
from gitdiff_sections.merge.word import writing
from gitdiff_sections.model.merging import CONFLICT_COMMENT
from tests.merge.word_merging import (
    APPEALS,
    BOATS,
    FEES,
    GUESTS,
    LATE,
    SAFETY,
    cells,
    clean,
    heading,
    merged,
    remarks,
)
from tests.redlines import REJECTED, W, body, marked_up, paragraphs, part
from tests.word_files import field, level, list_of, numbered, paragraph, run, table

FIFTY, MARCH, WEEK = FEES.replace("forty", "fifty"), FEES.replace("January", "March"), LATE.replace("month", "week")
CLAUSES = {"Fees": FEES, "Appeals": APPEALS, "Boats": BOATS}


def typed(clauses):
    return body(
        *(own for n, (title, text) in enumerate(clauses.items(), 1) for own in (heading(f"{n}. {title}"), text))
    )


def automatic(clauses):
    def titled(n, title):
        ends = f'<w:bookmarkStart w:id="{n}" w:name="_Ref{title}"/>', f'<w:bookmarkEnd w:id="{n}"/>'
        return heading(run(title).join(ends), numbered(0))

    blocks = (own for n, (title, text) in enumerate(clauses.items()) for own in (titled(n, title), text))
    return body(*blocks, numbering=list_of(1, level(0, "decimal", "%1.")))


@pytest.mark.parametrize(
    ("base", "ours", "theirs", "result"),
    [
        ([f"{FEES} {LATE}"], [f"{FIFTY} {LATE}"], [f"{FEES} {WEEK}"], [f"{FIFTY} {WEEK}"]),
        ([FEES, LATE], [FIFTY, LATE], [FIFTY, WEEK], [FIFTY, WEEK]),
        ([FEES], [FEES, GUESTS], [FEES, SAFETY], [FEES, GUESTS, SAFETY]),
        ([FEES, LATE], [FIFTY, GUESTS, LATE], [FEES, GUESTS, LATE], [FIFTY, GUESTS, LATE]),
        ([FEES, BOATS], [FEES, GUESTS, BOATS], [f"{FEES} {LATE}", BOATS], [f"{FEES} {LATE}", GUESTS, BOATS]),
        ([f"{FEES} {LATE}"], [FEES, LATE], [f"{FEES} {WEEK}"], [FEES, WEEK]),
        ([FEES, LATE], [f"{FEES} {LATE}"], [FEES, WEEK], [f"{FEES} {WEEK}"]),
        ([f"{FEES} {LATE}", BOATS], [FEES, BOATS], [f"{FEES} {GUESTS} {LATE}", BOATS], [f"{FEES} {GUESTS}", BOATS]),
        (
            [f"{FEES} {LATE} {BOATS}"],
            [f"{FEES} {BOATS}"],
            [f"{FIFTY} {LATE} {BOATS} {GUESTS}"],
            [f"{FIFTY} {BOATS} {GUESTS}"],
        ),
        ([FEES, APPEALS, BOATS], [APPEALS, BOATS, FEES], [FIFTY, APPEALS, BOATS], [APPEALS, BOATS, FIFTY]),
        (
            [FEES, APPEALS, BOATS],
            [APPEALS, BOATS, FEES],
            [f"{FEES} {LATE}", APPEALS, BOATS],
            [APPEALS, BOATS, f"{FEES} {LATE}"],
        ),
        (
            [FEES, APPEALS, BOATS],
            [APPEALS, BOATS, FEES],
            [APPEALS, BOATS, FEES, GUESTS],
            [APPEALS, BOATS, FEES, GUESTS],
        ),
    ],
    ids=[
        "two sentences",
        "the same edit and more",
        "two additions at one place",
        "the same addition",
        "a sentence ends its paragraph first",
        "a split",
        "a join",
        "a sentence before one that goes",
        "a removal between edits",
        "an edit follows a move",
        "so does a new sentence",
        "the same move",
    ],
)
@pytest.mark.parametrize("track", [False, True])
def test_edits_join(base, ours, theirs, result, track):
    data = clean(body(*base), body(*ours), body(*theirs), track=track)
    assert paragraphs(data) == result
    assert paragraphs(data, REJECTED) == (base if track else result)
    assert track or marked_up(data) == result


@pytest.mark.parametrize(
    ("ours", "theirs", "shown"),
    [
        (FIFTY, FEES.replace("forty", "ten"), FEES.replace("forty", "[Ann -forty][Ann +fifty][Ben +ten]")),
        (
            FIFTY,
            MARCH,
            FEES.replace("forty", "[Ann -forty][Ann +fifty]").replace("January", "[Ben -January][Ben +March]"),
        ),
        (None, FIFTY, "[Ann -Each member pays forty][Ben +fifty][Ann - pounds by the end of January.][Ann -¶]"),
    ],
)
def test_a_conflict_holds_both_wordings_and_says_what_to_do(ours, theirs, shown):
    def rules(fees, boats=BOATS):
        return body(*filter(None, (heading("1. Fees"), fees, LATE, heading("2. Boats"), boats)))

    result = merged(rules(FEES), rules(ours), rules(theirs, SAFETY))
    assert marked_up(result.content) == ["1. Fees", shown, LATE, "2. Boats", SAFETY]
    [conflict], [(_, _, comment)] = result.conflicts, remarks(result.content)
    assert comment.startswith(f"{CONFLICT_COMMENT} in 1 Fees: {conflict.reason}.") and "delete this comment" in comment


def test_a_conflict_in_a_moved_clause_stands_in_its_new_place():
    result = merged(body(FEES, APPEALS, BOATS), body(APPEALS, BOATS, FIFTY), body(MARCH, APPEALS, BOATS))
    *before, last = marked_up(result.content)
    assert result.conflicts and before == [APPEALS, BOATS] and "[Ann +fifty]" in last and "[Ben +March]" in last


def test_a_conflict_does_not_stop_a_third_copy():
    result = merged(body(FEES, LATE), body(FIFTY, LATE), body(MARCH, LATE), body(FEES, WEEK))
    first, second = marked_up(result.content)
    assert "[Ann +fifty]" in first and "[Ben +March]" in first and second == WEEK
    assert len(result.conflicts) == len(remarks(result.content)) == 1


def test_typed_numbers_and_references_follow():
    cited = "A guest may be sent away, subject to Section {}."
    ours, theirs = {"Safety": SAFETY, **CLAUSES}, {**CLAUSES, "Guests": cited.format(2)}
    for track in (False, True):
        data = clean(typed(CLAUSES), typed(ours), typed(theirs), track=track)
        assert paragraphs(data) == paragraphs(typed({**ours, "Guests": cited.format(3)}))


def test_a_number_that_both_sides_raised_is_raised_twice():
    base = {**CLAUSES, "Fees": f"{FEES} See Section 3."}
    ours = {"Safety": SAFETY, **base, "Fees": f"{FEES} See Section 4."}
    theirs = {"Fees": ours["Fees"], "Guests": GUESTS, "Appeals": APPEALS, "Boats": BOATS}
    both = {"Safety": SAFETY, **theirs, "Fees": f"{FEES} See Section 5."}
    assert marked_up(clean(typed(base), typed(ours), typed(theirs))) == paragraphs(typed(both))


@pytest.mark.parametrize("track", [False, True])
def test_automatic_numbers_stay_so_and_the_results_of_fields_follow(track):
    def fees(number):
        return (
            run("Nobody rows without paying, whatever ") + field(r" REF _RefBoats \r \h ", str(number)) + run(" says.")
        )

    base, rest = {**CLAUSES, "Fees": fees(3)}, {"Appeals": APPEALS, "Boats": BOATS}
    ours = {"Safety": SAFETY, "Fees": fees(4), **rest}
    theirs = {"Fees": fees(4), "Guests": "A guest may be sent away, subject to Section 3.", **rest}
    result = merged(automatic(base), automatic(ours), automatic(theirs), track=track)
    both = {"Safety": SAFETY, "Fees": fees(5), "Guests": theirs["Guests"].replace("3", "4"), **rest}
    assert not result.conflicts and paragraphs(result.content) == paragraphs(automatic(both))
    assert [own.text for own in part(result.content).iter(W + "instrText")] == [r" REF _RefBoats \r \h "]
    assert len(list(part(result.content).iter(W + "numPr"))) == 5 and ("4", "5") in result.renumbered


def test_the_result_of_a_field_that_a_side_left_behind_is_not_tidied():
    base = {**CLAUSES, "Fees": run("Nobody rows, whatever ") + field(r" REF _RefBoats \r ", "3") + run(" says.")}
    ours, theirs = {"Safety": SAFETY, **base}, {**base, "Boats": GUESTS}
    assert paragraphs(clean(*map(automatic, (base, ours, theirs)))) == paragraphs(automatic({**ours, "Boats": GUESTS}))


def test_a_new_field_that_refers_to_what_the_other_side_removed_conflicts():
    theirs = {**CLAUSES, "Boats": run(f"{BOATS} Mind ") + field(" REF _RefAppeals ", "Appeals") + run(" too.")}
    result = merged(automatic(CLAUSES), automatic({"Fees": FEES, "Boats": BOATS}), automatic(theirs))
    assert [own.reason for own in result.conflicts] == ["it cites what the other side removed"]


def test_a_contents_page_that_both_sides_updated_is_no_conflict():
    def rules(page, fees, boats):
        return body(field(r" TOC \o ", f"Fees {page}"), heading("Fees"), fees, heading("Boats"), boats)

    data = clean(rules(1, FEES, BOATS), rules(2, FIFTY, BOATS), rules(3, FEES, SAFETY))
    assert paragraphs(data) == paragraphs(rules(2, FIFTY, SAFETY))


PRICES = [["Class", "Year", "Month"], ["Adult", "40", "4"], ["Junior", "10", "1"]]


def prices(rows):
    return body(FEES, table(*rows), BOATS)


def changed(rows, row, column, text):
    return [[text if (y, x) == (row, column) else own for x, own in enumerate(line)] for y, line in enumerate(rows)]


def test_cells_and_rows_join():
    senior, guest = ["Senior", "20", "2"], ["Visiting crews", "by agreement", "none"]
    ours, theirs = [*changed(PRICES, 1, 1, "45"), senior], [*changed(PRICES, 1, 2, "5")[:2], guest]
    assert cells(clean(*map(prices, (PRICES, ours, theirs)))) == [PRICES[0], ["Adult", "45", "5"], guest, senior]


def test_two_sides_fill_in_one_form():
    form = [["Name", "", ""], ["Date", "", ""]]
    ours, theirs = changed(form, 0, 1, "Ann Abel"), changed(form, 0, 2, "Ben Brook")
    assert cells(clean(*map(prices, (form, ours, theirs)))) == [["Name", "Ann Abel", "Ben Brook"], form[1]]
    assert cells(clean(*map(prices, (form, changed(form, 0, 2, "Yes"), changed(form, 0, 1, "Yes")))))[0] == [
        "Name",
        "Yes",
        "Yes",
    ]
    assert merged(*map(prices, (form, ours, changed(form, 0, 1, "Ben Brook")))).conflicts


def test_a_filled_cell_stays_in_its_row():
    form = [["Name", "", ""], ["Date", "", ""]]
    ours, theirs = [form[0], ["Place", "", ""], form[1]], changed(form, 0, 2, "Ben Brook")
    assert cells(clean(*map(prices, (form, ours, theirs)))) == [theirs[0], *ours[1:]]


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (PRICES[:2], changed(PRICES, 2, 1, "12")),
        ([*PRICES, ["", "", ""]], [[*own, ""] for own in PRICES]),
        ([own[:2] for own in PRICES], changed(PRICES, 2, 2, "12")),
    ],
    ids=["a removed row", "a row and a column", "a removed column"],
)
def test_tables_conflict(ours, theirs):
    result = merged(*map(prices, (PRICES, ours, theirs)))
    assert result.conflicts and paragraphs(result.content, REJECTED) == paragraphs(prices(PRICES))
    assert ("12" in str(theirs)) == ("[Ben +12]" in "".join(marked_up(result.content)))


def test_a_cell_keeps_a_paragraph_when_each_side_removes_one():
    base, ours, theirs = (
        prices([["Rules", "".join(map(paragraph, own))]]) for own in ([LATE, GUESTS], [LATE], [GUESTS])
    )
    assert all(own[-1].tag == W + "p" for own in part(merged(base, ours, theirs).content).iter(W + "tc"))


def test_a_result_that_is_not_what_the_rules_decided_is_a_conflict(monkeypatch):
    runs = writing.runs_of
    monkeypatch.setattr(writing, "runs_of", lambda *own: ((a, b.replace("week", "day"), c) for a, b, c in runs(*own)))
    result = merged(
        body(FEES, BOATS, APPEALS, LATE), body(FIFTY, BOATS, APPEALS, LATE), body(FEES, BOATS, APPEALS, WEEK)
    )
    assert result.conflicts and marked_up(result.content)[0] == FIFTY


def test_the_command_signs_with_the_names_of_the_files(folder):
    files = {
        "sent.docx": (FEES, LATE),
        "Ann Abel.docx": (FIFTY, LATE),
        "ben.v2.docx": (FEES, WEEK),
        "cy.docx": (MARCH, LATE),
    }
    for name, texts in files.items():
        folder.write(name, body(*texts))
    folder.tool("merge", *list(files)[:3], "--output", "all.docx", "--track")
    first, second = marked_up((folder.path / "all.docx").read_bytes())
    assert "[Ann Abel +fifty]" in first and "[ben.v2 +week]" in second
    assert "1 conflict" in folder.tool("merge", *files, "--output", "all.docx", status=1)


def test_only_word_tracks_changes(folder):
    for name in "abc":
        folder.write(f"{name}.md", name)
    assert "--track" in folder.tool("merge", "a.md", "b.md", "c.md", "--output", "d.md", "--track", status=2)


@pytest.mark.parametrize("base", [b"", b"no archive"])
def test_a_base_that_is_no_word_file_is_refused(base):
    with pytest.raises(SectionsError, match="cannot be"):
        merged(base, body(FEES), body(LATE))
