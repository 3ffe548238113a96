"""How a paragraph, a run, a cell or a section is set, and when two are set differently."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gitdiff_sections.extract.docx.markup import Element, Properties, child, inside, properties
from gitdiff_sections.extract.docx.measures import HALF_POINT, TWIP, points
from gitdiff_sections.extract.docx.numbering import Numbering
from gitdiff_sections.extract.docx.styles import Styles
from gitdiff_sections.wordml.package import EditablePackage

_EMPHASIS = ("b", "i", "u", "strike", "dstrike", "caps", "smallCaps", "vertAlign", "highlight", "vanish")
_STRUCTURE = ("gridSpan", "vMerge", "hMerge", "gridBefore", "gridAfter", "type", "titlePg", "pgSz/orient")
_FONT = ("rFonts/ascii", "rFonts/asciiTheme", "sz")
# What is compared apart, what Word sets unasked, and effects that not every file can hold.
_IGNORED = re.compile(
    r"(\w+Style|\w+Change|\w+Reference|ins|del|move\w+|cell(Ins|Del|Merge)|rPr|sectPr|numPr|lang|noProof|webHidden|\w+Cs"
    r"|rFonts/(hint|cs|cstheme|eastAsia\w*)|divId|printerSettings|tcW|tblW|tblLook|wAfter|wBefore|docGrid|footnoteColumns"
    r"|collapsed|glow|shadow|reflection|text(Outline|Fill)|scene3d|props3d|ligatures|numForm|numSpacing|stylisticSets"
    r"|cntxtAlts|widowControl|.*/theme\w+)(/.*)?"
)
_SPELLINGS = {"true": "1", "on": "1", "continue": "1", "end": "right"} | dict.fromkeys(
    "0 false off none nil auto clear baseline left start nextPage portrait".split(),  # noqa: SIM905
    "",
)
_MEASURE = re.compile(r"-?[0-9]+(\.[0-9]*)?([a-z]{2})?")


class ListPlace(NamedTuple):
    """In a list."""

    list_id: str
    depth: int


class Look(NamedTuple):
    style: str  # by its name, which is the same in every language
    own: Properties
    shown: Properties  # with what it inherits
    style_id: str = ""
    level: str | None = None  # that a paragraph names itself
    place: ListPlace | None = None


class Formats:
    """Those of one file."""

    def __init__(self, styles: Element | None, numbering: Element | None) -> None:
        self.styles, self._numbering = Styles(styles), numbering
        self._lists = self.counter()
        self._looks: dict[tuple[str | None, tuple[tuple[str, str], ...]], Look] = {}

    @classmethod
    def of(cls, package: EditablePackage) -> "Formats":
        return cls(package.root_of("styles"), package.root_of("numbering"))

    def counter(self) -> Numbering:
        return Numbering(self._numbering, self.styles)

    def of_paragraph(self, paragraph: Element) -> Look:
        own = properties(child(paragraph, "pPr"))
        key = None, tuple(own.items())
        if key not in self._looks:
            styled = self.styles.of_paragraph(own)
            label = self._lists.label(own, styled)
            shown = self.styles.of_paragraph(own, level=inside(self._lists.level(own, styled), "pPr"))
            place = label and ListPlace(styled["numPr/numId"], label.depth)
            self._looks[key] = Look(
                self.styles.name_of(styled), _plain(own), _plain(shown), styled["pStyle"], own.get("numPr/ilvl"), place
            )
        return self._looks[key]

    def of_run(self, run: Element | None, paragraph_style: str) -> Look:
        """Or of a paragraph's mark, given its settings."""
        own = properties(child(run, "rPr"))
        key = paragraph_style, tuple(own.items())
        if key not in self._looks:
            shown = self.styles.of_run(own, {"pStyle": paragraph_style})
            self._looks[key] = Look(self._name(own.get("rStyle")), _plain(own), _plain(shown))
        return self._looks[key]

    def of_settings(self, settings: Element | None) -> Look:
        """Of a section, a table, a row, a cell or a style."""
        own = properties(settings)
        plain = _plain(own)
        return Look(self._name(own.get("tblStyle")), plain, plain)

    def _name(self, style_id: str | None) -> str:
        return self.styles.name_of({"pStyle": style_id}) if style_id else ""


def numbers(counter: Numbering, places: Iterable[ListPlace | None]) -> Iterator[str]:
    """What Word prints before each of these paragraphs. All bullets are alike."""
    for place in places:
        label = place and counter.label({"numPr/ilvl": str(place.depth)}, {"numPr/numId": place.list_id, "pStyle": ""})
        yield "" if not label else "•" if label.is_bullet else label.text.strip()


def _plain(settings: Properties) -> Properties:
    """In one spelling. A setting that is switched off is empty."""
    groups = {key.rpartition("/")[0] for key in settings}
    return {
        key.replace("ind/start", "ind/left").replace("ind/end", "ind/right"): _plain_value(key, value)
        for key, value in settings.items()
        if not _IGNORED.fullmatch(key) and not (value == "1" and (key in groups or key == "gridSpan"))
    }


def _plain_value(key: str, value: str) -> str:
    if key.endswith(("color", "fill")):
        return "" if value.lower() in ("auto", "ffffff" if key.endswith("fill") else "000000") else value.lower()
    if value not in _SPELLINGS and _MEASURE.fullmatch(value):
        unit = HALF_POINT if key in ("sz", "kern", "position") else TWIP
        value = str(round(points(value, unit) / unit))
    return value if key.startswith("tabs/") else _SPELLINGS.get(value, value)


def _differing(old: Look, new: Look) -> list[str]:
    """The settings that they make differently themselves, and to some effect."""
    chosen = (key for key in old.own.keys() | new.own.keys() if old.own.get(key) != new.own.get(key))
    return [key for key in chosen if old.shown.get(key, "") != new.shown.get(key, "")]


def font_differs(old: Look, new: Look) -> bool:
    return any(old.shown.get(key) != new.shown.get(key) for key in _FONT)


def run_differs(old: Look, new: Look, is_one_template: bool) -> bool:
    """Between two templates, only an emphasis that the author chose counts."""
    if old.own == new.own and old.style == new.style:
        return False
    if is_one_template:
        is_stressed_otherwise = any(old.own.get(key, "") != new.own.get(key, "") for key in _EMPHASIS)
        return old.style != new.style or is_stressed_otherwise or bool(_differing(old, new))
    chosen = _EMPHASIS if old.style != new.style else set(_differing(old, new)).intersection(_EMPHASIS)
    return any(old.shown.get(key, "") != new.shown.get(key, "") for key in chosen)


def settings_differ(old: Look, new: Look, is_one_template: bool) -> bool:
    """Of paragraphs, but for their lists, and of sections and tables. Between two templates, only structure counts."""
    if not is_one_template:
        return any(old.own.get(key, "") != new.own.get(key, "") for key in _STRUCTURE)
    is_on_another_level = None not in (old.level, new.level) and old.level != new.level
    return old.style != new.style or is_on_another_level or bool(_differing(old, new))
