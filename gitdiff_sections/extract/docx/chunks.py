"""Documents that a Word file holds in place of some of its paragraphs, and that Word merges as it opens the file."""

import posixpath
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace

from gitdiff_sections.errors import UnreadableError
from gitdiff_sections.extract.builder import BlockBuilder
from gitdiff_sections.extract.docx.markup import Element
from gitdiff_sections.extract.docx.package import Package
from gitdiff_sections.extract.runs import Remark, runs_from, runs_up_to
from gitdiff_sections.extract.traces import digest_of
from gitdiff_sections.model import Block, Cell, Extraction, Format, Kind, Origin, Run, SetAside, Trace

_TYPES = {
    "text/html": "html",
    "application/xhtml+xml": "html",
    "message/rfc822": "mht",
    "multipart/related": "mht",
    "text/plain": "txt",
}
_ENDINGS = {".html": "html", ".htm": "html", ".xhtml": "html", ".mht": "mht", ".mhtml": "mht", ".txt": "txt"}
_TABLES = 10**5  # more than one chunk has, so that the numbers of two never meet


def has_chunks(package: Package) -> bool:
    owners = (package.main, *(part for _, part in package.relations(package.main).values()))
    return any(kind.lower() == "afchunk" for owner in owners for kind, _ in package.relations(owner).values())


class Chunks:
    def __init__(self, package: Package, read_word: Callable[[bytes], Extraction]) -> None:
        self._package, self._read_word = package, read_word
        self._seen: set[str] = set()
        self.traces: list[Trace] = []
        self.set_aside: list[SetAside] = []
        self.unread = 0

    def read(self, chunk: Element, here: Origin, cell: Cell | None) -> list[BlockBuilder]:
        """One that is not read is noticed. So is one that stands there twice, which could fill the memory."""
        part = self._package.target(here.part, chunk)
        data = self._package.read(part) if self._package.has(part) else part.encode()
        try:
            read = self._extraction(part, data) if self._package.has(part) and part not in self._seen else None
        except UnreadableError:
            read = None
        self._seen.add(part)
        if read is None:
            self.unread += 1
            self.traces.append(Trace("an embedded document", digest_of(data), here, is_file=True))
            return []

        def moved(origin: Origin) -> Origin:
            return origin._replace(part=f"{part}/{origin.part}")

        self.traces += [
            own._replace(origin=moved(own.origin), target=own.target and moved(own.target)) for own in read.traces
        ]
        self.set_aside += [replace(own, origin=own.origin and moved(own.origin)) for own in read.set_aside]
        first_table = len(self._seen) * _TABLES
        return [_as_builder(block, moved, first_table, cell) for block in read.blocks]

    def _extraction(self, part: str, data: bytes) -> Extraction | None:
        if data.startswith(b"PK"):
            return self._read_word(data)
        ending = posixpath.splitext(part)[1].lower()
        kind = _TYPES.get(self._package.content_type(part).partition(";")[0].lower()) or _ENDINGS.get(ending)
        if kind == "txt":
            from gitdiff_sections.extract.plain import read_plain

            return read_plain(data)
        if kind is None:
            return None
        from gitdiff_sections.extract.html import read_html

        return read_html(data) if kind == "html" else _read_archive(data, read_html)


def _read_archive(data: bytes, read_html: Callable[[bytes], Extraction]) -> Extraction | None:
    """An MHT file is a page with its pictures and style sheets, packed as an e-mail is."""
    from email import message_from_bytes

    members = (own for own in message_from_bytes(data.lstrip(b"\xef\xbb\xbf \r\n")).walk() if not own.is_multipart())
    contents = [(own, content) for own in members if isinstance(content := own.get_payload(decode=True), bytes)]
    at = next((at for at, (own, _) in enumerate(contents) if own.get_content_type() == "text/html"), None)
    if at is None:
        return None
    member, page = contents.pop(at)
    with suppress(LookupError, UnicodeError):  # where its header is wrong, the page may know better
        page = page.decode(member.get_content_charset("utf-8")).encode("utf-8-sig")
    read = read_html(page)
    others = (Trace("a file in an embedded page", digest_of(content), Origin(0)) for _, content in contents)
    return replace(read, traces=(*read.traces, *others))


def _as_builder(block: Block, moved: Callable[[Origin], Origin], first_table: int, outer: Cell | None) -> BlockBuilder:
    return BlockBuilder(
        Format.WORD,
        block.line,
        block.kind,
        block.level,
        block.cell._replace(table=first_table + block.cell.table) if block.cell else outer,
        block.depth,
        block.bullet,
        block.indent,
        block.first_line,
        centred=block.centred,
        in_contents=block.in_contents,
        floats=block.floats,
        pieces=[piece._replace(origin=piece.origin and moved(piece.origin)) for piece in _pieces(block)],
    )


def _pieces(block: Block) -> Iterator[Run | Remark]:
    start = 0
    for inset in block.insets:
        yield from runs_from(runs_up_to(block.runs, inset.offset), start)
        text = inset.text[1:-1] if inset.kind in (Kind.LINK, Kind.PICTURE) else inset.text
        yield Remark(inset.kind, text, inset.runs[0].origin, inset.private, inset.author)
        start = inset.offset
    yield from runs_from(block.runs, start)
