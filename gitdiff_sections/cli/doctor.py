"""`doctor`"""

from argparse import Namespace

from gitdiff_sections.cli.health import (
    coverage_states,
    driver_state,
    hook_state,
    merge_states,
    scope_state,
    settings_states,
)
from gitdiff_sections.cli.output import OK, say, write
from gitdiff_sections.git.repository import Repository
from gitdiff_sections.render.json import doctor_json

_LEVEL_WIDTH = 9


def run(options: Namespace) -> int:
    repository = Repository.here()
    states = [driver_state(), *coverage_states(repository), *merge_states(repository), hook_state(repository)]
    states += [scope_state(repository), *settings_states(repository)]
    if options.format == "json":
        write(doctor_json([state._asdict() for state in states]))
    else:
        for state in states:
            say(state.level.ljust(_LEVEL_WIDTH) + state.message)
            if state.advice:
                say(" " * _LEVEL_WIDTH + state.advice)
    return OK
