"""Read a scan against the other version, and sort what differs: real, filled in, doubtful, or only misread."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from rapidfuzz import fuzz
from rapidfuzz.distance import Levenshtein

from gitdiff_sections.model import Box, Document, Doubt, Scan
from gitdiff_sections.model.draft import Tie
from gitdiff_sections.scans.pages import JUNK, ScannedPages, stored
from gitdiff_sections.scans.words import (
    PrintedWord,
    figures_differ,
    figures_in,
    has_figures_of,
    has_signs_of,
    in_agreed_order,
    negations_in,
    outline_of,
    share_a_cell,
    signs_differ,
    stretches,
    text_of,
    words_of,
)
from gitdiff_sections.text.blanks import find_blanks
from gitdiff_sections.text.words import SUPERSCRIPTS

_SURE = 80  # Tesseract's confidence, out of 100
_LONGEST_LOOK = 25  # words; a longer difference is no slip of OCR, unless whole lines were skipped
_LONGEST_DOUBT, _LONGEST_FILLING, _LONGEST_LABEL = 5, 12, 3  # words
_CLOSE, _THERE = 70, 80  # rapidfuzz ratios
_BORDER = 3  # letters of the words on each side, by which a place is known
_SPECK = 3  # letters
_LINE_LENGTH, _SPACING = 100, 1.3  # letters; and lines that may stand empty between two paragraphs
_NUMBER = re.compile(r"[(\[$€£]*[0-9][0-9.,]*[%)\].,;:]*")
_CONTEXT = 6  # words before a doubt


class Diagnosis(Enum):
    MISREAD = auto()
    DOUBT = auto()
    FILLED = auto()
    REAL = auto()


@dataclass(eq=False)
class Difference:
    agreed: range  # among the words of the other version
    scanned: range  # among those of the scan
    expected: Sequence[PrintedWord] = ()
    seen: Sequence[PrintedWord] = ()  # without headers
    diagnosis: Diagnosis | None = None


class Proofreader:
    def __init__(self, agreed: Document, scan: Document) -> None:
        self._content, self._pages = scan.content, ScannedPages(scan, agreed)
        self._scans = {page.page: page for page in scan.scans}
        self.expected = words_of(agreed.reading.tokens)
        self.seen = words_of(scan.reading.tokens)
        if scan.is_all_scanned:  # on a page that has its text, another order is a change
            self.seen = in_agreed_order(self.expected, self.seen)
        self._vocabulary = {word.outline for word in self.expected}

    def differences(self) -> list[Difference]:
        """Whatever is not listed is the same in both."""
        found = list(self._unequal())
        for difference in found:
            difference.diagnosis = self._by_first_reading(difference)
        if unsure := [difference for difference in found if difference.diagnosis is None]:
            from gitdiff_sections.extract.pdf.ocr import read_again  # loads PyMuPDF

            for difference, text in zip(unsure, read_again(self._content, list(map(self._crop, unsure))), strict=True):
                difference.diagnosis = self._by_second_reading(difference, text)
        return found

    def _unequal(self) -> Iterator[Difference]:
        for tie, agreed, scanned in stretches(self.expected, self.seen):
            if tie is Tie.SAME and len(agreed) == len(scanned):
                for agreed_at, scanned_at in zip(agreed, scanned, strict=True):
                    if not self._is_same(self.expected[agreed_at], self.seen[scanned_at]):
                        yield self._difference(range(agreed_at, agreed_at + 1), range(scanned_at, scanned_at + 1))
            else:
                yield self._difference(agreed, scanned)

    def _difference(self, agreed: range, scanned: range) -> Difference:
        seen = self._pages.without_furniture(self.seen[scanned.start : scanned.stop])
        return Difference(agreed, scanned, self.expected[agreed.start : agreed.stop], seen)

    def _is_same(self, expected: PrintedWord, seen: PrintedWord) -> bool:
        """Of two words with one outline. On a page that has its text, every letter counts."""
        if expected.text == seen.text:
            return True
        return bool(self._pages.on_page(seen)) and not figures_differ(expected.text, seen.text)

    def _beside(self, difference: Difference) -> Sequence[PrintedWord]:
        before, after = self._neighbours(difference)
        return [*before, *self.seen[difference.scanned.start : difference.scanned.stop], *after]

    def _neighbours(self, difference: Difference) -> tuple[Sequence[PrintedWord], Sequence[PrintedWord]]:
        """The word before it and the word after it, but none across the rule of a table."""
        start, stop = difference.scanned.start, difference.scanned.stop
        before, after = self.seen[max(0, start - 1) : start], self.seen[stop : stop + 1]
        if not self._is_in_one_cell(difference):
            return before, after
        first = self.seen[start]
        return [word for word in before if share_a_cell(word, first)], [
            word for word in after if share_a_cell(word, first)
        ]

    def _is_in_one_cell(self, difference: Difference) -> bool:
        words = self.seen[difference.scanned.start : difference.scanned.stop]
        return bool(words) and all(share_a_cell(words[0], word) for word in words)

    def _by_first_reading(self, difference: Difference) -> Diagnosis | None:
        """None if it needs a second look."""
        words = self.seen[difference.scanned.start : difference.scanned.stop] or self._beside(difference)
        if not any(map(self._pages.on_page, words)):  # the page is no scan
            return Diagnosis.REAL
        if self._is_only_misread(difference.expected, difference.seen) or self._is_a_bar(difference):
            return Diagnosis.MISREAD
        if self._is_in_a_blank(difference):
            return self._diagnosis_of_blank(difference)
        return Diagnosis.REAL if min(len(difference.expected), len(difference.seen)) > _LONGEST_LOOK else None

    def _is_only_misread(self, expected: Sequence[PrintedWord], seen: Sequence[PrintedWord]) -> bool:
        """The same letters, but for specks and what OCR skips or garbles: an item's label, and the mark of a note."""
        wanted, found = text_of(expected), text_of(seen)
        if expected and signs_differ(wanted, found):
            return False
        if outline_of(wanted) == outline_of(found):
            only_labels = all(word.is_label or not figures_in(word.text) for word in expected)
            return only_labels or not figures_differ(wanted, found)
        rest = outline_of(text_of([word for word in expected if not word.is_label]))
        letters = outline_of(found)
        has_mark = any(mark in wanted for mark in SUPERSCRIPTS)
        if not rest:
            return len(letters) <= _SPECK and (has_mark or not self._is_legible(seen))
        # Each mark may have become a letter or two.
        is_same_but_for_marks = has_mark and rest in letters and len(letters) - len(rest) <= wanted.count(" ") + 2
        return letters == rest or is_same_but_for_marks

    def _is_a_bar(self, difference: Difference) -> bool:
        """OCR makes a mark of "I", and a mark goes with the word after it."""
        read = text_of(difference.seen or self._neighbours(difference)[1]).split()
        is_one = len(read) == (1 if difference.seen else 2) and read[0].strip(".,;:") in ("|", "[", "Il", "l")
        return is_one and text_of(difference.expected).strip(".,;:") in ("I", "1")

    def _is_legible(self, words: Sequence[PrintedWord]) -> bool:
        """Whether they hold a figure or a word that was read with some confidence."""
        known = (word for word in words if len(word.outline) > 1 and word.outline in self._vocabulary)
        others = (word for word in words if len(word.outline) > 2 or figures_in(word.text) or word.text in ("a", "A"))
        return any(self._pages.confidence([word]) > JUNK for word in (*known, *others))

    def _is_in_a_blank(self, difference: Difference) -> bool:
        """Whether only a blank went, or nothing did and a line or “By:” stands beside it."""
        wanted, letters = text_of(difference.expected), outline_of(text_of(difference.seen))
        blanks, wording = find_blanks(wanted), _without_blanks(wanted)
        is_kept = all(outline_of(word) in letters for word in wording.split())
        is_short = len(difference.seen) <= _LONGEST_FILLING * max(1, len(blanks))
        if not (is_kept and is_short):
            return False
        if blanks:
            return True
        before = self.expected[: difference.agreed.start][-1:]
        after = self.expected[difference.agreed.stop :][:1]
        is_on_a_line = any("__" in word.text for word in (*before, *after)) or any(map(_is_a_caption, before))
        return is_on_a_line and not outline_of(wording)

    def _diagnosis_of_blank(self, difference: Difference) -> Diagnosis:
        wanted, found = text_of(difference.expected), text_of(difference.seen)
        is_alike = fuzz.ratio(outline_of(wanted), outline_of(found)) >= _CLOSE
        if find_blanks(wanted) and is_alike and not _is_weighty(wanted, found):
            return Diagnosis.MISREAD  # the blank is still there
        wording = _without_blanks(wanted)
        new_letters = len(outline_of(found)) - len(outline_of(wording))
        is_written = new_letters > 1 or not has_figures_of(found, wording)  # one letter alone is a speck
        if is_written and self._is_legible(difference.seen):
            return Diagnosis.FILLED
        # Words in brackets that are gone may have been an option, as in "may [not] assign".
        return Diagnosis.MISREAD if outline_of(wording) == outline_of(wanted) else Diagnosis.DOUBT

    def _crop(self, difference: Difference) -> tuple[Scan, Box]:
        """The difference with a word on each side, on the page where it starts."""
        words = self._beside(difference)
        page = next(page for word in (*difference.seen, *words) for page, _ in self._pages.on_page(word))
        return self._scans[page], self._pages.box_around(words, page)

    def _by_second_reading(self, difference: Difference, again: str) -> Diagnosis:
        """`again` is what OCR made of the crop alone."""
        wanted, found = text_of(difference.expected), text_of(difference.seen)
        is_weighty, confidence = _is_weighty(wanted, found), self._pages.confidence(difference.seen)
        reads_found = self._reads(again, found, difference)
        is_part_of_wanted = outline_of(found) in outline_of(wanted) and has_signs_of(found, wanted)
        if self._reads(again, wanted, difference) and (is_part_of_wanted or not reads_found):
            is_credible = found and (wanted or confidence > JUNK)
            return Diagnosis.DOUBT if is_weighty and is_credible else Diagnosis.MISREAD
        is_sure = confidence >= _SURE
        if not is_sure and self._are_only_labels(difference):
            return Diagnosis.MISREAD  # OCR garbles a column of numbers in the margin
        are_words = all(word.outline in self._vocabulary or _NUMBER.fullmatch(word.text) for word in difference.seen)
        is_garbled = not are_words and _are_close(outline_of(wanted), outline_of(found))
        may_matter = is_weighty or is_sure or reads_found
        if is_garbled and not may_matter and self._has_each_word(difference):
            return Diagnosis.MISREAD  # no word of this document, but nearly the one that should stand there
        if self._has_room(difference):
            return Diagnosis.DOUBT  # something is printed there that OCR skipped
        needed = JUNK if are_words and not is_weighty else _SURE
        if reads_found and (is_weighty or not is_garbled) and confidence >= needed:
            return Diagnosis.REAL
        return Diagnosis.REAL if self._is_long_and_clear(difference, again) else Diagnosis.DOUBT

    def _reads(self, again: str, text: str, difference: Difference) -> bool:
        """Whether the second look has that text in this very place. The same word may stand elsewhere on the line."""
        preceding, following = self._neighbours(difference)
        edge = "|" * self._is_in_one_cell(difference)
        before = "".join(word.outline[-_BORDER:] for word in preceding) if preceding else edge
        after = "".join(word.outline[:_BORDER] for word in following) if following else edge
        letters = outline_of(text)
        readings = [before + letters + after]
        if before and after and len(letters) > _SPECK:
            readings += [before + letters, letters + after]
        return has_figures_of(text, again) and any(reading in f"|{outline_of(again)}|" for reading in readings)

    def _is_long_and_clear(self, difference: Difference, again: str) -> bool:
        """Too long for a doubt, mostly read with confidence, and the second look did not find the agreed words."""
        wanted, second = outline_of(text_of(difference.expected)), outline_of(again)
        is_long = max(len(difference.expected), len(difference.seen)) > _LONGEST_DOUBT
        is_there = bool(wanted) and len(second) >= len(wanted) and fuzz.partial_ratio(wanted, second) >= _THERE
        sure = [word for word in difference.seen if self._pages.confidence([word]) >= _SURE]
        return is_long and len(sure) >= len(difference.seen) / 2 and not is_there

    def _has_each_word(self, difference: Difference) -> bool:
        """A garbled word must not excuse a changed one beside it."""
        wanted, found = (outline_of(text_of(words)) for words in (difference.expected, difference.seen))
        has_another = any(word.outline in self._vocabulary and word.outline not in wanted for word in difference.seen)
        return not has_another and all(
            fuzz.partial_ratio(word.outline, found) >= _CLOSE for word in difference.expected if word.outline
        )

    def _are_only_labels(self, difference: Difference) -> bool:
        has_word = any(
            word.text.isalpha() and len(word.text) > 1 and word.outline in self._vocabulary for word in difference.seen
        )
        return bool(difference.expected) and all(word.is_label for word in difference.expected) and not has_word

    def _has_room(self, difference: Difference) -> bool:
        """Whether the words that are missing would fit between the lines around them."""
        missing = len(text_of(difference.expected)) - len(text_of(difference.seen))
        return missing > 0 and self._pages.empty_lines(self._beside(difference)) > missing / _LINE_LENGTH + _SPACING

    def repeated(self) -> Iterator[Doubt]:
        """What only the scan has, page after page, is one doubt and not an edit on each."""
        for text, (page, box) in self._pages.repeated.items():
            yield Doubt(page, stored(box, self._scans[page].angle), "on most pages:", "", text, "")

    def doubt(self, difference: Difference) -> Doubt:
        before = self.expected[: difference.agreed.start][-_CONTEXT:]
        after = self.expected[difference.agreed.stop :][:2]
        scan, box = self._crop(difference)
        expected, seen = text_of(difference.expected), text_of(difference.seen)
        return Doubt(scan.page, stored(box, scan.angle), text_of(before), expected, seen, text_of(after))


def _are_close(wanted: str, found: str) -> bool:
    return fuzz.ratio(wanted, found) >= _CLOSE or Levenshtein.distance(wanted, found) <= 2


def _is_weighty(wanted: str, found: str) -> bool:
    return figures_differ(wanted, found) or negations_in(wanted) != negations_in(found)


def _without_blanks(text: str) -> str:
    for blank in find_blanks(text):
        text = text.replace(blank[0], " ", 1)
    return text


def _is_a_caption(word: PrintedWord) -> bool:
    """It ends a short line, as “Name:” does."""
    line = word.first.block.text
    return line.endswith(":") and line.endswith(word.text) and len(line.split()) <= _LONGEST_LABEL
