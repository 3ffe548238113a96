"""A comparison as a Word file with tracked changes."""

from collections.abc import Sequence
from typing import NamedTuple

from lxml import etree

from gitdiff_sections.export.outward import private_matter
from gitdiff_sections.export.readback import refusal, require_nothing_private
from gitdiff_sections.export.word.clean import clean_redline
from gitdiff_sections.export.word.comments import outside_remarks
from gitdiff_sections.export.word.redline import TrackedRedline
from gitdiff_sections.export.word.stored_data import keep_what_shows
from gitdiff_sections.extract.docx import read_docx
from gitdiff_sections.extract.docx.chunks import has_chunks
from gitdiff_sections.extract.docx.package import Package
from gitdiff_sections.model import Audience, Document, Format, Private
from gitdiff_sections.model.outward import Outward
from gitdiff_sections.wordml.comments import add_comments
from gitdiff_sections.wordml.package import WORD_TYPE, EditablePackage

_MAIN_TYPES = {
    ".docx": WORD_TYPE.format("document.main"),
    ".dotx": WORD_TYPE.format("template.main"),
    ".docm": "application/vnd.ms-word.document.macroEnabled.main+xml",
    ".dotm": "application/vnd.ms-word.template.macroEnabledTemplate.main+xml",
}


class WordRedline(NamedTuple):
    content: bytes
    left_out: int  # stored parts
    pending_authors: Sequence[str]  # those whose changes stay pending
    replaced_authors: Sequence[str]  # those whose changes go out as ours


def word_redline(
    outward: Outward, audience: Audience, author: str, notes: Sequence[str] = (), ending: str = ".docx"
) -> WordRedline:
    """The notes become a comment at the start."""
    comparison = outward.comparison
    old, new = comparison.old, comparison.new
    left_out, pending_authors, replaced_authors = 0, [], []
    if old and new and _can_be_tracked(old) and _can_be_tracked(new):
        redline = TrackedRedline(comparison, audience, author)
        redline.add_comments(notes)
        pending_authors, replaced_authors = redline.pending_authors, redline.replaced_authors
        _make_fit_to_open(redline.package, ending)
        left_out = 0 if audience.sees_private_matter else keep_what_shows(redline.package)
        redline.require_both_files(saved := redline.package.save())
    else:
        package, reviser = clean_redline(comparison, author)
        add_comments(package, reviser, [(None, note) for note in (*notes, *outside_remarks(comparison))])
        _make_fit_to_open(package, ending)
        saved = package.save()
    if outward.withheld:
        _require_nothing_private(
            saved, outward, audience._replace(commenters=audience.commenters | {author.strip().casefold()})
        )
    return WordRedline(saved, left_out, pending_authors, replaced_authors)


def _can_be_tracked(version: Document) -> bool:
    """Word tracks nothing inside an embedded document that it has not merged yet."""
    return version.format is Format.WORD and not has_chunks(Package(version.content))


def _require_nothing_private(saved: bytes, outward: Outward, audience: Audience) -> None:
    for piece in private_matter(read_docx(saved), audience):
        if piece.kind in (Private.COMMENT, Private.HIDDEN):
            raise refusal(f"it would hold private matter: {piece.kind}s")
    package = EditablePackage(saved)
    parts = (name for name in package.names if name.endswith((".xml", ".rels")) and name != package.part("comments"))
    elements = (element for name in parts for element in package.xml(name).iter(etree.Element))
    texts = ((element.text or "") + element.get("Target", "") + element.get("descr", "") for element in elements)
    require_nothing_private("".join(texts), outward.withheld, [outward.comparison])


def _make_fit_to_open(package: EditablePackage, ending: str) -> None:
    """Word refuses a file whose type is not that of its ending. And a file can tell Word not to show its changes."""
    ending = ending if ending in _MAIN_TYPES else ".docx"
    if package.content_type(package.main) != _MAIN_TYPES[ending]:
        package.set_content_type(package.main, _MAIN_TYPES[ending])
    for macros in [] if ending.endswith("m") else package.related(package.main, "vbaProject"):
        package.remove(macros)
    if settings := package.part("settings"):
        etree.strip_elements(package.edit(settings), "{*}revisionView")
