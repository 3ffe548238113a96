"""Build Word files."""

import io
import zipfile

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
