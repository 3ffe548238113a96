"""Make runs, and make blocks of them."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from gitdiff_sections.model import Block, Format, Inset, Kind, Origin, Private, Run, Style
from gitdiff_sections.text.numbering import parse_number
from gitdiff_sections.text.words import fold_shapes

_AROUND_AN_ADDRESS = re.compile(r"^[(<\[]?(?:https?://|mailto:)?|[/.,;:)>\]]+$")
_WORD_OR_MARK = re.compile(r"[\w\u0300-\u036f]+|.", re.S)


class Remark(NamedTuple):
    """What is to become an inset, among the runs."""

    kind: Kind
    text: str
    origin: Origin | None = None
    private: Private | None = None
    author: str = ""


def folded_runs(text: str, style: Style, origin: Origin) -> list[Run]:
    """Where a ligature or an invisible character changes the length, each word keeps its own offset."""
    folded = text if text.isascii() else fold_shapes(text)
    if len(folded) == len(text):
        return [Run(folded, style, origin)]
    pieces = ((fold_shapes(piece[0]), piece.start()) for piece in _WORD_OR_MARK.finditer(text))
    return [Run(piece, style, origin.after(start)) for piece, start in pieces if piece]


def is_written_out(target: str, words: str) -> bool:
    """Whether the words of a link are its address, which then need not be said twice."""
    written, address = (_AROUND_AN_ADDRESS.sub("", "".join(own.split())) for own in (words, target))
    return bool(written) and written == address


def text_of(runs: Iterable[Run]) -> str:
    return "".join([run.text for run in runs])


def runs_from(runs: Sequence[Run], start: int) -> list[Run]:
    """Without their first `start` characters."""
    for at, run in enumerate(runs):
        if start < len(run.text):
            return [Run(run.text[start:], run.style, run.origin and run.origin.after(start)), *runs[at + 1 :]]
        start -= len(run.text)
    return []


def runs_up_to(runs: Sequence[Run], stop: int) -> list[Run]:
    kept = []
    for run in runs:
        if stop > 0:
            kept.append(run._replace(text=run.text[:stop]))
        stop -= len(run.text)
    return kept


def stripped(runs: Sequence[Run]) -> list[Run]:
    if runs and runs[0].text[:1].strip() and runs[-1].text[-1:].strip():
        return list(runs)
    text = text_of(runs)
    kept = runs_from(runs, len(text) - len(text.lstrip())) if text[:1].isspace() else list(runs)
    while kept and not kept[-1].text.strip():
        kept.pop()
    if kept and kept[-1].text[-1].isspace():
        text, style, origin = kept[-1]
        kept[-1] = Run(text.rstrip(), style, origin)
    return kept


def make_block(pieces: Iterable[Run | Remark], format: Format, skip: int = 0, size: float = 0, **fields: Any) -> Block:
    """Struck or hidden text is not in force, so it becomes an inset.

    `skip` is the length of a typed bullet, and `size` that of most of the first line, where there are lines.
    """
    runs, insets = _wording_and_insets(pieces)
    whole = text_of(runs)
    start = len(whole) - len(whole[skip:].lstrip())
    text, runs = whole[start:].rstrip(), stripped(runs_from(runs, start) if start else runs)
    insets = [inset._replace(offset=min(max(0, inset.offset - start), len(text))) for inset in insets]
    style, lead = _opening_style(text, runs)
    style = style._replace(size=size) if size else style
    return Block(text, tuple(runs), format, style=style, lead=lead, insets=tuple(insets), **fields)


def _wording_and_insets(pieces: Iterable[Run | Remark]) -> tuple[list[Run], list[Inset]]:
    pieces = list(pieces)
    runs = [piece for piece in pieces if isinstance(piece, Run) and not (piece.style.hidden or piece.style.struck)]
    if len(runs) == len(pieces):
        return runs, []
    runs, insets, length = [], list[Inset](), 0
    for why, group in groupby(_with_concealment(pieces), lambda entry: entry[0]):
        concealed = []
        for _, piece in group:
            if isinstance(piece, Remark):
                insets.append(inset_of(length, piece))
            elif why:
                concealed.append(piece)
            else:
                runs.append(piece)
                length += len(piece.text)
        if concealed and (text := text_of(concealed)).strip():
            insets.append(_concealed(length, why, concealed))
            if text[-1].isspace() and text[0].isspace():  # the words around it stay apart
                runs.append(Run(" "))
                length += 1
    return runs, insets


def _with_concealment(pieces: list[Run | Remark]) -> Iterable[tuple[str, Run | Remark]]:
    """The space between two struck words is struck with them, whether or not a line goes through it."""
    reasons = [piece.style.concealment if isinstance(piece, Run) else "" for piece in pieces]
    if any(reasons):
        for at in range(1, len(pieces) - 1):
            if reasons[at - 1] == reasons[at + 1] and pieces[at].text.isspace():
                reasons[at] = reasons[at - 1]
    return zip(reasons, pieces, strict=True)


def inset_of(offset: int, remark: Remark) -> Inset:
    text = " ".join(remark.text.split())
    shown = f"<{text}>" if remark.kind in (Kind.LINK, Kind.PICTURE) else text
    return Inset(offset, remark.kind, (Run(shown, origin=_generated(remark.origin)),), remark.private, remark.author)


def _concealed(offset: int, why: str, runs: list[Run]) -> Inset:
    runs = stripped(runs)
    origin = _generated(next((run.origin for run in runs if run.origin), None))
    private = Private.HIDDEN if any(run.style.hidden for run in runs) else None
    return Inset(offset, Kind.ANNOTATION, (Run(f"[{why}: ", origin=origin), *runs, Run("]", origin=origin)), private)


def _generated(origin: Origin | None) -> Origin | None:
    return origin and origin._replace(generated=True)


def _opening_style(text: str, runs: Sequence[Run]) -> tuple[Style, int]:
    """The style of the first words after any number, and where it ends."""
    number = parse_number(text)
    start = number.end if number and number.end < len(text) else 0
    style, offset = None, 0
    for words, own, _ in runs:
        if own is not style and offset + len(words) > start and not words.isspace():
            if style is None:
                style = own
            elif _ends_emphasis(style, own):
                return style, offset
        offset += len(words)
    return style or Style(), len(text)


def _ends_emphasis(opening: Style, style: Style) -> bool:
    """Italics and underlining count only in text that is not bold."""
    if opening.bold or style.bold:
        return opening.bold != style.bold
    return opening.italic != style.italic or (opening.underlined and not style.underlined)
