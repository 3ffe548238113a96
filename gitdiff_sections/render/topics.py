"""The result of `structure`, as a Markdown document."""

import re
from collections.abc import Iterable

from gitdiff_sections.model import Topic
from gitdiff_sections.render.safe import inert, one_line

# What is markup anywhere in a line, and what is so at its start.
_MARKUP = re.compile(r"[\\`*_\[\]<|~]|&(?=#?\w+;)|^[#>+=-]|(?<=\s)#(?=#*$)")
_ITEM_NUMBER = re.compile(r"^(\d+)([.)])(?= |$)")


def render_topics(topics: Iterable[Topic]) -> str:
    return "\n".join(
        f"## {_escaped(topic.title)}\n\n" + "".join(f"- {_escaped(sentence)}\n" for sentence in topic.sentences)
        for topic in topics
    )


def _escaped(text: str) -> str:
    return inert(_ITEM_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", one_line(text))))
