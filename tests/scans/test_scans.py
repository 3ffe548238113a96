"""Is the signed copy what we agreed? These put words in Tesseract's mouth, to try each verdict."""

import json
import re
from dataclasses import replace

import pytest

from gitdiff_sections import Op, compare
from gitdiff_sections.matrix.departures import copy_of
from gitdiff_sections.model import Scan, ScannedWord
from gitdiff_sections.render.closing import doubt_line
from gitdiff_sections.render.html import render_html
from gitdiff_sections.render.json import comparisons_json
from gitdiff_sections.render.phrases import marked_text
from gitdiff_sections.render.summary import particulars
from tests.documents import document, drawn, prose, reworded

AGREED = "The Supplier shall not charge more than 1,500 euros for any other work."


def as_scan(printed, confidence_of):
    pages = {}
    for token in printed.reading.tokens:
        if token.gap:
            text = token.block.text[token.start :].split()[0]
            word = ScannedWord(token.origin.line, token.origin.offset, text, (0, 0, 9, 9), confidence_of(token))
            pages.setdefault(token.page, []).append(word)
    scans = tuple(Scan(page, "", tuple(words)) for page, words in pages.items())
    extraction = replace(printed.reading.extraction, scans=scans)
    return replace(printed, scans=scans, reading=printed.reading._replace(extraction=extraction))


def read_as(monkeypatch, agreed, first, second=None, confidence=95):
    """`first` is what OCR read, and `second` what it reads on a second look."""
    lines = ["#1. Fees", "The parties may agree on no more than this."]
    scan = as_scan(
        document(drawn([*lines, first, "That is all that they have agreed."])),
        lambda token: 95 if token.text in agreed or token.origin.line != 2 else confidence,
    )
    monkeypatch.setattr(
        "gitdiff_sections.extract.pdf.ocr.read_again", lambda _, crops: [f"this. {second or first} That"] * len(crops)
    )
    return compare(document(f"## 1. Fees\n\n{lines[1]} {agreed} That is all that they have agreed."), scan)


def verdicts(*arguments, **options):
    result = read_as(*arguments, **options)
    edits = [edit for change in result.changes for edit in change.edits if edit.rewords and not edit.on_scan]
    real = [("-" if edit.op is Op.DELETE else "+") + edit.text.strip() for edit in edits]
    return real, [(own.expected, own.seen) for own in result.doubts], [own.seen for own in result.filled]


@pytest.mark.parametrize(
    ("right", "read", "again", "confidence"),
    [
        ("Supplier", "Supp1ier,", None, 95),
        ("charge more", "chargemore", None, 95),
        ("charge", "cbarge", "charge", 95),
        ("Supplier", "Supplicr", "Suppher", 50),
        ("euros", "| euros", None, 20),
        ("1,500", "l,5O0", "1,500", 95),
    ],
)
def test_a_slip_of_ocr_is_no_difference(monkeypatch, right, read, again, confidence):
    found = verdicts(
        monkeypatch, AGREED, AGREED.replace(right, read), again and AGREED.replace(right, again), confidence
    )
    assert found == ([], [], [])


@pytest.mark.parametrize(
    ("right", "read", "edits"),
    [
        ("1,500", "1,600", ["-1,500", "+1,600"]),
        ("shall not", "shall", ["-not"]),
        ("any other", "any", ["-other"]),
        ("shall", "may", ["-shall", "+may"]),
    ],
)
def test_what_both_looks_agree_on_is_real(monkeypatch, right, read, edits):
    assert verdicts(monkeypatch, AGREED, AGREED.replace(right, read)) == (edits, [], [])


@pytest.mark.parametrize(
    ("right", "read", "confidence"), [("1,500", "1,600", 95), ("1,500", "1.500", 30), ("not", "now", 30)]
)
def test_a_figure_or_a_negation_is_never_dismissed(monkeypatch, right, read, confidence):
    assert verdicts(monkeypatch, AGREED, AGREED.replace(right, read), AGREED, confidence) == ([], [(right, read)], [])


@pytest.mark.parametrize("bar", ["|", "[", "l"])
def test_a_bar_is_the_word_i(monkeypatch, bar):
    assert verdicts(monkeypatch, "For this I have signed.", f"For this {bar} have signed.") == ([], [], [])


def test_a_garbled_word_does_not_hide_a_changed_one_beside_it(monkeypatch):
    read = AGREED.replace("shall not charge", "may notcharqe")
    assert any(verdicts(monkeypatch, AGREED, read, confidence=50)[:2])


def test_a_word_elsewhere_on_the_line_confirms_nothing(monkeypatch):
    agreed = "The Supplier shall sell and shall charge for it."
    assert verdicts(monkeypatch, agreed, agreed.replace("and shall", "and may"))[0] == ["-shall", "+may"]


@pytest.mark.parametrize("blank", ["________", "[CUSTOMER NAME]"])
def test_a_filled_blank(monkeypatch, blank):
    assert verdicts(monkeypatch, f"It is signed by {blank} today.", "It is signed by Jo Bloggs today.") == (
        [],
        [],
        ["Jo Bloggs"],
    )


def test_one_figure_in_a_blank_is_no_speck(monkeypatch):
    assert verdicts(monkeypatch, "Pay within ____ days of it.", "Pay within 7 days of it.") == ([], [], ["7"])


@pytest.mark.parametrize(
    ("agreed", "signed"),
    [
        ("The Customer may [not] assign it.", "The Customer may assign it."),
        ("The licence is [exclusive] and free.", "The licence is and free."),
        ("The cap is [not applicable] to this.", "The cap is applicable to this."),
    ],
)
def test_an_option_in_brackets_does_not_go_unseen(monkeypatch, agreed, signed):
    assert any(verdicts(monkeypatch, agreed, signed))


def test_a_line_that_is_left_blank_is_no_difference(monkeypatch):
    assert verdicts(monkeypatch, "It is signed by ________ today.", "It is signed by today.") == ([], [], [])


def test_a_doubt_is_announced_in_html_and_departs_from_a_template(monkeypatch):
    result = read_as(monkeypatch, AGREED, AGREED.replace("1,500", "1,600"), AGREED)
    page = render_html([result], ())
    [target] = re.findall(r'<a href="#([^"]+)">Check 1 doubt by eye', page)
    assert f'id="{target}"' in page
    assert [departure.heading for departure in copy_of(result).departures] == ["1 Fees"]


def test_a_long_line_is_quoted_as_a_short_one(monkeypatch):
    [place] = read_as(monkeypatch, f"It is signed by {'_' * 40} today.", "It is signed by Jo Bloggs today.").filled
    assert "by [-____-]{+Jo Bloggs+} today" in marked_text(doubt_line(place))


@pytest.mark.parametrize(("line", "is_shown"), [("Cap 9,000", True), ("Void", True), ("Sheet 7", False)])
def test_a_sum_or_a_word_at_the_foot_of_a_page_is_no_page_number(monkeypatch, line, is_shown):
    def version(*more):
        return document(
            drawn(
                *(
                    [f"#{n}. Part {n}", prose(n, 1, 8), *(more if n == 2 else ()), (280, 810, f"Page {n}", 8)]
                    for n in (1, 2, 3)
                )
            )
        )

    monkeypatch.setattr("gitdiff_sections.extract.pdf.ocr.read_again", lambda _, crops: [line] * len(crops))
    result = compare(version(), as_scan(version(line), lambda _: 95))
    assert bool(reworded(result) or result.doubts) == is_shown


@pytest.mark.parametrize(
    ("agreed", "read"),
    [("−18", "18"), ("18", "-18"), ("< 18", "> 18"), ("≤ 18", "< 18"), ("18+", "18"), ("±18", "18"), ("(1,800)", "1,800")],
)  # fmt: skip
@pytest.mark.parametrize("is_confirmed", [True, False])
def test_a_sign_counts(monkeypatch, agreed, read, is_confirmed):
    agreed, read = (f"Keep the dough at {figure} degrees." for figure in (agreed, read))
    edits, doubts, _ = verdicts(monkeypatch, agreed, read, read if is_confirmed else agreed)
    assert (bool(edits), bool(doubts)) == (is_confirmed, not is_confirmed)


@pytest.mark.parametrize(("agreed", "read"), [("−18", "-18"), ("−18", "- 18"), ("16 – 18", "16-18"), ("<18", "< 18")])
def test_the_shape_of_a_sign_and_the_space_beside_it_do_not(monkeypatch, agreed, read):
    assert verdicts(monkeypatch, *(f"Keep it at {figure} degrees." for figure in (agreed, read))) == ([], [], [])


def test_a_doubt_stands_in_its_clause_with_the_words_of_the_scan(monkeypatch):
    result = read_as(
        monkeypatch, "It is capped at 100% of it.", "It is capped at 10% of it.", "It is capped at 100% of it."
    )
    [change], [doubt] = result.changes, result.doubts
    assert "capped at 10% [?] of it" in change.section.text and "100" not in change.section.text
    assert (change.status, doubt.clause, doubt.section) == ("modified", "1 Fees", 0)
    assert marked_text(doubt_line(doubt)).startswith("1 Fees, p. 1: ")
    page = render_html([result], ())
    assert page.count('<ins class="doubt">') and "1 doubt" in particulars(change)
    [entry] = json.loads(comparisons_json([result], ()))["files"][0]["changes"]
    assert {edit["cause"] for edit in entry["edits"] if edit["op"] != "equal"} == {"doubt"}


def test_words_that_may_be_missing_are_not_put_into_the_scan(monkeypatch):
    result = read_as(monkeypatch, "The licence is [exclusive] and free.", "The licence is and free.")
    assert "The licence is [?] and free." in result.changes[0].section.text


def test_a_filled_blank_reads_as_on_the_scan_and_is_a_value_of_the_template(monkeypatch):
    result = read_as(monkeypatch, "It is signed by [NAME] today.", "It is signed by Jo Bloggs today.")
    [change], copy = result.changes, copy_of(result)
    assert "by Jo Bloggs today" in change.section.text and "filled in" in particulars(change)
    assert (copy.fields, copy.departures) == ({"NAME": "Jo Bloggs"}, ())


def test_what_only_the_scan_has_on_each_page_is_one_doubt():
    def version(*logo):
        return document(drawn(*([f"#{n}. Part {n}", prose(n, 1, 8), *logo, prose(-n - 9, 1, 8)] for n in (1, 2, 3))))

    scan = as_scan(version("Acme Holdings"), lambda _: 95)
    result = compare(version(), scan)
    assert not reworded(result) and [(doubt.seen, doubt.clause) for doubt in result.doubts] == [("Acme Holdings", None)]


def test_a_word_that_goes_from_the_start_of_a_paragraph_leaves_the_paragraph(monkeypatch):
    result = read_as(monkeypatch, "\n\nOnly this is paid.", "this is paid.")
    assert "than this.\nthis is paid." in result.changes[0].section.text and reworded(result) == ["-Only"]


@pytest.mark.parametrize(("confidence", "blocks"), [(30, False), (95, True)], ids=["in doubt", "clearly read"])
def test_a_long_difference_blocks_only_if_its_words_are_known_to_be_lost(monkeypatch, confidence, blocks):
    monkeypatch.setattr("gitdiff_sections.scans.proofreader.Proofreader._has_room", lambda *_: False)
    result = read_as(monkeypatch, prose(1, 1, 24), prose(2, 1, 9), confidence=confidence)
    assert (len(result.doubts), [finding.blocks for finding in result.findings]) == (int(not blocks), [blocks])
