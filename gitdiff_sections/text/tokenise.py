"""Cut blocks into tokens, each with a key that is the same for the same word in another shape."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import replace
from functools import cache, lru_cache
from itertools import accumulate

from gitdiff_sections.model import Block, BlockKind, Cell, Format, Inset, Kind, Origin, Run, Token
from gitdiff_sections.model.tokens import BLOCK_GAPS
from gitdiff_sections.text.numbering import LABEL, parse_number
from gitdiff_sections.text.words import BULLETS, LINE_HYPHEN, SOFT_HYPHEN, SUPERSCRIPTS, is_ideographic

_CHOICE_MARKS = "■●○◆◇・➔"  # inside a line, as in "● Yes ○ No", these are no bullets
_WIDEST_GAP = 40  # spaces between a bullet and its words
_IDEOGRAPHS = "\u2e80-\u2fdf\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003134f"
_MARKS = "\u0300-\u036f\u0591-\u05bd\u064b-\u065f\u0900-\u0963\u0981-\u0df3"
_QUOTES = str.maketrans(dict.fromkeys("‘’‚‛ʼ‹›", "'") | dict.fromkeys("“”„‟«»", '"') | {"…": "..."})
_LINE_END_HYPHEN = re.compile(r"-\n+-?")
_SOFT_BREAK = re.compile(r"\xad+\n*")
_DRAWN_ANNOTATION = re.compile(r"\[\w+: picture [0-9a-f]{8}\b")  # ink or a stamp: it changes as a whole
_BYLINE = re.compile(r"\[(\w+ by [^:]*):")
# One object for all equal words, and for all equal offsets, saves a third of a token's memory.
_shared_word, _shared_offset = lru_cache(maxsize=100_000)(str), lru_cache(maxsize=10_000)(int)


@cache
def _token_pattern(ideographs: str) -> re.Pattern[str]:
    """A gap and a word. Compiling the ranges of ideographs takes 10 ms, which most documents are spared."""
    letter, run = rf"[^\W\d_{SUPERSCRIPTS}{ideographs}]", rf"[^\W_{SUPERSCRIPTS}{ideographs}]"
    joint = rf"(?<=\d)[.,](?=\d)|(?<={letter})(?:['’]|-(?:\n+-?)?|\xad+\n*)(?={letter})"
    usual = "[a-zA-Z]++(?=[ ,])"  # settled at once
    word = rf"{usual}|{run}+(?:(?=[-.,'’\xad])(?:{joint}){run}+|[{_MARKS}]+{run}*)*"
    return re.compile(
        rf"(\s*)({word}|\((?:[0-9]{{1,2}}|[a-zA-Z]|[ivx]{{2,5}})\)|[{SUPERSCRIPTS}]+|_{{2,}}|\.{{3,}}|\S)"
    )


def tokenise(blocks: Iterable[Block]) -> list[list[Token]]:
    """The tokens of each block. The gap of its first says whether a row goes on with its next cell."""
    found = []
    cell: Cell | None = None
    for block in blocks:
        is_next_cell = cell and cell.shares_row(block.cell) and block.cell != cell
        found.append(tokens := block_tokens(block, "\t" if is_next_cell else "\n"))
        if tokens and not block.is_note:
            cell = block.cell
    return found


def split_words(text: str, origin: Origin | None = None) -> list[Token]:
    """For text that is no block of a document, such as a header or a name that somebody typed."""
    block = Block(text, (Run(text, origin=origin),), Format.TEXT, page=origin and origin.page)
    return _split(block, Kind.TEXT, 0, len(text), "\n")


def block_tokens(block: Block, opening: str = "\n") -> list[Token]:
    """With those of its insets. An opening label is one token, and no token runs on from a number into its title."""
    text = block.text
    kind = _kind_of(block)
    tokens: list[Token] = []
    start = 0
    if block.kind is not BlockKind.CODE:
        if label := LABEL.match(text):
            tokens, start = [Token(label[0], label[0], opening, kind, block, 0, block.page)], label.end()
        elif (number := parse_number(text)) and text[number.end - 1 : number.end + 1].replace("-", "").isalnum():
            tokens, start = _split(block, kind, 0, number.end, opening), number.end
    tokens += _split(block, kind, start, len(text), "" if tokens else opening)
    if block.page:
        tokens = _on_their_pages(tokens, block)
    return _with_insets(tokens, block, opening) if block.insets else tokens


def _kind_of(block: Block) -> Kind:
    if block.is_note:
        return Kind.FOOTNOTE
    return Kind.ROW if block.cell else Kind.TEXT


def _split(block: Block, kind: Kind, start: int, end: int, opening: str) -> list[Token]:
    """`opening` is the gap before the first token, or empty to take what stands there."""
    text, page = block.text[start:end].rstrip(), block.page
    pattern = _token_pattern("" if text.isascii() or max(text) < "\u2e80" else _IDEOGRAPHS)
    tokens: list[Token] = []
    for gap, word in pattern.findall(text):
        word, at = _shared_word(word), _shared_offset(start + len(gap))
        start = at + len(word)
        if gap == " " and not opening and word.isalnum() and word.isascii():  # nine words in ten
            tokens.append(Token(word, word, gap, kind, block, at, page))
            continue
        opens_line = opening in BLOCK_GAPS or "\n" in gap
        if opening or gap not in ("", " "):
            gap, opening = opening or _plain_gap(gap, word), ""
        if word.isascii() and (word.isalnum() or len(word) == 1):
            tokens.append(Token(word, word, gap, kind, block, at, page))
        elif word in BULLETS and _is_bullet(block.text, at, opens_line):
            opening = gap
        elif word == SOFT_HYPHEN and gap and block.text[start : start + 1].isalpha():
            opening = gap  # before a word, it only keeps that from being broken
        else:
            shown, key, broken = _shapes(word)
            tokens.append(Token(shown, key, gap, kind, block, at, page, False, broken))
    return tokens


def _is_bullet(text: str, at: int, opens_line: bool) -> bool:
    """It is one only before words. Alone in a cell it says "yes", in a row it rates, and between figures multiplies."""
    before, after = text[max(0, at - 2) : at].rstrip(" ")[-1:], text[at + 1 : at + _WIDEST_GAP].lstrip()[:1]
    if after in BULLETS or (before and before in BULLETS) or (before.isdigit() and after.isdigit()):
        return False
    return opens_line or text[at] not in _CHOICE_MARKS


def _on_their_pages(tokens: list[Token], block: Block) -> list[Token]:
    pages = [run.origin.page if run.origin else block.page for run in block.runs]
    if pages.count(block.page) == len(pages):
        return tokens
    ends = list(accumulate(len(run.text) for run in block.runs))
    placed = ((token, pages[bisect_right(ends, token.start)]) for token in tokens)
    return [token if token.page == page else token._replace(page=page) for token, page in placed]


def _with_insets(wording: list[Token], block: Block, opening: str) -> list[Token]:
    """An inset that stands inside a word follows that word, and does not cut it."""
    tokens: list[Token] = []
    taken = 0
    for inset in block.insets:
        before = bisect_left(wording, inset.offset, key=lambda token: token.start)
        tokens += wording[taken:before]
        tokens += _inset_tokens(inset, block, " " if tokens else opening)
        if not before and wording:
            wording[0] = wording[0]._replace(gap=" ")
        taken = before
    return tokens + wording[taken:]


def _inset_tokens(inset: Inset, host: Block, gap: str) -> list[Token]:
    origin = inset.runs[0].origin
    page = (origin and origin.page) or host.page
    block = replace(host, text=inset.text, runs=inset.runs, insets=(), page=page, private=inset.private)
    if inset.kind in (Kind.LINK, Kind.PICTURE) or _DRAWN_ANNOTATION.match(block.text):
        return [Token(block.text, block.text, gap, inset.kind, block, 0, block.page)]
    tokens = _split(block, inset.kind, 0, len(block.text), gap)
    if inset.author and (byline := _BYLINE.match(block.text)):  # in print, the same comment has only initials
        words = tokens[1]._replace(text=byline[1], key="comment")
        tokens = [tokens[0], words, *(token for token in tokens if token.start >= byline.end(1))]
    if inset.kind is Kind.ANNOTATION:  # a clause that is struck, hidden or commented out must not equal the clause
        return [token._replace(key=f"¦{token.key}", broken="") for token in tokens]
    return tokens


def _plain_gap(gap: str, word: str) -> str:
    # Chinese and Japanese wrap between characters, where no space was.
    return "" if not gap or (gap == "\n" and is_ideographic(word[0])) else " "


@lru_cache(maxsize=20_000)
def _shapes(word: str) -> tuple[str, str, str]:
    """A token's `text`, `key` and `broken`."""
    if word == SOFT_HYPHEN:  # outside a word it can only have been a visible hyphen
        word = "-"
    marked = _LINE_END_HYPHEN.sub(LINE_HYPHEN, _SOFT_BREAK.sub(SOFT_HYPHEN, word)) if len(word) > 2 else word
    text = marked.replace(SOFT_HYPHEN, "").replace(LINE_HYPHEN, "-")
    # The length of a blank to fill in, or of a row of dots, is layout.
    key = text[0] * 3 if text.startswith(("__", "...")) else text.translate(_QUOTES)
    return text, key, marked.translate(_QUOTES) if marked != text else ""
