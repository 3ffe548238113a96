"""Track the paragraphs that come or go. The merge knows a paragraph by its start, and Word by the mark at its end."""

from collections.abc import Iterable, Sequence
from copy import deepcopy
from dataclasses import dataclass, field

from gitdiff_sections.extract.docx.markup import Element, child, name_of
from gitdiff_sections.extract.docx.walk import revisions_of
from gitdiff_sections.merge.word.trees import meaning
from gitdiff_sections.wordml.assembly import Layer
from gitdiff_sections.wordml.editing import make
from gitdiff_sections.wordml.reviser import Reviser, put_revision
from gitdiff_sections.wordml.revisions import is_deletion, is_marker, own_settings
from gitdiff_sections.wordml.settings import settings_of


@dataclass
class Start:
    """Of a paragraph that is written."""

    element: Element
    layers: Sequence[Layer] = ()
    survives: set[bool] = field(default_factory=set)  # True if it holds what is not removed, False what is not inserted
    on_its_break: list[Layer] = field(default_factory=list)  # if it ends a section

    def holds(self, layers: Sequence[Layer], is_rival: bool = False) -> None:
        """Content on which these lie. A rival's words do not keep a paragraph that the other side removed."""
        self.survives |= ({False} if is_rival else {True, False}) - _ways(layers)


def mark_paragraphs(starts: Sequence[Start], reviser: Reviser, signers: dict[Element, Reviser]) -> None:
    """Word tracks the ends of paragraphs: its own for one that comes or goes whole, and else that of the one before."""
    by_element: dict[Element | None, Start] = {own.element: own for own in starts}
    lent: set[Element] = set()  # the paragraphs whose mark stands for the start of the next
    for start in reversed(starts):
        for layer in start.layers:
            element, way = start.element, layer.removes
            before = stayer = by_element.get(_before(element))
            while stayer and way in _ways(stayer.layers):
                stayer = by_element.get(_before(stayer.element))
            is_last = all(is_marker(own) or name_of(own) == "sectPr" for own in element.itersiblings())
            follows_a_break = before and before is stayer and way in _ways(before.on_its_break)
            if before and stayer and (way in start.survives or element in lent or is_last or follows_a_break):
                if element not in lent and layer.pending in signers:
                    _hand_on_settings(stayer.element, element, way, signers[layer.pending])
                lent.add(element := before.element)
            put_revision(element, reviser.signed_as(layer.pending, layer.kind))
    for start in starts:
        _mark_break(start, reviser)


def _mark_break(start: Start, reviser: Reviser) -> None:
    """A section break is tracked with its mark. If that of its paragraph stays, it needs a paragraph of its own."""
    if start.on_its_break and _ways(start.on_its_break) - set(map(is_deletion, revisions_of(start.element))):
        start.element.addnext(own := make("p", make("pPr", *start.element.findall("{*}pPr/{*}sectPr"))))
        for layer in start.on_its_break:
            put_revision(own, reviser.signed_as(layer.pending, layer.kind))


def _before(paragraph: Element) -> Element | None:
    return next((own for own in paragraph.itersiblings(preceding=True) if not is_marker(own)), None)


def _hand_on_settings(first: Element, last: Element, is_removed: bool, reviser: Reviser) -> None:
    """Paragraphs that are joined get the settings of the last, and should have those of the first."""
    wanted, present = child(first, "pPr"), settings_of(last)
    if not is_removed and (change := child(wanted, "pPrChange")) is not None:
        wanted = child(change, "pPr")
    former, own = [deepcopy(setting) for setting in own_settings(wanted)], own_settings(present)
    if child(present, "pPrChange") is None and list(map(meaning, former)) != list(map(meaning, own)):
        if is_removed:
            present[: len(own)], former = former, own
        reviser.record_former(present, former)


def _ways(layers: Iterable[Layer]) -> set[bool]:
    """True stands for a deletion, and False for an insertion."""
    return {layer.removes for layer in layers}
