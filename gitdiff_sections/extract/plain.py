"""Read plain text, hard-wrapped or not."""

import re
from collections.abc import Iterator

from gitdiff_sections.extract.decode import decode
from gitdiff_sections.extract.front_matter import take_front_matter
from gitdiff_sections.extract.lines import Line
from gitdiff_sections.extract.paragraphs import join_lines
from gitdiff_sections.model import Extraction, Style
from gitdiff_sections.text.numbering import LABEL, parse_number

_WIDEST_WRAP = 132  # nobody wraps wider, so a longer line is a whole paragraph

_RULE = re.compile(r"([-=~*#^+─━═])(?: ?\1){2,}")
_BOXED = re.compile(r"([*#]) (.*) \1")
_CELL_GAP = re.compile(r"\s*\t\s*|(?<![.:;!?\s]) {3,}")


def read_plain(data: bytes) -> Extraction:
    text, front_matter = take_front_matter(decode(data))
    return Extraction(tuple(join_lines(list(_lines(text)), pitch=1)), set_aside=front_matter)


def _lines(text: str) -> Iterator[Line]:
    sources = [source.replace("\f", "").rstrip() for source in text.split("\n")]
    in_box = False
    for at, source in enumerate(sources):
        boxed = _BOXED.fullmatch(source.strip()) if in_box else None
        in_box = bool(boxed or _RULE.fullmatch(source.strip()))
        if boxed:
            sources[at] = boxed[2].rstrip()
    baseline = 0
    for number, (source, below) in enumerate(zip(sources, [*sources[1:], ""], strict=True), 1):
        content = source.strip()
        baseline += 1
        if not content or _RULE.fullmatch(content):
            continue
        rule = _RULE.fullmatch(below.strip())
        underlined = rule and len(content) < _WIDEST_WRAP and content[-1] not in ",;"
        style = Style(underline=rule[1] if rule and underlined else "")
        left = len(source[: len(source) - len(source.lstrip())].expandtabs())
        cells = _mark_cells(content)
        last_cell = left + content.rfind(cells.rpartition("\t")[2]) if "\t" in cells else None
        right = left + min(len(content), _WIDEST_WRAP)
        yield Line(cells, left, right, baseline, style, [(0, style)], number=number, last_cell=last_cell)
        baseline += len(content) > _WIDEST_WRAP


def _mark_cells(content: str) -> str:
    """Wide gaps become cell breaks, except the one after a label or a bullet."""
    label, number = LABEL.match(content), parse_number(content)
    start = label.end() if label else number.end if number and number.keyword else int(content[0] in "-*+•")
    opening, rest = content[:start], content[start:]
    gap = " " if opening and (opening[-1].isspace() or rest[:1].isspace()) else ""
    return " ".join(opening.split()) + gap + "\t".join(" ".join(cell.split()) for cell in _CELL_GAP.split(rest.strip()))
