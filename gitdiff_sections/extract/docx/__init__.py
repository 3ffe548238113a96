"""Read a Word document."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from gitdiff_sections.errors import UnreadableError
from gitdiff_sections.extract.builder import BlockBuilder
from gitdiff_sections.extract.counters import integer, spell_counter
from gitdiff_sections.extract.docx.bookmarks import Bookmarks
from gitdiff_sections.extract.docx.chunks import Chunks
from gitdiff_sections.extract.docx.comments import threads_of
from gitdiff_sections.extract.docx.fields import Quotation
from gitdiff_sections.extract.docx.furniture import read_furniture, sections_of
from gitdiff_sections.extract.docx.markup import Element, attribute, child, is_true, name_of, properties
from gitdiff_sections.extract.docx.package import Package
from gitdiff_sections.extract.docx.story import Story
from gitdiff_sections.extract.docx.tracked import markup_of
from gitdiff_sections.extract.docx.unread import unread_of
from gitdiff_sections.extract.docx.visibility import Visibility
from gitdiff_sections.extract.lists import make_lists
from gitdiff_sections.model import Block, BlockKind, Extraction, Format, Kind, Origin, Private, Trace
from gitdiff_sections.model.limits import MAX_BYTES, MAX_NESTING
from gitdiff_sections.text.page_numbers import PAGE_MARK
from gitdiff_sections.text.wording import counted

_TRACKED = ("{*}ins", "{*}del", "{*}moveFrom", "{*}moveTo")
_NOTE_FORMATS = {"footnote": "decimal", "endnote": "lowerRoman"}


def read_docx(data: bytes) -> Extraction:
    try:
        return _Reader(Package(data)).read()
    except RecursionError:
        raise UnreadableError("the Word document is nested too deeply") from None


class _Reader:
    def __init__(self, package: Package, around: Sequence["_Reader"] = ()) -> None:
        """`around` are the readers of the files in which this one is embedded, the outermost first."""
        self._around, self._unpacked = around, package.size
        self._chunks = Chunks(package, self._read_embedded)
        self._package, self._root = package, package.xml(package.main)
        self._visibility, self._bookmarks = Visibility(package), Bookmarks(package)
        self._notes: dict[tuple[str, str | None], tuple[str, Element]] = {}
        for kind in ("footnote", "endnote"):
            for part in package.related(package.main, f"{kind}s")[:1]:
                self._notes |= {(kind, attribute(note, "id")): (part, note) for note in package.xml(part)}
        self._threads: dict[str | None, tuple[str, list[Element]]] = {}  # by the id of each comment in them
        for part in package.related(package.main, "comments")[:1]:
            for thread in threads_of(package.xml(part), package.root_of("commentsExtended")):
                self._threads |= {attribute(comment, "id"): (part, thread) for comment in thread}
        self._traces: list[Trace] = []
        self._in_furniture: dict[tuple[str, str], Trace] = {}
        self._sections = list(sections_of(package))
        self._note_counts: Counter[tuple[str, int | None]] = Counter()  # by kind: in a section, and in all
        self._first_in_style: dict[str, Quotation] = {}

    def _read_embedded(self, data: bytes) -> Extraction:
        around, package = (*self._around, self), Package(data)
        around[0]._unpacked += package.size
        if len(around) > MAX_NESTING or around[0]._unpacked > MAX_BYTES:
            raise UnreadableError("it embeds too much")
        return _Reader(package, around).read()

    def _story(self, part: str, root: Element) -> list[BlockBuilder]:
        story = Story(
            self._package, part, self._visibility, self._bookmarks, self._chunks, self._follow, self._first_in_style
        )
        builders = list(story.read(root))
        if name_of(root) in ("hdr", "ftr"):  # programs share one among sections, or copy it for each
            for trace in (own for own in story.traces if not own.target):
                what = f"{trace.what} in a header or a footer"
                self._in_furniture.setdefault((what, trace.content), trace._replace(what=what, origin=Origin(0)))
        else:
            is_comment = name_of(root) == "comment"
            self._traces += [own._replace(private=Private.COMMENT) if is_comment else own for own in story.traces]
        return builders

    def read(self) -> Extraction:
        root = self._root
        if child(root, "body") is None:
            raise UnreadableError("it is not a Word document")
        blocks = self._blocks(self._package.main)
        set_aside, uses = read_furniture(self._package, self._package.root_of("settings"), self._blocks)
        tracked = sum(1 for _ in root.iter(*_TRACKED))
        if self._chunks.unread and not blocks:
            raise UnreadableError("it only embeds a document that cannot be read; open it in Word, and save it again")
        notes = [f"has {counted(tracked, 'tracked change')}, read as accepted"] if tracked else []
        if self._chunks.unread:
            notes.append(f"embeds {counted(self._chunks.unread, 'document')} that could not be read")
        return Extraction(
            tuple(map(_with_plain_page_marks, make_lists(blocks))),
            format=Format.WORD,
            set_aside=(*set_aside, *self._chunks.set_aside),
            traces=(
                *self._traces,
                *self._in_furniture.values(),
                *self._chunks.traces,
                *uses,
                *unread_of(self._package, self._visibility.formatting.theme),
            ),
            notes=tuple(notes),
            pictures=tuple(self._package.pictures.values()),
            markup=markup_of(self._package),
        )

    def _follow(self, reference: Element, builder: BlockBuilder, origin: Origin) -> list[BlockBuilder]:
        kind = name_of(reference).removesuffix("Reference")
        if kind == "comment":
            self._write_thread(attribute(reference, "id"), builder, origin)
        source = self._notes.pop((kind, attribute(reference, "id")), None)
        if source is None:
            return []
        paragraphs = self._story(*source)
        note = BlockBuilder(Format.WORD, builder.line, BlockKind.FOOTNOTE)
        if not is_true(reference, "customMarkFollows"):
            mark = self._next_mark(kind, origin.line)
            for marked in (builder, note):
                marked.write(mark, origin._replace(generated=True), superscript=True)
        for paragraph in paragraphs:
            note.space()
            if paragraph.cell and paragraph.text_from().strip():  # a note is one block, and so has no cells
                note.inset(
                    Kind.ANNOTATION, f"[row {paragraph.cell.row + 1}, column {paragraph.cell.column + 1}]", origin
                )
            note.pieces += paragraph.pieces
        return [note]

    def _write_thread(self, comment_id: str | None, builder: BlockBuilder, origin: Origin) -> None:
        """All of it, at the first mark of any of its comments."""
        part, thread = self._threads.get(comment_id, ("", []))
        for comment in thread:
            self._threads.pop(attribute(comment, "id"), None)
        for at, comment in enumerate(thread):
            blocks = [block for paragraph in self._story(part, comment) for block in paragraph.blocks()]
            insets = [inset for block in blocks for inset in block.insets]
            text = " ".join([*(block.text for block in blocks), *(own.text for own in insets if not own.private)])
            author = attribute(comment, "author") or ""
            byline = f"{'reply' if at else 'comment'} by {author.strip()}" if author.strip() else "comment"
            builder.comment(f"[{byline}: {text.strip()}]", origin, author)
            if hidden := " ".join(own.text for own in insets if own.private):
                builder.comment(f"[comment: {hidden}]", origin, "")  # by nobody, so that it is not sent with the rest

    def _next_mark(self, kind: str, line: int) -> str:
        """Each section says how its notes are numbered. A restart on each page is not followed."""
        start, section = next((own for own in reversed(self._sections) if own[0] <= line), (0, None))
        settings = properties(child(section, f"{kind}Pr"))
        before = self._note_counts[kind, start if settings.get("numRestart") == "eachSect" else None]
        self._note_counts.update([(kind, start), (kind, None)])
        return spell_counter(integer(settings.get("numStart"), 1) + before, settings.get("numFmt", _NOTE_FORMATS[kind]))

    def _blocks(self, part: str) -> list[Block]:
        return [block for builder in self._story(part, self._package.xml(part)) for block in builder.blocks()]


def _with_plain_page_marks(block: Block) -> Block:
    if PAGE_MARK not in block.text:
        return block
    runs = tuple(run._replace(text="#") if run.text == PAGE_MARK else run for run in block.runs)
    return replace(block, text=block.text.replace(PAGE_MARK, "#"), runs=runs)
