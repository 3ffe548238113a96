"""A property is resolved through the defaults, the styles and the list, in any unit."""

import pytest

from gitdiff_sections.extract import extract
from tests.word_files import level, list_of, numbered, package, paragraph, run


def style(kind, name, settings):
    return f'<w:style w:type="{kind}" w:styleId="{name}">{settings}</w:style>'


def indented(amount, side="left"):
    return f'<w:ind w:{side}="{amount}"/>'


@pytest.mark.parametrize(
    ("in_style", "own", "ems"),
    [
        ("", "", 1),
        ("", indented("33pt"), 3),
        ("", indented("-11pt"), -1),
        (indented(440), "", 2),
        (indented(440), indented(660, "start"), 3),
        ("", numbered(0), 4),
        (indented(440), numbered(0), 4),
        (numbered(0), "", 4),
        (numbered(0) + indented(440), "", 2),
        ("", numbered(0) + indented(660), 3),
    ],
)
def test_the_indent_of_a_paragraph(in_style, own, ems):
    defaults = f"<w:docDefaults><w:pPrDefault><w:pPr>{indented(220)}</w:pPr></w:pPrDefault></w:docDefaults>"
    styles = defaults + style("paragraph", "P", f"<w:pPr>{in_style}</w:pPr>")
    numbering = list_of(1, level(0, "decimal", "%1.", f"<w:pPr>{indented(880)}</w:pPr>"))
    [block] = extract(package(paragraph("Fees", f'<w:pStyle w:val="P"/>{own}'), numbering, styles), "a.docx").blocks
    assert block.indent == pytest.approx(ems)


ON, OFF = "<w:strike/>", '<w:strike w:val="0"/>'


@pytest.mark.parametrize(
    ("of_paragraph", "of_run", "own", "is_struck"),
    [(ON, "", "", True), (ON, ON, "", False), (ON, OFF, "", True), (ON, ON, ON, True), (ON, "", OFF, False)],
)
def test_a_second_style_reverses_a_toggle(of_paragraph, of_run, own, is_struck):
    styles = style("paragraph", "P", f"<w:rPr>{of_paragraph}</w:rPr>") + style(
        "character", "C", f"<w:rPr>{of_run}</w:rPr>"
    )
    body = paragraph(run("Fees", f'<w:rStyle w:val="C"/>{own}'), '<w:pStyle w:val="P"/>')
    [block] = extract(package(body, styles=styles), "a.docx").blocks
    assert block.text == ("" if is_struck else "Fees")
