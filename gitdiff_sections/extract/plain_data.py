"""An extraction as plain data and back, for the cache and for passing between processes."""

from typing import Any

from gitdiff_sections.model import (
    AsideKind,
    Block,
    BlockKind,
    Extraction,
    Inset,
    Kind,
    Picture,
    Scan,
    SetAside,
    Slot,
    Style,
    Unreadable,
)


def to_data(extraction: Extraction) -> dict[str, Any]:
    return {
        "blocks": [
            [b.text, b.kind, b.page, b.line, b.style, b.lead, b.centred, b.level, b.insets, b.slots]
            for b in extraction.blocks
        ],
        "set_aside": [[item.kind, item.text, item.page, item.value] for item in extraction.set_aside],
        "unreadable": [[part.cause, part.digest, part.page] for part in extraction.unreadable],
        "notes": extraction.notes,
        "pictures": [[picture.name, picture.thumbnail.hex()] for picture in extraction.pictures],
        "scans": [[scan.page, scan.digest] for scan in extraction.scans],
        "is_secret": extraction.is_secret,
    }


def from_data(data: dict[str, Any]) -> Extraction:
    return Extraction(
        tuple(map(_block, data["blocks"])),
        set_aside=tuple(SetAside(AsideKind(kind), *rest) for kind, *rest in data["set_aside"]),
        unreadable=tuple(Unreadable(*part) for part in data["unreadable"]),
        notes=tuple(data["notes"]),
        pictures=tuple(Picture(name, bytes.fromhex(thumbnail)) for name, thumbnail in data["pictures"]),
        scans=tuple(Scan(*scan) for scan in data["scans"]),
        is_secret=data["is_secret"],
    )


def _block(fields: list[Any]) -> Block:
    text, kind, page, line, style, lead, centred, level, insets, slots = fields
    own_insets = tuple(Inset(offset, Kind(inset_kind), inset) for offset, inset_kind, inset in insets)
    return Block(
        text,
        BlockKind(kind),
        page,
        line,
        Style(*style),
        lead,
        centred,
        level,
        own_insets,
        tuple(Slot(*slot) for slot in slots),
    )
