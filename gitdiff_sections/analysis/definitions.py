"""Which definitions changed, and what that reaches."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence, Set

from gitdiff_sections.model import Cause, Change, Definition, Edit, Finding, Op, Section, Severity, TermChange
from gitdiff_sections.text.glossary import Entry, Glossary, key_of
from gitdiff_sections.text.parties import bare
from gitdiff_sections.text.vocabulary import word_list
from gitdiff_sections.text.wording import places_of
from gitdiff_sections.text.words import keys, squash, stem_of, terms_of

_IDLE_WORDS = word_list("definitions.articles") | word_list("definitions.idle") | word_list("definitions.pronouns")
_OWN_NAMES = word_list("references.own")
_OFTEN = 3  # times
_LONGEST_NAME = 4  # words
_FEWEST_IN_PASSING, _FEWEST_REWRITTEN = 2, 4  # words that differ


def term_changes(changes: Sequence[Change], old: Sequence[Section], new: Sequence[Section]) -> tuple[TermChange, ...]:
    """Each definition is matched by its term, wherever it stands."""
    edits = [
        edit for c in changes for edit in c.edits if edit.op is not Op.EQUAL and edit.cause is not Cause.RENUMBERED
    ]
    if not any(change.notable for change in changes):
        return ()
    before, after = Glossary(old), Glossary(new)
    heirs = {key: after.namesake(key) for key in before.entries}
    pairs = [(before.entries[key], after.entries[heir] if heir else []) for key, heir in heirs.items()]
    pairs += [([], entries) for key, entries in after.entries.items() if key not in heirs.values()]
    gone = [entries[0].definition.term for entries, successors in pairs if not successors]
    after = Glossary(new, gone) if gone else after
    retitled = {section.index for change in changes if change.retitled for section in change.old}
    found = []
    for was, now in pairs:
        if _wordings(was) == _wordings(now):
            continue
        own = [edit for edit in edits if _touches(edit, was, now)]
        # Without an edit, the wording stayed and was only read in another way.
        if own or (not now and was[0].section.index in retitled):
            term = (now or was)[0].definition.term
            a, b = (tuple(entry.definition for entry in side) for side in (was, now))
            in_old, in_new = (tuple(dict.fromkeys(entry.section.index for entry in side)) for side in (was, now))
            found.append(TermChange(term, a, b, in_old, in_new, after.uses(key_of(term)), tuple(own)))
    return tuple(found)


def _wordings(entries: Sequence[Entry]) -> set[tuple[str, ...]]:
    return {keys(token for token in entry.tokens if not token.label) for entry in entries}


def _touches(edit: Edit, old: Sequence[Entry], new: Sequence[Entry]) -> bool:
    entries, span = (old, edit.old_span) if edit.op is Op.DELETE else (new, edit.new_span)
    return any(span.start < own.span.stop and own.span.start < span.stop for _, own in entries)


def definition_findings(
    terms: Sequence[TermChange], changes: Sequence[Change], old: Sequence[Section], new: Sequence[Section]
) -> Iterator[Finding]:
    """One for each definition, though it may give several names."""
    told = set()
    idle = _IDLE_WORDS | _renamed_words(changes) if terms else set()
    for term in terms:
        if not term.old or not term.uses or (term.old[0].span, bool(term.new)) in told:
            continue
        if term.term.isupper() and term.old[0].is_in_passing:  # it only abbreviates the name before it
            continue
        if term.term.casefold() in _OWN_NAMES and term.new and any(own.is_in_passing for own in term.new):
            continue  # this "Agreement": the words before it are only the document's title
        if term.new and _says_something_else(term, old, new, idle):
            # Clauses are named. Other definitions are, only if nothing else is reached.
            uses = [use for use in term.uses if not use.in_definition_of] or term.uses
            rule, message = "definition-changed", f'"{term.term}" changed; used in {places_of(uses, new)}'
            indices = term.old_sections, term.new_sections
        elif not term.new and not _is_still_explained(term.term, new):
            uses = [use for use in term.uses if not use.through]
            rule, message = (
                "undefined-term",
                f'"{term.term}" is no longer defined, but is used in {places_of(uses, new)}',
            )
            indices = (), tuple(dict.fromkeys(use.section for use in uses))
        else:
            continue
        position = term.new[0].span.start if term.new else term.uses[0].position
        told.add((term.old[0].span, bool(term.new)))
        yield Finding(rule, Severity.WARNING, message, *indices, term=term.term, position=position)


def _renamed_words(changes: Sequence[Change]) -> set[str]:
    """Those of names that came or went again and again, as when "this Agreement" becomes "these Terms"."""
    edits = (edit for change in changes if change.old and change.new for edit in change.edits if edit.rewords)
    counts = Counter(edit.text.strip() for edit in edits if edit.words <= _LONGEST_NAME and not edit.text.islower())
    return {word for text, count in counts.items() if count >= _OFTEN for word in key_of(text)}


def _says_something_else(term: TermChange, old: Sequence[Section], new: Sequence[Section], idle: Set[str]) -> bool:
    """Not for punctuation, capitals, a link, the order or the endings of its words, or a renaming."""

    def stems(definitions: Sequence[Definition], indices: Sequence[int], sections: Sequence[Section]) -> Counter[str]:
        holders = [
            (own, sections[index]) for own in definitions for index in indices if own.span.start in sections[index].span
        ]
        tokens = [token for own, section in holders for token in section.tokens_in(own.span) if token.is_wording]
        words = (part for word in terms_of(tokens) for part in bare(word).split("-"))
        return Counter(_stem(word) for word in words if word not in idle and word not in key_of(term.term))

    before, after = stems(term.old, term.old_sections, old), stems(term.new, term.new_sections, new)
    # Where a definition starts and ends is partly our guess, so only words that an edit touched count.
    edited = {_stem(part) for edit in term.edits for word in key_of(edit.text) for part in bare(word).split("-")}
    lost, gained = (edited.intersection(side) for side in (before - after, after - before))
    in_passing = [any(own.is_in_passing for own in side) for side in (term.old, term.new)]
    if len(term.old) != len(term.new) or in_passing[0] != in_passing[1]:  # one side has words that the other cannot
        return min(len(lost), len(gained)) >= _FEWEST_REWRITTEN
    if any(in_passing):  # it describes a thing: another name or figure is another thing, and other words are not
        names = {
            _stem(word.casefold())
            for edit in term.edits
            for word in re.findall(r"(?<=[a-z,] )[A-Z][a-z]+|\d+", edit.text)
        }
        is_extended = not (lost and gained) and len(lost | gained) >= _FEWEST_IN_PASSING
        return is_extended or not (names.isdisjoint(lost) and names.isdisjoint(gained))
    swapped = [
        [word for edit in term.edits if edit.op is op and edit.rewords for word in edit.text.split() if word.istitle()]
        for op in (Op.DELETE, Op.INSERT)
    ]
    return bool(lost or gained) or (
        swapped[0] != swapped[1] and sorted(swapped[0]) == sorted(swapped[1])
    )  # two parties swapped


def _stem(word: str) -> str:
    return word if word[:1].isdigit() else stem_of(re.sub(r"(?<=\w{3})(?:ing|ed|s)$", "", word))


def _is_still_explained(term: str, sections: Sequence[Section]) -> bool:
    """In a way that we do not take for a definition: it heads a section, or stands in quotes or brackets."""
    set_off = re.compile(rf"[\"“„«(（]\s?{re.escape(term)}[.,]?\s?[\"”“»)）]")
    return any(
        squash(re.sub(r"^\w\. ", "", section.own_title)) == squash(term) or set_off.search(section.text)
        for section in sections
    )
