"""Which edits the new Word file tracks, and by whom. What it said before its tracked changes is the witness."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from gitdiff_sections.diff.word_diff import diff_words
from gitdiff_sections.model import (
    UNTRACKED,
    Cause,
    Change,
    Comparison,
    Document,
    Edit,
    Finding,
    Kind,
    Markup,
    Op,
    Origin,
    Severity,
    Token,
    Tracked,
    TrackedText,
)
from gitdiff_sections.model.draft import Match
from gitdiff_sections.text.tokenise import split_words
from gitdiff_sections.text.wording import marked_edits, name_of, quoted

_NEAR = 1  # paragraphs between a thing that Word generates, such as a number, and the tracked change that explains it

Paragraph = tuple[str, int]  # its part and its line


def with_tracking(comparison: Comparison, old: Document, new: Document, markup: Markup) -> Comparison:
    witness = _Witness(old, new, markup)
    changes = tuple(map(witness.label, comparison.changes))
    set_aside_edits = tuple(map(witness.label_aside, comparison.set_aside_edits))
    findings = [_finding(change) for change in changes if change.is_untracked]
    if untracked := [edit for edit in set_aside_edits if edit.is_untracked]:
        message = f"text outside the sections was changed without tracking: {quoted(marked_edits(untracked))}"
        findings.append(Finding(UNTRACKED, Severity.WARNING, message))
    return replace(
        comparison, changes=changes, set_aside_edits=set_aside_edits, findings=(*findings, *comparison.findings)
    )


def _finding(change: Change) -> Finding:
    edits = [edit for edit in (*change.title_edits, *change.edits) if edit.is_untracked]
    what = "added" if not change.old else "removed" if not change.new else "changed" if edits else "moved"
    message = f"{name_of(change.section)} was {what} without tracking"
    message += f": {quoted(marked_edits(edits))}" if what == "changed" else ""
    old, new = (tuple(section.index for section in side) for side in (change.old, change.new))
    return Finding(
        UNTRACKED,
        Severity.WARNING,
        message,
        old,
        new,
        position=next((e.new_span.start for e in edits if e.new_span), None),
    )


def _is_written(token: Token) -> bool:
    return token.is_wording and not (token.origin and token.origin.generated)


class _Witness:
    def __init__(self, old: Document, new: Document, markup: Markup) -> None:
        self._old, self._new = old, new
        self._changes: dict[Paragraph, list[TrackedText]] = defaultdict(list)
        for change in markup.changes:
            self._changes[change.origin.part, change.origin.line].append(change)
        self._homes: dict[int, Paragraph] = {}  # for each old word that the original has, its paragraph there
        self._strangers: set[tuple[Paragraph, str]] = set()  # the words of the original that the old version lacks
        self._main = markup.original[0][0].part if markup.original else ""
        for is_note in (False, True):
            positions = [
                at
                for section in old.sections
                for at in range(section.heading_span.start, section.span.stop)
                if _is_written(old.tokens[at]) and (old.tokens[at].kind is Kind.FOOTNOTE) == is_note
            ]
            paragraphs = [
                (at, text) for at, text in markup.original if ("notes" in at.part if is_note else at.part == self._main)
            ]
            self._compare(positions, paragraphs)

    def _compare(self, positions: Sequence[int], paragraphs: Sequence[tuple[Origin, str]]) -> None:
        words = [((origin.part, origin.line), word) for origin, text in paragraphs for word in split_words(text)]
        before, after = (
            [token._replace(key=token.key.casefold(), label=False, kind=Kind.TEXT) for token in side]
            for side in ((self._old.tokens[at] for at in positions), (word for _, word in words))
        )
        for match, a, b in diff_words(before, after):
            if match is Match.SAME:
                self._homes |= {positions[x]: words[b[min(order, len(b) - 1)]][0] for order, x in enumerate(a)}
            else:
                self._strangers |= {(words[y][0], after[y].key) for y in b}

    def label(self, change: Change) -> Change:
        if not change.notable:
            return change
        start = change.new[0].heading_span.start if change.new else len(self._new.tokens)
        place = next(map(self._paragraph, self._new.tokens[start : start + 1]), None)
        title_edits, edits = (tuple(self._labelled(own, place)) for own in (change.title_edits, change.edits))
        is_untracked = any(edit.is_untracked for edit in (*title_edits, *edits))
        if change.moved or (not change.new and not change.section.words):  # no edit speaks for these
            spans = (range(section.heading_span.start, section.span.stop) for section in change.old)
            words = [at for span in spans for at in span if _is_written(self._old.tokens[at])]
            is_untracked = is_untracked or 2 * sum(at in self._homes for at in words) < len(words)
        return replace(
            change,
            title_edits=title_edits,
            edits=edits,
            is_untracked=is_untracked,
            only_replaced_terms=change.only_replaced_terms and not is_untracked,
        )

    def _labelled(self, edits: Sequence[Edit], place: Paragraph | None) -> Iterator[Edit]:
        """`place` is the paragraph that the new version has got to."""
        for edit in edits:
            tokens = self._tokens(edit)
            if edit.new_span:
                place = self._paragraph(tokens[-1]) or place
            elif edit.old_span:
                place = next((self._homes[at] for at in reversed(edit.old_span) if at in self._homes), place)
            if edit.op is Op.EQUAL or edit.cause is Cause.RENUMBERED or not tokens or tokens[0].is_comment:
                yield edit
                continue
            by = self._author(edit, tokens, place)
            is_explained = by is not None and not self._has_untracked_words(edit, tokens)
            yield replace(edit, tracked=by) if is_explained else replace(edit, is_untracked=True)

    def _tokens(self, edit: Edit) -> Sequence[Token]:
        tokens, span = (self._new.tokens, edit.new_span) if edit.new_span else (self._old.tokens, edit.old_span)
        return tokens[span.start : span.stop]

    @staticmethod
    def _paragraph(token: Token) -> Paragraph | None:
        return (origin.part, origin.line) if (origin := token.origin) else None

    def _has_untracked_words(self, edit: Edit, tokens: Sequence[Token]) -> bool:
        if edit.op is Op.DELETE:
            return any(
                _is_written(token) and at not in self._homes for at, token in zip(edit.old_span, tokens, strict=True)
            )
        strangers = (token for token in tokens if (self._paragraph(token), token.key.casefold()) in self._strangers)
        return any(_is_written(token) and not self._insertion_at(token) for token in strangers)

    def _insertion_at(self, token: Token) -> TrackedText | None:
        start = token.origin.offset if token.origin else 0
        near = (own for own in self._changes.get(self._paragraph(token) or ("", 0), ()) if own.is_insertion)
        return next(
            (
                own
                for own in near
                if own.origin.offset < start + len(token.text) and start < own.origin.offset + len(own.text)
            ),
            None,
        )

    def _author(self, edit: Edit, tokens: Sequence[Token], place: Paragraph | None) -> Tracked | None:
        """Of the tracked change that has these words or else, as the diff may cut them otherwise, of the nearest."""
        if edit.op is Op.INSERT and (found := next(filter(None, map(self._insertion_at, tokens)), None)):
            return found.by
        own = [self._homes[at] for at in edit.old_span if at in self._homes] or list(
            filter(None, map(self._paragraph, tokens if edit.new_span else ()))
        )
        paragraphs = dict.fromkeys([*own, *([place] if place else [])])
        if not any(map(_is_written, tokens)) or edit.slot:
            paragraphs |= dict.fromkeys(
                (part, line + step)
                for part, line in list(paragraphs)
                for step in (-_NEAR, _NEAR)
                if tokens[0].label or edit.slot
            )
        near = [change for paragraph in paragraphs for change in self._changes.get(paragraph, ())]
        words = [token.text for token in tokens if token.counts][:3]
        best = max(
            near,
            key=lambda change: (
                change.is_insertion == (edit.op is Op.INSERT),
                sum(word in change.text for word in words),
            ),
            default=None,
        )
        return best.by if best else None

    def label_aside(self, edit: Edit) -> Edit:
        if not edit.rewords:
            return edit
        near = (own for (part, _), changes in self._changes.items() if part != self._main for own in changes)
        alike = (
            own
            for own in near
            if own.is_insertion == (edit.op is Op.INSERT)
            and (text := own.text.strip())
            and (text in edit.text or edit.text.strip() in text)
        )
        found = next(alike, None)
        return replace(edit, tracked=found.by) if found else replace(edit, is_untracked=True)
