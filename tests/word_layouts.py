"""Ways to set one sentence in a Word file: so that it is seen, so that it is not, and so that this is in doubt."""

from tests.word_files import cell, level, list_of, numbered, package, paragraph, run, table

SENTENCE = "The Supplier bears all loss in transit and insures every crate at its own cost."
NAMESPACES = " ".join(
    f'xmlns:{prefix}="{name}"'
    for prefix, name in {
        "a": "http://schemas.openxmlformats.org/drawingml/2006/main",
        "wp": "http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing",
        "wps": "http://schemas.microsoft.com/office/word/2010/wordprocessingShape",
        "w14": "http://schemas.microsoft.com/office/word/2010/wordml",
        "mc": "http://schemas.openxmlformats.org/markup-compatibility/2006",
        "v": "urn:schemas-microsoft-com:vml",
        "zz": "urn:unknown",
    }.items()
)
_THEME = (
    f'<a:theme {NAMESPACES}><a:themeElements><a:clrScheme name="x"><a:accent1><a:srgbClr val="000080"/></a:accent1>'
    '<a:accent2><a:srgbClr val="FEFEFE"/></a:accent2></a:clrScheme></a:themeElements></a:theme>'
)
WHITE, NAVY = '<w:color w:val="FFFFFF"/>', '<w:color w:val="000080"/>'
ON_NAVY = '<w:shd w:val="clear" w:fill="000080"/>'


def file(content, section='<w:pgMar w:left="1440" w:right="1440" w:top="1440" w:bottom="1440"/>', **parts):
    heading = paragraph("1. Risk", '<w:pStyle w:val="Heading1"/>') + paragraph("The Supplier delivers within ten days.")
    page = f'<w:sectPr><w:pgSz w:w="11906" w:h="16838"/>{section}</w:sectPr>'
    return package(heading + content + paragraph("") + page, theme=_THEME, **parts)


def style(kind, name, settings):
    return f'<w:style w:type="{kind}" w:styleId="{name}"><w:name w:val="{name}"/>{settings}</w:style>'


def typed(settings, of_paragraph=""):
    return file(paragraph(run(SENTENCE, settings), of_paragraph))


def placed(settings):
    return typed("", settings)


def tabled(of_table="", of_row="", of_cell="", content=SENTENCE, widths=(4000, 4000), in_style=""):
    """The sentence is in the second cell of the first row."""
    grid = "".join(f'<w:gridCol w:w="{width}"/>' for width in widths)
    rows = table(f"<w:trPr>{of_row}</w:trPr>{cell('')}{cell(content, of_cell)}", ["Price", "100"])
    settings = f'<w:tblPr><w:tblStyle w:val="T"/>{of_table}</w:tblPr><w:tblGrid>{grid}</w:tblGrid>'
    return file(rows.replace("<w:tbl>", f"<w:tbl>{settings}"), styles=style("table", "T", in_style))


def part(kind, of_run, of_cell=""):
    return f'<w:tblStylePr w:type="{kind}"><w:rPr>{of_run}</w:rPr><w:tcPr>{of_cell}</w:tcPr></w:tblStylePr>'


def box(content=SENTENCE, x=72, y=300, height=100, fill="<a:noFill/>", wrap="<wp:wrapNone/>", body="", behind=0):
    """In points."""
    x, y, height = (12700 * length for length in (x, y, height))
    position = "".join(
        f'<wp:position{axis} relativeFrom="page"><wp:posOffset>{offset}</wp:posOffset></wp:position{axis}>'
        for axis, offset in (("H", x), ("V", y))
    )
    text = content if content.startswith("<") else paragraph(content)
    return (
        f'<w:r><mc:AlternateContent {NAMESPACES}><mc:Choice Requires="wps"><w:drawing>'
        f'<wp:anchor behindDoc="{behind}" simplePos="0" allowOverlap="1"><wp:simplePos x="0" y="0"/>{position}'
        f'<wp:extent cx="3810000" cy="{height}"/>{wrap}<wp:docPr id="1" name="Box"/><a:graphic>'
        '<a:graphicData uri="http://schemas.microsoft.com/office/word/2010/wordprocessingShape"><wps:wsp><wps:spPr>'
        f'<a:xfrm><a:off x="0" y="0"/><a:ext cx="3810000" cy="{height}"/></a:xfrm><a:prstGeom prst="rect"/>{fill}'
        f"</wps:spPr><wps:txbx><w:txbxContent>{text}</w:txbxContent></wps:txbx><wps:bodyPr>{body}</wps:bodyPr>"
        "</wps:wsp></a:graphicData></a:graphic></wp:anchor></w:drawing></mc:Choice></mc:AlternateContent></w:r>"
    )


def boxed(*content, **settings):
    return file(paragraph(box(*content, **settings)))


def old_box(place, content=SENTENCE):
    shape = f'<v:rect {NAMESPACES} style="position:absolute;width:300pt;height:100pt;{place}" filled="f">'
    text = f"<v:textbox><w:txbxContent>{paragraph(content)}</w:txbxContent></v:textbox>"
    return file(paragraph(f"<w:r><w:pict>{shape}{text}</v:rect></w:pict></w:r>"))


def solid(colour):
    return f'<a:solidFill><a:srgbClr val="{colour}"/></a:solidFill>'


def exact(height):
    return f'<w:trHeight w:val="{height}" w:hRule="exact"/>'


def marks(*kinds):
    return [f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>' for kind in kinds]


_FAR = '<w:ind w:left="14000" w:right="-14000"/>'
_FIXED = '<w:tblLayout w:type="fixed"/>'
_IN_WHITE = paragraph(run(SENTENCE, WHITE))

SEEN = {
    "a size with a unit": typed('<w:sz w:val="9pt"/>'),
    "narrow type": typed('<w:w w:val="80%"/><w:spacing w:val="-10"/>'),
    "a scale of nothing": typed('<w:w w:val="0"/>'),
    "a slight shift": typed('<w:position w:val="-2"/>'),
    "grey": typed('<w:color w:val="BFBFBF"/>'),
    "highlighted": typed('<w:highlight w:val="yellow"/>'),
    "automatic on dark": typed("", ON_NAVY),
    "white on dark": typed(WHITE, ON_NAVY),
    "white on dots": typed(WHITE, '<w:shd w:val="pct90"/>'),
    "white on a theme's colour": typed(WHITE, '<w:shd w:val="clear" w:themeFill="accent1"/>'),
    "white, shaded": typed('<w:color w:val="808080" w:themeColor="background1" w:themeShade="80"/>'),
    "a colour over a theme's": file(
        paragraph(run(SENTENCE, NAVY), '<w:pStyle w:val="P"/>'),
        styles=style("paragraph", "P", '<w:rPr><w:color w:val="FFFFFF" w:themeColor="background1"/></w:rPr>'),
    ),
    "an indent": placed('<w:ind w:left="2.5cm" w:hanging="720"/>'),
    "in the margin": placed('<w:ind w:left="-1000" w:right="-1000"/>'),
    "exact lines": placed('<w:spacing w:line="11pt" w:lineRule="exact"/>'),
    "a frame": placed('<w:framePr w:w="4000" w:hAnchor="page" w:vAnchor="page" w:x="2000" w:y="6000"/>'),
    "a header row": tabled(in_style=part("firstRow", WHITE, ON_NAVY)),
    "a part that is not used": tabled('<w:tblLook w:val="0000"/>', in_style=part("firstRow", WHITE)),
    "a part of other cells": tabled(in_style=part("lastRow", WHITE)),
    "a row with room": tabled(of_row=exact(1000)),
    "a row that grows": tabled(of_row='<w:trHeight w:val="20"/>'),
    "a box": boxed(),
    "a box that grows": boxed(height=2, body="<a:spAutoFit/>"),
    "white in a dark box": boxed(_IN_WHITE, fill=solid("000080"), wrap='<wp:wrapSquare wrapText="bothSides"/>'),
    "an old box": old_box("margin-left:1in;margin-top:1in"),
}
HIDDEN = {
    "half points": typed('<w:sz w:val="4"/>'),
    "points": typed('<w:sz w:val="1pt"/>'),
    "millimetres": typed('<w:sz w:val="0.4mm"/>'),
    "a scale": typed('<w:w w:val="5"/>'),
    "a scale in per cent": typed('<w:w w:val="5%"/>'),
    "letters on each other": typed('<w:spacing w:val="-10pt"/>'),
    "fitted into nothing": typed('<w:fitText w:val="100"/>'),
    "white": typed(WHITE),
    "white by the theme": typed('<w:color w:val="000000" w:themeColor="background1"/>'),
    "a white accent": typed('<w:color w:val="000000" w:themeColor="accent2"/>'),
    "tinted away": typed('<w:color w:val="000000" w:themeColor="text1" w:themeTint="03"/>'),
    "not filled": typed(f"<w14:textFill {NAMESPACES}><w14:noFill/></w14:textFill>"),
    "transparent": typed(
        f'<w14:textFill {NAMESPACES}><w14:solidFill><w14:srgbClr w14:val="000000"><w14:alpha w14:val="100000"/>'
        "</w14:srgbClr></w14:solidFill></w14:textFill>"
    ),
    "blacked out": typed('<w:highlight w:val="black"/>'),
    "automatic white, highlighted": typed('<w:highlight w:val="white"/>', ON_NAVY),
    "by characters": placed('<w:ind w:left="10" w:leftChars="9000"/>'),
    "as its highlight": typed(NAVY + '<w:highlight w:val="darkBlue"/>'),
    "as its paragraph": typed(NAVY, ON_NAVY),
    "as a theme's shading": typed(NAVY, '<w:shd w:val="clear" w:themeFill="accent1"/>'),
    "as its cell": tabled(of_cell=ON_NAVY, content=paragraph(run(SENTENCE, NAVY))),
    "as its box": boxed(paragraph(run(SENTENCE, NAVY)), fill=solid("000080")),
    "white in a clear box": boxed(_IN_WHITE),
    "by a table's style": tabled(in_style=f"<w:rPr>{WHITE}</w:rPr>"),
    "by a first row": tabled(in_style=part("firstRow", WHITE)),
    "by a last column": tabled('<w:tblLook w:val="0100"/>', in_style=part("lastCol", '<w:sz w:val="2"/>')),
    "by a band": tabled('<w:tblLook w:firstRow="0" w:noHBand="0"/>', in_style=part("band1Horz", "<w:vanish/>")),
    "to the right": placed(_FAR),
    "to the right, in inches": placed('<w:ind w:start="10in" w:end="-10in"/>'),
    "to the left": placed('<w:ind w:left="-14000" w:right="14000"/>'),
    "by its first line": placed('<w:ind w:hanging="25000"/>'),
    "by a style's indent": file(
        paragraph(SENTENCE, '<w:pStyle w:val="P"/>'), styles=style("paragraph", "P", f"<w:pPr>{_FAR}</w:pPr>")
    ),
    "by a list's indent": file(
        paragraph(SENTENCE, numbered(0)), numbering=list_of(1, level(0, "decimal", "", f"<w:pPr>{_FAR}</w:pPr>"))
    ),
    "flat lines": placed('<w:spacing w:line="1pt" w:lineRule="exact"/>'),
    "a flat row": tabled(of_row=exact(20)),
    "under the end of a row": tabled(of_row=exact(400), content=paragraph("") * 2 + paragraph(SENTENCE)),
    "spaced out of a row": tabled(of_row=exact(900), content=paragraph(SENTENCE, '<w:spacing w:before="900"/>')),
    "an indented table": tabled('<w:tblInd w:w="14000" w:type="dxa"/>'),
    "behind a wide column": tabled(_FIXED, widths=(14000, 4000)),
    "a box to the right": boxed(x=700),
    "a box above": boxed(y=-200),
    "a box below": boxed(y=900),
    "a flat box": boxed(height=1),
    "an old box to the left": old_box("margin-left:-20cm"),
    "in the code of a field": file(paragraph(run(SENTENCE).join(marks("begin", "end")))),
}
DOUBTFUL = {
    "faint": typed('<w:color w:val="EAEAEA"/>'),
    "white only without the theme": typed('<w:color w:val="FFFFFF" w:themeColor="text1"/>'),
    "tiny": typed('<w:sz w:val="7"/>'),
    "huge": typed('<w:sz w:val="3000"/>'),
    "no size": typed('<w:sz w:val="0"/>'),
    "hidden on the web": typed("<w:webHidden/>"),
    "on a dark highlight": typed('<w:highlight w:val="darkBlue"/>'),
    "a fill without a pattern": typed('<w:shd w:val="nil" w:fill="000000"/>'),
    "lines of less than no height": placed('<w:spacing w:line="-9000"/>'),
    "a narrow frame": placed('<w:framePr w:w="1"/>'),
    "turned": tabled(of_cell='<w:textDirection w:val="btLr"/>'),
    "behind a column that may shrink": tabled(widths=(14000, 4000)),
    "a table that floats away": tabled('<w:tblpPr w:tblpX="20000"/>'),
    "a negative margin": file(paragraph(SENTENCE), '<w:pgMar w:right="-9000"/>'),
    "squeezed": typed('<w:spacing w:val="-60"/>'),
    "stretched": typed('<w:spacing w:val="600"/>'),
    "raised": typed('<w:vertAlign w:val="superscript"/>'),
    "lowered": typed('<w:position w:val="-4pt"/>'),
    "out of its line": typed('<w:position w:val="3000"/>'),
    "pictures for letters": typed('<w:rFonts w:ascii="Marlett"/>'),
    "partly to the left": placed('<w:ind w:left="-3000"/>'),
    "partly to the right": placed('<w:ind w:left="8000" w:right="-8000"/>'),
    "overlapping lines": placed('<w:spacing w:line="60" w:lineRule="auto"/>'),
    "under a page of space": placed('<w:spacing w:before="30000"/>'),
    "after a far tab": file(
        paragraph("<w:r><w:tab/></w:r>" + run(SENTENCE), '<w:tabs><w:tab w:val="left" w:pos="14000"/></w:tabs>')
    ),
    "a far frame": placed('<w:framePr w:w="4000" w:hAnchor="page" w:vAnchor="page" w:x="20000" w:y="6000"/>'),
    "a low frame": placed('<w:framePr w:w="2000" w:h="240" w:hRule="exact"/>'),
    "a low row": tabled(of_row=exact(240), widths=(4000, 2000)),
    "a hidden row": tabled(of_row="<w:hidden/>"),
    "out of its cell": tabled(content=paragraph(SENTENCE, '<w:ind w:left="-2000"/>')),
    "a floating table": tabled('<w:tblpPr w:vertAnchor="page" w:tblpY="20000"/>'),
    "a box at the edge": boxed(x=500),
    "under an empty box": file(paragraph(run(SENTENCE) + box("", y=100, fill=solid("FFFFFF")))),
    "on a black box": file(paragraph(run(SENTENCE) + box("", y=100, fill=solid("000000"), behind=1))),
    "no room between the margins": file(paragraph(SENTENCE), '<w:pgMar w:top="9000" w:bottom="9000"/>'),
}
