"""Tell which list of one file is which list of another, since each file gives them its own ids."""

from collections import Counter
from collections.abc import Iterable, Sequence

from gitdiff_sections.extract.docx.markup import Element, attribute, child
from gitdiff_sections.merge.word.copies import WordCopy


def name_lists(copies: Sequence[WordCopy], paragraphs: Iterable[Sequence[Element | None]]) -> None:
    """A list of one file is that of another in which its paragraphs and its styles are, whatever its id.

    `paragraphs` has each paragraph as the base and the two sides have it.
    """
    styles = [copy.styles_by_name for copy in copies]
    owners = [*paragraphs, *([own.get(name) for own in styles] for name in styles[0])]
    uses = Counter(
        tuple(attribute(child(child(child(own, "pPr"), "numPr"), "numId"), "val") for own in row) for row in owners
    )
    for at, copy in enumerate(copies):
        names = copy.list_names = {}
        for earlier, other in enumerate(copies[:at]):
            votes = Counter[tuple[str, str]]()
            for ids, number in uses.items():
                if ids[at] in copy.lists and ids[earlier] in other.lists:
                    votes[ids[at] or "", ids[earlier] or ""] += number
            pairs = sorted(votes, key=lambda pair: (pair[0] != pair[1], -votes[pair]))
            if earlier:  # both sides made the same new list
                pairs = [(own, its) for own, its in pairs if _are_alike(copy, own, other, its)]
            else:  # no paragraph may be in it
                pairs += [(own, own) for own in copy.lists if own in other.lists and _are_alike(copy, own, other, own)]
            for own, its in pairs:
                if own not in names and other.list_names[its] not in names.values():
                    names[own] = other.list_names[its]
        names |= {own: f"{at} {own}" for own in copy.lists if own not in names}


def _are_alike(copy: WordCopy, list_id: str, other: WordCopy, other_id: str) -> bool:
    return copy.levels(*copy.lists[list_id]) == other.levels(*other.lists[other_id])
