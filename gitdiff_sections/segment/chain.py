"""Choose, among numbered candidates, the best-scoring chain in which each number follows the last.

Judged one by one, a cross-reference passes for a heading; judged by length alone, a long list beats a short outline.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gitdiff_sections.segment.candidates import Heading, Look

Parts = tuple[int, ...]

# What each kind of step adds to the evidence for a heading.
_NEXT = 1.0
_FIRST_CHILD = 2.0  # "4.1" right after "4" speaks for both
_GAP = -1.0  # a number was skipped, as when a clause is repealed
_LONGEST_GAP = 4
_LATE_START = -1.5  # the first number is not 1
_RESTART = -3.0  # free where a higher heading, such as a schedule, stands between
_JUMP = -4.0  # any other number: more than typography alone can pay for
_OTHER_LOOK = -2.5  # set unlike the last heading of its depth


class Step(NamedTuple):
    heading: Heading
    parts: Parts
    evidence: float


class _Chain(NamedTuple):
    score: float
    step: Step | None
    before: _Chain | None
    looks: dict[int, Look]  # of its latest heading at each depth


def best_chain(steps: Sequence[Step], divisions: Sequence[int], may_restart: bool = True) -> list[Step]:
    """`divisions` are the blocks, in order, after which numbering may start again."""
    empty = _Chain(0, None, None, {})
    best = before_division = empty
    # The best chains that end in, or below, each number; one for each look, since a look may pay off later.
    ending: dict[Parts, dict[Look, _Chain]] = defaultdict(dict)
    below: dict[Parts, dict[Look, _Chain]] = defaultdict(dict)
    waiting = list(reversed(divisions))
    for step in steps:
        while waiting and waiting[-1] < step.heading.at:
            before_division = best
            waiting.pop()
        depth, look = len(step.parts), step.heading.look
        is_first = all(part <= 1 for part in step.parts)
        links = [
            (chain, _with_look(gain, look, chain.looks.get(depth, look)))
            for chain, gain in _links(step.parts, ending, below)
        ]
        links.append((empty, 0 if is_first else _LATE_START))
        if may_restart:
            links.append((best, _RESTART if is_first else _JUMP))
            links.append((before_division, _start_after_division(step.parts)))
        before, gain = max(links, key=lambda link: link[0].score + link[1])
        chain = _Chain(before.score + gain + step.evidence, step, before, {**before.looks, depth: look})
        for table in (ending[step.parts], *(below[step.parts[:length]] for length in range(1, depth + 1))):
            if look not in table or table[look].score <= chain.score:
                table[look] = chain
        if chain.score > best.score:
            best = chain
    chosen = []
    while best.step and best.before:
        chosen.append(best.step)
        best = best.before
    return chosen[::-1]


def _start_after_division(parts: Parts) -> float:
    if parts[-1] > 1:
        return _JUMP
    return _LATE_START if max(parts) > 1 else 0


def _with_look(gain: float, look: Look, last: Look) -> float:
    """The first sub-clause of a clause may be set in any way: where there is only one, it often has no title."""
    return gain + _OTHER_LOOK if gain != _FIRST_CHILD and look.differs_from(last) else gain


def _links(
    parts: Parts, ending: dict[Parts, dict[Look, _Chain]], below: dict[Parts, dict[Look, _Chain]]
) -> Iterator[tuple[_Chain, float]]:
    """The chains that this number can follow, with what following them is worth."""
    stem, last = parts[:-1], parts[-1]
    for skipped in range(min(last, _LONGEST_GAP)):
        yield from ((chain, _GAP if skipped else _NEXT) for chain in below[(*stem, last - 1 - skipped)].values())
    yield from ((chain, _GAP) for chain in below[parts].values())  # "2a" after "2", or a number used twice
    if stem:
        gain = _FIRST_CHILD if last <= 1 else _GAP
        yield from ((chain, gain) for chain in ending[stem].values())
        if last <= 1:  # the parent has no heading, or one of another series
            yield from ((chain, min(gain, worth)) for chain, worth in _links(stem, ending, below))
    elif last % 100 == 1 and last > 100:  # statutes number the sections of title II from 201
        hundred = range(last - 100, last - 1)
        yield from ((chain, _NEXT) for before in hundred for chain in below.get((before,), {}).values())
