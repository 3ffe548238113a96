"""Tell numbers that only followed a renumbering from numbers that somebody changed."""

from collections.abc import Iterator, Sequence

from gitdiff_sections.analysis.references import References
from gitdiff_sections.model.draft import Draft, Match, Stretch, coalesce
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


def _follow_references(draft: Draft, references: References) -> Iterator[Stretch]:
    old, new = (
        {at: citation for citation in references.citations(draft, side) for at in citation.reference.span}
        for side in (draft.old, draft.new)
    )

    def follows(a: int, b: int) -> bool:
        return a in old and b in new and references.cite_the_same(old[a], new[b])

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
