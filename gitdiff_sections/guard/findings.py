"""Make a finding about sections, and find those that it is about."""

from collections.abc import Container, Iterable

from gitdiff_sections.model import Comparison, Finding, Section, Severity
from gitdiff_sections.text.wording import quoted


def finding_on(
    rule: str,
    message: str,
    old: Iterable[Section] = (),
    new: Iterable[Section] = (),
    *,
    quote: str = "",
    clause: str | None = None,
    lost: Iterable[range] = (),
    term: str | None = None,
    is_lesser_case: bool = False,
) -> Finding:
    """The settings grade it later. A lesser case only warns, even under a rule that blocks."""
    return Finding(
        rule,
        Severity.WARNING if is_lesser_case else Severity.ERROR,
        message,
        tuple(section.index for section in old),
        tuple(section.index for section in new),
        quote=quoted(quote),
        clause=clause,
        lost=tuple(lost),
        term=term,
    )


def successors_of(comparison: Comparison, old: Container[int | None]) -> tuple[int, ...]:
    """The new sections that these old ones became."""
    changes = (change for change in comparison.changes if any(section.index in old for section in change.old))
    return tuple(section.index for change in changes for section in change.new)
