"""A property of a Word file is layout only within its harmless range."""

import io
import zipfile

import pytest

from gitdiff_sections.extract import extract
from tests.documents import compared, rules
from tests.word_files import package, paragraph, run, table
from tests.word_layouts import DOUBTFUL, HIDDEN, NAMESPACES, SEEN, SENTENCE, box, exact, file, solid, tabled, typed


@pytest.mark.parametrize("name", SEEN)
def test_what_is_harmless_is_layout(name):
    read = extract(SEEN[name], "a.docx")
    assert SENTENCE in [block.text for block in read.blocks]
    assert not read.traces


@pytest.mark.parametrize("name", HIDDEN)
def test_what_cannot_be_seen_is_lost(name):
    [change] = compared(typed(""), HIDDEN[name]).changes
    assert [edit.text.strip() for edit in change.edits if edit.loses] == [SENTENCE]


@pytest.mark.parametrize(
    "name",
    ["points", "by a first row", "to the left", "under the end of a row", "a box above", "in the code of a field"],
)
def test_what_cannot_be_seen_is_not_sent(name, folder):
    folder.write("old.docx", file(paragraph("Risk passes on delivery.")))
    folder.write("new.docx", HIDDEN[name])
    folder.tool("compare", "old.docx", "new.docx", "--format", "docx", "--output", "out.docx")
    with zipfile.ZipFile(io.BytesIO((folder.path / "out.docx").read_bytes())) as sent:
        assert b"crate" not in sent.read("word/document.xml")


@pytest.mark.parametrize("name", DOUBTFUL)
def test_what_may_not_be_seen_is_read_and_noticed(name):
    read = extract(DOUBTFUL[name], "a.docx")
    assert SENTENCE in [block.text for block in read.blocks]
    assert read.traces


def test_a_doubt_is_noticed_again_if_it_grows():
    old, new = (tabled(of_row=exact(height), widths=(4000, 1500)) for height in (700, 240))
    assert rules(compared(old, new)) == ["unexplained"]


def test_a_doubt_does_not_depend_on_how_its_runs_are_cut():
    lowered = '<w:vertAlign w:val="subscript"/>'
    old, new = (
        file(paragraph(run("Rate") + own)) for own in (run("10", lowered), run("1", lowered) + run("0", lowered))
    )
    assert compared(old, new).status == "same-text"
    assert rules(compared(old, file(paragraph(run("Rate1") + run("0", lowered))))) == ["unexplained"]


def test_the_ending_of_an_ordinal_may_be_raised():
    raised = file(paragraph(run("By the 1") + run("st", '<w:vertAlign w:val="superscript"/>')))
    assert compared(file(paragraph("By the 1st")), raised).status == "same-text"


def test_a_figure_that_is_raised_by_a_length_is_an_exponent():
    read = extract(file(paragraph(run("10") + run("3", '<w:position w:val="4pt"/>'))), "a.docx")
    assert read.blocks[-1].text == "10³"


def test_a_logo_in_a_header_covers_nothing():
    assert not extract(
        package(paragraph(SENTENCE), header=paragraph(box("Acme", fill=solid("FFFFFF")))), "a.docx"
    ).traces


@pytest.mark.parametrize(("left", "side", "found"), [(90, 50, []), (900, 50, ["unexplained"]), (0, 1, ["unexplained"])])
def test_a_picture_that_is_put_out_of_sight_is_noticed(left, side, found):
    def pictured(left, side):
        style = f"position:absolute;z-index:-1;margin-left:{left}pt;width:{side}pt;height:{side}pt"
        picture = (
            f'<w:r><w:pict><v:shape {NAMESPACES} style="{style}"><v:imagedata r:id="image"/></v:shape></w:pict></w:r>'
        )
        return file(paragraph(run(SENTENCE) + picture), image="plan")

    assert rules(compared(pictured(0, 50), pictured(left, side))) == found


@pytest.mark.parametrize(
    "content",
    [
        paragraph(SENTENCE, '<w:ind w:left="8700"/>'),
        table([paragraph(SENTENCE, '<w:ind w:left="-400"/>'), "100"]),
    ],
    ids=["a narrow paragraph", "one that sticks out of its cell"],
)
def test_another_margin_is_no_change(content):
    old, new = (file(content, f'<w:pgMar w:left="{left}"/>') for left in (1440, 1900))
    assert compared(old, new).status == "same-text"
