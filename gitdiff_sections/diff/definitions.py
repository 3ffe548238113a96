"""Compare two lists of definitions term by term, in whatever order they stand."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from gitdiff_sections.match.words import diff_ranges, diff_words
from gitdiff_sections.model.draft import Draft, DraftSide, Stretch, Tie, coalesce
from gitdiff_sections.text.glossary import Key, key_of
from gitdiff_sections.text.sequences import heaviest_increasing


def diff_by_terms(old: DraftSide, new: DraftSide) -> Draft | None:
    """None unless both sides define several of the same terms."""
    before, after = _entries(old), _entries(new)
    pairs = [(span, after[key]) for key, span in before.items() if key in after]
    if len(pairs) < 2:
        return None
    steady = [pairs[at] for at in heaviest_increasing([b.start for _, b in pairs], [len(a) for a, _ in pairs])]
    draft = Draft(old, new, [], moved_cells=sorted(set(pairs) - set(steady), key=lambda pair: pair[0].start))
    starts = [(0, 0), *((a.start, b.start) for a, b in steady), (len(old.words), len(new.words))]
    for (a, b), (a_end, b_end) in pairwise(starts):
        draft.stretches += _diff_around_moves(draft, range(a, a_end), range(b, b_end))
    draft.stretches = coalesce(draft.stretches)
    return draft


def _entries(side: DraftSide) -> dict[Key, range]:
    """The definitions that open a paragraph, by a term that they alone define."""
    found: dict[range, Key] = {}
    for section, shift in side.shifts():
        for term, span, is_in_passing in section.definitions:
            if not is_in_passing and section.token(span.start).gap == "\n":
                found.setdefault(range(span.start + shift, span.stop + shift), key_of(term))
    counts, end = Counter(found.values()), 0
    entries = {}
    for span in sorted(found, key=lambda span: (span.start, -span.stop)):
        if counts[found[span]] == 1 and span.start >= end:
            entries[found[span]], end = span, span.stop
    return entries


def _diff_around_moves(draft: Draft, old: range, new: range) -> Iterator[Stretch]:
    """Compare all but the definitions that moved, and then put those back in."""
    moved = [
        {at for pair in draft.moved_cells if pair[side].start in span for at in pair[side]}
        for side, span in enumerate((old, new))
    ]
    if not any(moved):
        yield from diff_ranges(draft.old.words, draft.new.words, old, new)
        return
    before, after = ([at for at in span if at not in gone] for span, gone in zip((old, new), moved, strict=True))
    a, b = old.start, new.start
    for tie, x, y in diff_words([draft.old.words[at] for at in before], [draft.new.words[at] for at in after]):
        if tie is not Tie.DIFFERENT and len(x) == len(y):
            for first, second in zip(before[x.start : x.stop], after[y.start : y.stop], strict=True):
                yield Stretch(Tie.DIFFERENT, range(a, first), range(b, second))
                a, b = first + 1, second + 1
                yield Stretch(tie, range(first, a), range(second, b))
    yield Stretch(Tie.DIFFERENT, range(a, old.stop), range(b, new.stop))
