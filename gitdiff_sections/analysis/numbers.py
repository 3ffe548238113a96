"""What a number is worth, in figures or in words."""

import re
from collections.abc import Sequence

from gitdiff_sections.text.vocabulary import per_language, word_list

JOINTS = word_list("highlights.number_joints")
_WORD = "|".join(sorted(word_list("highlights.numbers"), key=lambda word: (-len(word), word)))
SPELLED_NUMBER = re.compile(rf"(?:{_WORD})(?:-?(?:(?:{'|'.join(sorted(JOINTS))})-?)?(?:{_WORD})){{0,8}}")
_VALUES = {word: value for words in per_language("numerals") for value, word in enumerate(words, 1)}
_VALUES |= {word: 10 * value for words in per_language("highlights.tens") for value, word in enumerate(words, 3)}
_THOUSANDS = re.compile(r"[.,' ](?=\d{3}(?!\d))")


def value_of(words: Sequence[str]) -> str:
    """The same for “250’000” and “250,000”, or “thirty” and “(30)”. Past ninety-nine, words stay as they are."""
    text = re.sub(r" ?([':]) ?|(?<=-) ", r"\1", " ".join(words).strip("()"))
    if any(map(str.isdigit, text)):
        return re.sub(r"^0(?=\d)|\.00$", "", re.sub("[,:]", ".", _THOUSANDS.sub("", text)))
    parts = re.findall(_WORD, text)
    is_a_sum = len(parts) <= 2 and all(part in _VALUES for part in parts)
    return str(sum(_VALUES[part] for part in parts)) if is_a_sum else "".join(parts)
