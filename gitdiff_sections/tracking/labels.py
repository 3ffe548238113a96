"""Find which edits the new Word file tracks, and by whom, and which only reject a change that the old one tracks.

Rejecting the tracked changes of its own round gives the "original". Whatever differs between the old version and that
original was changed without tracking.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from gitdiff_sections.model import (
    AsideKind,
    Cause,
    Change,
    Document,
    Edit,
    Kind,
    Markup,
    Op,
    Section,
    Token,
    Tracked,
    TrackedText,
)
from gitdiff_sections.model.origin import ParagraphId
from gitdiff_sections.tracking.answers import Rejection
from gitdiff_sections.tracking.earlier import insertions_in_old
from gitdiff_sections.tracking.marks import Marks
from gitdiff_sections.tracking.original import Original, is_typed, paragraph_of, story_of, typed_positions
from gitdiff_sections.tracking.rejections import Undone

_TELLING_WORDS = 3  # the first words of an edit, by which its tracked change is recognised
_UNPRINTED = (Kind.LINK, Kind.PICTURE, Kind.ANNOTATION)


class Labeller:
    def __init__(
        self, old: Document, new: Document, changes: Sequence[Change], rejections: Sequence[Rejection]
    ) -> None:
        markup = new.reading.extraction.markup or Markup((), ())
        self._old, self._new, self._original = old, new, Original(old, markup)
        self._tracks = bool(markup.changes)  # in a file that tracks nothing, no edit is marked as untracked
        self._edits = [edit for change in changes for edit in change.all_edits]
        self._rejections = rejections
        self._withdrawn = Undone((own.by, own.withdrawn) for own in rejections)
        self._restored = Undone((own.by, own.restored) for own in rejections)
        self._marks = Marks(new)
        self._outside_the_body = [
            tracked for tracked in markup.changes if tracked.origin.part != self._original.main_part
        ]

    def label(self, change: Change) -> Change:
        if not change.notable:
            return change
        start = self._first_paragraph(change)
        title_edits, edits = (self._labelled(own, start) for own in (change.title_edits, change.edits))
        is_untracked = any(edit.is_untracked for edit in (*title_edits, *edits))
        is_lost_heading = not change.new and not change.section.words
        if self._tracks and (change.moved or is_lost_heading):  # no edit speaks for these
            is_untracked = is_untracked or self._original_lacks_most_of(change.old)
        return replace(
            change,
            title_edits=title_edits,
            edits=edits,
            is_untracked=is_untracked,
            only_replaced_terms=change.only_replaced_terms and not is_untracked,
        )

    def label_set_aside(self, edit: Edit) -> Edit:
        # An entry shows as an edit once its heading is changed, though nobody touched it.
        if not edit.rewords or (edit.set_aside is AsideKind.CONTENTS and _contents(self._old) == _contents(self._new)):
            return edit
        for tracked in self._outside_the_body:
            text = tracked.text.strip()
            if text and _is_same_op(tracked, edit) and (text in edit.text or edit.text.strip() in text):
                return replace(edit, tracked=tracked.by)
        for by, withdrawn, restored in self._rejections:
            words = restored if edit.op is Op.INSERT else withdrawn
            if (
                words
                and story_of(words[0].origin.part) != "body"
                and "".join(edit.text.split()) == "".join(own.token.text for own in words)
            ):
                return replace(edit, rejects=by)
        return replace(edit, is_untracked=self._tracks)

    def _first_paragraph(self, change: Change) -> ParagraphId | None:
        if not change.new or change.new[0].heading_span.start >= len(self._new.tokens):
            return None
        return paragraph_of(self._new.tokens[change.new[0].heading_span.start])

    def _original_lacks_most_of(self, sections: Sequence[Section]) -> bool:
        positions = typed_positions(self._old, sections)
        kept = [at for at in positions if at in self._original.kept or self._withdrawn.author_of(self._old.tokens[at])]
        return len(kept) < len(positions) / 2

    def _labelled(self, edits: Sequence[Edit], start: ParagraphId | None) -> tuple[Edit, ...]:
        labelled = [replace(edit, rejects=by) if (by := self._rejected(edit)) else edit for edit in edits]
        if not self._tracks:
            return tuple(labelled)
        placed = list(self._with_paragraphs(edits, start))
        deleted = {edit.text.strip() for edit in edits if edit.op is Op.DELETE}
        sources = {
            at: self._source(edit, place, deleted)
            for at, (edit, place) in enumerate(placed)
            if self._counts(edit) and not labelled[at].rejects and not self._was_only_passed(edit)
        }
        for at, source in sources.items():
            if source and source.is_insertion and self._is_retyped(source, at, edits, sources):
                sources[at] = None
        tampered = {placed[at][1] for at, source in sources.items() if source is None}
        for at, source in sources.items():
            edit, place = placed[at]
            # In a paragraph that has an untracked edit, to stand near a tracked change is not enough.
            if source is None or (place in tampered and not self._has_words_of(source, edit)):
                labelled[at] = replace(edit, is_untracked=True)
            else:
                labelled[at] = replace(edit, tracked=source.by)
        return tuple(labelled)

    def _rejected(self, edit: Edit) -> Tracked | None:
        """Whose change an edit undoes, if it does no more than that."""
        if not (self._rejections and self._counts(edit)):
            return None
        tokens, undone = self._tokens(edit), self._withdrawn if edit.op is Op.DELETE else self._restored
        if edit.op is Op.DELETE:
            rest = [self._old.tokens[at] for at in edit.old_span if at not in self._original.kept]
        elif any(map(self._is_newly_inserted, tokens)):
            return None
        else:
            rest = [token for token in tokens if not self._tracks or self._was_slipped_in(token)]
        is_all = all(undone.has_word(token) for token in rest if is_typed(token))
        return next(filter(None, map(undone.author_of, tokens)), None) if is_all else None

    def _is_retyped(
        self, insertion: TrackedText, at: int, edits: Sequence[Edit], sources: Mapping[int, TrackedText | None]
    ) -> bool:
        """Whether the edit at this place was typed into an insertion that the old version has as clean text."""
        if insertion.by in self._original.earlier or insertion.by.author in self._returning_authors:
            return False
        if insertion.by.date and insertion in self._earlier_insertions:
            return True
        replaces_untracked = at - 1 in sources and not sources[at - 1] and edits[at - 1].op is Op.DELETE
        if not replaces_untracked:
            return False
        is_earlier = any(own.by == insertion.by for own in self._earlier_insertions)
        return is_earlier or (
            self._marks.replaces_words(insertion) and insertion.by.author not in self._present_authors
        )

    @cached_property
    def _present_authors(self) -> set[str]:
        """Those who deleted words of the old version, and so worked after it."""
        deletions = (edit for edit in self._edits if edit.op is Op.DELETE and self._counts(edit))
        sources = (
            self._nearest(edit, None) for edit in deletions if all(at in self._original.kept for at in edit.old_span)
        )
        return {
            source.by.author
            for source in sources
            if source and not source.is_insertion and source.by not in self._original.earlier
        }

    @cached_property
    def _returning_authors(self) -> set[str]:
        """Of both rounds. Word lets them rewrite their own insertions, and keeps no trace of what those said."""
        earlier = {by.author for by in self._original.earlier}
        return earlier & self._present_authors if earlier else set()

    @cached_property
    def _earlier_insertions(self) -> set[TrackedText]:
        return insertions_in_old(self._edits, self._new, self._marks, self._original.kept)

    def _with_paragraphs(
        self, edits: Sequence[Edit], place: ParagraphId | None
    ) -> Iterator[tuple[Edit, ParagraphId | None]]:
        """Each edit with the paragraph of the new file in which it ends."""
        for edit in edits:
            if edit.new_span:
                place = paragraph_of(self._new.tokens[edit.new_span[-1]]) or place
            elif paragraphs := self._paragraphs_keeping(edit):
                place = paragraphs[-1]
            yield edit, place

    def _paragraphs_keeping(self, edit: Edit) -> list[ParagraphId]:
        return [self._original.kept[at] for at in edit.old_span if at in self._original.kept]

    def _tokens(self, edit: Edit) -> Sequence[Token]:
        if edit.new_span:
            return self._new.tokens[edit.new_span.start : edit.new_span.stop]
        return self._old.tokens[edit.old_span.start : edit.old_span.stop]

    def _counts(self, edit: Edit) -> bool:
        """Nobody tracks a comment, or a number that only shifted."""
        if edit.op is Op.EQUAL or edit.cause is Cause.RENUMBERED:
            return False
        tokens = self._tokens(edit)
        return bool(tokens) and not tokens[0].is_comment

    def _source(self, edit: Edit, place: ParagraphId | None, deleted: set[str]) -> TrackedText | None:
        """The tracked change that accounts for all of an edit, if there is one."""
        tokens = self._tokens(edit)
        if edit.op is Op.DELETE:
            typed = (at for at in edit.old_span if is_typed(self._old.tokens[at]))
            is_explained = all(
                at in self._original.kept or self._withdrawn.author_of(self._old.tokens[at]) for at in typed
            )
            return self._nearest(edit, place) if is_explained else None
        if any(self._was_slipped_in(token) and not self._restored.author_of(token) for token in tokens):
            return None
        # The original is no witness to links, pictures, hiding or capitals, so a change nearby explains none of them.
        text = edit.text.strip()
        is_new = text not in deleted
        if is_new and tokens[0].kind in _UNPRINTED and not self._marks.is_at_an_insertion(tokens[0]):
            return None
        if inserted := next(filter(self._is_newly_inserted, tokens), None):
            return self._marks.insertion_holding(inserted)
        is_recased = is_new and is_typed(tokens[0]) and text.casefold() in map(str.casefold, deleted)
        return None if is_recased else self._nearest(edit, place)

    def _was_slipped_in(self, token: Token) -> bool:
        return is_typed(token) and self._original.had_slipped_in(token) and not self._is_newly_inserted(token)

    def _is_newly_inserted(self, token: Token) -> bool:
        insertion = self._marks.insertion_holding(token)
        return insertion is not None and insertion.by not in self._original.earlier

    def _was_only_passed(self, edit: Edit) -> bool:
        """Of two passages that changed places, the comparison may call the one moved that nobody touched."""
        if edit.cause is not Cause.MOVED or self._original.has_moved_words:
            return False
        typed = list(filter(is_typed, self._tokens(edit)))
        if edit.op is Op.DELETE:
            is_kept = all(at in self._original.kept for at in edit.old_span if is_typed(self._old.tokens[at]))
        else:
            is_kept = not any(map(self._was_slipped_in, typed))
        return bool(typed) and is_kept and self._nearest(edit, None) is None

    def _nearest(self, edit: Edit, place: ParagraphId | None) -> TrackedText | None:
        """Our diff may cut an edit otherwise than its author did, so take the likeliest change in its paragraphs."""
        tokens = self._tokens(edit)
        if edit.op is Op.DELETE:
            paragraphs = self._paragraphs_keeping(edit)
        else:
            paragraphs = list(filter(None, map(paragraph_of, tokens)))
        if place:
            paragraphs.append(place)
        paragraphs = list(dict.fromkeys(paragraphs))
        is_automatic_number = tokens[0].label and not any(map(is_typed, tokens))
        if is_automatic_number or edit.slot:  # these follow from a change to the paragraph before or after
            paragraphs += [ParagraphId(part, line + step) for part, line in paragraphs for step in (-1, 1)]
        candidates = [tracked for paragraph in paragraphs for tracked in self._marks.within(paragraph)]
        words = [token.text for token in tokens if token.counts][:_TELLING_WORDS]

        def likelihood(tracked: TrackedText) -> tuple[bool, int]:
            return _is_same_op(tracked, edit), len([word for word in words if word in tracked.text])

        return max(candidates, key=likelihood, default=None)

    def _has_words_of(self, source: TrackedText, edit: Edit) -> bool:
        """Whether some change in the paragraph of `source` has one of the edit's words, or letters of one."""
        words = [token.text for token in self._tokens(edit) if token.counts and is_typed(token)]
        if edit.slot or not words:
            return True
        texts = {tracked.text.strip() for tracked in self._marks.within(source.origin.paragraph)} - {""}
        return any(word in text or text in word for word in words for text in texts)


def _contents(document: Document) -> list[str]:
    return [item.text for item in document.set_aside if item.kind is AsideKind.CONTENTS]


def _is_same_op(tracked: TrackedText, edit: Edit) -> bool:
    return tracked.is_insertion == (edit.op is Op.INSERT)
