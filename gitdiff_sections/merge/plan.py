"""Three versions to one: which pieces of each side's source make the result, and where the two conflict."""

from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import NamedTuple

from gitdiff_sections.merge.citations import mark_citations
from gitdiff_sections.merge.labels import label_in
from gitdiff_sections.merge.numbers import numbers_of
from gitdiff_sections.merge.order import Entry, Order
from gitdiff_sections.merge.pairing import SidePairing
from gitdiff_sections.merge.units import SourceText, Unit
from gitdiff_sections.merge.wording import Choice, UnitEdit, joined_words, opener, words_of
from gitdiff_sections.text.wording import OUTSIDE_THE_SECTIONS, name_of


class Excerpt(NamedTuple):
    """A range of one side's source. Only a number that follows the merge has other text than stands there."""

    source: SourceText
    span: range
    text: str


class Passage(NamedTuple):
    """One unit of the result. Its two wordings differ only in a conflict."""

    entry: Entry
    ours: list[Excerpt]
    theirs: list[Excerpt]

    @property
    def clause(self) -> str:
        section = self.entry.units[0].section
        return name_of(section) if section else OUTSIDE_THE_SECTIONS


class MergePlan:
    """Raises `TangledError`."""

    def __init__(self, base: SourceText, ours: SourceText, theirs: SourceText) -> None:
        for version in (base, ours, theirs):
            mark_citations(version)
        self.sides = SidePairing(base, ours), SidePairing(base, theirs)
        self._sources = {unit: version for version in (ours, theirs) for unit in version.units}
        entries = Order(*self.sides).entries()
        self._entries = {unit: entry for entry in entries for unit in entry.units}
        for entry in entries:
            entry.conflict = entry.conflict or self._lost_target(entry)
        self.numbers = numbers_of(entries, *self.sides)
        self.renumbered: list[tuple[str, str]] = []  # each number and each reference that no side had written so
        self.passages = list(map(self._passage, entries))

    def _lost_target(self, entry: Entry) -> str:
        """Why it conflicts, if a side newly cites in it what the other removed."""
        for side, unit in zip(self.sides, (entry.ours, entry.theirs), strict=True):
            before = entry.base.targets if entry.base else set()
            for target in sorted(unit.targets, key=lambda own: own.index) if unit else ():
                if target not in self._entries and side.origins.get(target) not in before and target.section:
                    return f"it cites {name_of(target.section)}, which the other side removed"
        return ""

    def _passage(self, entry: Entry) -> Passage:
        if entry.conflict:
            sides = entry.ours, entry.theirs
            return Passage(entry, *(self._whole(entry, own, own) if own else [] for own in sides))
        first = entry.units[0]
        if not entry.base:
            pieces = self._whole(entry, first, first)
        else:
            revisions = [UnitEdit(entry.base, side) for side in self.sides]
            if all(own.new.text == own.old.text and not own.new.cites for own in revisions):
                pieces = self._whole(entry, opener(*revisions), first)
            else:
                pieces = [*self._gap(entry, opener(*revisions)), *self._words(joined_words(*revisions))]
        return Passage(entry, pieces, pieces)

    def _whole(self, entry: Entry, opening: Unit, unit: Unit) -> list[Excerpt]:
        """The gap of one unit, and all the words of another."""
        text = _piece(self._sources[unit], unit.text_start, unit.text_start + len(unit.text.rstrip()))
        return [*self._gap(entry, opening), *(self._words(words_of(unit)) if unit.cites else [text])]

    def _gap(self, entry: Entry, opening: Unit) -> Iterator[Excerpt]:
        source, start, label = self._sources[opening], opening.start, label_in(opening)
        if self._now_opens_list(opening):
            yield Excerpt(source, range(start, start), "\n")
        if label and not opening.automatic and (number := self.numbers.get(entry, label.text)) != label.text:
            if all(own.text != number for own in map(label_in, entry.units) if own):
                self.renumbered.append((label.text, number))
            yield _piece(source, start, start + label.start)
            yield Excerpt(source, range(start + label.start, start + label.stop), number)
            start += label.stop
        yield _piece(source, start, opening.text_start)

    def _words(self, words: Iterable[Choice]) -> Iterator[Excerpt]:
        for unit, at, (spaced, space_at), is_stale in words:
            word, space = unit.words[at], spaced.words[space_at]
            yield _piece(self._sources[spaced], space.start - len(space.space), space.start)
            text = word.text if is_stale or at not in unit.cites else self._citation(word.text, unit.cites[at])
            yield Excerpt(self._sources[unit], range(word.start, word.start + len(word.text)), text)

    def _now_opens_list(self, unit: Unit) -> bool:
        """The items before it went, and with the first of them the blank line above the list."""
        units = self._sources[unit].units
        gone = takewhile(lambda own: own not in self._entries, (units[at] for at in range(unit.index - 1, -1, -1)))
        return unit.gap.count("\n") == 1 and any(own.rank == unit.rank and own.gap.count("\n") > 1 for own in gone)

    def _citation(self, written: str, target: Unit) -> str:
        label, entry = label_in(target), self._entries.get(target)
        number = self.numbers.get(entry, "") if entry else ""
        if not label or number in ("", label.text):
            return written
        self.renumbered.append((label.text, number))
        return number if written == label.text else number.replace(".", "")  # an anchor has no dots


def _piece(source: SourceText, start: int, stop: int) -> Excerpt:
    return Excerpt(source, range(start, stop), source.text[start:stop])
