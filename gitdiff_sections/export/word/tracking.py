"""Write a plan into the new file, as tracked changes. The changes that are pending come from the old file."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from functools import partial

from gitdiff_sections.export.word.merged import PiecePair, aligned
from gitdiff_sections.export.word.pieces import Piece
from gitdiff_sections.export.word.plan import MergedFlow, Removal, TrackingPlan
from gitdiff_sections.export.word.restyling import Restyler
from gitdiff_sections.extract.docx.markup import Element, children, name_of
from gitdiff_sections.extract.docx.package import Relations
from gitdiff_sections.extract.docx.walk import revisions_of
from gitdiff_sections.wordml import fields
from gitdiff_sections.wordml.adoption import Adopter
from gitdiff_sections.wordml.assembly import Assembler, Layer, RunSettings
from gitdiff_sections.wordml.bits import Bit, Role, boxes_in
from gitdiff_sections.wordml.editing import drop, make
from gitdiff_sections.wordml.reviser import Reviser, put_revision
from gitdiff_sections.wordml.revisions import ANY_REVISION, author_of


def write(plan: TrackingPlan, reviser: Reviser, adopter: Adopter, restyler: Restyler) -> None:
    package = plan.new.package
    parts = {own: package.part_of(own) for own in (*(merge.new for merge in plan.merges), *plan.inserted)}
    parts |= {own.parent: package.part_of(own.parent) for own in plan.removals}
    restyler.track_paragraphs()
    restyler.track_sections()
    restyler.track_tables()
    for whole in plan.inserted:
        fields.lengthen_fields(whole, package.relations(parts[whole]))
        reviser.mark_whole(whole, "ins")
    for removal in plan.removals:
        _put_back(removal, adopter.copy(removal.element, parts[removal.parent], not removal.is_pending))
    for merge in plan.merges:
        _Writer(merge, parts[merge.new], package.relations(parts[merge.new]), reviser, adopter, restyler).write()


def _put_back(removal: Removal, copy: Element) -> None:
    """Outside a control that starts with what follows it."""
    follower = removal.follower
    if follower is None:
        removal.parent.append(copy)
        return
    for control in list(follower.iterancestors("{*}sdt")):
        if removal.parent in control.iterancestors() and next(control.iter(str(copy.tag))) is removal.follower:
            follower = control
    follower.addprevious(copy)


class _Writer:
    """Of one container. A paragraph in which nothing is tracked is left as it is."""

    def __init__(
        self, merge: MergedFlow, part: str, relations: Relations, reviser: Reviser, adopter: Adopter, restyler: Restyler
    ) -> None:
        self._merge, self._part, self._relations = merge, part, relations
        self._reviser, self._adopter, self._restyler = reviser, adopter, restyler
        self._lengthened: set[Element] = set()  # the links and short fields that have to be written in the long form
        self._move: tuple[str, Element] | None = None  # the name of the one that is under way, and its end

    def write(self) -> None:
        lines = [(line, all(map(self._is_plain, line))) for line in _lines(self._merge.steps)]
        if all(is_plain for _, is_plain in lines):
            return
        self._lengthened = set(_to_lengthen(self._merge.steps))
        self._out = Assembler(self._merge.new, self._reviser)
        for line, is_plain in lines:
            last = line[-1].new
            if is_plain and last and last.role is Role.MARK:
                self._follow_move("", "")
                self._out.put(last.element, is_block=True)
            else:
                for step in line:
                    self._write_step(step)
        self._out.finish()

    def _is_plain(self, step: PiecePair) -> bool:
        old, new = step
        if not old or not new:
            return bool(new and not new.key)
        if old.is_pending or _has_pending_inside(old):
            return False
        if new.role not in (Role.TEXT, Role.OBJECT) or not old.paragraph:
            return True
        paragraph = old.paragraph.element
        for before, after in aligned(old, new):
            if before and (not after or self._restyler.is_restyled(before.run, paragraph, after.run)):
                return False
        return True

    def _write_step(self, step: PiecePair) -> None:
        old, new = step
        if old and new:
            self._follow_move("", "")
            self._keep(old, new)
        elif old:
            kind = "moveFrom" if old.move else "del"
            self._follow_move(old.move, kind)
            for bit in old.bits:
                self._put_old(bit, None if bit.is_aside else kind)
        elif new:
            kind = "moveTo" if new.move else "ins"
            if new.key:
                self._follow_move(new.move, kind)
            for bit in new.bits:
                self._put_new(bit, [Layer(kind)])

    def _follow_move(self, name: str, kind: str) -> None:
        if self._move and self._move[0] != name + kind:
            self._out.put(self._move[1], is_block=True)
            self._move = None
        if name and not self._move:
            start, end = self._reviser.range(kind, name=name)
            self._out.put(start, is_block=False)
            self._move = name + kind, end

    def _keep(self, old: Piece, new: Piece) -> None:
        if new.role is Role.TEXT or (new.role is Role.OBJECT and not _has_pending_inside(old)):
            for before, after in aligned(old, new):
                if before and after:
                    self._keep_bit(before, old, after)
                elif before:
                    self._put_old(before, None)
                elif after:
                    self._put_new(after, [])
        elif new.role is Role.OBJECT or (new.is_field and (old.is_pending or new.element in self._lengthened)):
            for bit in old.bits:
                self._put_old(bit, None)
        else:
            for bit in new.bits:
                self._put_new(bit, _layers(old.bits[0]))

    def _keep_bit(self, old: Bit, piece: Piece, new: Bit) -> None:
        assert piece.paragraph
        key = new.run, old.run if self._restyler.is_restyled(old.run, piece.paragraph.element, new.run) else None
        settings = partial(self._restyler.run_settings, old.run, piece.paragraph.element, new.run)
        self._out.put_text(new, new.element, _layers(old), RunSettings(key, settings))

    def _put_new(self, bit: Bit, layers: Sequence[Layer]) -> None:
        element, role = bit.element, bit.role
        if role in (Role.OPEN, Role.CLOSE) and element in self._lengthened:
            is_opening = role is Role.OPEN
            for part in (
                fields.opening_of(fields.code_of(element, self._relations)) if is_opening else [fields.closing()]
            ):
                self._out.put_code(part, layers)
        elif role is Role.ANCHOR and bit.run is not None:
            self._out.put(make("r", *_settings_of(bit.run), element), is_block=False)
        else:
            self._put(bit, element, layers, RunSettings((bit.run, None), partial(_settings_of, bit.run)))

    def _put_old(self, bit: Bit, kind: str | None) -> None:
        """`kind` is our revision, if we have one to lay on it."""
        element, role, copy = bit.element, bit.role, partial(self._adopter.copy, target=self._part)
        if role in (Role.OPEN, Role.CLOSE) and name_of(element) != "sdt":
            return
        if role is Role.MARK:
            element = self._adopter.paragraph(element, self._part)
            for pending in revisions_of(element):
                drop(pending)
        elif role is Role.OPEN:
            element = make("sdt", *map(copy, element.iterchildren("{*}sdtPr", "{*}sdtEndPr")), make("sdtContent"))
        elif role is not Role.CLOSE and name_of(element) not in ("t", "delText"):
            element = copy(element, is_deleted=kind is not None)
        settings = RunSettings(bit.run, lambda: [copy(own) for own in children(bit.run, "rPr")])
        self._put(bit, element, [*_layers(bit), *([Layer(kind)] if kind else [])], settings)

    def _put(self, bit: Bit, element: Element, layers: Sequence[Layer], settings: RunSettings) -> None:
        if bit.role is Role.MARK:
            for layer in layers:
                put_revision(element, self._reviser.signed_as(layer.pending, layer.kind))
            self._out.end_paragraph(element)
        elif bit.role is Role.OPEN:
            self._out.open(element, bit.is_block)
        elif bit.role is Role.CLOSE:
            control = self._out.close(bit.is_block)
            for layer in layers:
                self._reviser.mark_control(control, layer.removes, layer.pending)
        elif bit.role in (Role.TABLE, Role.ANCHOR):
            self._out.put(element, bit.is_block)
        else:
            self._out.put_text(bit, element, layers, settings)


def _settings_of(run: Element | None) -> list[Element]:
    return [deepcopy(own) for own in children(run, "rPr")]


def _layers(bit: Bit) -> list[Layer]:
    """The changes that are pending on it. A control has each at both of its tags."""
    layers = [(Layer.of(own), author_of(own)) for own in bit.revisions]
    return list({(layer.kind, author): layer for layer, author in layers}.values())


def _lines(steps: Sequence[PiecePair]) -> Iterator[Sequence[PiecePair]]:
    """Each ends with a paragraph of the new file, or with something that stands between two."""
    start = 0
    for stop, step in enumerate(steps, 1):
        if step.new and step.new.ends_block:
            yield steps[start:stop]
            start = stop


def _to_lengthen(steps: Sequence[PiecePair]) -> Iterator[Element]:
    """Word cannot track a link in its short form, nor end a paragraph inside one."""
    unclosed: list[Element] = []
    for old, new in steps:
        if new and new.is_field and new.role is not Role.CODE:
            if new.role is Role.OPEN:
                unclosed.append(new.element)
            else:
                unclosed.pop()
            if not old or old.is_pending or (new.closer and new.closer.at == new.at + 1):
                yield new.element
        elif old and old.ends_block:
            yield from unclosed


def _has_pending_inside(piece: Piece) -> bool:
    """As an equation may. Text boxes have flows of their own."""
    return (
        piece.role is Role.OBJECT
        and not boxes_in(piece.element)
        and next(piece.element.iter(*ANY_REVISION), None) is not None
    )
