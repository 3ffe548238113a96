"""How a shell can start this very installation."""

import os
import shlex
import shutil
import sys
from pathlib import Path

from gitdiff_sections.cli.arguments import PROGRAM


def absolute_command() -> str:
    """For git's configuration and hooks, which editors and other clients run with a PATH of their own."""
    script = shutil.which(PROGRAM, path=Path(sys.argv[0]).absolute().parent)
    if script:
        return shlex.quote(Path(script).as_posix())
    # Without -P, Python would import from the repository's root, and run any `json.py` that lies there.
    return f"{shlex.quote(Path(sys.executable).as_posix())} -P -m gitdiff_sections"


def typed_command() -> str:
    """For the user to type. pre-commit keeps its copy in an environment that is only on the hook's PATH."""
    folders = [folder for folder in os.get_exec_path() if not Path(folder).parent.name.startswith("py_env")]
    return PROGRAM if shutil.which(PROGRAM, path=os.pathsep.join(folders)) else absolute_command()
