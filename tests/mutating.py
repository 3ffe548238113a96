"""Change one thing in a file, at random. What is on the closed list of layout is left alone."""

import io
import re
import zipfile
from collections import Counter
from typing import NamedTuple

import pymupdf
from lxml import etree

from gitdiff_sections.extract.docx import layout
from gitdiff_sections.extract.docx.markup import local_name, name_of
from gitdiff_sections.extract.html.unread import LAYOUT_ATTRIBUTES
from gitdiff_sections.text.words import BULLETS

_WORD_CONTENT = re.compile(
    r"word/(document|header|footer|footnotes|endnotes|comments|media/|embeddings/)(?!.*(rels|Ex|Ids))"
)
_WORD_LAYOUT = layout.ELEMENTS - {"oMath", "oMathPara", "sym"} | layout.GRAPHIC_STYLING | layout.PROPERTIES - {"oMath"}
_NOT_SHOWN = ("style", "meta", "link")  # a style sheet counts by what it does to elements
# Where text stands, in what type and colour, and how lines are stroked, are layout. These operators put things on the page.
_PAINTS = re.compile(
    rb"(?:\[(?:\((?:\\.|[^\\)])*\)|[^\]()])*\]|\((?:\\.|[^\\)])*\)|<[0-9A-Fa-f]*>)\s*T[jJ]|/\S+\s+(?:Do|sh)\b", re.S
)
_PATH = re.compile(rb"(?<![\w.])-?[\d.]+(?=\s+-?[\d.]+\s+(?:[mlc]|re)\s)")
_PAGE_NUMBER = re.compile(r"(Page )?\d+( of \d+)?")
_VISIBLE = 12  # pixels, at two a point, that turn from dark to light or back


class Mutation(NamedTuple):
    content: bytes
    description: str


def mutate(content, name, rng):
    """None if what it chose changes nothing that could be seen."""
    return {"docx": _mutate_word, "html": _mutate_html, "pdf": _mutate_pdf}[name.rpartition(".")[2]](content, rng)


def _other(value):
    return (
        re.sub(r"\d+", lambda number: str(int(number[0]) + 30_000), value) if value[-1:].isdigit() else f"{value} zebra"
    )


def _change_node(nodes, rng):
    """Attributes are chosen as often as texts, though there are far fewer that are no layout."""
    kinds = [
        kind
        for kind in ([n for n in nodes if n[1] in ("", "tail")], [n for n in nodes if n[1] not in ("", "tail")])
        if kind
    ]
    if not kinds:
        return None
    element, key = rng.choice(rng.choice(kinds))
    if key in ("", "tail"):
        was = getattr(element, key or "text")
        setattr(element, key or "text", f"{was} zebra")
    else:
        element.set(key, _other(was := element.get(key)))
    return f"{name_of(element)} {local_name(key)}: {was[:50]!r}"


def _word_nodes(parent):
    for element in parent:
        name = name_of(element)
        if name in _WORD_LAYOUT or name in layout.PROPERTY_GROUPS or element.get(f"{{{element.nsmap.get('w')}}}type"):
            continue
        words = (element.text or "").split() if name not in layout.GRAPHIC_ELEMENTS else []
        if words and (name != "instrText" or words[0].upper() not in layout.FIELDS):
            yield element, ""
        telling = layout.GRAPHIC_ELEMENTS.get(name)
        for key in element.attrib:
            if (
                local_name(key) in telling
                if telling is not None
                else local_name(key) not in {*layout.ATTRIBUTES, "space"}
            ):
                yield element, key
        yield from _word_nodes(element)


def _mutate_word(content, rng):
    source = zipfile.ZipFile(io.BytesIO(content))
    parts = [name for name in source.namelist() if _WORD_CONTENT.match(name) and not name.endswith("/")]
    part = "word/document.xml" if rng.random() < 0.7 else rng.choice(parts)
    data = source.read(part)
    if part.endswith(".xml"):
        root = etree.fromstring(data)
        description, data = _change_node(list(_word_nodes(root)), rng), etree.tostring(root)
    else:
        description, data = "its second half is zeros", data[: len(data) // 2].ljust(len(data), b"\0")
    with zipfile.ZipFile(saved := io.BytesIO(), "w") as target:
        for name in source.namelist():
            target.writestr(name, data if name == part else source.read(name))
    return description and Mutation(saved.getvalue(), f"{part}, {description}")


def _mutate_html(content, rng):
    root = etree.fromstring(content, etree.HTMLParser(encoding="utf-8"))
    nodes = []
    for element in root.iter(etree.Element):
        nodes += [(element, "tail")] if (element.tail or "").strip() else []
        if element.tag not in _NOT_SHOWN:
            nodes += [(element, "")] if (element.text or "").strip() else []
            nodes += [(element, key) for key in element.attrib if not LAYOUT_ATTRIBUTES.fullmatch(key)]
    description = _change_node(nodes, rng)
    return Mutation(etree.tostring(root.getroottree(), method="html", encoding="utf-8"), description)


def _mutate_pdf(content, rng):
    with pymupdf.open(stream=content) as file, pymupdf.open(stream=content) as original:
        page = file[rng.randrange(len(file))]
        streams = [entry[0] for entry in (*page.get_images(), *page.get_xobjects())]
        annotations = [xref for xref, kind, _ in page.annot_xrefs() if kind != pymupdf.PDF_ANNOT_LINK]
        changes = [
            _drop_paint,
            _move_point,
            *[_blank_stream] * bool(streams),
            *[_change_annotation] * bool(annotations),
        ]
        description = rng.choice(changes)(page, streams, annotations, rng)
        changed = file.tobytes()
        with pymupdf.open(stream=changed) as mutated:
            is_visible = description and _differ(original[page.number], mutated[page.number])
        return Mutation(changed, f"page {page.number + 1}, {description}") if is_visible else None


def _in_code(page, pattern, rng, change):
    xref = rng.choice(page.get_contents())
    code = page.parent.xref_stream(xref)
    if not (found := list(pattern.finditer(code))):
        return None
    chosen = rng.choice(found)
    page.parent.update_stream(xref, code[: chosen.start()] + change(chosen[0]) + code[chosen.end() :])
    return repr(code[chosen.start() : chosen.end() + 20][:60])


def _drop_paint(page, _, __, rng):
    before = page.get_text().splitlines()
    written = _in_code(page, _PAINTS, rng, lambda _: b" ")
    after = page.get_text().splitlines()
    lines = [line.strip() for line in before if line not in after]
    lost = set((Counter("".join(before)) - Counter("".join(after))).keys()) - {" "}
    is_bullet = bool(lost) and lost <= set(BULLETS)
    is_page_number = bool(lines) and lines[0] in before[:2] + before[-2:] and _PAGE_NUMBER.fullmatch(lines[0])
    return None if is_bullet or is_page_number else written and f"dropped {written}, from {lines[:1]}"


def _move_point(page, _, __, rng):
    written = _in_code(page, _PATH, rng, lambda number: b"%.2f" % (float(number) + 40))
    return written and f"moved {written}"


def _blank_stream(page, streams, _, rng):
    xref = rng.choice(streams)
    data = page.parent.xref_stream(xref)
    page.parent.update_stream(xref, data[: len(data) // 2].ljust(len(data), b" "))
    return f"blanked half of object {xref}"


def _change_annotation(page, _, annotations, rng):
    key, value = rng.choice([("Rect", "[100 100 200 140]"), ("F", "2")])
    page.parent.xref_set_key(xref := rng.choice(annotations), key, value)
    return f"{key} of annotation {xref}"


def _differ(before, after):
    a, b = (page.get_pixmap(dpi=144, colorspace=pymupdf.csGRAY).samples for page in (before, after))
    if a == b:
        return False
    import numpy

    shades = [numpy.frombuffer(samples, numpy.uint8).astype(int) for samples in (a, b)]
    return int((abs(shades[0] - shades[1]) > 128).sum()) >= _VISIBLE
