"""Read the files that a document carries, as documents."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from gitdiff_sections.errors import UnreadableError
from gitdiff_sections.extract.traces import digest_of
from gitdiff_sections.model import Attachment, Block, Extraction, Origin, Private, Run, Trace

_TABLES = 10**9  # more than any one file has, so that the numbers of two files never meet


def with_attachments(
    host: Extraction, files: Sequence[tuple[str, bytes, Origin]], read: Callable[[bytes, str], Extraction]
) -> Extraction:
    """`read` raises `UnreadableError` for a file that it cannot or may not read. That file is hashed."""
    attachments: list[Attachment] = []
    traces = list(host.traces)
    names: Counter[str] = Counter()
    for name, data, origin in files:
        names[name] += 1
        try:
            found = list(_flattened(f"{name} ({names[name]})" if names[name] > 1 else name, data, read(data, name)))
        except UnreadableError:
            found = []
        if not found or found[0].extraction.unreadable:
            private = None if host.is_portfolio else Private.ATTACHMENT
            traces.append(Trace(f"the attachment {name}", digest_of(data), origin, is_file=True, private=private))
        attachments += found
    placed = tuple(_as_part(attachment, at * _TABLES) for at, attachment in enumerate(attachments, 1))
    is_secret = host.is_secret or any(attachment.extraction.is_secret for attachment in placed)
    return replace(host, attachments=placed, traces=tuple(traces), is_secret=is_secret)


def _flattened(name: str, data: bytes, extraction: Extraction) -> Iterator[Attachment]:
    content = (extraction.converted or data) if extraction.layouts or extraction.pictures else b""
    yield Attachment(name, content, replace(extraction, attachments=(), converted=b""))
    for inner in extraction.attachments:
        yield replace(inner, name=f"{name}/{inner.name}")


def _as_part(attachment: Attachment, first_table: int) -> Attachment:
    """With its name in each origin."""

    def moved(origin: Origin) -> Origin:
        return origin._replace(part=f"{attachment.name}/{origin.part}")

    def runs(own: Sequence[Run]) -> tuple[Run, ...]:
        return tuple(run._replace(origin=run.origin and moved(run.origin)) for run in own)

    def block(own: Block) -> Block:
        insets = tuple(inset._replace(runs=runs(inset.runs)) for inset in own.insets)
        cell = own.cell and own.cell._replace(table=first_table + own.cell.table % _TABLES)
        return replace(own, runs=runs(own.runs), insets=insets, cell=cell)

    def traces(own: Sequence[Trace]) -> tuple[Trace, ...]:
        return tuple(trace._replace(origin=moved(trace.origin)) for trace in own)

    read = attachment.extraction
    layouts = tuple(layout._replace(part=f"{attachment.name}/{layout.part}") for layout in read.layouts)
    pictures = tuple(picture._replace(part=f"{attachment.name}/{picture.part}") for picture in read.pictures)
    blocks = tuple(map(block, read.blocks))
    placed = replace(read, blocks=blocks, traces=traces(read.traces), layouts=layouts, pictures=pictures)
    return replace(attachment, extraction=placed)
