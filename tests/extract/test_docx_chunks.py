"""A document that a Word file embeds in place of its paragraphs is read, or else noticed."""

import io
import zipfile

import pytest

from gitdiff_sections.extract import extract
from tests.documents import compared, document, headings, reworded, rules
from tests.word_files import package, paragraph, table

CHUNK = '<w:altChunk r:id="aFChunk"/>'
BETWEEN = paragraph("This is agreed.") + CHUNK + paragraph("That is all.")
TYPES = '<Types><Override PartName="/word/aFChunk.xml" ContentType="{}"/></Types>'


def embedding(content, content_type, body=BETWEEN):
    saved = io.BytesIO(package(body, aFChunk=content))
    with zipfile.ZipFile(saved, "a") as file:
        file.writestr("[Content_Types].xml", TYPES.format(content_type))
    return saved.getvalue()


def archive(page, picture="AAAA"):
    return (
        'MIME-Version: 1.0\nContent-Type: multipart/related; boundary="b"\n\n'
        "--b\nContent-Type: text/html; charset=windows-1252\nContent-Transfer-Encoding: quoted-printable\n\n"
        f"{page}\n--b\nContent-Type: image/png\nContent-Transfer-Encoding: base64\n\n{picture}\n--b--\n"
    )


KINDS = {
    "text/html": lambda fee: f"<p>The fee is £{fee}.</p>",
    "message/rfc822": lambda fee: archive(f"<p>The fee=\n is =A3{fee}.</p>"),
    "text/plain": lambda fee: f"The fee is £{fee}.",
    "application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml": lambda fee: package(
        paragraph(f"The fee is £{fee}.")
    ),
}


@pytest.mark.parametrize("kind", KINDS)
def test_it_is_read_in_its_place(kind):
    old, new = (embedding(KINDS[kind](fee), kind) for fee in (30, 10))
    assert reworded(compared(old, new)) == ["-30", "+10"]
    assert [own.text for own in extract(old, "a.docx").blocks] == ["This is agreed.", "The fee is £30.", "That is all."]


def test_it_keeps_its_headings_cells_links_and_hidden_text():
    page = '<h1>Fees</h1><p>See <a href="https://a.example">this</a> <span hidden>not</span> list.</p><table><tr><td>Desk<td>10</table>'
    file = embedding(page, "text/html", table(["Lamp", "5"]) + CHUNK)
    assert headings(file) == ["Fees"]
    assert "this <https://a.example> [hidden: not] list." in document(file).sections[-1].text
    assert len({own.cell.table for own in extract(file, "a.docx").blocks if own.cell}) == 2


def test_a_picture_in_an_archive_is_noticed():
    old, new = (embedding(archive("<p>Signed.</p>", picture), "message/rfc822") for picture in ("AAAA", "BBBB"))
    assert rules(compared(old, new)) == ["unexplained"]


@pytest.mark.parametrize(("opening", "kind"), [("{\\rtf1 ", "application/rtf"), ("PK", "application/zip")])
def test_one_that_is_not_read_blocks_if_it_changes(opening, kind):
    result = compared(embedding(f"{opening}30", kind), embedding(f"{opening}10", kind))
    assert rules(result) == ["unreadable"]
    assert "The new version embeds 1 document that could not be read." in result.notes
    assert "open it in Word" in document(embedding(opening, kind, CHUNK), "a.docx").failure


def test_one_that_is_nested_too_deeply_is_noticed():
    file = package(paragraph("The fee is 30."))
    for _ in range(3):
        file = embedding(file, "")
    assert [trace.what for trace in extract(file, "a.docx").traces] == ["an embedded document"]


def test_the_word_redline_tracks_its_words_and_holds_nothing_private(folder):
    for name, fee in (("old", 30), ("new", 10)):
        folder.write(f"{name}.docx", embedding(f"<p>The fee is {fee}.<span hidden>zebrawood</span></p>", "text/html"))
    folder.tool("compare", "old.docx", "new.docx", "--format", "docx", "--output", "out.docx")
    with zipfile.ZipFile(folder.path / "out.docx") as sent:
        content = b"".join(map(sent.read, sent.namelist()))
    assert b"30</w:delText>" in content and b"zebrawood" not in content
