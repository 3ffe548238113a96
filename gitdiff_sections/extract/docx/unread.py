"""What a Word file holds that is neither read nor on the closed list of layout. This walk does not ask the reader."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from functools import cache

from lxml import etree

from gitdiff_sections.extract.docx import layout
from gitdiff_sections.extract.docx.bindings import bound_value, shows_its_value
from gitdiff_sections.extract.docx.colours import Theme
from gitdiff_sections.extract.docx.markup import (
    Element,
    attribute,
    local_name,
    name_of,
)
from gitdiff_sections.extract.docx.package import Package
from gitdiff_sections.extract.docx.shapes import GRAPHICS, shape_of
from gitdiff_sections.extract.docx.tracked import revisions_on_notes
from gitdiff_sections.extract.docx.unread_graphics import (
    chart_meaning,
    column_of,
    covering,
    crop_of,
    diagram_meaning,
    may_reach_a_clause,
    outside_text_boxes,
    position_of,
)
from gitdiff_sections.extract.docx.walk import DELETIONS, atoms_of, is_deleted
from gitdiff_sections.extract.traces import digest_of, shown_or_hashed
from gitdiff_sections.model import Origin, Private, Trace
from gitdiff_sections.model.limits import MAX_BYTES

_WORDS_OWN = ("microsoft", "openxmlformats", "ooxml")  # in a namespace
_DELETABLE = ("tr", "tc", "fldSimple", "hyperlink", "sdt")
_NOUNS = {"chart": "a chart", "relIds": "a diagram"}
_HARMLESS_ADVANCE = 20  # points


def unread_of(package: Package, theme: Theme) -> list[Trace]:
    traces = list(_Walk(package, package.main, theme).traces())
    repeated: dict[tuple[str, str], Trace] = {}  # programs share one header among sections, or copy it for each
    for kind, part in package.relations(package.main).values():
        if kind not in layout.STORIES or not package.has(part):
            continue
        for trace in _Walk(package, part, theme).traces():
            if kind in ("header", "footer"):
                what = f"{trace.what} in a {kind}"
                repeated.setdefault((what, trace.content), trace._replace(what=what, origin=Origin(0)))
            else:
                traces.append(trace._replace(private=Private.COMMENT) if kind == "comments" else trace)
    traces += repeated.values()
    start = Origin(0, part=package.main)
    for owner in ("", package.main):
        for kind, part in sorted(package.relations(owner).values()):
            if kind not in layout.PARTS and kind not in layout.STORIES:
                what = {"vbaProject": "a macro", "origin": "a digital signature"}.get(kind, f"a part of type {kind}")
                traces.append(Trace(what, _part_digest(package, part), start, private=Private.STORED))
    return traces


class _Walk:
    def __init__(self, package: Package, part: str, theme: Theme) -> None:
        self._package, self._part, self._theme = package, part, theme
        self._lines, self._relations = package.paragraph_numbers(part), package.relations(part)
        self._paragraph: Element | None = None
        self._passed: list[Element] = []  # in it
        self._stops = cache(lambda paragraph: {atom.element: atom.stop for atom in atoms_of(paragraph) if atom.text})
        self._field_code = ""
        self._on_notes = revisions_on_notes(package) if name_of(package.xml(part)).endswith("notes") else {}
        root = package.xml(part)
        self._is_furniture = name_of(root) in ("hdr", "ftr")
        ignorable = (root.nsmap.get(prefix, "") for prefix in (attribute(root, "Ignorable") or "").split())
        # Word passes over these, unless they are its own. Other programs keep their ids there.
        self._ignored = tuple(f"{{{space}}}" for space in ignorable if not any(own in space for own in _WORDS_OWN))

    def traces(self) -> Iterator[Trace]:
        return self._inside(self._package.xml(self._part))

    def _trace(self, what: str, content: str, goes_with_text: bool = False) -> Trace:
        return Trace(what, shown_or_hashed(content), self._origin(), goes_with_text=goes_with_text)

    def _origin(self) -> Origin:
        if self._paragraph is None:
            return Origin(0, part=self._part)
        stops = self._stops(self._paragraph)
        offset = next((stops[element] for element in reversed(self._passed) if element in stops), 0)
        return Origin(self._lines[self._paragraph], offset, part=self._part)

    def _inside(self, parent: Element) -> Iterator[Trace]:
        for element in parent:
            name = name_of(element)
            if name in _DELETABLE and is_deleted(element):
                continue
            if self._ignored and str(element.tag).startswith(self._ignored):  # whatever its name, Word passes over it
                yield self._trace(f"an element {name}", digest_of(self._outline(element)))
            elif name in layout.CONTAINERS:
                yield from self._container(element, name)
            elif name == "t" or name in layout.PROPERTY_GROUPS:
                pass
            elif name in GRAPHICS:
                yield from self._graphic(element)
            elif name == "instrText" or attribute(element, "fldCharType") in ("begin", "separate", "end"):
                yield from self._field(element.text or "", ends_code=name == "fldChar")
            elif name not in layout.ELEMENTS:
                yield self._trace(f"an element {name}", digest_of(self._outline(element)))
            self._passed.append(element)

    def _container(self, element: Element, name: str) -> Iterator[Trace]:
        if self._on_notes and self._is_deleted_note(element):
            return
        if name == "p":
            self._paragraph, self._passed = element, []
        elif name == "fldSimple":
            yield from self._field(attribute(element, "instr") or "", ends_code=True)
        elif name == "sdt" and not shows_its_value(element) and (value := bound_value(element, self._package)):
            yield self._trace("the data of a content control", value, True)._replace(private=Private.STORED)
        for key, value in element.items():
            if local_name(key) not in layout.ATTRIBUTES and not key.startswith(self._ignored):
                yield self._trace("an attribute", f'{local_name(key)}="{value}"', goes_with_text=True)
        yield from self._inside(element)

    def _is_deleted_note(self, element: Element) -> bool:
        marks = self._on_notes.get((name_of(element), attribute(element, "id")), ())
        return any(name_of(mark) in DELETIONS for mark in marks)

    def _field(self, code: str, ends_code: bool) -> Iterator[Trace]:
        """Its stored result is read. Its code says what Word will show once it is updated."""
        self._field_code += code
        if ends_code:
            words, self._field_code = self._field_code.replace("\\* MERGEFORMAT", "").split(), ""
            if words and (words[0].upper() not in layout.FIELDS or _moves_far(words)):
                trace = self._trace("a field", " ".join(words).replace('"', ""), goes_with_text=True)
                yield trace._replace(may_go=True, private=Private.STORED)

    def _graphic(self, graphic: Element) -> Iterator[Trace]:
        parts = list(outside_text_boxes(graphic))
        names = {name_of(element) for element in parts}
        for element in parts:
            if name_of(element) in ("OLEObject", "objectEmbed", "control"):
                target = self._package.target(self._part, element)
                yield self._trace("an embedded file", _part_digest(self._package, target))._replace(is_file=True)
        content = sorted(filter(None, map(self._meaning, parts)))
        is_bare_shape, shape = not names & layout.SHOWN_AS_CONTENT, shape_of(graphic, self._theme)
        if content or is_bare_shape:
            what = next((noun for name, noun in _NOUNS.items() if name in names), "a drawing")
            trace = self._trace(what, digest_of(" ".join(content) + column_of(graphic)))
            yield trace._replace(position=position_of(shape) if is_bare_shape else crop_of(parts))
        if shape and (what := covering(shape, self._is_furniture)):
            is_harmless = not is_bare_shape and not may_reach_a_clause(shape, self._paragraph)
            extent = (*position_of(shape), shape.width, shape.height)
            yield self._trace(what, "")._replace(position=extent, is_harmless=is_harmless)
        place = self._paragraph, self._passed
        for box in (element for element in parts if name_of(element) == "txbxContent"):
            yield from self._inside(box)
        self._paragraph, self._passed = place

    def _meaning(self, element: Element) -> str:
        """What one element of a drawing says, besides its size, its colours and its text."""
        name = name_of(element)
        if name == "chart":
            return chart_meaning(self._related(attribute(element, "id")))
        if name == "relIds":
            return diagram_meaning(self._related(attribute(element, "dm")))
        if name == "srcRect":
            return "cropped" if any(crop_of([element])) else ""
        if name not in layout.GRAPHIC_ELEMENTS:
            return self._outline(element, is_deep=False)
        settings = ((local_name(key), value) for key, value in sorted(element.items()))
        return " ".join(
            f"{key}={self._resolved(value)}"
            for key, value in settings
            if key in layout.GRAPHIC_ELEMENTS[name] and value not in layout.GRAPHIC_DEFAULTS
        )

    def _related(self, relation: str | None) -> Element | None:
        part = self._relations.get(relation or "", ("", ""))[1]
        return self._package.xml(part) if self._package.has(part) else None

    def _resolved(self, value: str) -> str:
        """The id of a relation changes on saving, while what it leads to does not."""
        return _part_digest(self._package, self._relations[value][1]) if value in self._relations else value

    def _outline(self, element: Element, is_deep: bool = True) -> str:
        words = []
        for own in element.iter(etree.Element) if is_deep else [element]:
            settings = (f"{local_name(key)}={self._resolved(value)}" for key, value in sorted(own.items()))
            words += [name_of(own), *settings, (own.text or "").strip()]
        return " ".join(words)


def _moves_far(code: list[str]) -> bool:
    """ADVANCE shifts the text that follows it by some points, or puts it at a place on the page."""
    distances = re.findall("[0-9]{1,9}", " ".join(code)) if code[0].upper() == "ADVANCE" else []
    return any(int(distance) > _HARMLESS_ADVANCE for distance in distances)


def _part_digest(package: Package, part: str) -> str:
    """Of an address, if the part is not in the file. A workbook is a zip, which notes when it was saved."""
    if not package.has(part):
        return digest_of(part)
    data = package.read(part)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as inner:
            members = [member for member in inner.infolist() if not member.filename.startswith("docProps/")]
            if sum(member.file_size for member in members) > MAX_BYTES:
                return digest_of(data)
            return digest_of(repr(sorted((member.filename, digest_of(inner.read(member))) for member in members)))
    except (zipfile.BadZipFile, zlib.error, RuntimeError, NotImplementedError, EOFError, ValueError, OSError):
        return digest_of(data)
