"""Find the words that qualify a sentence, by what they do: they make an exception, give discretion, set a ceiling."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from gitdiff_sections.model import Token
from gitdiff_sections.text.vocabulary import per_language, word_list
from gitdiff_sections.text.words import is_ideographic

# What a lawyer fears most comes first.
_GRAVE = (
    "unlimited",
    "floor",
    "ceiling",
    "grant",
    "precedence",
    "yielding",
    "mutual",
    "exception",
    "proviso",
    "discretion",
)
_GAP_WORDS = 2  # at most
_OPENING = 4  # letters by which an entry is looked up; a stem has no fewer


class Cue(NamedTuple):
    span: range
    effect: str  # the name of its list in the language files
    stands_alone: bool  # it says enough even in a sentence that is new or gone

    @property
    def sense(self) -> str:
        """A proviso is a condition in solemn words, so one may stand for the other."""
        return "condition" if self.effect == "proviso" else self.effect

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


class _Step(NamedTuple):
    """One word of an entry, in any of its forms."""

    words: frozenset[str]
    stems: tuple[str, ...]

    def fits(self, key: str) -> bool:
        return key in self.words or key.startswith(self.stems)


_GAP = _Step(frozenset("…"), ())


class _Entry(NamedTuple):
    steps: Sequence[_Step]
    effect: str  # an idle phrase has none, and hides the entries within it
    stands_alone: bool


@cache
def _listed() -> dict[str, list[tuple[list[str], str, bool]]]:
    """The entries as they are written, by their opening."""
    listed = [(text, "", False) for text in sorted(word_list("qualifiers.idle"))]
    for table in ("anywhere", "edited"):
        for lists in per_language(f"qualifiers.{table}"):
            listed += [(text, effect, table == "anywhere") for effect, texts in lists.items() for text in texts]
    entries = defaultdict(list)
    for text, effect, stands_alone in listed:
        words = list(text) if is_ideographic(text[0]) else text.split()
        for first in words[0].split("/"):
            entries[first[:_OPENING]].append((words, effect, stands_alone))
    return dict(entries)


@lru_cache(maxsize=20_000)
def _entries_from(key: str) -> list[_Entry]:
    """Those whose first word this is."""
    listed = _listed().get(key[:_OPENING], ())
    return [
        _Entry(list(map(_step, words)), effect, alone) for words, effect, alone in listed if _step(words[0]).fits(key)
    ]


@cache
def _step(written: str) -> _Step:
    forms = written.split("/")
    return _Step(frozenset(forms), tuple(form[:-1] for form in forms if form.endswith("*")))


def find_cues(words: Sequence[Token], span: range) -> Iterator[Cue]:
    """Of two that overlap, the first counts, and then the longer. One with a gap leaves room for others."""
    places = [at for at in span if words[at].is_wording and words[at].key != ","]
    keys, end = [words[at].key.lower().removesuffix("'s") for at in places], 0
    for start, candidates in enumerate(map(_entries_from, keys)):
        if not candidates or start < end:
            continue
        if fitting := [(stop, entry) for entry in candidates if (stop := _end_of(entry.steps, keys, start))]:
            stop, entry = max(fitting, key=lambda fit: fit[0])
            end = start + 1 if _GAP in entry.steps else stop
            if entry.effect:
                yield Cue(range(places[start], places[stop - 1] + 1), entry.effect, entry.stands_alone)


def _end_of(steps: Sequence[_Step], keys: Sequence[str], start: int) -> int:
    """Where these steps end, if they fit from `start` on. Else 0."""
    for at, step in enumerate(steps):
        if step == _GAP:
            rest = steps[at + 1 :]
            return next(filter(None, (_end_of(rest, keys, start + skip) for skip in range(_GAP_WORDS + 1))), 0)
        if start >= len(keys) or not step.fits(keys[start]):
            return 0
        start += 1
    return start
