"""The fields of one story. Most are read as the result that they store; the rest as what Word makes of their code."""

import re
from dataclasses import dataclass

from gitdiff_sections.extract.builder import BlockBuilder
from gitdiff_sections.extract.counters import integer
from gitdiff_sections.extract.docx import autonumbers
from gitdiff_sections.extract.docx.bookmarks import Bookmarks
from gitdiff_sections.extract.docx.characters import character
from gitdiff_sections.extract.docx.markup import Element, attribute, child, children, is_on, name_of, properties
from gitdiff_sections.extract.docx.normalise import SHOWING_FIELDS
from gitdiff_sections.extract.docx.numbering import Numbering
from gitdiff_sections.model import Origin, Trace
from gitdiff_sections.text.page_numbers import PAGE_MARK

PAGE_FIELDS = ("PAGE", "NUMPAGES", "SECTIONPAGES")
_LINK_FIELD = re.compile(r'\s*HYPERLINK\s+"([^"]+)"')
_FRAGMENT = re.compile(r'\\l\s+"([^"]+)"')
_SYMBOL_FIELD = re.compile(r'(0x[0-9a-f]{1,4}|[0-9]{1,5})\b(?:.*\\f\s*"?([^"\\]+))?', re.I)
_REFERENCE = re.compile(r'\s*(?:REF|PAGEREF|NOTEREF|HYPERLINK\s+\\l)\s+"?([^\s"]+)', re.I)
_NUMBER_OR_PLACE = re.compile(r"\\[nrwp]\b", re.I)  # with none of these switches, REF quotes its bookmark

Quotation = tuple[str, str]  # the number of a paragraph, and its text


@dataclass
class Field:
    builder: BlockBuilder
    start: int  # among its pieces
    code: str = ""

    @property
    def name(self) -> str:
        return next(iter(self.code.upper().split()), "")


class Fields:
    def __init__(self, numbering: Numbering, bookmarks: Bookmarks, running_heads: dict[str, Quotation]) -> None:
        """`running_heads` has, for a header or a footer, the first paragraph of the body in each style."""
        self._numbering, self._bookmarks, self._running_heads = numbering, bookmarks, running_heads
        self._autonumbers = autonumbers.Autonumbers()
        self._open: list[Field] = []
        self.traces: list[Trace] = []

    @property
    def in_contents(self) -> bool:
        return any(field.name == "TOC" for field in self._open)

    def read(self, part: Element, builder: BlockBuilder, here: Origin) -> None:
        """One of the marks of a field, or a piece of its code."""
        kind = attribute(part, "fldCharType")
        if kind == "begin":
            self._open.append(Field(builder, len(builder.pieces)))
            if choice := _choice(child(part, "ffData")):
                builder.generate(choice, here)
        elif self._open and name_of(part) == "instrText":
            self._open[-1].code += part.text or ""
        elif self._open and kind == "separate" and self._open[-1].name == "TOC":
            builder.in_contents |= not builder.text_from().strip()  # its first entry follows in the same paragraph
        elif self._open and kind == "end":
            self.close(self._open.pop(), builder, here)

    def close(self, field: Field, builder: BlockBuilder, here: Origin) -> None:
        start = field.start if field.builder is builder else 0
        result = builder.text_from(start)
        if field.name in (*PAGE_FIELDS, "LISTNUM"):
            if len(result.split()) <= 1:  # more than a number was typed over it, and stays
                del builder.pieces[start:]
            number = PAGE_MARK if field.name in PAGE_FIELDS else self._numbering.field_label(field.code)
            _write_number(number, builder, here)
        elif field.name == "STYLEREF" and (head := self._running_head(field.code)) is not None:
            del builder.pieces[start:]
            builder.generate(head, here)
        elif field.name == "TOC" and not result.strip():  # what follows its end is no entry
            builder.in_contents = False
        elif field.name == "PAGEREF" and self.in_contents:
            builder.in_contents = True
        elif reference := _REFERENCE.match(field.code):
            is_quotation = field.name == "REF" and not _NUMBER_OR_PLACE.search(field.code)
            self.refer(reference[1], result if is_quotation else None, builder, here)
        elif (link := _LINK_FIELD.match(field.code)) and len(builder.pieces) > start:
            fragment = _FRAGMENT.search(field.code)
            builder.link(with_fragment(link[1], fragment and fragment[1]), start, here)
        elif field.name in autonumbers.FIELDS and not result.strip():
            _write_number(self._autonumbers.next(field.name, field.code, builder.level), builder, here)
        elif field.name in SHOWING_FIELDS and not result.strip():
            builder.generate(_shown_by(field), here)

    def refer(self, bookmark: str, quoted: str | None, builder: BlockBuilder, here: Origin) -> None:
        if not (self.in_contents or builder.style.hidden):
            self.traces.append(self._bookmarks.trace(bookmark, quoted, here))

    def _running_head(self, code: str) -> str | None:
        """Word fills it anew for each page, and stores it for the one last looked at. This is the first page's."""
        style, *switches = (part.strip(' "') for part in code.lower().replace("styleref", "").split("\\"))
        quotation = self._running_heads.get(f"heading {style}" if style.isdecimal() else style)
        return quotation[{"n", "r", "w", "s"}.isdisjoint(switches)] if quotation else None


def with_fragment(address: str, fragment: str | None) -> str:
    """With no address, it names a bookmark of this document, which Word renames as it likes."""
    return f"{address}#{fragment}" if address and fragment else address


def _write_number(number: str, builder: BlockBuilder, here: Origin) -> None:
    """One that is not seen still counts, as drafters restart a list. It is nobody's hidden text."""
    if not builder.style.hidden:
        builder.generate(number, here)


def _shown_by(field: Field) -> str:
    arguments = field.code.split(None, 2 if field.name == "MACROBUTTON" else 1)[-1].strip()
    symbol = _SYMBOL_FIELD.match(arguments) if field.name == "SYMBOL" else None
    if not symbol:
        return arguments
    code = int(symbol[1], 16 if symbol[1][:2].lower() == "0x" else 10)
    return character(code, (symbol[2] or "").strip())


def _choice(form_field: Element | None) -> str:
    if (box := child(form_field, "checkBox")) is not None:
        settings = properties(box)
        return "☒" if is_on(settings, "checked" if "checked" in settings else "default") else "☐"
    choices = child(form_field, "ddList")
    entries = [attribute(entry, "val") or "" for entry in children(choices, "listEntry")]
    return entries[min(integer(properties(choices).get("result")), len(entries) - 1)] if entries else ""
