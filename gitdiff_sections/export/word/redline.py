"""The new Word file itself, with what differs from the old one as tracked changes."""

from collections.abc import Sequence

from gitdiff_sections.export.word import tracking
from gitdiff_sections.export.word.check import CheckedLine, LineReader, first_difference, refusal
from gitdiff_sections.export.word.comments import moved_while_pending, outside_remarks, untrackable
from gitdiff_sections.export.word.furniture import plan_furniture
from gitdiff_sections.export.word.lists import Lists
from gitdiff_sections.export.word.moves import name_moves
from gitdiff_sections.export.word.old_content import prepare_for_copying
from gitdiff_sections.export.word.pending import authors_of_new_changes, still_pending
from gitdiff_sections.export.word.plan import TrackingPlan
from gitdiff_sections.export.word.restyling import Restyler
from gitdiff_sections.export.word.styles import StyleMap
from gitdiff_sections.export.word.version import WordVersion
from gitdiff_sections.extract.docx.markup import Element, attribute
from gitdiff_sections.model import Audience, Comparison, Document
from gitdiff_sections.redline import Redline
from gitdiff_sections.text.wording import name_of, opening
from gitdiff_sections.text.words import squash
from gitdiff_sections.wordml.adoption import Adopter
from gitdiff_sections.wordml.comments import add_comments
from gitdiff_sections.wordml.formatting import Formats
from gitdiff_sections.wordml.package import EditablePackage
from gitdiff_sections.wordml.reviser import Reviser, first_free_id
from gitdiff_sections.wordml.revisions import author_of
from gitdiff_sections.wordml.settling import accept, reject, settle

_QUOTED = 60  # characters
_OTHER_TEMPLATE = (
    "The two versions are set differently throughout. Of formatting, only numbers and emphasis are tracked."
)


class TrackedRedline:
    """Of two Word files. `package` has the changes; `require_both_files` checks it once it is saved."""

    def __init__(self, comparison: Comparison, audience: Audience, author: str) -> None:
        assert comparison.old and comparison.new
        self._comparison, self._documents = comparison, (comparison.old, comparison.new)
        old, new = (WordVersion(side.content, audience) for side in self._documents)
        self.package = new.package
        pending = still_pending(old.package, new.package, audience.sees_private_matter)
        self.pending_authors = sorted(set(map(author_of, pending)))
        self.replaced_authors = sorted(authors_of_new_changes(old.package, new.package) - {author})
        old.settle(lambda revision: None if revision in pending else True)
        new.settle(lambda _: True)
        prepare_for_copying(old.package, new.package)
        old.read()
        new.read()
        self._words, self._plan = Redline(comparison).words, TrackingPlan(old, new)
        self._plan.follow(self._words)
        self._plan.match(old.package.body, new.package.body)
        self._furniture = plan_furniture(self._plan)
        self._parts = {new.package.main: old.package.main} | self._furniture.predecessors
        reading = LineReader(new.package)
        self._accepted = {part: reading.lines(part) for part in self._parts}
        self._reviser = Reviser(author, first_free_id(new.package))
        self._remarks = [*untrackable(self._plan, self._words), *moved_while_pending(self._plan, author)]
        self._is_one_template = self._write()

    def _write(self) -> bool:
        plan, old, new = self._plan, self._plan.old.package, self.package
        moves = {attribute(own, "name") for own in old.body.iter("{*}moveFromRangeStart", "{*}moveToRangeStart")}
        name_moves((piece for flow in plan.old.flows.values() for piece in flow), moves)
        styles, formats = StyleMap(old, new), plan.old.formats
        lists = Lists(plan, formats, Formats.of(new))
        adopter = Adopter(old, new, plan.old.notes, self._reviser, styles.successor, lists.successor, lists.renumber)
        adopter.parts |= {before: after for after, before in self._parts.items() if before}
        restyler = Restyler(plan, self._reviser, adopter, styles, lists, formats)
        tracking.write(plan, self._reviser, adopter, restyler)
        return restyler.is_one_template

    def add_comments(self, notes: Sequence[str]) -> None:
        """On what could not be tracked. The notes go to the start."""
        last = [
            *outside_remarks(self._comparison, self._furniture.tracked_kinds),
            *[_OTHER_TEMPLATE] * (not self._is_one_template),
        ]
        remarks: list[tuple[Element | None, str]] = [(None, note) for note in notes]
        add_comments(self.package, self._reviser, [*remarks, *self._remarks, *((None, remark) for remark in last)])

    def require_both_files(self, saved: bytes) -> None:
        """Accepting all must give the new file, and rejecting ours the old one, whatever becomes of what is pending."""
        accept(accepted := EditablePackage(saved))
        self._require(self._accepted, accepted, "accepting", True)
        old = self._plan.old.package
        if self.pending_authors:
            reject(original := EditablePackage(old.save()))
            reject(rejected := EditablePackage(saved))
            self._require(_words(self._old_lines(original)), rejected, "rejecting", None)
        accept(old)
        settle(restored := EditablePackage(saved), lambda revision: not self._reviser.has_signed(revision))
        self._require(self._old_lines(old), restored, "rejecting", self._is_one_template)

    def _old_lines(self, old: EditablePackage) -> dict[str, list[CheckedLine]]:
        reading = LineReader(old)
        return {part: reading.lines(before) if before else [] for part, before in self._parts.items()}

    def _require(
        self, wanted: dict[str, list[CheckedLine]], settled: EditablePackage, action: str, is_one_template: bool | None
    ) -> None:
        """With None, only the words count."""
        reading = LineReader(settled)
        found = {part: reading.lines(part) for part in wanted}
        found = _words(found) if is_one_template is None else found
        for part, lines in wanted.items():
            if difference := first_difference(lines, found[part], bool(is_one_template)):
                raise refusal(
                    action, _place(difference.near, self._documents[action == "accepting"]), difference.aspect
                )


def _words(parts: dict[str, list[CheckedLine]]) -> dict[str, list[CheckedLine]]:
    return {
        part: [CheckedLine(line.kind, text=line.text) for line in lines if line.text] for part, lines in parts.items()
    }


def _place(text: str, document: Document) -> str:
    letters = squash(text)[:_QUOTED]
    holders = (section for section in document.sections if letters in squash(section.heading + section.text))
    return next(map(name_of, holders), f"“{opening(text, _QUOTED)}”")
