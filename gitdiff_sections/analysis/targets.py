"""What a cross-reference or a `#anchor` link points at, in one version."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from urllib.parse import unquote

from gitdiff_sections.model import Kind, Section
from gitdiff_sections.model.hierarchy import parents
from gitdiff_sections.text.lookup import number_value
from gitdiff_sections.text.numbering import ANNEX_WORDS, DIVISION_WORDS, parse_number
from gitdiff_sections.text.references import Reference
from gitdiff_sections.text.vocabulary import word_list
from gitdiff_sections.text.words import squash

_ITEM_WORDS = word_list("references.items")
_STEM = 3  # letters that "art.", "article" and "articles" share
_OWN_SERIES = {word[:_STEM] for word in ANNEX_WORDS | DIVISION_WORDS}
_DECLARED_ID = re.compile(r"""(?:\b(?:id|name)=["']?|\{:? ?#)([\w.:-]+)""")


class Targets:
    def __init__(self, sections: Sequence[Section]) -> None:
        self.sections = sections
        self._parents = parents(sections)
        self._values = [number_value(section) for section in sections]
        self._by_value: dict[str | None, list[Section]] = defaultdict(list)
        for section, value in zip(sections, self._values, strict=True):
            self._by_value[value].append(section)

    def resolve(self, reference: Reference, source: Section) -> tuple[Section, int] | None:
        """The one section that is meant, and how many steps of the reference name it."""
        steps = reference.steps
        for length in range(len(steps), 0, -1):
            found = self._nearest(
                [
                    s
                    for s in self._by_value.get(".".join(steps[:length]), ())
                    if answers_to(s, reference, reference.explicit)
                ],
                source,
            )
            if found:
                while length < len(steps) and (child := self._child(found, steps[length])):
                    found, length = child, length + 1
                return found, length
        return None

    def has_number(self, value: str) -> bool:
        return value in self._by_value

    def cite(self, section: Section, depth: int) -> str:
        """A section's number, as "D.4" where the reference went through its parent."""
        value, parent = self._values[section.index] or "", self._parents[section.index]
        if depth > 1 and "." not in value and parent is not None and self._values[parent]:
            return f"{self.cite(self.sections[parent], depth - 1)}.{value}"
        return value

    def anchored(self, anchor: str) -> Section | None:
        name = squash(unquote(anchor))
        return self._anchors.get(name) or self._anchors.get(squash(re.sub(r"-\d+$", "", unquote(anchor))))

    @cached_property
    def _anchors(self) -> dict[str, Section]:
        anchors = {squash(section.heading): section for section in reversed(self.sections) if section.heading}
        for section in self.sections:
            for word in section.words:
                if word.kind is Kind.LINK:
                    anchors |= {squash(name): section for name in _DECLARED_ID.findall(word.key)}
        return anchors

    def _child(self, parent: Section, value: str) -> Section | None:
        return next((s for s in self._by_value.get(value, ()) if self._parents[s.index] == parent.index), None)

    def _nearest(self, candidates: list[Section], source: Section) -> Section | None:
        """Where numbering restarts, a number means the one in the same part; else the one at the top."""
        above: int | None = source.index
        while len(candidates) > 1 and above is not None:
            above = self._parents[above]
            if near := [section for section in candidates if self._parents[section.index] == above]:
                candidates = near
        return candidates[0] if len(candidates) == 1 else None


def answers_to(section: Section, reference: Reference, loosely: bool = False) -> bool:
    """“Schedule 2” is not clause 2, and “paragraph 2” is an item of the clause that says so."""
    cited, own = reference.keyword[:_STEM], _keyword(section)[:_STEM]
    if loosely and (cited not in _OWN_SERIES or reference.keyword in _ITEM_WORDS):
        return own not in _OWN_SERIES  # drafters say "section", "clause" and "paragraph" of the same thing
    if reference.keyword in _ITEM_WORDS and "." not in reference.steps[0]:
        return _keyword(section) == reference.keyword
    if reference.keyword.startswith("§") and own == "§":
        return True
    return cited == own or not (own or (cited in _OWN_SERIES and reference.keyword not in _ITEM_WORDS))


def _keyword(section: Section) -> str:
    number = parse_number(f"{section.number}. ")
    return number.keyword if number else ""


def anchor_of(section: Section) -> str:
    """As GitHub and GitLab derive it from the heading."""
    return re.sub(r"[^\w\- ]", "", section.heading.lower()).replace(" ", "-")
