"""A sketch of a text has twelve bits for each word: too few to tell the word, enough to see which ones changed.

It is part of the stored format.
"""

import base64
import hashlib
from collections.abc import Sequence

from rapidfuzz.distance import Levenshtein, Opcode

from gitdiff_sections.guard.fingerprints import encoded, substance_of
from gitdiff_sections.model import Section, Token
from gitdiff_sections.text.vocabulary import MODALS, word_list

_CODE_LENGTH = 3  # characters for a word
_WEIGHTY_MARK = "!"
_MOST_MENDED = 9  # words
_WORDS_PER_TYPO = 10
_FEWEST_MENDED = 2
_WEIGHTY = MODALS | word_list("highlights.negations") | word_list("highlights.numbers")


def sketched_words(sections: Sequence[Section], rule: str) -> list[Token]:
    return [word for section in sections for word in substance_of(section.words, rule) if word.counts]


def sketch_of(words: Sequence[Token]) -> str:
    return "".join(map(_code, words))


def _code(word: Token) -> str:
    """It opens with a mark if the word is a figure, a modal verb or a negation."""
    key = word.key.replace("-", "").casefold()
    code = base64.b64encode(hashlib.sha256(encoded(key)).digest())[:2].decode()
    return (_WEIGHTY_MARK if key[0].isdigit() or key in _WEIGHTY else " ") + code


def _codes(sketch: str) -> list[str]:
    return [sketch[at : at + _CODE_LENGTH] for at in range(0, len(sketch), _CODE_LENGTH)]


def differences(sketch: str, words: Sequence[Token]) -> list[Opcode]:
    """What turns the sketched text into these words."""
    # Without the marks, which follow the vocabularies of the release that wrote them.
    approved = [code[1:] for code in _codes(sketch)]
    present = [_code(word)[1:] for word in words]
    return [step for step in Levenshtein.opcodes(approved, present) if step.tag != "equal"]


def words_for(sketch: str, span: range, words: Sequence[Token]) -> Sequence[Token]:
    """The run of `words` that this span of the sketch stands for, if they have it."""
    found = sketch_of(words).find("".join(_codes(sketch)[span.start : span.stop]))
    if found < 0:
        return ()
    start = found // _CODE_LENGTH
    return words[start : start + len(span)]


def is_mended(sketch: str, words: Sequence[Token]) -> bool:
    """Whether they are the sketched text but for additions and a few typos, none of them in a weighty word."""
    approved, steps = _codes(sketch), differences(sketch, words)
    gone = [code for step in steps for code in approved[step.src_start : step.src_end]]
    cut = sum(step.src_end - step.src_start for step in steps if step.tag == "delete")
    allowed = min(_MOST_MENDED, max(_FEWEST_MENDED, len(approved) // _WORDS_PER_TYPO), (len(approved) - 1) // 2)
    return len(gone) <= allowed and cut <= 1 and not any(code.startswith(_WEIGHTY_MARK) for code in gone)
