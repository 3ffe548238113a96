"""Which comment answers which, and which are marked as done."""

from collections.abc import Callable
from itertools import count
from typing import NamedTuple

from lxml import etree

from gitdiff_sections.extract.docx.comments import threads_of
from gitdiff_sections.extract.docx.markup import Element, attribute, children, is_true
from gitdiff_sections.merge.word.copies import WordCopy
from gitdiff_sections.merge.word.result import Result
from gitdiff_sections.wordml.package import EditablePackage, written

_W14, _W15 = (f"http://schemas.microsoft.com/office/word/{year}/wordml" for year in (2010, 2012))
_THREADS_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.commentsExtended+xml"
_THREADS_RELATION = "http://schemas.microsoft.com/office/2011/relationships/commentsExtended"


CommentId = Callable[[WordCopy, Element], str]  # the id in the result of a comment of one of the files


class _Link(NamedTuple):
    first: str  # of its thread
    is_done: bool


def join_threads(result: Result, comment_id: CommentId) -> None:
    comments = {attribute(own, "id"): own for own in children(result.package.root_of("comments"), "comment")}
    base, ours, theirs = (_links(own, comment_id) for own in (result.base, *result.sides))
    joined = base | theirs | {key: own for key, own in ours.items() if own != base.get(key) or key not in theirs}
    joined = {key: own for key, own in joined.items() if key in comments}
    if joined != ours and (ours or any(own != (key, False) for key, own in joined.items())):
        _write(result.package, joined, comments)


def _links(source: WordCopy, comment_id: CommentId) -> dict[str, _Link]:
    root, links = source.package.root_of("comments"), source.package.root_of("commentsExtended")
    done = {attribute(own, "paraId") for own in children(links, "commentEx") if is_true(own, "done")}
    return {
        comment_id(source, comment): _Link(
            comment_id(source, thread[0]), any(attribute(own, "paraId") in done for own in comment.iter("{*}p"))
        )
        for thread in (() if root is None else threads_of(root, links))
        for comment in thread
    }


def _write(package: EditablePackage, joined: dict[str, _Link], comments: dict[str | None, Element]) -> None:
    """Word knows a comment here by the id of its last paragraph."""
    taken = {attribute(own, "paraId") for part in package.stories() for own in package.xml(part).iter("{*}p")}
    free = (own for number in count(1) if (own := f"{number:08X}") not in taken)
    lasts = {key: next(reversed(list(comments[key].iter("{*}p"))), None) for key in joined}
    _declare_ignorable(package.edit_or_add("comments"))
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


def _declare_ignorable(root: Element) -> None:
    """Word 2007 knows no ids of paragraphs."""
    key = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Ignorable"
    if _W14 not in root.nsmap.values():
        prefixes = ["w14", *filter(None, root.nsmap)]
        etree.cleanup_namespaces(root, top_nsmap={"w14": _W14}, keep_ns_prefixes=prefixes)
        root.set(key, f"{root.get(key, '')} w14".strip())
