"""Bookmarks, comments and the ranges of moves. Each is known by what it is, and has other ids in each file."""

from collections.abc import Sequence

from gitdiff_sections.extract.docx.markup import Element, attribute, children, name_of, tags
from gitdiff_sections.merge.word.copies import WordCopy, range_of
from gitdiff_sections.merge.word.joined import Joined, everything_in
from gitdiff_sections.merge.word.nodes import FlowKind
from gitdiff_sections.merge.word.result import Result
from gitdiff_sections.merge.word.threads import join_threads
from gitdiff_sections.wordml.editing import drop, tag
from gitdiff_sections.wordml.package import EditablePackage
from gitdiff_sections.wordml.revisions import MOVE_RANGES

_RANGES = tags(
    *MOVE_RANGES, "bookmarkStart", "bookmarkEnd", "commentRangeStart", "commentRangeEnd", "permStart", "permEnd"
)


class AnchorWriter:
    def __init__(self, result: Result, body: Sequence[Joined]) -> None:
        self._result = result
        anchors = [own for own in everything_in(body) if own.node.kind is FlowKind.ANCHOR]
        self._standing = {own.node.key for own in anchors if not own.is_gone}
        self._ids = {key: number or "" for (_, number), key in result.sides[0].anchors.items()}
        # Both sides may have given one name to two moves, or have made one remark in two places.
        alone = [
            {own.node.key for own in anchors if own.is_added_by(side) and not own.sides[1 - side]} for side in (0, 1)
        ]
        rivals = {key.partition(" ")[2] for key in alone[0] & alone[1] if not key.startswith("bookmark")}
        self._rivals = rivals - set(result.base.anchors.values())
        self._written: set[tuple[str, str]] = set()

    def element(self, own: Joined, is_tracked: bool) -> Element | None:
        """What a tracked change removes keeps its anchors."""
        node = own.node
        if own.is_gone and (not is_tracked or node.key in self._standing):
            return None
        element, key = self._result.adopt(node.copy, node.element), node.copy.anchors.get(range_of(node.element))
        if key is None:
            return element
        if key in self._rivals and not own.sides[0]:
            key += " of theirs"
            if name := attribute(element, "name"):
                element.set(tag("name"), f"{name}b")
        if (name_of(element), key) in self._written:
            return None
        self._written.add((name_of(element), key))
        if key not in self._ids:
            self._ids[key] = self._result.reviser.fresh_id()
            comment = node.copy.comments.get(attribute(node.element, "id"))
            if comment is not None and range_of(element)[0] == "comment":
                self._bring(node.copy, comment, self._ids[key])
        element.set(tag("id"), self._ids[key])
        return element

    def _bring(self, source: WordCopy, comment: Element, number: str) -> None:
        root = self._result.package.edit_or_add("comments")
        copy = self._result.adopt(source, comment, self._result.package.part_of(root))
        copy.set(tag("id"), number)
        root.append(copy)

    def finish(self) -> None:
        """A range that lost one end loses the other, and a comment goes with its mark."""
        package = self._result.package
        for part in package.stories():
            ends: dict[tuple[str, str | None], list[Element]] = {}
            for end in package.xml(part).iter(*_RANGES):
                ends.setdefault(range_of(end), []).append(end)
            for lone in (own[0] for own in ends.values() if len(own) == 1) if package.is_changed(part) else ():
                drop(lone)
        ours, marks = _marked(self._result.sides[0].package), _marked(package)
        for comment in children(package.root_of("comments"), "comment"):
            if attribute(comment, "id") in ours - marks:
                self._result.package.edit_or_add("comments").remove(comment)
        join_threads(self._result, self._comment_id)

    def _comment_id(self, source: WordCopy, comment: Element) -> str:
        """That which it has in the result."""
        key = source.anchors["comment", attribute(comment, "id")]
        return self._ids.get(f"{key} of theirs" if key in self._rivals and source is self._result.sides[1] else key, "")


def _marked(package: EditablePackage) -> set[str | None]:
    return {attribute(own, "id") for part in package.stories() for own in package.xml(part).iter("{*}commentReference")}
