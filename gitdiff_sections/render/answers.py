"""The list of what became of the changes that the old version tracks."""

from collections import Counter
from itertools import takewhile
from operator import eq

from gitdiff_sections.model import Comparison, Op
from gitdiff_sections.model.answers import Answer, Outcome
from gitdiff_sections.model.redline import Line, Phrase, remark
from gitdiff_sections.text.wording import opening, short_name

_QUOTED = 80  # characters
_CONTEXT = 3  # words


def answers_title(comparison: Comparison) -> str:
    counts = Counter(answer.outcome for answer in comparison.answers)
    listed = ", ".join(f"{counts[outcome]:,} {outcome}" for outcome in Outcome if counts[outcome])
    return f"Changes tracked in the old version: {listed}"


def answer_lines(comparison: Comparison) -> list[tuple[str, Line]]:
    """Each with its outcome as a label. Those that are still pending are only counted."""
    return [
        (outcome.value, _line(answer, comparison))
        for outcome in Outcome
        for answer in comparison.answers
        if answer.outcome is outcome and outcome is not Outcome.PENDING
    ]


def _line(answer: Answer, comparison: Comparison) -> Line:
    old, section = comparison.old, answer.old_section
    place = short_name(old.sections[section]) if old and section is not None else "header or footer"
    texts = (Op.DELETE, answer.former), (Op.INSERT, answer.proposed)
    line = [remark(f"{place}: "), *(Phrase(op, opening(text, _QUOTED)) for op, text in texts if text)]
    line.append(remark(f" ({answer.by.author or 'someone'})"))
    if answer.outcome is Outcome.COUNTERED:
        line += [remark(", now "), Phrase(Op.EQUAL, opening(_from_the_difference(answer), _QUOTED) or "nothing")]
    return line


def _from_the_difference(answer: Answer) -> str:
    """The openings of a long change and of its counter may be the same."""
    words = answer.present.split()
    same = len(list(takewhile(bool, map(eq, words, answer.proposed.split()))))
    is_shown = len(" ".join(words[: same + _CONTEXT])) <= _QUOTED
    return answer.present if is_shown or same <= _CONTEXT else " ".join(["…", *words[same - _CONTEXT :]])
