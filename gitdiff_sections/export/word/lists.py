"""Put each old paragraph in a list of the new file in which it gets its old number back.

The id of a list means something only in its own file, and a number depends on all that stands before it. So we count.
A paragraph stays where the new file has it, if that gives its number. Or else it goes where most of its list went.
Failing that, its old list is copied into the new file.
"""

from collections import Counter
from collections.abc import Iterable
from copy import deepcopy
from enum import IntEnum

from lxml import etree

from gitdiff_sections.export.word.plan import TrackingPlan
from gitdiff_sections.extract.docx.markup import Element, child, is_inside, tags
from gitdiff_sections.wordml.editing import drop, make, tag
from gitdiff_sections.wordml.formatting import Formats, ListPlace, numbers
from gitdiff_sections.wordml.lists import add_definition, lists_of
from gitdiff_sections.wordml.package import EditablePackage
from gitdiff_sections.wordml.settings import put_setting, settings_of

# These tie a scheme to other parts of its own file.
_TIES = tags("nsid", "tmpl", "name", "styleLink", "pStyle", "rStyle", "lvlPicBulletId", "pPrChange", "rPrChange")


class _Way(IntEnum):
    STAY = 0
    FOLLOW = 1
    COPY = 2


class Lists:
    def __init__(self, plan: TrackingPlan, old: Formats, new: Formats) -> None:
        self._packages, self._old, self._new = (plan.old.package, plan.new.package), old, new
        self._old_schemes, self._new_schemes = old.counter().schemes(), new.counter().schemes()
        self._present = {own: new.of_paragraph(partner).place for own, partner in plan.marks.items()}
        self._successors = self._find_successors()
        self._ways = {own: _Way.STAY if own in self._successors else _Way.COPY for own in self._old_schemes}
        self._copies: dict[str | Element, str] = {}  # the new ids of old lists and schemes
        marks = {
            piece.element for piece in plan.old.pieces_in(plan.old.package.body) if piece.paragraph and piece.ends_block
        }
        counted = (own for own in plan.old.package.body.iter("{*}p") if own in marks and not is_inside(own, "Fallback"))
        places = {own: place for own in counted if (place := old.of_paragraph(own).place)}
        while self._try_another_way(places):
            pass

    def _find_successors(self) -> dict[str, str]:
        pairs = ((self._old.of_paragraph(own).place, present) for own, present in self._present.items())
        successors: dict[str, str] = {}
        for (old, new), _ in Counter((a.list_id, b.list_id) for a, b in pairs if a and b).most_common():
            successors.setdefault(old, new)
        return {own: own for own in self._new_schemes.keys() - successors.values()} | successors

    def _try_another_way(self, places: dict[Element, ListPlace]) -> bool:
        """For the first list in each scheme that is counted wrongly; the later ones may be wrong only because of it."""
        old_counter, new_counter = self._old.counter(), self._new.counter()
        wrong: dict[Element, str] = {}
        for (paragraph, place), right in zip(
            places.items(), numbers(self._old.counter(), places.values()), strict=True
        ):
            if self._ways[place.list_id] is _Way.COPY:
                scheme, [found] = self._old_schemes[place.list_id], numbers(old_counter, [place])
            else:
                target = self._target(paragraph, place)
                scheme, [found] = self._new_schemes[target.list_id], numbers(new_counter, [target])
            if found != right:
                wrong.setdefault(scheme, place.list_id)
        ways = self._ways.copy()
        for scheme, list_id in wrong.items():
            if ways[list_id] is _Way.COPY:  # it shares its count with lists that were not copied
                self._ways |= {own: _Way.COPY for own, its in self._old_schemes.items() if its is scheme}
            else:
                self._ways[list_id] = _Way(ways[list_id] + 1)
        return ways != self._ways

    def _target(self, paragraph: Element, place: ListPlace) -> ListPlace:
        present = self._present.get(paragraph)
        if self._ways[place.list_id] is _Way.STAY and present and present.depth == place.depth:
            return present
        return ListPlace(self.successor(place.list_id), place.depth)

    def place_for(self, paragraph: Element) -> ListPlace | None:
        """Where an old paragraph must stand in the new file."""
        place = self._old.of_paragraph(paragraph).place
        return place and self._target(paragraph, place)

    def has_changed(self, paragraph: Element) -> bool:
        return self.place_for(paragraph) != self._present[paragraph]

    def successor(self, list_id: str) -> str:
        if list_id not in self._ways:
            return "0"
        return self._copy(list_id) if self._ways[list_id] is _Way.COPY else self._successors[list_id]

    def renumber(self, paragraph: Element, copy: Element) -> None:
        """The copy of an old paragraph names its list only if it did so before, or if its style would give another."""
        place, named = self.place_for(paragraph), copy.find("{*}pPr/{*}numPr/{*}numId")
        list_id = place.list_id if place else "0"
        if named is not None:
            named.set(tag("val"), list_id)
        if self._new.of_paragraph(copy).place != place:
            settings, level = settings_of(copy), [make("ilvl", val=str(place.depth))] if place else []
            drop(child(settings, "numPr"))
            put_setting(settings, make("numPr", *level, make("numId", val=list_id)))

    def _copy(self, list_id: str) -> str:
        if list_id not in self._copies:
            old, new = self._packages
            scheme, (instance, _) = self._old_schemes[list_id], lists_of(old)[list_id]
            if scheme not in self._copies:
                self._copies[scheme] = _add_copy(new, "abstractNum", scheme)
            link = make("abstractNumId", val=self._copies[scheme])
            self._copies[list_id] = _add_copy(new, "num", [link, *instance[1:]])
            self._new = Formats.of(new)
        return self._copies[list_id]


def _add_copy(package: EditablePackage, name: str, content: Iterable[Element]) -> str:
    definition, number = add_definition(package, name)
    definition.extend(map(deepcopy, content))
    etree.strip_elements(definition, *_TIES)
    return number
