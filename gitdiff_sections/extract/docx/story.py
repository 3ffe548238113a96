"""Read one story of a Word document (its body, a header, a footnote), with tracked changes as accepted."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from gitdiff_sections.extract.builder import BlockBuilder
from gitdiff_sections.extract.counters import integer
from gitdiff_sections.extract.docx import autonumbers
from gitdiff_sections.extract.docx.bindings import bound_value, shows_its_value
from gitdiff_sections.extract.docx.equations import written_out
from gitdiff_sections.extract.docx.formatting import Formatting, indents_of
from gitdiff_sections.extract.docx.graphics import chart_lines, diagram_lines
from gitdiff_sections.extract.docx.grounds import is_switched_off, is_unseen
from gitdiff_sections.extract.docx.markup import (
    Element,
    Properties,
    attribute,
    child,
    children,
    is_on,
    name_of,
    nearest,
    properties,
    run_settings,
)
from gitdiff_sections.extract.docx.measures import points
from gitdiff_sections.extract.docx.numbering import Label
from gitdiff_sections.extract.docx.package import Package
from gitdiff_sections.extract.docx.styles import style_of
from gitdiff_sections.extract.docx.tables import cells_of, is_grid, merged_away, text_in
from gitdiff_sections.extract.docx.walk import CHARACTERS, DELETIONS, EQUATIONS, Atom, content_of
from gitdiff_sections.extract.symbols import symbol_table
from gitdiff_sections.model import BlockKind, Cell, Format, Kind, Origin, Run, Style, Trace
from gitdiff_sections.text.page_numbers import PAGE_MARK
from gitdiff_sections.text.words import SIGNS, fold_shapes

_PLAIN = str.maketrans({"\u2011": "-", "\xad": ""})
_LEADERS = {"dot": " ..... ", "underscore": " _____ "}
_REFERENCES = ("footnoteReference", "endnoteReference", "commentReference")
_PAGE_FIELDS = ("PAGE", "NUMPAGES", "SECTIONPAGES")
_LINK_FIELD = re.compile(r'\s*HYPERLINK\s+"([^"]+)"')
_FRAGMENT = re.compile(r'\\l\s+"([^"]+)"')
_SHOWING_FIELDS = ("SYMBOL", "EQ", "MACROBUTTON")  # these store no result: their code is what is shown
_SYMBOL_FIELD = re.compile(r'(0x[0-9a-f]{1,4}|[0-9]{1,5})\b(?:.*\\f\s*"?([^"\\]+))?', re.I)
_LEVEL = 36  # points, where a list says nothing of its indentation
_EM = 11  # points
_RAISED = 5  # half points above the line, from which a figure is an exponent

Follow = Callable[[Element, BlockBuilder, Origin], list[BlockBuilder]]
Quotation = tuple[str, str]  # the number of a paragraph, and its text


@dataclass
class _Field:
    builder: BlockBuilder
    start: int  # among its pieces
    code: str = ""

    @property
    def name(self) -> str:
        return next(iter(self.code.upper().split()), "")


class Story:
    def __init__(
        self,
        package: Package,
        part: str,
        formatting: Formatting,
        follow: Follow,
        first_in_style: dict[str, Quotation],
    ) -> None:
        """`follow` writes the mark of a note or a comment, and returns the blocks that go after the paragraph."""
        self._package, self._part = package, part
        self._formatting, self._follow = formatting, follow
        self._styles, self._numbering = formatting.styles, formatting.numbering
        self._first_in_style = first_in_style  # of the body, by the style's name
        self._relations = package.relations(part)
        self._lines = package.paragraph_numbers(part)
        self._here = Origin(1, part=part)
        self._fields: list[_Field] = []
        self._trailing: list[BlockBuilder] = []
        self._tables = 0
        self._autonumbers = autonumbers.Autonumbers()
        self._run_in: BlockBuilder | None = None  # the last block in which a paragraph runs on from a heading
        self.traces: list[Trace] = []
        self._leader_tab: Element | None = None  # of this paragraph, where Word prints a row of dots or a blank

    def read(self, parent: Element, cell: Cell | None = None) -> Iterator[BlockBuilder]:
        builder = None
        for element in nearest(parent, "p", "tbl"):
            if name_of(element) == "tbl":
                yield from self._finish(builder)
                yield from self._table(element, cell)
                builder = None
                continue
            builder = builder or BlockBuilder(Format.WORD, self._lines[element], cell=cell)
            if not self._paragraph(element, builder):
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
        if hidden := merged_away(table, cells):
            remark = BlockBuilder(Format.WORD, self._here.line, cell=outer)
            remark.style = Style(hidden=True)
            remark.generate(" ".join(map(text_in, hidden)), self._here)
            yield remark

    def _paragraph(self, element: Element, builder: BlockBuilder) -> bool:
        """Whether it runs on into the next: its end mark is deleted or hidden, or it is a dropped capital."""
        own = properties(child(element, "pPr"))
        paragraph, mark = self._formatting.of_paragraph(element), self._formatting.of_mark(element)
        self._here = Origin(self._lines[element], part=self._part)
        is_deleted = "del" in mark or "moveFrom" in mark
        is_initial = is_on(paragraph, "framePr/dropCap")
        is_separator = is_on(mark, "vanish") and self._shows_text(element, paragraph)  # it makes a run-in heading
        if is_separator:
            mark = mark | {"vanish": "0"}  # its number is printed all the same
        is_only_a_break = "sectPr" in own and not self._shows_text(element, paragraph)
        if not (is_deleted or is_initial or is_only_a_break):
            label = self._numbering.label(own, paragraph)  # it counts, even where it is not printed
            self._describe(builder, element, paragraph)
            if label and builder is not self._run_in:
                self._write_label(label, element, paragraph, mark | label.font, builder)
        start = len(builder.pieces)
        tabs = element.findall(".//{*}r/{*}tab") if paragraph.get("tabs/tab/leader") in _LEADERS else []
        self._leader_tab = tabs[-1] if tabs else None
        self._inline(content_of(element), paragraph, builder)
        if builder.text_from(start)[:2] == "o\t":  # Word's hollow bullet, pasted; before a space, a word
            builder.pieces[start] = builder.pieces[start]._replace(text="◦" + builder.pieces[start].text[1:])
        if (control := _control_around(element)) is not None:
            self._show_bound_value(control, builder, start)
        if self._part == self._package.main and (name := self._styles.name_of(paragraph)) not in self._first_in_style:
            number = "".join(piece.text for piece in builder.pieces[: min(start, 1)])
            self._first_in_style[name] = number.strip(". "), builder.text_from(start)
        if is_separator:
            builder.space()
            self._run_in = builder
        return is_deleted or is_initial or is_separator

    def _shows_text(self, element: Element, paragraph: Properties) -> bool:
        runs = (text.getparent() for text in element.iter("{*}t") if (text.text or "").strip())
        return not all(is_on(self._styles.of_run(properties(child(run, "rPr")), paragraph), "vanish") for run in runs)

    def _describe(self, builder: BlockBuilder, element: Element, paragraph: Properties) -> None:
        builder.level = builder.level or self._styles.heading_level(paragraph)
        builder.floats = "framePr" in paragraph
        indents = indents_of(paragraph)
        builder.indent, builder.first_line = indents.start / _EM, indents.first_line / _EM
        tabs = element.iterfind("{*}pPr/{*}tabs/{*}tab") if "tabs" in paragraph else ()
        builder.tab_stops = sorted(points(attribute(tab, "pos")) / _EM for tab in tabs)
        builder.centred = paragraph.get("jc") == "center"
        builder.in_contents = any(field.name == "TOC" for field in self._fields)
        if not builder.pieces:
            builder.line = self._here.line

    def _write_label(
        self, label: Label, element: Element, paragraph: Properties, font: Properties, builder: BlockBuilder
    ) -> None:
        text = _as_shown(label.text, font)
        # A drafter may make a word the bullet of a list, to have it printed each time.
        is_word = any(map(str.isalpha, text)) and text.strip() != "o" and not symbol_table(font.get("rFonts/ascii", ""))
        is_bullet = label.is_bullet and not is_word
        if is_bullet:
            builder.kind, builder.depth, builder.bullet = BlockKind.BULLET, label.depth, text.strip()
            if "ind/left" not in paragraph and "ind/start" not in paragraph:
                builder.indent = _LEVEL * label.depth / _EM
        says_something = not is_bullet or text.strip() in tuple(SIGNS)
        if says_something and not (is_on(font, "vanish") or is_unseen(element, font, paragraph, self._styles)):
            builder.pieces.insert(0, Run(fold_shapes(text), style_of(font, False), self._here._replace(generated=True)))

    def _inline(self, atoms: Sequence[Atom], paragraph: Properties, builder: BlockBuilder) -> None:
        for atom in atoms:
            element, name, start = atom.element, atom.name, len(builder.pieces)
            if name == "r":
                self._run(atom, paragraph, builder)
            elif name in EQUATIONS:
                for equation in [element] if name == "oMath" else nearest(element, "oMath"):
                    self._equation(equation, builder)
            elif name not in DELETIONS:
                self._inline(atom.inner, paragraph, builder)
                if name == "hyperlink" and len(builder.pieces) > start:  # one whose words are deleted is gone
                    address = _with_fragment(self._target(attribute(element, "id")), attribute(element, "anchor"))
                    builder.link(address, start, self._here)
                elif name == "sdt":
                    self._show_bound_value(element, builder, start)
                elif name == "fldSimple":
                    self._close_field(_Field(builder, start, attribute(element, "instr") or ""), builder)

    def _equation(self, equation: Element, builder: BlockBuilder) -> None:
        hidden: list[str] = []
        builder.style = builder.style._replace(hidden=False, struck=False)
        builder.generate(written_out(equation, hidden), self._here)
        builder.style = builder.style._replace(hidden=True)
        builder.generate(" ".join(hidden), self._here)

    def _show_bound_value(self, control: Element, builder: BlockBuilder, start: int) -> None:
        value = bound_value(control, self._package) if shows_its_value(control) else ""
        if value and fold_shapes(value).upper().split() != builder.text_from(start).upper().split():
            del builder.pieces[start:]
            builder.generate(value, self._here)

    def _run(self, holder: Atom, paragraph: Properties, builder: BlockBuilder) -> None:
        run = holder.element
        font = self._styles.of_run(run_settings(run), paragraph)
        is_off, is_faint = is_switched_off(run, font), is_unseen(run, font, paragraph, self._styles)
        builder.style = style_of(font, is_off or bool(is_faint))
        if is_faint is None and not (self.traces and self.traces[-1].origin.line == self._here.line):
            self.traces.append(Trace("white text", "", self._here, goes_with_text=True, may_go=True))
        waiting = len(self._trailing)
        for atom in holder.inner:
            element, name = atom.element, atom.name
            if name == "t":
                self._write(_as_shown(atom.text, font), font, builder)
            elif name == "sym":
                self._write(_symbol(element), font, builder)
            elif name in ("br", "cr"):
                builder.space("\n")
            elif element is self._leader_tab:
                builder.generate(_LEADERS[paragraph["tabs/tab/leader"]], self._here)
            elif name in CHARACTERS:
                self._write(atom.text.translate(_PLAIN), font, builder)
            elif name in _REFERENCES:
                self._trailing += self._follow(element, builder, self._here)
            elif name in ("fldChar", "instrText"):
                self._field_part(element, builder)
            elif name == "ruby":
                self._ruby(element, paragraph, builder)
            else:
                self._drawing(element, builder)
            self._here = Origin(self._here.line, atom.stop, part=self._part)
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
            is_raised = font.get("vertAlign") == "superscript" or integer(font.get("position")) >= _RAISED
            builder.write(text, self._here, is_raised)

    def _field_part(self, part: Element, builder: BlockBuilder) -> None:
        kind = attribute(part, "fldCharType")
        if kind == "begin":
            self._fields.append(_Field(builder, len(builder.pieces)))
            if choice := _choice(child(part, "ffData")):
                builder.generate(choice, self._here)
        elif self._fields and name_of(part) == "instrText":
            self._fields[-1].code += part.text or ""
        elif self._fields and kind == "end":
            self._close_field(self._fields.pop(), builder)

    def _close_field(self, field: _Field, builder: BlockBuilder) -> None:
        start = field.start if field.builder is builder else 0
        if field.name in (*_PAGE_FIELDS, "LISTNUM"):
            if len(builder.text_from(start).split()) <= 1:  # more than a number was typed over it, and stays
                del builder.pieces[start:]
            number = PAGE_MARK if field.name in _PAGE_FIELDS else self._numbering.field_label(field.code)
            self._write_number(number, builder)
        elif field.name == "STYLEREF" and name_of(self._package.xml(self._part)) in ("hdr", "ftr"):
            self._show_running_head(field.code, builder, start)
        elif field.name == "PAGEREF" and any(outer.name == "TOC" for outer in self._fields):
            builder.in_contents = True
        elif (link := _LINK_FIELD.match(field.code)) and len(builder.pieces) > start:
            fragment = _FRAGMENT.search(field.code)
            builder.link(_with_fragment(link[1], fragment and fragment[1]), start, self._here)
        elif field.name in autonumbers.FIELDS and not builder.text_from(start).strip():
            self._write_number(self._autonumbers.next(field.name, field.code, builder.level), builder)
        elif field.name in _SHOWING_FIELDS and not builder.text_from(start).strip():
            builder.generate(_shown_by(field), self._here)

    def _write_number(self, number: str, builder: BlockBuilder) -> None:
        """One that is not seen still counts, as drafters restart a list. It is nobody's hidden text."""
        if not builder.style.hidden:
            builder.generate(number, self._here)

    def _show_running_head(self, code: str, builder: BlockBuilder, start: int) -> None:
        """Word fills it anew for each page, and stores it for the one last looked at. This is the first page's."""
        style, *switches = (part.strip(' "') for part in code.lower().replace("styleref", "").split("\\"))
        if quotation := self._first_in_style.get(f"heading {style}" if style.isdecimal() else style):
            del builder.pieces[start:]
            builder.generate(quotation[{"n", "r", "w", "s"}.isdisjoint(switches)], self._here)

    def _drawing(self, drawing: Element, builder: BlockBuilder) -> None:
        for element in nearest(drawing, "txbxContent", "blip", "imagedata", "chart", "relIds", "textpath", "symEx"):
            if name_of(element) == "txbxContent":
                waiting, here, self._trailing = self._trailing, self._here, []
                boxed = [replace(own, floats=True) for own in list(self.read(element, builder.cell))]
                self._trailing, self._here = waiting + boxed, here
            elif name_of(element) == "textpath":  # WordArt, which is how Word draws a watermark
                builder.generate(attribute(element, "string") or "", self._here)
            elif name_of(element) == "symEx":  # an emoji
                builder.generate(_symbol(element), self._here)
            elif name_of(element) in ("chart", "relIds"):
                self._graphic_text(element, builder)
            elif target := self._target(
                attribute(element, "embed") or attribute(element, "link") or attribute(element, "id")
            ):
                builder.inset(Kind.PICTURE, self._package.picture(target), self._here)

    def _graphic_text(self, reference: Element, builder: BlockBuilder) -> None:
        is_chart = name_of(reference) == "chart"
        part = self._target(attribute(reference, "id" if is_chart else "dm"))
        if self._package.has(part):
            lines = (chart_lines if is_chart else diagram_lines)(self._package.xml(part))
            builder.inset(Kind.ANNOTATION, f"[{'chart' if is_chart else 'diagram'}: {'; '.join(lines)}]", self._here)

    def _target(self, relation: str | None) -> str:
        return self._relations.get(relation or "", ("", ""))[1]


def _control_around(paragraph: Element) -> Element | None:
    """The content control that holds this paragraph, or its cell, and nothing else."""
    for outer in paragraph.iterancestors():
        if name_of(outer) not in ("sdt", "sdtContent", "tc") or len(outer.findall(".//{*}p")) > 1:
            return None
        if name_of(outer) == "sdt":
            return outer
    return None


def _with_fragment(address: str, fragment: str | None) -> str:
    """With no address, it names a bookmark of this document, which Word renames as it likes."""
    return f"{address}#{fragment}" if address and fragment else address


def _shown_by(field: _Field) -> str:
    arguments = field.code.split(None, 2 if field.name == "MACROBUTTON" else 1)[-1].strip()
    symbol = _SYMBOL_FIELD.match(arguments) if field.name == "SYMBOL" else None
    if not symbol:
        return arguments
    code = int(symbol[1], 16 if symbol[1][:2].lower() == "0x" else 10)
    return _character(code, (symbol[2] or "").strip())


def _as_shown(text: str, font: Properties) -> str:
    if table := symbol_table(font.get("rFonts/ascii", "")):
        return text.translate(table)
    return text.upper() if is_on(font, "caps") else text


def _symbol(element: Element) -> str:
    code = attribute(element, "char") or ""
    return _character(int(code, 16) if re.fullmatch("[0-9A-Fa-f]{1,5}", code) else 0, attribute(element, "font") or "")


def _character(code: int, font: str) -> str:
    character = chr(code) if chr(code).isprintable() or code >= 0xE000 else "\ufffd"
    return character.translate(symbol_table(font) or {})


def _choice(form_field: Element | None) -> str:
    if (box := child(form_field, "checkBox")) is not None:
        settings = properties(box)
        return "☒" if is_on(settings, "checked" if "checked" in settings else "default") else "☐"
    choices = child(form_field, "ddList")
    entries = [attribute(entry, "val") or "" for entry in children(choices, "listEntry")]
    return entries[min(integer(properties(choices).get("result")), len(entries) - 1)] if entries else ""
