"""Where a section or its edits stand, for a reader who has the file open: on which pages, or from which line."""

from collections.abc import Iterable

from gitdiff_sections.model import Cause, Change, Edit, Op, Section, Token
from gitdiff_sections.text.wording import page_list


def place_of(section: Section) -> str:
    if section.page:
        return _named([section.page, *(word.page for word in section.words)])
    first = next(iter(section.title_words or section.words), None)
    return line_of(first) if first and section.line else ""


def place_of_edits(change: Change) -> str:
    """The pages of the new version that have an edit or, for a deletion, the word before it."""
    page = change.section.page
    if not (page and change.old and change.new):
        return place_of(change.section)
    pages = [page if change.retitled else None]
    for edit in change.edits:
        if edit.op is not Op.DELETE:
            page = last_page(change, edit) or page
        if edit.op is not Op.EQUAL and edit.cause is not Cause.RENUMBERED:
            pages += [word.page for word in change.tokens_of([edit])] if edit.op is Op.INSERT else [page]
    return _named(pages) if any(pages) else place_of(change.section)


def last_page(change: Change, edit: Edit) -> int | None:
    """Of an edit of its body."""
    words = change.tokens_of([edit]) if edit.page else []
    return words[-1].page if words else edit.page


def line_of(token: Token) -> str:
    """A place in a part of a file is a count of paragraphs, which Word does not show."""
    origin = token.origin
    is_in_a_part = origin and origin.part.rpartition("/")[2]
    return f"line {token.block.line}" if token.block.line and not is_in_a_part else ""


def _named(pages: Iterable[int | None]) -> str:
    return page_list(sorted(set(filter(None, pages))), "p.", "pp.")
