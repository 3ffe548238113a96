"""`compare OLD NEW`, and `compare --base BASE OURS THEIRS`"""

from argparse import Namespace

from gitdiff_sections.cli.output import show, terminal, warn, write
from gitdiff_sections.cli.preloading import preload
from gitdiff_sections.cli.report import THREE_WAY_FORMATS, report, scorer_notes, status_of
from gitdiff_sections.cli.sending import audience_of, tell_what_was_left_out
from gitdiff_sections.errors import SectionsError
from gitdiff_sections.loading import Source, load_all
from gitdiff_sections.methods.scorers import choose_scorer
from gitdiff_sections.model import Comparison
from gitdiff_sections.model.scorer import Scorer


def run(options: Namespace) -> int:
    if options.base and (options.format not in (*THREE_WAY_FORMATS, "xlsx") or options.external or options.heatmap):
        raise SectionsError(
            "--base gives the formats terminal, html, xlsx and json, and takes no --external or --heatmap"
        )
    scorer = choose_scorer(options.scorer, options.model, options.threshold)
    files = filter(None, (options.base, options.old, options.new))
    first, *later = load_all(list(map(Source.of_file, files)), in_parallel=True, meanwhile=preload)
    from gitdiff_sections.guard.rules import apply_rules  # after the workers have started
    from gitdiff_sections.pipeline import compare_documents

    comparisons = [apply_rules(compare_documents(first, own, scorer)) for own in later]
    return _against_base(comparisons, scorer, options) if options.base else report(comparisons, (), scorer, options)


def _against_base(sides: list[Comparison], scorer: Scorer, options: Namespace) -> int:
    from gitdiff_sections.merge.three_way import three_way
    from gitdiff_sections.render.json import three_way_json
    from gitdiff_sections.render.three_way import render_three_way

    notes = scorer_notes(scorer)
    if options.format == "json":
        write(three_way_json(three_way(*sides), notes))
    elif options.format == "xlsx":
        from gitdiff_sections.cli.issues import write_issues_against_base

        warn(*notes)
        write_issues_against_base(sides, scorer, audience_of(options))
    elif options.format == "html":
        from gitdiff_sections.export.outward import for_audience
        from gitdiff_sections.export.readback import require_fit_to_send, shown_text
        from gitdiff_sections.render.html import render_html

        audience = audience_of(options)
        outwards = [for_audience(side, audience, scorer) for side in sides]
        conflict = three_way(*(outward.comparison for outward in outwards))
        page = render_html((), notes, full=options.full, conflicts=[conflict])
        require_fit_to_send(shown_text(page), outwards, has_all_edits=False)  # it folds what is long
        write(page)
        tell_what_was_left_out(sides, outwards, audience)
    else:
        show(render_three_way(three_way(*sides), terminal(options.color), options.full, notes))
    return status_of(sides, options)
