"""Tell numbers that only followed a renumbering from numbers that somebody changed."""

from collections.abc import Iterator, Sequence

from gitdiff_sections.analysis.references import References
from gitdiff_sections.model.draft import Draft, Stretch, Tie, coalesce
from gitdiff_sections.text.numbering import label_positions
from gitdiff_sections.text.words import SUPERSCRIPTS


def mark_renumbering(drafts: Sequence[Draft], references: References) -> None:
    causes = set(filter(_explains_shifted_labels, drafts))
    for draft in drafts:
        if draft not in causes and not (causes and _counts_on_from_elsewhere(draft)):
            draft.stretches = coalesce(_unexplained(stretch, draft) for stretch in draft.stretches)
    for draft in drafts:
        if any(stretch.old and stretch.new for stretch in draft.differences):
            draft.stretches = coalesce(_follow_references(draft, references))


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
    starts_at_one = labels and 1 in _places(labels[0])
    return not starts_at_one or any("." in label[:-1] or label[0] in SUPERSCRIPTS for label in labels)


def _unexplained(stretch: Stretch, draft: Draft) -> Stretch:
    """With no such cause, a label is no wording only if it keeps its place, as when "(a)" becomes "1."."""
    if stretch.tie is not Tie.RENUMBERED:
        return stretch
    old, new = draft.old[stretch.old][0].key, draft.new[stretch.new][0].key
    keeps_its_place = not _places(old).isdisjoint(_places(new))
    return stretch if keeps_its_place and not old[-1].isdigit() else stretch._replace(tie=Tie.DIFFERENT)


def _places(label: str) -> set[int]:
    """Where in a list it may stand: "(i)" is the first or the ninth."""
    return {place for _, place in label_positions(label)}


def _follow_references(draft: Draft, references: References) -> Iterator[Stretch]:
    """Take the references that only followed their targets off both ends of each difference."""
    old_citations, new_citations = (
        {at: citation for citation in references.citations(draft, side) for at in citation.reference.span}
        for side in (draft.old, draft.new)
    )

    def follows(old_at: int, new_at: int) -> bool:
        before, after = old_citations.get(old_at), new_citations.get(new_at)
        if before is not None and after is not None and references.cite_the_same(before, after):
            return True
        return _is_printed_anew(draft, range(old_at, old_at + 1), range(new_at, new_at + 1))

    for tie, old, new in draft.stretches:
        tail = []
        if tie is Tie.DIFFERENT and _is_printed_anew(draft, old, new):
            tie = Tie.RENUMBERED
        elif tie is Tie.DIFFERENT:
            while old and new and follows(old[0], new[0]):
                yield Stretch(Tie.RENUMBERED, old[:1], new[:1])
                old, new = old[1:], new[1:]
            while old and new and follows(old[-1], new[-1]):
                tail.append(Stretch(Tie.RENUMBERED, old[-1:], new[-1:]))
                old, new = old[:-1], new[:-1]
        yield Stretch(tie, old, new)
        yield from reversed(tail)


def _is_printed_anew(draft: Draft, old: range, new: range) -> bool:
    """Whether both are what one reference by label prints, such as `\\ref{fees}`."""
    labels = (word.style.cites for word in (*draft.old[old], *draft.new[new]))
    return bool(old and new and (first := next(labels))) and all(label == first for label in labels)
