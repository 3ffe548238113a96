"""Which old header or footer each new one stands for: that of the same pages in the same section."""

from collections import Counter
from collections.abc import Iterator
from copy import deepcopy
from typing import NamedTuple

from gitdiff_sections.export.word.plan import TrackingPlan
from gitdiff_sections.export.word.version import WordVersion
from gitdiff_sections.extract.docx.markup import FURNITURE_REFERENCES, Element, attribute, is_inside, name_of, tags
from gitdiff_sections.model import AsideKind
from gitdiff_sections.wordml.editing import make

_KINDS = {"hdr": AsideKind.HEADER, "ftr": AsideKind.FOOTER}

_Pages = tuple[str, str]  # the name of a reference, and its type


class Furniture(NamedTuple):
    predecessors: dict[str, str | None]  # for each new part that is tracked, the old one
    tracked_kinds: set[AsideKind]  # those of which every change of wording is tracked


def plan_furniture(plan: TrackingPlan) -> Furniture:
    was = _wordings(plan.old)
    votes = Counter(_facing_parts(plan, was))
    now = _wordings(plan.new)
    predecessors: dict[str, str | None] = {}
    for old, new in sorted(votes, key=lambda pair: (was.get(pair[0]) != now.get(pair[1]), -votes[pair])):
        if old and new and new not in predecessors:
            predecessors[new] = old = plan.old.duplicate(old) if old in predecessors.values() else old
            plan.match(plan.old.package.xml(old), plan.new.package.xml(new))
    for new, wording in now.items():
        if new and new not in predecessors and wording not in ("", *was.values()):
            predecessors[new] = None
            plan.track_whole(plan.new, plan.new.package.xml(new))
    lost = (old for old, _ in votes if old and old not in predecessors.values() and was[old] not in ("", *now.values()))
    return Furniture(predecessors, set(_KINDS.values()) - {_KINDS[name_of(plan.old.package.xml(old))] for old in lost})


def _facing_parts(plan: TrackingPlan, wordings: dict[str | None, str]) -> Iterator[tuple[str | None, str | None]]:
    """Where the new file has none to track a deletion in, it gets an empty one."""
    old, partners = dict(_in_force(plan.old)), {after: before for before, after in plan.sections()}
    inherited: dict[_Pages, Element] = {}
    for section, references in list(_in_force(plan.new)):
        if section not in partners:
            continue
        # Or else rejecting a new section break would take the headers of the next section with it.
        section[:0] = [deepcopy(own) for own in references.values() if own.getparent() not in partners]
        before = old[partners[section]]
        for pages in dict.fromkeys([*before, *references]):
            part = _part(plan.old, before.get(pages))
            if wordings.get(part) and pages not in references and pages not in inherited:
                inherited[pages] = _add_empty(plan.new, section, pages)
            yield part, _part(plan.new, (inherited | references).get(pages))


def _add_empty(version: WordVersion, section: Element, pages: _Pages) -> Element:
    package, kind = version.package, pages[0].removesuffix("Reference")
    part = package.add_story(kind, make("hdr" if kind == "header" else "ftr", make("p")))
    section.insert(0, reference := package.furniture_reference(part, *pages))
    version.read_part(part)
    return reference


def _in_force(version: WordVersion) -> Iterator[tuple[Element, dict[_Pages, Element]]]:
    """The references of each section. What it does not name, it inherits."""
    named: dict[_Pages, Element] = {}
    for section in version.package.body.iter("{*}sectPr"):
        if not is_inside(section, "sectPrChange"):
            references = section.iterchildren(*tags(*FURNITURE_REFERENCES))
            named = named | {(name_of(own), attribute(own, "type") or "default"): own for own in references}
            yield section, named


def _part(version: WordVersion, reference: Element | None) -> str | None:
    part = version.package.target(version.package.main, reference)
    return part if version.package.has(part) else None


def _wordings(version: WordVersion) -> dict[str | None, str]:
    pieces = {part: version.pieces_in(version.package.xml(part)) for part in version.package.furniture()}
    return {part: "".join(own.key for own in pieces[part] if own.text and not own.is_blank) for part in pieces}
