"""Which tracked changes lie on each thing of the result."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, field

from gitdiff_sections.extract.docx.markup import Element, child, name_of
from gitdiff_sections.extract.docx.walk import revisions_of
from gitdiff_sections.merge.word.edits import signature
from gitdiff_sections.merge.word.joined import SIDES, Joined
from gitdiff_sections.merge.word.trees import meaning
from gitdiff_sections.wordml.assembly import Layer
from gitdiff_sections.wordml.pen import Pen, make, put_revision, settings_of
from gitdiff_sections.wordml.revisions import is_deletion, is_marker, own_settings

_MOVES = ("moveFrom", "moveTo")


class Layers:
    def __init__(self, pens: Sequence[Pen], tracks_all: bool) -> None:
        self._tracks_all = tracks_all
        self._signatures = [pen.signed("ins") for pen in pens]
        self.pens = dict(zip(self._signatures, pens, strict=True))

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
        layers = {is_deletion(revision): _layer(revision) for revision in reversed([*kept, *new])}
        remover = next((side for side in SIDES if base and not sides[side]), None)
        adder = next(side for side in SIDES if sides[side]) if not base else own.moved_by if self._tracks_all else None
        if remover is not None and not any(map(is_deletion, new)):
            if not is_tracked or (adder is not None and not sides[adder]):
                return None
            layers.setdefault(True, Layer("del", self._signatures[remover]))
        if adder is not None and is_tracked:
            layers.setdefault(False, Layer("ins", self._signatures[adder]))
        return [layers[way] for way in sorted(layers)]


def _layer(revision: Element) -> Layer:
    name = name_of(revision)
    return Layer(name if name in _MOVES else "del" if is_deletion(revision) else "ins", revision)


def is_removal(layer: Layer) -> bool:
    return layer.kind in ("del", "moveFrom")


@dataclass
class Start:
    """Of a paragraph that is written."""

    element: Element
    layers: Sequence[Layer] = ()
    survives: set[bool] = field(default_factory=set)  # True if it holds what is not removed, False what is not inserted
    on_its_break: list[Layer] = field(default_factory=list)  # if it ends a section


def mark_paragraphs(starts: Sequence[Start], pen: Pen, signers: dict[Element, Pen]) -> None:
    """Word tracks the ends of paragraphs: its own for one that comes or goes whole, and else that of the one before."""
    by_element: dict[Element | None, Start] = {own.element: own for own in starts}
    lent: set[Element] = set()  # the paragraphs whose mark stands for the start of the next
    for start in reversed(starts):
        for layer in start.layers:
            element, way = start.element, is_removal(layer)
            before = stayer = by_element.get(_before(element))
            while stayer and way in map(is_removal, stayer.layers):
                stayer = by_element.get(_before(stayer.element))
            is_last = all(is_marker(own) or name_of(own) == "sectPr" for own in element.itersiblings())
            follows_a_break = before and before is stayer and way in map(is_removal, before.on_its_break)
            if before and stayer and (way in start.survives or element in lent or is_last or follows_a_break):
                if element not in lent and layer.pending in signers:
                    _hand_on_settings(stayer.element, element, way, signers[layer.pending])
                lent.add(element := before.element)
            put_revision(element, pen.signed_as(layer.pending, layer.kind))
    for start in starts:
        _mark_break(start, pen)


def _mark_break(start: Start, pen: Pen) -> None:
    """A section break is tracked with its mark. If that of its paragraph stays, it needs a paragraph of its own."""
    if start.on_its_break and set(map(is_removal, start.on_its_break)) - set(
        map(is_deletion, revisions_of(start.element))
    ):
        start.element.addnext(own := make("p", make("pPr", *start.element.findall("{*}pPr/{*}sectPr"))))
        for layer in start.on_its_break:
            put_revision(own, pen.signed_as(layer.pending, layer.kind))


def _before(paragraph: Element) -> Element | None:
    return next((own for own in paragraph.itersiblings(preceding=True) if not is_marker(own)), None)


def _hand_on_settings(first: Element, last: Element, is_removed: bool, pen: Pen) -> None:
    """Paragraphs that are joined get the settings of the last, and should have those of the first."""
    wanted, present = child(first, "pPr"), settings_of(last)
    if not is_removed and (change := child(wanted, "pPrChange")) is not None:
        wanted = child(change, "pPr")
    former, own = [deepcopy(setting) for setting in own_settings(wanted)], own_settings(present)
    if child(present, "pPrChange") is None and list(map(meaning, former)) != list(map(meaning, own)):
        if is_removed:
            present[: len(own)], former = former, own
        pen.record_former(present, former)
