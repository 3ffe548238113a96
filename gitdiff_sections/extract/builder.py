"""Put a block together from the pieces of a marked-up format."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from gitdiff_sections.extract.runs import Remark, folded_runs, is_written_out, make_block
from gitdiff_sections.extract.tabs import stops_in
from gitdiff_sections.model import Block, BlockKind, Cell, Format, Kind, Origin, Private, Run, Style
from gitdiff_sections.text.numbering import BULLET
from gitdiff_sections.text.words import is_figure, raised

_SPACES = str.maketrans("\n\f", "  ")
_ENDING = 8  # pieces, which hold the last words


@dataclass(slots=True)
class BlockBuilder:
    format: Format
    line: int | None
    kind: BlockKind = BlockKind.PARAGRAPH
    level: int | None = None
    cell: Cell | None = None
    depth: int | None = None
    bullet: str = ""
    indent: float | None = None
    first_line: float = 0
    tab_stops: Sequence[float] = ()  # in ems, from the left
    centred: bool = False
    in_contents: bool = False
    floats: bool = False
    style: Style = field(default_factory=Style)  # of what is written next
    pieces: list[Run | Remark] = field(default_factory=list)

    def text_from(self, start: int = 0) -> str:
        """The wording of its pieces from `start` on."""
        return "".join([p.text for p in self.pieces[start:] if isinstance(p, Run) and not p.style.concealment])

    @property
    def ending(self) -> str:
        return self.text_from(-_ENDING)

    def write(self, text: str, origin: Origin, superscript: bool = False) -> None:
        if not text.isprintable() and self.kind is not BlockKind.CODE:
            text = text.translate(_SPACES)
        self.pieces += folded_runs(raised(text) if superscript and is_figure(text) else text, self.style, origin)

    def generate(self, text: str, origin: Origin) -> None:
        self.write(text, origin._replace(generated=True))

    def space(self, space: str = " ") -> None:
        if space:
            self.pieces.append(Run(space, self.style))

    def inset(self, kind: Kind, text: str, origin: Origin) -> None:
        self.pieces.append(Remark(kind, text, origin, Private.HIDDEN if self.style.hidden else None))

    def comment(self, text: str, origin: Origin, author: str = "") -> None:
        self.pieces.append(Remark(Kind.ANNOTATION, text, origin, Private.COMMENT, author))

    def hide(self) -> None:
        """For a note or a text box that hangs on hidden text."""
        self.pieces = [
            piece._replace(style=piece.style._replace(hidden=True))
            if isinstance(piece, Run)
            else piece._replace(private=piece.private or Private.HIDDEN)
            for piece in self.pieces
        ]

    def link(self, target: str, start: int, origin: Origin) -> None:
        """Close a link whose text began at piece `start`."""
        shown = self.text_from(start).strip()
        if target and not is_written_out(target, shown):
            is_hidden = self.style.hidden and not shown
            self.pieces.append(Remark(Kind.LINK, target, origin, Private.HIDDEN if is_hidden else None))

    def blocks(self) -> list[Block]:
        """The block, unless it is empty."""
        if not self.pieces:
            return []
        text = self.text_from()
        typed = BULLET.match(text) if self.kind is BlockKind.PARAGRAPH and not self.level else None
        keeps_spaces = not typed and (self.format is Format.WORD or self.kind is BlockKind.CODE)
        start = (self.indent or 0) + self.first_line
        block = make_block(
            map(_without_tabs, self.pieces),
            self.format,
            skip=typed.end() if typed else 0,
            kind=BlockKind.BULLET if typed else self.kind,
            line=self.line,
            indent=self.indent,
            first_line=self.first_line,
            stops=tuple(stops_in(text, start, self.tab_stops)) if keeps_spaces else (),
            centred=self.centred,
            level=self.level,
            cell=self.cell,
            depth=self.depth,
            bullet=typed[0].strip() if typed else self.bullet,
            in_contents=self.in_contents,
            floats=self.floats,
        )
        return [block] if block.text or block.insets else []


def _without_tabs(piece: Run | Remark) -> Run | Remark:
    return piece._replace(text=piece.text.replace("\t", " ")) if "\t" in piece.text else piece
