"""Fields whose results Word works out and stores. A merge may outdate those that show the number of a paragraph."""

import re
from collections.abc import Iterator, Sequence
from copy import deepcopy
from itertools import islice
from typing import NamedTuple

from gitdiff_sections.extract.docx.markup import (
    Element,
    ancestor,
    attribute,
    children,
    is_inside,
    name_of,
    parent_name,
    properties,
)
from gitdiff_sections.extract.docx.walk import DELETIONS, Atom, atoms_of, is_deleted
from gitdiff_sections.model.origin import ParagraphId
from gitdiff_sections.wordml.editing import XML_SPACE, make, make_text, tag
from gitdiff_sections.wordml.fields import key_of, mark_of
from gitdiff_sections.wordml.formatting import Formats
from gitdiff_sections.wordml.package import EditablePackage
from gitdiff_sections.wordml.reviser import Reviser

_NUMBER_FIELD = re.compile(r'\s*REF\s+"?([^\s"]+).*[\s\\][nrw]\b', re.I | re.S)
_COMPUTED_FIELD = re.compile(
    r"\s*(TOC|PAGE|PAGEREF|NUMPAGES|SECTIONPAGES|NOTEREF|SEQ|DATE|TIME|SAVEDATE|PRINTDATE)\b", re.I
)
_NUMBER = re.compile(r"([\u200e\u200f\s]*)(.*?)(\.?\s*)", re.S)  # Word puts a mark of direction before it


class NumberField(NamedTuple):
    line: ParagraphId
    bookmark: str
    result: list[Atom]

    @property
    def parts(self) -> tuple[str, ...]:
        """What stands before the number, the number, and what follows it."""
        found = _NUMBER.fullmatch("".join(own.text for own in self.result))
        assert found
        return found.groups()


def is_computed(code: str) -> bool:
    return bool(_COMPUTED_FIELD.match(code) or _NUMBER_FIELD.match(code))


def _computed(package: EditablePackage) -> Iterator[tuple[ParagraphId, str, list[Atom]]]:
    for part in package.stories():
        codes = package.xml(part).iter("{*}instrText", "{*}fldSimple")
        paragraphs = (own for code in codes for own in islice(code.iterancestors("{*}p"), 1))
        for paragraph in dict.fromkeys(paragraphs):
            line = ParagraphId(part, package.paragraph_numbers(part)[paragraph])
            yield from ((line, code, result) for code, result in _fields(paragraph) if result and is_computed(code))


def _references(package: EditablePackage) -> Iterator[NumberField]:
    for line, code, result in _computed(package):
        if found := _NUMBER_FIELD.match(code):
            yield NumberField(line, found[1].casefold(), result)


def _fields(paragraph: Element) -> Iterator[tuple[str, list[Atom]]]:
    atoms = [own for own in atoms_of(paragraph) if not own.is_within(DELETIONS)]
    codes: list[str] = []
    results: list[list[Atom]] = []
    for atom in atoms:
        kind = mark_of(atom.element)
        if atom.name == "fldSimple":
            texts = [own for own in atoms if own.name == "t" and atom.offset <= own.offset < atom.stop]
            yield attribute(atom.element, "instr") or "", texts
        elif kind == "begin":
            codes.append("")
            results.append([])
        elif codes and kind == "end":
            yield codes.pop(), results.pop()
        elif codes and atom.name == "instrText":
            codes[-1] += atom.element.text or ""
        elif codes and atom.name == "t":
            results[-1].append(atom)


def computed_spans(package: EditablePackage) -> dict[ParagraphId, list[tuple[range, str]]]:
    """The results in each paragraph, each with a word that stands for its field."""
    spans: dict[ParagraphId, list[tuple[range, str]]] = {}
    for line, code, result in _computed(package):
        word = "_".join(["", *re.findall(r"\w+", key_of(code))[:2]])
        spans.setdefault(line, []).append((range(result[0].offset, result[-1].stop), word))
    return spans


def _citations(package: EditablePackage) -> dict[str, list[str]]:
    """For each bookmark, the ways to cite its paragraph: "(a)", then "4.2(a)"."""
    formats = Formats.of(package)
    counter, above, found, waiting = formats.counter(), dict[int, str](), dict[str, list[str]](), list[str]()
    ways: dict[Element, list[str]] = {}
    for element in package.xml(package.main).iter("{*}p", "{*}bookmarkStart"):
        if name_of(element) != "p":
            name, holder = (attribute(element, "name") or "").casefold(), ancestor(element, "p")
            if holder is None:
                waiting.append(name)
            else:
                found.setdefault(name, ways.get(holder, []))
        elif not is_deleted(element) and not is_inside(element, "Fallback"):
            own = properties(element.find("{*}pPr"))
            if label := counter.label(own, formats.styles.of_paragraph(own)):
                above = {depth: text for depth, text in above.items() if depth < label.depth}
                above[label.depth] = label.text.strip().rstrip(".")
                ways[element] = _in_context([above[depth] for depth in sorted(above)])
            found |= dict.fromkeys(waiting, ways.get(element, []))
            waiting = []
    return found


def _in_context(labels: Sequence[str]) -> list[str]:
    """A number such as "4.2" already holds those above it."""
    ways = [labels[-1]]
    for label in reversed(labels[:-1]):
        if "." not in ways[-1].partition("(")[0]:
            ways.append(label + ways[-1])
    return ways


def refresh(
    result: EditablePackage, sides: Sequence[EditablePackage], reviser: Reviser | None
) -> list[tuple[str, str]]:
    """Those that were right on their side and are no longer. Returns what each showed, and what it shows."""
    if not (references := list(_references(result))):
        return []
    right: dict[tuple[str, str], int] = {}  # for a bookmark and a result, the way in which that cites it
    stale = set()
    for side in sides:
        citations = _citations(side)
        for own in _references(side):
            key, ways = (own.bookmark, own.parts[1]), citations.get(own.bookmark, [])
            if key[1] in ways:
                right.setdefault(key, ways.index(key[1]))
            else:
                stale.add(key)
    citations, refreshed = _citations(result), []
    for own in references:
        before, shown, after = own.parts
        key, ways = (own.bookmark, shown), citations.get(own.bookmark, [])
        if key in right and key not in stale and ways and shown not in ways:
            number = ways[min(right[key], len(ways) - 1)]
            result.edit(own.line.part)
            _replace([atom.element for atom in own.result], before + number + after, reviser)
            refreshed.append((shown, number))
    return refreshed


def _replace(texts: Sequence[Element], text: str, reviser: Reviser | None) -> None:
    for element in texts:
        run, rest = element.getparent(), text if element is texts[-1] else ""
        if reviser is None or run is None or parent_name(run) in ("ins", "moveTo"):
            element.text = rest
            element.set(XML_SPACE, "preserve")
            continue
        if rest:
            last = run.getparent() if parent_name(run) == "del" else run
            assert last is not None
            last.addnext(reviser.signed("ins", make("r", *map(deepcopy, children(run, "rPr")), make_text(rest))))
        if parent_name(run) != "del":
            run.addprevious(deletion := reviser.signed("del"))
            deletion.append(run)
        element.tag = tag("delText")
