"""Small pieces of the sentences that the tool writes."""

import re
from collections.abc import Iterable, Sequence

from gitdiff_sections.model import Edit, Kind, Op, Section, Token, Use
from gitdiff_sections.text.sequences import consecutive

OUTSIDE_THE_SECTIONS = "(outside the sections)"  # in a list of clauses
_NAME, _OPENING_WORDS = 120, 40  # characters
_SHORTEST_CHAPTER = 16
_MOST_TITLED, _MOST_PLACES = 4, 8
_QUOTE = 160  # characters: two lines of a terminal
# What tells one picture, or one thing that was not read, from another.
_PICTURE_DIGEST = re.compile(r"((?:<|\[\w+: )picture) [0-9a-f]{8}(?:[0-9a-f]{4})?\b")
_TRACE_DIGEST = re.compile(r"(?:: [0-9a-f]{12}|: picture [0-9a-f]{8}|: no\. \d+)(?=>)")


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def page_list(numbers: Sequence[int], noun: str = "page", plural: str = "pages") -> str:
    """“page 3”, “pages 1–4, 7”."""
    runs = consecutive(numbers)
    listed = ", ".join(f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
    return f"{plural if len(numbers) > 1 else noun} {listed}"


def opening(text: str, length: int) -> str:
    """The start of a text on one line, cut at a space where there is one."""
    text = " ".join(text[: 4 * length].split())
    if len(text) <= length:
        return text
    cut = text[: length + 1].rpartition(" ")[0]
    return f"{cut if len(cut) > length // 2 else text[:length]} …"


def legible(text: str, kind: Kind = Kind.TEXT) -> str:
    """Without the digests by which we compare: “<picture>”, “<an embedded file>”."""
    return _PICTURE_DIGEST.sub(r"\1", _TRACE_DIGEST.sub("", text) if kind is Kind.OTHER else text)


def shown_word(word: Token) -> str:
    return word.text if word.is_wording else legible(word.text, word.kind)


def shown_words(words: Iterable[Token]) -> str:
    return legible("".join([word.gap + shown_word(word) for word in words])).lstrip()


def quoted(text: str) -> str:
    """As much as a finding quotes."""
    return opening(legible(text).lstrip(".,;: \n"), _QUOTE)


def name_of(section: Section, length: int = _NAME) -> str:
    """What to call a section: its path and its title or, if it has none, its keywords or its opening words."""
    cited = section.path if section.number else ""
    chapter, _, number = cited.rpartition(", ")
    if chapter and len(cited) > length // 2:  # the title of its chapter must not crowd out its number
        cited = f"{opening(chapter, max(_SHORTEST_CHAPTER, length // 4))}, {number}"
    if section.term and not section.own_title:
        return opening(f'{cited} "{section.term}"', length)
    if section.own_title:
        return opening(f"{cited} {legible(section.own_title)}", length)
    if section.keywords:
        return f"[keywords: {opening(section.keywords, length)}]"
    if not section.level:
        return "(opening text)"
    words = shown_words(word for word in section.words[:_OPENING_WORDS] if not word.block.private)
    return f"{cited} “{opening(words, _OPENING_WORDS)}”".strip() if words else cited or "(no title)"


def name_of_part(section: Section, path: str) -> str:
    """For an item or a definition: “5(b) Indemnity”."""
    title = section.own_title
    if not title or path.startswith(title):
        return path
    is_term = path.startswith('"')
    return opening(f"{path} in {name_of(section)}" if is_term else f"{path} {title}", _NAME)


def short_name(section: Section) -> str:
    return section.path if section.number else name_of(section)


def name_among(section: Section, count: int) -> str:
    """In a list of so many. Only a short list has room for titles."""
    is_titled = section.own_title and (count <= _MOST_TITLED or not section.number)
    return name_of(section, _OPENING_WORDS) if is_titled else short_name(section)


def places_of(uses: Sequence[Use], sections: Sequence[Section]) -> str:
    """“3.3 Fees, 13.1 Indemnity; 9 Notices (through "Claim")”."""
    routes: dict[int, str] = {}
    for use in uses:
        routes.setdefault(use.section, use.through)
    groups: dict[str, list[str]] = {}
    for index, through in list(routes.items())[:_MOST_PLACES]:
        groups.setdefault(through, []).append(name_among(sections[index], len(routes)))
    parts = [
        ", ".join(dict.fromkeys(names)) + (f' (through "{route}")' if route else "") for route, names in groups.items()
    ]
    more = f"; and {counted(len(routes) - _MOST_PLACES, 'more section')}" if len(routes) > _MOST_PLACES else ""
    return "; ".join(parts) + more


def marked_edits(edits: Iterable[Edit]) -> str:
    """Deletions and insertions alone: “[-30-] {+10+}”."""
    texts = ((edit.op, legible(edit.text, edit.kind).strip()) for edit in edits)
    return " ".join(f"[-{text}-]" if op is Op.DELETE else f"{{+{text}+}}" for op, text in texts)


def as_sentence(message: str) -> str:
    return f"{message[:1].upper()}{message[1:]}."


def some_of(names: Sequence[str], most: int = 3) -> str:
    named = ", ".join(names[:most])
    return named if len(names) <= most else f"{named} and {len(names) - most:,} more"
