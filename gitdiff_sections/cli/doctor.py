"""`doctor`"""

import json
from argparse import Namespace

from gitdiff_sections.cli.health import coverage, driver_state, hook_state, settings_state
from gitdiff_sections.cli.output import OK, say, write
from gitdiff_sections.git.repository import Repository
from gitdiff_sections.render.json import FORMAT_VERSION


def run(options: Namespace) -> int:
    repository = Repository.here()
    states = [driver_state(), *coverage(repository), hook_state(repository), settings_state(repository)]
    if options.format == "json":
        write(json.dumps({"format_version": FORMAT_VERSION, "checks": [state._asdict() for state in states]}) + "\n")
    else:
        for state in states:
            say(f"{state.level:<9}{state.message}", *([f"{'':<9}{state.advice}"] if state.advice else []))
    return OK
