"""`diff [--staged] [REV [REV] | A..B | A...B] [-- PATH...]`"""

import os
from argparse import Namespace

from gitdiff_sections.cli.report import report
from gitdiff_sections.git.repository import Repository
from gitdiff_sections.git.revisions import is_revision, resolve
from gitdiff_sections.methods.scorers import choose_scorer
from gitdiff_sections.repository.review import Overrides, review


def run(options: Namespace) -> int:
    repository = Repository.here()
    scorer = choose_scorer(options.scorer, options.model, options.threshold)
    revisions, paths = list(options.revisions), options.paths or []
    while options.paths is None and revisions and os.path.lexists(revisions[-1]) and not is_revision(revisions[-1]):
        paths.insert(0, revisions.pop())  # as in git, `--` may be left out before files that exist
    result = review(
        repository, resolve(revisions, options.staged), Overrides(), guarded_only=False, pathspecs=paths, scorer=scorer
    )
    return report(result.comparisons, result.notes, scorer, options)
