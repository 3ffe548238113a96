"""An included file is guarded as a document of its own, but without its include it is no longer published."""

import re
from collections.abc import Iterator

from gitdiff_sections.guard.findings import finding_on
from gitdiff_sections.model import Comparison, Document, Finding, Kind, Token
from gitdiff_sections.model.formats import DOCUMENT_SUFFIXES
from gitdiff_sections.model.pointers import INCLUDE
from gitdiff_sections.text.wording import name_of


def removed_includes(comparison: Comparison) -> Iterator[Finding]:
    """It only warns if another include took its place, as when a file is renamed, or if the file is no document."""
    before, after = _included(comparison.old), _included(comparison.new)
    for change in comparison.changes if before - after else ():
        successors = len(set(filter(None, (_target(word) for own in change.new for word in own.words))) - before)
        for section in change.old if change.edits else ():
            gone = [own for own in dict.fromkeys(map(_target, section.words)) if own and own not in after]
            for target in gone:
                rule = "removed" if _is_document(target) and successors < len(gone) else "item-removed"
                yield finding_on(rule, f"{name_of(section)} no longer includes {target}", [section], change.new)


def _included(document: Document | None) -> set[str]:
    link = Kind.LINK
    return {_target(word) for word in (document.tokens if document else ()) if word.kind is link} - {""}


def _target(word: Token) -> str:
    is_include = word.kind is Kind.LINK and word.text.startswith(f"<{INCLUDE}") and not word.block.private
    return word.text[1:-1].removeprefix(INCLUDE) if is_include else ""


def _is_document(target: str) -> bool:
    """Unlike a site's widget or a listing. LaTeX and Sphinx leave the ending out."""
    ending = re.search(r"(?<=\w)\.[A-Za-z]+\b", target)
    return not ending or ending[0].lower() in DOCUMENT_SUFFIXES
