"""Layers that are not both on the screen and on paper (ISO 32000-2, 8.11)."""

from collections import Counter
from collections.abc import Iterator, Set
from typing import Any, NamedTuple

from pymupdf import mupdf

from gitdiff_sections.extract.pdf.page import letters_of
from gitdiff_sections.extract.traces import digest_of
from gitdiff_sections.model import Origin, Private, Trace
from gitdiff_sections.text.wording import opening

_QUOTED = 60  # characters
_SHAPE = ""  # stands among a page's lines for each shape or picture


class _Contents(NamedTuple):
    lines: Counter[str]
    tops: list[tuple[str, float]]  # in the order of origins


def layer_traces(file: Any) -> Iterator[Trace]:
    """This switches layers for good, so it must come after all other reading."""
    if not (layers := set(file.get_ocgs())):
        return
    default = file.get_layer()
    on = set(default.get("on", ())) if default.get("basestate") == "OFF" else layers - set(default.get("off", ()))
    shown = {xref for xref in on if file.xref_get_key(xref, "Usage/View/ViewState")[1] != "/OFF"}
    printing = {xref: file.xref_get_key(xref, "Usage/Print/PrintState")[1] for xref in layers}
    printed = {xref for xref in layers if printing[xref] == "/ON" or (xref in on and printing[xref] != "/OFF")}
    if shown == printed == layers:
        return
    document = mupdf.pdf_specifics(file.this)
    for number in range(mupdf.pdf_count_layers(document)):
        mupdf.pdf_enable_layer(document, number, 1)

    def contents(seen: Set[int]) -> list[_Contents]:
        for xref in layers:
            file.xref_set_key(xref, "Usage", f"<</View<</ViewState/{'ON' if xref in seen else 'OFF'}>>>>")
        return list(map(_contents_of, file))

    said = set()
    for page, (screen, paper, whole) in enumerate(zip(*map(contents, (shown, printed, layers)), strict=True), 1):
        for what, lines, private in (
            ("a layer that is printed but not shown", paper.lines - screen.lines, None),
            ("a layer that is shown but not printed", screen.lines - paper.lines, None),
            ("a layer that is switched off", whole.lines - (screen.lines | paper.lines), Private.LAYER),
        ):
            digest = digest_of(repr(sorted(lines.items())))
            if lines and (what, digest) not in said:  # a watermark is said once
                said.add((what, digest))
                words = "" if private else opening(" ".join(lines).strip(), _QUOTED)
                top = min((top for text, top in whole.tops if text in lines), default=0)
                above = max(((own, at) for at, (_, own) in enumerate(screen.tops) if own <= top), default=(0, 0))[1]
                content = f"“{words}” {digest}" if words else digest
                yield Trace(what, content, Origin(above, page=page).at_end_of_line, private=private, floats=True)


def _contents_of(page: Any) -> _Contents:
    tops = [("".join([letter for letter, _ in line]), line[0][1][1] if line else 0) for line in letters_of(page)]
    shapes = [_SHAPE for kind, _ in page.get_bboxlog() if not kind.endswith("text")]
    return _Contents(Counter([*page.get_text().splitlines(), *shapes]), tops)
