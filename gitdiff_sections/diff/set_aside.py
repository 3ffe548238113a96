"""Compare what two versions set aside: each distinct value once, however many pages show it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from rapidfuzz import fuzz, process

from gitdiff_sections.diff.edits import phrase_edits
from gitdiff_sections.model import AsideKind, Edit, Kind, Op, SetAside, count_words
from gitdiff_sections.text.tokenise import split_words
from gitdiff_sections.text.words import keys

_ALIKE = 50  # rapidfuzz ratio at which two values are one value, edited
_RUNNING = (AsideKind.HEADER, AsideKind.FOOTER)
_NUMBERED = (*_RUNNING, AsideKind.PAGE_NUMBER)
_MOST_PAIRED = 200  # new values that an old one is tried against


def compare_set_aside(old: Sequence[SetAside], new: Sequence[SetAside]) -> tuple[Edit, ...]:
    """The edits of each value that changed. A value's last edit ends with a line break."""
    gone, come = _only_in(old, new), _only_in(new, old)
    edits: list[Edit] = []
    for item in gone:
        rivals = {
            at: other.value
            for at, other in enumerate(come[:_MOST_PAIRED])
            if other.kind is item.kind is not AsideKind.LINK
        }
        best = process.extractOne(item.value, rivals, scorer=fuzz.ratio, processor=_pattern, score_cutoff=_ALIKE)
        edits += _value_edits(item, come.pop(best[2]) if best else None)
    for before, after in _swapped(old, new):
        edits += _value_edits(before, after)
    for item in come:
        edits += _value_edits(None, item)
    return tuple(sorted(edits, key=lambda edit: list(AsideKind).index(edit.set_aside or AsideKind.HEADER)))


def _swapped(old: Sequence[SetAside], new: Sequence[SetAside]) -> Iterator[tuple[SetAside, SetAside]]:
    """Figures that both versions have in a header, but on other pages."""
    shared = {item.value for item in old if item.kind in _RUNNING} & {item.value for item in new}
    if max((item.page or 0 for item in old), default=0) != max((item.page or 0 for item in new), default=0):
        return
    places: dict[tuple[int | None, str], list[SetAside]] = {}
    for item in (*old, *new):
        if item.value in shared and item.kind in _RUNNING:
            places.setdefault((item.page, _pattern(item.value)), []).append(item)
    pairs = {(items[0].value, items[1].value): items for items in places.values() if len(items) == 2}
    for before, after in pairs.values():
        if before.value != after.value and before in old and after in new:
            yield before, after


def _only_in(these: Sequence[SetAside], those: Sequence[SetAside]) -> list[SetAside]:
    """A header may become a footer, or be drawn in other pieces, without changing."""
    theirs = {_spelling(" ".join(run)) for run in _runs(those)}
    shared = {value for run in _runs(these) if _spelling(" ".join(run)) in theirs for value in run}
    # The same line on the same page is no change, whatever was taken for the page's number in it.
    printed = {(item.text, item.page or 1) for item in those if item.kind in _NUMBERED}
    shared |= {item.value for item in these if item.kind in _NUMBERED and (item.text, item.page or 1) in printed}
    by_value = {item.value: item for item in these if item.value and item.value not in shared}
    return list({_spelling(value): item for value, item in by_value.items()}.values())


def _runs(items: Sequence[SetAside]) -> set[tuple[str, ...]]:
    """Each value alone, and with the one or two after it on its page."""
    valued = [item for item in items if item.value]
    runs: set[tuple[str, ...]] = {(item.value,) for item in valued}
    for at, first in enumerate(valued):
        for run in (valued[at : at + 2], valued[at : at + 3]):
            if first.kind in _RUNNING and run[-1].kind in _RUNNING and first.page and first.page == run[-1].page:
                runs.add(tuple(item.value for item in run))
    return runs


def _pattern(value: str) -> str:
    """Two dates or two versions are alike, whatever their digits."""
    return re.sub(r"\d+", "0", value)


@lru_cache(maxsize=4096)
def _spelling(value: str) -> str:
    """A header may be letter-spaced. Between figures a space counts, unless each digit stands alone."""
    text = " ".join(keys(split_words(value)))
    return re.sub(r"(?<!\d) | (?!\d)|(?<=\b\d) (?=\d\b)", "", text)


def _value_edits(old: SetAside | None, new: SetAside | None) -> Iterator[Edit]:
    item = new or old
    assert item is not None
    if old and new:
        edits = list(phrase_edits(split_words(old.value), split_words(new.value)))
    else:
        edits = [Edit(Op.DELETE if old else Op.INSERT, item.value, words=count_words(split_words(item.value)))]
    if edits[-1].op is not Op.EQUAL:
        edits.append(Edit(Op.EQUAL, ""))
    edits[-1] = replace(edits[-1], text=edits[-1].text + "\n")
    kind = Kind.LINK if item.kind is AsideKind.LINK else Kind.TEXT
    return (replace(edit, page=item.page, kind=kind, set_aside=item.kind) for edit in edits)
