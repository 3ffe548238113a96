"""Tell numbers that only followed a renumbering from numbers that somebody changed."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from gitdiff_sections.analysis.targets import answers_to
from gitdiff_sections.model import Section
from gitdiff_sections.model.draft import Draft, Match, Stretch, coalesce
from gitdiff_sections.text.lookup import number_value
from gitdiff_sections.text.numbering import label_positions
from gitdiff_sections.text.references import Reference, find_references
from gitdiff_sections.text.words import SUPERSCRIPTS


def mark_renumbering(drafts: Sequence[Draft]) -> None:
    causes = set(filter(_explains_shifted_labels, drafts))
    for draft in drafts:
        if draft not in causes and not (causes and _counts_on_from_elsewhere(draft)):
            draft.stretches = coalesce(_unexplained(stretch, draft) for stretch in draft.stretches)
    successors = _Successors(drafts)
    for draft in drafts:
        if any(stretch.old and stretch.new for stretch in draft.differences):
            draft.stretches = coalesce(_follow_references(draft, successors))


def _explains_shifted_labels(draft: Draft) -> bool:
    """Labels shift when an item or a section comes, goes or is renumbered."""
    if [section.number for section in draft.old.sections] != [section.number for section in draft.new.sections]:
        return True
    return any(
        word.label for stretch in draft.differences for word in (*draft.old[stretch.old], *draft.new[stretch.new])
    )


def _counts_on_from_elsewhere(draft: Draft) -> bool:
    """Footnotes, labels such as "3.2.b." and paragraphs numbered through the document shift for causes elsewhere."""
    labels = [word.key for word in draft.old.words if word.label]
    starts_at_one = labels and any(place == 1 for _, place in label_positions(labels[0]))
    return not starts_at_one or any("." in label[:-1] or label[0] in SUPERSCRIPTS for label in labels)


def _unexplained(stretch: Stretch, draft: Draft) -> Stretch:
    """With no such cause, a label is no wording only if it keeps its place, as when "(a)" becomes "1."."""
    if stretch.match is not Match.RENUMBERED:
        return stretch
    old, new = (
        {place for _, place in label_positions(words[0].key)}
        for words in (draft.old[stretch.old], draft.new[stretch.new])
    )
    is_figure = draft.old[stretch.old][0].key[-1].isdigit()
    return stretch if old & new and not is_figure else stretch._replace(match=Match.DIFFERENT)


class _Successors:
    """What each old number became."""

    def __init__(self, drafts: Sequence[Draft]) -> None:
        self._sections: dict[str, list[tuple[Section, set[str | None], Draft]]] = defaultdict(list)
        self._labels: dict[Draft, set[tuple[str, str]]] = {}
        for draft in drafts:
            new_values = {number_value(section) for section in draft.new.sections}
            for section in draft.old.sections:
                if value := number_value(section):
                    self._sections[value].append((section, new_values, draft))
            self._labels[draft] = {
                (draft.old[stretch.old][0].key.strip("()."), draft.new[stretch.new][0].key.strip("()."))
                for stretch in draft.stretches
                if stretch.match is Match.RENUMBERED
            }

    def follows(self, old: Reference, new: Reference, home: Draft) -> bool:
        """Whether `new` cites what `old` cited.

        A number that kept step with the renumbering counts even if it reads as citing another instrument,
        which may be this document's own name. `citations` warns of those.
        """
        if len(old.steps) != len(new.steps):
            return False
        # "B.2" may be one section's number, or item 2 of section B.
        if self._became(".".join(old.steps), ".".join(new.steps), old):
            return True
        scope = [home]
        for depth, (before, after) in enumerate(zip(old.steps, new.steps, strict=True)):
            sections = self._became(before, after, None if depth else old)
            if depth:
                sections = [draft for draft in sections if any(_is_below(draft, parent) for parent in scope)]
            if sections:
                scope = sections
            elif before != after and not self._shifted(before, after, scope):
                return False
        return True

    def _became(self, before: str, after: str, reference: Reference | None) -> list[Draft]:
        """The sections that had one number and have the other. "Schedule 2" does not follow clause 2."""
        return [
            draft
            for section, values, draft in self._sections.get(before, ())
            if after in values and (not reference or answers_to(section, reference, loosely=True))
        ]

    def _shifted(self, before: str, after: str, scope: list[Draft]) -> bool:
        return any((before, after) in self._labels[draft] for draft in (self._labels if "." in before else scope))


def _is_below(draft: Draft, parent: Draft) -> bool:
    section, above = draft.old.sections[0], parent.old.sections[0]
    return section.level > above.level and section.index > above.index


def _follow_references(draft: Draft, successors: _Successors) -> Iterator[Stretch]:
    old, new = ({at: r for r in find_references(side.words) for at in r.span} for side in (draft.old, draft.new))

    def follows(a: int, b: int) -> bool:
        return a in old and b in new and successors.follows(old[a], new[b], draft)

    for stretch in draft.stretches:
        a, b = stretch.old, stretch.new
        tail = []
        if stretch.match is Match.DIFFERENT:
            while a and b and follows(a[0], b[0]):
                yield Stretch(Match.RENUMBERED, a[:1], b[:1])
                a, b = a[1:], b[1:]
            while a and b and follows(a[-1], b[-1]):
                tail.append(Stretch(Match.RENUMBERED, a[-1:], b[-1:]))
                a, b = a[:-1], b[:-1]
        yield Stretch(stretch.match, a, b)
        yield from reversed(tail)
