"""Pictures, links and comments, which formats and producers store in different ways or not at all."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from itertools import groupby
from urllib.parse import unquote

from gitdiff_sections.match.letters import letters_of
from gitdiff_sections.match.links import TELLING
from gitdiff_sections.model import AsideKind, Format, Kind, Reading, SetAside, Token
from gitdiff_sections.segment.rearranging import set_ranges_aside
from gitdiff_sections.text.wording import counted
from gitdiff_sections.text.words import squash


def share_picture_names(new: Reading, names: Mapping[str, str]) -> Reading:
    """`names` has the old name of each picture that was only stored anew."""

    def renamed(token: Token) -> Token:
        name = names.get(token.key[1:-1]) if token.kind is Kind.PICTURE else None
        return token._replace(key=f"<{name}>") if name else token

    return new._replace(
        tokens=list(map(renamed, new.tokens)),
        set_aside=[(replace(item, value=names.get(item.value, item.value)), own) for item, own in new.set_aside],
        notes=(
            *new.notes,
            f"has {counted(len(names), 'picture')} saved again, with no visible difference",
        ),
    )


def set_uncarried_aside(reading: Reading, other: Reading) -> Reading:
    """Against a PDF, which places them less exactly, links and pictures are compared as lists.

    What printing leaves out is only mentioned.
    """
    formats = reading.extraction.format, other.extraction.format
    if formats.count(Format.PDF) != 1:
        return reading
    is_source = formats[1] is Format.PDF
    theirs = _targets_by_words(other.tokens)
    has_links = theirs or any(item.kind is AsideKind.LINK for item, _ in other.set_aside) or not is_source
    taken: dict[range, SetAside] = {}
    mentioned: list[str] = []
    printed = {token.block.text for token in other.tokens if token.block.private}  # as comments are, in the margin
    for span in _insets(reading.tokens):
        first = reading.tokens[span.start]
        text, noun = first.block.text, ""
        if first.kind is Kind.PICTURE:
            item = SetAside(AsideKind.PICTURE, text[1:-1], first.page, first.key[1:-1])
        elif first.kind is Kind.LINK:
            if (targets := theirs.get(_words_before(reading.tokens, span.start))) and _address(text) not in targets:
                continue  # the same words lead elsewhere
            is_internal = text.startswith("<#")
            item = SetAside(AsideKind.LINK, text[1:-1], first.page, text[1:-1] if has_links and not is_internal else "")
            noun = "" if item.value or is_internal else "link"
        elif first.block.private and (is_source or text in printed):
            item, noun = SetAside(AsideKind.UNPRINTED, text), "" if text in printed else first.block.private
        else:
            continue
        taken[span] = replace(item, origin=first.origin, is_mentioned=True)
        if noun:
            mentioned.append(noun)
    reading = set_ranges_aside(reading, taken)
    if not mentioned:
        return reading
    things = " and ".join(counted(mentioned.count(noun), noun) for noun in dict.fromkeys(mentioned))
    return reading._replace(notes=(*reading.notes, f"has {things} that the PDF does not carry"))


def _targets_by_words(tokens: list[Token]) -> dict[str, set[str]]:
    targets = defaultdict(set)
    for at, token in enumerate(tokens):
        if token.kind is Kind.LINK and not token.text.startswith("<#"):
            targets[_words_before(tokens, at)].add(_address(token.text))
    return targets


def _words_before(tokens: list[Token], at: int) -> str:
    return squash(letters_of(tokens[max(0, at - TELLING) : at]))[-TELLING:]


def _address(link: str) -> str:
    """As printing may rewrite it."""
    return unquote(link).strip("</>").lower()


def _insets(tokens: list[Token]) -> list[range]:
    places = [at for at, token in enumerate(tokens) if not token.is_wording]
    groups = [list(group) for _, group in groupby(places, lambda at: id(tokens[at].block))]
    return [range(group[0], group[-1] + 1) for group in groups]
