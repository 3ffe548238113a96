"""What a PDF holds besides plain text: fields, comments, strike-outs, pictures, scans, locks and other scripts."""

import sys
from functools import partial
from pathlib import Path

import pymupdf
import pytest

from tests.conftest import need
from tests.documents import (
    CLAUSES,
    compared,
    document,
    drawn,
    markdown,
    reworded,
    reworded_aside,
    rules,
    statuses,
    typeset,
)
from tests.pdf_files import annotate, locked, pages, picture
from tests.pictures import chart, png
from tests.samples.drawing import draw


def changed_by(finish, before=None):
    return compared(drawn(*pages(), finish=before), drawn(*pages(), finish=finish))


def field(value, kind=pymupdf.PDF_WIDGET_TYPE_TEXT):
    def finish(file):
        widget = pymupdf.Widget()
        widget.field_name, widget.field_type, widget.field_value, widget.rect = (
            "fee",
            kind,
            value,
            pymupdf.Rect(400, 125, 500, 140),
        )
        file[1].add_widget(widget)

    return finish


def test_a_form_field():
    result = changed_by(field("90,000"), field("10,000"))
    assert (reworded(result), statuses(result)) == (["-10,000", "+90,000"], {"Fees": "modified"})
    assert {edit.kind for change in result.changes for edit in change.edits if edit.rewords} == {"field"}
    box = pymupdf.PDF_WIDGET_TYPE_CHECKBOX
    assert reworded(changed_by(field(True, box), field(False, box))) == ["+[fee: Yes]"]


def draw_line(file):
    box = file[1].search_for("shall defend")[0]
    file[1].draw_line((box.x0, box.y0 + 0.55 * box.height), (box.x1, box.y0 + 0.55 * box.height), width=0.6)


@pytest.mark.parametrize("strike", [annotate, draw_line])
def test_struck_text_is_no_longer_in_force(strike):
    result = changed_by(strike)
    assert (reworded(result), statuses(result)) == (
        ["-shall defend", "+[struck out: shall defend]"],
        {"Indemnity": "modified"},
    )


def test_an_underline_strikes_nothing():
    assert changed_by(lambda file: file[1].draw_line((72, 136.5), (300, 136.5), width=0.6)).status == "same-text"


def test_striking_a_whole_clause_blocks():
    def strike(file):
        page = file[1]
        page.add_strikeout_annot(page.search_for(CLAUSES["Indemnity"])[0])

    assert "heavily-changed" in rules(changed_by(strike))


@pytest.mark.parametrize(
    ("add", "shown"),
    [
        (lambda page: page.add_text_annot((520, 125), "Not agreed"), "+[comment: Not agreed]"),
        (lambda page: page.add_freetext_annot((400, 125, 550, 140), "Not agreed"), "+[comment: Not agreed]"),
        (lambda page: page.add_highlight_annot(page.search_for("30 days")[0]), "+[highlight: 30 days]"),
        (lambda page: page.add_ink_annot([[(400, 125), (450, 140)]]), "+[ink: picture"),
    ],
)
def test_comments_are_shown_with_their_section(add, shown):
    result = changed_by(lambda file: add(file[1]))
    [edit] = reworded(result)
    assert edit.startswith(shown) and statuses(result) == {"Fees": "modified"}


def test_a_replaced_picture():
    result = changed_by(picture(png(2)), picture(png(1)))
    assert [(edit.op, edit.kind) for edit in result.changes[-1].edits if edit.rewords] == [
        ("delete", "picture"),
        ("insert", "picture"),
    ]
    assert len(reworded_aside(changed_by(picture(png(2), (0, 1)), picture(png(1), (0, 1))))) == 2


def test_a_picture_that_was_only_compressed_is_no_change_but_is_mentioned():
    result = changed_by(picture(chart(1).tobytes("jpg", jpg_quality=90)), picture(png(1)))
    assert result.status == "same-text" and "1 picture saved again" in result.notes[0]


def scanned(days):
    with pymupdf.open(stream=drawn(*pages(days))) as file:
        image = file[1].get_pixmap(dpi=200, colorspace=pymupdf.csGRAY)
        file.delete_page(1)
        page = file.new_page()
        page.insert_image(page.rect, pixmap=image)
        return file.tobytes(deflate=True)


def test_a_scan_is_read_by_tesseract_and_marked():
    need("tesseract")
    result = compared(drawn(*pages()), scanned(10))
    assert (reworded(result), statuses(result)) == (["-30", "+10"], {"Fees": "modified"})
    assert result.notes[0] == "The new version has page 2 read by OCR, which can misread."


@pytest.mark.parametrize(
    ("days", "status", "message"),
    [(10, "unreadable", "changed and cannot be read"), (30, "same-text", "did not change")],
)
def test_without_tesseract_a_scan_is_named_as_changed_or_not(monkeypatch, days, status, message):
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent))
    result = compared(scanned(30), scanned(days))
    assert result.status == status
    assert (
        all(message in f.message and "page 2" in f.message and f.blocks is (days == 10) for f in result.findings)
        and result.findings
    )


def test_a_font_without_a_character_map_is_unreadable():
    with pymupdf.open(stream=typeset(f"<p>{CLAUSES['Scope']}</p>")) as file:
        for xref, *_ in file[0].get_fonts():
            file.xref_set_key(xref, "ToUnicode", "null")
        [part] = document(file.tobytes()).unreadable
    assert "font" in part.cause


def test_a_password_is_taken_from_the_environment_and_never_printed(folder, monkeypatch):
    folder.write("old.pdf", locked(drawn(*pages()), user_pw="s3cret"))
    folder.write("new.pdf", locked(drawn(*pages(10)), owner_pw="other", permissions=0))
    assert "put it in GITDIFF_SECTIONS_PASSWORD" in folder.tool("compare", "old.pdf", "new.pdf", status=2)
    monkeypatch.setenv("GITDIFF_SECTIONS_PASSWORD", "wr0ng")
    output = folder.tool("compare", "old.pdf", "new.pdf", status=2)
    assert "does not open it" in output and "wr0ng" not in output
    monkeypatch.setenv("GITDIFF_SECTIONS_PASSWORD", "s3cret")
    output = folder.tool("compare", "old.pdf", "new.pdf")
    assert "[-30-]{+10+}" in output and "s3cret" not in output


def test_a_repaired_pdf_says_so():
    data = drawn(*pages())
    result = compared(data, data.replace(b"startxref", b"startxxxx"))
    assert result.status == "same-text" and "had to be repaired" in result.notes[0]


@pytest.mark.parametrize(
    ("title", "body"),
    [
        (
            "תשלום",
            "הלקוח ישלם את החשבונית בתוך 30 ימים ממועד קבלתה, והספק (החברה) רשאי לגבות ריבית של 4% לפי הסכם Acme Cloud זה. "
            * 2,
        ),
        ("付款", "付款期限为三十日，逾期按日计息。甲方应当向乙方支付人民币10000元。" * 4),
    ],
    ids=["hebrew", "chinese"],
)
def test_other_scripts_are_read_in_logical_order(title, body):
    direction = "ltr" if title == "付款" else "rtl"
    data = typeset(f'<h3 dir="{direction}">1. {title}</h3><p dir="{direction}">{body}</p>')
    assert reworded(compared(markdown({title: body}), data)) == []


BOX = pymupdf.Rect(70, 188, 300, 204)
WHITE, BLACK = (1, 1, 1), (0, 0, 0)


def refunds(page, **style):
    page.insert_text((72, 200), "Refunds take ten days.", fontsize=10, **style)


def boxed(page, fill, box=BOX):
    page.draw_rect(box, color=None, fill=fill)


CONCEALED = {
    "white": lambda page: refunds(page, color=WHITE),
    "white under a rule": lambda page: (refunds(page, color=WHITE), page.draw_line((100, 100), (100, 300))),
    "white and tiny": lambda page: page.insert_text((72, 200), "Refunds take ten days.", fontsize=1, color=WHITE),
    "invisible": lambda page: refunds(page, render_mode=3),
    "transparent": lambda page: refunds(page, fill_opacity=0),
    "whited out": lambda page: (refunds(page), boxed(page, WHITE)),
    "whited out with the rest of the page": lambda page: (refunds(page), boxed(page, WHITE, (0, 188, 595, 842))),
    "blacked out": lambda page: (refunds(page), boxed(page, BLACK)),
    "blacked out for print": lambda page: (refunds(page), boxed(page, (0, 0, 0, 1))),
}
SHOWN = {
    "on a dark band": lambda page: (boxed(page, BLACK), refunds(page, color=WHITE)),
    "on white shading": lambda page: (boxed(page, WHITE), refunds(page)),
}


def with_refunds(draw=refunds, rotation=0):
    """The page has a logo and a comment, each of which has it read in another way."""

    def finish(file):
        file[0].insert_image((400, 90, 440, 130), stream=png(1))
        draw(file[0])
        file[0].add_text_annot((400, 110), "Agreed")
        file[0].set_rotation(rotation)

    return drawn(["#1. Fees", *[CLAUSES["Fees"]] * 2], finish=finish)


@pytest.mark.parametrize("rotation", [0, 90, 180])
@pytest.mark.parametrize("how", CONCEALED)
def test_text_that_can_no_longer_be_seen_is_deleted(how, rotation):
    result = compared(with_refunds(), with_refunds(CONCEALED[how], rotation))
    assert reworded(result) == ["-Refunds take ten days.", "+[hidden: Refunds take ten days.]"]


@pytest.mark.parametrize("rotation", [0, 90, 180])
@pytest.mark.parametrize("how", SHOWN)
def test_text_that_can_still_be_seen_is_unchanged(how, rotation):
    looks_different = ["+<page 1 looks different here>"] if how == "on a dark band" else []
    assert reworded(compared(with_refunds(), with_refunds(SHOWN[how], rotation))) == looks_different


@pytest.mark.parametrize("rotation", [90, 180])
def test_a_strike_out_on_a_turned_page(rotation):
    struck = with_refunds(lambda page: (refunds(page), page.add_strikeout_annot(page.search_for("ten"))), rotation)
    assert reworded(compared(with_refunds(), struck)) == ["-ten", "+[struck out: ten]"]


@pytest.mark.parametrize("left", [72, 72.3, 72.6])
@pytest.mark.parametrize(("before", "white", "after"), [("100", "00", "0"), ("Owed ", "-", "500")])
def test_a_white_part_of_a_figure(left, before, white, after):
    def figure(page, colour):
        for at, text in enumerate((before, white, after)):
            x = left + pymupdf.get_text_length("".join((before, white)[:at]), fontsize=10)
            page.insert_text((x, 200), text, fontsize=10, color=colour if at == 1 else BLACK)

    old, new = (with_refunds(partial(figure, colour=colour)) for colour in (BLACK, WHITE))
    assert f"[hidden: {white}]" in " ".join(reworded(compared(old, new)))


@pytest.mark.parametrize("turn", [90, 180, 270])
def test_white_text_on_a_page_set_sideways(turn):
    def draw(file):
        file[0].insert_text((300, 400), "Fees are due monthly.\nThey never rise.", rotate=turn)
        file[0].insert_text((300, 400), " \n \nRefunds take ten days.", rotate=turn, color=WHITE)

    assert "[hidden: Refunds take ten days.]" in document(drawn([], finish=draw)).sections[-1].text


@pytest.mark.parametrize("left", [72, 72.25, 72.5, 72.75])
def test_a_thin_letter_on_white_shading_is_seen(left):
    content = with_refunds(lambda page: (boxed(page, WHITE), page.insert_text((left, 200), "l", fontsize=8)))
    assert document(content).sections[-1].text.endswith("\nl")


def test_a_repeated_table_header_may_hold_hidden_text():
    rule = "+------------------------------+-------+\n"
    rows = ([("Service", "Price"), (name, price)] for name, price in (("Hosting", 100), ("Audit", 250)))
    first, second = (rule + "".join(f"| {name:<29}| {price:<6}|\n{rule}" for name, price in own) for own in rows)
    with pymupdf.open(stream=draw(f"**1. Fees**\nThe Customer pays these.\n\n{first}{{page}}\n{second}")) as file:
        for page in file:
            word = page.search_for("Service")[0]
            page.insert_text((word.x1 + 4, word.y1 - 3), "draft", fontsize=10, color=WHITE)
        read = document(file.tobytes())
    assert read.set_aside[0].text == "Service\tPrice" and not read.faults


def test_ink_that_was_redrawn_is_told_without_its_digest(folder):
    for name, height in (("old.pdf", 140), ("new.pdf", 160)):
        stroke = [(400, 125), (450, height)]
        folder.write(name, drawn(*pages(), finish=lambda file, stroke=stroke: file[1].add_ink_annot([stroke])))
    assert "(ink changed, p. 2)" in folder.tool("compare", "old.pdf", "new.pdf")
