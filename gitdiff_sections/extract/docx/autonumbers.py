"""The old fields that number a paragraph by its heading level. They store no result (ECMA-376, part 4)."""

import re

from gitdiff_sections.extract.counters import spell_counter
from gitdiff_sections.extract.docx.numbering import OUTLINE_LABELS

FIELDS = ("AUTONUM", "AUTONUMLGL", "AUTONUMOUT")
_OUTLINE = [label.strip("().") for label in OUTLINE_LABELS.split()]  # AUTONUMOUT's number one at each level
_FORMS = {"ALPHABETIC": "A", "alphabetic": "a", "ROMAN": "I", "roman": "i"}
_FORM = re.compile(rf"\\\*\s*({'|'.join(_FORMS)})", re.I)
_SEPARATOR = re.compile(r'\\s\s*"?(.)')


class Autonumbers:
    def __init__(self) -> None:
        self._counts: list[int] = []  # of the open headings, and last of the body text under them
        self._heading_level = 0

    def next(self, name: str, code: str, heading_level: int | None) -> str:
        self._heading_level = heading_level or self._heading_level
        depth = heading_level or self._heading_level + 1
        self._counts = [*self._counts, *[0] * depth][:depth]
        self._counts[-1] += 1
        form = _OUTLINE[heading_level - 1] if name == "AUTONUMOUT" and heading_level else "1"
        if switch := _FORM.search(code):
            form = _FORMS[switch[1].upper() if switch[1][0].isupper() else switch[1].lower()]
        shown = self._counts if name == "AUTONUMLGL" else self._counts[-1:]
        number = ".".join(spell_counter(count, form) if count else "0" for count in shown)
        separator = _SEPARATOR.search(code)
        return number if "\\e" in code else number + (separator[1] if separator else ".")
