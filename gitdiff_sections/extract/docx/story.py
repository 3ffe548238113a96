"""Read one story of a Word document (its body, a header, a footnote), with tracked changes as accepted."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import zip_longest

from gitdiff_sections.extract.builder import BlockBuilder
from gitdiff_sections.extract.colour_codes import filled_cell
from gitdiff_sections.extract.docx.bindings import bound_value, shows_its_value
from gitdiff_sections.extract.docx.bookmarks import Bookmarks
from gitdiff_sections.extract.docx.characters import as_shown, symbol
from gitdiff_sections.extract.docx.chunks import Chunks
from gitdiff_sections.extract.docx.doubts import Doubts
from gitdiff_sections.extract.docx.equations import written_out
from gitdiff_sections.extract.docx.fields import Field, Fields, Quotation, with_fragment
from gitdiff_sections.extract.docx.formatting import Resolved, indents_of, tab_stops
from gitdiff_sections.extract.docx.graphics import chart_lines, diagram_lines
from gitdiff_sections.extract.docx.markup import (
    NOTE_REFERENCES,
    Element,
    Properties,
    attribute,
    children,
    is_on,
    name_of,
    nearest,
)
from gitdiff_sections.extract.docx.numbering import ListLabel
from gitdiff_sections.extract.docx.package import Package
from gitdiff_sections.extract.docx.styles import overlaid, style_of
from gitdiff_sections.extract.docx.tables import cells_of, is_grid, merged_away, text_in
from gitdiff_sections.extract.docx.visibility import Visibility, is_raised
from gitdiff_sections.extract.docx.walk import CHARACTERS, DELETIONS, EQUATIONS, Atom, content_of, is_deleted
from gitdiff_sections.extract.symbols import symbol_table
from gitdiff_sections.extract.visibility import Colour
from gitdiff_sections.model import BlockKind, Cell, Format, Kind, Origin, Run, Style, Trace
from gitdiff_sections.text.words import SIGNS, fold_shapes

_PLAIN = str.maketrans({"\u2011": "-", "\xad": ""})
_LEADERS = {"dot": " ..... ", "underscore": " _____ "}
_REFERENCES = (*NOTE_REFERENCES, "commentReference")
_LEVEL = 36  # points, where a list says nothing of its indentation
_EM = 11  # points

Follow = Callable[[Element, BlockBuilder, Origin], list[BlockBuilder]]


class Story:
    def __init__(
        self,
        package: Package,
        part: str,
        visibility: Visibility,
        bookmarks: Bookmarks,
        chunks: Chunks,
        follow: Follow,
        first_in_style: dict[str, Quotation],
    ) -> None:
        """`follow` writes the mark of a note or a comment, and returns the blocks that go after the paragraph."""
        self._package, self._part, self._chunks = package, part, chunks
        self._visibility, self._formatting, self._follow = visibility, visibility.formatting, follow
        self._styles, self._numbering = self._formatting.styles, self._formatting.numbering
        self._first_in_style = first_in_style  # of the body, by the style's name
        self._relations = package.relations(part)
        self._lines = package.paragraph_numbers(part)
        self._here = Origin(1, part=part)
        is_furniture = name_of(package.xml(part)) in ("hdr", "ftr")
        self._fields = Fields(self._numbering, bookmarks, first_in_style if is_furniture else {})
        self._doubts = Doubts()
        self._style_of, self._measures = cache(style_of), cache(_measures_of)
        self._fills: list[Trace] = []
        self._trailing: list[BlockBuilder] = []
        self._tables = 0
        self._run_in: BlockBuilder | None = None  # the last block in which a paragraph runs on from a heading
        self._leader_tab: Element | None = None  # of this paragraph, where Word prints a row of dots or a blank

    @property
    def traces(self) -> list[Trace]:
        return [*self._doubts.traces, *self._fields.traces, *self._fills]

    def read(self, parent: Element, cell: Cell | None = None) -> Iterator[BlockBuilder]:
        builder = None
        blocks = [own for own in nearest(parent, "p", "tbl", "altChunk") if name_of(own) == "p" or not is_deleted(own)]
        for element, following in zip_longest(blocks, blocks[1:]):
            if name_of(element) != "p":
                yield from self._finish(builder)
                is_table = name_of(element) == "tbl"
                yield from self._table(element, cell) if is_table else self._chunks.read(element, self._here, cell)
                builder = None
                continue
            builder = builder or BlockBuilder(Format.WORD, self._lines[element], cell=cell)
            if not self._paragraph(element, builder, following is not None and name_of(following) == "p"):
                yield from self._finish(builder)
                builder = None
        yield from self._finish(builder)

    def _finish(self, builder: BlockBuilder | None) -> list[BlockBuilder]:
        trailing, self._trailing = self._trailing, []
        return [builder, *trailing] if builder else trailing

    def _table(self, table: Element, outer: Cell | None) -> Iterator[BlockBuilder]:
        self._tables += 1
        cells = cells_of(table, self._tables)
        is_frame = not is_grid(cells)
        for element, cell in cells:
            yield from self.read(element, outer if is_frame else cell)
            if not text_in(element):
                row = {self._fill_of(own) for own, place in cells if place.row == cell.row and text_in(own)}
                self._fills += filled_cell(self._fill_of(element), row, cell.column, self._here)
        if hidden := merged_away(table, cells):
            remark = BlockBuilder(Format.WORD, self._here.line, cell=outer)
            remark.style = Style(hidden=True)
            remark.generate(" ".join(map(text_in, hidden)), self._here)
            yield remark

    def _fill_of(self, cell: Element) -> Colour | None:
        return next(map(self._visibility.backgrounds.of, nearest(cell, "p")), None)

    def _paragraph(self, element: Element, builder: BlockBuilder, can_join: bool) -> bool:
        """Whether it runs on into the next: its end mark is deleted or hidden, or it is a dropped capital."""
        own = self._formatting.own_settings(element)
        paragraph, mark = self._formatting.of_paragraph(element), self._formatting.of_mark(element)
        self._here = Origin(self._lines[element], part=self._part)
        is_gone = is_deleted(element) and (can_join or not (builder.pieces or self._shows_text(element)))
        is_initial = is_on(paragraph, "framePr/dropCap")
        is_separator = is_on(mark, "vanish") and self._shows_text(element)  # it makes a run-in heading
        if is_separator:
            mark = Resolved(mark | {"vanish": "0"})  # its number is printed all the same
        is_only_a_break = "sectPr" in own and not self._shows_text(element)
        if not (is_gone or is_initial or is_only_a_break):
            label = self._numbering.label(own, paragraph)  # it counts, even where it is not printed
            self._describe(builder, paragraph)
            if label and builder is not self._run_in:
                font = Resolved(overlaid(mark, label.font)) if label.font else mark
                self._write_label(label, element, paragraph, font, builder)
        start = len(builder.pieces)
        tabs = list(nearest(element, "tab")) if paragraph.get("tabs/tab/leader") in _LEADERS else []
        self._leader_tab = tabs[-1] if tabs else None
        self._inline(content_of(element), paragraph, builder)
        if builder.text_from(start)[:2] == "o\t":  # Word's hollow bullet, pasted; before a space, a word
            builder.pieces[start] = builder.pieces[start]._replace(text="◦" + builder.pieces[start].text[1:])
        if builder.text_from(start).strip() and not (builder.in_contents or self._fields.in_contents):
            self._doubts.of_whole(self._visibility.of_paragraph(element), self._here)
        if not is_gone and (control := _control_around(element)) is not None:
            self._show_bound_value(control, builder, start)
        name = self._styles.name_of(paragraph)
        if self._part == self._package.main and not is_gone and name not in self._first_in_style:
            number = "".join(piece.text for piece in builder.pieces[: min(start, 1)])
            self._first_in_style[name] = number.strip(". "), builder.text_from(start)
        if is_separator:
            builder.space()
            self._run_in = builder
        return is_gone or is_initial or is_separator

    def _shows_text(self, element: Element) -> bool:
        runs = (run for run in nearest(element, "r") if text_in(run))
        return not all(is_on(self._formatting.of_run(run), "vanish") for run in runs)

    def _describe(self, builder: BlockBuilder, paragraph: Resolved) -> None:
        builder.level = builder.level or self._styles.heading_level(paragraph)
        builder.floats = "framePr" in paragraph
        builder.indent, builder.first_line, builder.tab_stops = self._measures(paragraph)
        builder.centred = paragraph.get("jc") == "center"
        builder.in_contents = self._fields.in_contents
        if not builder.pieces:
            builder.line = self._here.line

    def _write_label(
        self, label: ListLabel, element: Element, paragraph: Properties, font: Resolved, builder: BlockBuilder
    ) -> None:
        text = as_shown(label.text, font)
        # A drafter may make a word the bullet of a list, to have it printed each time.
        is_word = any(map(str.isalpha, text)) and text.strip() != "o" and not symbol_table(font.get("rFonts/ascii", ""))
        is_bullet = label.is_bullet and not is_word
        if is_bullet:
            builder.kind, builder.depth, builder.bullet = BlockKind.BULLET, label.depth, text.strip()
            if "ind/left" not in paragraph and "ind/start" not in paragraph:
                builder.indent = _LEVEL * label.depth / _EM
        says_something = not is_bullet or text.strip() in tuple(SIGNS)
        if says_something and not (is_on(font, "vanish") or self._visibility.of_text(text, font, element).is_hidden):
            builder.pieces.insert(0, Run(fold_shapes(text), style_of(font, False), self._here._replace(generated=True)))

    def _inline(self, atoms: Sequence[Atom], paragraph: Properties, builder: BlockBuilder) -> None:
        for atom in atoms:
            element, name, start = atom.element, atom.name, len(builder.pieces)
            if name == "r":
                self._run(atom, paragraph, builder)
            elif name in EQUATIONS:
                for equation in [element] if name == "oMath" else nearest(element, "oMath"):
                    self._equation(equation, builder)
            elif name not in DELETIONS and not is_deleted(element):
                self._inline(atom.inner, paragraph, builder)
                if name == "hyperlink" and len(builder.pieces) > start:
                    address = with_fragment(self._target(attribute(element, "id")), attribute(element, "anchor"))
                    builder.link(address, start, self._here)
                    if not address and (bookmark := attribute(element, "anchor")):
                        self._fields.refer(bookmark, None, builder, self._here)
                elif name == "sdt":
                    self._show_bound_value(element, builder, start)
                elif name == "fldSimple":
                    self._fields.close(Field(builder, start, attribute(element, "instr") or ""), builder, self._here)

    def _equation(self, equation: Element, builder: BlockBuilder) -> None:
        hidden: list[str] = []
        builder.style = builder.style._replace(hidden=False, struck=False)
        builder.generate(written_out(equation, hidden, self._visibility.is_hidden), self._here)
        builder.style = builder.style._replace(hidden=True)
        builder.generate(" ".join(hidden), self._here)

    def _show_bound_value(self, control: Element, builder: BlockBuilder, start: int) -> None:
        value = bound_value(control, self._package) if shows_its_value(control) else ""
        if value and fold_shapes(value).upper().split() != builder.text_from(start).upper().split():
            del builder.pieces[start:]
            builder.generate(value, self._here)

    def _run(self, holder: Atom, paragraph: Properties, builder: BlockBuilder) -> None:
        run, font = holder.element, self._formatting.of_run(holder.element)
        is_off, verdict = self._visibility.is_switched_off(run), self._visibility.of_run(run)
        builder.style, start = self._style_of(font, is_off or verdict.is_hidden), len(builder.pieces)
        waiting = len(self._trailing)
        for atom in holder.inner:
            element, name = atom.element, atom.name
            if name == "t":
                self._write(as_shown(atom.text, font), font, builder)
            elif name == "sym":
                self._write(symbol(element), font, builder)
            elif name in ("br", "cr"):
                builder.space("\n")
            elif element is self._leader_tab:
                builder.generate(_LEADERS[paragraph["tabs/tab/leader"]], self._here)
            elif name in CHARACTERS:
                self._write(atom.text.translate(_PLAIN), font, builder)
            elif name in _REFERENCES:
                self._trailing += self._follow(element, builder, self._here)
            elif name in ("fldChar", "instrText"):
                self._fields.read(element, builder, self._here)
            elif name == "ruby":
                self._ruby(element, paragraph, builder)
            else:
                self._drawing(element, builder)
            self._here = Origin(self._here.line, atom.stop, part=self._part)
        if self._doubts.cares_for(verdict) and not self._fields.in_contents:
            self._doubts.of_run(verdict, builder.text_from(start), self._here)
        for attached in self._trailing[waiting:] if is_off else ():
            attached.hide()

    def _ruby(self, ruby: Element, paragraph: Properties, builder: BlockBuilder) -> None:
        """Text with its reading printed above it."""
        for base in children(ruby, "rubyBase"):
            self._inline(content_of(base, self._here.offset), paragraph, builder)
        if reading := "".join(text.text or "" for guide in children(ruby, "rt") for text in guide.iter("{*}t")):
            builder.inset(Kind.ANNOTATION, f"[reading: {reading}]", self._here)

    def _write(self, text: str, font: Properties, builder: BlockBuilder) -> None:
        if text:
            builder.write(text, self._here, is_raised(font))

    def _drawing(self, drawing: Element, builder: BlockBuilder) -> None:
        for element in nearest(drawing, "txbxContent", "blip", "imagedata", "chart", "relIds", "textpath", "symEx"):
            if name_of(element) == "txbxContent":
                waiting, here, self._trailing = self._trailing, self._here, []
                boxed = [replace(own, floats=True) for own in list(self.read(element, builder.cell))]
                self._trailing, self._here = waiting + boxed, here
            elif name_of(element) == "textpath":  # WordArt, which is how Word draws a watermark
                builder.generate(attribute(element, "string") or "", self._here)
            elif name_of(element) == "symEx":  # an emoji
                builder.generate(symbol(element), self._here)
            elif name_of(element) in ("chart", "relIds"):
                self._graphic_text(element, builder)
            elif target := self._package.target(self._part, element):
                builder.inset(Kind.PICTURE, self._package.picture(target), self._here)
                self._doubts.of_whole(self._visibility.of_picture(element), self._here)

    def _graphic_text(self, reference: Element, builder: BlockBuilder) -> None:
        is_chart = name_of(reference) == "chart"
        part = self._target(attribute(reference, "id" if is_chart else "dm"))
        if self._package.has(part):
            lines = (chart_lines if is_chart else diagram_lines)(self._package.xml(part))
            builder.inset(Kind.ANNOTATION, f"[{'chart' if is_chart else 'diagram'}: {'; '.join(lines)}]", self._here)

    def _target(self, relation: str | None) -> str:
        return self._relations.get(relation or "", ("", ""))[1]


def _measures_of(paragraph: Resolved) -> tuple[float, float, Sequence[float]]:
    """In ems: its indent, that of its first line, and its tab stops."""
    indents = indents_of(paragraph)
    return indents.start / _EM, indents.first_line / _EM, [stop / _EM for stop in tab_stops(paragraph)]


def _control_around(paragraph: Element) -> Element | None:
    """The content control that holds this paragraph, or its cell, and nothing else."""
    for outer in paragraph.iterancestors():
        if name_of(outer) not in ("sdt", "sdtContent", "tc") or any(
            own is not paragraph and not is_deleted(own) for own in outer.iter("{*}p")
        ):
            return None
        if name_of(outer) == "sdt":
            return outer
    return None
