"""A new Word document with tracked changes, for versions that are not both Word files."""

import io
import zipfile
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from gitdiff_sections.export.word.parcel import BLANK, Parcel
from gitdiff_sections.export.word.revisions import GONE_IF_ACCEPTED, GONE_IF_REJECTED, Pen, refusal, wording
from gitdiff_sections.extract.docx.markup import Element
from gitdiff_sections.model import Comparison, Document
from gitdiff_sections.render.blackline import Fate, Paragraph, Stroke, Table, blackline
from gitdiff_sections.render.safe import xml_text
from gitdiff_sections.text.wording import name_of
from gitdiff_sections.text.words import squash

_PARTS = {
    "[Content_Types].xml": "types.xml",
    "_rels/.rels": "package-relations.xml",
    "word/_rels/document.xml.rels": "document-relations.xml",
    "word/document.xml": "document.xml",
    "word/styles.xml": "styles.xml",
    "word/numbering.xml": "numbering.xml",
}
_TAGS = {Fate.DELETED: ("del", "moveFrom"), Fate.INSERTED: ("ins", "moveTo")}
_TEXT_WIDTH = 9026  # twips, on the blank document's page
_DEEPEST = 6


def clean_redline(comparison: Comparison, author: str) -> tuple[Parcel, Pen]:
    parcel = Parcel(_blank())
    body = parcel.edit(parcel.main)[0]
    pen = Pen(body, author)
    blocks = list(blackline(comparison))
    writer = _Writer(pen, blocks)
    body[:0] = [element for block in blocks for element in writer.block(block)]
    for gone, document, action in (
        (GONE_IF_REJECTED, comparison.old, "rejecting"),
        (GONE_IF_ACCEPTED, comparison.new, "accepting"),
    ):
        if document:
            _require_same_letters(
                wording(body, gone, {}), document, action, any(isinstance(block, Table) for block in blocks)
            )
    body.insert(len(body) - 1, pen.make("p"))  # the last mark of a body cannot be tracked
    return parcel, pen


def _blank() -> bytes:
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w") as package:
        for name, file in _PARTS.items():
            package.writestr(name, (BLANK / file).read_bytes())
    return saved.getvalue()


def _require_same_letters(paragraphs: Sequence[str], document: Document, action: str, has_tables: bool) -> None:
    """Equal words are cut as in the new version. Columns stand as they do there, so with tables any order passes."""
    found = squash("".join(paragraphs))
    texts = [
        squash(xml_text("".join(token.text for token in document.tokens[own.heading_span.start : own.span.stop])))
        for own in document.sections
    ]
    expected = "".join(texts)
    if Counter(found) != Counter(expected) if has_tables else found != expected:
        wrong = next(
            (own for own, text in zip(document.sections, texts, strict=True) if text not in found),
            document.sections[-1],
        )
        raise refusal(action, document.path, name_of(wrong))


class _Writer:
    def __init__(self, pen: Pen, blocks: Sequence[Paragraph | Table]) -> None:
        self._pen = pen
        # Word needs one range at each end of a move, so a passage is as many moves as it has pieces that match.
        ends: dict[tuple[str, Fate], list[str]] = {}
        for block in blocks:
            for strokes in [block.strokes] if isinstance(block, Paragraph) else []:
                for (move, fate), group in groupby(strokes, lambda own: (own.move, own.fate)):
                    ends.setdefault((move, fate), []).append("".join(own.text for own in group).strip())
        self._movable = {
            (move, text)
            for (move, fate), texts in ends.items()
            if move and fate is Fate.DELETED
            for text in texts
            if texts.count(text) == ends.get((move, Fate.INSERTED), []).count(text) == 1
        }
        self._names: dict[tuple[str, str], str] = {}

    def block(self, block: Paragraph | Table) -> list[Element]:
        if isinstance(block, Table):
            return [self._table(block), self._paragraph([], "Gap", block.fate)]
        style = f"Heading{min(block.level, _DEEPEST)}" if block.level else "Note" if block.is_note else ""
        return [self._paragraph(block.strokes, "ListBullet" if block.is_bullet else style, block.fate, may_move=True)]

    def _paragraph(self, strokes: Sequence[Stroke], style: str, mark: Fate, may_move: bool = False) -> Element:
        pen = self._pen
        settings = [pen.make("pPr", pen.make("pStyle", val=style))] if style else []
        paragraph = pen.make("p", *settings, *self._runs(strokes, may_move, style.startswith("Heading")))
        if mark is not Fate.SAME:
            pen.mark_paragraph(paragraph, _TAGS[mark][0])
        return paragraph

    def _runs(self, strokes: Sequence[Stroke], may_move: bool, is_heading: bool) -> Iterator[Element]:
        pen = self._pen
        for (move, fate), group in groupby(strokes, lambda own: (own.move, own.fate)):
            own = list(group)
            key = move, "".join(stroke.text for stroke in own).strip()
            is_move = may_move and key in self._movable
            tag = "delText" if fate is Fate.DELETED and not is_move else "t"
            runs = [pen.make("r", *self._look(stroke, is_heading), pen.text(stroke.text, tag)) for stroke in own]
            if fate is Fate.SAME:
                yield from runs
            elif is_move:
                start, end = pen.move_range(_TAGS[fate][1], self._names.setdefault(key, f"move{len(self._names) + 1}"))
                yield from (start, pen.signed(_TAGS[fate][1], *runs), end)
            else:
                yield pen.signed(_TAGS[fate][0], *runs)

    def _look(self, stroke: Stroke, is_heading: bool) -> list[Element]:
        marks = [self._pen.make(tag) for tag, is_on in (("b", stroke.bold), ("i", stroke.italic)) if is_on]
        return [self._pen.make("rPr", *marks)] if marks and not is_heading else []

    def _table(self, table: Table) -> Element:
        pen = self._pen
        widths = [str(round(_TEXT_WIDTH * share)) for share in table.shares]
        settings = pen.make(
            "tblPr", pen.make("tblStyle", val="TableGrid"), pen.make("tblW", w=str(_TEXT_WIDTH), type="dxa")
        )
        element = pen.make("tbl", settings, pen.make("tblGrid", *(pen.make("gridCol", w=width) for width in widths)))
        for row in table.rows:
            cells = (
                pen.make(
                    "tc",
                    pen.make("tcPr", pen.make("tcW", w=width, type="dxa")),
                    self._paragraph(cell, "Cell", row.fate),
                )
                for cell, width in zip(row.cells, widths, strict=True)
            )
            element.append(
                own := pen.make("tr", *([pen.make("trPr", pen.make("tblHeader"))] if row.is_header else []), *cells)
            )
            if row.fate is not Fate.SAME:
                pen.mark_row(own, _TAGS[row.fate][0])
        return element
