"""Print comparisons in the format asked for. `compare` and `diff` share this."""

from argparse import Namespace
from collections.abc import Sequence

from gitdiff_sections.cli.output import BAD_INPUT, FOUND, OK, show, terminal, write
from gitdiff_sections.model import Comparison, FileStatus
from gitdiff_sections.model.scorer import BLEND, Scorer


def report(comparisons: Sequence[Comparison], notes: Sequence[str], scorer: Scorer, options: Namespace) -> int:
    if scorer != BLEND and comparisons:
        how = f"{scorer.name}, with a threshold of {scorer.threshold:g}"
        notes = [*notes, f"Sections were matched by {how}. The guard matches by its default, and may find otherwise."]
    if options.format == "json":
        from gitdiff_sections.render.json import comparisons_json

        write(comparisons_json(comparisons, notes))
    elif options.format == "markdown":
        from gitdiff_sections.render.markdown import render_markdown

        write(render_markdown(comparisons, notes, fold=not options.full))
    elif options.format == "html":
        from gitdiff_sections.render.html import render_html

        write(render_html(comparisons, notes))
    else:
        from gitdiff_sections.render.terminal import render_comparisons

        show(render_comparisons(comparisons, terminal(options.color), None if options.full else "--full", notes))
    if options.heatmap:
        from gitdiff_sections.cli.heatmap import save_heatmap

        save_heatmap(options.heatmap, comparisons, scorer)
    statuses = {comparison.status for comparison in comparisons}
    if FileStatus.UNREADABLE in statuses:
        return BAD_INPUT
    return FOUND if options.exit_code and statuses - {FileStatus.SAME_TEXT} else OK
