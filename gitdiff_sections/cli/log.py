"""`log PATH SECTION`"""

from argparse import Namespace

from gitdiff_sections.cli.output import OK, show, terminal, write
from gitdiff_sections.git.repository import Repository
from gitdiff_sections.repository.history import clause_history


def run(options: Namespace) -> int:
    repository = Repository.here()
    path = repository.from_root(options.path)
    revisions = clause_history(repository, path, options.section)
    if options.format == "json":
        from gitdiff_sections.render.json import history_json

        write(history_json(path, revisions))
    else:
        from gitdiff_sections.render.history import render_history

        show(render_history(revisions, terminal(options.color), None if options.full else "--full"))
    return OK
