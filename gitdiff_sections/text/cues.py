"""Find the words that qualify a sentence, by what they do: they make an exception, give discretion, set a ceiling."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from gitdiff_sections.model import Token
from gitdiff_sections.text.vocabulary import per_language, word_list
from gitdiff_sections.text.words import is_ideographic

# What a lawyer fears most comes first.
_GRAVE = ("unlimited", "floor", "ceiling", "grant", "precedence", "yielding", "mutual", "exception", "discretion")
_GAP = "…"
_GAP_WORDS = 2  # at most
_OPENING = 4  # letters by which an entry is looked up; a stem has no fewer


class Cue(NamedTuple):
    span: range
    effect: str  # the name of its list in the language files
    stands_alone: bool  # it says enough even in a sentence that is new or gone

    @property
    def is_grave(self) -> bool:
        return self.effect in _GRAVE

    @property
    def is_everyday(self) -> bool:
        """Such words are common outside promises too."""
        return self.effect in ("condition", "consent", "each", "only")

    @property
    def is_a_bound(self) -> bool:
        return self.effect in ("ceiling", "floor")

    @property
    def gives_force(self) -> bool:
        """Its sentence binds, even without a "shall"."""
        return self.effect in ("exception", "grant", "precedence", "unlimited")


def gravity_of(cue: Cue | None) -> int:
    """The higher, the graver."""
    if not cue:
        return 0
    if cue.is_grave:
        return 2 + len(_GRAVE) - _GRAVE.index(cue.effect)
    return 1 if cue.is_everyday else 2


class _Entry(NamedTuple):
    steps: Sequence[str]
    effect: str  # an idle phrase has none, and hides the entries within it
    stands_alone: bool


@cache
def _entries() -> dict[str, list[_Entry]]:
    """By their opening."""
    listed = [(text, "", False) for text in sorted(word_list("qualifiers.idle"))]
    for table in ("anywhere", "edited"):
        for lists in per_language(f"qualifiers.{table}"):
            listed += [(text, effect, table == "anywhere") for effect, texts in lists.items() for text in texts]
    entries = defaultdict(list)
    for text, effect, stands_alone in listed:
        steps = list(text) if is_ideographic(text[0]) else text.split()
        for first in steps[0].split("/"):
            entries[first[:_OPENING]].append(_Entry(steps, effect, stands_alone))
    return dict(entries)


def find_cues(words: Sequence[Token], span: range) -> Iterator[Cue]:
    """Of two that overlap, the first counts, and then the longer. One with a gap leaves room for others."""
    places = [at for at in span if words[at].is_wording and words[at].key != ","]
    keys, end = [words[at].key.lower() for at in places], 0
    for start, key in enumerate(keys):
        candidates = _entries().get(key[:_OPENING], ()) if start >= end else ()
        if fitting := [(stop, entry) for entry in candidates if (stop := _end_of(entry.steps, keys, start))]:
            stop, entry = max(fitting, key=lambda fit: fit[0])
            end = start + 1 if _GAP in entry.steps else stop
            if entry.effect:
                yield Cue(range(places[start], places[stop - 1] + 1), entry.effect, entry.stands_alone)


def _end_of(steps: Sequence[str], keys: Sequence[str], start: int) -> int:
    """Where these steps end, if they fit from `start` on. Else 0."""
    if not steps:
        return start
    if steps[0] == _GAP:
        return next(filter(None, (_end_of(steps[1:], keys, start + skip) for skip in range(_GAP_WORDS + 1))), 0)
    fits = start < len(keys) and any(_is_a_form(keys[start], word) for word in steps[0].split("/"))
    return _end_of(steps[1:], keys, start + 1) if fits else 0


def _is_a_form(key: str, word: str) -> bool:
    return key.startswith(word[:-1]) if word.endswith("*") else key == word
