"""Small pieces of the sentences that the tool writes, and the likeness of two texts by shared phrases."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from gitdiff_sections.model import Section
from gitdiff_sections.text.words import terms_of

Trigram = tuple[str, str, str]


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def page_list(numbers: Sequence[int]) -> str:
    """“page 3”, “pages 1–4, 7”."""
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda entry: entry[1] - entry[0])]
    listed = ", ".join(f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
    return f"page{'s' * (len(numbers) > 1)} {listed}"


def opening(text: str, length: int) -> str:
    """The start of a text on one line, cut at a space where there is one."""
    text = " ".join(text[: 4 * length].split())
    if len(text) <= length:
        return text
    cut = text[: length + 1].rpartition(" ")[0]
    return f"{cut if len(cut) > length // 2 else text[:length]} …"


def name_of(section: Section) -> str:
    """What to call a section. One with no title goes by our keywords, or else by its opening words."""
    if section.title_words:
        return opening(section.heading, 120)
    if section.keywords:
        return f"[keywords: {opening(section.keywords, 60)}]"
    if not section.level:
        return "(opening text)"
    quote = f"“{opening(section.text, 40)}”" if section.words else ""
    return f"{section.number or ''} {quote}".strip()


def short_name(section: Section) -> str:
    return section.number or name_of(section)


def trigrams(terms: Sequence[str]) -> list[Trigram]:
    return list(zip(terms, terms[1:], terms[2:], strict=False))


def phrases_of(sections: Iterable[Section]) -> set[Trigram]:
    return {trigram for section in sections for trigram in trigrams(terms_of(section.words))}
