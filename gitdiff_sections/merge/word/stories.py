"""Notes, text boxes, headers and footers. One that no side changed stays as it is."""

from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy

from lxml import etree

from gitdiff_sections.extract.docx.markup import Element, name_of
from gitdiff_sections.merge.word.joined import Joined
from gitdiff_sections.merge.word.layers import Layers
from gitdiff_sections.merge.word.nodes import FlowKind, FlowNode
from gitdiff_sections.merge.word.result import Result
from gitdiff_sections.wordml.package import RELATION_TYPE, note_key, used_relations, written

Fill = Callable[[Element, Sequence[Joined], str], None]


class Stories:
    def __init__(self, result: Result, fill: Fill, layers: Layers) -> None:
        self._result, self._fill, self._layers = result, fill, layers
        self._unused = result.package.notes_in_use()  # those of ours whose marks are not written yet
        self._furniture: dict[tuple[object, ...], str] = {}  # the part for each three that are joined
        self._relations = {part: used_relations(result.package.xml(part)) for part in result.package.stories()}

    def refill(self, container: Element, story: Joined, source: FlowNode, part: str) -> None:
        """`container` is a copy of what `source` holds."""
        if not (source.copy is self._result.sides[0] and self._is_as_ours(story)):
            self._result.package.edit(part)
            self._fill(container, story.inner, part)

    def _is_as_ours(self, story: Joined) -> bool:
        markups = {etree.tostring(own.element).partition(b">")[2] for own in story.nodes}
        is_kept = all(own.base and all(own.sides) and own.moved_by is None for own in story.walk())
        objects = (own for own in story.walk() if own.node.kind is FlowKind.OBJECT)
        return (
            is_kept
            and len(markups) == 1
            and all(len({node.copy.meaning(node.element) for node in own.nodes}) == 1 for own in objects)
        )

    def note(self, own: Joined, source: FlowNode) -> Element:
        """Returns its mark."""
        result, package = self._result, self._result.package
        key = note_key(source.element)
        if source.copy is result.sides[0] and (note := self._unused.pop(key, None)) is not None:
            self.refill(note, own.inner[0], source, package.part_of(note))
            return deepcopy(source.element)
        mark = result.adopt_anew(source.copy, source.element, package.main)
        root = package.edit_or_add(name_of(mark).replace("Reference", "s"))
        self._fill(root[-1], own.inner[0].inner, package.part_of(root))
        return mark

    def references(self, section: Joined) -> Iterator[Element]:
        """To its headers and footers."""
        package = self._result.package
        stories = [own for own in section.inner if self._layers.on(own) is not None]
        for pages, story in {own.node.key: own for own in stories}.items():
            name, kind = pages.split()
            key = tuple(own and own.element for own in (story.base, *story.sides))
            if key not in self._furniture:
                self._furniture[key] = self._write_furniture(story, name.removesuffix("Reference"))
            yield package.furniture_reference(self._furniture[key], name, kind)

    def _write_furniture(self, story: Joined, kind: str) -> str:
        package, source = self._result.package, story.node
        part = source.copy.package.part_of(source.element)
        if source.copy is self._result.sides[0] and part not in self._furniture.values():
            self.refill(package.xml(part), story, source, part)
            return part
        root = deepcopy(source.element)
        del root[:]
        part = package.add(part, written(root), source.copy.package.content_type(part))
        package.relate(package.main, RELATION_TYPE.format(kind), part)
        self._fill(package.edit(part), story.inner, part)
        return part

    def finish(self) -> None:
        """What nothing refers to any more is left out."""
        package = self._result.package
        package.drop_unused(self._unused)
        idle = {part: used - used_relations(package.xml(part)) for part, used in self._relations.items()}
        if any(idle.values()):
            package.keep_only(lambda part: package.relations(part).keys() - idle.get(part, set()))
