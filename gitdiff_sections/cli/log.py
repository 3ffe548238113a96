"""`log PATH SECTION`"""

from argparse import Namespace

from gitdiff_sections.cli.output import OK, show, terminal, write
from gitdiff_sections.git.history import count_changes
from gitdiff_sections.git.repository import Repository
from gitdiff_sections.history import clause_history
from gitdiff_sections.progress import progress


def run(options: Namespace) -> int:
    repository = Repository.here()
    path = repository.from_root(options.path)
    with progress("Reading versions", count_changes(repository, path)) as advance:
        revisions = clause_history(repository, path, options.section, advance)
    if options.format == "json":
        from gitdiff_sections.render.json import history_json

        write(history_json(path, revisions))
    else:
        from gitdiff_sections.render.history import render_history

        show(render_history(revisions, terminal(options.color), None if options.full else "--full"))
    return OK
