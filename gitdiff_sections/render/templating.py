"""Fill the HTML templates. Whatever they print is escaped, unless a template made it."""

import base64
import hashlib
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from gitdiff_sections.render import closing, ranking, summary
from gitdiff_sections.render.safe import html_text
from gitdiff_sections.text import wording

if TYPE_CHECKING:
    from jinja2 import Environment

_FOLDER = Path(__file__).with_name("templates")


def fill(template: str, **values: object) -> str:
    return _environment().get_template(template).render(values)


@cache
def _environment() -> "Environment":
    from jinja2 import Environment, FileSystemLoader, StrictUndefined  # the terminal must not wait for it
    from markupsafe import Markup

    from gitdiff_sections.render.columns import SIDE_NAMES

    environment = Environment(
        loader=FileSystemLoader(_FOLDER),
        autoescape=True,
        # Jinja's own escaping would let control characters and a runner's commands through.
        finalize=lambda value: value if isinstance(value, Markup) else Markup(html_text(str(value))),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.globals.update(closing=closing, ranking=ranking, summary=summary, asset=_asset)
    environment.globals.update(SIDE_NAMES=SIDE_NAMES, enumerate=enumerate, zip=zip)
    environment.filters.update(counted=wording.counted, name=wording.name_of, opening=wording.opening)
    environment.filters.update(sentence=wording.as_sentence, digest=_digest)
    return environment


def _asset(name: str) -> str:
    return (_FOLDER / name).read_text(encoding="utf-8")


def _digest(script: str) -> str:
    return base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
