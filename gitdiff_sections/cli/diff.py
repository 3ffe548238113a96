"""`diff [--staged] [REV [REV] | A..B | A...B] [-- PATH...]`"""

import os
from argparse import Namespace
from pathlib import Path

from gitdiff_sections.cli.destination import require_no_input
from gitdiff_sections.cli.report import report
from gitdiff_sections.git.repository import Repository
from gitdiff_sections.git.revisions import describe, is_revision, resolve
from gitdiff_sections.methods.scorers import choose_scorer
from gitdiff_sections.repository.review import Overrides, review


def run(options: Namespace) -> int:
    repository = Repository.here()
    scorer = choose_scorer(options.scorer, options.model, options.threshold)
    revisions, paths = list(options.revisions), options.paths or []
    while options.paths is None and revisions and os.path.lexists(revisions[-1]) and not is_revision(revisions[-1]):
        paths.insert(0, revisions.pop())  # as in git, `--` may be left out before files that exist
    span = resolve(revisions, options.staged)
    result = review(repository, span, Overrides(), guarded_only=False, pathspecs=paths, scorer=scorer)
    if options.output:
        output = Path(options.output)
        inputs = (
            Path(repository.root, path) for own in result.comparisons for path in (own.old_path, own.new_path) if path
        )
        require_no_input([output, *output.glob(f"*.redline.{options.format}")], inputs)
    return report(result.comparisons, result.notes, scorer, options, describe(span) if options.format == "html" else "")
