"""Whether an edited definition says something else, or the same in other words."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence, Set
from itertools import groupby, pairwise, product

from gitdiff_sections.model import Change, Definition, Edit, Op, Section, TermChange, Token, spell
from gitdiff_sections.text.glossary import forms_of, key_of
from gitdiff_sections.text.parties import bare
from gitdiff_sections.text.vocabulary import CONJUNCTIONS, phrase_pattern, word_list
from gitdiff_sections.text.words import stem_of, terms_of

_IDLE_WORDS = word_list("definitions.articles") | word_list("definitions.idle") | word_list("definitions.pronouns")
_NAME_OR_FIGURE = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+|\d+")
_FILLED_REFERENCE = re.compile(r"[<\[].*[a-z] [a-z].*[>\]] \d+(?:\.\d+)+")
_EXAMPLE = re.compile(rf"\b(?:{phrase_pattern('definitions.illustrating')}),? ([^,;()]*)$")
_LIMITING = word_list("definitions.limiting") | word_list("highlights.negations")
_LONGEST_EXAMPLE = 10  # words and marks
_NEAR_ITS_NAME = 15  # words and marks
_OFTEN, _VERY_OFTEN = 3, 8  # times, for a name with a capital and for one without
_SEVERAL = 2  # places
_LONGEST_NAME = 4  # words
_FEWEST_IN_PASSING, _FEWEST_REWRITTEN = 2, 4  # words that differ


def idle_words(changes: Sequence[Change]) -> set[str]:
    """With those of names that came or went again and again, as when "this Agreement" becomes "these Terms"."""
    edits = (edit for change in changes if change.old and change.new for edit in change.edits if edit.rewords)
    counts = Counter(edit.text.strip() for edit in edits if edit.words <= _LONGEST_NAME)
    often = (text for text, count in counts.items() if count >= (_VERY_OFTEN if text.islower() else _OFTEN))
    return {*_IDLE_WORDS, *(word for text in often for word in key_of(text))}


def says_something_else(term: TermChange, old: Sequence[Section], new: Sequence[Section], idle: Set[str]) -> bool:
    """Not for punctuation, capitals, a link, the order or the endings of its words, or a renaming."""
    ignored = {*idle, *key_of(term.term)}
    before = _stems(term.old, [old[index] for index in term.old_sections], ignored)
    after = _stems(term.new, [new[index] for index in term.new_sections], ignored)
    # Where a definition starts and ends is partly our guess, so only words that an edit touched count.
    edits = [edit for edit in term.edits if _is_surely_part(edit, term, old, new)]
    edited = {_stem(part) for edit in edits for part in _word_parts(key_of(edit.text)) if _says_anything(part)}
    lost, gained = edited.intersection(before - after), edited.intersection(after - before)
    was_in_passing = any(definition.is_in_passing for definition in term.old)
    is_in_passing = any(definition.is_in_passing for definition in term.new)
    if _fills_a_reference(edits) or (was_in_passing and is_in_passing and _only_moved_its_name(term)):
        return False
    if len(term.old) != len(term.new) or was_in_passing != is_in_passing:  # one side has words that the other cannot
        return min(len(lost), len(gained)) >= _FEWEST_REWRITTEN
    if is_in_passing:
        return not _is_recast(term) and _describes_another_thing(edits, lost, gained)
    only_joins_otherwise = not (lost and gained) and lost | gained <= CONJUNCTIONS  # as when a list gets full stops
    return not only_joins_otherwise or _swaps_names(edits)


def _is_recast(term: TermChange) -> bool:
    """Words went and came in several places, so that we cannot tell which of them the name stands for."""
    places = Counter(edit.op for edit in term.edits if edit.rewords and edit.words)
    has_a_figure = any(map(str.isdigit, "".join(edit.text for edit in term.edits if edit.words)))
    return min(places[Op.DELETE], places[Op.INSERT]) >= _SEVERAL and not has_a_figure


def _only_moved_its_name(term: TermChange) -> bool:
    """The brackets that give it were struck in one place, and stand in another."""
    return any(edit.op is Op.DELETE and term.old[0].span.stop - 1 in edit.old_span for edit in term.edits)


def _fills_a_reference(edits: Sequence[Edit]) -> bool:
    """A drafter's note, such as "[clause on fees]", gave way to the number of that clause."""
    return bool(_FILLED_REFERENCE.fullmatch(" ".join(edit.text.strip() for edit in edits)))


def _is_surely_part(edit: Edit, term: TermChange, old: Sequence[Section], new: Sequence[Section]) -> bool:
    """Not in an example, in a paragraph after the definition's own, or far from a name that is given in passing."""
    is_old = edit.op is Op.DELETE
    span, index = (edit.old_span, edit.old_section) if is_old else (edit.new_span, edit.new_section)
    for own in term.old if is_old else term.new:
        if index is None or span.stop <= own.span.start or own.span.stop <= span.start:
            continue
        section = (old if is_old else new)[index]
        up_to_its_end = section.tokens_in(range(max(own.span.start, span.stop - _LONGEST_EXAMPLE), span.stop))
        if _ends_in_an_example(up_to_its_end, edit):
            return False
        if own.is_in_passing:
            return own.span.stop - span.stop <= _NEAR_ITS_NAME
        before = section.tokens_in(range(own.span.start, span.start + 1))
        return not any(word.key == "." and after.gap == "\n" and not after.label for word, after in pairwise(before))
    return False


def _ends_in_an_example(words: Sequence[Token], edit: Edit) -> bool:
    """All of the edit lies in it, and it sets no limit."""
    found = _EXAMPLE.search(spell(words))
    if not found or not found[1].endswith(edit.text.strip()):
        return False
    return _LIMITING.isdisjoint(found[1].split()) and not any(map(str.isdigit, found[1]))


def _says_anything(word: str) -> bool:
    return len(word) > 1 or not word.isascii() or word.isdigit()


def _stems(definitions: Sequence[Definition], sections: Sequence[Section], ignored: Set[str]) -> Counter[str]:
    stems: Counter[str] = Counter()
    for definition, section in product(definitions, sections):
        if definition.span.start in section.span:
            words = terms_of([token for token in section.tokens_in(definition.span) if token.is_wording])
            plurals = {form for word in set(words) for form in forms_of(word) if len(form) > len(word)}
            words = [word for word, _ in groupby(words) if word not in plurals]  # "entity or entities", "the the"
            stems.update(_stem(part) for part in _word_parts(words) if part not in ignored)
    return stems


def _word_parts(words: Iterable[str]) -> list[str]:
    return [part for word in words for part in bare(word).split("-")]


def _describes_another_thing(edits: Sequence[Edit], lost: Set[str], gained: Set[str]) -> bool:
    """For a definition in passing: another name or figure is another thing, and other words are not."""
    names = {_stem(word.casefold()) for edit in edits for word in _NAME_OR_FIGURE.findall(edit.text)}
    only_grew_or_shrank = not lost or not gained
    if only_grew_or_shrank and len(lost | gained) >= _FEWEST_IN_PASSING:
        return True
    return not names.isdisjoint(lost | gained)


def _swaps_names(edits: Sequence[Edit]) -> bool:
    """As when two parties change places."""

    def names(op: Op) -> list[str]:
        text = " ".join(edit.text for edit in edits if edit.op is op and edit.rewords)
        return [word for word in text.split() if word.istitle()]

    deleted, inserted = names(Op.DELETE), names(Op.INSERT)
    return deleted != inserted and sorted(deleted) == sorted(inserted)


def _stem(word: str) -> str:
    return word if word[:1].isdigit() else stem_of(re.sub(r"(?<=\w{3})(?:ing|ed|s)$", "", word))
