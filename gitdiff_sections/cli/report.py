"""Give comparisons in the format asked for. `compare` and `diff` share this."""

from argparse import Namespace
from collections.abc import Sequence

from gitdiff_sections.cli.output import BAD_INPUT, BINARY_FORMATS, FOUND, OK, show, terminal, warn, write
from gitdiff_sections.cli.sending import audience_of, tell_what_was_left_out
from gitdiff_sections.model import INSIDERS, Audience, Comparison, FileStatus
from gitdiff_sections.model.history import Committers
from gitdiff_sections.model.scorer import BLEND, Scorer
from gitdiff_sections.model.three_way import ThreeWay

THREE_WAY_FORMATS = ("terminal", "html", "json")


def report(
    comparisons: Sequence[Comparison],
    notes: Sequence[str],
    scorer: Scorer,
    options: Namespace,
    versions: str = "",
    conflicts: Sequence[ThreeWay] = (),
    committers: Committers | None = None,
) -> int:
    """`versions` is a sentence on what was compared."""
    notes = [*notes, *(scorer_notes(scorer) if comparisons else ())]
    audience = audience_of(options)
    if audience == INSIDERS and options.format not in BINARY_FORMATS:
        write_view(_view(comparisons, notes, options, audience, versions, conflicts), options)
    else:
        _send(comparisons, notes, scorer, options, audience, versions, committers)
    if options.heatmap:
        from gitdiff_sections.cli.heatmap import save_heatmap

        save_heatmap(options.heatmap, comparisons, scorer)
    return status_of([*comparisons, *(side for own in conflicts for side in (own.ours, own.theirs))], options)


def _send(
    comparisons: Sequence[Comparison],
    notes: Sequence[str],
    scorer: Scorer,
    options: Namespace,
    audience: Audience,
    versions: str,
    committers: Committers | None,
) -> None:
    from gitdiff_sections.export.outward import for_audience
    from gitdiff_sections.export.readback import require_fit_to_send, shown_text

    if options.format in BINARY_FORMATS or not audience.sees_findings:
        warn(*notes)
        notes, versions = (), ""
    if options.format == "xlsx":
        from gitdiff_sections.cli.issues import write_issues

        write_issues(comparisons, scorer, audience, committers)
        return
    if options.format in BINARY_FORMATS:
        from gitdiff_sections.cli.redlines import write_redlines

        write_redlines(comparisons, scorer, options, audience)
        return
    outwards = [for_audience(comparison, audience, scorer) for comparison in comparisons]
    view = _view([outward.comparison for outward in outwards], notes, options, audience, versions, ())
    if options.format in ("html", "markdown"):
        # A review in Markdown says itself what does not fit in a comment.
        require_fit_to_send(shown_text(view), outwards, has_all_edits=options.format == "html" or options.external)
    write_view(view, options)
    tell_what_was_left_out(comparisons, outwards, audience)


def write_view(view: str, options: Namespace) -> None:
    (show if options.format == "terminal" else write)(view)


def scorer_notes(scorer: Scorer) -> list[str]:
    if scorer == BLEND:
        return []
    how = f"{scorer.name}, with a threshold of {scorer.threshold:g}"
    return [f"Sections were matched by {how}. The guard matches by its default, and may find otherwise."]


def status_of(comparisons: Sequence[Comparison], options: Namespace) -> int:
    statuses = {comparison.status for comparison in comparisons}
    if FileStatus.UNREADABLE in statuses:
        return BAD_INPUT
    return FOUND if options.exit_code and statuses - {FileStatus.SAME_TEXT} else OK


def _view(
    comparisons: Sequence[Comparison],
    notes: Sequence[str],
    options: Namespace,
    audience: Audience,
    versions: str,
    conflicts: Sequence[ThreeWay],
) -> str:
    if options.format == "json":
        from gitdiff_sections.render.json import comparisons_json

        return comparisons_json(comparisons, notes, conflicts)
    if options.format == "markdown":
        from gitdiff_sections.render.markdown import render_markdown, render_notice

        if options.external:
            return render_notice(comparisons)
        has_verdict = options.command == "diff" and bool(comparisons or not conflicts)
        return render_markdown(comparisons, notes, not options.full, has_verdict)
    if options.format == "html":
        from gitdiff_sections.export.report import html_report

        return html_report(comparisons, [versions, *notes], audience, options.full, conflicts)

    from gitdiff_sections.render.terminal import render_comparisons

    screen, view = terminal(options.color), ""
    for conflict in conflicts:
        from gitdiff_sections.render.three_way import render_three_way

        view += render_three_way(conflict, screen, options.full) + "\n"
    return view + render_comparisons(comparisons, screen, None if options.full else "--full", notes)
