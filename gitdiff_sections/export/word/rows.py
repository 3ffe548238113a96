"""Pair the rows of two tables, and the cells of two rows."""

from collections import Counter
from collections.abc import Iterator, Sequence

from gitdiff_sections.export.word.gaps import Anchor
from gitdiff_sections.export.word.version import WordVersion
from gitdiff_sections.extract.counters import integer
from gitdiff_sections.extract.docx.markup import Element, child, properties
from gitdiff_sections.extract.docx.tables import MOST_COLUMNS
from gitdiff_sections.text.sequences import heaviest_increasing
from gitdiff_sections.wordml.bits import holds_only_text, parts_of
from gitdiff_sections.wordml.pairs import Pair, filled


def votes(version: WordVersion, old: Element, candidates: dict[Element, int]) -> Counter[int]:
    """For the candidates in which the words of an old table, row or cell have stayed."""
    paragraphs = Counter(piece.twin.paragraph for piece in version.pieces_in(old) if piece.twin and not piece.is_edited)
    found: Counter[int] = Counter()
    for paragraph, words in paragraphs.items():
        holders = paragraph.element.iterancestors() if paragraph else ()
        found.update({candidates[holder]: words for holder in holders if holder in candidates})
    return found


def pair_rows(versions: tuple[WordVersion, WordVersion], old: Sequence[Element], new: Sequence[Element]) -> list[Pair]:
    """Of those that no word pairs, a row stays if it says the same."""
    anchors = [own for own in _anchors(versions[0], old, new) if _can_stay(versions[0], old[own.old], new[own.new])]

    def same_rows(gone: range, come: range) -> Iterator[Pair]:
        for old_at in gone:
            fitting = next((at for at in come if _is_same_row(versions, old[old_at], new[at])), None)
            if fitting is not None:
                yield old_at, fitting
                come = range(fitting + 1, come.stop)

    return filled(_steady(anchors), len(old), len(new), same_rows)


def pair_cells(version: WordVersion, old: Sequence[Element], new: Sequence[Element]) -> list[Pair]:
    """Of those that no word pairs, a cell keeps its place."""
    anchors = _steady(_anchors(version, old, new)) if len(old) != len(new) else []
    return filled(anchors, len(old), len(new), zip)


def _anchors(version: WordVersion, old: Sequence[Element], new: Sequence[Element]) -> list[Anchor]:
    places = {element: at for at, element in enumerate(new)}
    return [Anchor(at, *best) for at, own in enumerate(old) for best in votes(version, own, places).most_common(1)]


def _steady(anchors: Sequence[Anchor]) -> list[Pair]:
    steady = heaviest_increasing([anchor.new for anchor in anchors], [anchor.weight for anchor in anchors])
    return [(anchors[at].old, anchors[at].new) for at in steady]


def _is_same_row(versions: tuple[WordVersion, WordVersion], old: Element, new: Element) -> bool:
    before, after = (
        [piece for piece in version.pieces_in(row) if piece.text and not piece.is_blank]
        for version, row in zip(versions, (old, new), strict=True)
    )
    return (
        [piece.key for piece in before] == [piece.key for piece in after]
        and not any(piece.is_edited for piece in before)
        and _can_stay(versions[0], old, new)
    )


def _can_stay(version: WordVersion, old: Element, new: Element) -> bool:
    """Or else it is deleted and inserted whole: only Word can reject a merge that is tracked otherwise."""
    cells = parts_of(old), parts_of(new)
    before, after = ([properties(child(cell, "tcPr")) for cell in own] for own in cells)
    spans = [[integer(cell.get("gridSpan"), 1) for cell in own] for own in (before, after)]
    if len(before) == len(after):
        merges = [[("vMerge" in cell, "hMerge" in cell) for cell in own] for own in (before, after)]
        if merges[0] != merges[1]:
            return False
    elif sum(spans[0]) == sum(spans[1]):
        return False
    pairs = pair_cells(version, *cells)
    width = sum(spans[0]) + sum(spans[1]) - sum(spans[0][at] for at, _ in pairs)
    is_too_wide = len(pairs) < len(before) and width > MOST_COLUMNS
    return not is_too_wide and all(
        _is_in_text_control(cells[0][a]) >= _is_in_text_control(cells[1][b]) for a, b in pairs
    )


def _is_in_text_control(cell: Element) -> bool:
    return any(map(holds_only_text, cell.iterancestors("{*}sdt")))
