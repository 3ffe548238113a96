"""Find splits and merges: look for each unmatched section's text in what the other version has left unexplained."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from gitdiff_sections.model import Section
from gitdiff_sections.text.rarity import rarities
from gitdiff_sections.text.trigrams import Trigram, trigrams
from gitdiff_sections.text.words import keys, stem_of, terms_of

_SURVIVES = 0.4  # share of a section's words that must be found again
_FEWEST_WORDS = 4  # in one place; three in a row are chance
_NEIGHBOURS = (-1, 1, -2, 2)  # the nearest first
_REWORDED = 0.24  # overlap, by rarity, of a new section's terms with those that its neighbour lost
_REWORDED_UNDER_OLD_TITLE = 0.1  # when the old title already named it: "Waiver and Severability"
_FEWEST_TERMS = 15  # fewer overlap by chance
_COMMON = 20  # a trigram in more sections than this points to none


_OLD, _NEW = 0, 1


@dataclass(eq=False)
class Group:
    old: list[int]
    new: list[int]
    anchor: tuple[int, int] | None = None  # the pair that the others joined

    def side(self, side: int) -> list[int]:
        return self.old if side == _OLD else self.new

    @property
    def only_side(self) -> int:
        """Of a leftover."""
        return _OLD if self.old else _NEW


def regroup(old: Sequence[Section], new: Sequence[Section], matched: dict[int, int], may_pair: bool) -> list[Group]:
    """Without `may_pair`, a leftover can join a matched pair, but not another leftover."""
    taken = set(matched.values())
    groups = [Group([a], [b], (a, b)) for a, b in sorted(matched.items())]
    groups += [Group([s.index], []) for s in old if s.index not in matched]
    groups += [Group([], [s.index]) for s in new if s.index not in taken]
    if len(groups) > len(matched) and old and new:
        _Regrouper((old, new), groups).attach_leftovers(may_pair)
        _attach_reworded_parts(old, new, groups)
    return [group for group in groups if group.old or group.new]


class _Regrouper:
    def __init__(self, sections: tuple[Sequence[Section], Sequence[Section]], groups: list[Group]) -> None:
        self._groups = groups
        self._trigrams: dict[tuple[int, int], list[Trigram]] = {}
        # Contracts repeat themselves, so text counts only where no partner accounts for it already.
        self._surplus: dict[Group, Counter[Trigram]] = {}  # positive for old text, negative for new
        self._holders: dict[tuple[int, Trigram], list[Group]] = defaultdict(list)
        for group in groups:
            if group.anchor and _same_text(sections[0][group.anchor[0]], sections[1][group.anchor[1]]):
                continue
            surplus = self._surplus[group] = Counter()
            for side in (_OLD, _NEW):
                for index in group.side(side):
                    own = self._trigrams[side, index] = trigrams(terms_of(sections[side][index].words))
                    if side == _OLD:
                        surplus.update(own)
                    else:
                        surplus.subtract(own)
            for trigram, count in surplus.items():
                if count:
                    self._holders[_OLD if count > 0 else _NEW, trigram].append(group)

    def attach_leftovers(self, may_pair: bool) -> None:
        leftovers = [group for group in self._groups if not group.anchor]
        for leftover in sorted(leftovers, key=lambda group: -self._whereabouts(group)[0]):
            if leftover.anchor:  # another leftover has joined it
                continue
            share, home = self._whereabouts(leftover)
            if home and share >= _SURVIVES and (home.anchor or may_pair):
                side = leftover.only_side
                index = leftover.side(side).pop()
                home.side(side).append(index)
                home.anchor = home.anchor or (home.old[0], home.new[0])
                self._surplus[home].update(self._surplus.pop(leftover))

    def _whereabouts(self, leftover: Group) -> tuple[float, Group | None]:
        """The share of a leftover's words that the other version has, and the group that has most of them."""
        side = leftover.only_side
        own = self._trigrams[side, leftover.side(side)[0]]
        other_side = _NEW if side == _OLD else _OLD
        covered: dict[Group, set[int]] = defaultdict(set)
        for at, trigram in enumerate(own):
            if len(holders := self._holders.get((other_side, trigram), ())) <= _COMMON:
                for group in holders:
                    count = self._surplus[group][trigram] if group in self._surplus else 0
                    is_spare = count > 0 if other_side == _OLD else count < 0
                    if is_spare:
                        covered[group].update((at, at + 1, at + 2))
        home = max(covered, key=lambda group: len(covered[group]), default=None)
        if home is None or len(covered[home]) < _FEWEST_WORDS:
            return 0, None
        # Stock phrases turn up everywhere; text that was shared out over several sections comes in long pieces.
        found = set(covered[home]).union(*(_in_long_runs(places) for places in covered.values()))
        return len(found) / (len(own) + 2), home


def _attach_reworded_parts(old: Sequence[Section], new: Sequence[Section], groups: list[Group]) -> None:
    """A part that was split off and reworded shares few phrases with its source, but it stays near and keeps its terms.

    Only new sections are attached on such evidence: an old one must really survive to escape being called removed.
    """
    homes = {index: group for group in groups if group.anchor for index in group.new}
    leftovers = [own for own in groups if own.new and not own.old and len(new[own.new[0]].words) >= _FEWEST_TERMS]
    if not leftovers:
        return
    stems = [[list(map(stem_of, terms_of(section.words))) for section in side] for side in (old, new)]
    weights = rarities([own for side in stems for own in side])

    def rarity(terms: set[str]) -> float:
        return math.fsum(weights[stem] for stem in terms)

    def stems_in(group: Group, side: int) -> Counter[str]:
        return Counter([stem for index in group.side(side) for stem in stems[side][index]])

    for leftover in leftovers:
        section = new[leftover.new[0]]
        own = set(stems[_NEW][section.index])
        if len(own) < _FEWEST_TERMS:
            continue
        for home in filter(None, (homes.get(section.index + step) for step in _NEIGHBOURS)):
            spare = set(stems_in(home, _OLD) - stems_in(home, _NEW))
            share = rarity(own & spare) / (math.sqrt(rarity(own) * max(rarity(own), rarity(spare))) or 1)
            old_title, new_title = terms_of(old[home.old[0]].title_words), terms_of(new[home.new[0]].title_words)
            was_named = section.title_words and set(terms_of(section.title_words)) <= set(old_title) - set(new_title)
            if share >= (_REWORDED_UNDER_OLD_TITLE if was_named else _REWORDED):
                home.new.append(leftover.new.pop())
                break


def _in_long_runs(places: set[int]) -> set[int]:
    length = 3 * _FEWEST_WORDS
    starts = [at for at in places if all(at + step in places for step in range(length))]
    return {at + step for at in starts for step in range(length)}


def _same_text(old: Section, new: Section) -> bool:
    return len(old.words) == len(new.words) and keys(old.words) == keys(new.words)
