"""What we write can be sent: it holds every change, and nothing private."""

import io
import random
import zipfile

import pymupdf
import pytest

from gitdiff_sections.export.pdf import blackline
from gitdiff_sections.export.pdf.typesetting import typeset
from gitdiff_sections.export.word import version
from tests.conftest import need
from tests.documents import compared, drawn, prose, reworded
from tests.pdf_files import locked
from tests.pictures import png
from tests.private_matter import (
    BLACK,
    COVERS,
    KINDS,
    ON_A_PAGE,
    PLACE,
    WHITE,
    comments,
    drawing,
    everything_in,
    fee,
    fill_in,
    pdf_with,
    pictured,
    styled,
    word,
)
from tests.word_files import W, field, paragraph, run, table

FORMATS = ("docx", "pdf", "xlsx", "html", "markdown")


def written(folder, old, new, format, *options, ending="docx", status=0):
    names = [f"Nightjar/{age} Fallback.{ending}" for age in ("old", "new")]
    for name, content in zip(names, (old, new), strict=True):
        folder.write(name, content)
    folder.said = folder.tool("compare", *names, "--format", format, "-o", "out", *options, status=status)
    return (folder.path / "out").read_bytes() if (folder.path / "out").exists() else None


@pytest.mark.parametrize("kind", KINDS)
def test_no_output_holds_a_secret_or_lacks_an_edit(folder, kind):
    rng = random.Random(kind)
    secrets = ["".join(rng.choices("bcdfgkqxz", k=rng.randint(5, 14))) for _ in range(2)]
    secrets = secrets[:1] * 2 if "workbook" in kind or rng.random() < 0.25 else secrets
    old, new = (KINDS[kind](secret, days) for secret, days in zip(secrets, ("sixty", "ninety"), strict=True))
    assert secrets[1] in everything_in(new if isinstance(new, bytes) else new.encode())
    for format in FORMATS:
        sent = everything_in(written(folder, old, new, format, ending=kind.rpartition(".")[2]))
        private = [*secrets, "Nightjar", *(["Fallback"] if format in ("docx", "pdf", "xlsx") else [])]
        assert [own for own in private if own in sent] == [], format
        assert "sixty" in sent and "ninety" in sent, format


@pytest.mark.parametrize("kind", ["comment.docx", "note.pdf", "comment.md"])
@pytest.mark.parametrize("format", FORMATS)
def test_internal_keeps_comments(folder, kind, format):
    old, new = KINDS[kind]("cedarwood", 60), KINDS[kind]("zebrawood", 90)
    assert "zebrawood" in everything_in(written(folder, old, new, format, "--internal", ending=kind.rpartition(".")[2]))
    assert "left out" not in folder.said


def test_what_was_left_out_is_counted_and_said_to_have_changed(folder):
    hidden = run(" Ask Ann.", "<w:vanish/>")
    written(folder, word(60, hidden), word(90, **comments(("Ann", "One"), ("Ann", "Two"))), "docx")
    assert "left out: 2 comments, 1 hidden passage" in folder.said
    assert "the comments and hidden passages that were left out changed" in folder.said
    written(folder, word(60, hidden), word(90, hidden), "html")
    assert "left out: 1 hidden passage" in folder.said and "changed" not in folder.said


@pytest.mark.parametrize("format", FORMATS)
def test_the_comments_of_those_who_are_named_are_sent(folder, format):
    remark = field('HYPERLINK "file:///C:/cedarwood/a.docx"', "zebrawood") + run(" cedarwood", "<w:vanish/>")
    new = word(90, **comments(("Ann Lee", remark), ("Ben", "cedarwood")))
    sent = everything_in(written(folder, word(60), new, format, "--comments-by", "ann lee", "--comments-by", "Cy"))
    assert "zebrawood" in sent and "cedarwood" not in sent
    assert "no comment is by cy; the authors are: Ann Lee, Ben" in folder.said


@pytest.mark.parametrize("format", FORMATS)
def test_a_comment_that_word_printed_in_the_margin_is_not_sent(folder, format):
    def printed(days):
        def pane(file):
            file[0].draw_rect((410, 110, 586, 730), color=None, fill=(0.949,) * 3, overlay=False)

        lines = [(60, 200, f"Invoices are due within {days} days of receipt.", 8), (60, 212, prose(1, 1, 6), 8)]
        return drawn([*lines, (435, 200, "Commented [AB1]: zebrawood", 6)], finish=pane)

    sent = everything_in(written(folder, printed(60), printed(90), format, ending="pdf"))
    assert "Invoices" in sent and "zebrawood" not in sent


def test_a_note_on_a_pdf_is_sent_as_a_note(folder):
    def notes(page):
        for top, author in ((140, "Ann"), (170, "Ben")):
            page.add_text_annot((40, top), f"From {author}").set_info(title=author)

    data = written(folder, pdf_with(60, bool), pdf_with(90, notes), "pdf", "--comments-by", "Ann", ending="pdf")
    sheet = pymupdf.open(stream=data)[1]
    assert [own.info["content"] for own in sheet.annots([pymupdf.PDF_ANNOT_TEXT])] == ["From Ann"]


def test_a_review_of_a_repository_keeps_them_unless_it_is_external(repo):
    repo.commit({"a.md": KINDS["comment.md"]("cedarwood", 60)})
    repo.write("a.md", KINDS["comment.md"]("zebrawood", 90))
    for format in ("terminal", "json", "html", "markdown"):
        assert "zebrawood" in repo.tool("diff", "--format", format)
        assert "zebrawood" not in repo.tool("diff", "--format", format, "--external")
    assert "not both" in repo.tool("diff", "--internal", "--external", status=2)


def test_the_report_against_a_base_holds_none(folder):
    for name, days in (("base", 30), ("ours", 60), ("theirs", 90)):
        folder.write(f"{name}.docx", KINDS["comment.docx"](f"{name}wood", days))
    arguments = "compare", "--base", "base.docx", "ours.docx", "theirs.docx", "--format", "html"
    assert "ourswood" not in folder.tool(*arguments) and "ourswood" in folder.tool(*arguments, "--internal")


@pytest.mark.parametrize("format", FORMATS)
def test_text_that_is_now_hidden_is_a_deletion(folder, format):
    old, new = (word(60, run(" No interest is due.", settings)) for settings in ("", "<w:vanish/>"))
    data = written(folder, old, new, format)
    assert "Nointerestisdue" in everything_in(data) and "hidden:" not in everything_in(data)
    assert format != "docx" or b"No interest is due.</w:delText>" in zipfile.ZipFile(io.BytesIO(data)).read(
        "word/document.xml"
    )


def test_a_control_keeps_the_value_that_it_showed(folder):
    def bound(value):
        binding = '<w:dataBinding w:xpath="/a/b" w:storeItemID="{1}"/><w:text/>'
        control = f"<w:sdt><w:sdtPr>{binding}</w:sdtPr><w:sdtContent>{run('stale')}</w:sdtContent></w:sdt>"
        return word(60, run(" To ") + control, customXml=f"<a><b>{value}</b><c>zebrawood</c></a>")

    sent = everything_in(written(folder, bound("Acme"), bound("Bolt"), "docx"))
    assert "AcmeBolt" in sent and "stale" not in sent and "zebrawood" not in sent


def test_what_is_cropped_away_is_blank(folder):
    old, new = (
        pictured(days, f"<w:r>{drawing(inside='<a:srcRect r=' + repr('50000') + '/>')}</w:r>", png(1))
        for days in (60, 90)
    )
    sent = pymupdf.Pixmap(zipfile.ZipFile(io.BytesIO(written(folder, old, new, "docx"))).read("word/media/file1.png"))
    whole = pymupdf.Pixmap(png(1))
    assert sent.pixel(20, 95) == whole.pixel(20, 95) != sent.pixel(180, 95) == (255, 255, 255) != whole.pixel(180, 95)


@pytest.mark.parametrize("cover", COVERS)
def test_a_cover_stays_and_the_words_beside_it_stay_text(folder, cover):
    old, new = (pdf_with(days, COVERS[cover], "Quillfeather") for days in (60, 90))
    sheet = pymupdf.open(stream=written(folder, old, new, "pdf", ending="pdf"))[1]
    assert sheet.get_text().count("as agent.") == 2
    shown = pymupdf.open(stream=old)[0].get_pixmap().pixel(190, 297) if "redaction" not in cover else (0, 0, 0)
    assert sheet.get_pixmap().pixel(190 + 18, 297 + 24) == pytest.approx(shown, abs=40)


@pytest.mark.parametrize("other", ["white text", "maker of a picture"])
def test_outlined_letters_keep_their_weight(folder, other):
    def bold(page):
        page.insert_text((72, 600), "Pay 5 w or 6 i", render_mode=2, border_width=0.02)
        ON_A_PAGE[other](page, "zebrawood")

    sheet = pymupdf.open(stream=written(folder, pdf_with(60, bold), pdf_with(90, bold), "pdf", ending="pdf"))[1]
    assert [own["linewidth"] for own in sheet.get_texttrace() if own["type"] == 1] == pytest.approx([0.22] * 2)


def test_the_part_of_a_picture_under_a_box_goes(folder):
    def covered(page):
        page.insert_image((72, 400, 272, 500), stream=png(1))
        styled(page.add_rect_annot((72, 400, 272, 500)), stroke=WHITE, fill=WHITE)

    file = pymupdf.open(stream=written(folder, pdf_with(60, covered), pdf_with(90, covered), "pdf", ending="pdf"))
    images = [pymupdf.Pixmap(file, xref) for xref in range(1, file.xref_length()) if file.xref_is_image(xref)]
    assert images and all(image.is_unicolor for image in images)


def test_a_drawing_in_a_layer_that_is_off_is_not_printed_even_for_insiders(folder):
    def layered(page):
        page.draw_rect(PLACE, fill=BLACK, oc=page.parent.add_ocg("Notes", on=False))

    data = written(folder, pdf_with(60, layered), pdf_with(90, layered), "pdf", "--internal", ending="pdf")
    assert pymupdf.open(stream=data)[1].get_pixmap().pixel(170, 320) == (255, 255, 255)


def test_a_name_under_a_box_on_a_scan_is_not_read(folder):
    need("tesseract")

    def scan(days):
        picture = pymupdf.open(stream=pdf_with(days, bool, "Quillfeather"))[0].get_pixmap(dpi=200)
        return drawn(
            [],
            finish=lambda file: (
                file[0].insert_image(file[0].rect, pixmap=picture),
                COVERS["rectangle annotation"](file[0]),
            ),
        )

    assert "Quillfeather" not in everything_in(written(folder, scan(60), scan(90), "html", ending="pdf"))


@pytest.mark.parametrize(
    "ask",
    [
        lambda page: page.insert_text((72, 300), "Fee __________________ a year", fontsize=10),
        lambda page: page.insert_text((20, 300), "Fee:", fontsize=10),
        lambda page: page.draw_line((100, 304), (200, 304)),
    ],
)
def test_a_value_that_is_typed_onto_a_page_is_wording(folder, ask):
    old, new = (
        pdf_with(30, lambda page, sum=sum: (ask(page), page.add_freetext_annot(PLACE, sum))) for sum in ("€100", "€900")
    )
    assert reworded(compared(old, new)) == ["-100", "+900"]
    for format in FORMATS:
        assert "900" in everything_in(written(folder, old, new, format, ending="pdf"))


def test_a_value_is_typed_onto_a_turned_page_as_onto_any_other():
    def turned(value):
        file = pymupdf.open()
        page = file.new_page(width=842, height=595)
        upright = pdf_with(30, lambda own: own.insert_text((60, 300), "Fee:", fontsize=10))
        page.show_pdf_page(page.rect, pymupdf.open(stream=upright), rotate=90)
        page.set_rotation(90)
        page.add_freetext_annot(PLACE * page.derotation_matrix, value, rotate=90)
        return file.tobytes()

    assert reworded(compared(turned("€100"), turned("€900"))) == ["-100", "+900"]


@pytest.mark.parametrize("format", FORMATS)
def test_a_field_beside_a_covered_one_is_still_compared(folder, format):
    def form(days):
        other = pymupdf.Rect(100, 400, 200, 416)
        return pdf_with(30, lambda page: (fill_in(page, "A"), fill_in(page, days, other), page.add_redact_annot(PLACE)))

    assert "ninety" in everything_in(written(folder, form("sixty"), form("ninety"), format, ending="pdf"))


def test_a_comment_that_repeats_our_words_or_a_header_stops_no_file(folder):
    assert written(folder, word(60), word(90, **comments(("Ann", "List of changes"))), "pdf")

    def marked(file):
        for seed in (1, 2):
            file.new_page().insert_text((72, 200), prose(seed, 1))
        for page in file:
            page.insert_text((72, 30), "Privileged and confidential draft of counsel", fontsize=8)
        file[0].add_highlight_annot((70, 20, 400, 34))

    assert written(folder, drawn([fee(60)], finish=marked), drawn([fee(90)], finish=marked), "pdf", ending="pdf")


def test_settings_stay_however_they_are_spelt(folder):
    settings = f'<w:settings {W}><w:defaultTabStop w:val="36pt"/><w:evenAndOddHeaders w:val="on"/></w:settings>'
    sent = everything_in(written(folder, word(60), word(90, settings=settings), "docx"))
    assert "defaultTabStop" in sent and "evenAndOddHeaders" in sent


def test_a_changed_attachment_is_named_and_a_portfolio_is_shown(folder):
    def carrying(days, is_portfolio):
        def attach(page):
            page.parent.embfile_add("fees.txt", fee(days).encode())
            if is_portfolio:
                page.parent.xref_set_key(page.parent.pdf_catalog(), "Collection", "<</View/D>>")

        return pdf_with(30, attach)

    for format in FORMATS:
        sent = everything_in(written(folder, carrying("sixty", False), carrying("ninety", False), format, ending="pdf"))
        assert "attachedtothedocumentchanged" in sent and "ninety" not in sent
        assert "ninety" in everything_in(
            written(folder, carrying("sixty", True), carrying("ninety", True), format, ending="pdf")
        )


def test_the_redline_of_a_locked_pdf_is_locked(folder, monkeypatch):
    monkeypatch.setenv("GITDIFF_SECTIONS_PASSWORD", "sesame")
    old, new = (locked(pdf_with(days, bool), user_pw="sesame", owner_pw="other") for days in (60, 90))
    file = pymupdf.open(stream=written(folder, old, new, "pdf", ending="pdf"))
    assert file.needs_pass and file.authenticate("sesame") and "90 days" in file[1].get_text()


def tall(last, after):
    return word(30, blocks=table(["Supplies", f"{prose(1, 150)} {last}."]) + paragraph(f"Kept in the {after}."))


def test_a_cell_that_is_taller_than_a_page_is_printed_whole(folder):
    file = pymupdf.open(stream=written(folder, tall("Vinegar", "cellar"), tall("Borax", "pantry"), "pdf"))
    printed = "".join(page.get_text() for page in file.pages(1))
    assert all(own in printed for own in ("Vinegar", "Borax", "cellar", "pantry"))


def test_no_page_is_lost_where_a_paragraph_ends_at_its_foot():
    html = "".join(f"<p>{prose(n, 1 + n % 3)} End{n}.</p>" for n in range(60))
    for height in range(300, 340, 2):
        printed = "".join(page.get_text() for page in typeset(html, pymupdf.Rect(0, 0, 595, height), False).file)
        assert printed.count("End") == 60


def test_a_file_that_lacks_an_edit_is_not_written(folder, monkeypatch):
    monkeypatch.setattr(blackline, "_SURE_TO_FIT", 10**6)
    assert written(folder, tall("Vinegar", "cellar"), tall("Borax", "pantry"), "pdf", status=2) is None
    assert "would not be printed" in folder.said
    monkeypatch.setattr("gitdiff_sections.render.columns.one_version", lambda words: [])
    assert written(folder, tall("Vinegar", "cellar"), tall("Borax", "pantry"), "html", status=2) is None
    assert "would lack an edit in 2 Fees" in folder.said


def test_a_file_that_holds_private_text_is_not_written(folder, monkeypatch):
    old, new = (word(days, run(" Ask Ann.", "<w:vanish/>")) for days in (60, 90))
    monkeypatch.setattr(version, "keep_what_is_seen", lambda *_: None)
    assert written(folder, old, new, "docx", status=2) is None and "private matter: hidden passages" in folder.said

    old, new = (pdf_with(days, COVERS["black box"], "Quillfeather") for days in (60, 90))
    monkeypatch.setattr("gitdiff_sections.export.pdf.sheets.keep_what_is_seen", lambda *_: None)
    assert written(folder, old, new, "pdf", ending="pdf", status=2) is None and "private matter" in folder.said

    monkeypatch.setattr("gitdiff_sections.render.summary.title_of", lambda _: "Quillfeather")
    assert written(folder, old, new, "html", ending="pdf", status=2) is None and "private matter" in folder.said
