"""What the template of a clause in two columns cannot work out itself: folds, pages and links."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple, TypeVar

from gitdiff_sections.model import Op, Token
from gitdiff_sections.model.redline import Line, Phrase, Side
from gitdiff_sections.redline import Clause, Redline
from gitdiff_sections.redline.paragraphs import Paragraph, one_version
from gitdiff_sections.redline.tables import Row, Table
from gitdiff_sections.render.grid import Grid
from gitdiff_sections.render.pages import line_of
from gitdiff_sections.render.pictures import Pictures, Spot

SIDE_NAMES = {Side.OLD: "Before", Side.NEW: "After"}
_FOLDED_PARAGRAPHS, _FOLDED_ROWS = 4, 12  # unchanged ones in a row, inside a changed section

Part = TypeVar("Part")


class _Place(NamedTuple):
    name: str
    spot: Spot | None = None
    caption: str = ""


class _Link(NamedTuple):
    id: str
    target: str
    text: str


class Columns:
    """For one redline, in reading order. `prefix` starts each of its ids."""

    def __init__(self, redline: Redline, prefix: str, pictures: Pictures | None) -> None:
        self._redline, self._prefix, self._pictures = redline, prefix, pictures
        self._linked_moves: set[tuple[int, Op]] = set()
        self._last_page: dict[Side, int | None] = dict.fromkeys(Side)

    def id_of(self, paragraph: Paragraph) -> str:
        first = paragraph.words[0]
        return f"{self._prefix}-new{first.new_at}" if first.new else f"{self._prefix}-old{first.old_at}"

    def state_of(self, paragraph: Paragraph) -> str:
        """As a class. A paragraph in which only a number shifted is neither edited nor the same."""
        if paragraph.is_changed:
            return "edited"
        return "same" if all(word.op is Op.EQUAL for word in paragraph.words) and paragraph.on(Side.NEW) else ""

    def parts(self, clause: Clause) -> Iterator[tuple[bool, list[Paragraph | Grid]]]:
        def may_fold(part: Paragraph | Grid) -> bool:
            return clause.change.notable and isinstance(part, Paragraph) and not (part.is_changed or part.level)

        parts = [Grid(part) if isinstance(part, Table) else part for part in clause.parts]
        return _with_folds(parts, may_fold, _FOLDED_PARAGRAPHS)

    def rows(self, grid: Grid, clause: Clause) -> Iterator[tuple[bool, list[Row]]]:
        return _with_folds(grid.body, lambda row: clause.change.notable and not row.is_changed, _FOLDED_ROWS)

    def halves(self, paragraph: Paragraph) -> list[tuple[Side, Line]]:
        return [(side, one_version(paragraph.on(side))) for side in Side]

    def places(self, paragraph: Paragraph, side: Side) -> list[_Place]:
        """Each of its pages, with a picture of those that have an edit. Without words, the page they would be on."""
        comparison, words = self._redline.comparison, paragraph.on(side)
        document, last_page = comparison.old if side is Side.OLD else comparison.new, self._last_page[side]
        if not words or not document:
            return [_Place(f"p. {last_page}")] if last_page else []
        self._last_page[side] = words[-1].token.page
        pages = {word.token.page for word in words if word.token.page}
        if not pages:
            return [_Place(line_of(words[0].token))] if paragraph.level else []
        spots = self._pictures.spots(document, _to_point_at(paragraph, side)) if self._pictures else {}
        version = ", ".join(filter(None, (SIDE_NAMES[side], document.path)))
        return [_Place(f"p. {page}", spots.get(page), f"{version}, page {page}") for page in sorted({*pages, *spots})]

    def move_link(self, phrase: Phrase) -> _Link | None:
        """At the start of each end of a move, a link to the other end."""
        edit = phrase.edit
        if not edit or edit.move_id is None or (edit.move_id, edit.op) in self._linked_moves:
            return None
        self._linked_moves.add((edit.move_id, edit.op))
        source, target = f"{self._prefix}-from{edit.move_id}", f"{self._prefix}-to{edit.move_id}"
        here, there = (source, target) if edit.op is Op.DELETE else (target, source)
        return _Link(here, there, self._redline.moves.note(edit))


def _with_folds(
    parts: Sequence[Part], may_fold: Callable[[Part], bool], fewest: int
) -> Iterator[tuple[bool, list[Part]]]:
    """In groups, each after whether it is folded. The first and the last of a long run stay in sight."""
    for is_foldable, group in groupby(parts, may_fold):
        run = list(group)
        if is_foldable and len(run) >= fewest:
            yield from ((False, run[:1]), (True, run[1:-1]), (False, run[-1:]))
        else:
            yield False, run


def _to_point_at(paragraph: Paragraph, side: Side) -> list[Token]:
    """For each edit, its words on this side or, if it has none here, the word before its place."""
    marked: list[Token] = []
    before = [paragraph.on(side)[0].token]
    for is_changed, run in groupby(paragraph.words, lambda word: word.is_changed):
        own = [word.token for word in Paragraph(list(run)).on(side)]
        if is_changed:
            marked += own or before
        before = own[-1:] or before
    return marked
