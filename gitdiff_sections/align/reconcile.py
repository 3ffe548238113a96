"""Let each version settle the other's doubts: a hyphen, a header or a heading that was seen on one side only."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from gitdiff_sections.align.attachments import set_links_aside, share_picture_names
from gitdiff_sections.model import AsideKind, Document, Section, SetAside, Token, spell
from gitdiff_sections.model.hierarchy import has_headings
from gitdiff_sections.text.hyphens import settle_hyphens
from gitdiff_sections.text.numbering import parse_number
from gitdiff_sections.text.words import keys, split_words

_CONTEXT = 4  # words after a heading that show it is the same place
_LONGEST_NUMBER = 6  # words: "Art", ".", "4", ".", "–"
_TITLE_CLOSERS = frozenset(".:–—-")
_FURNITURE = (AsideKind.HEADER, AsideKind.FOOTER, AsideKind.WATERMARK)
_LONGEST_TITLE = 40  # words and marks
_MOST_MODELS = 50  # headings tried at one place, where thousands open alike


class _Cut(NamedTuple):
    """A heading inside a body: its number starts at `start`, its title at `title`, and its own body at `body`."""

    start: int
    title: int
    title_end: int
    body: int
    number: str | None
    level: int


def reconcile(old: Document, new: Document) -> tuple[Document, Document]:
    old, new = set_links_aside(old, new), share_picture_names(set_links_aside(new, old), old)
    old_sections, new_sections = settle_hyphens(old.sections, new.sections), settle_hyphens(new.sections, old.sections)
    if has_headings(old_sections) != has_headings(new_sections):
        old_sections, new_sections = _undivided(old_sections), _undivided(new_sections)
    old, new = replace(old, sections=old_sections), replace(new, sections=new_sections)
    old, new = _share_furniture(old, new), _share_furniture(new, old)
    old_sections = _adopt_headings(old.sections, new.sections)
    new_sections = _adopt_headings(new.sections, old_sections)
    return replace(old, sections=old_sections), replace(new, sections=new_sections)


def _undivided(sections: tuple[Section, ...]) -> tuple[Section, ...]:
    """Paragraphs that stand in for sections give way when the other version has real headings."""
    if not sections or has_headings(sections):
        return sections
    return (Section(0, None, (), tuple(word for s in sections for word in s.words), 0, sections[0].page),)


def _share_furniture(document: Document, other: Document) -> Document:
    """A one-page version cannot show that its header repeats; the longer version can."""
    own = {item.value for item in document.set_aside}
    theirs = {
        keys(split_words(item.text)): item
        for item in other.set_aside
        if item.kind in _FURNITURE and item.text not in own
    }
    pages = {word.page for section in document.sections for word in section.words[-1:]}
    if not theirs or pages != {1}:
        return document
    found: list[SetAside] = []
    sections: list[Section] = []
    for section in document.sections:
        starts = [at for at, word in enumerate(section.words) if word.gap in ("\n", "\t") or not at]
        kept: list[Token] = []
        for start, end in pairwise([*starts, len(section.words)]):
            if item := theirs.pop(keys(section.words[start:end]), None):
                found.append(replace(item, page=1))
            else:
                kept += section.words[start:end]
        if kept or section.heading:
            sections.append(replace(section, index=len(sections), words=tuple(kept)))
    return replace(document, sections=tuple(sections), set_aside=(*document.set_aside, *found))


def _signature(section: Section) -> tuple[tuple[str, ...], tuple[str, ...]]:
    return keys(section.title_words), keys(section.words[:_CONTEXT])


def _adopt_headings(sections: tuple[Section, ...], theirs: Sequence[Section]) -> tuple[Section, ...]:
    """Cut `sections` wherever a heading of the other version stands in a body, word for word."""
    lacking = Counter(map(_signature, theirs))
    lacking.subtract(map(_signature, sections))
    spare_titles = Counter(keys(s.title_words) for s in theirs)
    spare_titles.subtract(keys(s.title_words) for s in sections)
    wanted: dict[tuple[str, ...], list[Section]] = defaultdict(list)
    for section in theirs:
        signature = _signature(section)
        if (
            section.level
            and any(signature)
            and lacking[signature] > 0
            and (not section.title_words or spare_titles[keys(section.title_words)] > 0)
        ):
            wanted[(signature[0] or signature[1])[:2]].append(section)
    if not wanted:
        return sections
    their_titles = {keys(s.title_words) for s in theirs}
    result: list[Section] = []
    for section in sections:
        if section.level and (not section.title_words or keys(section.title_words) not in their_titles):
            section = _lengthen_title(section, wanted)
        result += _apply(section, _find_cuts(section, wanted, theirs))
    return tuple(replace(section, index=index) for index, section in enumerate(result))


def _waiting(wanted: dict[tuple[str, ...], list[Section]], words: Sequence[Token], at: int) -> list[list[Section]]:
    pair = keys(words[at : at + 2])
    return [wanted[opening] for opening in dict.fromkeys((pair, pair[:1])) if opening in wanted]


def _lengthen_title(section: Section, wanted: dict[tuple[str, ...], list[Section]]) -> Section:
    """Take into the title the opening words that the other version has in its title."""
    own = len(section.title_words)
    words = (*section.title_words, *section.words[:_LONGEST_TITLE])
    for models in _waiting(wanted, words, 0):
        for model in models:
            length = len(model.title_words)
            if length > own and keys(words[:length]) == keys(model.title_words):
                body = _after_title(section.words, length - own)
                ends_here = body > length - own or body == len(section.words) or section.words[body].gap == "\n"
                if ends_here or keys(section.words[body : body + _CONTEXT]) == keys(model.words[:_CONTEXT]):
                    models.remove(model)
                    return replace(section, title_words=words[:length], words=section.words[body:])
    return section


def _after_title(words: Sequence[Token], end: int) -> int:
    return end + (end < len(words) and words[end].key in _TITLE_CLOSERS and words[end].gap != "\n")


def _find_cuts(section: Section, wanted: dict[tuple[str, ...], list[Section]], theirs: Sequence[Section]) -> list[_Cut]:
    words = section.words
    openings = {opening[0] for opening in wanted}
    cuts: list[_Cut] = []
    for at in [at for at, word in enumerate(words) if word.key in openings]:
        floor = cuts[-1].body if cuts else 0
        for models in _waiting(wanted, words, at) if at >= floor else ():
            model, cut = next(
                ((m, cut) for m in models[:_MOST_MODELS] if (cut := _cut_for(m, words, at, floor, theirs))),
                (None, None),
            )
            if model and cut and (cut.start or section.heading or not section.level):
                models.remove(model)
                cuts.append(cut)
                break
    return cuts


def _cut_for(model: Section, words: Sequence[Token], at: int, floor: int, theirs: Sequence[Section]) -> _Cut | None:
    """The cut that gives `model`'s heading, if its title, or else its text, starts at `words[at]`."""
    title_end = at + len(model.title_words)
    if keys(words[at:title_end]) != keys(model.title_words):
        return None
    body = _after_title(words, title_end) if model.title_words else at
    start, number = _number_before(words, at, floor) if model.number else (at, None)
    context = keys(model.words[:_CONTEXT])
    same_sequel = bool(context) and keys(words[body : body + len(context)]) == context
    before = keys(theirs[model.index - 1].words[-_CONTEXT:]) if model.index else ()
    same_prelude = keys(words[max(0, start - len(before)) : start]) == before if before else not start
    opens_block = not start or words[start].gap == "\n"
    if model.title_words:
        fills_block = opens_block and (body == len(words) or words[body].gap == "\n")
        clues = same_sequel + same_prelude + fills_block + (number is not None and number == model.number)
        is_heading = clues + (opens_block and same_sequel) >= 2
    else:
        is_heading = same_sequel and (number is not None if model.number else same_prelude or opens_block)
    return _Cut(start, at, title_end, body, number, model.level) if is_heading else None


def _number_before(words: Sequence[Token], at: int, floor: int) -> tuple[int, str | None]:
    for start in range(max(floor, at - _LONGEST_NUMBER), at):
        text = spell(words[start:at])
        number = parse_number(text) if words[start].gap or not start or words[start - 1].key == "." else None
        if number and number.end == len(text):
            return start, number.text
    return at, None


def _apply(section: Section, cuts: list[_Cut]) -> list[Section]:
    if not cuts:
        return [section]
    words = section.words
    pieces = [replace(section, words=words[: cuts[0].start])] if cuts[0].start or section.level else []
    for cut, end in zip(cuts, [later.start for later in cuts[1:]] + [len(words)], strict=True):
        first = words[cut.start]
        title = words[cut.title : cut.title_end]
        pieces.append(Section(0, cut.number, title, words[cut.body : end], cut.level, first.page, first.line))
    return pieces
