"""Read one story of a Word document (its body, a header, a footnote), with tracked changes as accepted."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from gitdiff_sections.extract.builder import BlockBuilder
from gitdiff_sections.extract.counters import integer
from gitdiff_sections.extract.docx.numbering import BULLET, Numbering
from gitdiff_sections.extract.docx.package import Package, value
from gitdiff_sections.extract.docx.styles import Styles
from gitdiff_sections.model import BlockKind, Kind, Style

# A fallback repeats, for older programs, what stands beside it.
_SKIPPED = frozenset(("del", "moveFrom", "Fallback", "pPr", "rPr", "sdtPr", "sectPr", "tblPr", "trPr", "tcPr"))
_CHARACTERS = {"tab": " ", "ptab": " ", "br": " ", "cr": " ", "noBreakHyphen": "-"}
_REFERENCES = ("footnoteReference", "endnoteReference", "commentReference")
_PAGE_FIELD = re.compile(r"\s*(?:PAGE|NUMPAGES|SECTIONPAGES)\b")
_LINK_FIELD = re.compile(r'\s*HYPERLINK\s+"([^"]+)"')
_CONTENTS_STYLE = re.compile(r"(?:toc|contents) ?(?:[1-9]|heading)")
_OFF = (None, "0", "false", "off", "none")
_DEFAULT_SIZE = 20  # half points
PAGE_MARK = "\ue000"  # stands for a page number, whose stored value means nothing


@dataclass
class _Field:
    start: int
    code: str = ""


class Story:
    def __init__(
        self,
        package: Package,
        part: str,
        styles: Styles,
        numbering: Numbering,
        follow: Callable[[Element, BlockBuilder], list[BlockBuilder]],
    ) -> None:
        """`follow` writes the mark of a note or a comment, and returns the blocks that go after the paragraph."""
        self._package, self._styles, self._numbering, self._follow = package, styles, numbering, follow
        self._relations = package.relations(part)
        self._lines: dict[Element, int] = {}
        self._fields: list[_Field] = []
        self._trailing: list[BlockBuilder] = []

    def read(self, root: Element) -> list[BlockBuilder]:
        self._lines = {paragraph: line for line, paragraph in enumerate(root.iter("p"), 1)}
        return list(self._blocks(root))

    def _blocks(self, parent: Element) -> Iterator[BlockBuilder]:
        unfinished = None
        for child in _children(parent, "p", "tr"):
            if child.tag == "tr":
                yield from self._row(child)
                continue
            builder = unfinished or BlockBuilder(self._lines[child])
            self._paragraph(child, builder)
            # A paragraph whose end mark was deleted runs on into the next.
            unfinished = (
                builder if child.find("pPr/rPr/del") is not None or child.find("pPr/rPr/moveFrom") is not None else None
            )
            if not unfinished:
                trailing, self._trailing = self._trailing, []
                yield from (builder, *trailing)
        yield from filter(None, [unfinished])

    def _row(self, row: Element) -> Iterator[BlockBuilder]:
        if row.find("trPr/del") is not None:
            return
        cells = [list(self._blocks(cell)) for cell in _children(row, "tc")]
        blocks = [block for cell in cells for block in cell]
        if len(cells) < 2 or any(block.level for block in blocks):  # a frame around running text
            yield from blocks
            return
        joined = BlockBuilder(blocks[0].line if blocks else None, BlockKind.ROW)
        for column, cell in enumerate(cells):
            joined.text, joint = joined.text + ("\t" if column else ""), ""
            for block in cell:
                if block.kind is not BlockKind.FOOTNOTE and (block.text or block.insets):
                    joined.text += joint
                    joined.runs += [(len(joined.text) + start, style) for start, style in block.runs]
                    joined.insets += [inset._replace(offset=len(joined.text) + inset.offset) for inset in block.insets]
                    joined.text, joint = joined.text + block.text, " "
        yield from (joined, *(block for block in blocks if block.kind is BlockKind.FOOTNOTE))

    def _paragraph(self, paragraph: Element, builder: BlockBuilder) -> None:
        is_deleted = paragraph.find("pPr/rPr/del") is not None or paragraph.find("pPr/rPr/moveFrom") is not None
        if not is_deleted:
            label = self._numbering.label(paragraph)
            if label == BULLET:
                builder.kind = BlockKind.ITEM
            elif label:
                builder.prefix(f"{label} ")
            builder.line = builder.line if builder.runs else self._lines[paragraph]
            builder.level = self._styles.heading_level(paragraph)
            builder.is_contents = bool(_CONTENTS_STYLE.fullmatch(self._styles.name(paragraph)))
            builder.centred = self._styles.paragraph(paragraph, "jc") == "center"
        self._inline(paragraph, self._styles.of(paragraph), builder)

    def _inline(self, parent: Element, style: str | None, builder: BlockBuilder) -> None:
        for child in parent:
            start = len(builder.text)
            if child.tag == "r":
                self._run(child, style, builder)
            elif child.tag not in _SKIPPED:
                self._inline(child, style, builder)
                if child.tag == "hyperlink":
                    builder.link(self._relations.get(child.get("id", ""), ("", ""))[1], start)
                elif child.tag == "fldSimple":
                    _close_field(_Field(start, child.get("instr", "")), builder)

    def _run(self, run: Element, paragraph_style: str | None, builder: BlockBuilder) -> None:
        properties = {element.tag: element.get("val", "1") for group in run.findall("rPr") for element in group}

        def setting(name: str) -> str | None:
            return self._styles.run(properties, paragraph_style, name)

        builder.style = Style(
            integer(setting("sz"), _DEFAULT_SIZE) / 2,
            setting("b") not in _OFF,
            setting("i") not in _OFF,
            struck=setting("strike") not in _OFF or setting("dstrike") not in _OFF,
            hidden=setting("vanish") not in _OFF,
        )
        for child in run:
            text = child.text or "" if child.tag == "t" else _CHARACTERS.get(child.tag, "")
            if child.tag == "sym":
                text = (
                    chr(int(code, 16)) if re.fullmatch(r"[0-9A-Fa-f]{4}", code := child.get("char", "")) else "\ufffd"
                )
            if text:
                builder.write(text if setting("caps") in _OFF else text.upper(), setting("vertAlign") == "superscript")
            elif child.tag in _REFERENCES:
                self._trailing += self._follow(child, builder)
            elif child.tag in ("fldChar", "instrText"):
                self._field_part(child, builder)
            elif child.tag != "rPr":
                self._drawing(child, builder)

    def _field_part(self, part: Element, builder: BlockBuilder) -> None:
        if part.get("fldCharType") == "begin":
            self._fields.append(_Field(len(builder.text)))
            if (box := part.find("ffData/checkBox")) is not None:
                builder.write("☐" if (value(box, "checked") or value(box, "default")) in _OFF else "☒")
            if entries := part.findall("ffData/ddList/listEntry"):
                builder.write(
                    entries[min(integer(value(part, "ffData/ddList/result")), len(entries) - 1)].get("val", "")
                )
        elif self._fields and part.tag == "instrText":
            self._fields[-1].code += part.text or ""
        elif self._fields and part.get("fldCharType") == "end":
            _close_field(self._fields.pop(), builder)

    def _drawing(self, drawing: Element, builder: BlockBuilder) -> None:
        for child in _children(drawing, "txbxContent", "blip", "imagedata", "chart", "textpath"):
            if child.tag == "txbxContent":
                waiting, self._trailing = self._trailing, []
                self._trailing = waiting + list(self._blocks(child))
            elif child.tag == "textpath":  # WordArt, which is how Word draws a watermark
                builder.write(child.get("string", ""))
            elif target := self._relations.get(
                child.get("embed") or child.get("link") or child.get("id", ""), ("", "")
            )[1]:
                builder.inset(Kind.PICTURE, self._package.picture(target))


def _close_field(field: _Field, builder: BlockBuilder) -> None:
    if _PAGE_FIELD.match(field.code):
        builder.text = builder.text[: field.start] + PAGE_MARK
    elif link := _LINK_FIELD.match(field.code):
        builder.link(link[1], field.start)


def _children(parent: Element, *tags: str) -> Iterator[Element]:
    """The nearest descendants with one of these tags, through wrappers such as content controls."""
    for child in parent:
        if child.tag in tags:
            yield child
        elif child.tag not in _SKIPPED:
            yield from _children(child, *tags)
