import pymupdf
import pytest

from gitdiff_sections.export.pdf.page_code import without_remarks
from tests.conftest import need
from tests.documents import CLAUSES, Layout, drawn, markdown, pdf, prose, without
from tests.word_files import level, list_of, numbered, package, paragraph, run

TEN = CLAUSES["Fees"].replace("30", "10")


def redline(folder, old, new, *options):
    names = [f"{age}.{'md' if isinstance(data, str) else 'pdf'}" for age, data in (("old", old), ("new", new))]
    for name, data in zip(names, (old, new), strict=True):
        folder.write(name, data)
    folder.tool("compare", *names, "--format", "pdf", "-o", "redline.pdf", *options)
    return pymupdf.open(folder.path / "redline.pdf")


def boxes(file, kind):
    for page in file:
        for points in [mark.vertices for mark in page.annots() if mark.type[1] == kind]:
            yield from ((page, pymupdf.Quad(points[at : at + 4]).rect) for at in range(0, len(points), 4))


def under(file, kind):
    found = []
    for page, box in boxes(file, kind):
        lines = (line for block in page.get_text("rawdict")["blocks"] for line in block.get("lines", ()))
        letters = (own for line in lines for span in line["spans"] for own in span["chars"])
        found.append(
            "".join(
                own["c"] for own in letters if (pymupdf.Rect(own["bbox"]).tl + pymupdf.Rect(own["bbox"]).br) / 2 in box
            )
        )
    return " ".join(found).split()


def altered(data, change):
    with pymupdf.open(stream=data) as file:
        for page in file:
            change(page)
        return file.tobytes()


@pytest.mark.parametrize(
    "change",
    [
        lambda _: None,
        lambda page: page.set_rotation(90),
        lambda page: page.set_rotation(270),
        lambda page: (page.set_cropbox(pymupdf.Rect(30, 20, 560, 830)), page.set_rotation(180)),
    ],
)
def test_changed_words_are_marked_on_their_own_pages(folder, change):
    file = redline(folder, altered(pdf(), change), altered(pdf(Fees=TEN), change))
    assert (under(file, "StrikeOut"), under(file, "Highlight")) == (["30"], ["10"])
    assert file[1].get_text().count("Invoices are due") == 2 and not file[1].get_images()


def test_the_first_page_links_to_each_change_and_each_clause_has_a_bookmark(folder):
    long = {"Scope": prose(1, 70)}
    file = redline(folder, pdf(**long), pdf(without("Notices"), **long, Fees=TEN))
    assert "30 days → 10 days" in file[0].get_text()
    assert [
        word in file[link["page"]].get_text()
        for word, link in zip(("Invoices", "registered"), file[0].get_links(), strict=True)
    ] == [True, True]
    assert [title for _, title, _ in file.get_toc()][1:] == [
        "1 Scope",
        "~ 2 Fees",
        "3 Audit",
        "4 Indemnity",
        "5 Insurance",
        "- 6 Notices",
    ]


def test_pages_are_paired_by_content(folder):
    first, second, extra = (
        [f"#{title}", *(prose(f"{title}{n}", 1, 8) for n in range(5))] for title in ("Fees", "Law", "Aim")
    )
    file = redline(folder, drawn(first, second), drawn(extra, first, second))
    assert "no page faces" in file[1].get_text()
    assert [file[at].get_text().count(page[1]) for at, page in ((2, first), (3, second))] == [2, 2]


def test_moved_and_renumbered_text_has_other_marks(folder):
    sentence = " Any dispute must be raised in writing within fourteen days."
    file = redline(
        folder, pdf(Fees=CLAUSES["Fees"] + sentence), pdf(without("Scope"), Notices=CLAUSES["Notices"] + sentence)
    )
    assert under(file, "Squiggly") == sentence.split() * 2
    assert "2." in under(file, "Underline") and under(file, "Highlight") == []


def test_a_word_that_is_broken_over_lines_is_marked_on_both(folder):
    old, new = (
        drawn(["#1. Scope", f"{prose(1, 1, 7)} The work is {a}-", f"{b} for all. {prose(2, 1, 6)}"])
        for a, b in (("manda", "tory"), ("volun", "tary"))
    )
    assert under(redline(folder, old, new), "Highlight") == ["volun-", "tary"]


def test_what_the_second_witness_found_is_boxed(folder):
    blot = pymupdf.Rect(300, 500, 340, 540)
    file = redline(folder, pdf(), altered(pdf(), lambda page: page.draw_circle((320, 520), 20, fill=(0, 0, 0))))
    page = file[1]
    [box] = [mark.rect for mark in page.annots() if mark.type[1] == "Square"]
    assert (blot.tl + blot.br) / 2 + (595 + 36, 24) in box


def test_a_scan_is_marked(folder):
    need("tesseract")

    def scanned(data):
        with pymupdf.open(stream=data) as source, pymupdf.open() as file:
            file.new_page().insert_image(source[0].rect, pixmap=source[0].get_pixmap(dpi=200))
            return file.tobytes(deflate=True)

    new = pdf(layout=Layout(size=14), Audit=CLAUSES["Audit"].replace("once", "twice"))
    file = redline(folder, pdf(layout=Layout(size=14)), scanned(new))
    [word] = pymupdf.open(stream=new)[0].search_for("twice")
    assert any((word.tl + word.br) / 2 + (595 + 36, 24) in box for _, box in boxes(file, "Highlight"))


def test_other_formats_give_a_blackline(folder):
    file = redline(folder, markdown(Law="<b>Ours</b> `<i>` 法律"), markdown(Fees=TEN, Law="<b>Ours</b> `<i>` 法律"))
    assert (under(file, "StrikeOut"), under(file, "Highlight")) == (["30"], ["10"])
    assert "<i>" in file[1].get_text() and "法律" in file[1].get_text()
    assert [link["page"] for link in file[0].get_links()] == [1]


def test_a_changed_field_and_a_changed_header_are_boxed(folder):
    def form(fee, year):
        def add_field(page):
            widget = pymupdf.Widget()
            widget.field_name, widget.field_type, widget.field_value, widget.rect = (
                "fee",
                pymupdf.PDF_WIDGET_TYPE_TEXT,
                fee,
                pymupdf.Rect(300, 740, 400, 760),
            )
            page.add_widget(widget)

        return altered(pdf(layout=Layout(header=f"Prices of {year}"), Scope=prose(1, 70)), add_field)

    file = redline(folder, form("EUR 100", 2026), form("EUR 900", 2027))
    page = file[1]
    squares = [mark.rect for mark in page.annots() if mark.type[1] == "Square"]
    assert [sum(pymupdf.Point(x + 631, y + 24) in box for box in squares) for x, y in ((350, 750), (90, 37))] == [1, 1]


def test_a_wide_table_fits_the_blackline(folder):
    def wide(last):
        rows = [[f"Heading{n}" for n in range(14)], ["---"] * 14, [*(f"Value{n}" for n in range(13)), last]]
        return markdown(Prices="\n".join(f"| {' | '.join(row)} |" for row in rows))

    assert under(redline(folder, wide("Cheap"), wide("Costly")), "Highlight") == ["Costly"]


def clauses_in_word(*titles, more=""):
    """Each has a numbered paragraph, and an item that is indented."""
    levels = level(0, "decimal", "%1."), level(1, "decimal", "%1.%2")
    body = "".join(
        paragraph(title, '<w:pStyle w:val="Heading1"/>' + numbered(0))
        + paragraph(prose(title, 1), numbered(1))
        + paragraph(f"Save for {title.lower()} abroad.", '<w:ind w:left="1440"/>')
        for title in titles
    )
    return package(body + more, list_of(1, *levels))


def printed_from_word(folder, old, new, *options):
    folder.write("old.docx", old)
    folder.write("new.docx", new)
    folder.tool("compare", "old.docx", "new.docx", "--format", "pdf", "-o", "redline.pdf", *options)
    return pymupdf.open(folder.path / "redline.pdf")


def test_word_files_keep_their_indents_and_their_numbers_apart(folder):
    page = printed_from_word(folder, clauses_in_word("Fees", "Law"), clauses_in_word("Fees", "Audit", "Law"))[1]
    assert f"2.1 3.1 {prose('Law', 1)[:20]}" in page.get_text(flags=0)
    assert page.search_for("Save for law")[0].x0 - page.search_for("1.1")[0].x0 == pytest.approx(65, abs=8)


def test_a_finding_shows_its_edit_without_brackets(folder):
    added = f'<w:ins w:id="1" w:author="Ann">{run(" Or not.")}</w:ins>'
    old, new = (
        clauses_in_word("Fees", more=paragraph(run(text) + more))
        for text, more in (("By May.", ""), ("By June.", added))
    )
    text = " ".join(printed_from_word(folder, old, new, "--internal")[0].get_text().split())
    assert "without tracking: May June" in text


def test_remarks_go_from_the_code_of_a_page_and_what_draws_stays():
    drawing = b"(5% (or \\) so) /A BMC) Tj BI /W 1 ID %( EI /Span <</ActualText (ffi)>> BDC /Im1 Do EMC"
    code = b"% Ask Ann\n/Note <</Alt (Ask >> Ann)>> BDC /Spot /P1 DP " + drawing
    assert without_remarks(code, keeps_ligatures=True).split() == [b"/Span", b"BMC", *drawing.split()]


def test_a_page_is_read_again_only_if_it_has_a_pane(folder, monkeypatch):
    monkeypatch.setattr("gitdiff_sections.export.pdf.privacy.read_page", None)
    for name, days in (("old", 30), ("new", 10)):
        folder.write(
            f"{name}.pdf", drawn([f"Pay in {days} days."], finish=lambda file: file[0].draw_line((9, 9), (90, 9)))
        )
    folder.tool("compare", "old.pdf", "new.pdf", "--format", "pdf", "-o", "redline.pdf")
    assert "10 days" in pymupdf.open(folder.path / "redline.pdf")[1].get_text()
