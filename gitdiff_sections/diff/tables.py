"""Compare two tables: pair their columns, then their rows, and only then compare words, cell by cell."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import pairwise, product
from string import digits
from typing import NamedTuple

from gitdiff_sections.match.words import diff_key, diff_ranges
from gitdiff_sections.model import Cell, NodeKind, walk
from gitdiff_sections.model.draft import Draft, DraftSide, Stretch, TablePair, Tie
from gitdiff_sections.text.numbering import label_positions
from gitdiff_sections.text.sequences import heaviest_increasing
from gitdiff_sections.text.sorted_grids import is_resorted_list

_SAME_TABLE = 0.3  # share of the smaller table's words that the other has
_SAME_ROW, _SAME_COLUMN = 0.5, 0.3  # likewise
_MOST_TRIED = 40_000  # pairs, of tables or of rows that nothing else has paired
_MOST_DIGITS = 6  # that count rows

Keys = tuple[str, ...]


class _Cell(NamedTuple):
    span: range  # among the words of its side
    keys: Keys
    place: Cell
    heading: str


class _Row(NamedTuple):
    span: range
    cells: dict[int, _Cell]  # those that have text, by column

    @property
    def number(self) -> int:
        return next(iter(self.cells.values())).place.row

    def subject(self, is_counted: bool) -> Keys:
        """Its first cell or, if that only counts the rows, its second."""
        first, *others = (cell.keys for cell in self.cells.values())
        candidates = (*others[:1], first) if is_counted else (first, *others[:1])
        return next((keys for keys in candidates if any(map(str.isalpha, "".join(keys)))), first)

    @property
    def keys(self) -> Keys:
        return tuple([key for cell in self.cells.values() for key in cell.keys])


class _Table(NamedTuple):
    span: range
    rows: list[_Row]
    number: int
    width: int
    has_header: bool  # that is declared or bold, and so cannot be a first row of values

    @property
    def is_counted(self) -> bool:
        """Whether its first cells count, as "A", "B" and "MS01", "MS02" do."""
        places = [_places_of("".join(next(iter(row.cells.values())).keys)) for row in self.rows]
        steps = [any((series, place + 1) in after for series, place in own) for own, after in pairwise(places)]
        return 2 * steps.count(True) >= len(steps)

    def column(self, at: int) -> list[_Cell]:
        return [row.cells[at] for row in self.rows if at in row.cells]


def _places_of(label: str) -> set[tuple[str, int]]:
    prefix = label.rstrip(digits)
    return {(prefix, int(label[len(prefix) :][-_MOST_DIGITS:]))} if prefix != label else label_positions(label)


def diff_with_tables(old: DraftSide, new: DraftSide) -> Draft | None:
    """None if the two sides have no table in common."""
    draft = Draft(old, new, [])
    a = b = 0
    for before, after in _paired_tables(old, new):
        draft.stretches += diff_ranges(old.words, new.words, range(a, before.span.start), range(b, after.span.start))
        _diff_table(before, after, draft)
        a, b = before.span.stop, after.span.stop
    if not draft.tables:
        return None
    draft.stretches += diff_ranges(old.words, new.words, range(a, len(old.words)), range(b, len(new.words)))
    return draft


def _tables(side: DraftSide) -> Iterator[_Table]:
    for section, shift in side.shifts():
        for table in (node for node in walk(section.parts) if node.kind is NodeKind.TABLE):
            rows = []
            for row in table.children:
                cells = {}
                for node in row.children:
                    if node.span and node.cell:
                        span = _shifted(node.span, shift)
                        cells[node.cell.column] = _Cell(span, tuple(map(diff_key, side[span])), node.cell, node.name)
                rows.append(_Row(_shifted(row.span, shift), cells))
            top = [side.words[cell.span.start].block for cell in rows[0].cells.values()]
            has_header = all(block.style.bold or (block.cell and block.cell.is_header) for block in top)
            places = [cell.place for row in rows for cell in row.cells.values()]
            width = max(place.column + place.columns for place in places)
            yield _Table(_shifted(table.span, shift), rows, places[0].table, width, has_header)


def _shifted(span: range, by: int) -> range:
    return range(span.start + by, span.stop + by)


def _paired_tables(old: DraftSide, new: DraftSide) -> Iterator[tuple[_Table, _Table]]:
    before, after = list(_tables(old)), list(_tables(new))
    texts = [[{key for row in table.rows for key in row.keys} for table in tables] for tables in (before, after)]
    for a, b in _alike_in_order(texts[0], texts[1], _SAME_TABLE):
        if not is_resorted_list(old.words, new.words, Stretch(Tie.DIFFERENT, before[a].span, after[b].span)):
            yield before[a], after[b]


def _alike_in_order(old: Sequence[set[str]], new: Sequence[set[str]], least: float) -> list[tuple[int, int]]:
    """The pairs that share most, as far as they keep their order."""
    if len(old) * len(new) <= _MOST_TRIED:  # backwards, so that an increasing run takes one of each
        pairs = list(product(range(len(old)), reversed(range(len(new)))))
    else:
        pairs = [(at, at) for at in range(min(len(old), len(new)))]
    shared = {(a, b): len(old[a] & new[b]) for a, b in pairs}
    pairs = [(a, b) for a, b in pairs if shared[a, b] and shared[a, b] >= least * min(len(old[a]), len(new[b]))]
    weights = [shared[a, b] / len(old[a] | new[b]) for a, b in pairs]
    return [pairs[at] for at in heaviest_increasing([b for _, b in pairs], weights)]


def _in_order(pairs: dict[int, int]) -> dict[int, int]:
    ordered = sorted(pairs.items())
    return dict(ordered[at] for at in heaviest_increasing([b for _, b in ordered], [1] * len(ordered)))


def _gaps(pairs: dict[int, int], old: int, new: int) -> Iterator[tuple[list[int], list[int]]]:
    """The unpaired places of each side between two pairs that kept their order."""
    taken, a, b = set(pairs.values()), 0, 0
    for x, y in [*_in_order(pairs).items(), (old, new)]:
        free = [at for at in range(a, x) if at not in pairs], [at for at in range(b, y) if at not in taken]
        if all(free):
            yield free
        a, b = x + 1, y + 1


def _pair_equal(pairs: dict[int, int], old: Sequence[Hashable], new: Sequence[Hashable], only_unique: bool) -> None:
    """Add the unpaired places that have the same value, unless that is empty."""
    taken = set(pairs.values())
    places: dict[Hashable, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for side, (values, paired) in enumerate(((old, pairs), (new, taken))):
        for at, value in enumerate(values):
            if value and at not in paired:
                places[value][side].append(at)
    for before, after in places.values():
        if not only_unique or len(before) == len(after) == 1:
            pairs.update(zip(before, after, strict=False))


def _pair_rest(
    pairs: dict[int, int], sizes: tuple[int, int], words: Callable[[int, int], set[str]], least: float
) -> None:
    """Add those between the same neighbours that are alike. `words` takes a side and a place."""
    for before, after in list(_gaps(pairs, *sizes)):
        alike = _alike_in_order([words(0, at) for at in before], [words(1, at) for at in after], least)
        pairs.update((before[a], after[b]) for a, b in alike)


def _pair_columns(old: _Table, new: _Table) -> dict[int, int]:
    """By heading, then by content, then by place. Only a real header lets a column keep its meaning elsewhere."""
    pairs: dict[int, int] = {}
    columns = [[table.column(at) for at in range(table.width)] for table in (old, new)]
    if old.width != new.width or (old.has_header and new.has_header):
        before, after = ([cells[0].heading if cells else "" for cells in side] for side in columns)
        _pair_equal(pairs, before, after, only_unique=True)
    if old.width != new.width:
        _pair_rest(
            pairs,
            (old.width, new.width),
            lambda side, at: {" ".join(cell.keys) for cell in columns[side][at]},
            _SAME_COLUMN,
        )
    for before_gap, after_gap in list(_gaps(pairs, old.width, new.width)):
        if len(before_gap) == len(after_gap):
            pairs.update(zip(before_gap, after_gap, strict=True))
    return pairs


def _pair_rows(old: _Table, new: _Table, columns: dict[int, int]) -> dict[int, int]:
    """A row is known by its first cell, so that values which change rows are edits and not moves."""

    def content(row: _Row, order: Sequence[int]) -> Hashable:
        return tuple([(at, row.cells[column].keys) for at, column in enumerate(order) if column in row.cells])

    pairs: dict[int, int] = {}
    before = [content(row, list(columns)) for row in old.rows]
    after = [content(row, list(columns.values())) for row in new.rows]
    _pair_equal(pairs, before, after, only_unique=True)
    # Only a row that comes or goes makes the labels after it shift.
    may_shift = len(old.rows) != len(new.rows) and old.is_counted and new.is_counted
    subjects = [[row.subject(may_shift) for row in table.rows] for table in (old, new)]
    _pair_equal(pairs, subjects[0], subjects[1], only_unique=True)
    for olds, news in list(_gaps(pairs, len(old.rows), len(new.rows))):  # rows that repeat stay where they are
        alike = _alike_in_order([{repr(before[at])} for at in olds], [{repr(after[at])} for at in news], 1)
        pairs.update((olds[a], news[b]) for a, b in alike)
    _pair_equal(pairs, before, after, only_unique=False)
    _pair_rest(pairs, (len(old.rows), len(new.rows)), lambda side, at: set((old, new)[side].rows[at].keys), _SAME_ROW)
    return pairs


def _diff_table(old: _Table, new: _Table, draft: Draft) -> None:
    columns = _pair_columns(old, new)
    rows = _pair_rows(old, new, columns)
    known = draft.tables.setdefault((old.number, new.number), TablePair(columns, {}, old.width == new.width))
    known.rows.update((old.rows[a].number, new.rows[b].number) for a, b in rows.items())
    steady_rows, steady_columns = _in_order(rows), _in_order(columns)
    a, b = old.span.start, new.span.start
    for x, y in sorted(rows.items()):
        before, after = old.rows[x], new.rows[y]
        cells = {
            column: (cell, after.cells[columns[column]])
            for column, cell in before.cells.items()
            if columns.get(column) in after.cells
        }
        if x not in steady_rows:
            draft.moved_cells += [(cell.span, twin.span) for cell, twin in cells.values()]
            continue
        _add_apart(draft, [Stretch(Tie.DIFFERENT, range(a, before.span.start), range(b, after.span.start))])
        if before.keys == after.keys:  # if its words changed cells, that is for the boundaries to tell
            draft.stretches += diff_ranges(draft.old.words, draft.new.words, before.span, after.span)
        else:
            draft.moved_cells += [
                (cell.span, twin.span) for column, (cell, twin) in cells.items() if column not in steady_columns
            ]
            _diff_row(before, after, [pair for column, pair in cells.items() if column in steady_columns], draft)
        a, b = before.span.stop, after.span.stop
    _add_apart(draft, [Stretch(Tie.DIFFERENT, range(a, old.span.stop), range(b, new.span.stop))])


def _diff_row(old: _Row, new: _Row, cells: list[tuple[_Cell, _Cell]], draft: Draft) -> None:
    a, b = old.span.start, new.span.start
    for before, after in cells:
        _add_apart(draft, [Stretch(Tie.DIFFERENT, range(a, before.span.start), range(b, after.span.start))])
        _add_apart(draft, diff_ranges(draft.old.words, draft.new.words, before.span, after.span))
        a, b = before.span.stop, after.span.stop
    _add_apart(draft, [Stretch(Tie.DIFFERENT, range(a, old.span.stop), range(b, new.span.stop))])


def _add_apart(draft: Draft, stretches: list[Stretch]) -> None:
    """Between walls, so that the edits of one cell never run into those of the next."""
    first, last = stretches[0], stretches[-1]
    if len(stretches) == 1 and first.tie is Tie.SAME:
        draft.stretches.append(first)
    elif first.old or first.new:
        draft.stretches += [
            Stretch(Tie.WALL, first.old[:0], first.new[:0]),
            *stretches,
            Stretch(Tie.WALL, range(last.old.stop, last.old.stop), range(last.new.stop, last.new.stop)),
        ]
