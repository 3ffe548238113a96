"""Find the edits that shift risk without a figure: by the kind of their words, or by their place in the sentence."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence, Set
from typing import NamedTuple

from gitdiff_sections.analysis.quotes import quote_edit
from gitdiff_sections.analysis.rewordings import Passage, Rewording
from gitdiff_sections.model import Highlight, HighlightKind, count_words
from gitdiff_sections.text.cues import Cue, find_cues, gravity_of
from gitdiff_sections.text.force import force_alone, force_of
from gitdiff_sections.text.parties import ROLES, party_named
from gitdiff_sections.text.vocabulary import CONJUNCTIONS, MODALS, SMALL_WORDS, phrase_pattern, word_list
from gitdiff_sections.text.words import stem_of, terms_of

_OPENERS = word_list("qualifiers.openers")
_ASIDES = word_list("qualifiers.asides")
_ALTERNATIVES = word_list("definitions.either") | _ASIDES
_EVERYONE = CONJUNCTIONS | word_list("qualifiers.everyone")
_ENDINGS = tuple(word_list("qualifiers.endings"))
_QUANTIFIERS = word_list("qualifiers.quantifiers")
_STAKES = word_list("qualifiers.stakes")
_BINDING = word_list("highlights.binding")
_STOP_WORDS = word_list("stop_words")
_GRAMMAR = SMALL_WORDS | word_list("verbs") | word_list("definitions.pronouns")
_FILLING = (_GRAMMAR | _ASIDES) - word_list("highlights.negations")
_NAMING = phrase_pattern("definitions.also") + "|" + phrase_pattern("definitions.articles")
_ONLY_A_NAME = re.compile(rf'\((?:(?:{_NAMING}),? )*["“][^()]*["”]\)')  # (together, the "Goods")
_ACROSS_BRACKETS = re.compile(r"[^(]*\).*\(")
_FEW_EDITS, _WORDS_AN_EDIT = 4, 50  # in a clause
_MOST_EDITS = 3  # in a sentence
_FEWEST_TELLING = 2  # words of an edit, besides stop words
_SHORT = 7  # words of an edit
_OPENING = 3  # words of a longer one, which say what it does


class _Edit(NamedTuple):
    """Seen from one version."""

    passage: Passage
    span: range
    terms: list[str]
    replaced: list[str]  # the terms of the other version
    cue: Cue | None  # the gravest of those whose effect the other version has less often

    @property
    def lead(self) -> int:
        """How many of its words stand before its cue."""
        return count_words(self.passage.side.words[self.span.start : self.cue.span.start]) if self.cue else 0

    @property
    def is_in_a_promise(self) -> bool:
        """Or in a statement about a party, which needs no "shall" to be a warranty: "The Seller has no debts"."""
        at = self.span.start if self.span else self.passage.span.start
        opening = terms_of(self.passage.side[self.passage.sentence_at(at)])[:2]
        return any(party_named(term, ROLES) for term in set(opening) - _GRAMMAR) or self.passage.binds_at(at)


class Setting(NamedTuple):
    """What else changed in a clause."""

    is_redrafted: bool  # it has more than a few edits, and they are not far apart
    went: set[frozenset[str]]  # the stems of each short edit
    came: set[frozenset[str]]


def setting_of(clause: Sequence[Rewording]) -> Setting:
    def short_edits(passages: Iterable[Passage]) -> set[frozenset[str]]:
        edits = (passage.terms(at) for passage in passages for at in range(len(passage.edits)))
        return {frozenset(map(stem_of, terms)) for terms in edits if len(terms) <= _SHORT}

    edits = sum(len(rewording.worded_edits) for rewording in clause)
    is_redrafted = edits > max(_FEW_EDITS, len(clause[0].draft.new.words) / _WORDS_AN_EDIT)
    return Setting(is_redrafted, short_edits(own.old for own in clause), short_edits(own.new for own in clause))


def qualifiers(rewording: Rewording, setting: Setting) -> dict[int, Highlight]:
    """By edit, in a sentence that both versions have.

    Amid many edits, a word that came may only stand for one that went. So the fewer they are, the less proof it takes.
    """
    old, new, edits = rewording.old, rewording.new, rewording.worded_edits
    old_cues, new_cues = (list(find_cues(own.side.words, own.span)) for own in (old, new))
    went = _surplus(old, old_cues, new_cues, setting.came)
    came = _surplus(new, new_cues, old_cues, setting.went)
    is_one_of_few, is_alone = (not setting.is_redrafted and len(edits) <= most for most in (_MOST_EDITS, 1))
    found = {}
    for at in edits:
        if _ONLY_A_NAME.fullmatch(old.text(old.edits[at]) + new.text(new.edits[at])):
            continue
        was = _Edit(old, old.edits[at], old.terms(at), new.terms(at), went.get(at))
        now = _Edit(new, new.edits[at], new.terms(at), old.terms(at), came.get(at))
        if (
            any(map(_opens_with_its_cue, (was, now)))
            or _makes_it_one_sided(was)
            or (is_one_of_few and any(map(_is_made_for_its_cue, (was, now))))
            or (is_alone and (any(map(_is_placed_to_qualify, (was, now))) or _takes_the_force(was, new)))
        ):
            quotes = quote_edit(rewording, at, was.cue and was.cue.span, now.cue and now.cue.span)
            found[at] = Highlight(HighlightKind.QUALIFIER, *quotes, max(gravity_of(was.cue), gravity_of(now.cue)))
    return found


def _surplus(
    passage: Passage, own: Sequence[Cue], others: Sequence[Cue], elsewhere: Set[frozenset[str]]
) -> dict[int, Cue]:
    """The gravest cue in each edit, of the effects that the other version has less often.

    Not one whose words stand in an edit `elsewhere` in that version, for they only changed their place or their ending.
    Nor one that is still there, with a small word more or less: "grants to you", "grants you".
    """
    other_senses = _senses(others)
    senses = _senses(own) - other_senses
    found = {}
    for cue in sorted((cue for cue in reversed(own) if cue.sense in senses), key=gravity_of):
        if (edit := passage.edit_in(cue.span)) is not None:
            terms = set(terms_of(passage.side[cue.span])).intersection(passage.terms(edit))
            is_still_there = terms <= _FILLING and cue.sense in other_senses
            if not (is_still_there or (terms and any(set(map(stem_of, terms)) <= other for other in elsewhere))):
                found[edit] = cue
    return found


def _senses(cues: Sequence[Cue]) -> Counter[str]:
    """“Each of the parties” holds “the parties”, and is one all the same."""
    return Counter(sense for sense, _ in {(cue.sense, cue.span.stop) for cue in cues})


def _makes_it_one_sided(was: _Edit) -> bool:
    """One name stands for "either party". That takes further edits, wherever "the other" stood."""
    is_a_name = 0 < len(was.replaced) <= _OPENING and _EVERYONE.isdisjoint(was.replaced)
    is_mutual = was.cue is not None and was.cue.effect == "mutual" and len(was.terms) <= _SHORT
    return is_mutual and is_a_name and was.is_in_a_promise


def _opens_with_its_cue(edit: _Edit) -> bool:
    """It replaces nothing, and its cue has no everyday use."""
    cue = edit.cue
    if not cue or edit.replaced or cue.is_everyday or cue.is_a_bound or cue.span.stop > edit.span.stop:
        return False
    return edit.lead <= (_OPENING if cue.stands_alone else 0) and edit.is_in_a_promise


def _is_made_for_its_cue(edit: _Edit) -> bool:
    """It does not just happen to hold one."""
    cue, replaced = edit.cue, edit.replaced
    if not cue or (cue.effect == "mutual" and not _EVERYONE.isdisjoint(replaced)):  # "you and us"
        return False
    if cue.effect == "mutual" and not (replaced or edit.is_in_a_promise):  # "get to know each other"
        return False
    # A bound further in is about a figure of the edit's own: "signed by at least two directors".
    leads = edit.lead < (_OPENING - 1 if cue.is_a_bound and replaced else _OPENING) or len(edit.terms) <= _SHORT
    if cue.is_everyday:
        is_one_more_case = not _ALTERNATIVES.isdisjoint(edit.terms[: edit.lead])  # "or if"
        is_a_rule = not _BINDING.isdisjoint(edit.terms)  # of its own, which the cue belongs to
        return leads and len(replaced) <= 1 and not (is_one_more_case or is_a_rule) and edit.is_in_a_promise
    if cue.is_grave:
        return cue.stands_alone or (leads and len(replaced) <= _SHORT)
    is_pointed = len(edit.terms) <= _SHORT or (cue.stands_alone and not edit.lead) or edit.is_in_a_promise
    return is_pointed and (cue.stands_alone or (leads and len(replaced) <= _OPENING))


def _is_placed_to_qualify(edit: _Edit) -> bool:
    """Whatever they are, some words narrow or widen a promise just by coming or going."""
    terms, span, words = edit.terms, edit.span, edit.passage.side.words
    # "will work towards ensuring" only adds to "shall ensure".
    only_adds = all(
        any(term.startswith(word[: max(3, len(word) - 1)]) for term in terms) for word in set(edit.replaced) - MODALS
    )
    if (
        len(set(terms) - MODALS) <= len(set(edit.replaced) - MODALS)
        or not only_adds
        or not _ASIDES.isdisjoint(terms[:_OPENING])
    ):
        return False
    if not edit.is_in_a_promise or _ACROSS_BRACKETS.match(edit.passage.text(span)):
        return False
    sentence = edit.passage.sentence_at(span.start)
    before, after = terms_of(words[sentence.start : span.start]), terms_of(words[span.stop : sentence.stop])
    if len(terms) <= _OPENING and not CONJUNCTIONS.isdisjoint(terms):  # one more in a list
        return any(party_named(term, ROLES) or term in _STAKES for term in terms)
    if before and not after and len(set(terms) - _STOP_WORDS) >= _FEWEST_TELLING and _BINDING.isdisjoint(terms):
        return True  # what is hung on the end of a promise seldom only explains it
    if terms[0] in CONJUNCTIONS or terms[-1] in CONJUNCTIONS:
        return False
    if len(terms) <= _OPENING and SMALL_WORDS.isdisjoint(terms) and not _STAKES.isdisjoint(after[:1]):
        return True  # "foreseeable losses"
    if len(terms) == 1:
        is_a_modifier = terms[0].endswith(_ENDINGS) or not _QUANTIFIERS.isdisjoint(before[-1:])  # "any major defect"
        return is_a_modifier and terms[0] not in _GRAMMAR and words[span.start].key.islower()
    follows_a_modal = not MODALS.isdisjoint([*before[-1:], terms[0]])  # "shall do what it can to"
    is_an_adjunct = len(terms) >= _OPENING and terms[0] in _OPENERS  # "during office hours"
    edges = words[max(0, span.start - 1) : span.start + 1], words[span.stop - 1 : span.stop + 1]
    commas = sum(any(word.key == "," for word in edge) for edge in edges)
    is_a_rider = commas >= (2 if before and after else 1)  # ", weather permitting,"
    return follows_a_modal or is_an_adjunct or is_a_rider


def _takes_the_force(was: _Edit, new: Passage) -> bool:
    """The sentence binds nobody any more: "anticipates" for "guarantees". "is" for "shall be" is only a style."""
    new_stems = {stem_of(term) for term in set(was.replaced) - _GRAMMAR - _ASIDES}
    says_something = not new_stems <= set(map(stem_of, was.terms))
    if not (says_something and 0 < len(was.terms) <= _OPENING and len(was.replaced) <= _SHORT):
        return False
    terms = set(terms_of(new.words))
    return bool(force_alone(was.passage.words)) and _BINDING.isdisjoint(terms) and not force_of(new.words, terms)
