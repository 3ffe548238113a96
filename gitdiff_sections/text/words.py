"""Cut text into words, each with a key that is the same for the same word in another shape."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache, partial
from itertools import accumulate

from gitdiff_sections.model import Block, BlockKind, Kind, Token
from gitdiff_sections.text.numbering import LABEL

SOFT_HYPHEN = "\u00ad"
LINE_HYPHEN = "\n"  # in `Token.broken`: a visible hyphen stood here, at the end of a line
DOUBTFUL_HYPHEN = re.compile(f"[{SOFT_HYPHEN}{LINE_HYPHEN}]")
SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
# U+F000 to U+F0FF is where Word puts its Symbol and Wingdings bullets.
BULLETS = "•◦▪▫■●○‣⁃∙➢➤►▶◆◇❖\uf02d\uf06e\uf076\uf0a7\uf0b7\uf0d8"
_CHOICE_MARKS = "■●○◆◇"  # inside a line, as in "● Yes ○ No", these are no bullets
_IDEOGRAPHS = "\u2e80-\u2fdf\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003134f"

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
    **dict.fromkeys("\u2010\u2011", "-"),
    **dict.fromkeys("\u200b\u200c\u200d\u200e\u200f\u2060\ufeff", ""),
    **dict.fromkeys("\u00a0\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u205f\u3000", " "),
}
_SHAPE = re.compile(f"[{''.join(_SHAPES)}]")
# How PDFs often store a letter: Han radicals for ideographs, and the joined forms of Arabic and Hebrew.
_VARIANTS = re.compile("[\u2f00-\u2fd5\ufb1d-\ufdff\ufe70-\ufefc]+")
_QUOTES = str.maketrans(dict.fromkeys("‘’‚‛ʼ", "'") | dict.fromkeys("“”„‟", '"') | {"…": "..."})

_RAISE = str.maketrans("0123456789", SUPERSCRIPTS)
_MARKS = "\u0300-\u036f\u0591-\u05bd\u064b-\u065f\u0900-\u0963\u0981-\u0df3"
_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
_LINE_END_HYPHEN = re.compile(r"-[\n\f]+-?")
_SOFT_BREAK = re.compile(r"\xad+[\n\f]*")
_make_word = partial(tuple.__new__, Token)  # half the cost of `Token(...)`
_CONTENT_KINDS = {
    BlockKind.ROW: Kind.ROW,
    BlockKind.FOOTNOTE: Kind.FOOTNOTE,
}


@cache
def _token_pattern(ideographs: str) -> re.Pattern[str]:
    """A gap and a word. Compiling the ranges of ideographs takes 10 ms, which most documents are spared."""
    letter, run = rf"[^\W\d_{SUPERSCRIPTS}{ideographs}]", rf"[^\W_{SUPERSCRIPTS}{ideographs}]"
    joint = rf"(?<=\d)[.,](?=\d)|(?<={letter})(?:['’]|-(?:[\n\f]+-?)?|\xad+[\n\f]*)(?={letter})"
    word = rf"{run}+(?:(?=[-.,'’\xad])(?:{joint}){run}+|[{_MARKS}]+{run}*)*"
    return re.compile(
        rf"(\s*)({word}|\((?:[0-9]{{1,2}}|[a-zA-Z]|[ivx]{{2,5}})\)|[{SUPERSCRIPTS}]+|_{{2,}}|\.{{3,}}|\S)"
    )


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
    return _NOT_ALPHANUMERIC.sub("", text.casefold())


def keys(words: Iterable[Token]) -> tuple[str, ...]:
    return tuple([word.key for word in words])


def terms_of(words: Iterable[Token]) -> list[str]:
    """The wording alone, in lower case, for judging how alike two texts are."""
    return [word.key.lower() for word in words if word.key[0].isalnum() and not word.label]


def stem_of(term: str) -> str:
    """Its first letters, which "terminate" and "termination" share. Crude, but the same for every language."""
    return term[:6]


def split_words(
    text: str, kind: Kind = Kind.TEXT, page: int | None = None, line: int | None = None, opening: str = "\n"
) -> list[Token]:
    """The words of `text`. `opening` is the gap before the first."""
    words: list[Token] = []
    pattern = _token_pattern("" if text.isascii() or max(text) < "\u2e80" else _IDEOGRAPHS)
    for gap, token in pattern.findall(text.rstrip()):
        if gap == " " and not opening and token.isalnum() and token.isascii():  # nine words in ten
            words.append(_make_word((token, token, gap, kind, page, line, False, "", None)))
            continue
        opens_line = opening in ("\n", "\t") or "\n" in gap or "\f" in gap
        if opening or gap not in ("", " "):
            if page is not None:
                page += gap.count("\f")
            gap, opening = opening or _plain_gap(gap, token), ""
        if token.isascii() and (token.isalnum() or len(token) == 1):
            words.append(_make_word((token, token, gap, kind, page, line, False, "", None)))
        elif token in BULLETS and (opens_line or token not in _CHOICE_MARKS):
            opening = gap
        else:
            words.append(_shaped_word(token, gap, kind, page, line))
            if page is not None:
                page += token.count("\f")
    return words


def block_words(block: Block, start: int = 0) -> list[Token]:
    """The words of a block from `start` on, with its insets. An opening label is one word."""
    kind = _CONTENT_KINDS.get(block.kind, Kind.TEXT)
    page = block.page and block.page + block.text.count("\f", 0, start)
    words: list[Token] = []
    if block.kind is not BlockKind.CODE and (label := LABEL.match(block.text, start)):
        words.append(Token(label[0], label[0], "\n", kind, page, block.line))
        start = label.end()
    for offset, inset_kind, text in block.insets:
        if offset > start:
            words += split_words(block.text[start:offset], kind, page, block.line, "" if words else "\n")
            start = len(block.text[:offset].rstrip())
        gap = " " if words else "\n"
        if inset_kind in (Kind.LINK, Kind.PICTURE):
            words.append(Token(f"<{text}>", f"<{text}>", gap, inset_kind, page, block.line))
        elif inset_kind is Kind.ANNOTATION:  # a clause that is struck or commented out must not equal the clause
            words += [
                w._replace(key=f"¦{w.key}", broken="") for w in split_words(text, inset_kind, page, block.line, gap)
            ]
        else:
            words += split_words(text, inset_kind, page, block.line, gap)
    words += split_words(block.text[start:], kind, page, block.line, "" if words else "\n")
    cells = list(accumulate(word.gap == "\t" for word in words)) if block.slots else []
    if cells and cells[-1] + 1 == len(block.slots):
        return [word._replace(slot=block.slots[cell]) for word, cell in zip(words, cells, strict=True)]
    return words


def _plain_gap(gap: str, token: str) -> str:
    if "\t" in gap:
        return "\t"
    # Chinese and Japanese wrap between characters, where no space was.
    return "" if not gap or (gap == "\n" and is_ideographic(token[0])) else " "


def _shaped_word(token: str, gap: str, kind: Kind, page: int | None, line: int | None) -> Token:
    if token == SOFT_HYPHEN:  # outside a word it can only have been a visible hyphen
        token = "-"
    marked = _LINE_END_HYPHEN.sub(LINE_HYPHEN, _SOFT_BREAK.sub(SOFT_HYPHEN, token)) if len(token) > 2 else token
    text = marked.replace(SOFT_HYPHEN, "").replace(LINE_HYPHEN, "-")
    # The length of a blank to fill in, or of a row of dots, is layout.
    key = text[0] * 3 if text.startswith(("__", "...")) else text.translate(_QUOTES)
    return Token(text, key, gap, kind, page, line, broken=marked.translate(_QUOTES) if marked != text else "")
