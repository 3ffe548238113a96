"""Hold the old version against the "original": the new Word file with the tracked changes of its own round rejected."""

import re
from collections.abc import Container, Iterable, Sequence
from itertools import groupby

from gitdiff_sections.match.words import diff_words
from gitdiff_sections.model import Document, Kind, MarkedText, Markup, Section, Token, Tracked
from gitdiff_sections.model.draft import Tie
from gitdiff_sections.model.origin import ParagraphId
from gitdiff_sections.text.tokenise import split_words
from gitdiff_sections.text.words import fold_shapes

_FEWEST_MOVED = 3  # words


def is_typed(token: Token) -> bool:
    """Whether it is wording that stands in the file, unlike an automatic number."""
    return token.is_wording and not (token.origin and token.origin.generated)


def typed_positions(document: Document, sections: Iterable[Section]) -> list[int]:
    spans = (section.extent for section in sections)
    return [at for span in spans for at in span if is_typed(document.tokens[at])]


def paragraph_of(token: Token) -> ParagraphId | None:
    return token.origin.paragraph if token.origin else None


def plain(token: Token) -> Token:
    """The original is bare text: it knows nothing of items, of cells, or of capitals that a style adds."""
    return token._replace(key=token.key.casefold(), label=False, kind=Kind.TEXT)


def story_of(part: str) -> str:
    name = part.rpartition("/")[2].lower()
    return next((story for story in ("notes", "header", "footer") if story in name), "body")


def signatures_in(markup: Markup) -> set[Tracked]:
    """With those of insertions that were deleted in turn."""
    return {change.by for change in markup.changes} | {text.inserted for text in markup.texts if text.inserted}


def _before_changes(texts: Iterable[MarkedText], earlier: Container[Tracked], old_words: Container[str] = ()) -> str:
    """What was inserted and then deleted stays, since a clean draft of an earlier round may have had it."""
    kept, was_deleted, last_inserted = [], False, None
    for _, text, inserted, deleted in texts:
        if deleted in earlier:
            continue
        if inserted and deleted and not text and was_deleted and inserted != last_inserted:
            kept.append("\0")
        kept.append(text if deleted or not inserted or inserted in earlier else "")
        if text:
            was_deleted, last_inserted = bool(deleted), inserted
    # It is set apart from what it once replaced, unless it only completed a word, as "s" does "agree".
    joined = re.sub(
        r"\b(\w+)\0(\w+)", lambda own: word if (word := own[1] + own[2]) in old_words else own[0], "".join(kept)
    )
    return fold_shapes(joined.replace("\0", " "))


def _by_paragraph(markup: Markup | None) -> dict[ParagraphId, list[MarkedText]]:
    groups = groupby(markup.texts if markup else (), lambda text: text.origin.paragraph)
    return {paragraph: list(texts) for paragraph, texts in groups}


def _is_clean(texts: Iterable[MarkedText]) -> bool:
    return not any(text.inserted or text.deleted for text in texts)


def _as_paragraph(words: Iterable[Token]) -> list[Token]:
    """The diff anchors on equal sentences, so they must start at the same words on both sides."""
    return [plain(word)._replace(gap=" " * bool(word.gap) if at else "\n") for at, word in enumerate(words)]


def _phrases(words: Sequence[str]) -> set[tuple[str, ...]]:
    return {tuple(words[at : at + _FEWEST_MOVED]) for at in range(len(words) - _FEWEST_MOVED + 1)}


class Original:
    """The new file before its tracked changes, compared with the old version."""

    def __init__(self, old: Document, markup: Markup) -> None:
        before = old.reading.extraction.markup
        # Without its date, a change cannot be told from a later one by the same author.
        self.earlier = {by for by in signatures_in(before) if by.date} if before else set()
        self.has_moved_words = False
        self.main_part = markup.texts[0].origin.part if markup.texts else ""
        clean = {_before_changes(texts, ()) for texts in _by_paragraph(before).values() if _is_clean(texts)}
        original, old_words = [], {token.text for token in old.tokens}
        for paragraph, texts in _by_paragraph(markup).items():
            # The old version may have rejected an earlier change that the new one still tracks.
            rejected = _before_changes(texts, ())
            is_undone = rejected.strip() and rejected in clean
            original.append((paragraph, rejected if is_undone else _before_changes(texts, self.earlier, old_words)))
        self.kept: dict[int, ParagraphId] = {}  # the position of each old word that it has, and its paragraph here
        self._slipped_in: set[tuple[ParagraphId | None, str]] = set()  # its words that the old version lacks
        typed = typed_positions(old, old.sections)
        self._compare(
            {at: old.tokens[at] for at in typed if old.tokens[at].kind is not Kind.FOOTNOTE},
            [(paragraph, text) for paragraph, text in original if paragraph.part == self.main_part],
        )
        self._compare(
            {at: old.tokens[at] for at in typed if old.tokens[at].kind is Kind.FOOTNOTE},
            [(paragraph, text) for paragraph, text in original if story_of(paragraph.part) == "notes"],
        )

    def _compare(self, old_words: dict[int, Token], paragraphs: Sequence[tuple[ParagraphId, str]]) -> None:
        positions = list(old_words)
        blocks = groupby(old_words.values(), lambda word: id(word.block))
        before = [word for _, block in blocks for word in _as_paragraph(block)]
        words, paragraph_of_word = [], []
        for paragraph, text in paragraphs:
            words += (own := _as_paragraph(split_words(text)))
            paragraph_of_word += [paragraph] * len(own)
        lost: set[tuple[str, ...]] = set()
        gained: set[tuple[str, ...]] = set()
        for tie, old_span, span in diff_words(before, words):
            if tie is not Tie.SAME:
                self._slipped_in.update((paragraph_of_word[at], words[at].key) for at in span)
                lost |= _phrases([before[at].key for at in old_span])
                gained |= _phrases([words[at].key for at in span])
                continue
            for at, old_at in enumerate(old_span, span.start):
                # The same letters may be cut into fewer words here.
                self.kept[positions[old_at]] = paragraph_of_word[min(at, span[-1])]
        self.has_moved_words |= not lost.isdisjoint(gained)

    def had_slipped_in(self, token: Token) -> bool:
        """Whether the paragraph of this new word already has it, where the old version does not."""
        return (paragraph_of(token), token.key.casefold()) in self._slipped_in
