"""The cross-references of both versions, each resolved once, and what became of their targets."""

from collections.abc import Sequence
from functools import cache, cached_property
from typing import NamedTuple

from gitdiff_sections.analysis.targets import Target, Targets
from gitdiff_sections.model import Section
from gitdiff_sections.model.draft import Draft, DraftSide, Tie
from gitdiff_sections.text.references import Reference, find_references


class Citation(NamedTuple):
    reference: Reference
    targets: list[Target]

    @property
    def sure_target(self) -> Target | None:
        return self.targets[0] if len(self.targets) == 1 and self.targets[0].is_sure else None


class References:
    def __init__(self, drafts: Sequence[Draft]) -> None:
        self._drafts = drafts
        self._draft_of = {section.index: draft for draft in drafts for section in draft.old.sections}
        self.citations, self._kept_labels = cache(self._citations), cache(_kept_labels)

    @cached_property
    def old(self) -> Targets:
        return Targets(_in_order([draft.old for draft in self._drafts]))

    @cached_property
    def new(self) -> Targets:
        return Targets(_in_order([draft.new for draft in self._drafts]))

    def _citations(self, draft: Draft, side: DraftSide) -> list[Citation]:
        targets = self.old if side is draft.old else self.new
        return [
            Citation(reference, targets.resolve(reference, *side.locate(reference.span.start)))
            for reference in find_references(side.words)
        ]

    def successors(self, section: Section) -> tuple[Section, ...]:
        return self._draft_of[section.index].new.sections

    def label_successors(self, section: Section) -> dict[int, int]:
        """For the position of each label that has kept its item, that of the label in the new version."""
        return self._kept_labels(self._draft_of[section.index])

    def are_paired(self, old: Target, new: Target) -> bool:
        if not any(new.section is section for section in self.successors(old.section)):
            return False
        if not old.item or not new.item or old.item.name == new.item.name:
            return True
        return self.label_successors(old.section).get(old.item.span.start) == new.item.span.start

    def cite_the_same(self, old: Citation, new: Citation) -> bool:
        """Whether two references have paired targets, and the same steps beyond them."""
        return any(
            self.are_paired(before, after) and old.reference.steps[before.steps :] == new.reference.steps[after.steps :]
            for before in old.targets
            for after in new.targets
        )


def _kept_labels(draft: Draft) -> dict[int, int]:
    positions = {}
    kept = (stretch for stretch in draft.stretches if stretch.tie is not Tie.DIFFERENT)
    for stretch in kept:
        for old, new in zip(stretch.old, stretch.new, strict=False):
            if draft.old.words[old].label or draft.old.words[old].opens_block:
                _, old_position = draft.old.locate(old)
                _, new_position = draft.new.locate(new)
                positions[old_position] = new_position
    return positions


def _in_order(sides: list[DraftSide]) -> list[Section]:
    return sorted((section for side in sides for section in side.sections), key=lambda section: section.index)
