"""Tell a title from the start of a sentence, and find where it ends."""

import re

from gitdiff_sections.model import Block, Format
from gitdiff_sections.segment.definitions import opens_an_entry
from gitdiff_sections.text.numbering import LABEL
from gitdiff_sections.text.vocabulary import CONJUNCTIONS, MODALS, SMALL_WORDS, word_list
from gitdiff_sections.text.words import SUPERSCRIPTS

LONGEST_MARKED = 24  # words of a title that typography marks
_LONGEST_PLAIN = 12  # words of a title that nothing marks
_LONGEST_TEXT = 180  # characters of that
_LONGEST_CLOSED = 10  # words of a bold title that ends like a sentence
_LONGEST_IN_SENTENCE_CASE = 4  # "Payment terms." is a title; with more words it may as well be a sentence

_VERBS = word_list("verbs")
_LEAD_INS = word_list("lead_ins")
_SENTENCE_END = re.compile(r"\w\w\.\s|。")
_RUN_IN = re.compile(r"([^.:\t]{2,120}?)\s?(?:(:)\s|\.(?:\s+(?=[^\sa-z])|$))")
# A dash before a figure or a currency is a sign.
_CLOSER = re.compile(r"(?:[\s:]|\.(?!\d))*(?:—\s*|[–-](?:\s+|$|(?=[^\W\d])))?")


def title_end(block: Block, start: int, is_marked: bool, is_large: bool) -> int | None:
    """Where the title that follows a number ends, or None for a clause that has no title."""
    text = block.text
    rest = text[start:]
    if is_marked and (length := _marked_title(block, start, is_large)):
        return start + length
    if not rest or rest[0].islower() or opens_an_entry(rest):
        return None
    if reads_as_title(rest.removesuffix(".") if rest.isupper() else rest):
        return start + len(rest)
    if rest.endswith(":") and is_noun_phrase(rest[:-1]) and is_capitalised(rest):
        return start + len(rest)
    run_in = _RUN_IN.match(rest)
    if run_in and reads_as_title(run_in[1]):
        words = run_in[1].split()
        is_short = len(words) <= _LONGEST_IN_SENTENCE_CASE * (2 if run_in[2] else 1)
        if is_capitalised(run_in[1]) or (is_short and _VERBS.isdisjoint(words)):
            return start + run_in.end(1)
    return None


def _marked_title(block: Block, start: int, is_large: bool) -> int:
    """The length of the title that a change of type sets off, or 0."""
    marked, after = block.text[start : block.lead], block.text[max(start, block.lead) :].lstrip()
    if after and (sentence_end := _SENTENCE_END.search(marked.rstrip())) and LABEL.match(marked, sentence_end.end()):
        return sentence_end.end()  # the title of its first item follows
    if not any(map(str.isalnum, marked)) or len(marked.split()) > LONGEST_MARKED:
        return 0
    if not any(map(str.isalnum, after)):
        whole = (marked + after).rstrip()
        is_clause = _binds(whole) if is_large else whole.endswith((".", ":")) and _is_clause(whole)
        is_emphasis = block.style.italic and not (block.style.bold or is_large) and whole.endswith(".")
        is_clause |= whole.endswith("。") and len(whole) > LONGEST_MARKED  # no spaces count its words
        return 0 if is_clause or (is_emphasis and not _VERBS.isdisjoint(whole.split())) else len(marked)
    is_closed = marked.rstrip()[-1] in ".:–—-?" or after[0] in ".:"
    if len(marked.split()) > _LONGEST_PLAIN and not is_capitalised(marked) and not (is_closed and block.style.bold):
        return 0
    # Words that merely start a sentence, such as a defined term, are no title.
    reads_on = after[0].islower() or after[0] in ',"”' or (not block.style.bold and after[0].isdigit())
    return len(marked) if is_closed or not reads_on else 0


def is_whole_title(block: Block, start: int, stands_out: bool) -> bool:
    """Whether all of a block in a heading style is its title. Drafters also give that style to clauses."""
    text = block.text[start:].rstrip(SUPERSCRIPTS) or block.text[start:]
    words = text.split()
    has_run_in_title = block.lead < len(block.text) and block.style.bold and block.format is Format.WORD
    if len(words) > LONGEST_MARKED or has_run_in_title:
        return False
    is_sentence = (
        text.endswith((".", ":", ";", ",", "。")) or words[-1] in CONJUNCTIONS or bool(_SENTENCE_END.search(text))
    )
    if not stands_out:
        return not is_sentence and len(words) <= _LONGEST_PLAIN and not text[0].islower()
    if start or block.format is Format.WORD:
        return not is_sentence or not _is_clause(text)
    return True


def body_start(text: str, end_of_title: int) -> int:
    closer = _CLOSER.match(text, end_of_title)
    return closer.end() if closer else end_of_title


def reads_as_title(text: str) -> bool:
    words = text[:_LONGEST_TEXT].split()
    return (
        0 < len(words) <= _LONGEST_PLAIN
        and len(text) < _LONGEST_TEXT
        and not text.endswith((".", ",", ";", ":", "。", "；", "，", "："))
        and not _SENTENCE_END.search(text)
        and words[-1] not in SMALL_WORDS
        and "://" not in words[-1]  # a sentence that ends in an address often goes without its full stop
        and any(map(str.isalpha, text))
    )


def is_noun_phrase(text: str) -> bool:
    """Or a question, which is how many policies word their headings."""
    words = text.lower().split()
    return reads_as_title(text.rstrip()) and (
        text.endswith("?") or (_VERBS.isdisjoint(words) and "," not in text and words[-1] not in _LEAD_INS)
    )


def is_capitalised(text: str) -> bool:
    return not any(word[0].islower() and word not in SMALL_WORDS for word in text.split())


def trim(title: str) -> str:
    """A run-in heading needs a full stop that the same heading on its own line does not."""
    title = title.strip()
    return title if title.endswith("..") else re.sub(r"(?:[.:—]|\s[–-])$", "", title).rstrip()


def _is_clause(text: str) -> bool:
    """Of a text that ends like a sentence."""
    return _binds(text) or (len(text.split()) > _LONGEST_CLOSED and not is_capitalised(text))


def _binds(text: str) -> bool:
    """Whether it is a sentence that says what somebody shall or may do."""
    return text.endswith(".") and not MODALS.isdisjoint(text.split())
