"""One clause through history, across renumbering, retitling, moves and file renames."""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import replace

from gitdiff_sections.errors import SectionsError
from gitdiff_sections.git.repository import Repository, Version
from gitdiff_sections.git.revisions import Span, is_revision
from gitdiff_sections.guard.approvals import apply_approvals, is_cited, is_spent
from gitdiff_sections.guard.records import Approval
from gitdiff_sections.guard.rules import apply_rules
from gitdiff_sections.model import Change, Comparison, Document, Revision, Section
from gitdiff_sections.model.counterparts import counterpart, touches
from gitdiff_sections.model.hierarchy import subtree
from gitdiff_sections.repository.clauses import FollowedClause, as_read, follow_part, likeness_to
from gitdiff_sections.repository.overrides import Overrides
from gitdiff_sections.repository.records import added_approvals
from gitdiff_sections.repository.review import todays_rules
from gitdiff_sections.repository.steps import Place, Step, Steps
from gitdiff_sections.text.lookup import find_part, find_sections, names_section
from gitdiff_sections.text.wording import name_of
from gitdiff_sections.text.words import keys


def clause_history(repository: Repository, path: str, name: str, tip: str = "HEAD") -> list[Revision]:
    """Newest first. The history of a chapter includes that of all the clauses below it."""
    if not is_revision(tip):
        raise SectionsError("there are no commits yet")
    steps = Steps(repository, path, tip)
    first = steps.step(tip, path)
    if not first or not (first.new or first.before):
        raise SectionsError(f"no commit has a file {path}")
    if not first.new and (successor := steps.renamed_to(first)):
        raise SectionsError(f"{path} became {successor.path} in {first.commit}; give that path")
    revisions = list(_Tracer(repository, steps, tip).trace(first, name))
    changes = [revision.change for revision in revisions if revision.change]
    sections = [section for change in changes for section in (*change.new, *change.old)]
    is_part = find_part(sections, name) and not any(names_section(name, section) for section in sections)
    return list(_of_part(revisions, name)) if is_part else revisions


def _of_part(revisions: Sequence[Revision], path: str) -> Iterator[Revision]:
    """Those of a section's revisions that changed one of its items or definitions."""
    for revision in revisions:
        change = revision.change
        if not change:
            yield revision
            continue
        new = find_part(change.new, path)
        old = counterpart(change, new, is_old=False) if new else find_part(change.old, path)
        if any(touches(edit, old, new) for edit in change.edits) or (old and new and old.path != new.path):
            yield revision
        path = old.path if old else path
        if new and not old:
            return


class _Tracer:
    def __init__(self, repository: Repository, steps: Steps, tip: str) -> None:
        self._repository, self._steps, self._tip = repository, steps, tip
        rules, _ = todays_rules(repository, Overrides(), strictly=False)
        self._settings = rules.settings
        self._later_paths: set[str] = set()  # the names that the document had in the commits passed so far
        self._spent: set[Approval] = set()

    def _next(self, place: Place | None) -> Step | None:
        if not place:
            return None
        self._later_paths.add(place.version.path)
        return self._steps.step(place.revision, place.version.path)

    def _readable(self, place: Place | None, skipped: list[str]) -> Place | None:
        """`place`, or else the last version before it that can be read."""
        while place:
            failure = self._steps.document(place.version).failure
            if not failure:
                break
            step = self._next(place)
            skipped.append(f"The version of {step.commit if step else place.revision} cannot be read: {failure}.")
            place = step.before[0] if step and step.before else None
        return place

    def _compare(self, place: Place | None, step: Step) -> Comparison:
        return self._steps.compare(place and place.version, step.new)

    def trace(self, first: Step, name: str) -> Iterator[Revision]:
        if first.new and (failure := self._steps.document(first.new).failure):
            raise SectionsError(f"{first.new.path} cannot be read: {failure}")
        if first.new:
            self._later_paths.add(first.new.path)
            if section := self._section_named(name, first.new):
                return self._follow(first, FollowedClause(section))
        step, place, section = self._find_in_the_past(first, name)
        return self._from_removal(step, place, section) if place else self._follow(step, FollowedClause(section))

    def _from_removal(self, step: Step, place: Place, section: Section) -> Iterator[Revision]:
        comparison = self._compare(place, step)
        yield from self._revisions(step, place, comparison, _change_from(section, comparison))
        yield from self._follow(self._next(place), FollowedClause(section))

    def _earlier_life(self, addition: Step, section: Section) -> Iterator[Revision]:
        """A clause that was added may have been restored."""
        try:
            step, place, earlier = self._find_in_the_past(addition, section.own_title)
        except SectionsError:  # it is new
            return
        if place and earlier.own_title == section.own_title:
            yield from self._from_removal(step, place, earlier)

    def _follow(self, step: Step | None, clause: FollowedClause | None) -> Iterator[Revision]:
        while step and step.new and clause:
            skipped: list[str] = []
            places = [self._readable(place, skipped) for place in step.before]
            place, twin = self._origin(subtree(self._steps.document(step.new).sections, clause.section.index), places)
            if twin:
                clause = clause._replace(section=twin)
            else:
                comparison = replace(self._compare(place, step), notes=tuple(skipped))
                clause = yield from self._step_back(clause, step, place, comparison)
            step = self._next(place)

    def _step_back(
        self, clause: FollowedClause, step: Step, place: Place | None, comparison: Comparison
    ) -> Generator[Revision, None, FollowedClause | None]:
        """Returns what the clause was before this step."""
        section, old = clause.section, comparison.old
        if not comparison.changes:  # the two cannot be compared, so the clause is followed by its name
            yield Revision(step.commit, comparison, None)
            return next(
                map(FollowedClause, find_sections(old.sections if old else (), section.title or section.path)), None
            )
        change, *pieces = _changes_to(clause, comparison)
        if not (change.old and place and old):
            yield from self._revisions(step, place, comparison, change, pieces)
            yield from () if clause.part else self._earlier_life(step, section)
            return None
        if not clause.part:
            yield from self._revisions(step, place, comparison, change, pieces)
            return as_read(_namesake(section, change.old), old, self._steps.document(place.version))
        is_edited, earlier = follow_part(clause, change, comparison, self._steps.document(place.version))
        has_the_heading = not clause.part.start  # and so the sections below it
        for revision in self._revisions(step, place, comparison, change):
            is_own = revision.change is change
            if (is_own and is_edited) or (has_the_heading and (not is_own or change.retitled or change.renumbered)):
                yield revision
        return earlier

    def _origin(
        self, chapter: Sequence[Section], places: Sequence[Place | None]
    ) -> tuple[Place | None, Section | None]:
        """The parent that already had the clause as it is now, and the clause there; or else the first parent."""
        for place in filter(None, places):
            if twin := _twin(chapter, self._steps.document(place.version)):
                return place, twin
        return next(iter(places), None), None

    def _find_in_the_past(self, step: Step, name: str) -> tuple[Step, Place | None, Section]:
        """The step that removed the clause, the place before it, and the clause there.

        If the clause was only renamed, it is `step` itself, no place, and the clause under its present name.
        """
        passed: list[tuple[Step, Place]] = []
        section = None
        current: Step | None = step
        while section is None:
            place = self._readable(current.before[0], []) if current and current.before else None
            if not current or not place:
                raise SectionsError(
                    f"no version has a section `{name}`; `gitdiff-sections outline` lists the present ones"
                )
            passed.append((current, place))
            section = self._section_named(name, place.version)
            current = self._next(place)
        for later, place in reversed(passed):  # it may only have been renamed
            comparison = self._compare(place, later)
            change = _change_from(section, comparison)
            if not (change.new and comparison.new and later.new):
                return later, place, section
            section = as_read(_namesake(section, change.new), comparison.new, self._steps.document(later.new)).section
        return step, None, section

    def _revisions(
        self, step: Step, place: Place | None, comparison: Comparison, head: Change, pieces: Sequence[Change] = ()
    ) -> Iterator[Revision]:
        """One for the clause, and one for each piece of it or clause below it that was more than renumbered."""
        changes = [head] if head.notable or head.renumbered or head.edits else []
        changes += [change for change in _below(head, pieces, comparison) if change.notable]
        if place and changes:
            comparison = apply_rules(comparison, self._settings)
            if any(finding.blocks for change in changes for finding in comparison.findings_of(change)):
                comparison = self._approved(comparison, step)
        return (Revision(step.commit, comparison, change) for change in changes)

    def _approved(self, comparison: Comparison, step: Step) -> Comparison:
        """On a branch, the approval may come in a later commit, and name the document as it is called by then."""
        own, _ = added_approvals(self._repository, Span(step.commit.parents[0], step.commit.id))
        later, _ = added_approvals(self._repository, Span(step.commit.id, self._tip))
        as_named_here = {
            approval: replace(approval, path=comparison.path)
            for approval in later
            if approval.path in self._later_paths and approval not in self._spent
        }
        comparison = apply_approvals(comparison, [*own, *as_named_here.values()])
        self._spent.update(approval for approval in own if is_cited(approval, comparison))
        self._spent.update(stored for stored, renamed in as_named_here.items() if is_spent(renamed, comparison))
        return comparison

    def _section_named(self, name: str, version: Version) -> Section | None:
        found = find_sections(self._steps.document(version).sections, name)
        if len(found) > 1:
            raise SectionsError(f"`{name}` fits {len(found)} sections: {'; '.join(map(name_of, found))}")
        return found[0] if found else None


def _below(head: Change, pieces: Sequence[Change], comparison: Comparison) -> Iterator[Change]:
    old, new = _subtrees(comparison.old, head.old), _subtrees(comparison.new, head.new)
    new |= {section.index for piece in pieces for section in piece.new}
    for change in comparison.changes:
        was_below = any(section.index in old for section in change.old)
        is_below = any(section.index in new for section in change.new)
        if change is not head and (was_below or is_below):
            yield change


def _subtrees(document: Document | None, tops: Sequence[Section]) -> set[int]:
    sections = document.sections if document else ()
    return {section.index for top in tops for section in subtree(sections, top.index)}


def _twin(chapter: Sequence[Section], document: Document) -> Section | None:
    """The same section, untouched with all below it. Most commits change other clauses, and need not be compared."""

    def wording(sections: Sequence[Section]) -> list[object]:
        return [(section.number, keys(section.title_words), keys(section.words)) for section in sections]

    head = chapter[0]
    same_number = (section for section in document.sections if section.number == head.number)
    twins = [section for section in same_number if keys(section.title_words) == keys(head.title_words)]
    if len(twins) != 1 or not head.number:
        return None
    return twins[0] if wording(subtree(document.sections, twins[0].index)) == wording(chapter) else None


def _change_from(old: Section, comparison: Comparison) -> Change:
    if not comparison.changes:
        raise SectionsError(f"{comparison.path}: {'; '.join(finding.message for finding in comparison.findings)}")
    likeness = likeness_to(FollowedClause(old).words, old)
    return max(comparison.changes, key=lambda change: likeness(change.old))


def _changes_to(new: FollowedClause, comparison: Comparison) -> list[Change]:
    """The old version's headings may cut the clause into several. The one with its heading comes first."""
    likeness = likeness_to(new.words, new.section)
    if new.part:
        return [max(comparison.changes, key=lambda change: likeness(change.new))]

    def rank(change: Change) -> tuple[bool, int, bool]:
        shared, has_heading = likeness(change.new)
        return has_heading and shared > 0, shared, has_heading

    first, *rest = sorted(comparison.changes, key=rank, reverse=True)
    return [first, *(change for change in rest if likeness(change.new)[0])]


def _namesake(section: Section, others: Sequence[Section]) -> Section:
    """Of the parts of a split or a merge, the one to follow."""
    return max(others, key=lambda other: (other.own_title == section.own_title, len(other.words)))
