"""Read a Word document."""

import re
from collections.abc import Iterator
from dataclasses import replace
from xml.etree.ElementTree import Element

from gitdiff_sections.errors import UnreadableError
from gitdiff_sections.extract.builder import BlockBuilder
from gitdiff_sections.extract.counters import spell_counter
from gitdiff_sections.extract.docx.numbering import Numbering
from gitdiff_sections.extract.docx.package import Package
from gitdiff_sections.extract.docx.story import PAGE_MARK, Story
from gitdiff_sections.extract.docx.styles import Styles
from gitdiff_sections.extract.page_numbers import without_page_number
from gitdiff_sections.model import AsideKind, BlockKind, Extraction, Kind, SetAside
from gitdiff_sections.text.wording import counted
from gitdiff_sections.text.words import raised

_TRACKED = ("ins", "del", "moveFrom", "moveTo")


def read_docx(data: bytes) -> Extraction:
    try:
        return _Reader(Package(data)).read()
    except RecursionError:
        raise UnreadableError("the Word document is nested too deeply") from None


class _Reader:
    def __init__(self, package: Package) -> None:
        self._package = package
        self._styles = Styles(self._part("styles")[1])
        self._numbering = Numbering(self._part("numbering")[1], self._styles)
        self._notes: dict[tuple[str, str | None], tuple[str, Element]] = {}
        for kind in ("footnote", "endnote", "comment"):
            part, root = self._part(f"{kind}s")
            self._notes |= {(kind, note.get("id")): (part, note) for note in (() if root is None else root)}
        self._counts = {"footnote": 0, "endnote": 0}

    def _part(self, kind: str) -> tuple[str, Element | None]:
        names = self._package.related(self._package.main, kind)
        return (names[0], self._package.xml(names[0])) if names else ("", None)

    def _story(self, part: str, root: Element) -> list[BlockBuilder]:
        return Story(self._package, part, self._styles, self._numbering, self._follow).read(root)

    def read(self) -> Extraction:
        root = self._package.xml(self._package.main)
        if root.find("body") is None:
            raise UnreadableError("it is not a Word document")
        if root.find(".//altChunk") is not None:
            raise UnreadableError("it embeds another document that Word has not merged yet; open and save it in Word")
        body = self._story(self._package.main, root)
        if sum(part.is_contents for part in body) == 1:  # a title over a table of contents that was never filled in
            body = [replace(part, is_contents=False) for part in body]
        blocks = [
            replace(block, text=block.text.replace(PAGE_MARK, "#"))
            for part in body
            if not part.is_contents
            for block in part.blocks()
        ]
        contents = [SetAside(AsideKind.CONTENTS, part.text) for part in body if part.is_contents and part.text]
        set_aside = (*self._furniture(root), *contents)
        tracked = sum(element.tag in _TRACKED for element in root.iter())
        notes = [f"has {counted(tracked, 'tracked change')}, read as accepted"] if tracked else []
        return Extraction(
            tuple(blocks), set_aside=set_aside, notes=tuple(notes), pictures=tuple(self._package.pictures.values())
        )

    def _follow(self, reference: Element, builder: BlockBuilder) -> list[BlockBuilder]:
        kind = reference.tag.removesuffix("Reference")
        source = self._notes.pop((kind, reference.get("id")), None)
        if source is None:
            return []
        paragraphs = self._story(*source)
        text = " ".join(paragraph.text.strip() for paragraph in paragraphs)
        if kind == "comment":
            builder.inset(Kind.ANNOTATION, f"[comment: {text}]")
            return []
        mark = ""
        if reference.get("customMarkFollows") not in ("1", "true"):
            self._counts[kind] += 1
            mark = raised(str(self._counts[kind])) if kind == "footnote" else spell_counter(self._counts[kind], "i")
            builder.text += mark
        note = BlockBuilder(builder.line, BlockKind.FOOTNOTE, text=f"{mark} {text}".strip())
        note.insets = [inset._replace(offset=len(note.text)) for paragraph in paragraphs for inset in paragraph.insets]
        return [note]

    def _furniture(self, root: Element) -> Iterator[SetAside]:
        relations = self._package.relations(self._package.main)
        for kind in (AsideKind.HEADER, AsideKind.FOOTER):
            used = dict.fromkeys(
                relations.get(element.get("id", ""), ("", ""))[1] for element in root.iter(f"{kind}Reference")
            )
            for part in filter(None, used):
                for builder in self._story(part, self._package.xml(part)):
                    for text in filter(None, (" ".join(cell.split()) for cell in builder.text.split("\t"))):
                        pages = [mark.span() for mark in re.finditer(PAGE_MARK, text)]
                        shown = text.replace(PAGE_MARK, "1")
                        value = without_page_number(shown, pages[0]) if pages else text
                        yield SetAside(kind if value else AsideKind.PAGE_NUMBER, shown, value=value)
                    yield from (
                        SetAside(
                            AsideKind.PICTURE if inset.kind is Kind.PICTURE else kind, inset.text, value=inset.text
                        )
                        for inset in builder.insets
                    )
