"""What a file's name says of its version: a number, a date, or a stage such as "final"."""

import re
from collections.abc import Callable, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from gitdiff_sections.text.vocabulary import per_language

_MONTHS = {name: number for names in per_language("months") for number, name in enumerate(names[:12], 1)}
_MONTHS |= {name[:length]: number for name, number in _MONTHS.items() for length in (3, 4)}
_MONTHS["jui"] = 0  # "juin" or "juillet"
_MONTH = rf"(?<![a-z])(?P<name>{'|'.join(sorted(_MONTHS, key=len, reverse=True))})(?![a-z])"
_YEAR, _DAY = r"(?P<year>(?:19|20)\d\d)", r"(?P<day>[0-3]?\d)(?:st|nd|rd|th|er)?"
_GAP = r"[-_., /]"
_OWN_NUMBER = r"(?<!\d)(?<![a-z]\d\.)(?<!v)"  # not the end of "v1.8"
_DATES = [
    re.compile(rf"(?<!\d){pattern}(?!\d)")
    for pattern in (
        rf"{_YEAR}{_GAP}(?P<month>[01]?\d){_GAP}(?P<day>[0-3]?\d)",
        rf"{_YEAR}(?P<month>[01]\d)(?P<day>[0-3]\d)",
        rf"{_MONTH}{_GAP}*{_DAY}{_GAP}+{_YEAR}",
        rf"{_YEAR}{_GAP}*{_MONTH}(?:{_GAP}*{_DAY})?",
        rf"(?:{_OWN_NUMBER}{_DAY}{_GAP}*)?{_MONTH}{_GAP}*{_YEAR}",
        rf"{_OWN_NUMBER}(?P<day>[0-3]?\d){_GAP}(?P<month>[0-3]?\d){_GAP}{_YEAR}",
        rf"{_YEAR}{_GAP}(?P<month>[01]\d)",
        rf"{_OWN_NUMBER}(?P<month>[01]\d){_GAP}{_YEAR}",
        _YEAR,
    )
]
_STAGES = {"old": -2, "draft": -1, "rc": -1, "new": 1, "clean": 1, "final": 2, "signed": 3, "executed": 3}
_MARK = re.compile(rf"(?<![a-z])(?:v|ver|version|rev|r|q|copy|{'|'.join(_STAGES)})(?![a-z])|[\W\d_]+")
_MONTHS_IN_A_YEAR = 12

Order = tuple[tuple[int, ...], ...]


class VersionName(NamedTuple):
    stem: str  # what all versions share
    date: tuple[int, ...]  # year, month and day; empty if it has none
    numbers: tuple[int, ...]
    stage: int
    may_be_american: bool  # its day and month are both figures, and stand before the year


def read_name(path: str) -> VersionName:
    name = str(PurePosixPath(path).with_suffix("")).lower()
    date: tuple[int, ...] = ()
    may_be_american = False
    matches = (pattern.search(name) for pattern in _DATES)
    if found := next(filter(None, matches), None):
        parts = found.groupdict()
        month = int(parts.get("month") or _MONTHS.get(parts.get("name") or "", 0))
        date = int(parts["year"]), month, int(parts.get("day") or 0)
        may_be_american = bool(parts.get("day") and parts.get("month")) and found.start("day") < found.start("year")
        name = f"{name[: found.start()]} {name[found.end() :]}"
    stage = sum(_STAGES.get(word, 0) for word in re.findall("[a-z]+", name))
    numbers = tuple(map(int, re.findall("[0-9]{1,18}", name)))
    return VersionName(_MARK.sub("", name), date, numbers, stage, may_be_american)


def ordering(names: Sequence[VersionName]) -> Callable[[VersionName], Order]:
    """The sort key for a family of names: by date if all have one, and else by number."""
    is_american = any(name.may_be_american and name.date[1] > _MONTHS_IN_A_YEAR for name in names)
    are_dated = all(name.date for name in names)

    def order(name: VersionName) -> Order:
        date = name.date
        if is_american and name.may_be_american:
            year, day, month = date
            date = year, month, day
        return (date, name.numbers, (name.stage,)) if are_dated else (name.numbers, date, (name.stage,))

    return order
