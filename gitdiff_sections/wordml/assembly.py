"""Fill a body, a cell, a note or a text box anew, bit by bit."""

from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from gitdiff_sections.extract.docx.markup import Element, child, children, name_of
from gitdiff_sections.extract.docx.walk import DELETIONS
from gitdiff_sections.wordml.bits import Bit, Role
from gitdiff_sections.wordml.editing import DELETED_TEXT, LIVE_TEXT, make, make_text, tag
from gitdiff_sections.wordml.reviser import Reviser
from gitdiff_sections.wordml.revisions import is_deletion


class Layer(NamedTuple):
    """A revision that is to lie on a run."""

    kind: str
    pending: Element | None = None  # whose author and date it keeps; ours has none

    @classmethod
    def of(cls, revision: Element) -> "Layer":
        name = name_of(revision)
        return cls(name if name in ("moveFrom", "moveTo") else "del" if is_deletion(revision) else "ins", revision)

    @property
    def removes(self) -> bool:
        return self.kind in DELETIONS


class RunSettings(NamedTuple):
    key: Hashable  # text with the same one may share a run
    make: Callable[[], Sequence[Element]]


class Assembler:
    def __init__(self, container: Element, reviser: Reviser) -> None:
        self._reviser, self._ending = reviser, children(container, "sectPr")
        container[:] = children(container, "tcPr")
        self._blocks = [container]  # with the controls that are open in it
        self._inline = [make("p")]  # what the next mark ends, with the links and controls that are open in it
        self._layers: list[tuple[Layer, Element]] = []  # that lie on the last run
        self._run: tuple[Hashable, Element] | None = None  # the last, if more text may join it

    def finish(self) -> None:
        self._blocks[0].extend(self._ending)

    def put_text(self, bit: Bit, element: Element, layers: Sequence[Layer], settings: RunSettings) -> None:
        """Or an object, or a part of a field. `element` is that of the bit, or a copy."""
        holder = self._under(layers)
        if bit.run is None:  # an equation
            holder.append(element)
            self._run = None
            return
        if bit.role is not Role.TEXT or not self._run or self._run[0] != settings.key:
            self._run = settings.key, make("r", *settings.make())
            holder.append(self._run[1])
        run, name = self._run[1], LIVE_TEXT.get(name_of(element), name_of(element))
        wanted = tag(DELETED_TEXT.get(name, name) if any(layer.kind == "del" for layer in layers) else name)
        if name != "t":
            element.tag = wanted if name in DELETED_TEXT else element.tag
            run.append(element)
        elif len(run) and run[-1].tag == wanted:
            run[-1].text = (run[-1].text or "") + bit.text
        else:
            run.append(make_text(bit.text, wanted.rpartition("}")[2]))
        if bit.role is not Role.TEXT:
            self._run = None

    def put_code(self, part: Element, layers: Sequence[Layer]) -> None:
        """A mark or the code of a field, in a plain run."""
        self.put_text(Bit(Role.CODE, part, run=part), part, layers, RunSettings(None, list))

    def put(self, element: Element, is_block: bool) -> None:
        """A paragraph, a table or an anchor. Inside a paragraph, an anchor stays there."""
        self._end_run()
        is_in_paragraph = len(self._inline[0]) and name_of(element) not in ("p", "tbl", "sdt")
        (self._blocks if is_block and not is_in_paragraph else self._inline)[-1].append(element)

    def open(self, wrapper: Element, is_block: bool) -> None:
        self.put(wrapper, is_block)
        content = child(wrapper, "sdtContent")
        content = wrapper if content is None else content
        content[:] = [own for own in content if name_of(own) in ("sdtPr", "sdtEndPr", "fldData")]
        (self._blocks if is_block else self._inline).append(content)

    def close(self, is_block: bool) -> Element:
        """Returns the wrapper."""
        self._end_run()
        content = (self._blocks if is_block else self._inline).pop()
        return next(content.iterancestors()) if name_of(content) == "sdtContent" else content

    def end_paragraph(self, paragraph: Element) -> None:
        paragraph[:] = [*children(paragraph, "pPr"), *self._inline[0]]
        self.put(paragraph, is_block=True)

    def _end_run(self) -> None:
        self._layers, self._run = [], None

    def _under(self, layers: Sequence[Layer]) -> Element:
        """Where content goes on which these lie. Runs that follow each other share a revision."""
        if [layer for layer, _ in self._layers] != list(layers):
            self._run = None
            while [layer for layer, _ in self._layers] != list(layers[: len(self._layers)]):
                self._layers.pop()
            for layer in layers[len(self._layers) :]:
                revision = self._reviser.signed_as(layer.pending, layer.kind)
                self._holder.append(revision)
                self._layers.append((layer, revision))
        return self._holder

    @property
    def _holder(self) -> Element:
        return self._layers[-1][1] if self._layers else self._inline[-1]
