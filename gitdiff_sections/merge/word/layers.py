"""Which tracked changes lie on each thing of the result."""

from collections.abc import Sequence

from gitdiff_sections.merge.word.edits import signature
from gitdiff_sections.merge.word.joined import SIDES, Joined
from gitdiff_sections.wordml.assembly import Layer
from gitdiff_sections.wordml.reviser import Reviser
from gitdiff_sections.wordml.revisions import is_deletion


class Layers:
    def __init__(self, revisers: Sequence[Reviser], tracks_all: bool) -> None:
        self._tracks_all = tracks_all
        self._signatures = [reviser.signed("ins") for reviser in revisers]
        self.revisers = dict(zip(self._signatures, revisers, strict=True))

    def is_tracked(self, own: Joined) -> bool:
        return self._tracks_all or own.is_disputed

    def on(self, own: Joined) -> list[Layer] | None:
        """The insertion first. None if it is not written at all."""
        base, sides = own.base, own.sides
        if base and all(sides) and own.moved_by is None and not any(node.revisions for node in own.nodes):
            return []
        is_tracked = self.is_tracked(own)
        known = {signature(revision) for revision in base.revisions} if base else set()
        pending = [[*map(signature, node.revisions)] for node in sides if node]
        kept = [
            revision
            for revision in (base.revisions if base else ())
            if is_tracked or all(signature(revision) in side for side in pending)
        ]
        new = [revision for node in sides if node for revision in node.revisions if signature(revision) not in known]
        layers = {is_deletion(revision): Layer.of(revision) for revision in reversed([*kept, *new])}
        remover = next((side for side in SIDES if base and not sides[side]), None)
        adder = next(side for side in SIDES if sides[side]) if not base else own.moved_by if self._tracks_all else None
        if remover is not None and not any(map(is_deletion, new)):
            if not is_tracked or (adder is not None and not sides[adder]):
                return None
            layers.setdefault(True, Layer("del", self._signatures[remover]))
        if adder is not None and is_tracked:
            layers.setdefault(False, Layer("ins", self._signatures[adder]))
        return [layers[way] for way in sorted(layers)]
