"""Characters in their several shapes, and the forms of words by which texts are compared."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from gitdiff_sections.model import Token
from gitdiff_sections.text.vocabulary import SMALL_WORDS

SOFT_HYPHEN = "\u00ad"
LINE_HYPHEN = "\n"  # in `Token.broken`: a visible hyphen stood here, at the end of a line
DOUBTFUL_HYPHEN = re.compile(f"[{SOFT_HYPHEN}{LINE_HYPHEN}]")
SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
BULLETS = "•◦▪▫■●○‣⁃∙➢➤►▶◆◇❖⬧⬥➔・"

# Folded by name: NFKC would also turn 10² into 102.
_SHAPES = {
    "ﬀ": "ff",
    "ﬁ": "fi",
    "ﬂ": "fl",
    "ﬃ": "ffi",
    "ﬄ": "ffl",
    "ﬅ": "st",
    "ﬆ": "st",
    "ĳ": "ij",
    "Ĳ": "IJ",
    # Word's bullets in the Symbol and Wingdings fonts, which a PDF may draw in a font of another name.
    **dict(zip("\uf02d\uf06e\uf076\uf0a7\uf0b7\uf0d8", "−■❖▪•➢", strict=True)),
    **dict.fromkeys("\u2010\u2011", "-"),
    **dict.fromkeys("\u200b\u200c\u200d\u200e\u200f\u2060\ufeff", ""),
    **dict.fromkeys("\u00a0\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u205f\u3000", " "),
}
_SHAPE = re.compile(f"[{''.join(_SHAPES)}]")
# How PDFs often store a letter: Han radicals for ideographs, and the joined forms of Arabic and Hebrew.
_VARIANTS = re.compile("[\u2f00-\u2fd5\ufb1d-\ufdff\ufe70-\ufefc]+")
_CLITIC = re.compile(r"^(?:\w|qu)'(?=\w)|'s$", re.I)
_RAISE = str.maketrans("0123456789", SUPERSCRIPTS)


def is_ideographic(character: str) -> bool:
    """Whether it belongs to a script that puts no spaces between words, punctuation included."""
    return (
        "\u2e80" <= character <= "\u9fff"
        or "\uf900" <= character <= "\ufaff"
        or "\uff00" <= character <= "\uff65"
        or character >= "\U00020000"
    )


def fold_shapes(text: str) -> str:
    """Spell out ligatures, compose accents, and drop characters that show nothing."""
    if text.isascii():
        return text
    text = _VARIANTS.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
    return unicodedata.normalize("NFC", _SHAPE.sub(lambda match: _SHAPES[match[0]], text))


def raised(digits: str) -> str:
    return digits.translate(_RAISE)


def squash(text: str) -> str:
    """Letters and digits alone, in lower case: enough to recognise a heading, never to call two texts equal."""
    return "".join(filter(str.isalnum, text.casefold()))


@lru_cache(maxsize=50_000)
def without_clitic(key: str) -> str:
    """Without "l'" or "'s"."""
    return _CLITIC.sub("", key) or key


def spaced(word: Token) -> str:
    """With a space for any gap before it."""
    return f" {word.text}" if word.gap else word.text


def keys(words: Iterable[Token]) -> tuple[str, ...]:
    return tuple([word.key for word in words])


def terms_of(words: Iterable[Token]) -> list[str]:
    """The wording alone, in lower case, for judging how alike two texts are."""
    return [word.key.lower() for word in words if word.key[0].isalnum() and not word.label]


def stem_of(term: str) -> str:
    """Its first letters, which "terminate" and "termination" share. Crude, but the same for every language."""
    return term[:6]


def stems_of(words: Iterable[Token]) -> set[str]:
    return {stem_of(term) for term in terms_of(words) if term not in SMALL_WORDS}
