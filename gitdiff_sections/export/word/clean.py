"""A new Word document with tracked changes, for versions that are not both Word files."""

import io
import zipfile
from collections import Counter
from collections.abc import Iterator, Sequence
from copy import deepcopy
from itertools import groupby

from gitdiff_sections.export.word.check import refusal
from gitdiff_sections.extract.docx.markup import Element
from gitdiff_sections.extract.docx.tables import MOST_COLUMNS
from gitdiff_sections.model import Comparison, Document, Op, Section
from gitdiff_sections.model.redline import Line, Phrase
from gitdiff_sections.redline import Redline
from gitdiff_sections.redline.one_column import in_one_column
from gitdiff_sections.redline.paragraphs import Paragraph, common_op
from gitdiff_sections.redline.tables import Table, column_shares
from gitdiff_sections.render.safe import xml_text
from gitdiff_sections.text.wording import legible, name_of, shown_words
from gitdiff_sections.text.words import squash
from gitdiff_sections.wordml.editing import make, make_text
from gitdiff_sections.wordml.package import BLANK, EditablePackage
from gitdiff_sections.wordml.reviser import Reviser, put_revision
from gitdiff_sections.wordml.settling import settle_part

_PARTS = {
    "[Content_Types].xml": "types.xml",
    "_rels/.rels": "package-relations.xml",
    "word/_rels/document.xml.rels": "document-relations.xml",
    "word/document.xml": "document.xml",
    "word/styles.xml": "styles.xml",
    "word/numbering.xml": "numbering.xml",
}
_TAGS = {Op.DELETE: "del", Op.INSERT: "ins"}
_MOVE_TAGS = {Op.DELETE: "moveFrom", Op.INSERT: "moveTo"}
_TEXT_WIDTH = 9026  # twips, on the blank document's page
_DEEPEST = 6  # level of heading that has a style

_Move = tuple[int | None, str]  # its id and its text


def clean_redline(comparison: Comparison, author: str) -> tuple[EditablePackage, Reviser]:
    package = EditablePackage(_blank())
    body = package.edit(package.main)[0]
    reviser = Reviser(author)
    blocks = [part for _, parts in in_one_column(Redline(comparison)) for part in parts]
    writer = _Writer(reviser, blocks)
    body[:0] = [element for block in blocks for element in writer.block(block)]
    has_tables = any(isinstance(block, Table) for block in blocks)
    for document, action in ((comparison.old, "rejecting"), (comparison.new, "accepting")):
        if document:
            _require_same_letters(_settled_text(body, action == "accepting"), document, action, has_tables)
    body.insert(len(body) - 1, make("p"))  # the last mark of a body cannot be tracked
    return package, reviser


def _blank() -> bytes:
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w") as archive:
        for name, file in _PARTS.items():
            archive.writestr(name, (BLANK / file).read_bytes())
    return saved.getvalue()


def _settled_text(body: Element, is_accepted: bool) -> str:
    settle_part(copy := deepcopy(body), lambda _: is_accepted)
    return "".join(text.text or "" for text in copy.iter("{*}t"))


def _require_same_letters(settled: str, document: Document, action: str, has_tables: bool) -> None:
    """Equal words are cut as in the new version. Columns stand as they do there, so with tables any order passes."""
    found = _letters(settled)
    texts = [_letters_of(document, section) for section in document.sections]
    expected = "".join(texts)
    is_same = Counter(found) == Counter(expected) if has_tables else found == expected
    if not is_same:
        missing = (section for section, text in zip(document.sections, texts, strict=True) if text not in found)
        raise refusal(action, name_of(next(missing, document.sections[-1])))


def _letters_of(document: Document, section: Section) -> str:
    tokens = document.tokens[section.heading_span.start : section.span.stop]
    return _letters(xml_text(shown_words(tokens)))


def _letters(text: str) -> str:
    return squash(legible(text))


def _revisions(phrases: Sequence[Phrase]) -> Iterator[tuple[_Move, Op, list[Phrase]]]:
    """The phrases that follow each other with one op and in one move, if in any."""
    for (move, op), group in groupby(phrases, lambda phrase: (phrase.move_id, phrase.op or Op.EQUAL)):
        run = list(group)
        yield (move, "".join(phrase.text for phrase in run).strip()), op, run


def _trackable_moves(blocks: Sequence[Paragraph | Table]) -> set[_Move]:
    """Word needs one range at each end of a move, so a passage is as many moves as it has pieces that match."""
    paragraphs = (block for block in blocks if isinstance(block, Paragraph))
    ends = Counter((move, op) for paragraph in paragraphs for move, op, _ in _revisions(paragraph.phrases))
    moves = {(name, text) for (name, text), _ in ends if name is not None}
    return {move for move in moves if ends[move, Op.DELETE] == ends[move, Op.INSERT] == 1}


def _style_of(paragraph: Paragraph) -> str:
    if paragraph.has_bullet:
        return "ListBullet"
    if paragraph.level:
        return f"Heading{min(paragraph.level, _DEEPEST)}"
    return "Note" if paragraph.is_note else ""


class _Writer:
    def __init__(self, reviser: Reviser, blocks: Sequence[Paragraph | Table]) -> None:
        self._reviser, self._moves = reviser, _trackable_moves(blocks)
        self._names: dict[_Move, str] = {}

    def block(self, block: Paragraph | Table) -> list[Element]:
        if isinstance(block, Table):
            # One that is too wide for Word goes on in another.
            grids = (
                [row[at : at + MOST_COLUMNS] for row in block.grid] for at in range(0, len(block.grid[0]), MOST_COLUMNS)
            )
            ops = [common_op(phrase for cell in cells for phrase in cell) for cells in block.grid]
            return [
                own
                for grid in grids
                for own in (self._table(grid, ops, block.has_header), self._paragraph([], "Gap", block.op))
            ]
        return [self._paragraph(block.phrases, _style_of(block), block.op, may_move=True)]

    def _paragraph(self, phrases: Sequence[Phrase], style: str, mark: Op, may_move: bool = False) -> Element:
        reviser = self._reviser
        settings = [make("pPr", make("pStyle", val=style))] if style else []
        paragraph = make("p", *settings, *self._runs(phrases, may_move, style.startswith("Heading")))
        if mark is not Op.EQUAL:
            put_revision(paragraph, reviser.signed(_TAGS[mark]))
        return paragraph

    def _runs(self, phrases: Sequence[Phrase], may_move: bool, is_heading: bool) -> Iterator[Element]:
        reviser = self._reviser
        for move, op, revised in _revisions(phrases):
            is_move = may_move and move in self._moves
            tag = "delText" if op is Op.DELETE and not is_move else "t"
            runs = [make("r", *self._look(phrase, is_heading), make_text(phrase.text, tag)) for phrase in revised]
            if op is Op.EQUAL:
                yield from runs
            elif is_move:
                start, end = reviser.range(
                    _MOVE_TAGS[op], name=self._names.setdefault(move, f"move{len(self._names) + 1}")
                )
                yield from (start, reviser.signed(_MOVE_TAGS[op], *runs), end)
            else:
                yield reviser.signed(_TAGS[op], *runs)

    def _look(self, phrase: Phrase, is_heading: bool) -> list[Element]:
        marks = [make(tag) for tag, is_on in (("b", phrase.bold), ("i", phrase.italic)) if is_on]
        return [make("rPr", *marks)] if marks and not is_heading else []

    def _table(self, grid: Sequence[Sequence[Line]], ops: Sequence[Op], has_header: bool) -> Element:
        widths = [str(round(_TEXT_WIDTH * share)) for share in column_shares(grid)]
        settings = make("tblPr", make("tblStyle", val="TableGrid"), make("tblW", w=str(_TEXT_WIDTH), type="dxa"))
        element = make("tbl", settings, make("tblGrid", *(make("gridCol", w=width) for width in widths)))
        element.extend([self._row(cells, ops[at], widths, not at and has_header) for at, cells in enumerate(grid)])
        return element

    def _row(self, cells: Sequence[Line], op: Op, widths: Sequence[str], is_header: bool) -> Element:
        element = make("tr")
        if is_header:
            element.append(make("trPr", make("tblHeader")))
        for cell, width in zip(cells, widths, strict=True):
            settings = make("tcPr", make("tcW", w=width, type="dxa"))
            element.append(make("tc", settings, self._paragraph(cell, "Cell", op)))
        if op is not Op.EQUAL:
            put_revision(element, self._reviser.signed(_TAGS[op]))
        return element
