"""Make a finding about sections."""

from collections.abc import Iterable

from gitdiff_sections.model import Finding, Section, Severity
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
