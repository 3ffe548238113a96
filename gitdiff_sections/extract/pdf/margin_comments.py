"""Word prints comments in a grey pane on the right, and shrinks the page to make room. They are no part of the text."""

import re
from typing import Any

import pymupdf

from gitdiff_sections.extract.lines import Line
from gitdiff_sections.extract.pdf.overlays import Overlay
from gitdiff_sections.extract.pdf.page import Page
from gitdiff_sections.model import Box, Kind, Private

_LABEL = re.compile(r"[^:\[]{2,30}\[(\w*?)\d+(?:R\d+)?\] ?[:：]")  # "Commented [AB2R1]:", in any language
_LARGEST_TYPE = 8  # points, once it is shrunk


def take_margin_comments(page: Page, paths: list[Any], width: float) -> Box | None:
    """Move them from the page's lines to its overlays. Returns their pane."""
    pane = find_pane(paths, width, page.height)
    if pane is None:
        return None
    left, top, right, bottom = pane
    beside = sorted((line for line in page.lines if line.right > left), key=lambda line: round(line.baseline))
    is_shrunk = all(top < line.baseline < bottom for line in page.lines) and all(line.left > left for line in beside)
    if not is_shrunk or (beside and not _opens_balloon(beside[0])):
        return None
    page.top, page.height = top, bottom - top
    page.lines = [line for line in page.lines if line.right <= left]
    balloons: list[list[Line]] = []
    for line in beside:
        if _opens_balloon(line):
            balloons.append([])
        balloons[-1].append(line)
    page.overlays += map(_comment, balloons)
    return left, top, right, bottom


def find_pane(paths: list[Any], width: float, height: float) -> Any:
    """The first drawing that is shaped and tinted like one, or None."""
    return next((path["rect"] for path in paths if _is_pane(path, width, height)), None)


def _is_pane(path: Any, width: float, height: float) -> bool:
    left, top, right, bottom = path["rect"]
    if not (left > width / 2 and bottom - top > height / 2 and width - right < right - left):
        return False
    return all(0.9 < part < 1 for part in path.get("fill") or (0,))


def _opens_balloon(line: Line) -> bool:
    """Those of tracked changes have no number: "Deleted:", "Formatted:"."""
    first = line.runs[0]
    is_labelled = first.style.bold and first.text.rstrip().endswith(":") and line.em < _LARGEST_TYPE
    return is_labelled or bool(_LABEL.match(line.text))


def _comment(lines: list[Line]) -> Overlay:
    text, first = " ".join(line.text for line in lines), lines[0]
    label = _LABEL.match(text)
    box = pymupdf.Rect(first.left, first.baseline - first.em, first.right, first.baseline)
    note = text[label.end() :].strip() if label else text
    return Overlay(Kind.ANNOTATION, f"[comment: {note}]", box, Private.COMMENT, label[1] if label else "")
