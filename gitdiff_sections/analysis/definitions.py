"""Which definitions changed, and what that reaches."""

from collections.abc import Iterator, Sequence

from gitdiff_sections.analysis.redefinitions import idle_words, says_something_else
from gitdiff_sections.analysis.undefined_terms import is_missed
from gitdiff_sections.model import Cause, Change, Definition, Edit, Finding, Op, Section, Severity, TermChange
from gitdiff_sections.text.glossary import Entry, Glossary, key_of
from gitdiff_sections.text.vocabulary import word_list
from gitdiff_sections.text.wording import places_of
from gitdiff_sections.text.words import keys

_OWN_NAMES = word_list("references.own")


def term_changes(changes: Sequence[Change], old: Sequence[Section], new: Sequence[Section]) -> tuple[TermChange, ...]:
    """Each definition is matched by its term, wherever it stands."""
    if not any(change.notable for change in changes):
        return ()
    edits = [edit for change in changes for edit in change.edits if edit.op is not Op.EQUAL]
    edits = [edit for edit in edits if edit.cause is not Cause.RENUMBERED]
    after = Glossary(new)
    pairs = _paired(Glossary(old), after)
    if gone := [was[0].definition.term for was, now in pairs if not now]:
        after = Glossary(new, gone)  # so that their uses are still found
    retitled = {section.index for change in changes if change.retitled for section in change.old}
    found = []
    for was, now in pairs:
        if _wordings(was) == _wordings(now):
            continue
        own = tuple(edit for edit in edits if _touches(edit, was, now))
        # Without an edit, the wording stayed and was only read in another way.
        if own or (not now and was[0].section.index in retitled):
            term = (now or was)[0].definition.term
            definitions = _definitions(was), _definitions(now)
            found.append(TermChange(term, *definitions, _sections(was), _sections(now), after.uses(key_of(term)), own))
    return tuple(found)


def _paired(old: Glossary, new: Glossary) -> list[tuple[list[Entry], list[Entry]]]:
    """The entries of each term in both versions."""
    successors = {key: new.namesake(key) for key in old.entries}
    known = [(old.entries[key], new.entries[successor] if successor else []) for key, successor in successors.items()]
    return known + [([], entries) for key, entries in new.entries.items() if key not in successors.values()]


def _definitions(entries: Sequence[Entry]) -> tuple[Definition, ...]:
    return tuple(entry.definition for entry in entries)


def _sections(entries: Sequence[Entry]) -> tuple[int, ...]:
    return tuple(dict.fromkeys(entry.section.index for entry in entries))


def _wordings(entries: Sequence[Entry]) -> set[tuple[str, ...]]:
    return {keys(token for token in entry.tokens if not token.label) for entry in entries}


def _touches(edit: Edit, old: Sequence[Entry], new: Sequence[Entry]) -> bool:
    entries, span = (old, edit.old_span) if edit.op is Op.DELETE else (new, edit.new_span)
    return any(span.start < own.span.stop and own.span.start < span.stop for _, own in entries)


def definition_findings(
    terms: Sequence[TermChange], changes: Sequence[Change], old: Sequence[Section], new: Sequence[Section]
) -> Iterator[Finding]:
    """One for each definition, though it may give several names."""
    reported = set()
    idle = idle_words(changes) if terms else set()
    for term in terms:
        if not term.old or not term.uses or (term.old[0].span, bool(term.new)) in reported:
            continue
        if term.term.isupper() and term.old[0].is_in_passing:  # it only abbreviates the name before it
            continue
        if term.term.casefold() in _OWN_NAMES and term.new and any(own.is_in_passing for own in term.new):
            continue  # this "Agreement": the words before it are only the document's title
        if term.new and says_something_else(term, old, new, idle):
            # Clauses are named. Other definitions are, only if nothing else is reached.
            uses = [use for use in term.uses if not use.in_definition_of] or term.uses
            rule, message = (
                "definition-changed",
                f'the definition of "{term.term}" changed; it is used in {places_of(uses, new)}',
            )
            indices = term.old_sections, term.new_sections
        elif not term.new and is_missed(term, terms, new):
            uses = [use for use in term.uses if not use.through]
            rule = "undefined-term"
            message = f'"{term.term}" is no longer defined, but is used in {places_of(uses, new)}'
            indices = (), tuple(dict.fromkeys(use.section for use in uses))
        else:
            continue
        position = term.new[0].span.start if term.new else term.uses[0].position
        reported.add((term.old[0].span, bool(term.new)))
        yield Finding(rule, Severity.WARNING, message, *indices, term=term.term, position=position)
