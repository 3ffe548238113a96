"""Print the lower bound of each dependency as a pin, for pip's `--constraint`."""

import tomllib
from pathlib import Path

project = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))["project"]
for requirement in (*project["dependencies"], *project["optional-dependencies"]["semantic"]):
    print(requirement.replace(">=", "=="))
