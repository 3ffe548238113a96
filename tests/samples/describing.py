"""Results as short text. Only the documented Python API is used, so the samples outlast the internals.

A heading is "## [4.2] Title", with a "#" for each level. Edits are [-old-] and {+new+}, after their cause if any.
"""

import re
from collections.abc import Iterator, Sequence

from gitdiff_sections import Change, Comparison, Document, Edit, Section

_CONTEXT = 4  # words that are shown at each end of a long unchanged passage
_BRACKETS = {"delete": "[-{}-]", "insert": "{{+{}+}}"}


def describe_document(document: Document) -> str:
    lines = []
    for section in document.sections:
        lines += [f"{'#' * section.level} {_heading(section)}".strip(), *_indented(section.text)]
    lines += [f"set aside, {item.kind}: {item.text}" for item in document.set_aside]
    return "".join(f"{line}\n" for line in lines)


def describe_comparison(comparison: Comparison) -> str:
    lines = [line for change in comparison.changes for line in _change(change)]
    if comparison.set_aside_edits:
        lines += ["set aside:", *_indented(_redline(comparison.set_aside_edits))]
    lines += [f"replaced {term.count} times: {term.old} -> {term.new}" for term in comparison.replaced_terms]
    lines += [f"finding: {finding.rule}" for finding in comparison.findings]
    return "".join(f"{line}\n" for line in lines)


def _heading(section: Section) -> str:
    if not section.heading:
        return "(no heading)"
    title = "" if section.title_generated else section.title
    return f"[{section.number}] {title}".strip() if section.number else title


def _change(change: Change) -> Iterator[str]:
    flags = [flag for flag in ("moved", "renumbered", "retitled") if getattr(change, flag)]
    old, new = (" + ".join(map(_heading, side)) for side in (change.old, change.new))
    names = f"{old} -> {new}" if old and new and old != new else old or new
    yield f"{', '.join([change.status, *flags])}: {names}"
    if change.status not in ("added", "removed") or any(edit.move_id for edit in change.edits):
        yield from _indented(_redline(change.edits))
    for highlight in change.highlights:
        yield f"    ! {highlight.kind}: {highlight.old or '(none)'} -> {highlight.new or '(none)'}"


def _redline(edits: Sequence[Edit]) -> str:
    return "".join(map(_edit, edits))


def _edit(edit: Edit) -> str:
    if edit.op == "equal":
        return "\n".join(map(_shortened, edit.text.split("\n")))
    before, text, after = re.fullmatch(r"(\s*)(.*?)(\s*)", edit.text, re.DOTALL).groups()
    cause = f"moved {edit.move_id}" if edit.cause == "moved" else edit.cause
    return before + _BRACKETS[edit.op].format(f"{cause}: {text}" if cause else text) + after


def _shortened(text: str) -> str:
    words = text.split(" ")
    if len(words) <= 3 * _CONTEXT:
        return text
    return " ".join([*words[:_CONTEXT], "…", *words[-_CONTEXT:]])


def _indented(text: str) -> list[str]:
    return ["    " + line.replace("\t", " | ").strip() for line in text.splitlines() if line.strip()]
