"""Read a file that we wrote, as its recipient could. It is not written if it lacks an edit or holds private text."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from html import unescape

from gitdiff_sections.errors import SectionsError
from gitdiff_sections.model import Comparison, Kind, Private
from gitdiff_sections.model.outward import Outward, Withheld
from gitdiff_sections.text.wording import legible, name_of
from gitdiff_sections.text.words import fold_shapes, squash

_WORD = re.compile(r"[^\W_]+")
_MARKUP = re.compile(r"<(style|script)>.*?</\1>|<[^<>]*>", re.S)
_OUR_WORDS = re.compile(r"^\[\w+(?: by [^:]*)?: ")  # before the text of a comment or of a hidden passage
_TELLING = 12  # letters; a shorter passage may stand in a report by chance
_TELLING_COMMENT = 30  # people remark on changes in the words that we use, such as "moved from"


def refusal(why: str, advice: str = "") -> SectionsError:
    return SectionsError(f"no file was written, because {why}. {advice}Please report this.")


def shown_text(page: str) -> str:
    """Of HTML, or of Markdown with tags."""
    return unescape(_MARKUP.sub("", page))


def require_fit_to_send(text: str, outwards: Sequence[Outward], has_all_edits: bool) -> None:
    comparisons = [outward.comparison for outward in outwards]
    require_nothing_private(text, [piece for outward in outwards for piece in outward.withheld], comparisons)
    for comparison in comparisons:
        if has_all_edits and not comparison.counterparts:
            _require_edits(comparison, text)


def _require_edits(comparison: Comparison, text: str) -> None:
    """Each word that was deleted or inserted stands in the text."""
    words, letters = set(_WORD.findall(text.casefold())), squash(text)
    for change in comparison.changes:
        for edit in change.all_edits:
            wanted = (
                _WORD.findall(legible(edit.text).casefold()) if edit.rewords and edit.kind is not Kind.OTHER else ()
            )
            if any(word not in words and word not in letters for word in wanted):
                raise refusal(f"it would lack an edit in {name_of(change.section)}")


def require_nothing_private(text: str, withheld: Iterable[Withheld], comparisons: Iterable[Comparison]) -> None:
    """What is also in the wording is no secret."""
    letters = cache(lambda: squash(fold_shapes(text)))
    public = cache(lambda: squash("".join(_all_of(comparisons))))
    for piece in (piece for piece in withheld if piece.kind is not Private.STORED):
        passage = _OUR_WORDS.sub("", piece.text)
        is_telling = len(squash(passage)) >= (_TELLING_COMMENT if piece.kind is Private.COMMENT else _TELLING)
        is_there = is_telling and squash(passage) in letters()
        if is_there and any(word not in public() for word in _WORD.findall(passage.casefold())):
            raise refusal(f"it would hold private matter: {piece.kind}s")


def _all_of(comparisons: Iterable[Comparison]) -> Iterator[str]:
    for document in (side for own in comparisons for side in (own.old, own.new) if side):
        yield from (document.path, *(own.text for own in document.tokens), *(own.text for own in document.set_aside))


def printable_letters(text: str) -> Counter[str]:
    """Those that come out of a PDF as they went in. Scripts that join or reorder their letters do not."""
    return Counter(letter for letter in squash(fold_shapes(text)) if not "\u0590" <= letter < "\u2e80")
