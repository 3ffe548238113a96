"""A file with tracked changes equals the file that accepting them gives."""

import pytest
from docx.oxml.ns import nsdecls

from gitdiff_sections.extract import extract
from tests.documents import compared, reworded, rules
from tests.word_files import W, cell, field, level, list_of, numbered, paragraph, run, table
from tests.word_layouts import NAMESPACES, box
from tests.word_revisions import draft, gone, ins, mark, signed, with_thread

PARTS = {"numbering": list_of(1, level(0, "lowerLetter", "(%1)")), "customXml": "<deal><fee>900</fee></deal>"}
SHAPE = f'<w:r><w:drawing {NAMESPACES}><wp:inline><a:prstGeom prst="star5"/></wp:inline></w:drawing></w:r>'
DELETED = mark("del")
LAST = paragraph("That is all.")


def control(content, removal=""):
    """Bound to a fee of 900. `removal` is "Del" or "MoveFrom"."""
    start, end = (f'<w:customXml{removal}Range{edge} w:id="7"/>' * bool(removal) for edge in ("Start", "End"))
    settings = '<w:sdtPr><w:dataBinding w:xpath="/deal[1]/fee[1]"/><w:text/></w:sdtPr>'
    return f"{start}<w:sdt>{settings}<w:sdtContent>{end}{content}{start}</w:sdtContent></w:sdt>{end}"


def fee(content=""):
    return paragraph(run("The fee is ") + content + run("due."))


def row(*cells, tag="del"):
    return f"<w:trPr><w:{tag} {signed()}/></w:trPr>{''.join(map(cell, cells))}"


def fraction(settings, numerator):
    return f"<m:oMath {nsdecls('m')}><m:f><m:fPr>{settings}</m:fPr><m:num>{numerator}</m:num></m:f></m:oMath>"


TWINS = {
    "a deleted control": (fee(control(gone("900 "), "Del")), fee()),
    "a moved control": (fee(control(ins("900 ", tag="moveFrom"), "MoveFrom")), fee()),
    "an emptied control": (fee(control(gone("900 "))), fee()),
    "a control whose words stay": (fee(control(run("100 "), "Del")), fee(run("100 "))),
    "a control around a deleted paragraph": (control(paragraph(gone("900"), DELETED)), ""),
    "one of two paragraphs in a control": (
        control(paragraph(gone("1"), DELETED) + paragraph("2")),
        control(paragraph("2")),
    ),
    "a deleted link": (fee(f'<w:hyperlink r:id="numbering">{gone("now ")}</w:hyperlink>'), fee()),
    "a deleted simple field": (fee(f'<w:fldSimple w:instr="PAGE">{gone("3")}</w:fldSimple>'), fee()),
    "an unknown simple field": (fee(f'<w:fldSimple w:instr="DATE">{gone("3")}</w:fldSimple>'), fee()),
    "a deleted field": (fee(ins(field("PAGE", "3"), tag="del")), fee()),
    "LibreOffice's change of type": (fee(f"<w:r><w:rPrChange {signed()}/></w:r>"), fee()),
    "a deleted text box": (fee(ins(box(), tag="del")), fee()),
    "a co-author's changes": (
        fee(
            f"<w14:conflictDel {NAMESPACES}>{run('not ')}</w14:conflictDel><w14:conflictIns {NAMESPACES}>{run('now ')}</w14:conflictIns>"
        ),
        fee(run("now ")),
    ),
    "a deleted fraction": (fee(fraction(f"<m:ctrlPr><w:del {signed()}/></m:ctrlPr>", gone("1"))), fee()),
    "a deleted cell": (
        table(["Desk", "10"], cell(paragraph(SHAPE), f"<w:cellDel {signed()}/>") + cell("Lamp") + cell("5")),
        table(["Desk", "10"], ["Lamp", "5"]),
    ),
    "a row of deleted cells": (
        table(cell("Gone", f"<w:cellDel {signed()}/>") * 2, ["Lamp", "5"]),
        table(["Lamp", "5"]),
    ),
    "a deleted row": (table(row(paragraph(SHAPE), "10"), ["Lamp", "5"]), table(["Lamp", "5"])),
    "merged cells": tuple(
        table(cell("Desk", first) + cell("10"), cell("", rest) + cell("5"))
        for first, rest in (
            (f'<w:cellMerge {signed()} w:vMerge="rest"/>', f'<w:cellMerge {signed()} w:vMerge="cont"/>'),
            ('<w:vMerge w:val="restart"/>', "<w:vMerge/>"),
        )
    ),
    "a deleted table between joined paragraphs": (
        paragraph("The fee is ", DELETED) + table(row("Desk", "10")) + paragraph("due."),
        fee(),
    ),
    "a deleted mark before a table": tuple(
        paragraph("Prices", numbered(0) + own) + table(["Lamp", "5"]) for own in (DELETED, "")
    ),
    "a deleted section break": (
        paragraph("The fee is ", f"{DELETED}<w:sectPr><w:titlePg/></w:sectPr>") + paragraph("due."),
        fee(),
    ),
}


@pytest.mark.parametrize("name", TWINS)
def test_a_file_equals_its_accepted_twin(name):
    def content(body):
        read = extract(draft(more=body + LAST, header=paragraph("Draft"), **PARTS), "a.docx")
        blocks = [(own.text, own.cell and own.cell[1:], [inset.text for inset in own.insets]) for own in read.blocks]
        return blocks, [trace.shown for trace in read.traces], [item.text for item in read.set_aside]

    assert content(TWINS[name][0]) == content(TWINS[name][1])


def test_a_section_starts_at_its_first_paragraph_that_stays():
    first = paragraph("Cover", "<w:sectPr/>")
    old, new = (
        draft(more=first + own + LAST, header=paragraph("Draft")) for own in ("", paragraph(gone("Index"), DELETED))
    )
    assert compared(old, new).status == "same-text"


NOTE = '<w:r><w:footnoteReference w:id="2"/></w:r>'
NOTES = {"footnotes": f'<w:footnotes {W}><w:footnote w:id="2">{paragraph("Net of tax.")}</w:footnote></w:footnotes>'}
BOX = box("Notices go to Dock 4.", wrap="<wp:wrapSquare/>")


@pytest.mark.parametrize("thing", [NOTE, BOX], ids=["a note", "a text box"])
@pytest.mark.parametrize("tag", ["ins", "del"])
def test_what_hangs_on_a_tracked_mark_is_tracked(thing, tag):
    old = draft(more=fee(thing * (tag == "del")), **NOTES if tag == "del" else {})
    result = compared(old, draft(more=fee(ins(thing, tag=tag)), **NOTES))
    assert reworded(result) and "untracked-change" not in rules(result)


THREAD = ("Ann", "Too long."), ("Ben", "We could yield."), ("Cy", "Make it 14.")


def test_comments_show_with_their_authors_and_their_thread():
    assert reworded(compared(draft(), with_thread(*THREAD))) == [
        "+[comment by Ann: Too long.] [reply by Ben: We could yield.] [reply by Cy: Make it 14.]"
    ]


@pytest.mark.parametrize("named", [("Ann", "Ben", "Cy"), ("Ann", "Cy"), ("Ben", "Cy")])
def test_what_is_sent_of_a_thread_is_a_thread(named, folder):
    folder.write("old.docx", draft(law="Irish law applies."))
    folder.write("new.docx", with_thread(*THREAD))
    names = [word for name in named for word in ("--comments-by", name)]
    folder.tool("compare", "old.docx", "new.docx", "--format", "docx", "--output", "out.docx", *names)
    sent = extract((folder.path / "out.docx").read_bytes(), "out.docx")
    comments = [(inset.author, inset.text.startswith("[reply")) for block in sent.blocks for inset in block.insets]
    assert comments == [(name, name != named[0]) for name in named]


def test_a_comment_whose_author_was_made_anonymous_is_the_same():
    assert compared(with_thread(("Ann Lee", "Too long.")), with_thread(("Author", "Too long."))).status == "same-text"
