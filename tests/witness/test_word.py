"""What a Word file shows besides plain text is read, or else noticed."""

import pytest
from docx.oxml.ns import nsdecls

from gitdiff_sections.render.textconv import render_textconv
from tests.documents import compared, document, prose, reworded, rules
from tests.pictures import png
from tests.witness.inputs import DRAWING, FEES, drawing, shape
from tests.word_files import W, field, package, paragraph, run

TEXT = "The fee is due each month."


def file(content="", **parts):
    return package(FEES + paragraph(run(TEXT) + content), **parts)


def text_of(content, **parts):
    return document(file(content, **parts)).sections[0].text.removeprefix(TEXT).strip()


def math(name, **parts):
    return f"<m:{name}>{''.join(f'<m:{part}><m:r><m:t>{text}</m:t></m:r></m:{part}>' for part, text in parts.items())}</m:{name}>"


@pytest.mark.parametrize(
    ("xml", "expected"),
    [
        (math("f", num="A+B", den="C"), "(A+B)/(C)"),
        (math("sSup", e="r", sup="n"), "r^(n)"),
        (math("rad", deg="3", e="x"), "3√(x)"),
        (math("sSup", e="A+B", sup="2"), "(A+B)^(2)"),
        (math("d", e="x"), "(x)"),
        ("<m:r><w:rPr><w:vanish/></w:rPr><m:t>+B</m:t></m:r>", "[hidden: +B]"),
    ],
)
def test_an_equation_keeps_its_structure(xml, expected):
    assert text_of(f"{run(' ')}<m:oMath {nsdecls('m')}>{xml}</m:oMath>") == expected


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (field('SYMBOL 163 \\f "Symbol"'), "≤"),
        (field("MACROBUTTON NoMacro Name of the Buyer"), "Name of the Buyer"),
        (field('HYPERLINK "https://example.org" \\l "v2"', " terms"), "terms <https://example.org#v2>"),
        (
            f"<w:r><w:ruby><w:rt>{run('fee')}</w:rt><w:rubyBase>{run(' 100')}</w:rubyBase></w:ruby></w:r>",
            "100 [reading: fee]",
        ),
        (field("LISTNUM", " nothing at all "), "nothing at all 1)"),
    ],
)
def test_fields_and_ruby_are_read(content, expected):
    assert text_of(content) == expected


def chart(value, kind="barChart"):
    points = (
        "<c:cat><c:pt idx='0'><c:v>2026</c:v></c:pt></c:cat>"
        + f"<c:val><c:pt idx='0'><c:v>{value}</c:v></c:pt></c:val>"
    )
    return file(
        drawing('<c:chart r:id="chart"/>'), chart=f"<c:x {DRAWING}><c:{kind}><c:ser>{points}</c:ser></c:{kind}></c:x>"
    )


def test_a_chart_has_its_values_read_and_its_kind_noticed():
    assert reworded(compared(chart("4.3"), chart("9"))) == ["-4.3", "+9"]
    assert compared(chart("4.3"), chart("4.2999999999999998")).status == "same-text"
    assert [f.message for f in compared(chart(1), chart(1, "pieChart")).findings] == ["in 1 Fees, a chart changed"]


def test_a_diagram_has_its_text_read():
    data = f"<a:x {DRAWING}><a:p><a:r><a:t>Escalate in 2 days</a:t></a:r></a:p></a:x>"
    assert text_of(drawing('<a:relIds r:dm="diagramData"/>'), diagramData=data) == "[diagram: Escalate in 2 days]"


@pytest.mark.parametrize("wrap", [lambda sdt: paragraph(sdt(run("100"))), lambda sdt: sdt(paragraph("100"))])
@pytest.mark.parametrize(("value", "shown"), [("900", "900"), ("", "100")])
def test_a_bound_control_shows_its_data(wrap, value, shown):
    def control(content):
        settings = '<w:sdtPr><w:dataBinding w:xpath="/deal[1]/fee[1]"/><w:text/></w:sdtPr>'
        return f"<w:sdt>{settings}<w:sdtContent>{content}</w:sdtContent></w:sdt>"

    assert (
        document(package(FEES + wrap(control), customXml=f"<deal><fee>{value}</fee></deal>")).sections[0].text == shown
    )


WHITE = '<w:color w:val="FFFFFF"/>'


def test_white_text_on_a_ground_that_is_not_known_is_noticed():
    old, new = (file(shape("rect") + run(" Not in May.", settings)) for settings in ("", WHITE))
    assert [finding.message for finding in compared(old, new).findings] == ["in 1 Fees, white text is new"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("", shape("mathMultiply"), "a drawing is new"),
        (shape("upArrow"), shape("downArrow"), "a drawing changed"),
        (shape("mathMultiply", 10), shape("mathMultiply", 90), "a drawing changed"),
        (field("DOCPROPERTY Fee", "5"), field("DOCPROPERTY Cap", "5"), "a field is new"),
        ("<w:future/>", "", "an element future is gone"),
        (run(" Net."), run(" Net.", "<w:future/>"), "the setting future is new"),
    ],
)
def test_what_is_not_read_is_noticed(old, new, message):
    result = compared(file(old), file(new))
    assert [(finding.rule, finding.message) for finding in result.findings] == [
        ("unexplained", f"in 1 Fees, {message}")
    ]
    assert {edit.kind for edit in result.changes[0].edits if edit.rewords} == {"other"}
    assert (result.status, result.changes[0].lost) == ("modified", 0)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (shape("line", 10), shape("line", 11)),
        (field("DOCPROPERTY Fee", "5"), run("5")),
        (field("PAGEREF _Ref1", "5"), '<w:bookmarkStart w:id="1"/><w:proofErr/>' + field("PAGEREF _Ref2", "5")),
    ],
)
def test_saving_again_is_no_change(old, new):
    assert compared(file(old), file(new)).status == "same-text"


def test_a_drawing_is_known_by_the_words_beside_it():
    def options(first, second, word="Arbitration"):
        return package(FEES + paragraph(run(word) + first) + paragraph(run("Litigation") + second))

    cross = shape("mathMultiply")
    assert rules(compared(options(cross, ""), options("", cross))) == ["unexplained"]
    assert reworded(compared(options(cross, ""), options(cross, "", "Mediation"))) == ["-Arbitration", "+Mediation"]


def test_an_embedded_file_that_changed_blocks():
    embedded = f'<w:r><w:object {DRAWING}><o:OLEObject r:id="oleObject"/></w:object></w:r>'
    [finding] = compared(file(embedded, oleObject="100"), file(embedded, oleObject="900")).findings
    assert (finding.rule, finding.blocks) == ("unreadable", True)


def test_textconv_shows_that_an_embedded_file_changed():
    embedded = f'<w:r><w:object {DRAWING}><o:OLEObject r:id="oleObject"/></w:object></w:r>'
    (old, unread_before), (new, unread_after) = (
        render_textconv(document(file(embedded, oleObject=price))).split("## (not read)") for price in ("100", "900")
    )
    assert old == new
    assert unread_before != unread_after


def test_a_macro_is_noticed():
    assert [f.message for f in compared(file(), file(vbaProject="x")).findings] == ["in 1 Fees, a macro is new"]


def test_only_a_header_that_is_switched_on_is_read():
    def with_first_page(switch):
        section = f'<w:sectPr><w:headerReference w:type="first" r:id="footer"/>{switch}</w:sectPr>'
        return package(FEES + paragraph(TEXT) + section, footer=f"<w:hdr {W}>{paragraph('DRAFT')}</w:hdr>")

    assert not document(with_first_page("")).set_aside
    result = compared(with_first_page(""), with_first_page("<w:titlePg/>"))
    assert "DRAFT" in [edit.text.strip() for edit in result.set_aside_edits]


def with_footers(*footers):
    """A section for each. A slash parts its lines."""
    parts = dict(zip(dict.fromkeys(footers), ("footer", "footer2", "footer3"), strict=False))
    sections = (
        paragraph(f"{n}. Part {n}", '<w:pStyle w:val="Heading1"/>')
        + paragraph(prose(n), f'<w:sectPr><w:footerReference w:type="default" r:id="{parts[lines]}"/></w:sectPr>')
        for n, lines in enumerate(footers, 1)
    )
    xml = {name: f"<w:ftr {W}>{''.join(map(paragraph, lines.split('/')))}</w:ftr>" for lines, name in parts.items()}
    return package("".join(sections), **xml)


@pytest.mark.parametrize(
    ("old", "new", "changed"),
    [
        (("Draft", "Draft", "Annex"), ("Draft", "Annex", "Annex"), ["2", "3"]),
        (("Draft", "Annex"), ("Annex", "Draft"), ["2"]),
        (("A 1", "B 1", "C", "A 1"), ("A 2", "B 2", "C", "B 2"), ["4"]),
        (("Draft 1", "Draft 1", ""), ("Draft 2", "", ""), ["2", "3"]),
        (("Draft 1", "Draft 1", ""), ("Draft 2", "Draft 2", ""), []),
        (("Acme/One", "Acme/Two"), ("Acme Ltd/One", "Acme/Two"), []),
        (("Draft", "Draft", "Annex 1"), ("Draft/Copy 7", "Draft", "Annex 2"), ["2"]),
    ],
)
def test_a_footer_that_applies_to_other_sections_is_a_change_there_and_only_there(old, new, changed):
    result = compared(with_footers(*old), with_footers(*new))
    assert [change.section.number for change in result.changes if change.notable] == changed
    assert "unexplained" not in rules(result)


@pytest.mark.parametrize(("below", "warns"), [("Version 2", False), (TEXT, True), ("Price $500", True)])
def test_a_new_picture_over_the_text_warns_only_within_reach_of_a_clause(below, warns):
    place = '<wp:positionV relativeFrom="paragraph"><wp:posOffset>0</wp:posOffset></wp:positionV>'
    logo = f'<wp:anchor>{place}<wp:extent cx="900000" cy="254000"/><wp:wrapNone/><a:blip r:embed="image"/></wp:anchor>'

    def version(more):
        cover = paragraph(run("Harbour Terms") + more) + paragraph(below) + paragraph("") * 3
        return package(cover + FEES + paragraph(TEXT), image=png(1))

    result = compared(version(""), version(drawing(logo)))
    assert any("a drawing over the text" in edit for edit in reworded(result))
    assert any("over the text" in finding.message for finding in result.findings) == warns


def test_across_formats_it_says_what_was_not_read():
    result = compared(file(shape("mathMultiply")), f"# 1. Fees\n\n{TEXT}")
    assert result.notes == ("The old version has 1 thing that cannot be compared across formats: a drawing.",)


def test_in_a_protected_section_it_blocks_until_it_is_approved(repo):
    settings = {".gitattributes": "*.docx diff=sections", ".gitdiff-sections/config.toml": 'protect = ["Fees"]'}
    repo.commit({**settings, "a.docx": file()})
    repo.stage({"a.docx": file(shape("upArrow"))})
    assert repo.findings(status=1) == [("protected", "error"), ("unexplained", "warning")]
    repo.tool("accept", "--all", "--reason", "Agreed")
    assert repo.findings()[0] == ("protected", "accepted")
    repo.stage({"a.docx": file(shape("downArrow"))})
    assert repo.findings(status=1)[0] == ("protected", "error")


def test_what_a_header_holds_does_not_change_with_the_first_word_of_the_text():
    def version(first):
        return package(paragraph(f"{first} pays. Buyer and Seller agree."), header=paragraph(shape("star5")))

    assert reworded(compared(version("Buyer"), version("Seller"))) == ["-Buyer", "+Seller"]
