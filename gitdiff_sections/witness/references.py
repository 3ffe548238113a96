"""Find the cross-references that read as they did, but point to another paragraph."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gitdiff_sections.model import Block, Document, Trace
from gitdiff_sections.text.wording import opening
from gitdiff_sections.witness.traces import Anchors, Insertion, Streams

_QUOTED = 40  # characters of a target


class _Reference(NamedTuple):
    at: int
    trace: Trace
    source: str  # the wording of its own paragraph
    target: str  # and of that to which it points; empty if there is none

    @property
    def insertion(self) -> Insertion:
        content = f"to “{opening(self.target, _QUOTED)}”" if self.target else "to nothing"
        return self.at, self.trace._replace(content=content)


def retargeted(old: Document, new: Document, streams: Streams) -> Iterator[tuple[Insertion, Insertion]]:
    """One whose old target was reworded or removed is left out, since that change is shown where it stands."""
    was, now = _by_context(old, streams.old), _by_context(new, streams.new)
    if not (was and now):
        return
    standing = {_wording(block) for block in new.extraction.blocks}
    old_uses, new_uses = (Counter(own.target for group in side.values() for own in group) for side in (was, now))
    for context in was:
        gone, come = _without(was[context], now.get(context, ())), _without(now.get(context, ()), was[context])
        for first, second in zip(gone, come, strict=False):
            # After a renumbering, one reference may read as another did.
            is_the_same = first.source == second.source or new_uses[first.target] < old_uses[first.target]
            if is_the_same and first.target and first.target in standing:
                yield first.insertion, second.insertion


def _by_context(document: Document, anchors: Anchors) -> dict[str, list[_Reference]]:
    """By the words that end with it."""
    tokens, found = document.reading.tokens, defaultdict(list)
    for trace in document.traces:
        if trace.target and (at := anchors.before(trace.origin)) is not None:
            aim = anchors.before(trace.target)
            target = "" if aim is None else _wording(tokens[aim].block)
            found[anchors.context(at)].append(_Reference(at, trace, _wording(tokens[at].block), target))
    return found


def _without(references: Sequence[_Reference], others: Sequence[_Reference]) -> list[_Reference]:
    targets = {other.target for other in others}
    return [reference for reference in references if reference.target not in targets]


def _wording(block: Block) -> str:
    """Without its automatic number."""
    return " ".join("".join(run.text for run in block.runs if not (run.origin and run.origin.generated)).split())
