"""Pictures, links and comments, which formats and producers store in different ways or not at all."""

from dataclasses import replace
from itertools import groupby

from gitdiff_sections.model import AsideKind, Format, Kind, Picture, Reading, SetAside, Token
from gitdiff_sections.segment.rearranging import set_ranges_aside
from gitdiff_sections.text.wording import counted

_TOLERANCE = 12  # shades of grey, of 256, by which no pixel of the thumbnails may differ more
_NOT_PRINTED = {"[comment": "comment", "[hidden": "hidden passage"}


def pictures_stored_anew(new: Reading, old: Reading) -> dict[str, str]:
    """For each picture that is only in another size or quality, the name that it had."""
    old_names, new_names = ({picture.name for picture in side.extraction.pictures} for side in (old, new))
    gone = [picture for picture in old.extraction.pictures if picture.name not in new_names]
    names = {}
    for picture in new.extraction.pictures:
        twins = (other for other in gone if picture.name not in old_names and _look_alike(picture, other))
        if twin := next(twins, None):
            names[picture.name] = twin.name
    return names


def share_picture_names(new: Reading, old: Reading) -> Reading:
    names = pictures_stored_anew(new, old)
    if not names:
        return new

    def renamed(token: Token) -> Token:
        name = names.get(token.key[1:-1]) if token.kind is Kind.PICTURE else None
        return token._replace(key=f"<{name}>") if name else token

    return new._replace(
        tokens=list(map(renamed, new.tokens)),
        set_aside=[(replace(item, value=names.get(item.value, item.value)), own) for item, own in new.set_aside],
        notes=(
            *new.notes,
            f"stores {counted(len(names), 'picture')} anew, with no difference to be seen at thumbnail size",
        ),
    )


def _look_alike(a: Picture, b: Picture) -> bool:
    return len(a.thumbnail) == len(b.thumbnail) > 0 and all(
        abs(x - y) <= _TOLERANCE for x, y in zip(a.thumbnail, b.thumbnail, strict=True)
    )


def set_uncarried_aside(reading: Reading, other: Reading) -> Reading:
    """Against a PDF, which does not say to which words they belong, links and pictures are compared as lists.

    What printing leaves out is only mentioned.
    """
    formats = reading.extraction.format, other.extraction.format
    if formats.count(Format.PDF) != 1:
        return reading
    is_source = formats[1] is Format.PDF
    has_links = any(item.kind is AsideKind.LINK for item, _ in other.set_aside) or not is_source
    taken: dict[range, SetAside] = {}
    mentioned: list[str] = []
    for span in _insets(reading.tokens):
        first = reading.tokens[span.start]
        text, noun = first.block.text, ""
        if first.kind is Kind.PICTURE:
            item = SetAside(AsideKind.PICTURE, text[1:-1], first.page, first.key[1:-1])
        elif first.kind is Kind.LINK:
            is_internal = text.startswith("<#")
            item = SetAside(AsideKind.LINK, text[1:-1], first.page, text[1:-1] if has_links and not is_internal else "")
            noun = "" if item.value or is_internal else "link"
        elif is_source and (noun := _NOT_PRINTED.get(text.partition(":")[0], "")):
            item = SetAside(AsideKind.UNPRINTED, text)
        else:
            continue
        taken[span] = replace(item, origin=first.origin, is_mentioned=True)
        mentioned += [noun] if noun else []
    reading = set_ranges_aside(reading, taken)
    if not mentioned:
        return reading
    things = " and ".join(counted(mentioned.count(noun), noun) for noun in dict.fromkeys(mentioned))
    return reading._replace(notes=(*reading.notes, f"has {things} that the PDF does not carry"))


def _insets(tokens: list[Token]) -> list[range]:
    places = [at for at, token in enumerate(tokens) if not token.is_wording]
    groups = [list(group) for _, group in groupby(places, lambda at: id(tokens[at].block))]
    return [range(group[0], group[-1] + 1) for group in groups]
