"""Read plain text, hard-wrapped or not."""

import re
from collections.abc import Iterator
from itertools import pairwise

from gitdiff_sections.extract.decode import decode
from gitdiff_sections.extract.front_matter import take_front_matter
from gitdiff_sections.extract.lines import Line, join_fragments
from gitdiff_sections.extract.paragraphs import join_lines
from gitdiff_sections.model import Extraction, Format, Origin, Run, Style
from gitdiff_sections.text.numbering import LABEL, parse_number

_WIDEST_WRAP = 132  # nobody wraps wider, so a longer line is a whole paragraph

_RULE = re.compile(r"([-=~*#^+─━═])(?: ?\1){2,}")
_BOXED = re.compile(r"(\s*)([*#]) (.*) \2")
_CELL_GAP = re.compile(r"(\s*\t\s*|(?<![.:;!?\s]) {3,})")


def read_plain(data: bytes) -> Extraction:
    text, front_matter = take_front_matter(decode(data))
    blocks = join_lines(list(_lines(text)), Format.TEXT, pitch=1)
    return Extraction(tuple(blocks), format=Format.TEXT, set_aside=front_matter)


def _lines(text: str) -> Iterator[Line]:
    sources = list(_unboxed(text))
    baseline = 0
    for (source, origin), (below, _) in pairwise([*sources, ("", Origin(0))]):
        content, baseline = source.strip(), baseline + 1
        if not content or _RULE.fullmatch(content):
            continue
        rule = _RULE.fullmatch(below.strip())
        is_underlined = len(content) < _WIDEST_WRAP and content[-1] not in ",;"
        yield _line(source, Style(underline=rule[1] if rule and is_underlined else ""), baseline, origin)
        if len(content) > _WIDEST_WRAP:  # a whole paragraph, as if a blank line followed
            baseline += 1


def _unboxed(text: str) -> Iterator[tuple[str, Origin]]:
    """Each line, without the sides of any box that is typed around it."""
    offset, in_box = 0, False
    for number, source in enumerate(text.replace("\f", " ").split("\n"), 1):
        boxed = _BOXED.fullmatch(source.rstrip()) if in_box else None
        in_box = bool(boxed or _RULE.fullmatch(source.strip()))
        line, start = (boxed[3], boxed.start(3)) if boxed else (source, 0)
        yield line.rstrip(), Origin(number, offset + start)
        offset += len(source) + 1


def _line(source: str, style: Style, baseline: int, origin: Origin) -> Line:
    """Wide gaps part its cells, except the one after a label or a bullet."""
    content = source.lstrip()
    rest = content[_end_of_label(content) :].lstrip()
    pieces = _CELL_GAP.split(rest)
    pieces[0] = content[: len(content) - len(rest)].replace("\t", " ") + pieces[0]
    start, cells = len(source) - len(content), []
    for text, gap in zip(pieces[::2], [*pieces[1::2], ""], strict=True):
        left, runs = len(source[: min(start, 2 * _WIDEST_WRAP)].expandtabs()), [Run(text, style, origin.after(start))]
        cells.append(Line(text, left, left + min(len(text), _WIDEST_WRAP), baseline, style, runs, number=origin.line))
        start += len(text) + len(gap)
    return join_fragments(cells, ["\t"] * (len(cells) - 1))


def _end_of_label(content: str) -> int:
    if label := LABEL.match(content):
        return label.end()
    if (number := parse_number(content)) and number.keyword:
        return number.end
    return 1 if content[0] in "-*+•" else 0
