"""Put a block together from the pieces of a marked-up format."""

from dataclasses import dataclass, field

from gitdiff_sections.extract.paragraphs import DASH, opening_style, voided_text
from gitdiff_sections.model import Block, BlockKind, Inset, Kind, Slot, Style
from gitdiff_sections.text.words import fold_shapes, raised


@dataclass
class BlockBuilder:
    line: int | None
    kind: BlockKind = BlockKind.PARAGRAPH
    level: int | None = None
    text: str = ""
    style: Style = field(default_factory=Style)  # of what is written next
    centred: bool = False
    depth: int = 0  # in nested lists
    is_contents: bool = False  # the format declares it an entry of a table of contents
    runs: list[tuple[int, Style]] = field(default_factory=list)
    insets: list[Inset] = field(default_factory=list)

    def write(self, text: str, superscript: bool = False) -> None:
        if self.style.voided:
            self._void(text, self.style.voided)
            return
        if text.strip():
            self.runs.append((len(self.text), self.style))
        text = fold_shapes(text).replace("\t", " ").replace("\n", " ").replace("\f", " ")
        text = raised(text) if superscript and text.strip().isdigit() else text
        self.text += text if self.text else text.lstrip()

    def prefix(self, label: str) -> None:
        self.text = label + self.text
        self.runs = [(start + len(label), style) for start, style in self.runs]
        self.insets = [inset._replace(offset=inset.offset + len(label)) for inset in self.insets]

    def inset(self, kind: Kind, text: str) -> None:
        self.insets.append(Inset(len(self.text), kind, " ".join(text.split())))

    def link(self, target: str, start: int) -> None:
        """Close a link whose text began at `start`. An address that is written out need not be said twice."""
        shown = self.text[start:].strip()
        if target and shown not in (target, target.removeprefix("mailto:"), target.removesuffix("/")):
            self.inset(Kind.LINK, target)

    def _void(self, text: str, why: str) -> None:
        last = self.insets[-1] if self.insets else None
        if last and last.offset == len(self.text) and last.text.startswith(f"[{why}: "):
            self.insets[-1] = last._replace(text=f"{last.text[:-1]}{text}]")
        elif text.strip():
            self.insets.append(voided_text(len(self.text), why, text))

    def blocks(self) -> list[Block]:
        """The block, unless it is empty."""
        text, kind = self.text.rstrip(), self.kind
        if not text and not self.insets:
            return []
        style, lead = opening_style(text, self.runs)
        if kind is BlockKind.PARAGRAPH and not self.level and (dash := DASH.match(text)):
            text, kind = " " * dash.end() + text[dash.end() :], BlockKind.ITEM  # a bullet that was typed
        level = self.level if text else None
        return [Block(text, kind, None, self.line, style, lead, self.centred, level, tuple(self.insets), self._slots())]

    def _slots(self) -> tuple[Slot, ...]:
        if self.kind is not BlockKind.ROW:
            return (Slot(self.depth),) if self.depth else ()
        cells = self.text.split("\t")
        slots = tuple(Slot(place, len(cells)) for place, cell in enumerate(cells, 1) if cell.strip())
        return slots if len(slots) < len(cells) else ()
