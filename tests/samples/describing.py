"""Results as short text. Except for places, only the documented Python API is used, so the samples outlast the internals.

A heading is "## [4.2] Title", with a "#" for each level. Edits are [-old-] and {+new+}, after their cause if any.
Words that only changed their cell or item have that in place of a cause.

With places, "@" gives the path of a section, an item or an edit, and a cell shows how many rows and columns it covers.
"""

import re
from collections.abc import Iterator, Sequence

from gitdiff_sections import Change, Comparison, Document, Edit, Section
from gitdiff_sections.model import Node, NodeKind, spell

_CONTEXT = 4  # words that are shown at each end of a long unchanged passage
_BRACKETS = {"delete": "[-{}-]", "insert": "{{+{}+}}"}


def describe_document(document: Document, with_places: bool = False) -> str:
    lines = []
    for section in document.sections:
        heading = f"{'#' * section.level} {_heading(section)}".strip()
        if with_places:
            lines += [f"{heading} @ {section.path}" if section.path else heading, *_parts(section.parts, section)]
        else:
            lines += [heading, *_indented(section.text)]
    lines += [f"set aside, {item.kind}: {item.text}" for item in document.set_aside]
    return "".join(f"{line}\n" for line in lines)


def describe_comparison(comparison: Comparison, with_places: bool = False) -> str:
    lines = [line for change in comparison.changes for line in _change(change, with_places)]
    if comparison.set_aside_edits:
        lines += ["set aside:", *_indented(_redline(comparison.set_aside_edits))]
    lines += [f"replaced {term.count} times: {term.old} -> {term.new}" for term in comparison.replaced_terms]
    for finding in comparison.findings:
        lines.append(f"finding: {finding.rule}: {finding.message}" if with_places else f"finding: {finding.rule}")
    return "".join(f"{line}\n" for line in lines)


def _parts(nodes: Sequence[Node], section: Section) -> Iterator[str]:
    for node in nodes:
        if node.kind is NodeKind.ROW:
            yield f"    | {' | '.join(_cell(cell, section) for cell in node.children)} |"
        elif node.children:
            yield f"    {node.kind.name.lower()} @ {node.path}".removesuffix(" @ ")
            yield from (f"    {line}" for line in _parts(node.children, section))
        else:
            yield f"    {'note: ' if node.kind is NodeKind.NOTE else ''}{_shortened(_text(node, section))}"


def _cell(node: Node, section: Section) -> str:
    spans = [f"({count} {noun})" for noun in ("rows", "columns") if (count := getattr(node.cell, noun)) > 1]
    return " ".join([_text(node, section), *spans])


def _text(node: Node, section: Section) -> str:
    return " ".join(spell(section.tokens_in(node.span)).split())


def _heading(section: Section) -> str:
    if not section.heading:
        return "(no heading)"
    title = "" if section.title_generated else section.title
    return f"[{section.number}] {title}".strip() if section.number else title


def _change(change: Change, with_places: bool) -> Iterator[str]:
    flags = [flag for flag in ("moved", "renumbered", "retitled") if getattr(change, flag)]
    old, new = (" + ".join(map(_heading, side)) for side in (change.old, change.new))
    names = f"{old} -> {new}" if old and new and old != new else old or new
    yield f"{', '.join([change.status, *flags])}: {names}"
    if change.status not in ("added", "removed") or any(edit.move_id for edit in change.edits):
        yield from _indented(_redline(change.edits))
    for edit in change.edits if with_places else ():
        if edit.rewords:
            cell = (f"{noun} {name}" for noun, name in (("row", edit.row), ("column", edit.column)) if name)
            yield f"    @ {', '.join(filter(None, [edit.clause, *cell]))}: {' '.join(_edit(edit).split())}"
    for highlight in change.highlights:
        yield f"    ! {highlight.kind}: {highlight.old or '(none)'} -> {highlight.new or '(none)'}"


def _redline(edits: Sequence[Edit]) -> str:
    return "".join(map(_edit, edits))


def _edit(edit: Edit) -> str:
    if edit.op == "equal":
        return "\n".join(map(_shortened, edit.text.split("\n")))
    before, text, after = re.fullmatch(r"(\s*)(.*?)(\s*)", edit.text, re.DOTALL).groups()
    cause = f"moved {edit.move_id}" if edit.cause == "moved" else edit.cause or edit.slot
    return before + _BRACKETS[edit.op].format(f"{cause}: {text}" if cause else text) + after


def _shortened(text: str) -> str:
    words = text.split(" ")
    if len(words) <= 3 * _CONTEXT:
        return text
    return " ".join([*words[:_CONTEXT], "…", *words[-_CONTEXT:]])


def _indented(text: str) -> list[str]:
    return ["    " + line.replace("\t", " | ").strip() for line in text.splitlines() if line.strip()]
