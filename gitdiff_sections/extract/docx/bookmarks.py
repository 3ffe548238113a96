"""What a cross-reference points to. Word names its bookmarks anew at will, so a target is known by its place."""

import sys
from functools import cached_property
from typing import NamedTuple

from gitdiff_sections.extract.docx.markup import Element, ancestor, attribute, is_inside, name_of, tags
from gitdiff_sections.extract.docx.package import Package
from gitdiff_sections.extract.traces import shown_or_hashed
from gitdiff_sections.model import Origin, Private, Trace
from gitdiff_sections.text.words import fold_shapes

_PARTS = tags("p", "t", "sym", "instrText", "bookmarkStart", "bookmarkEnd")


class _Bookmark(NamedTuple):
    line: int  # of the paragraph in which it starts
    texts: list[Element]  # with its symbols and the code of its fields, whose text is not known here


class Bookmarks:
    def __init__(self, package: Package) -> None:
        self._package = package

    @cached_property
    def _by_name(self) -> dict[str, _Bookmark]:
        lines = self._package.paragraph_numbers(self._package.main)
        found: dict[str, _Bookmark] = {}
        unended: dict[str | None, _Bookmark] = {}
        line = 0
        for element in self._package.xml(self._package.main).iter(*_PARTS):
            name = name_of(element)
            if name == "p":
                line = lines[element]
            elif name == "bookmarkStart":
                paragraph = ancestor(element, "p")
                unended[attribute(element, "id")] = own = _Bookmark(
                    line + 1 if paragraph is None else lines[paragraph], []
                )
                found.setdefault((attribute(element, "name") or "").casefold(), own)
            elif name == "bookmarkEnd":
                unended.pop(attribute(element, "id"), None)
            elif unended and not is_inside(element, "moveFrom", "del", "Fallback"):
                for bookmark in unended.values():
                    bookmark.texts.append(element)
        return found

    def trace(self, name: str, quoted: str | None, here: Origin) -> Trace:
        """`quoted` is what a field has stored of the bookmark's text. Word puts the present text there as it prints."""
        bookmark = self._by_name.get(name.casefold())
        if bookmark and quoted is not None and all(name_of(own) == "t" for own in bookmark.texts):
            text = fold_shapes("".join(own.text or "" for own in bookmark.texts))
            if _letters(text) != _letters(quoted):
                what = "the text that a cross-reference will show"
                return Trace(what, shown_or_hashed(text), here, may_go=True, private=Private.STORED)
        target = Origin(bookmark.line, sys.maxsize, part=self._package.main) if bookmark else Origin(0)
        return Trace("a cross-reference", "", here, goes_with_text=True, may_go=True, target=target)


def _letters(text: str) -> list[str]:
    """A field may ask for other capitals."""
    return [letter for letter in text.casefold() if not letter.isspace() and letter != "-"]
