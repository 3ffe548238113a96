"""Say in a comment where the two sides conflict, why, and what to do."""

from collections.abc import Sequence

from gitdiff_sections.extract.docx.markup import Element, name_of
from gitdiff_sections.merge.word.joined import Joined
from gitdiff_sections.merge.word.nodes import FlowKind
from gitdiff_sections.merge.word.result import Result
from gitdiff_sections.merge.word.trees import Clash
from gitdiff_sections.model.merging import CONFLICT_COMMENT, Conflict
from gitdiff_sections.text import wording
from gitdiff_sections.wordml.comments import add_comments

_TRACKED = "The changes of {} and of {} are tracked here. Accept what should stand, reject the rest"
_BY_HAND = "Only that of {} could be shown, not that of {}. Set it as it should be"


class Conflicts:
    """They are met as the result is written, and wait for the next paragraph of the body to take their comment."""

    def __init__(self, result: Result) -> None:
        self._result, self._authors = result, [own.author for own in result.sides]
        self.clause = wording.OUTSIDE_THE_SECTIONS  # that is being written
        self._waiting: dict[Conflict, str] = {}  # with what to do
        self._last: set[Conflict] = set()  # those of the paragraphs just before, which one comment covers
        self._remarks: list[tuple[Element | None, str]] = []
        self.found: dict[Conflict, None] = {}

    def enter(self, own: Joined) -> None:
        node = own.node
        if node.unit and node.unit.section and node.is_block:
            self.clause = wording.name_of(node.unit.section)
        if own.conflict and node.is_block:
            is_running = node.kind is FlowKind.PARAGRAPH and name_of(node.element.getroottree().getroot()) in (
                "hdr",
                "ftr",
            )
            self._waiting[Conflict("a header or a footer" if is_running else self.clause, own.conflict)] = _TRACKED
        elif node.is_block and node.unit and not own.is_disputed and not own.inner:
            self._last = set()

    def add(self, reason: str, clause: str = "", is_tracked: bool = False) -> None:
        self._waiting[Conflict(clause or self.clause, reason)] = _TRACKED if is_tracked else _BY_HAND

    def add_clashes(self, clashes: Sequence[Clash], clause: str = "") -> None:
        ours, theirs = self._authors
        values = [f"{own.setting} is {own.ours} for {ours} and {own.theirs} for {theirs}" for own in clashes]
        if values:
            self.add(f"both sides changed how it is set ({wording.some_of(values)})", clause)

    def settle_on(self, paragraph: Element | None, container: Element | None = None) -> None:
        """With no paragraph, the comment stands at the start. A text box can hold none."""
        if container is not None and name_of(container) == "txbxContent":
            return
        for conflict, advice in self._waiting.items():
            if conflict not in self._last:
                what_to_do = f"{advice.format(*self._authors)}, and delete this comment."
                self._remarks.append(
                    (paragraph, f"{CONFLICT_COMMENT} in {conflict.clause}: {conflict.reason}. {what_to_do}")
                )
                self.found[conflict] = None
        self._last.update(self._waiting)
        self._waiting = {}

    def write(self) -> None:
        self.settle_on(None)
        add_comments(self._result.package, self._result.reviser, self._remarks)
