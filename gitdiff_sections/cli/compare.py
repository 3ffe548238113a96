"""`compare OLD NEW`"""

from argparse import Namespace

from gitdiff_sections.cli.report import report
from gitdiff_sections.methods.scorers import choose_scorer
from gitdiff_sections.runtime.loading import Source, load_all


def run(options: Namespace) -> int:
    scorer = choose_scorer(options.scorer, options.model, options.threshold)
    old, new = load_all([Source.of_file(options.old), Source.of_file(options.new)], in_parallel=True)
    from gitdiff_sections.guard.rules import apply_rules  # after the workers have started
    from gitdiff_sections.pipeline import compare_documents

    return report([apply_rules(compare_documents(old, new, scorer))], (), scorer, options)
