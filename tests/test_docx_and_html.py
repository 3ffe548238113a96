import io
import zipfile

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from gitdiff_sections import limits
from tests.conftest import need
from tests.documents import (
    CLAUSES,
    compared,
    document,
    headings,
    markdown,
    prose,
    reworded,
    reworded_aside,
    statuses,
    without,
)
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


def test_automatic_numbers_tables_footnotes_and_headers():
    read = document(with_footnote(word_file(finish=contract), "As the trade defines it."))
    assert [(s.heading, s.line) for s in read.sections[-3:]] == [("6 Notices", 11), ("6.1", 13), ("6.2", 16)]
    assert (
        "\n(a) warn the user;\n(b) close the account.\na bulleted item\nHosting\t100\nSupport\t200\n<picture "
        in read.sections[-1].text
    )
    assert read.sections[0].text.endswith("care.¹\n¹ As the trade defines it.")
    assert [(item.kind, item.value) for item in read.set_aside] == [
        ("header", "Services Agreement"),
        ("page-number", ""),
    ]


def test_a_word_file_equals_the_pdf_that_libreoffice_makes_of_it(folder, tmp_path):
    data = with_footnote(word_file(finish=contract), "As the trade defines it.")
    folder.write("a.docx", data)
    folder.run(
        need("soffice"),
        f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}",
        "--headless",
        "--convert-to",
        "pdf",
        "a.docx",
    )
    result = compared(data, (folder.path / "a.pdf").read_bytes())
    assert (reworded(result), reworded_aside(result), result.status) == ([], [], "same-text")


def test_word_renumbers_and_that_is_no_rewording():
    assert statuses(compared(word_file(), word_file(without("Fees")))) == {"Fees": "removed"}
    assert compared(word_file(), markdown()).status == "same-text"


def test_tracked_changes_are_read_as_accepted_and_mentioned():
    kept = '<w:r><w:t xml:space="preserve">Reply in </w:t></w:r>'
    old = with_xml(f"<w:p>{kept}<w:r><w:t>30</w:t></w:r></w:p>")
    result = compared(
        old,
        with_xml(
            f"<w:p>{kept}<w:del><w:r><w:delText>30</w:delText></w:r></w:del><w:ins><w:r><w:t>10</w:t></w:r></w:ins></w:p>"
        ),
    )
    assert (reworded(result), result.notes) == (
        ["-30", "+10"],
        ("The new version has 2 tracked changes, read as accepted.",),
    )


@pytest.mark.parametrize(
    "frame",
    [
        "<w:p><w:r><w:pict><w:txbxContent><w:p><w:r><w:t>Cap {}</w:t></w:r></w:p></w:txbxContent></w:pict></w:r></w:p>",
        "<w:sdt><w:sdtContent><w:p><w:sdt><w:sdtContent><w:r><w:t>Cap {}</w:t></w:r></w:sdtContent></w:sdt></w:p></w:sdtContent></w:sdt>",
        "<w:p><w:r><w:rPr><w:vanish/></w:rPr><w:t>Cap {}</w:t></w:r></w:p>",
    ],
    ids=["text box", "content control", "hidden"],
)
def test_text_in_odd_places_is_compared(frame):
    assert reworded(compared(with_xml(frame.format(5)), with_xml(frame.format(9)))) == ["-5", "+9"]


def test_struck_text_and_comments():
    def mark(file):
        run = file.paragraphs[-1].runs[0]
        run.font.strike = True
        file.add_comment(run, "Not agreed")

    text = CLAUSES["Notices"]
    assert reworded(compared(word_file(), word_file(finish=mark))) == [
        f"-{text}",
        f"+[struck out: {text}] [comment: Not agreed]",
    ]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: data[:5000], "damaged"),
        (lambda data: b"\xd0\xcf\x11\xe0" + data, "password"),
        (lambda data: with_xml("<w:altChunk></w:altChunk>"), "embeds"),
    ],
)
def test_a_bad_word_file(spoil, cause):
    assert cause in document(spoil(word_file()), "a.docx").failure


def test_a_word_file_that_unpacks_past_the_limit():
    saved = io.BytesIO(word_file())
    with (
        zipfile.ZipFile(saved, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as file,
        file.open("word/media/big", "w") as part,
    ):
        for _ in range(limits.MAX_BYTES // 2**20):
            part.write(bytes(2**20))
    assert document(saved.getvalue()).failure == "unpacked, it is larger than the limit of 256 MB"


def test_html_equals_markdown():
    html = "<!DOCTYPE html><style>p {color: red}</style>\n<h1>1. <span>Fees</span></h1>\n<p>Pay &euro;5\n<b>now</b>.<ol start=3><li><p>One<li>Two</ol>\n<table><tr><td>A<td><p>1</table><h2>Late</h2>See <a href=x>this</a>."
    text = "# 1. Fees\n\nPay €5 now.\n\n3. One\n4. Two\n\n| A | 1 |\n|---|---|\n\n## Late\n\nSee [this](x)."
    read = document(html, "a.html")
    assert [(s.heading, s.level, s.text) for s in read.sections] == [
        (s.heading, s.level, s.text) for s in document(text).sections
    ]
    assert [section.line for section in read.sections] == [2, 5]
    assert headings("<p><b>1. Scope.</b> We host.<p><b>2. Fees.</b> You pay.", "a.HTM") == ["1 Scope", "2 Fees"]


@pytest.mark.parametrize(
    ("old", "new", "edits"),
    [
        ("<a href=a>x</a>", "<a href=b>x</a>", ["-<a>", "+<b>"]),
        ("<p>Refunds</p>", "<p hidden>Refunds</p>", ["+[hidden]"]),
        ("Refunds", "<!--Refunds-->", ["-Refunds", "+<!--Refunds-->"]),
        ("10<sup>2</sup>", "102", ["-10²", "+102"]),
        ("<input name=fee value=5>", "<input name=fee value=9>", ["-5", "+9"]),
    ],
)
def test_html_content_is_never_noise(old, new, edits):
    assert reworded(compared(f"<h1>T</h1>{old}", f"<h1>T</h1>{new}", "a.html")) == edits
