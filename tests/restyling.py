"""Plant a sentence in a file and change its layout at random. Another program's rendering says if it is still seen.

It is seen if the file looks different with another figure in it. So the judge shares no code with the readers.
"""

import io
import re
import subprocess
import zipfile
from typing import NamedTuple

import numpy
import pymupdf
from lxml import etree

from tests.word_files import paragraph, run

SENTENCE = "The deposit is {} euros."
FIGURES = "3333", "7777"  # as wide as each other
_WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
_CONTRAST, _FEWEST_PIXELS = 24, 40  # at 96 dpi; type of 3 points changes about as many


class Restyled(NamedTuple):
    description: str
    before: bytes
    after: bytes
    probe: bytes  # as `after`, with the other figure


def restyle(content, ending, rng):
    description, plant = {"docx": _in_word, "html": _in_html, "pdf": _in_pdf}[ending](content, rng)
    one, other = map(SENTENCE.format, FIGURES)
    return Restyled(description, plant(one, False), plant(one, True), plant(other, True))


def _pick(rng, table):
    """Each "{}" of a key gets one of its values."""
    pattern, values = rng.choice(list(table.items()))
    return pattern.replace("{}", str(rng.choice(values)))


_SHADES = ["FFFFFF", "FDFDFB", "C0C0C0", "000000", "1F3864", "C00000"]
_RUNS = {
    '<w:color w:val="{}"/>': _SHADES,
    '<w:color w:val="FFFFFF" w:themeColor="{}"/>': ["background1"],
    '<w:color w:val="000000"/><w:shd w:val="clear" w:color="auto" w:fill="{}"/>': _SHADES,
    '<w:color w:val="000000"/><w:highlight w:val="{}"/>': ["black", "yellow", "white"],
    '<w:sz w:val="{}"/>': [2, 3, 16, 28, "1pt", "9pt"],
    '<w:w w:val="{}"/>': [1, 2, 90, 150],
    '<w:spacing w:val="{}"/>': [-10, 20],
    '<w:position w:val="{}"/>': [-2, 2],
    "<w:{}/>": ["vanish", "webHidden", "b", "i", "shadow", "noProof"],
}
_PARAGRAPHS = {
    '<w:ind w:left="{}"/>': [0, 720, 2000, 20_000, -20_000, "40cm", "1cm"],
    '<w:ind w:firstLine="{}"/>': [360, 720],
    '<w:spacing w:line="{}" w:lineRule="exact"/>': [2, 20, 300, 480],
    '<w:spacing w:before="{}"/>': [0, 240, 1200],
    '<w:jc w:val="{}"/>': ["center", "right", "both"],
    '<w:pBdr><w:{} w:val="single" w:sz="8"/></w:pBdr>': ["top", "left"],
    '<w:framePr w:w="4000" w:h="{}" w:hRule="exact" w:hAnchor="text" w:vAnchor="text"/>': [10, 900],
}
_ROWS = {'<w:trHeight w:val="{}" w:hRule="exact"/>': [10, 20, 600], '<w:trHeight w:val="{}"/>': [10, 600]}


def _in_word(content, rng):
    source = zipfile.ZipFile(io.BytesIO(content))
    table = rng.choices([_RUNS, _PARAGRAPHS, _ROWS], [5, 4, 1])[0]
    setting, is_in_style = _pick(rng, table), table is not _ROWS and rng.random() < 0.4

    def parsed(xml):
        return etree.fromstring(f'<w:x xmlns:w="{_WORD}">{xml}</w:x>')[0]

    def plant(sentence, is_changed):
        parts = {name: etree.fromstring(source.read(f"word/{name}.xml")) for name in ("document", "styles")}
        of_run, of_paragraph, of_row = (setting * (is_changed and table is own) for own in (_RUNS, _PARAGRAPHS, _ROWS))
        if is_in_style:
            style = f'<w:name w:val="Planted"/><w:pPr>{of_paragraph}</w:pPr><w:rPr>{of_run}</w:rPr>'
            parts["styles"].append(parsed(f'<w:style w:type="paragraph" w:styleId="Planted">{style}</w:style>'))
            of_run, of_paragraph = "", '<w:pStyle w:val="Planted"/>'
        planted = paragraph(run(sentence, of_run), of_paragraph)
        if table is _ROWS:
            cell = f'<w:tc><w:tcPr><w:tcW w:w="6000" w:type="dxa"/></w:tcPr>{planted}</w:tc>'
            planted = f"<w:tbl><w:tr><w:trPr>{of_row}</w:trPr>{cell}</w:tr></w:tbl>"
        parts["document"].find("{*}body")[:0] = [parsed(planted), parsed(paragraph(""))]
        with zipfile.ZipFile(saved := io.BytesIO(), "w") as target:
            for name in source.namelist():
                part = parts.get(name.removeprefix("word/").removesuffix(".xml"))
                target.writestr(name, source.read(name) if part is None else etree.tostring(part))
        return saved.getvalue()

    return f"{setting}{' in a style' * is_in_style}", plant


_CSS = {
    "color: {}": ["#fff", "white", "rgb(255 255 254)", "hsl(0 0% 100%)", "transparent", "rgba(0,0,0,.01)", "navy"],
    "color: #000; background: {}": ["#000", "black", "yellow", "linear-gradient(#000, #000)"],
    "font-size: {}": ["0", "1px", "0.05em", "calc(1px - 1px)", "2%", "12pt", "larger", "min(1px, 1em)"],
    "opacity: {}": [0, 0.02, "0%", 0.8],
    "display: {}": ["none", "block", "inline", "flex", "contents"],
    "visibility: {}": ["hidden", "collapse", "visible"],
    "margin-left: {}": ["-9999px", "-200em", "2em", "-4px"],
    "text-indent: {}": ["-9999px", "-100vw", "3em"],
    "position: absolute; left: {}": ["-10000px", "-120%", "20px"],
    "position: relative; top: {}": ["-9999px", "2px"],
    "overflow: hidden; {}": ["height: 0", "max-height: 1px", "width: 0", "height: 4em"],
    "transform: {}": ["scale(0)", "scaleY(0.01)", "translateX(-5000px)", "rotate(1deg)", "scale(1.1)"],
    "clip-path: {}": ["inset(50%)", "circle(0)", "none"],
    "position: absolute; clip: {}": ["rect(0 0 0 0)", "rect(1px, 1px, 1px, 1px)", "auto"],
    "filter: {}": ["opacity(0)", "none"],
    "{}": ["content-visibility: hidden", "-webkit-text-fill-color: transparent", "zoom: 0.01", "scale: 0"],
    "letter-spacing: {}": ["1px", "-0.02em"],
    "padding: {}": ["1em", "0 40px"],
    "font: {}": ["0/0 a", "italic 14px serif"],
}
_CARRIERS = [
    '<p style="RULE">SENTENCE</p>',
    '<div style="RULE"><p><span>SENTENCE</span></p></div>',
    '<style>.planted { RULE }</style><p class="planted">SENTENCE</p>',
    '<style>@media screen { #planted > p:first-child { RULE } }</style><div id="planted"><p>SENTENCE</p></div>',
]


def _in_html(content, rng):
    rule, carrier = _pick(rng, _CSS), rng.choice(_CARRIERS)
    start = body.end() if (body := re.search(rb"<body[^>]*>", content)) else 0

    def plant(sentence, is_changed):
        planted = carrier.replace("RULE", rule * is_changed).replace("SENTENCE", sentence)
        return content[:start] + f'<div style="height: 8em">{planted}</div>'.encode() + content[start:]

    return carrier.replace("RULE", rule), plant


_CODE = {
    "{} rg TEXT": ["1 1 1", "0.99 0.99 0.99", "0.8 0 0", "0.5 0.5 0.5"],
    "{} Tr TEXT": [0, 2, 3, 7],
    "{} rg 20 10 200 20 re f 0 g TEXT": ["0 0 0", "0.02 0.02 0.02", "1 1 0", "0.9 0.9 0.9"],
    "TEXT {} rg 20 10 200 20 re f": ["1 1 1", "0 0 0", "0.2 0.4 1"],
    "TEXT {} RG 16 w 20 19 m 220 19 l S": ["1 1 1", "0 0 0"],
    "{} re W n TEXT": ["0 0 1 1", "20 10 50 20", "0 0 500 500"],
    "{} cm TEXT": ["0.05 0 0 0.05 30 15", "1 0 0 1 -900 0", "1 0 0 1 0 -200", "1 0 0 1 8 2", "0.01 0 0 1 30 0"],
    "{} Tz TEXT": [1, 90, 110],
    "{} Tc TEXT": [0.2, -0.1],
    "/{} gs TEXT": ["Clear", "Faint", "Half", "Lighten", "Multiply"],
    "q 200 0 0 20 20 10 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID {}> EI Q TEXT": ["00", "E0"],
    "TEXT q 200 0 0 20 20 10 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID {}> EI Q": ["FF", "00"],
}
_STATES = {"Clear": "/ca 0", "Faint": "/ca .02", "Half": "/ca .5", "Lighten": "/BM/Screen", "Multiply": "/BM/Multiply"}


def _in_pdf(content, rng):
    """The rest of the page moves too, so that nothing can be told from two drawings of it."""
    code = _pick(rng, _CODE)

    def plant(sentence, is_changed):
        with pymupdf.open(stream=content) as source, pymupdf.open() as file:
            for number, old in enumerate(source):
                page = file.new_page(width=old.rect.width, height=old.rect.height + 60)
                page.show_pdf_page(old.rect + (0, 7 * is_changed) * 2, source, number)
            page = file[0]
            page.insert_font("helv")
            resources = int(file.xref_get_key(page.xref, "Resources")[1].split()[0])
            file.xref_set_key(resources, "ExtGState", f"<<{''.join(f'/{k}<<{v}>>' for k, v in _STATES.items())}>>")
            planted = (code if is_changed else "TEXT").replace("TEXT", f"BT /helv 11 Tf 30 15 Td ({sentence}) Tj ET")
            xref = page.get_contents()[-1]
            # On white paper, below the rest.
            planted = f"\nq 1 g 0 0 300 60 re f 0 g 1 0 0 1 0 20 cm {planted} Q"
            file.update_stream(xref, file.xref_stream(xref) + planted.encode())
            return file.tobytes()

    return code, plant


def are_seen(restyled, ending, folder, browser=None):
    """For each, whether its figure is."""
    files = [content for own in restyled for content in (own.after, own.probe)]
    if ending == "docx":
        files = _printed_by_libreoffice(files, folder)
    images = [_screenshot(content, browser) if ending == "html" else _first_page(content) for content in files]
    return [_differ(*pair) for pair in zip(images[::2], images[1::2], strict=True)]


def _printed_by_libreoffice(files, folder):
    paths = [folder / f"{at}.docx" for at in range(len(files))]
    for path, content in zip(paths, files, strict=True):
        path.write_bytes(content)
    command = ["soffice", f"-env:UserInstallation={(folder / 'profile').as_uri()}", "--headless", "--convert-to"]
    first_page = 'pdf:writer_pdf_Export:{"PageRange":{"type":"string","value":"1"}}'
    subprocess.run([*command, first_page, "--outdir", folder, *paths], check=True, capture_output=True)
    return [path.with_suffix(".pdf").read_bytes() for path in paths]


def _first_page(content):
    with pymupdf.open(stream=content) as file:
        return file[0].get_pixmap(dpi=96, colorspace=pymupdf.csGRAY).samples


def _screenshot(content, browser):
    with browser.new_context(offline=True, java_script_enabled=False) as context:
        page = context.new_page()
        page.set_content(content.decode(), wait_until="domcontentloaded")
        return pymupdf.Pixmap(pymupdf.csGRAY, pymupdf.Pixmap(page.screenshot())).samples


def _differ(*images):
    a, b = (numpy.frombuffer(image, numpy.uint8).astype(int) for image in images)
    return int((abs(a - b) > _CONTRAST).sum()) >= _FEWEST_PIXELS
