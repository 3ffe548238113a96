"""Join how the two sides set one run, paragraph, table, section or style."""

from collections.abc import Callable, Hashable, Sequence
from copy import deepcopy
from functools import cache
from typing import NamedTuple

from gitdiff_sections.extract.docx.markup import Element, ancestor, child, name_of
from gitdiff_sections.merge.word.copies import WordCopy
from gitdiff_sections.merge.word.edits import signature
from gitdiff_sections.merge.word.joined import Joined
from gitdiff_sections.merge.word.nodes import FlowNode
from gitdiff_sections.merge.word.result import Result
from gitdiff_sections.merge.word.trees import Clash, join_into
from gitdiff_sections.wordml.editing import make
from gitdiff_sections.wordml.formatting import Look, run_differs, settings_differ
from gitdiff_sections.wordml.revisions import own_settings


class SettingsOwner(NamedTuple):
    """What has settings, in one of the files."""

    copy: WordCopy
    element: Element | None


class SettingsOwners(NamedTuple):
    """None where a file lacks the thing."""

    base: SettingsOwner | None
    ours: SettingsOwner | None
    theirs: SettingsOwner | None


def owners_of(own: Joined, owner_of: Callable[[FlowNode], Element | None]) -> SettingsOwners:
    return SettingsOwners(
        *(SettingsOwner(node.copy, owner_of(node)) if node else None for node in (own.base, *own.sides))
    )


def element_of(node: FlowNode) -> Element:
    return node.element


def run_of(node: FlowNode) -> Element | None:
    return node.run


class FormattingMerger:
    def __init__(self, result: Result, report: Callable[[Sequence[Clash]], None]) -> None:
        """`report` is told of the settings that cannot be joined."""
        self._result, self._report = result, report
        self.meaning = cache(_meaning)

    def joined(self, name: str, owners: SettingsOwners, is_tracked: bool, may_clash: bool = True) -> Element:
        """The settings of this name. A change that a side tracks stays pending."""
        base = owners.base
        sides = {side: own for side, own in enumerate(owners[1:]) if own}
        was = base and self.meaning(name, base)
        changed = {side: own for side, own in sides.items() if self.meaning(name, own) != was}
        settings = self._taken(name, next(own for own in (*changed.values(), *sides.values(), base) if own))
        if not changed and not (was and was[1]):
            return settings
        edits = {side: _edited(name, base or SettingsOwner(own.copy, None), own) for side, own in changed.items()}
        editors = [side for side, own in edits.items() if own]
        if len({self.meaning(name, own) for own in changed.values()}) > 1:
            old, theirs = self._taken(name, base) if base else make(name), self._taken(name, sides[1])
            for own, names in ((settings, edits[1] - edits[0]), (theirs, edits[0] - edits[1])):
                own[:] = [setting for setting in own if name_of(setting) not in names]
                own.extend(deepcopy(setting) for setting in old if name_of(setting) in names)
            clashes = join_into(settings, old, theirs)
            if clashes and may_clash and edits[0] & edits[1] & _edited(name, sides[0], sides[1]):
                self._report(clashes)
                is_tracked = True
        self._record(settings, owners, editors if is_tracked else None)
        return settings

    def _taken(self, name: str, owner: SettingsOwner, is_former: bool = False) -> Element:
        settings = _settings(name, owner)
        if is_former and (change := child(settings, f"{name}Change")) is not None:
            settings = child(change, name)
        return make(name, *(self._result.adopt(owner.copy, own) for own in own_settings(settings)))

    def _record(self, settings: Element, owners: SettingsOwners, editors: Sequence[int] | None) -> None:
        """With `editors`, the change is tracked, and rejecting it gives the base."""
        name, base = name_of(settings), owners.base
        signed = {own: self.meaning(name, own)[1] for own in owners if own}
        was = base and signed[base]
        new = [own for own in owners[1:] if own and signed[own] not in (None, was)]
        is_kept = base and was and (editors is not None or all(signed.values()))
        holder = new[0] if new else base if is_kept else None
        if holder and (pending := child(_settings(name, holder), f"{name}Change")) is not None:
            former = self._taken(name, base if base and editors else holder, is_former=True)
            change = self._result.reviser.signed_as(pending, name_of(pending))
            change.append(former)
            settings.append(change)
        elif editors and base:
            self._result.revisers[editors[0]].record_former(settings, self._taken(name, base))


def _settings(name: str, owner: SettingsOwner) -> Element | None:
    """A section is its own settings."""
    return owner.element if name == "sectPr" else child(owner.element, name)


def _meaning(name: str, owner: SettingsOwner) -> tuple[Hashable, Hashable]:
    """What it sets, and who tracks a change of that."""
    settings = _settings(name, owner)
    pending = child(settings, f"{name}Change")
    return tuple(map(owner.copy.meaning, own_settings(settings))), None if pending is None else signature(pending)


def _edited(name: str, old: SettingsOwner, new: SettingsOwner) -> set[str]:
    """The settings that differ to some effect. A program that saves a file may spell the same look otherwise."""
    if name == "tblGrid":
        return {"gridCol"} if len({len(own_settings(_settings(name, own))) for own in (old, new)}) > 1 else set()
    was, now = (_look(name, own) for own in (old, new))
    places = {
        own.place and (copy.list_names.get(own.place.list_id), own.place.depth)
        for copy, own in ((old.copy, was), (new.copy, now))
    }
    names = {"numPr"} if len(places) > 1 or (was.level and now.level and was.level != now.level) else set()
    if (run_differs if name == "rPr" else settings_differ)(was, now, True):
        keys = [key for key in was.own.keys() | now.own.keys() if was.own.get(key) != now.own.get(key)]
        shown = [key for key in keys if was.shown.get(key, "") != now.shown.get(key, "")]
        names |= {name.replace("Pr", "Style")} if was.style != now.style else set()
        names |= {key.partition("/")[0] for key in (shown if shown or names else keys)}
    return names


def _look(name: str, owner: SettingsOwner) -> Look:
    formats, paragraph = owner.copy.formats, _paragraph_of(owner.element)
    if name not in ("pPr", "rPr") or paragraph is None:
        return formats.of_settings(_settings(name, owner))
    look = formats.of_paragraph(paragraph)
    return formats.of_run(owner.element, look.style_id) if name == "rPr" else look


def _paragraph_of(element: Element | None) -> Element | None:
    return element if element is None or name_of(element) == "p" else ancestor(element, "p")
