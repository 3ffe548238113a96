"""Documents with a secret in each kind of private matter. Each is made from the secret and the number of days to pay."""

import io
import re
import zipfile
import zlib

import pymupdf
from docx.oxml.ns import nsdecls

from tests.documents import CLAUSES, drawn
from tests.pictures import chart, png
from tests.word_files import W, cell, field, package, paragraph, run, table

RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
BLACK, WHITE = (0, 0, 0), (1, 1, 1)


def fee(days):
    return f"Invoices are due within {days} days of receipt."


def everything_in(data):
    """All the text that a recipient could dig out of a file, without white space."""
    if data.startswith(b"PK"):
        archive = zipfile.ZipFile(io.BytesIO(data))
        parts = [name.encode() + archive.read(name) for name in archive.namelist()]
        parts += [everything_in(archive.read(name)).encode() for name in archive.namelist() if name.endswith(".xlsx")]
    elif data.startswith(b"%PDF"):
        file = pymupdf.open(stream=data)
        xrefs = range(1, file.xref_length())
        parts = [
            file.xref_object(n).encode() + (file.xref_stream(n) or b"") + (file.xref_stream_raw(n) or b"")
            for n in xrefs
        ]
        parts += [
            bytes.fromhex(b"".join(re.findall(rb"<((?:[0-9a-fA-F]{2})+)>", part)).decode()).replace(b"\0", b"")
            for part in parts
        ]
        parts += [page.get_textpage(pymupdf.INFINITE_RECT(), 0).extractText().encode() for page in file]
    else:
        parts = [data]
    parts += [re.sub(rb"<[^>]*>", b"", part) for part in parts]
    return "".join(b"|".join(parts).decode(errors="ignore").split())


def word(days, runs="", blocks="", files=None, related=(), own=(), **parts):
    """`related` and `own` are more relations of the document and of the package: an id, a type and a target each."""
    body = "".join(
        paragraph(f"{n}. {title}", '<w:pStyle w:val="Heading1"/>') + paragraph(text)
        for n, (title, text) in enumerate([("Scope", CLAUSES["Scope"]), ("Fees", run(fee(days)) + runs)], 1)
    )
    source, saved = zipfile.ZipFile(io.BytesIO(package(body + blocks, **parts))), io.BytesIO()
    with zipfile.ZipFile(saved, "w") as target:
        for name in source.namelist():
            more = "".join(
                f'<Relationship Id="{key}" Type="{RELATIONS}/{kind}" Target="{to}"{" TargetMode=" + repr("External") if ":" in to else ""}/>'
                for key, kind, to in {"_rels/.rels": own, "word/_rels/document.xml.rels": related}.get(name, ())
            )
            target.writestr(name, source.read(name).replace(b"</Relationships>", f"{more}</Relationships>".encode()))
        for name, content in (files or {}).items():
            target.writestr(name, content)
    return saved.getvalue()


def drawing(about="", inside=""):
    return (
        f'<w:drawing {nsdecls("wp", "a", "pic")}><wp:inline><wp:docPr id="1" name="p" {about}/><a:graphic><a:graphicData>'
        f'<pic:pic><pic:blipFill><a:blip r:embed="p"/>{inside}</pic:blipFill></pic:pic></a:graphicData></a:graphic></wp:inline></w:drawing>'
    )


def noted_png(text):
    chunk, data = b"tEXtAuthor\0" + text.encode(), png(1)
    return data[:33] + (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4) + data[33:]


def noted_jpeg(text):
    data = chart(1).tobytes("jpg")
    return data[:2] + b"\xff\xfe" + (len(text) + 2).to_bytes(2) + text.encode() + data[2:]


def pictured(days, runs, content, **more):
    return word(days, runs, files={"word/p.png": content}, related=[("p", "image", "p.png")], **more)


def comments(*entries):
    notes = (
        f'<w:comment w:id="{n}" w:author="{by}">{paragraph(text)}</w:comment>' for n, (by, text) in enumerate(entries)
    )
    return {
        "runs": "".join(f'<w:r><w:commentReference w:id="{n}"/></w:r>' for n in range(len(entries))),
        "comments": f"<w:comments {W}>{''.join(notes)}</w:comments>",
    }


def footnote(text):
    return f'<w:footnotes {W}><w:footnote w:id="2">{paragraph(text)}</w:footnote></w:footnotes>'


def revision(tag, author, content):
    return f'<w:{tag} w:id="9" w:author="{author}">{content}</w:{tag}>'


def text_box(text):
    return f"<w:pict><w:txbxContent>{paragraph(text)}</w:txbxContent></w:pict>"


def workbook(author):
    return word(1, own=[("c", "core-properties", "core.xml")], files={"core.xml": f"<a>{author}</a>"})


def meanwhile(days, xml):
    """In the new version alone. A change that both versions track is still pending, and no secret."""
    return xml if days in (90, "ninety") else ""


VANISH = "<w:rPr><w:vanish/></w:rPr>"
WORD = {
    "comment": lambda s, d: word(d, **comments((f"Counsel {s}", f"We would accept {s}"))),
    "hidden text": lambda s, d: word(d, run(f" Ask {s}.", "<w:vanish/>")),
    "white text": lambda s, d: word(d, run(f" Ask {s}.", '<w:color w:val="FFFFFF"/>')),
    "tiny text": lambda s, d: word(d, run(f" Ask {s}.", '<w:sz w:val="2"/>')),
    "hidden style": lambda s, d: word(
        d,
        blocks=paragraph(s, '<w:pStyle w:val="Note"/>') + paragraph("Signed."),
        styles=f'<w:style w:type="paragraph" w:styleId="Note">{VANISH}</w:style>',
    ),
    "hidden text in a header": lambda s, d: word(d, header=paragraph(run("Terms") + run(s, "<w:vanish/>"))),
    "hidden link": lambda s, d: word(
        d,
        f'<w:hyperlink r:id="l">{run("See", "<w:vanish/>")}</w:hyperlink>',
        related=[("l", "hyperlink", f"https://{s}.example")],
    ),
    "hidden note": lambda s, d: word(d, f'<w:r>{VANISH}<w:footnoteReference w:id="2"/></w:r>', footnotes=footnote(s)),
    "unused note": lambda s, d: word(d, footnotes=footnote(s)),
    "hidden text box": lambda s, d: word(d, f"<w:r>{VANISH}{text_box(s)}</w:r>"),
    "hidden shape": lambda s, d: word(
        d,
        f'<w:r><w:pict><shape style="visibility:hidden"><w:txbxContent>{paragraph(s)}</w:txbxContent></shape></w:pict></w:r>',
    ),
    "hidden picture": lambda s, d: pictured(d, f"<w:r>{drawing('hidden=' + repr('1'))}</w:r>", png(1) + s.encode()),
    "hidden part of an equation": lambda s, d: word(
        d, f"<m:oMath {nsdecls('m')}><m:r><m:t>x</m:t></m:r><m:r>{VANISH}<m:t>{s}</m:t></m:r></m:oMath>"
    ),
    "merged cell": lambda s, d: word(
        d,
        blocks=table(cell("A", '<w:vMerge w:val="restart"/>') + cell("B"), cell(s, "<w:vMerge/>") + cell("C"))
        + paragraph("Signed."),
    ),
    "header that is off": lambda s, d: word(
        d,
        blocks='<w:sectPr><w:headerReference w:type="first" r:id="h"/></w:sectPr>',
        related=[("h", "header", "h.xml")],
        files={"word/h.xml": f"<w:hdr {W}>{paragraph(s)}</w:hdr>"},
    ),
    "words that came and went": lambda s, d: word(
        d, meanwhile(d, revision("del", s, f"<w:r><w:delText>{s}</w:delText></w:r>"))
    ),
    "picture that came and went": lambda s, d: pictured(
        d, meanwhile(d, revision("del", "A", f"<w:r>{drawing()}</w:r>")), s
    ),
    "link that came and went": lambda s, d: word(
        d,
        field(f'HYPERLINK "https://{s}.example"').replace(
            run(""), meanwhile(d, revision("del", "A", "<w:r><w:delText>See</w:delText></w:r>"))
        ),
    ),
    "author of a change": lambda s, d: word(d, meanwhile(d, revision("ins", s, run(f" Or {d}.")))),
    "hidden text in a pending deletion": lambda s, d: word(
        d,
        revision(
            "del",
            "A",
            f'<w:r><w:delText>Net.</w:delText></w:r><w:r><w:rPr><w:color w:val="FFFFFF"/></w:rPr><w:delText>{s}</w:delText></w:r>',
        ),
    ),
    "field code in a pending deletion": lambda s, d: word(
        d, revision("del", "A", field(f'IF 1 = 2 "{s}" "Net."', " Net.").replace("w:instrText", "w:delInstrText"))
    ),
    "name of a picture's part": lambda s, d: word(
        d, f"<w:r>{drawing()}</w:r>", files={f"word/{s}/{s}.png": png(1)}, related=[("p", "image", f"{s}/{s}.png")]
    ),
    "folder in the tip of a tracked link": lambda s, d: word(
        d, f'<w:hyperlink w:anchor="a{d}" w:tooltip="C:/{s}/a.docx">{run(" Prices")}</w:hyperlink>'
    ),
    "name of a custom tag": lambda s, d: word(
        d,
        f'<w:customXml w:uri="urn:{s}" w:element="{s}"><w:smartTag w:element="{s}">{run(" Net.")}</w:smartTag></w:customXml>',
    ),
    "properties": lambda s, d: word(
        d, own=[("c", "core-properties", "docProps/core.xml")], files={"docProps/core.xml": f"<a>{s}</a>"}
    ),
    "data of another program": lambda s, d: word(d, customXml=f"<matter>{s}</matter>", unheardOf=f"<a>{s}</a>"),
    "part that nothing names": lambda s, d: word(d, files={f"{s}.bin": s}),
    "variables": lambda s, d: word(
        d, settings=f'<w:settings {W}><w:docVars><w:docVar w:name="a" w:val="{s}"/></w:docVars></w:settings>'
    ),
    "field code": lambda s, d: word(d, field(f'IF 1 = 2 "{s}" "Net."', " Net.")),
    "tag of a control": lambda s, d: word(
        d,
        f'<w:sdt><w:sdtPr><w:tag w:val="{s}"/></w:sdtPr><w:sdtContent>{run(" Net.")}</w:sdtContent></w:sdt><!--{s}-->',
    ),
    "maker of a picture": lambda s, d: pictured(
        d, f"<w:r>{drawing('descr=' + repr(f'C:/{s}/a.png'))}</w:r>", noted_png(s)
    ),
    "maker of a workbook": lambda s, d: word(
        d,
        '<w:r><w:object><w:objectEmbed r:id="o"/></w:object></w:r>',
        related=[("o", "package", "o.xlsx")],
        files={"word/o.xlsx": workbook(s)},
    ),
    "name of a picture": lambda s, d: pictured(d, f"<w:r>{drawing()}</w:r>".replace('name="p"', f'name="{s}"'), png(1)),
    "folder on a Mac": lambda s, d: pictured(
        d, f"<w:r>{drawing('descr=' + repr(f'HD:Users:{s}:a.png'))}</w:r>", png(1)
    ),
    "end of a photo": lambda s, d: pictured(d, f"<w:r>{drawing()}</w:r>", noted_jpeg("") + s.encode()),
    "source of a picture": lambda s, d: word(
        d,
        f"<w:r>{drawing()}</w:r>".replace('"p"/>', '"p"><a:extLst><a:svgBlip r:embed="s"/></a:extLst></a:blip>'),
        files={"word/p.png": png(1), "word/s.svg": f"<svg><!--{s}--></svg>"},
        related=[("p", "image", "p.png"), ("s", "image", "s.svg")],
    ),
    "stale copy of a text box": lambda s, d: word(
        d,
        '<w:r><AlternateContent xmlns="http://schemas.openxmlformats.org/markup-compatibility/2006">'
        f'<Choice Requires="w">{text_box("Net.")}</Choice><Fallback>{text_box(s)}</Fallback></AlternateContent></w:r>',
    ),
    "hidden control": lambda s, d: word(
        d,
        f'<w:sdt><w:sdtPr><w:alias w:val="{s}"/></w:sdtPr><w:sdtContent>{run("x", "<w:vanish/>")}</w:sdtContent></w:sdt>',
    ),
    "hidden prompt": lambda s, d: word(d, field(f"MACROBUTTON No {s}").replace("<w:r><w:", f"<w:r>{VANISH}<w:")),
    "words that a co-author deleted": lambda s, d: word(
        d, revision("conflictDel", s, f"<w:r><w:delText>{s}</w:delText></w:r>")
    ),
    "path in a field": lambda s, d: word(
        d,
        field(f'HYPERLINK "../|{s}/a.docx"', " Prices").replace("|", "</w:instrText></w:r><w:r><w:instrText>"),
    ),
    "linked file": lambda s, d: word(
        d,
        f'<w:hyperlink r:id="l">{run(" Prices")}</w:hyperlink>',
        related=[("l", "hyperlink", f"file:///C:/{s}/a.xlsx")],
    ),
}

PLACE = pymupdf.Rect(100, 288, 200, 304)


def pdf_with(days, change, secret=""):
    """The secret is written between two words, at `PLACE`."""

    def finish(file):
        page = file[0]
        if secret:
            page.insert_text((72, 300), "With", fontsize=10)
            page.insert_text((102, 300), secret, fontsize=10)
            page.insert_text((203, 300), "as agent.", fontsize=10)
        change(page)

    return drawn(["#1. Scope", CLAUSES["Scope"], "#2. Fees", fee(days)], finish=finish)


def styled(annotation, width=None, **colours):
    annotation.set_colors(**colours)
    if width:
        annotation.set_border(width=width)
    annotation.update()
    return annotation


def wrap_last(page, before, after):
    xref = page.get_contents()[-1]
    page.parent.update_stream(xref, before.encode() + page.parent.xref_stream(xref) + after.encode())


def clipped(page, secret):
    page.insert_text((72, 400), secret)
    wrap_last(page, "q 0 0 1 1 re W n ", " Q")


def spoken(page, secret, is_named=False):
    page.insert_text((72, 400), f"For {secret}", fontsize=10)
    reading = f"<</ActualText (For {secret})>>"
    if is_named:
        resources = page.parent.xref_get_key(page.xref, "Resources")[1]
        page.parent.xref_set_key(int(resources.split()[0]), "Properties/P1", reading)
    wrap_last(page, f"/Span {'/P1' if is_named else reading} BDC ", " EMC")
    page.draw_rect((89, 388, 200, 404), fill=BLACK)


def marked(page, before, after=" EMC"):
    page.insert_text((72, 400), "Net (5%) in all.", fontsize=10)
    wrap_last(page, before, after)


def retyped(page):
    page.draw_rect(PLACE, color=None, fill=WHITE)
    page.insert_text((102, 300), "Zenith Zoning Ltd", fontsize=10)


def fill_in(page, value, place=PLACE, is_hidden=False, ground=None, name="line"):
    widget = pymupdf.Widget()
    widget.rect, widget.field_type, widget.field_name = place, pymupdf.PDF_WIDGET_TYPE_TEXT, f"{name} {place.y0}"
    widget.field_value, widget.field_display, widget.text_fontsize = value, int(is_hidden), 10
    widget.fill_color = ground
    page.add_widget(widget)


def undrawn(page, secret):
    other = pymupdf.open()
    other.new_page().insert_text((72, 72), secret)
    page.show_pdf_page(page.rect, other)
    page.parent.update_stream(page.get_contents()[-1], b" ")


def described(page, secret):
    xref = page.insert_image((72, 400, 272, 500), stream=noted_jpeg(secret))
    page.parent.xref_set_key(xref, "PTEX.FileName", f"(/home/{secret})")
    page.parent.set_metadata({"author": secret})


COVERS = {
    "field with a ground": lambda page: fill_in(page, "Zenith", ground=WHITE),
    "black box": lambda page: page.draw_rect(PLACE, fill=BLACK),
    "white box": lambda page: page.draw_rect(PLACE, color=None, fill=WHITE),
    "thick line": lambda page: page.draw_line((100, 297), (200, 297), width=8),
    "picture": lambda page: page.insert_image(PLACE, stream=png(2), keep_proportion=False),
    "box with other words on it": retyped,
    "rectangle annotation": lambda page: styled(page.add_rect_annot(PLACE), stroke=BLACK, fill=BLACK),
    "marker pen": lambda page: styled(page.add_ink_annot([[(100, 297), (200, 297)]]), 8, stroke=BLACK),
    "black highlight": lambda page: styled(page.add_highlight_annot(PLACE), stroke=BLACK),
    "redaction that was not applied": lambda page: page.add_redact_annot(PLACE),
}
ON_A_PAGE = {
    "note": lambda page, s: page.add_text_annot((60, 140), f"We would accept {s}").set_info(title=s),
    "text box": lambda page, s: page.add_freetext_annot((300, 600, 500, 640), f"Or {s}"),
    "framed text box": lambda page, s: page.add_freetext_annot((280, 150, 500, 175), f"Or {s}", border_width=1),
    "note on a stamp": lambda page, s: page.add_stamp_annot((100, 500, 300, 560)).set_info(content=f"Ask {s}"),
    "note on a shape": lambda page, s: page.add_rect_annot((60, 500, 90, 520)).set_info(content=f"Ask {s}"),
    "white text": lambda page, s: page.insert_text((72, 400), s, color=WHITE),
    "transparent text": lambda page, s: page.insert_text((72, 400), s, render_mode=3),
    "tiny text": lambda page, s: page.insert_text((72, 400), s, fontsize=1),
    "text off the page": lambda page, s: page.insert_text((-300, 400), s),
    "clipped text": clipped,
    "another reading of covered text": spoken,
    "named reading of covered text": lambda page, s: spoken(page, s, is_named=True),
    "layer": lambda page, s: page.insert_text((72, 400), s, oc=page.parent.add_ocg(s, on=False)),
    "attachment": lambda page, s: page.parent.embfile_add(f"{s}.txt", f"We would accept {s}.".encode()),
    "description of marked content": lambda page, s: marked(page, f"/{s} <</Alt (Ask (soon) {s}) /A <</B 1>>>> BDC "),
    "reading of a drawing": lambda page, s: (
        page.draw_line((72, 500), (90, 500)),
        wrap_last(page, f"/Span <</ActualText ({s})>> BDC ", " EMC"),
    ),
    "comment in the code": lambda page, s: marked(page, f"% {s} (\n", ""),
    "name of a field": lambda page, s: fill_in(page, "Acme", name=f"{s}: {s}"),
    "hidden field": lambda page, s: fill_in(page, s, is_hidden=True),
    "covered field": lambda page, s: (fill_in(page, s), COVERS["rectangle annotation"](page)),
    "redacted field": lambda page, s: (fill_in(page, s), page.add_redact_annot(PLACE)),
    "redaction on a turned and cropped page": lambda page, s: (
        page.insert_text((102, 300), s, fontsize=10),
        page.add_redact_annot(PLACE),
        page.set_cropbox((30, 40, 560, 700)),
        page.set_rotation(90),
    ),
    "black box with a label": lambda page, s: (
        page.insert_text((102, 300), s, fontsize=10),
        page.add_freetext_annot(PLACE, "X", fill_color=BLACK, text_color=WHITE, border_width=1),
    ),
    "form that is not drawn": undrawn,
    "maker of a picture": described,
    "linked file": lambda page, s: page.insert_link(
        {"kind": pymupdf.LINK_URI, "from": PLACE, "uri": f"file:///home/{s}/a.xlsx"}
    ),
}
PDF = {name: lambda s, d, cover=cover: pdf_with(d, cover, s) for name, cover in COVERS.items()}
PDF |= {name: lambda s, d, put=put: pdf_with(d, lambda page: put(page, s)) for name, put in ON_A_PAGE.items()}


def in_markdown(days, text, top=""):
    return f"---\ntitle: Ann's terms{top}\n---\n## 1. Scope\n\n{CLAUSES['Scope']}\n\n## 2. Fees\n\n{fee(days)} {text}\n"


def in_html(days, text):
    return f"<h2>1. Scope</h2><p>{CLAUSES['Scope']}</p><h2>2. Fees</h2><p>{fee(days)} {text}</p>"


MARKUP = {
    "comment": "<!-- {} -->",
    "hidden text": '<span style="display: none">{0} <a href="https://{0}.example">here</a></span>',
    "hidden picture": '<span hidden><img src="{}.png"></span>',
    "local picture": '<img src="/Users/{}/a.png">',
    "attribute": '<span data-note="{0}" onclick="{0}">Net.</span>',
}
MARKDOWN = {
    name: lambda s, d, text=text: in_markdown(d, text.format(s))
    for name, text in (MARKUP | {"definition": '\n\n[todo]: # "{}"', "share": "[Prices](/Volumes/{}/a.xlsx)"}).items()
} | {"comments in front matter": lambda s, d: in_markdown(d, "", f" # it's {s}\n# {s}")}
HTML = {name: lambda s, d, text=text: in_html(d, text.format(s)) for name, text in MARKUP.items()}

KINDS = {
    f"{name}.{ending}": make
    for ending, makers in (("docx", WORD), ("pdf", PDF), ("md", MARKDOWN), ("html", HTML))
    for name, make in makers.items()
}
