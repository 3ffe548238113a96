"""One self-contained page that shows two versions side by side, for someone who has no git."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from gitdiff_sections.model import UNTRACKED, Change, Comparison, Doubt, FileStatus, Finding, Kind, Section
from gitdiff_sections.model.redline import Side, Word
from gitdiff_sections.model.three_way import ThreeWay
from gitdiff_sections.redline import Clause, Redline
from gitdiff_sections.render import ranking, summary
from gitdiff_sections.render.answers import answer_lines, answers_title
from gitdiff_sections.render.closing import OUTSIDE, closing_lines, scan_lists
from gitdiff_sections.render.columns import Columns
from gitdiff_sections.render.pictures import Pictures
from gitdiff_sections.render.templating import fill
from gitdiff_sections.render.three_way import ThreeWayView
from gitdiff_sections.text.wording import counted, name_of, short_name

_ALARMS = {
    FileStatus.DELETED: "This document was deleted.",
    FileStatus.UNREADABLE: "This document cannot be read in full.",
}


def render_html(
    comparisons: Sequence[Comparison],
    notes: Sequence[str],
    pictures: Pictures | None = None,
    full: bool = False,
    conflicts: Sequence[ThreeWay] = (),
) -> str:
    views = [_View(comparison, f"d{at}", pictures, full) for at, comparison in enumerate(comparisons)]
    three_ways = [ThreeWayView(conflict, full) for conflict in conflicts]
    titles = [*map(summary.title_of, comparisons), *(view.names["base"] for view in three_ways)]
    title = titles[0] if len(titles) == 1 else counted(len(titles), "document")
    return fill("report.html", title=title, views=views, conflicts=three_ways, notes=notes, pictures=pictures)


class _Listing(NamedTuple):
    """A part of the page that is no clause."""

    id: str
    title: str
    items: Sequence[object]


class _Entry(NamedTuple):
    """A line of the contents."""

    target: str
    name: str
    category: str = "outside"
    level: int = 1
    remark: str = ""


class _View:
    """What the templates ask of one comparison."""

    def __init__(self, comparison: Comparison, name: str, pictures: Pictures | None, full: bool) -> None:
        self.comparison, self.id, self._pictures = comparison, name, pictures
        self._redline = Redline(comparison)
        self._places = {id(change): at for at, change in enumerate(comparison.changes)}
        self.columns = Columns(self._redline, name, pictures)
        self.alarm = _ALARMS.get(comparison.status)
        self.is_listed = bool(comparison.counterparts) and not full
        self.answers = _Listing(f"{name}-answers", answers_title(comparison), answer_lines(comparison))
        self.closing = _Listing(f"{name}-closing", OUTSIDE, list(closing_lines(comparison)))
        self.scan_lists = [_Listing(f"{name}-scan{at}", *own) for at, own in enumerate(scan_lists(comparison))]
        told = [finding for finding in comparison.findings if finding.rule != "added" or finding.accepted]
        self.untracked = [finding for finding in told if finding.rule == UNTRACKED]
        self.findings = [finding for finding in told if finding.rule != UNTRACKED]

    @property
    def state(self) -> str:
        changed = [change for change in self.comparison.changes if ranking.category(change) != "unchanged"]
        counts = " · ".join(ranking.tally_phrases(changed))
        return self.alarm or summary.state_of(self.comparison) or counts or "changed outside the sections"

    @property
    def paths(self) -> list[str]:
        """Without the folders that they share, since the bar has one line."""
        old, new = (self.comparison.old_path or "").split("/"), (self.comparison.new_path or "").split("/")
        while len(old) > 1 and len(new) > 1 and old[0] == new[0]:
            del old[0], new[0]
        return ["/".join(old), "/".join(new)]

    def id_of(self, change: Change) -> str:
        return f"{self.id}-{self._places[id(change)]}"

    def contents(self) -> Iterator[_Entry]:
        """Every section of either version, and whatever else has a heading on the page."""
        yield from _entries_of([self.answers])
        for clause in self._redline.clauses:
            change = clause.change
            category, head = ranking.category(change), change.section
            yield _Entry(self.id_of(change), name_of(head), category, head.level)
            for section in change.new[1:]:
                target, remark = self._start_of(section, Side.NEW, clause), f"split from {short_name(change.old[0])}"
                yield _Entry(target, name_of(section), category, section.level, remark)
            for section in _merged_away(change):
                target, remark = self._start_of(section, Side.OLD, clause), f"merged into {short_name(head)}"
                yield _Entry(target, name_of(section), category, section.level, remark)
        yield from _entries_of([self.closing, *self.scan_lists])

    def _start_of(self, section: Section, side: Side, clause: Clause) -> str:
        for paragraph in clause.paragraphs:
            if any((word.old_at if side is Side.OLD else word.new_at) in section.extent for word in paragraph.words):
                return self.columns.id_of(paragraph)
        return self.id_of(clause.change)

    def clauses(self) -> Iterator[tuple[bool, list[Clause]]]:
        """In groups, each after whether it is folded."""
        for is_folded, group in groupby(self._redline.clauses, lambda clause: not clause.change.notable):
            yield is_folded, list(group)

    def crop(self, doubt: Doubt) -> str:
        scan = self.comparison.scan
        return self._pictures.crop(scan, doubt.page, doubt.box) if self._pictures and scan else ""

    def target_of(self, finding: Finding) -> str | None:
        """The id of the very words if the finding names them, and else of the first edit that it may speak of."""
        clauses = (clause for clause in self._redline.clauses if _is_about(finding, clause.change))
        paragraphs = [paragraph for clause in clauses for paragraph in clause.paragraphs]
        tests: list[Callable[[Word], object]] = [
            lambda word: word.new_at == finding.position or any(word.old_at == span.start for span in finding.lost),
            lambda word: finding.rule == "unexplained" and word.rewords and word.token.kind is Kind.OTHER,
            lambda word: finding.clause and word.edit and word.edit.clause == finding.clause,
            lambda word: word.rewords,
            lambda _: True,
        ]
        found = (paragraph for test in tests for paragraph in paragraphs if any(map(test, paragraph.words)))
        return next(map(self.columns.id_of, found), None)


def _merged_away(change: Change) -> list[Section]:
    """All the parts of a merge but the one, if any, that gave it its title."""
    if len(change.old) < 2:
        return []
    namesake = next((section for section in change.old if section.own_title == change.section.own_title), None)
    return [section for section in change.old if section is not namesake]


def _entries_of(listings: Sequence[_Listing]) -> list[_Entry]:
    return [_Entry(listing.id, listing.title) for listing in listings if listing.items]


def _is_about(finding: Finding, change: Change) -> bool:
    sides = (change.old, finding.old_sections), (change.new, finding.new_sections)
    return any(section.index in indices for sections, indices in sides for section in sections)
