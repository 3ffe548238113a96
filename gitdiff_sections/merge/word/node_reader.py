"""Read a Word file as nodes."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from gitdiff_sections.extract.docx.markup import FURNITURE_REFERENCES, Element, attribute, child, children, name_of
from gitdiff_sections.extract.docx.walk import REVISIONS, revisions_of
from gitdiff_sections.merge.word.copies import WordCopy, range_of
from gitdiff_sections.merge.word.nodes import FlowKind, FlowNode
from gitdiff_sections.merge.word.references import is_computed
from gitdiff_sections.model.origin import ParagraphId
from gitdiff_sections.wordml import fields
from gitdiff_sections.wordml.bits import Bit, Role, bits_of, boxes_in, object_key, wrapper_key
from gitdiff_sections.wordml.revisions import (
    CONTROL_RANGE_ENDS,
    CONTROL_REVISIONS,
    is_deletion,
    is_marker,
    is_struck,
    revisions_of_control,
)

_NOT_CONTENT = ("proofErr", "tblPr", "tblGrid", "tblPrEx", "trPr", "tcPr", "", *CONTROL_REVISIONS, *CONTROL_RANGE_ENDS)


def nodes_of(copy: WordCopy, untouched: dict[Element, str]) -> list[FlowNode]:
    """Those of the body. `untouched` has the key of each paragraph that need not be taken apart."""
    return _Reader(copy, untouched).flow(copy.package.body, copy.package.main)


@dataclass
class _Reader:
    """Of one body, cell, note or the like."""

    copy: WordCopy
    untouched: dict[Element, str]
    nodes: list[FlowNode] = field(default_factory=list)
    wrappers: list[FlowNode] = field(default_factory=list)
    open_fields: list[FlowNode] = field(default_factory=list)
    depth_in_code: int = 0  # fields whose code is being read; all but the first are a part of that code
    handed_on: tuple[Element, ...] = ()  # the revisions of the last mark, if they are those of the next paragraph

    def flow(self, container: Element, part: str, around: tuple[Element, ...] = ()) -> list[FlowNode]:
        for element in container:
            name = name_of(element)
            if name == "p":
                self._paragraph(element, part, around)
            elif name in ("tbl", "tr", "tc"):
                self.nodes.append(self._holder(element, part, name, (*around, *revisions_of(element))))
            elif name == "sdt":
                tags = Bit(Role.OPEN, element, (*around, *revisions_of_control(element)), is_block=True)
                self._bit(tags, part)
                for content in children(element, "sdtContent"):
                    self.flow(content, part, around)
                self._bit(tags._replace(role=Role.CLOSE), part)
            elif name in REVISIONS:
                self.flow(element, part, (*around, element))
            elif name == "sectPr":
                self.nodes.append(self._section(element, "last section", is_block=True))
            elif name not in _NOT_CONTENT:
                self._bit(Bit(Role.ANCHOR, element, is_block=True), part)
        return self.nodes

    def _holder(self, element: Element, part: str, key: str, revisions: tuple[Element, ...] = ()) -> FlowNode:
        inner = _Reader(self.copy, self.untouched).flow(element, part)
        rows = [own for own in inner if own.kind is FlowKind.HOLDER] if key == "tbl" else []
        if rows and all(own.revisions for own in rows) and len({own.is_struck for own in rows}) == 1:
            revisions = rows[0].revisions
        unit = next((own.unit for own in inner if own.unit), None)
        return FlowNode(FlowKind.HOLDER, key, element, self.copy, (), revisions, unit, is_block=True, inner=inner)

    def _section(self, element: Element, key: str, is_block: bool = False) -> FlowNode:
        package, stories = self.copy.package, {}
        for reference in (own for own in element if name_of(own) in FURNITURE_REFERENCES):
            if package.has(part := package.target(package.main, reference)):
                stories[f"{name_of(reference)} {attribute(reference, 'type') or 'default'}"] = part
        inner = [self._holder(package.xml(part), part, pages) for pages, part in sorted(stories.items())]
        return FlowNode(FlowKind.SECTION, key, element, self.copy, is_block=is_block, inner=inner)

    def _paragraph(self, element: Element, part: str, around: tuple[Element, ...]) -> None:
        line = ParagraphId(part, self.copy.package.paragraph_numbers(part)[element])
        key = self.untouched.get(element)
        start = self._add(
            FlowNode(FlowKind.UNTOUCHED if key else FlowKind.PARAGRAPH, key or "<paragraph>", element, self.copy)
        )
        start.unit, start.line, start.is_block = self.copy.text.first_unit_in(line), line, True
        if key:
            return
        units, first = self.copy.text.units_in(line), len(self.nodes)
        self.depth_in_code = offset = 0
        for bit in bits_of(element, around, False):
            done = len(self.nodes)
            self._bit(bit, part)
            for node in self.nodes[done:]:
                is_character = node.kind is FlowKind.CHARACTER
                while len(units) > 1 and units[0][0] < offset + (is_character or node.kind is FlowKind.OPEN):
                    del units[0]
                node.unit, node.line, node.offset = units[0][1] if units else None, line, offset
                offset += (is_character or name_of(node.element) == "sym") and not node.is_struck
            offset += len(bit.text) if done == len(self.nodes) and not is_struck(bit.revisions) else 0
        mark = (*around, *revisions_of(element))
        start.revisions = self._start_revisions(mark, self.nodes[first:], element)
        if (section := child(child(element, "pPr"), "sectPr")) is not None:
            self._add(node := self._section(section, "<section>"))
            node.revisions = mark

    def _start_revisions(
        self, mark: Sequence[Element], content: Sequence[FlowNode], element: Element
    ) -> tuple[Element, ...]:
        """A tracked mark stands for its own paragraph if all of that comes or goes, and else for the break after it."""
        received, self.handed_on = self.handed_on, ()
        own = list(received)
        for revision in mark:
            way = is_deletion(revision)
            carriers = [node.revisions for node in content if node.kind not in (FlowKind.ANCHOR, FlowKind.CLOSE)]
            has_it = [way in map(is_deletion, revisions) for revisions in carriers]
            # What somebody inserted in a deleted paragraph does not keep it.
            is_whole = all(has_it) or (way and any(has_it) and all(carriers))
            following = next((sibling for sibling in element.itersiblings() if not is_marker(sibling)), None)
            if is_whole and way not in map(is_deletion, received):
                own.append(revision)
            elif following is not None and name_of(following) == "p":
                self.handed_on += (revision,)
        return tuple(own)

    def _add(self, node: FlowNode) -> FlowNode:
        node.is_computed = any(
            is_computed(own.key.removeprefix("<field ")) for own in (*self.open_fields, *self.wrappers)
        )
        self.nodes.append(node)
        return node

    def _node(self, kind: FlowKind, key: str, bit: Bit) -> FlowNode:
        return self._add(FlowNode(kind, key, bit.element, self.copy, [bit], bit.revisions, is_block=bit.is_block))

    def _bit(self, bit: Bit, part: str) -> None:
        element, name = bit.element, name_of(bit.element)
        if bit.role is Role.CODE or (
            self.depth_in_code and bit.role in (Role.TEXT, Role.OBJECT) and bit.run is not None
        ):
            self._code(bit)
        elif bit.role is Role.TEXT:
            first = self._node(FlowKind.CHARACTER, bit.text[0], bit)
            self.nodes += [
                FlowNode(
                    FlowKind.CHARACTER,
                    own,
                    element,
                    self.copy,
                    first.bits,
                    bit.revisions,
                    is_computed=first.is_computed,
                )
                for own in bit.text[1:]
            ]
        elif bit.role is Role.OPEN and name in fields.SHORT_FIELDS:
            self.wrappers.append(
                self._node(FlowKind.OPEN, fields.short_key(element, self.copy.package.relations(part)), bit)
            )
        elif bit.role is Role.OPEN:
            self.wrappers.append(self._node(FlowKind.OPEN, f"<{wrapper_key(element)}>", bit))
        elif bit.role is Role.CLOSE:
            self._close(self.wrappers.pop(), bit)
        elif bit.role is Role.OBJECT or name == "altChunk":
            self._object(bit, part)
        elif name != "proofErr":
            self._node(FlowKind.ANCHOR, f"{name} {self.copy.anchors.get(range_of(element), '')}", bit).revisions = ()

    def _object(self, bit: Bit, part: str) -> None:
        element = bit.element
        shown = element.iter("{*}blip", "{*}imagedata", "{*}altChunk")
        pictures = sorted({self.copy.content_key(self.copy.package.target(part, own)) for own in shown})
        node = self._node(FlowKind.OBJECT, object_key(element) + "".join(pictures), bit)
        if (note := self.copy.note_of(element)) is not None and part == self.copy.package.main:
            node.inner = [self._holder(note, self.copy.package.part_of(note), "note")]
        else:
            node.inner = [self._holder(box, part, f"box {at}") for at, box in enumerate(boxes_in(element))]

    def _close(self, opener: FlowNode, bit: Bit) -> None:
        opener.partner = closer = self._node(FlowKind.CLOSE, f"</{opener.key[1:]}", bit)
        closer.partner, closer.revisions = opener, opener.revisions

    def _code(self, bit: Bit) -> None:
        kind = fields.mark_of(bit.element)
        if self.depth_in_code and (kind != "end" or self.depth_in_code > 1):
            opener = self.open_fields[-1]
            opener.bits = [*opener.bits, bit]
            self.depth_in_code += (kind == "begin") - (kind == "end") - (kind == "separate" and self.depth_in_code == 1)
            opener.key = fields.long_key(
                [own.element for own in opener.bits if opener.is_struck or not is_struck(own.revisions)]
            )
        elif kind == "begin":
            self.open_fields.append(self._node(FlowKind.OPEN, "<field>", bit))
            self.depth_in_code = 1
        elif kind == "end" and self.open_fields:
            self.depth_in_code = 0
            self._close(self.open_fields.pop(), bit)
        else:
            self._node(FlowKind.OBJECT, f"<code {kind or bit.element.text}>", bit)
