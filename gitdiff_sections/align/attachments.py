"""Settle pictures and links between two versions, which formats and producers store in different ways."""

from collections.abc import Callable
from dataclasses import replace

from gitdiff_sections.model import AsideKind, Document, Kind, Picture, SetAside, Token
from gitdiff_sections.text.wording import counted

_TOLERANCE = 12  # shades of grey, of 256, by which no pixel of the thumbnails may differ more


def share_picture_names(new: Document, old: Document) -> Document:
    """Give a picture that was only stored anew, at another size or quality, the name that it had."""
    old_names, new_names = ({picture.name for picture in document.pictures} for document in (old, new))
    gone = [picture for picture in old.pictures if picture.name not in new_names]
    names = {}
    for picture in new.pictures:
        if picture.name not in old_names and (
            twin := next((other for other in gone if _look_alike(picture, other)), None)
        ):
            names[picture.name] = twin.name
    if not names:
        return new

    def renamed(word: Token) -> Token:
        name = names.get(word.key[1:-1])
        return word._replace(text=f"<{name}>", key=f"<{name}>") if name else word

    return replace(
        _with_words(new, Kind.PICTURE, renamed),
        set_aside=tuple(replace(item, value=names.get(item.value, item.value)) for item in new.set_aside),
        notes=(
            *new.notes,
            f"stores {counted(len(names), 'picture')} anew, with no difference to be seen at thumbnail size",
        ),
    )


def _look_alike(a: Picture, b: Picture) -> bool:
    return len(a.thumbnail) == len(b.thumbnail) > 0 and all(
        abs(x - y) <= _TOLERANCE for x, y in zip(a.thumbnail, b.thumbnail, strict=True)
    )


def set_links_aside(document: Document, other: Document) -> Document:
    """A PDF does not say which words a link belongs to, so against one, targets are compared as a list."""
    if _is_paged(document) or not _is_paged(other):
        return document
    targets = [word.key[1:-1] for section in document.sections for word in section.words if word.kind is Kind.LINK]
    links = [SetAside(AsideKind.LINK, target, value=target * (not target.startswith("#"))) for target in targets]
    return replace(_with_words(document, Kind.LINK, lambda _: None), set_aside=(*document.set_aside, *links))


def _is_paged(document: Document) -> bool:
    return any(section.page for section in document.sections)


def _with_words(document: Document, kind: Kind, change: Callable[[Token], Token | None]) -> Document:
    sections = [
        replace(
            section, words=tuple(filter(None, (change(word) if word.kind is kind else word for word in section.words)))
        )
        for section in document.sections
    ]
    return replace(document, sections=tuple(sections))
