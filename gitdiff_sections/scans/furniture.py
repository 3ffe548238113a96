"""Hold a scan's headers and footers against those of the other version."""

from collections.abc import Iterator

from rapidfuzz import fuzz

from gitdiff_sections.model import AsideKind, Document, Doubt, SetAside, Token, spell
from gitdiff_sections.model.unread import union
from gitdiff_sections.scans.pages import stored, upright
from gitdiff_sections.scans.words import has_figures_of, outline_of

_RUNNING = (AsideKind.HEADER, AsideKind.FOOTER)


_ALIKE = 70  # rapidfuzz ratio


_FEWEST_LETTERS = 12  # of a header that only the scan has; less is a speck or a page number


_BAND = 30  # points on each side of the first or the last line


def unseen_furniture(agreed: Document, scan: Document) -> Iterator[Doubt]:
    """A header counts as there if some page shows each of its words, and each figure exactly."""
    words = [word for page in scan.scans for word in page.words]
    printed = " ".join([*(word.text for word in words), *(item.text for item in scan.set_aside)])
    letters, page = outline_of(printed), scan.scans[len(scan.scans) // 2]
    for kind, value in dict.fromkeys((item.kind, item.value) for item in agreed.set_aside if item.kind in _RUNNING):
        if not (has_figures_of(value, printed) and all(outline_of(word) in letters for word in value.split())):
            left, top, right, bottom = union(upright(word.box, page.angle) for word in page.words)
            edge = top if kind is AsideKind.HEADER else bottom
            yield Doubt(
                page.page, stored((left, edge - _BAND, right, edge + _BAND), page.angle), f"{kind}:", value, "", ""
            )


def set_aside_of(agreed: Document, scan: Document) -> Iterator[tuple[SetAside, list[Token]]]:
    known = outline_of(spell(agreed.tokens))
    yield from agreed.reading.set_aside
    for item, tokens in scan.reading.set_aside:
        letters = outline_of(item.value)
        if item.kind in _RUNNING and len(letters) >= _FEWEST_LETTERS and fuzz.partial_ratio(letters, known) < _ALIKE:
            yield item, tokens
