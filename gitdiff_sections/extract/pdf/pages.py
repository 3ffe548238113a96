"""Read all the pages of a PDF. A long one is shared out over the cores."""

from collections.abc import Iterator
from contextlib import ExitStack
from itertools import pairwise
from typing import Any

import pymupdf

from gitdiff_sections.extract.pdf import overlays
from gitdiff_sections.extract.pdf.file import open_pdf, unrotated
from gitdiff_sections.extract.pdf.graphics import Graphics, Resources
from gitdiff_sections.extract.pdf.layouts import layout_of
from gitdiff_sections.extract.pdf.legibility import appearance, obstacle
from gitdiff_sections.extract.pdf.margin_comments import take_margin_comments
from gitdiff_sections.extract.pdf.objects import Digests
from gitdiff_sections.extract.pdf.page import Page, read_page
from gitdiff_sections.extract.pdf.pictures import is_only_a_mark, shown_pictures
from gitdiff_sections.model import Kind
from gitdiff_sections.runtime.progress import progress
from gitdiff_sections.runtime.workers import FORKS, hand_out

_FEWEST_PAGES = 15 if FORKS else 200  # that repay the start of a worker


def read_pages(file: Any, data: bytes, cores: int) -> list[Page]:
    """`file` is `data`, opened."""
    count = file.page_count
    processes = max(1, min(cores, count // _FEWEST_PAGES))
    shares = [range(*ends) for ends in pairwise(at * count // processes for at in range(processes + 1))]
    pages: list[Page] = []
    with ExitStack() as stack:
        waiting = hand_out(_read_share, {at: (data, share) for at, share in enumerate(shares) if at}, stack)
        advance = stack.enter_context(progress("Reading pages", count))
        for at, share in enumerate(shares):
            read = waiting[at]() if at in waiting else None
            for page in read or _read_each(file, share):
                pages.append(page)
                advance()
    return pages


def _read_share(job: tuple[bytes, range]) -> list[Page] | None:
    """None if MuPDF met damage. It mends the whole file then, which the process that goes on with it must see too."""
    data, share = job
    with open_pdf(data) as file:
        pages = list(_read_each(file, share))
        return None if file.is_repaired or any(page.damaged for page in pages) else pages


def _read_each(file: Any, numbers: range) -> Iterator[Page]:
    digests, shared = Digests(file), dict[int, Resources]()
    return (_read(file[number], digests, shared) for number in numbers)


def _read(source: Any, digests: Digests, shared: dict[int, Resources]) -> Page:
    with unrotated(source):
        pymupdf.TOOLS.reset_mupdf_warnings()
        graphics = Graphics(source, shared)
        page = read_page(source, graphics)
        if page.damaged:
            shared.clear()  # the next page may meet the same damage
        page.obstacle = obstacle(source, page, graphics)
        if not page.obstacle:
            take_margin_comments(page, graphics.paths, graphics.bounds[2])
            page.pictures = shown_pictures(source, graphics)
            page.overlays += [
                overlays.Overlay(Kind.PICTURE, picture.name, pymupdf.Rect(box))
                for box, picture in page.pictures
                if not is_only_a_mark(box)
            ]
        if graphics.has_annotations:
            page.overlays += [*overlays.fields(source), *overlays.comments(source)]
    page.appearance = appearance(source) if page.obstacle else ""
    page.layout = layout_of(source, page, graphics, digests)
    return page
