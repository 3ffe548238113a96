"""A comparison as a PDF to read or print."""

import os
from contextlib import ExitStack
from typing import Any

import pymupdf

from gitdiff_sections.export.pdf.blackline import blackline_html
from gitdiff_sections.export.pdf.cover import cover
from gitdiff_sections.export.pdf.places import Places
from gitdiff_sections.export.pdf.privacy import keep_what_draws, opened_for
from gitdiff_sections.export.pdf.sheets import add_sheets
from gitdiff_sections.export.pdf.typesetting import PageBox, typeset
from gitdiff_sections.export.readback import require_nothing_private
from gitdiff_sections.extract.pdf.file import PASSWORD_VARIABLE, open_pdf
from gitdiff_sections.model import Audience, Comparison, Document, Format
from gitdiff_sections.model.outward import Outward
from gitdiff_sections.render import ranking, summary
from gitdiff_sections.render.safe import one_line
from gitdiff_sections.text.wording import name_of

_ABOVE = 30  # points of the page that a link shows above its target


def pdf_redline(outward: Outward, audience: Audience) -> bytes:
    comparison = outward.comparison
    old, new = comparison.old, comparison.new
    sides = [side for side in (old, new) if side]
    has_pages = (
        len(sides) == 2 and all(side.format is Format.PDF for side in sides) and not _edits_attachment(comparison)
    )
    with ExitStack() as stack:

        def opened(document: Document) -> Places:
            return Places(document, stack.enter_context(opened_for(audience, document.content)))

        crops, paper = pymupdf.Archive(), pymupdf.paper_rect("a4-l" if has_pages else "a4")
        scan = opened(comparison.scan) if comparison.scan else None
        file, entries = typeset(cover(comparison, scan, crops), paper, bars=False, pictures=crops)
        if old and new and has_pages:
            places = add_sheets(file, comparison, opened(old), opened(new), audience)
        else:
            places = _add_blackline(file, comparison)
        for at, place in places.items():
            if entry := entries.get(f"entry{at}"):
                file[entry.page].insert_link(_destination(place) | {"from": entry.box})
        file.set_toc(_bookmarks(comparison, places))
        file.set_metadata({"title": f"Changes to {summary.document_title(comparison)}"})
        if not audience.sees_private_matter:
            keep_what_draws(file)
        password = os.environ.get(PASSWORD_VARIABLE, "") if any(side.is_secret for side in sides) else ""
        lock = {"encryption": pymupdf.PDF_ENCRYPT_AES_256, "user_pw": password, "owner_pw": password}
        saved: bytes = file.tobytes(garbage=1, deflate=True, use_objstms=True, **(lock if password else {}))
    if outward.withheld:
        require_nothing_private(_text_of(saved), outward.withheld, [comparison])
    return saved


def _edits_attachment(comparison: Comparison) -> bool:
    """It has no pages among those of its document."""
    changes = (change for change in comparison.changes if change.notable)
    openings = (section.title_words or section.words for own in changes for section in (*own.old, *own.new))
    return any(words and words[0].origin and words[0].origin.part for words in openings)


def _text_of(saved: bytes) -> str:
    with open_pdf(saved) as file:
        notes = (own.info["content"] for page in file for own in page.annots([pymupdf.PDF_ANNOT_TEXT]))
        return "".join([*(page.get_textpage(pymupdf.INFINITE_RECT()).extractText() for page in file), *notes])


def _add_blackline(file: Any, comparison: Comparison) -> dict[int, PageBox]:
    before = file.page_count
    pages, starts = typeset(blackline_html(comparison), pymupdf.paper_rect("a4"), bars=True)
    file.insert_pdf(pages)
    for page in file.pages(before):
        page.insert_text(
            (page.rect.width / 2 - 12, page.rect.height - 28), f"{page.number + 1} / {len(file)}", fontsize=8
        )
    return {
        int(name.removeprefix("change")): place._replace(page=place.page + before) for name, place in starts.items()
    }


def _destination(place: PageBox) -> dict[str, Any]:
    return {"kind": pymupdf.LINK_GOTO, "page": place.page, "to": pymupdf.Point(0, max(0, place.box.y0 - _ABOVE))}


def _bookmarks(comparison: Comparison, places: dict[int, PageBox]) -> list[list[Any]]:
    entries: list[list[Any]] = [[1, "List of changes", 1]]
    levels: list[int] = []
    for at, place in sorted(places.items()):
        change = comparison.changes[at]
        level = max(1, change.section.level)
        levels = [*(above for above in levels if above < level), level]
        title = f"{ranking.MARKS.get(ranking.category(change), '')} {name_of(change.section)}"
        entries.append([len(levels), one_line(title.strip()), place.page + 1, _destination(place)])
    return entries
