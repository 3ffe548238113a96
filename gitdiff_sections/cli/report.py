"""Give comparisons in the format asked for. `compare` and `diff` share this."""

from argparse import Namespace
from collections import Counter
from collections.abc import Sequence

from gitdiff_sections.cli.output import BAD_INPUT, BINARY_FORMATS, FOUND, OK, show, terminal, warn, write
from gitdiff_sections.model import Comparison, FileStatus
from gitdiff_sections.model.scorer import BLEND, Scorer
from gitdiff_sections.model.three_way import ThreeWay
from gitdiff_sections.text.wording import counted

THREE_WAY_FORMATS = ("terminal", "html", "json")


def report(
    comparisons: Sequence[Comparison],
    notes: Sequence[str],
    scorer: Scorer,
    options: Namespace,
    versions: str = "",
    conflicts: Sequence[ThreeWay] = (),
) -> int:
    """`versions` is a sentence on what was compared."""
    notes = [*notes, *(scorer_notes(scorer) if comparisons else ())]
    left_out: Counter[str] = Counter()
    paths = [comparison.path for comparison in comparisons]
    if options.external:
        from gitdiff_sections.export.outward import for_outside, what_stays

        warn(*(remark for comparison in comparisons for remark in what_stays(comparison)))
        outward = [for_outside(comparison, scorer) for comparison in comparisons]
        comparisons = [comparison for comparison, _ in outward]
        left_out = sum((counts for _, counts in outward), left_out)
        warn(*notes)
        notes, versions = (), ""
    elif options.format not in ("terminal", "json"):
        _warn_of_comments(comparisons, options.format)
    if options.format in BINARY_FORMATS:
        from gitdiff_sections.cli.redlines import write_redlines

        warn(*notes)
        left_out["local path"] += write_redlines(comparisons, paths, options)
    else:
        _print(comparisons, notes, options, versions, conflicts)
    if options.external:
        listed = ", ".join(counted(count, noun) for noun, count in left_out.items() if count)
        warn(f"left out: {listed or 'nothing'}")
    if options.heatmap:
        from gitdiff_sections.cli.heatmap import save_heatmap

        save_heatmap(options.heatmap, comparisons, scorer)
    return status_of([*comparisons, *(side for own in conflicts for side in (own.ours, own.theirs))], options)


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


def _print(
    comparisons: Sequence[Comparison],
    notes: Sequence[str],
    options: Namespace,
    versions: str,
    conflicts: Sequence[ThreeWay],
) -> None:
    if options.format == "json":
        from gitdiff_sections.render.json import comparisons_json

        write(comparisons_json(comparisons, notes, conflicts))
    elif options.format == "markdown":
        from gitdiff_sections.render.markdown import render_markdown, render_notice

        if options.external:
            write(render_notice(comparisons))
        else:
            has_verdict = options.command == "diff" and bool(comparisons or not conflicts)
            write(render_markdown(comparisons, notes, not options.full, has_verdict))
    elif options.format == "html":
        from gitdiff_sections.export.report import html_report
        from gitdiff_sections.render.three_way import three_way_section

        before = [three_way_section(own, f"b{at}", options.full) for at, own in enumerate(conflicts)]
        write(html_report(comparisons, notes, versions, options.external, options.full, before))
    else:
        from gitdiff_sections.render.terminal import render_comparisons

        for conflict in conflicts:
            from gitdiff_sections.render.three_way import render_three_way

            show(render_three_way(conflict, terminal(options.color), options.full) + "\n")
        show(render_comparisons(comparisons, terminal(options.color), None if options.full else "--full", notes))


def _warn_of_comments(comparisons: Sequence[Comparison], format: str) -> None:
    from gitdiff_sections.export.outward import comments_in

    count = 0
    for comparison in comparisons:
        old, new = (Counter(comments_in(side)) for side in (comparison.old, comparison.new))
        changed = (old - new) + (new - old)
        shown = changed if format == "markdown" else old | new
        count += shown.total()
    if count:
        warn(f"the documents have {counted(count, 'comment')}, which this may show. To send it out, add --external.")
