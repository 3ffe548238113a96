"""Terms that were replaced throughout, such as "Vendor" by "Supplier"."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import filterfalse, pairwise

from gitdiff_sections.analysis.facts import is_meaningful
from gitdiff_sections.model import (
    Cause,
    Change,
    Edit,
    Finding,
    Highlight,
    HighlightKind,
    Op,
    ReplacedTerm,
    Section,
    Severity,
    Status,
)
from gitdiff_sections.text.glossary import Glossary, key_of
from gitdiff_sections.text.parties import named_parties, party_named
from gitdiff_sections.text.tokenise import split_words
from gitdiff_sections.text.vocabulary import SMALL_WORDS, phrase_pattern
from gitdiff_sections.text.wording import short_name, some_of
from gitdiff_sections.text.words import keys

_FEWEST = 3  # replacements; two may be a coincidence
_LONGEST = 4  # words
_MOST_NAMED = 8  # places where the old term was left

_ARTICLE = re.compile(rf"^(?:(?:{phrase_pattern('small_words')}) (?=\w)|\w['’](?=\w\w))+", re.I)

Replacement = tuple[str, str]


def fold_replaced_terms(changes: Sequence[Change]) -> tuple[tuple[Change, ...], tuple[ReplacedTerm, ...]]:
    """The changes, with those marked in which nothing else happened, and the terms."""
    spellings: dict[Replacement, Counter[Replacement]] = defaultdict(Counter)
    for change in changes:
        for old, new in _replacements(change.all_edits):
            spellings[_term(old, new)][_stems(old, new)] += 1
    one_way = {(old, new): found for (old, new), found in spellings.items() if (new, old) not in spellings}
    frequent = {term: found for term, found in one_way.items() if found.total() >= _FEWEST}
    if not frequent:
        return tuple(changes), ()
    old_words = [word for change in changes for section in change.old for word in section.words]
    known = named_parties(old_words)
    parties = set(filter(None, (party_named(key, known) for key in set(keys(old_words)))))
    new_sections = sorted((section for change in changes for section in change.new), key=lambda section: section.index)
    terms = {}
    for term, found in frequent.items():
        old, new = found.most_common(1)[0][0]
        left = [section.index for section in new_sections for _ in _occurrences(old, section)]
        # One party in the place of another is a change of substance, however often it is made.
        is_other_party = party_named(new, parties) and old.lower() != new.lower()
        if len(left) < found.total() and not is_other_party:
            terms[term] = ReplacedTerm(old, new, found.total(), tuple(dict.fromkeys(left)))
    most_frequent_first = sorted(terms.values(), key=lambda term: term.count, reverse=True)
    return tuple(_folded(change, terms) for change in changes), tuple(most_frequent_first)


def left_behind_findings(
    terms: Sequence[ReplacedTerm], old: Sequence[Section], new: Sequence[Section]
) -> Iterator[Finding]:
    """For defined terms and names only: a drafter who swaps a common word may well mean to keep it elsewhere."""
    before, after = Glossary(old), Glossary(new)
    for term in terms:
        key = key_of(term.old)
        if term.old.islower() or key == key_of(term.new) or after.namesake(key):
            continue
        if not before.namesake(key) and not _is_a_name(term.old, old):
            continue
        left = [index for index in term.left_in if _stands_alone(term, new[index])]
        if places := [short_name(new[index]) for index in left]:
            message = f'"{term.old}" was replaced by "{term.new}", but is left in {some_of(places, _MOST_NAMED)}'
            yield Finding("term-left-behind", Severity.WARNING, message, new_sections=tuple(left))


def _is_a_name(text: str, sections: Sequence[Section]) -> bool:
    """It has a capital wherever it stands, and it does stand inside a sentence."""
    whole = " ".join(section.text for section in sections)
    is_inside = re.search(rf"[a-z,] {re.escape(text)}\b", whole)
    is_also_common = re.search(rf"(?<![\w./@-]){re.escape(text.lower())}(?![\w./@-]\w)\b", whole)
    return text[0].isupper() and bool(is_inside) and not is_also_common


def _stands_alone(term: ReplacedTerm, section: Section) -> bool:
    """Not as a part of the new term or of a longer name."""
    text = f"{section.own_title}\n{section.text}".replace(term.new, "")
    forms = "|".join(map(re.escape, {term.old, term.old.upper()}))
    return bool(re.search(rf"(?<![\w/.-])(?:{forms})s?(?![\w-]|\.\w| [A-Z][a-z])", text))


def _replacements(edits: Sequence[Edit]) -> Iterator[Replacement]:
    for old, new in pairwise(edits):
        if old.op is Op.DELETE and new.op is Op.INSERT and _is_term(old) and _is_term(new):
            yield " ".join(old.text.split()), " ".join(new.text.split())


def _is_term(edit: Edit) -> bool:
    """A "shall" that became "may" everywhere is no mere term: it must never be folded away."""
    if not edit.rewords or not 0 < edit.words <= _LONGEST or len(edit.text.strip()) < 2:
        return False
    words = keys(split_words(edit.text))
    return not any(map(is_meaningful, words)) and not SMALL_WORDS.issuperset(word.lower() for word in words)


def _stems(old: str, new: str) -> Replacement:
    """Without an article, and without a "'s" or a plural "s" that both have."""
    old, new = (_ARTICLE.sub("", text) for text in (old, new))
    for pattern in (r"['’]s$", r"(?<=\w\w)s$"):
        if re.search(pattern, old, re.I) and re.search(pattern, new, re.I):
            old, new = (re.sub(pattern, "", text, flags=re.I) for text in (old, new))
    return old, new


def _term(old: str, new: str) -> Replacement:
    old, new = _stems(old, new)
    return (old, new) if old.lower() == new.lower() else (old.lower(), new.lower())


def _occurrences(term: str, section: Section) -> list[str]:
    text = f"{section.own_title} {section.text}"
    forms = "|".join(re.escape(form) for form in {term, term.upper()} if form in text)
    return re.findall(rf"(?<![\w-])(?:{forms})s?(?![\w-])", text) if forms else []


def _folded(change: Change, terms: dict[Replacement, ReplacedTerm]) -> Change:
    edits = change.all_edits
    replaced = sum(_term(old, new) in terms for old, new in _replacements(edits))
    if not replaced:
        return change
    others = sum(edit.op is not Op.EQUAL and edit.cause is not Cause.RENUMBERED for edit in edits) - 2 * replaced

    def is_replaced_party(highlight: Highlight) -> bool:
        return highlight.kind is HighlightKind.PARTY and _term(highlight.old, highlight.new) in terms

    highlights = tuple(filterfalse(is_replaced_party, change.highlights))
    is_plain = change.status in (Status.MODIFIED, Status.UNCHANGED) and not (others or highlights or change.moved)
    return replace(change, highlights=highlights, only_replaced_terms=is_plain)
