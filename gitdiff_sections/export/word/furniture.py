"""Which old header or footer each new one stands for: that of the same pages in the same section."""

from collections import Counter
from collections.abc import Iterator
from copy import deepcopy
from typing import NamedTuple

from gitdiff_sections.export.word.editing import is_inside
from gitdiff_sections.export.word.plan import Plan
from gitdiff_sections.export.word.version import Version
from gitdiff_sections.extract.docx.markup import Element, attribute, name_of
from gitdiff_sections.model import AsideKind

_Pages = tuple[str, str]  # the name of a reference, and its type


class Furniture(NamedTuple):
    predecessors: dict[str, str | None]  # for each new part that is tracked, the old one
    tracked_kinds: set[AsideKind]  # those of which every change of wording is tracked


def plan_furniture(plan: Plan) -> Furniture:
    old, new = dict(_in_force(plan.old)), dict(_in_force(plan.new))
    votes: Counter[tuple[str | None, str | None]] = Counter()
    for before, after in plan.sections():
        for pages in (*old[before], *new[after]):
            votes[_part(plan.old, old[before].get(pages)), _part(plan.new, new[after].get(pages))] += 1
        _name_inherited(after, new[after], {own for _, own in plan.sections()})
    was, now = _wordings(plan.old), _wordings(plan.new)
    predecessors: dict[str, str | None] = {}
    for before_part, part in sorted(
        votes, key=lambda own: (was.get(own[0]) != now.get(own[1]), not own[0], -votes[own])
    ):
        if part and (before_part or now[part] not in was.values()):
            predecessors.setdefault(part, before_part)
    predecessors = {part: None for part in now if part and now[part] and now[part] not in was.values()} | predecessors
    for part, predecessor in predecessors.items():
        if predecessor:
            if any(merge.old is plan.old.package.xml(predecessor) for merge in plan.merges):
                predecessors[part] = predecessor = plan.old.duplicate(predecessor)
            plan.match(plan.old.package.xml(predecessor), plan.new.package.xml(part))
        elif now[part]:
            plan.track_whole(plan.new, plan.new.package.xml(part))
    lost = {own for own, _ in votes if own and own not in predecessors.values() and was[own] not in ("", *now.values())}
    names = {name_of(plan.old.package.xml(part)) for part in lost}
    return Furniture(
        predecessors,
        {kind for kind, name in ((AsideKind.HEADER, "hdr"), (AsideKind.FOOTER, "ftr")) if name not in names},
    )


def _in_force(version: Version) -> Iterator[tuple[Element, dict[_Pages, Element]]]:
    """The references of each section. What it does not name, it inherits."""
    named: dict[_Pages, Element] = {}
    for section in version.root.iter("{*}sectPr"):
        if not is_inside(section, "sectPrChange"):
            references = section.iterchildren("{*}headerReference", "{*}footerReference")
            named = named | {(name_of(own), attribute(own, "type") or "default"): own for own in references}
            yield section, named


def _part(version: Version, reference: Element | None) -> str | None:
    package = version.package
    _, part = package.cached_relations(package.main).get(attribute(reference, "id") or "", ("", ""))
    return part if package.has(part) else None


def _wordings(version: Version) -> dict[str | None, str]:
    pieces = {part: version.pieces_in(version.package.xml(part)) for part in version.package.furniture()}
    return {part: "".join(own.key for own in pieces[part] if own.text and not own.is_blank) for part in pieces}


def _name_inherited(section: Element, references: dict[_Pages, Element], kept: set[Element]) -> None:
    """Or else rejecting a new section break would take the headers of the next section with it."""
    section[:0] = [deepcopy(own) for own in references.values() if own.getparent() not in kept]
