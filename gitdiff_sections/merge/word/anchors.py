"""Bookmarks, comments and the ranges of moves. Each is known by what it is, and has other ids in each file."""

from collections.abc import Sequence
from itertools import count

from lxml import etree

from gitdiff_sections.extract.docx.comments import threads_of
from gitdiff_sections.extract.docx.markup import Element, attribute, children, is_true, name_of, tags
from gitdiff_sections.merge.word.copies import WordCopy, range_of
from gitdiff_sections.merge.word.joined import Joined, everything_in
from gitdiff_sections.merge.word.nodes import FlowKind
from gitdiff_sections.merge.word.result import Result
from gitdiff_sections.wordml.editing import drop, tag
from gitdiff_sections.wordml.package import EditablePackage, written

_RANGES = tags(
    *(
        name + end
        for name in ("bookmark", "commentRange", "perm", "moveFromRange", "moveToRange")
        for end in ("Start", "End")
    )
)
_W14, _W15 = (f"http://schemas.microsoft.com/office/word/{year}/wordml" for year in (2010, 2012))
_THREADS_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.commentsExtended+xml"
_THREADS_RELATION = "http://schemas.microsoft.com/office/2011/relationships/commentsExtended"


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
            if (comment := node.copy.comments.get(attribute(node.element, "id"))) is not None and "comment" in name_of(
                element
            ):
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
        self._join_threads()

    def _join_threads(self) -> None:
        """Which comment answers which, and which are marked as done."""
        result, package = self._result, self._result.package
        comments = {attribute(own, "id"): own for own in children(package.root_of("comments"), "comment")}
        base, ours, theirs = (self._threads(own) for own in (result.base, *result.sides))
        joined = base | theirs | {key: own for key, own in ours.items() if own != base.get(key) or key not in theirs}
        joined = {key: own for key, own in joined.items() if key in comments}
        if joined == ours or not (ours or any(own != (key, False) for key, own in joined.items())):
            return
        taken = {attribute(own, "paraId") for part in package.stories() for own in package.xml(part).iter("{*}p")}
        free = (own for number in count(1) if (own := f"{number:08X}") not in taken)
        lasts = {key: next(reversed(list(comments[key].iter("{*}p"))), None) for key in joined}
        _declare_ignorable(result.package.edit_or_add("comments"))
        ids = {key: attribute(own, "paraId") or next(free) for key, own in lasts.items()}
        links = etree.Element(f"{{{_W15}}}commentsEx", nsmap={"w15": _W15})
        for key, (first, is_done) in joined.items():
            if (last := lasts[key]) is not None:
                last.set(f"{{{_W14}}}paraId", ids[key])
            parent = {"paraIdParent": ids[first]} if first != key and first in ids else {}
            values = {"paraId": ids[key], **parent, "done": str(int(is_done))}
            etree.SubElement(links, f"{{{_W15}}}commentEx", {f"{{{_W15}}}{name}": own for name, own in values.items()})
        if part := package.part("commentsExtended"):
            package.edit(part)[:] = list(links)
        else:
            part = package.add("word/commentsExtended.xml", written(links), _THREADS_TYPE)
            package.relate(package.main, _THREADS_RELATION, part)

    def _threads(self, source: WordCopy) -> dict[str, tuple[str, bool]]:
        """By their ids here: for each comment the first of its thread, and whether it is done."""
        root, links = source.package.root_of("comments"), source.package.root_of("commentsExtended")
        done = {attribute(own, "paraId") for own in children(links, "commentEx") if is_true(own, "done")}
        found = {}
        for thread in () if root is None else threads_of(root, links):
            keys = [source.anchors["comment", attribute(own, "id")] for own in thread]
            ids = [
                self._ids.get(
                    f"{key} of theirs" if key in self._rivals and source is self._result.sides[1] else key, ""
                )
                for key in keys
            ]
            for number, comment in zip(ids, thread, strict=True):
                found[number] = ids[0], any(attribute(own, "paraId") in done for own in comment.iter("{*}p"))
        return found


def _marked(package: EditablePackage) -> set[str | None]:
    return {attribute(own, "id") for part in package.stories() for own in package.xml(part).iter("{*}commentReference")}


def _declare_ignorable(root: Element) -> None:
    """Word 2007 knows no ids of paragraphs."""
    key = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Ignorable"
    if _W14 not in root.nsmap.values():
        prefixes = ["w14", *filter(None, root.nsmap)]
        etree.cleanup_namespaces(root, top_nsmap={"w14": _W14}, keep_ns_prefixes=prefixes)
        root.set(key, f"{root.get(key, '')} w14".strip())
