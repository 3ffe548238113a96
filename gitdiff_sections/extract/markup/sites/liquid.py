"""The comments, conditions and variables of Liquid, and of Jinja, which spells them alike."""

import re
from collections import Counter

from gitdiff_sections.extract.markup.conditions import holds
from gitdiff_sections.extract.markup.rules import Found
from gitdiff_sections.extract.markup.scanner import Scanner

OPENERS = ("if", "unless", "case", "for")
BRANCH = rf"(?P<name>(?:end)?(?:{'|'.join(OPENERS)})|else|elsif|elif)\b"


def tag(inside: str) -> str:
    return rf"\{{%-?\s*{inside}\s*-?%\}}"


class Liquid:
    def __init__(self, reader: Scanner) -> None:
        self._reader = reader
        self._values: dict[str, str] = {}
        self._times_set = Counter(re.findall(r"\b(?:assign|set|capture|for)\s+([\w-]+)", reader.source.text))
        self._open: list[bool | None] = []  # for each condition or loop, whether a branch was taken; None if unknown

    def comment(self, found: Found) -> None:
        self._reader.comment(found.until(tag(r"endcomment\b[^%]*?"), tag(r"comment\b[^%]*?")))

    def assign(self, found: Found) -> None:
        """A variable is known if it is set once, and for certain."""
        self._reader.notice(found.whole)
        name = found["name"].text
        if self._times_set[name] == 1 and None not in self._open:
            self._values[name] = found["value"].text

    def capture(self, found: Found) -> None:
        """Its text is published only where its name is used."""
        self._reader.notice(found.whole)
        if len(re.findall(rf"\{{[{{%][^{{}}]*\b{re.escape(found['name'].text)}\b", self._reader.source.text)) == 1:
            self._reader.comment(found.until(tag("endcapture")))

    def branch(self, found: Found) -> None:
        """One that is not taken is a comment. If the file does not settle that, it is read and its tag is noticed."""
        name, test = found.syntax("name"), found.syntax("test")
        if name in OPENERS:
            self._open.append(None if name in ("case", "for") else False)
        was_taken = self._open.pop() if self._open else None
        if name.startswith("end"):
            if was_taken is None:
                self._reader.notice(found.whole)
            return
        test = {"else": "true", "unless": f"not ({test})", "case": "", "for": ""}.get(name, test)
        is_taken = False if was_taken else holds(test, self._values.get)
        self._open.append(None if None in (was_taken, is_taken) else was_taken or is_taken)
        if is_taken is False:
            self._skip_branch(found)
        elif self._open[-1] is None:
            self._reader.notice(found.whole)

    def _skip_branch(self, found: Found) -> None:
        depth = 0
        for mark in re.compile(rf"\{{%-?\s*{BRANCH}").finditer(found.span.text, found.end):
            if not depth and mark["name"] not in OPENERS:
                self._reader.comment(found.up_to(mark.start()))
                return
            depth += (mark["name"] in OPENERS) - mark["name"].startswith("end")
        self._reader.comment(found.until(tag("endif")))
