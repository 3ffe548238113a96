"""Characters in their several shapes, and the forms of words by which texts are compared."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache

from gitdiff_sections.model import Token
from gitdiff_sections.text.vocabulary import SMALL_WORDS

SOFT_HYPHEN = "\u00ad"
LINE_HYPHEN = "\n"  # in `Token.broken`: a visible hyphen stood here, at the end of a line
DOUBTFUL_HYPHEN = re.compile(f"[{SOFT_HYPHEN}{LINE_HYPHEN}]")
SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
LETTER_WIDTH = 0.5  # ems, on average
BULLETS = "•◦▪▫■●○‣⁃∙➢➤►▶◆◇❖⬧⬥➔・"
SIGNS = "☐☑☒✓✔✗✘✕✖×⮾⦸✅❌❎⛔🚫👍👎☺☹😐⚠≤≥±"  # say something, even where they stand as bullets

_SHAPES = {
    # Word's bullets in the Symbol and Wingdings fonts, which a PDF may draw in a font of another name.
    **dict(zip("\uf02d\uf06e\uf076\uf0a7\uf0b7\uf0d8", "−■❖▪•➢", strict=True)),
    **dict.fromkeys("\u2010\u2011", "-"),
}
# Spelled out by their Unicode names, since NFKC would also turn 10² into 102.
_OTHER_SHAPES = ("LATIN SMALL LIGATURE", "LATIN CAPITAL LIGATURE", "KANGXI RADICAL", "ARABIC", "HEBREW")
_BACKWARDS = "\u202e"  # shows "100" as "001", up to the next mark of direction
_CLITIC = re.compile(r"^(?:\w|qu)'(?=\w)|'s$", re.I)
_ASCII_MARKS = bytes(code for code in range(128) if not chr(code).isalnum())
_OTHER_MARKS = re.compile(r"\W")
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
    shapes = text if _BACKWARDS in text else map(_plain_shape, text)
    return unicodedata.normalize("NFC", "".join(shapes))


@cache
def _plain_shape(character: str) -> str:
    category, name = unicodedata.category(character), unicodedata.name(character, "")
    # Some formatting does show: a sign over Arabic figures, a hyphen at a line's end. Tags spell hidden words.
    may_show = unicodedata.bidirectional(character) == "AN" or character == SOFT_HYPHEN or name.startswith("TAG")
    if (category == "Cf" and not may_show) or "VARIATION SELECTOR" in name:
        return ""
    if category == "Zs" or name.startswith(_OTHER_SHAPES):
        return unicodedata.normalize("NFKC", character)
    return _SHAPES.get(character, character)


def is_figure(text: str) -> bool:
    """Or several, as in the marks "1,2" and "1)"."""
    return text.strip(" ,()[]").replace(",", "").replace(" ", "").isdigit()


def raised(digits: str) -> str:
    return digits.translate(_RAISE)


def squash(text: str) -> str:
    """Letters and digits alone, in lower case: enough to recognise a heading, never to call two texts equal."""
    letters = (
        text.casefold().encode(errors="ignore").translate(None, _ASCII_MARKS).decode()
    )  # far quicker than a pattern
    return letters if letters.isascii() else _OTHER_MARKS.sub("", letters)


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
    return list(filter(None, map(_term, [word.key for word in words if not word.label])))


@lru_cache(maxsize=50_000)
def _term(key: str) -> str:
    return key.lower() if key[0].isalnum() else ""


@lru_cache(maxsize=50_000)
def stem_of(term: str) -> str:
    """Its first letters, which "terminate" and "termination" share. Crude, but the same for every language."""
    return term[:6]


def stems_of(words: Iterable[Token]) -> set[str]:
    return {stem_of(term) for term in terms_of(words) if term not in SMALL_WORDS}
