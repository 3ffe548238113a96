"""`--format xlsx`: one issues list for all the documents."""

from collections.abc import Sequence

from gitdiff_sections.cli.output import warn, write_bytes
from gitdiff_sections.cli.sending import tell_what_was_left_out
from gitdiff_sections.export.excel import issues_workbook
from gitdiff_sections.export.outward import for_audience
from gitdiff_sections.model import INSIDERS, Audience, Comparison
from gitdiff_sections.model.history import Committers
from gitdiff_sections.model.outward import Outward
from gitdiff_sections.model.scorer import Scorer
from gitdiff_sections.render.issues import issues_against_base, issues_of
from gitdiff_sections.render.summary import document_title, tracking
from gitdiff_sections.text.wording import counted


def write_issues(
    comparisons: Sequence[Comparison], scorer: Scorer, audience: Audience, committers: Committers | None
) -> None:
    outwards = [for_audience(comparison, audience, scorer) for comparison in comparisons]
    shown = [outward.comparison for outward in outwards]
    subject = document_title(shown[0]) if len(shown) == 1 else counted(len(shown), "document")
    write_bytes(issues_workbook(issues_of(shown, committers), f"Changes to {subject}", outwards))
    _tell(comparisons, outwards, audience)


def write_issues_against_base(sides: Sequence[Comparison], scorer: Scorer, audience: Audience) -> None:
    from gitdiff_sections.merge.three_way import three_way

    outwards = [for_audience(side, audience, scorer) for side in sides]
    ours, theirs = (outward.comparison for outward in outwards)
    issues = issues_against_base(three_way(ours, theirs))
    write_bytes(issues_workbook(issues, f"Changes to {document_title(ours)}", outwards))
    _tell(sides, outwards, audience)


def _tell(comparisons: Sequence[Comparison], outwards: Sequence[Outward], audience: Audience) -> None:
    for comparison in comparisons:
        warn(*(f"{comparison.path}: {own.message}" for own in comparison.findings if own.rule == "unreadable"))
        sides = filter(None, (comparison.old, comparison.new))
        warn(*(f"{side.path} has a password, and the list has none" for side in sides if side.is_secret))
    if audience != INSIDERS:
        tell_what_was_left_out(comparisons, outwards, audience)
        if any(fact for own in comparisons for change in own.changes for fact in tracking(change)):
            warn("the list does not say who made each change; --internal shows that")
