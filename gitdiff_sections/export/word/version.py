"""One of the two Word files, and the pieces in it that the comparison's words stand for."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from operator import attrgetter, itemgetter

from gitdiff_sections.export.word.pieces import Flow, Piece
from gitdiff_sections.export.word.privacy import keep_what_is_seen
from gitdiff_sections.export.word.stored_fields import keep_fields_that_show
from gitdiff_sections.extract.docx.markup import Element, child, tags
from gitdiff_sections.extract.docx.walk import DELETIONS, Atom, atoms_of
from gitdiff_sections.model import Audience, Origin, Token
from gitdiff_sections.wordml.bits import CONTAINERS, Role, boxes_in, parts_of
from gitdiff_sections.wordml.editing import drop_custom_markup, make
from gitdiff_sections.wordml.formatting import Formats
from gitdiff_sections.wordml.package import EditablePackage, Notes, note_key
from gitdiff_sections.wordml.settling import Verdict, drop_empty_tables, settle
from gitdiff_sections.wordml.strict import as_transitional


class WordVersion:
    """As its audience may see it. It has pieces once it is read."""

    def __init__(self, data: bytes, audience: Audience) -> None:
        self.package = EditablePackage(as_transitional(data))
        self._audience = audience
        self.flows: dict[Element, list[Piece]] = {}
        self.notes: Notes = {}
        self._paragraphs: dict[tuple[str, int], Element] = {}
        self._places: dict[tuple[str, int], list[Atom]] = {}
        self._pieces: dict[Element, list[tuple[int, Piece]]] = {}  # of each text or object, after their starts in it
        for part in self.package.stories():
            for element, line in self.package.paragraph_numbers(part).items():  # origins count in the file as it was
                shown = (atom for atom in atoms_of(element) if not atom.inner and not atom.is_within(DELETIONS))
                self._places[part, line], self._paragraphs[part, line] = list(shown), element
        for root in map(self.package.edit, self.package.stories()):
            drop_empty_tables(root)
            drop_custom_markup(root)
        if child(self.package.body, "sectPr") is None:
            self.package.body.append(make("sectPr"))
        if not audience.sees_private_matter:
            keep_what_is_seen(self.package, audience)

    @cached_property
    def formats(self) -> Formats:
        """As they are before anything is tracked."""
        return Formats.of(self.package)

    def settle(self, verdict: Verdict) -> None:
        settle(self.package, verdict)
        if not self._audience.sees_private_matter:  # only now is it known which links have words left
            keep_fields_that_show(self.package)

    def read(self) -> None:
        self.notes = self.package.notes_in_use()
        for container in (self.package.body, *self.notes.values()):
            self._read(container, self.package.part_of(container))
        for part in self.package.furniture():
            self.read_part(part)

    def read_part(self, part: str) -> None:
        self._read(self.package.edit(part), part)

    def duplicate(self, part: str) -> str:
        """A header or a footer, so that it can be held against one more of the other version."""
        package = self.package
        copy = package.bring(package, part, {target: target for _, target in package.relations(part).values()})
        self.read_part(copy)
        return copy

    def _read(self, container: Element, part: str) -> None:
        self.flows[container] = pieces = Flow(container, part, self.package.relations(part)).pieces
        lengths: dict[Element, int] = {}
        for piece in pieces:
            for bit in piece.bits:
                if (bit.text or bit.role is Role.CODE) and not bit.is_aside:
                    start = lengths.get(bit.element, 0)
                    self._pieces.setdefault(bit.element, []).append((start, piece))
                    lengths[bit.element] = start + len(bit.text)
            if piece.role is Role.TABLE:
                for cell in (cell for row in parts_of(piece.element) for cell in parts_of(row)):
                    self._read(cell, part)
            elif piece.role is Role.OBJECT:
                for box in boxes_in(piece.element):
                    self._read(box, part)

    def piece_at(self, origin: Origin | None) -> Piece | None:
        """That of a word which is written in the file."""
        places = self._places.get(origin.paragraph) if origin else None
        if not origin or not places:
            return None
        at = max(0, bisect_right(places, origin.offset, key=attrgetter("offset")) - 1)
        while at and not places[at].text:
            at -= 1
        starts = self._pieces.get(places[at].element)
        if not starts:
            return None
        return starts[max(0, bisect_right(starts, origin.offset - places[at].offset, key=itemgetter(0)) - 1)][1]

    def pieces_of(self, word: Token) -> list[Piece]:
        """Several make up a word such as "4.2". One that Word generates has none."""
        origin = word.origin
        first = self.piece_at(origin) if origin and not origin.generated else None
        if not first or not first.paragraph or len(first.text) >= len(word.text):
            return [first] if first else []
        pieces, missing = [], len(word.text)
        for piece in first.paragraph.pieces[first.at - first.paragraph.pieces[0].at :]:
            if missing <= 0:
                break
            pieces += [piece] if piece.text else []
            missing -= len(piece.text)
        return pieces

    def paragraph_at(self, origin: Origin) -> Element | None:
        return self._paragraphs.get(origin.paragraph)

    def objects_at(self, origin: Origin) -> Iterator[Piece]:
        """With the ends of fields."""
        for place in self._places.get(origin.paragraph, ()):
            if place.offset == origin.offset:
                yield from (piece for _, piece in self._pieces.get(place.element, ()) if piece.role is not Role.TEXT)

    def pieces_in(self, element: Element) -> list[Piece]:
        """All of them, however deep."""
        return [piece for node in element.iter(*tags(*CONTAINERS)) for piece in self.flows.get(node, ())]

    def note_of(self, piece: Piece) -> Element | None:
        return self.notes.get(note_key(piece.element)) if piece.role is Role.OBJECT else None
