"""Write what was joined into the result: its body, and the notes, boxes, headers and footers that hang on that."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass

from lxml import etree

from gitdiff_sections.extract.docx.markup import Element, child, children, name_of
from gitdiff_sections.extract.docx.walk import revisions_of
from gitdiff_sections.merge.word.anchors import AnchorWriter
from gitdiff_sections.merge.word.conflicts import Conflicts
from gitdiff_sections.merge.word.formatting import (
    FormattingMerger,
    SettingsOwner,
    SettingsOwners,
    element_of,
    owners_of,
    run_of,
)
from gitdiff_sections.merge.word.joined import Joined
from gitdiff_sections.merge.word.layers import Layers
from gitdiff_sections.merge.word.nodes import FlowKind, FlowNode
from gitdiff_sections.merge.word.paragraph_marks import Start, mark_paragraphs
from gitdiff_sections.merge.word.result import Result
from gitdiff_sections.merge.word.runs import runs_of
from gitdiff_sections.merge.word.stories import Stories
from gitdiff_sections.wordml import fields
from gitdiff_sections.wordml.assembly import Assembler, Layer, RunSettings
from gitdiff_sections.wordml.bits import Bit, boxes_in
from gitdiff_sections.wordml.editing import drop, make
from gitdiff_sections.wordml.reviser import put_revision
from gitdiff_sections.wordml.revisions import is_struck
from gitdiff_sections.wordml.settings import settings_of
from gitdiff_sections.wordml.settling import drop_empty_tables

_SETTINGS = {"tbl": ("tblPr", "tblGrid"), "tr": ("tblPrEx", "trPr"), "tc": ("tcPr",)}


@dataclass(eq=False)
class _Bracket:
    """A field, a link or a control that has started."""

    layers: Sequence[Layer]
    is_block: bool
    is_long: bool  # written as the marks of a field, which alone can be tracked


class ResultWriter:
    """`is_balanced` says afterwards whether each field and control that starts also ends."""

    def __init__(self, result: Result, body: Sequence[Joined], conflicts: Conflicts, tracks_all: bool) -> None:
        self.result, self.conflicts, self._body = result, conflicts, body
        self.layers, self.anchors = Layers(result.revisers, tracks_all), AnchorWriter(result, body)
        self.formatting = FormattingMerger(result, conflicts.add_clashes)
        self.stories = Stories(result, self.fill, self.layers)
        self.is_balanced = True

    def write(self) -> None:
        package = self.result.package
        package.edit(package.main)
        self.fill(package.body, self._body, package.main)
        drop_empty_tables(package.body)
        self.stories.finish()
        self.anchors.finish()

    def fill(self, container: Element, flow: Sequence[Joined], part: str) -> None:
        del container[:]
        _Container(self, container, part).write(flow)

    def settings(self, name: str, own: Joined, owner_of: Callable[[FlowNode], Element | None]) -> Element:
        return self.formatting.joined(name, owners_of(own, owner_of), self.layers.is_tracked(own))

    def chosen(self, own: Joined, what: str, meaning: Callable[[FlowNode], object]) -> FlowNode:
        """Of something that is not joined, that of the side which changed it. With no `what`, it cannot conflict."""
        was = own.base and meaning(own.base)
        changed = {its: node for node in reversed(own.sides) if node and (its := meaning(node)) != was}
        if len(changed) > 1 and own.base and what:
            self.conflicts.add(f"both sides changed {what}")
        return [own.node, *changed.values()][-1]


class _Container:
    def __init__(self, writer: ResultWriter, container: Element, part: str) -> None:
        self._writer, self._result, self._container, self._part = writer, writer.result, container, part
        self._out = Assembler(container, self._result.reviser)
        self._starts: list[Start] = []
        self._paragraph: Start | None = None  # that is under way
        self._before_next: list[Element] = []  # anchors that stand between paragraphs
        self._open: dict[FlowNode, _Bracket] = {}  # by the node that starts it in each file
        self._wrappers: list[_Bracket] = []

    def write(self, flow: Sequence[Joined]) -> None:
        for own, text, owners in runs_of(flow, self._writer.formatting):
            layers, kind = self._writer.layers.on(own), own.node.kind
            if own.is_block and kind is not FlowKind.ANCHOR and layers is not None:
                self._end_paragraph()
            self._writer.conflicts.enter(own)
            if kind is FlowKind.ANCHOR:
                self._anchor(own)
            elif layers is not None:
                self._put(own, layers, text, owners)
        self._end_paragraph()
        self._writer.is_balanced &= not self._open
        while self._wrappers:
            self._close_wrapper()
        content = [own for own in self._container if name_of(own) in ("p", "tbl", "sdt")]
        if name_of(self._container) not in ("tbl", "tr", "body") and (not content or name_of(content[-1]) == "tbl"):
            self._container.append(make("p"))
        mark_paragraphs(self._starts, self._result.reviser, self._writer.layers.revisers)

    def _put(self, own: Joined, layers: Sequence[Layer], text: str, owners: SettingsOwners) -> None:
        node = own.node
        if node.kind is FlowKind.CHARACTER:
            element = node.element if name_of(node.element) in ("t", "delText") else deepcopy(node.element)  # a tab
            self._in_run(own, node.bits[0]._replace(text=text), element, layers, owners)
        elif node.kind is FlowKind.PARAGRAPH:
            self._start_paragraph(own, layers)
        elif node.kind is FlowKind.UNTOUCHED:
            self._untouched(own, layers)
        elif node.kind is FlowKind.HOLDER:
            self._holder(own, layers)
        elif node.kind is FlowKind.SECTION:
            self._section(own, layers)
        elif node.kind is FlowKind.OPEN:
            self._start_bracket(own, layers)
        elif node.kind is FlowKind.CLOSE:
            self._close(own)
        else:
            self._object(own, layers)

    def _in_run(self, own: Joined, bit: Bit, element: Element, layers: Sequence[Layer], owners: SettingsOwners) -> None:
        formatting, is_tracked = self._writer.formatting, self._writer.layers.is_tracked(own) and bool(own.base)

        def settings() -> list[Element]:
            joined = formatting.joined("rPr", owners, is_tracked, may_clash=bool(own.base or all(own.sides)))
            return [joined] if len(joined) else []

        key = tuple(owner and formatting.meaning("rPr", owner) for owner in owners)
        self._in_paragraph().holds(layers, is_rival=own.is_disputed and not own.base)
        self._out.put_text(bit, element, layers, RunSettings(key, settings))

    def _in_paragraph(self) -> Start:
        self._paragraph = self._paragraph or Start(make("p"))
        return self._paragraph

    def _start_paragraph(self, own: Joined, layers: Sequence[Layer]) -> None:
        settings = self._writer.settings("pPr", own, element_of)
        mark = self._writer.settings("rPr", own, lambda node: child(node.element, "pPr"))
        if len(mark):
            settings_of(settings).extend(mark)
        element = make("p", *([settings] if len(settings) else []))
        if own.node.copy is self._result.sides[0]:
            element.attrib.update(dict(own.node.element.items()))
        self._paragraph = Start(element, layers)

    def _untouched(self, own: Joined, layers: Sequence[Layer]) -> None:
        element = self._result.adopt(own.node.copy, own.node.element)
        for layer in layers:
            element.attrib.clear()
            assert layer.pending is not None
            self._writer.layers.revisers[layer.pending].mark_whole(element, layer.kind)
            for revision in revisions_of(element):
                drop(revision)
            if layer.removes and own.is_left:
                etree.strip_elements(element, "{*}bookmarkStart", "{*}bookmarkEnd")
        self._paragraph = Start(element, layers)
        self._paragraph.holds(layers)
        for content in [content for content in element if name_of(content) != "pPr"]:
            self._out.put(content, is_block=False)

    def _end_paragraph(self) -> None:
        while self._wrappers and not self._wrappers[-1].is_block:
            self._close_wrapper()
        if self._paragraph:
            self._out.end_paragraph(self._paragraph.element)
            self._starts.append(self._paragraph)
            if self._part == self._result.package.main:
                self._writer.conflicts.settle_on(self._paragraph.element, self._container)
        for anchor in self._before_next:
            self._out.put(anchor, is_block=True)
        self._paragraph, self._before_next = None, []

    def _anchor(self, own: Joined) -> None:
        element = self._writer.anchors.element(own, self._writer.layers.is_tracked(own))
        if element is None:
            return
        if own.node.run is not None:
            settings = self._writer.formatting.joined("rPr", owners_of(own, run_of), False, may_clash=False)
            self._in_paragraph()
            self._out.put(make("r", *([settings] if len(settings) else []), element), is_block=False)
        elif own.is_block or not self._paragraph:
            self._before_next.append(element)
        else:
            self._out.put(element, is_block=False)

    def _holder(self, own: Joined, layers: Sequence[Layer]) -> None:
        name = own.node.key
        element, joined = make(name), [self._writer.settings(kind, own, element_of) for kind in _SETTINGS[name]]
        self._writer.fill(element, own.inner, self._part)
        element[:0] = [settings for settings in joined if len(settings) or name == "tbl"]
        for layer in layers if name != "tbl" else ():
            kind = "del" if layer.removes else "ins"
            put_revision(
                element, self._result.reviser.signed_as(layer.pending, f"cell{kind.title()}" if name == "tc" else kind)
            )
        self._out.put(element, is_block=True)

    def _section(self, own: Joined, layers: Sequence[Layer]) -> None:
        settings = self._writer.settings("sectPr", own, element_of)
        settings[:0] = list(self._writer.stories.references(own))
        if own.is_block:
            self._out.put(settings, is_block=True)
            return
        if self._in_paragraph().element.find("{*}pPr/{*}sectPr") is not None:
            self._end_paragraph()
        start = self._in_paragraph()
        start.on_its_break.extend(layers)
        start.holds(layers)
        holder = settings_of(start.element)
        holder.insert(len(holder) - len(children(holder, "pPrChange")), settings)

    def _object(self, own: Joined, layers: Sequence[Layer]) -> None:
        node = self._writer.chosen(own, "a picture or a drawing", lambda node: node.copy.meaning(node.element))
        if node.copy.note_of(node.element) is not None and own.inner:
            element = self._writer.stories.note(own, node)
        else:
            element = self._result.adopt(node.copy, node.element, self._part)
            for box, inner in zip(boxes_in(element), own.inner, strict=False):
                self._writer.stories.refill(box, inner, node, self._part)
        if node.is_block:
            self._out.put(element, is_block=True)
        else:
            self._in_run(own, node.bits[0], element, layers, owners_of(own, run_of))

    def _start_bracket(self, own: Joined, layers: Sequence[Layer]) -> None:
        what = "a content control" if own.node.key.startswith("<sdt") else ""
        node = self._writer.chosen(own, what, _bracket_meaning)
        name = name_of(node.element)
        bracket = _Bracket(layers, node.is_block, name == "fldChar" or (name in fields.SHORT_FIELDS and bool(layers)))
        self._open |= dict.fromkeys(own.nodes, bracket)
        if name == "fldChar":
            for bit in (bit for bit in node.bits if node.is_struck or not is_struck(bit.revisions)):
                element = self._result.adopt(node.copy, bit.element, self._part)
                self._in_run(own, bit, element, layers, SettingsOwners(None, SettingsOwner(node.copy, bit.run), None))
        elif bracket.is_long:
            relations = node.copy.package.relations(node.copy.package.part_of(node.element))
            for part in fields.opening_of(fields.code_of(node.element, relations)):
                self._code(part, layers)
        else:
            wrapper = self._result.adopt(node.copy, node.element, self._part)
            if not node.is_block:
                self._in_paragraph()
            self._out.open(wrapper, node.is_block)
            self._wrappers.append(bracket)

    def _code(self, part: Element, layers: Sequence[Layer]) -> None:
        self._in_paragraph()
        self._out.put_code(part, layers)

    def _close(self, own: Joined) -> None:
        bracket = next((self._open[node.partner] for node in own.nodes if node.partner in self._open), None)
        self._open = {node: other for node, other in self._open.items() if other is not bracket}
        if not bracket:
            self._writer.is_balanced = False
        elif bracket.is_long and own.node.run is not None:
            self._in_run(own, own.node.bits[0], fields.closing(), bracket.layers, owners_of(own, run_of))
        elif bracket.is_long:
            self._code(fields.closing(), bracket.layers)
        while bracket in self._wrappers:
            self._close_wrapper()

    def _close_wrapper(self) -> None:
        bracket = self._wrappers.pop()
        wrapper = self._out.close(bracket.is_block)
        for layer in bracket.layers:
            self._result.reviser.mark_control(wrapper, layer.removes, layer.pending)


def _bracket_meaning(node: FlowNode) -> object:
    if name_of(node.element) == "sdt":
        return node.copy.meaning(child(node.element, "sdtPr"))
    if name_of(node.element) in fields.SHORT_FIELDS:
        return frozenset(node.copy.values_of(node.element).items())
    return "".join(own.element.text or "" for own in node.bits), node.copy.meaning(node.element)
