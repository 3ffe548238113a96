"""Fields that LibreOffice would fill anew: with the time, the path of our copy, or a picture from this machine."""

import re
from collections.abc import Callable

from gitdiff_sections.extract.docx.markup import Element, attribute, name_of
from gitdiff_sections.extract.office.archive import archive_of, edited, members_of

_TYPE = (
    rb"\\(?:rtlch|ltrch|[lhd]och|hich|dbch|fcs|a?fs?|a?[bi]|ul|cf|cs|a?lang[a-z]*|noproof|webhidden|[a-z]+rsid)-?\d*\b"
)
_HARMLESS = rb"HYPERLINK|PAGE|NUMPAGES|PAGEREF|REF|NOTEREF|TOC|SEQ|SYMBOL|EQ|LISTNUM|AUTONUM\w*|FORM\w+"
_OTHER_FIELD = re.compile(rb"(?<!\\)(?:\\\\)*\\fldinst\b(?!(?:[\s{]|%b)*+(?:%b)[ }])" % (_TYPE, _HARMLESS))
_PRESENT = re.compile(r"\s*(DATE|TIME|FILENAME)\b")


def frozen_in_rtf(data: bytes) -> bytes:
    """A field of a kind that LibreOffice does not know keeps the result that the file has."""
    return _OTHER_FIELD.sub(rb"\g<0> STORED ", data)


def thawed(converted: bytes) -> bytes:
    """With the codes that the RTF had."""
    return _with_fields(converted, _restore_codes)


def without_the_present(converted: bytes) -> bytes:
    """In a binary file the fields cannot be stopped beforehand. Each shows its name instead."""
    return _with_fields(converted, _name_the_fields)


def _with_fields(converted: bytes, edit: Callable[[Element], None]) -> bytes:
    members = members_of(converted)
    parts = (name for name in members if re.fullmatch(r"word/\w+\.xml", name) and b"instrText" in members[name])
    return archive_of(members | {name: edited(members[name], edit) for name in parts})


def _restore_codes(root: Element) -> None:
    for code in root.iter("{*}instrText"):
        code.text = re.sub(r"^\s*STORED\b", "", code.text or "")


def _name_the_fields(root: Element) -> None:
    result: str | None = None
    for element in root.iter("{*}instrText", "{*}fldChar", "{*}t"):
        if name_of(element) == "instrText" and (field := _PRESENT.match(element.text or "")):
            result = f"[{field[1].lower()}]"
        elif attribute(element, "fldCharType") == "end":
            result = None
        elif name_of(element) == "t" and result is not None:
            element.text, result = result, ""
