"""Build Word files."""

import io
import zipfile
from html import escape

import docx
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from tests.documents import CLAUSES, prose
from tests.pictures import png

W = nsdecls("w")


LEVELS = (("decimal", "%1."), ("decimal", "%1.%2"), ("lowerLetter", "(%3)"))


def word_file(clauses=CLAUSES, finish=None):
    """Headings are numbered by Word: no number is in the text."""
    file = docx.Document()
    levels = "".join(
        f'<w:lvl w:ilvl="{n}"><w:start w:val="1"/><w:numFmt w:val="{form}"/><w:lvlText w:val="{text}"/></w:lvl>'
        for n, (form, text) in enumerate(LEVELS)
    )
    numbering = file.part.numbering_part.element
    numbering.insert(
        0,
        parse_xml(
            f'<w:abstractNum {W} w:abstractNumId="90"><w:multiLevelType w:val="multilevel"/>{levels}</w:abstractNum>'
        ),
    )
    numbering.append(parse_xml(f'<w:num {W} w:numId="90"><w:abstractNumId w:val="90"/></w:num>'))
    for title, body in clauses.items():
        number(file.add_heading(title, 1), 0)
        file.add_paragraph(body)
    if finish:
        finish(file)
    saved = io.BytesIO()
    file.save(saved)
    return saved.getvalue()


def number(paragraph, level):
    properties = paragraph._p.get_or_add_pPr().get_or_add_numPr()
    properties.get_or_add_ilvl().val, properties.get_or_add_numId().val = level, 90


def with_xml(xml):
    return word_file(
        finish=lambda file: file.element.body.insert(-1, parse_xml(xml.replace(">", f" {nsdecls('w', 'r')}>", 1)))
    )


def with_footnote(data, text):
    source, saved = zipfile.ZipFile(io.BytesIO(data)), io.BytesIO()
    kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/footnotes"
    media = "application/vnd.openxmlformats-officedocument.wordprocessingml.footnotes+xml"
    changes = {
        "word/document.xml": (
            "reasonable care.</w:t></w:r>",
            '<w:r><w:rPr><w:vertAlign w:val="superscript"/></w:rPr><w:footnoteReference w:id="2"/></w:r>',
        ),
        "word/_rels/document.xml.rels": (
            'relationships">',
            f'<Relationship Id="rId99" Type="{kind}" Target="footnotes.xml"/>',
        ),
        "[Content_Types].xml": ('content-types">', f'<Override PartName="/word/footnotes.xml" ContentType="{media}"/>'),
    }
    separators = "".join(
        f'<w:footnote w:type="{name}" w:id="{n}"><w:p/></w:footnote>'
        for n, name in enumerate(("separator", "continuationSeparator"))
    )
    note = f'<w:footnote w:id="2"><w:p><w:r><w:rPr><w:sz w:val="16"/></w:rPr><w:t>{text}</w:t></w:r></w:p></w:footnote>'
    with zipfile.ZipFile(saved, "w") as target:
        for name in source.namelist():
            after, addition = changes.get(name, ("", ""))
            target.writestr(name, source.read(name).replace(after.encode(), (after + addition).encode(), 1))
        target.writestr("word/footnotes.xml", f"<w:footnotes {W}>{separators}{note}</w:footnotes>")
    return saved.getvalue()


def contract(file):
    file.sections[0].header.paragraphs[0].text = "Services Agreement"
    file.sections[0].footer.paragraphs[0]._p.append(
        parse_xml(f'<w:fldSimple {W} w:instr="PAGE"><w:r><w:t>7</w:t></w:r></w:fldSimple>')
    )
    for seed in (1, 2):
        number(file.add_paragraph(prose(seed, 20)), 1)
        for item in ("warn the user;", "close the account."):
            number(file.add_paragraph(item), 2)
    file.add_paragraph("a bulleted item", "List Bullet")
    for row, texts in zip(file.add_table(2, 2).rows, (("Hosting", "100"), ("Support", "200")), strict=True):
        row.cells[0].text, row.cells[1].text = texts
    file.add_picture(io.BytesIO(png(1)))


# The rest writes the XML itself, for files that hold nothing but what a test is about.

_RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_HEADING_STYLES = "".join(
    f'<w:style w:type="paragraph" w:styleId="Heading{n + 1}"><w:name w:val="heading {n + 1}"/>'
    f'<w:pPr><w:outlineLvl w:val="{n}"/></w:pPr></w:style>'
    for n in range(3)
)


def package(body, numbering="", styles="", header="", **related):
    """`related` are more parts, by the type of their relation, which is also its id. A 2 or a 3 makes another."""

    def relations(targets):
        entries = (
            f'<Relationship Id="{kind}" Type="{_RELATIONS}/{kind.rstrip("23")}" Target="{name}"/>'
            for kind, name in targets
        )
        namespace = "http://schemas.openxmlformats.org/package/2006/relationships"
        return f'<Relationships xmlns="{namespace}">{"".join(entries)}</Relationships>'

    section = '<w:sectPr><w:headerReference w:type="default" r:id="header"/></w:sectPr>' if header else ""
    parts = {
        "_rels/.rels": relations([("officeDocument", "word/document.xml")]),
        "word/_rels/document.xml.rels": relations(
            (kind, f"{kind}.xml") for kind in ("numbering", "styles", "header", *related)
        ),
        **{f"word/{kind}.xml": xml for kind, xml in related.items()},
        "word/document.xml": f"<w:document {nsdecls('w', 'r')}><w:body>{body}{section}</w:body></w:document>",
        "word/numbering.xml": f"<w:numbering {W}>{numbering}</w:numbering>",
        "word/styles.xml": f"<w:styles {W}>{_HEADING_STYLES}{styles}</w:styles>",
        "word/header.xml": f"<w:hdr {W}>{header}</w:hdr>",
    }
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w") as target:
        for name, xml in parts.items():
            target.writestr(name, xml)
    return saved.getvalue()


def run(text, settings=""):
    return f'<w:r><w:rPr>{settings}</w:rPr><w:t xml:space="preserve">{escape(text)}</w:t></w:r>'


def paragraph(content, settings=""):
    """`content` is text, or the XML of runs."""
    return f"<w:p><w:pPr>{settings}</w:pPr>{content if content.startswith('<') else run(content)}</w:p>"


def field(code, shown=""):
    begin, separate, end = (f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>' for kind in ("begin", "separate", "end"))
    return f"{begin}<w:r><w:instrText>{escape(code)}</w:instrText></w:r>{separate}{run(shown)}{end}"


def table(*rows):
    """A row is a list of the XML in each cell, or else its own XML."""
    contents = (row if isinstance(row, str) else "".join(map(cell, row)) for row in rows)
    return f"<w:tbl>{''.join(f'<w:tr>{content}</w:tr>' for content in contents)}</w:tbl>"


def cell(content, settings=""):
    return f"<w:tc><w:tcPr>{settings}</w:tcPr>{content if content.startswith('<') else paragraph(content)}</w:tc>"


def level(depth, form, text, settings="", start=1):
    return (
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="{start}"/><w:numFmt w:val="{form}"/>'
        f'<w:lvlText w:val="{text}"/>{settings}</w:lvl>'
    )


def list_of(number, *levels):
    """A scheme, and a list of the same number that uses it."""
    return f'<w:abstractNum w:abstractNumId="{number}">{"".join(levels)}</w:abstractNum>{instance(number, number)}'


def instance(number, scheme, overrides=""):
    return f'<w:num w:numId="{number}"><w:abstractNumId w:val="{scheme}"/>{overrides}</w:num>'


def numbered(depth, number=1):
    return f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{number}"/></w:numPr>'
