"""What a cross-reference or a `#anchor` link points at, in one version."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple
from urllib.parse import unquote

from gitdiff_sections.model import Kind, Node, NodeKind, Section, owners
from gitdiff_sections.model.hierarchy import parents
from gitdiff_sections.text.lookup import number_value
from gitdiff_sections.text.numbering import ANNEX_WORDS, DIVISION_WORDS, number_of
from gitdiff_sections.text.references import Reference
from gitdiff_sections.text.words import squash

_STEM = 3  # letters that "art.", "article" and "articles" share
_OWN_SERIES = {word[:_STEM] for word in ANNEX_WORDS | DIVISION_WORDS}
_DECLARED_ID = re.compile(r"""(?:\b(?:id|name)=["']?|\{:? ?#)([\w.:-]+)""")


class Target(NamedTuple):
    """A section or, with `item`, one of its items. One that runs on inside a sentence is no more than its label."""

    section: Section
    steps: int  # of the reference, that lead here
    item: Node | None = None
    is_sure: bool = True  # the number is no other's, and is cited by its own word


class Targets:
    def __init__(self, sections: Sequence[Section]) -> None:
        self.sections = sections
        self._parents = parents(sections)
        self._values = [number_value(section) for section in sections]
        self._items: dict[Hashable, dict[str, Node]] = {}
        self._by_value: dict[str | None, list[Section]] = defaultdict(list)
        for section, value in zip(sections, self._values, strict=True):
            self._by_value[value].append(section)

    def resolve(self, reference: Reference, source: Section, position: int) -> list[Target]:
        """What a reference at that position of `source` may mean. Nothing, if it names another instrument."""
        if reference.external:
            return []
        steps = reference.steps
        for length in range(len(steps), 0, -1):
            numbered = self._by_value.get(".".join(steps[:length]), [])
            named = [section for section in numbered if answers_to(section, reference, reference.explicit)]
            if found := self._nearest(named, source):
                return [self._descend(Target(section, length, is_sure=len(found) == 1), steps) for section in found]
        return [self._descend(target, steps) for target in self._guesses(reference, source, position)]

    def _guesses(self, reference: Reference, source: Section, position: int) -> Iterator[Target]:
        """What its first step may mean, if no section answers to it for sure."""
        first = reference.steps[0]
        for section in self._by_value.get(first, []):
            if answers_to(section, reference, loosely=True):
                yield Target(section, 1, is_sure=False)
        for section, dotted in self._dotted_items.get(first, []):
            yield Target(section, 1, dotted, is_sure=False)
        if _may_cite_item(reference):
            for around in [*reversed(owners(source.parts, position)), None]:  # from the innermost list outwards
                if item := self._item(source, around, first):
                    yield Target(source, 1, item, is_sure=False)
                    return

    def _descend(self, target: Target, steps: Sequence[str]) -> Target:
        for step in steps[target.steps :]:
            child = None if target.item else self._child(target.section, step)
            if child:
                target = target._replace(section=child, steps=target.steps + 1)
            elif item := self._item(target.section, target.item, step):
                target = target._replace(item=item, steps=target.steps + 1)
            else:
                break
        return target

    def _item(self, section: Section, within: Node | None, value: str) -> Node | None:
        place = section.index, within and (within.kind, within.span)
        if place not in self._items:
            self._items[place] = _labelled(section, within)
        return self._items[place].get(value)

    @cached_property
    def _dotted_items(self) -> dict[str, list[tuple[Section, Node]]]:
        """Labels such as "4.2", which need no section to be cited."""
        found = defaultdict(list)
        for section in self.sections:
            for item in section.parts:
                if item.kind is NodeKind.ITEM and "." in item.name.strip("()."):
                    found[item.name.strip("().")].append((section, item))
        return found

    def family(self, section: Section) -> list[Section]:
        """It and the sections below it."""
        members = {section.index}
        for index in range(section.index + 1, len(self.sections)):
            if self._parents[index] not in members:
                break
            members.add(index)
        return [self.sections[index] for index in sorted(members)]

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
        numbered = self._by_value.get(value, ())
        return next((section for section in numbered if self._parents[section.index] == parent.index), None)

    def _nearest(self, candidates: list[Section], source: Section) -> list[Section]:
        """Where numbering restarts, a number means the one in the same part; else the one at the top."""
        above: int | None = source.index
        while len(candidates) > 1 and above is not None:
            above = self._parents[above]
            if near := [section for section in candidates if self._parents[section.index] == above]:
                candidates = near
        return candidates


def _labelled(section: Section, within: Node | None) -> dict[str, Node]:
    """The items directly in `within`, or else in the section, by their labels. Those in a sentence come second."""
    parts = within.children if within else section.parts
    items = [part for part in parts if part.kind is NodeKind.ITEM]
    paragraphs = (part for part in parts if part.kind is NodeKind.PARAGRAPH)
    for part in paragraphs:
        for at in part.span:
            token = section.token(at)
            if token.label and not (within and at == within.span.start):
                items.append(Node(NodeKind.ITEM, range(at, at + 1), path=f"{part.path}{token.key}", name=token.key))
    return {last_step(item.name): item for item in reversed(items)}


def last_step(label: str) -> str:
    return label.strip("().°").rpartition(".")[2]


def _may_cite_item(reference: Reference) -> bool:
    return reference.keyword[:_STEM] not in _OWN_SERIES or reference.names_an_item


def answers_to(section: Section, reference: Reference, loosely: bool = False) -> bool:
    """“Schedule 2” is not clause 2, and “paragraph 2” is an item of the clause that says so."""
    cited, own = reference.keyword[:_STEM], _keyword(section)[:_STEM]
    if loosely and _may_cite_item(reference):
        return own not in _OWN_SERIES  # drafters say "section", "clause" and "paragraph" of the same thing
    if reference.names_an_item and "." not in reference.steps[0]:
        return _keyword(section) == reference.keyword
    if reference.keyword.startswith("§") and own == "§":
        return True
    return cited == own or (not own and _may_cite_item(reference))


def _keyword(section: Section) -> str:
    number = number_of(section.number)
    return number.keyword if number else ""


def anchor_of(section: Section) -> str:
    """As GitHub and GitLab derive it from the heading."""
    return re.sub(r"[^\w\- ]", "", section.heading.lower()).replace(" ", "-")
