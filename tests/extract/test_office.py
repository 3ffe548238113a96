"""OpenDocument, .doc and RTF, through LibreOffice."""

import io
import os
from zipfile import ZipFile

import pymupdf
import pytest

from gitdiff_sections.errors import UnreadableError
from gitdiff_sections.extract import extract
from gitdiff_sections.extract.office import libreoffice
from tests.conftest import need
from tests.documents import CLAUSES, compared, document, reworded, rules, statuses, without
from tests.office_files import clauses, odt, rtf, saved_as, server
from tests.word_files import package, paragraph

posix = pytest.mark.skipif(os.name != "posix", reason="it stands a shell script in for LibreOffice")


@pytest.fixture
def soffice():
    need("soffice")


def stand_in(script, folder, monkeypatch):
    (folder / "bin").mkdir(exist_ok=True)
    (folder / "bin/soffice").write_text(f"#!/bin/sh\n{script}\n")
    (folder / "bin/soffice").chmod(0o755)
    monkeypatch.setenv("PATH", f"{folder / 'bin'}{os.pathsep}{os.environ['PATH']}")


def text_of(data, name):
    return " ".join(block.text for block in extract(data, name).blocks)


def picture(address):
    image = f'<draw:image xlink:href="{address}" xlink:type="simple" xlink:show="embed" xlink:actuate="onLoad"/>'
    return f'<text:p>Seal<draw:frame text:anchor-type="as-char" svg:width="2cm" svg:height="2cm">{image}</draw:frame></text:p>'


def field(code, result="stored"):
    return rf"{{\field{{\*\fldinst {code}}}{{\fldrslt {result}}}}}"


@pytest.mark.parametrize("ending", ["odt", "doc", "rtf"])
def test_an_edit_and_a_lost_clause_are_found(soffice, ending, tmp_path):
    old = odt(clauses(**CLAUSES))
    new = odt(clauses(**without("Audit") | {"Fees": CLAUSES["Fees"].replace("30", "10")}))
    if ending != "odt":
        old, new = (saved_as(ending, own, "a.odt", tmp_path) for own in (old, new))
    comparison = compared(old, new, f"a.{ending}")
    assert statuses(comparison) == {"Audit": "removed", "Fees": "modified"}
    assert reworded(comparison)[:2] == ["-30", "+10"]
    assert rules(comparison) == ["removed"]


def test_redlines_are_made_from_the_cached_conversion(soffice, repo, monkeypatch):
    remark = "<office:annotation><dc:creator>Al</dc:creator><text:p>settle at twenty</text:p></office:annotation>"
    repo.commit({"a.odt": odt(clauses(**CLAUSES))})
    repo.commit({"a.odt": odt(clauses(**CLAUSES | {"Fees": CLAUSES["Fees"].replace("30", "10") + remark}))})
    assert "twenty" in repo.tool("diff", "HEAD^", "HEAD")
    monkeypatch.setattr(libreoffice, "_run", lambda *_: pytest.fail("converted again"))
    for format in ("docx", "pdf"):
        repo.tool("diff", "HEAD^", "HEAD", "--format", format, "--output", "out")
    with ZipFile("out/a.redline.docx") as word:
        assert b">30</w:delText>" in word.read("word/document.xml")
        assert not any(b"twenty" in word.read(part) for part in word.namelist())
    printed = "".join(page.get_text() for page in pymupdf.open("out/a.redline.pdf"))
    assert "10" in printed and "twenty" not in printed


def test_no_macro_runs_and_a_changed_one_is_noticed(soffice, tmp_path):
    old, new = (odt(clauses(**CLAUSES), f'Open "{tmp_path / name}" For Output As #1') for name in ("ran", "ran too"))
    (finding,) = compared(old, new, "a.odt").findings
    assert "the macros changed" in finding.message
    assert not list(tmp_path.glob("ran*"))


@pytest.mark.parametrize("ending", ["odt", "doc", "rtf"])
def test_no_link_is_followed(soffice, ending, tmp_path):
    local, secret = tmp_path / "seal.png", tmp_path / "secret.txt"
    pymupdf.Pixmap(pymupdf.csRGB, (0, 0, 9, 9)).save(local)
    secret.write_text("Swordfish")
    with server() as (address, asked):
        pictures, texts = (f"{address}/a.png", local.as_uri()), (f"{address}/a.txt", secret.as_uri())
        sources = (f'<text:section-source xlink:href="{own}" text:filter-name="Text"/>' for own in texts)
        sections = (f'<text:section text:name="s{at}">{own}<text:p>stored</text:p></text:section>' for at, own in enumerate(sources))  # fmt: skip
        data = odt("".join([*map(picture, pictures), *sections]))
        if ending == "doc":
            data = saved_as("doc", odt("".join(map(picture, pictures))), "a.odt", tmp_path)
            assert asked  # as it does when left to itself
            asked.clear()
        elif ending == "rtf":
            codes = [f'{name} "{own}"' for own in pictures for name in ("INCLUDEPICTURE", r"{INCLUDE}{\b PICTURE}")]
            data = rtf("".join(map(field, [*codes, *(f'INCLUDETEXT "{own}"' for own in texts)])))
        read = extract(data, f"a.{ending}")
        assert not asked
    with ZipFile(io.BytesIO(read.converted)) as word:
        assert not any("media" in part or b"Swordfish" in word.read(part) for part in word.namelist())


def test_no_field_is_filled_from_the_clock(soffice, tmp_path):
    dated = odt('<text:p>As of <text:date text:date-value="2001-05-01">1 May 2001</text:date></text:p>')
    assert (
        text_of(dated, "a.odt") == text_of(rtf("As of " + field("DATE", "1 May 2001")), "a.rtf") == "As of 1 May 2001"
    )
    assert text_of(saved_as("doc", dated, "a.odt", tmp_path), "a.doc") == "As of [date]"


def test_a_field_in_rtf_keeps_its_code(soffice):
    assert [trace.content for trace in extract(rtf(field("MERGEFIELD Name", "Ann")), "a.rtf").traces] == [
        "MERGEFIELD Name"
    ]


def test_a_link_in_rtf_stays_a_link(soffice):
    (block,) = extract(rtf(field(r'{\rtlch\fcs1 \af0 HYPERLINK "https://example.com/a"}', "here")), "a.rtf").blocks
    assert [inset.text for inset in block.insets] == ["<https://example.com/a>"]


def test_what_is_hidden_stays_hidden(soffice):
    section = '<text:section text:name="s" text:display="none"><text:p>one</text:p></text:section>'
    condition = 'text:condition="ooow:1" text:is-hidden="true"'
    rest = f'<text:p><text:hidden-paragraph {condition}/>two</text:p><text:p>Seen<text:hidden-text {condition} text:string-value="three"/></text:p>'
    read = extract(odt(section + rest), "a.odt").blocks
    assert [block.text for block in read if block.text] == ["Seen"]
    assert [inset.text for block in read for inset in block.insets] == [
        f"[hidden: {own}]" for own in ("one", "two", "three")
    ]


def test_a_paragraph_that_runs_onto_another_page_style_stays_whole(soffice):
    layouts = "".join(f'<style:page-layout style:name="{name}"><style:page-layout-properties fo:margin-left="{margin}cm"/></style:page-layout>' for name, margin in (("a", 2), ("b", 4)))  # fmt: skip
    pages = '<style:master-page style:name="Standard" style:page-layout-name="a" style:next-style-name="Next"/><style:master-page style:name="Next" style:page-layout-name="b"/>'
    styles = f'<office:styles><style:default-style style:family="paragraph"/></office:styles><office:automatic-styles>{layouts}</office:automatic-styles><office:master-styles>{pages}</office:master-styles>'
    assert len(extract(odt(f"<text:p>{'Some words. ' * 130}</text:p>" * 5, styles=styles), "a.odt").blocks) == 5


def test_the_content_decides_whatever_the_ending():
    assert text_of(package(paragraph("Word.")), "a.doc") == "Word."
    assert text_of(b"<html><body><p>A page.</p></body></html>", "a.doc") == "A page."
    for data in (b"Text", b"PK\3\4"):
        assert "damaged" in document(data, "a.odt").failure


def test_a_file_that_libreoffice_cannot_open_is_unreadable(soffice):
    assert "damaged, or need a password" in document(b"\xd0\xcf\x11\xe0", "a.doc").failure


@pytest.mark.parametrize(
    ("name", "data"),
    [("a.txt", rtf("Text")), ("a.odt", odt("")), ("A.DOC", b"\xd0\xcf\x11\xe0")],
    ids=["rtf", "odt", "doc"],
)
def test_without_libreoffice_the_message_says_what_to_install(name, data, monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(UnreadableError, match="libreoffice-writer"):
        extract(data, name)


def test_doctor_misses_libreoffice(repo, monkeypatch):
    monkeypatch.setattr(libreoffice, "program", lambda: None)
    assert "LibreOffice" not in repo.tool("doctor")
    repo.commit({"a.odt": odt("")})
    assert "Without LibreOffice, a.odt cannot be read" in repo.tool("doctor")


@posix
def test_the_time_limit_ends_all_that_was_started(tmp_path, monkeypatch):
    os.mkfifo(pipe := tmp_path / "pipe")
    reading = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    stand_in(f"sleep 600 > {pipe} & wait", tmp_path, monkeypatch)
    monkeypatch.setattr(libreoffice, "TIME_LIMIT", 1)
    assert "within 1 seconds" in document(rtf("Text"), "a.rtf").failure
    os.set_blocking(reading, True)
    assert os.read(reading, 1) == b""  # nobody holds the pipe open any more
    os.close(reading)


@posix
def test_another_libreoffice_converts_anew(repo, tmp_path, monkeypatch):
    repo.commit({"a.rtf": rtf("One")})
    repo.write("a.rtf", rtf("Two"))
    for word in ("Early", "Late"):
        (folder := tmp_path / word).mkdir()
        (folder / "a.docx").write_bytes(package(paragraph(word)))
        stand_in(f"mkdir out && cp {folder}/a.docx out/document.docx", folder, monkeypatch)
        assert word in repo.tool("textconv", "a.rtf")
