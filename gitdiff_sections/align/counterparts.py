"""Two documents that are no versions of one another: each section beside the nearest of the other."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from math import hypot, log

from gitdiff_sections.model import Cause, Change, Op, Section, Token, count_words
from gitdiff_sections.text.keywords import stop_words
from gitdiff_sections.text.words import stems_of

_RELATED = 0.05  # share of the shorter one's words; a licence that was written anew for its next version kept 0.06
_FEWEST_WORDS, _FEWEST_SECTIONS = 200, 3  # of each; a shorter text is read as quickly as a list
_SAME_NUMBERS = 0.8  # share of all
_NEAR = 0.15  # cosine
_COMMON = 50  # sections; a word that more have points to none
_TITLE_WEIGHT = 3

Counterparts = tuple[tuple[Section | None, Section | None], ...]


def share_in_common(changes: Sequence[Change]) -> float:
    sizes = [
        sum(count_words(section.words) for change in changes for section in getattr(change, side))
        for side in ("old", "new")
    ]
    kept = sum(
        count_words(change.section.words) for change in changes if change.old and change.new and not change.edits
    )
    edits = (edit for change in changes for edit in change.edits)
    kept += sum(
        edit.words
        for edit in edits
        if edit.op is Op.EQUAL or (edit.op is Op.INSERT and (edit.cause is Cause.MOVED or edit.is_recased or edit.slot))
    )
    return kept / min(sizes) if min(sizes) >= _FEWEST_WORDS else 1


def counterparts(changes: Sequence[Change], old: Sequence[Section], new: Sequence[Section]) -> Counterparts:
    """Empty if they are versions. A scorer's pairs stand; a translation without one goes by its numbers."""
    if min(len(old), len(new)) < _FEWEST_SECTIONS or share_in_common(changes) >= _RELATED:
        return ()
    paired = {section.index: change.new[0] for change in changes if change.new for section in change.old}
    nearest = _nearest(old, new)
    paths = {section.path: section for section in new if section.number}
    own_paths = {section.path for section in old if section.number}
    has_same_outline = [(own.level, own.number) for own in old] == [(own.level, own.number) for own in new]
    has_same_numbers = len(paths.keys() & own_paths) > _SAME_NUMBERS * len(paths.keys() | own_paths)
    is_translation = has_same_numbers and 3 * len(nearest) < len(old)
    rows: list[tuple[Section | None, Section | None]] = []
    for section in old:
        by_place = paths.get(section.path) if is_translation else None
        if has_same_outline:
            by_place = new[section.index]
        rows.append((section, by_place or paired.get(section.index) or nearest.get(section.index)))
    taken = {other.index for _, other in rows if other}
    back = _nearest(new, old)
    return (*rows, *((back.get(section.index), section) for section in new if section.index not in taken))


def _nearest(these: Sequence[Section], those: Sequence[Section]) -> dict[int, Section]:
    """By TF-IDF, through the words that tell sections apart."""
    ignored = stop_words(section.words for section in (*these, *those))

    def stems(words: Sequence[Token]) -> Iterable[str]:
        return stems_of([word for word in words if word.key.lower() not in ignored])

    terms = [
        [Counter(stems(own.words)) + Counter(dict.fromkeys(stems(own.title_words), _TITLE_WEIGHT)) for own in side]
        for side in (these, those)
    ]
    spread = Counter(term for side in terms for own in side for term in own)

    def vector(counts: Counter[str]) -> dict[str, float]:
        weights = {term: count * log(1 + (len(these) + len(those)) / spread[term]) for term, count in counts.items()}
        length = hypot(*weights.values())
        return {term: weight / length for term, weight in weights.items() if spread[term] <= _COMMON}

    holders: dict[str, list[tuple[int, float]]] = defaultdict(list)
    for index, counts in enumerate(terms[1]):
        for term, weight in vector(counts).items():
            holders[term].append((index, weight))
    found = {}
    for section, counts in zip(these, terms[0], strict=True):
        scores: dict[int, float] = defaultdict(float)
        for term, weight in sorted(vector(counts).items()):
            for index, other in holders.get(term, ()):
                scores[index] += weight * other
        if scores and scores[best := max(scores, key=scores.__getitem__)] >= _NEAR:
            found[section.index] = those[best]
    return found
