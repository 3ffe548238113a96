"""Which header or footer of the old file each changed one of the new file stands for."""

from collections.abc import Iterator

from gitdiff_sections.export.word.pieces import Version
from gitdiff_sections.extract.docx.markup import attribute
from gitdiff_sections.model import AsideKind, Document


def changed_parts(
    kind: AsideKind, documents: tuple[Document, Document], versions: tuple[Version, Version]
) -> Iterator[tuple[str | None, str | None]]:
    """In their order if as many went as came, and else by the pages that they are for.

    A pair without a new part cannot be tracked.
    """
    gone, come = _only_in(documents[0], documents[1], kind), _only_in(documents[1], documents[0], kind)
    if len(gone) == len(come):
        yield from zip(gone, come, strict=True)
        return
    before, after = (_parts_by_pages(version, kind) for version in versions)
    taken: set[tuple[int, str]] = set()
    for pages in dict.fromkeys([*after, *before]):
        pair = before.get(pages), after.get(pages)
        parts = {(side, part) for side, part in enumerate(pair) if part}
        if pair[0] in gone or pair[1] in come:
            yield pair if taken.isdisjoint(parts) else (None, None)
            taken |= parts


def _only_in(document: Document, other: Document, kind: AsideKind) -> list[str]:
    known = {item.value for item in other.set_aside}
    changed = (item for item in document.set_aside if item.kind is kind and item.value and item.value not in known)
    return list(dict.fromkeys(item.origin.part for item in changed if item.origin))


def _parts_by_pages(version: Version, kind: AsideKind) -> dict[tuple[int, str | None], str]:
    """The header or the footer that each of Word's sections has for its first, its even and its other pages."""
    relations = version.package.relations(version.package.main)
    parts = {}
    for at, section in enumerate(version.root.iter("{*}sectPr")):
        for reference in section.iterchildren(f"{{*}}{kind}Reference"):
            _, part = relations.get(attribute(reference, "id") or "", ("", ""))
            if part and version.package.has(part):
                parts[at, attribute(reference, "type")] = part
    return parts
