"""The few words by which a highlight shows what shifted."""

from gitdiff_sections.analysis.rewordings import Passage, Rewording
from gitdiff_sections.model import count_words, spell
from gitdiff_sections.text.vocabulary import SMALL_WORDS
from gitdiff_sections.text.words import is_ideographic

_LONGEST = 12  # words
_LEAD = 4  # of those, before the cue
_TERSE = 2  # words; so few say little without their neighbour


def quote_edit(rewording: Rewording, edit: int, old_cue: range | None, new_cue: range | None) -> tuple[str, str]:
    """Both sides of an edit, with the whole of each cue. A terse one gets its neighbour: “breach → material breach”."""
    sides = (rewording.old, old_cue), (rewording.new, new_cue)
    left = max([0, *(passage.edits[edit].start - cue.start for passage, cue in sides if cue)])
    right = max([0, *(cue.stop - passage.edits[edit].stop for passage, cue in sides if cue)])
    (fewest, _), (most, longer) = sorted(
        ((count_words(passage.side[passage.edits[edit]]), passage) for passage, _ in sides), key=lambda own: own[0]
    )
    if not fewest and most + left + right <= _TERSE:
        own = longer.edits[edit]
        if reach := _reach(longer, range(own.stop + right, longer.span.stop)):
            right += reach
        else:
            left += _reach(longer, range(own.start - left - 1, longer.span.start - 1, -1))
    old, new = (
        _quote(passage, range(passage.edits[edit].start - left, passage.edits[edit].stop + right), cue)
        for passage, cue in sides
    )
    return old, new


def quote_sentence(passage: Passage, cue: range) -> str:
    return _quote(passage, passage.sentence_at(cue.start), cue)


def _reach(passage: Passage, positions: range) -> int:
    """How many of these words it takes to come to one that says something. None do, if a mark comes first."""
    for count, at in enumerate(positions, 1):
        word = passage.side.words[at]
        if not word.counts:
            break
        if word.key.lower() not in SMALL_WORDS and (count > 1 or not is_ideographic(word.key[0])):
            return count
    return 0


def _quote(passage: Passage, span: range, cue: range | None) -> str:
    words = passage.side.words
    places = [at for at in span if at in passage.span and words[at].counts and words[at].is_wording]
    if not places:
        return ""
    longest = 2 * _LONGEST if is_ideographic(words[places[0]].key[0]) else _LONGEST
    ahead = sum(at < cue.start for at in places) if cue else 0
    first = ahead - _LEAD if len(places) > longest and ahead > _LEAD + 1 else 0
    shown = places[first : first + longest]
    text = " ".join(spell(word for word in words[shown[0] : shown[-1] + 1] if word.is_wording).split())
    return f"{'… ' if first else ''}{text}{' …' if shown[-1] < places[-1] else ''}"
