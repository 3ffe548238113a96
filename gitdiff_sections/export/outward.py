"""Make a comparison from what its audience may see. Private matter goes first, so that no view can show any."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from gitdiff_sections.export.form_fields import without_field_name
from gitdiff_sections.export.paths import file_name, without_folders
from gitdiff_sections.guard.rules import apply_rules
from gitdiff_sections.model import (
    Audience,
    Block,
    Change,
    Comparison,
    Edit,
    Extraction,
    Format,
    Inset,
    Kind,
    Private,
    SetAside,
    Trace,
    Tracked,
)
from gitdiff_sections.model.outward import Outward, Withheld
from gitdiff_sections.model.scorer import Scorer
from gitdiff_sections.pipeline import compare_documents
from gitdiff_sections.segment import segment
from gitdiff_sections.text.wording import as_sentence

_POINTERS = ("link", "picture")  # as kinds of insets and of what is set aside
_OWED = ("unreadable", "unverified")  # these say what the redline does not show, and so become notes
_TAG = re.compile(r"/?[a-z][\w:-]*(?=\s+[\w:-]+\s*=)", re.I)
_LINK = re.compile(r"(?<=<)[^<>]+(?=>)")
_SHOWN_ATTRIBUTE = re.compile(r"""\s(href|src|alt|title)\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+))""", re.I)
_ATTACHMENT_CHANGED = "A file that is attached to the document changed. It is not shown here."


def for_audience(comparison: Comparison, audience: Audience, scorer: Scorer) -> Outward:
    if audience.sees_private_matter:
        return Outward(comparison, Counter(), Counter())
    numbers: dict[str, int] = {}
    sieves, sides = (_Sieve(audience, numbers), _Sieve(audience, numbers)), (comparison.old, comparison.new)
    kept = [sieve.extraction(side.extraction) if side else None for side, sieve in zip(sides, sieves, strict=True)]
    outward = Outward(comparison, sieves[0].withheld, sieves[1].withheld)
    if kept != [side and side.extraction for side in sides]:
        old, new = (
            replace(segment(own, side.path, side.digest), content=side.content) if side and own else None
            for side, own in zip(sides, kept, strict=True)
        )
        comparison = compare_documents(old, new, scorer)
        comparison = apply_rules(comparison) if audience.sees_findings else comparison
    notes = [*comparison.notes, *([_ATTACHMENT_CHANGED] if Private.ATTACHMENT in outward.changed else [])]
    if not audience.sees_findings:
        notes += [as_sentence(finding.message) for finding in comparison.findings if finding.rule in _OWED]
    old, new = (side and replace(side, path=_name(side.path, audience)) for side in (comparison.old, comparison.new))
    for path in filter(None, (comparison.old_path, comparison.new_path)):
        notes = [note.replace(path, _name(path, audience) or "another file") for note in notes]
    changes = tuple(_unsigned(change, audience) for change in comparison.changes)
    findings = comparison.findings if audience.sees_findings else ()
    comparison = replace(
        comparison, old=old, new=new, changes=changes, findings=findings, notes=tuple(notes), answers=()
    )
    return outward._replace(comparison=comparison)


def _name(path: str, audience: Audience) -> str:
    return file_name(path) if audience.sees_file_names else ""


def _unsigned(change: Change, audience: Audience) -> Change:
    """Who tracked an edit may be one of us. That it was not tracked is our finding."""

    def unsigned(edit: Edit) -> Edit:
        if not (edit.tracked or edit.is_untracked or edit.rejects):
            return edit
        if audience.sees_findings:
            return replace(edit, tracked=edit.tracked and Tracked("", None), rejects=edit.rejects and Tracked("", None))
        return replace(edit, tracked=None, is_untracked=False, rejects=None)

    return replace(
        change,
        moved_to=None,
        is_untracked=change.is_untracked and audience.sees_findings,
        title_edits=tuple(map(unsigned, change.title_edits)),
        edits=tuple(map(unsigned, change.edits)),
    )


def private_matter(extraction: Extraction, audience: Audience) -> Counter[Withheld]:
    sieve = _Sieve(audience, {})
    sieve.extraction(extraction)
    return sieve.withheld


class _Sieve:
    """Lets through what the audience may see, and keeps a list of the rest."""

    def __init__(self, audience: Audience, numbers: dict[str, int]) -> None:
        """`numbers` stand for the content of what was not read, which may be anything."""
        self._audience, self._numbers = audience, numbers
        self.withheld: Counter[Withheld] = Counter()

    def extraction(self, read: Extraction) -> Extraction:
        blocks = (self._block(block, read.format) if block.insets else block for block in read.blocks)
        files = [
            replace(file, extraction=self.extraction(file.extraction))
            for file in read.attachments
            if self._lets_through(None if read.is_portfolio else Private.ATTACHMENT, _text_of(file.extraction))
        ]
        return replace(
            read,
            blocks=tuple(block for block in blocks if block.text or block.insets),
            set_aside=tuple(self._set_aside(read)),
            traces=tuple(self._traces(read)),
            attachments=tuple(files),
        )

    def _lets_through(self, private: Private | None, text: str, author: str = "") -> bool:
        if private and not self._audience.sees(private, author):
            self.withheld[Withheld(private, text, author)] += 1
            return False
        return True

    def _block(self, block: Block, format: Format) -> Block:
        kept = (inset for inset in block.insets if self._lets_through(inset.private, inset.text, inset.author))
        return replace(block, insets=tuple(self._inset(inset, format) for inset in kept))

    def _inset(self, inset: Inset, format: Format) -> Inset:
        if inset.kind in _POINTERS:
            text = f"<{self._target(inset.text[1:-1], format)}>"
        elif inset.kind is Kind.FIELD and format is Format.PDF:
            self._lets_through(Private.STORED, inset.text.partition(": ")[0])
            text = without_field_name(inset.text)
        else:  # a comment holds its links as text
            text = _LINK.sub(lambda link: self._path(link[0]), inset.text) if inset.private else inset.text
        return inset if text == inset.text else inset._replace(runs=(inset.runs[0]._replace(text=text),))

    def _set_aside(self, read: Extraction) -> Iterator[SetAside]:
        for item in read.set_aside:
            if self._lets_through(item.private, item.text):
                target = self._target(item.value, read.format) if item.kind in _POINTERS else item.value
                yield item if target == item.value else replace(item, text=target, value=target)

    def _target(self, target: str, format: Format) -> str:
        if tag := _TAG.match(target):
            shown = ((own[1], own[2] or own[3] or own[4] or "") for own in _SHOWN_ATTRIBUTE.finditer(target))
            return tag[0] + "".join(f' {name}="{self._path(value)}"' for name, value in shown)
        return self._path(target, is_file=format in (Format.WORD, Format.PDF))

    def _path(self, target: str, is_file: bool = False) -> str:
        short = without_folders(target, is_file)
        return target if short == target or self._lets_through(Private.PATH, target.removesuffix(short)) else short

    def _traces(self, read: Extraction) -> Iterator[Trace]:
        for trace in read.traces:
            if self._lets_through(trace.private, trace.shown):
                number = self._numbers.setdefault(trace.content, len(self._numbers) + 1)
                yield trace._replace(content=f"no. {number}") if trace.content else trace


def _text_of(extraction: Extraction) -> str:
    return "\n".join(block.text for block in extraction.blocks)
