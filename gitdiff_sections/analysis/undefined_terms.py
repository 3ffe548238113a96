"""Phrases that are written like defined terms and are not, or are no longer."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from gitdiff_sections.model import Change, Finding, Kind, Op, Section, Severity, TermChange, Token, Use, spell
from gitdiff_sections.text.glossary import Glossary, borrows_terms, forms_of, key_of
from gitdiff_sections.text.parties import ROLES
from gitdiff_sections.text.vocabulary import phrase_pattern, word_list
from gitdiff_sections.text.wording import places_of
from gitdiff_sections.text.words import squash

_DETERMINERS = word_list("definitions.determiners")
_HEADS = frozenset(form for head in word_list("definitions.heads") for form in forms_of(head))
_HEADS_FIRST = word_list("definitions.before_heads")
_PLAIN_NAMES = ROLES | word_list("definitions.pronouns") | word_list("references.own")
_JOINTS = ("&", "of")  # "Terms of Service"
_FEWEST_DEFINITIONS = 3  # besides those in passing; with fewer, capitals are a matter of style
_LONGEST = 4  # words; a longer phrase is the name of a law or of an office


def new_undefined_terms(changes: Sequence[Change], old: Sequence[Section], new: Sequence[Section]) -> Iterator[Finding]:
    """Those that the old version did not have at all."""
    edited = {edit.new_section for change in changes for edit in change.edits if edit.op is Op.INSERT}
    found = _undefined(new, [section for section in new if section.index in edited])
    if not found:
        return iter(())
    mentioned, defined = Glossary(old, list(found)).mentions, Glossary(old)

    def is_new(term: str) -> bool:
        return not mentioned.get(key_of(term)) and not defined.namesake(key_of(term))

    return _findings({term: uses for term, uses in found.items() if is_new(term)}, new, "is new, and is not defined")


def undefined_terms(sections: Sequence[Section]) -> Iterator[Finding]:
    return _findings(_undefined(sections, sections), sections, "is not defined")


def _findings(found: dict[str, list[Use]], sections: Sequence[Section], fault: str) -> Iterator[Finding]:
    for term, uses in found.items():
        message = f'"{term}" {fault}; used in {places_of(uses, sections)}'
        indices = tuple(dict.fromkeys(use.section for use in uses))
        yield Finding(
            "undefined-term", Severity.WARNING, message, new_sections=indices, term=term, position=uses[0].position
        )


def _undefined(sections: Sequence[Section], among: Sequence[Section]) -> dict[str, list[Use]]:
    phrases = [(section, span) for section in among for span in _capitalised(section.words)]
    listed = {own.term for section in sections for own in section.definitions if not own.is_in_passing}
    if not phrases or len(listed) < _FEWEST_DEFINITIONS or borrows_terms(sections):
        return {}
    glossary = Glossary(sections)
    named = {squash(name) for section in sections for name in _names_in(section)}
    found: dict[str, list[Use]] = defaultdict(list)
    for section, span in phrases:
        words = section.words[span.start : span.stop]
        term = re.sub(r"['’]s$", "", spell(words))
        # "Customer Data" is plain if both words are terms, and so is "Monthly Fees" if "Fees" is one.
        phrase = section.words[span.start - 1 : span.stop]  # "Relevant" may be a term's first word
        ends_in_a_term = any(own.stop == len(phrase) for _, own in glossary.find(phrase))
        starts_a_term = any(own.startswith(f"{term} ") for own in glossary.terms.values())
        if not (ends_in_a_term or starts_a_term) and named.isdisjoint(forms_of(squash(term))):
            term = next((known for known in found if squash(known) in forms_of(squash(term))), term)
            found[term].append(Use(section.index, section.start + span.start, section.path))
    return found


def _names_in(section: Section) -> Iterator[str]:
    """A heading, a cell or a label explains itself, and so does what stands in quotes or before its short form."""
    yield section.own_title
    yield from re.findall(r"(?:^|[\n\t])(?:\S{1,5} )?([^\n\t.:]{1,60})(?=[\n\t.:]|$)", section.text)
    yield from re.findall(r'["“]([^"“”]{1,60})["”]', section.text)


def _capitalised(words: Sequence[Token]) -> Iterator[range]:
    """“the Termination Fee”, but not “the European Union”, nor what a link or a bracket explains."""
    for start in [at + 1 for at, word in enumerate(words[:-1]) if word.key.lower() in _DETERMINERS]:
        end = start
        while end < len(words) and _is_capitalised(words[end]) and words[end].gap == " ":
            end += 1
        if not 1 < end - start <= _LONGEST or (end < len(words) and _goes_on(words[end], words[end + 1 : end + 2])):
            continue
        if any(word.key.endswith("'s") for word in words[start : end - 1]):
            continue
        last = words[end - 1].key.lower().removesuffix("'s")
        if last in _HEADS or (words[start - 1].key.lower() in _HEADS_FIRST and words[start].key.lower() in _HEADS):
            yield range(start, end)


def _is_capitalised(word: Token) -> bool:
    """Not “GitHub” or “API”, which make a phrase a name."""
    return word.is_running_text and word.key[0].isupper() and all(part[1:].islower() for part in word.key.split("-"))


def _goes_on(word: Token, after: Sequence[Token]) -> bool:
    is_explained = word.kind is Kind.LINK or word.key == "("
    is_more_of_it = word.gap == " " and word.key[0].isupper()
    joins_another = word.key in _JOINTS and any(map(_is_capitalised, after))
    return is_explained or is_more_of_it or joins_another


def is_missed(term: TermChange, terms: Sequence[TermChange], sections: Sequence[Section]) -> bool:
    """Not if it is plain without a definition, as "you" and "Customer" are, or lives on in a longer term."""
    name = term.term.casefold()
    is_plain = term.term.islower() or name in _PLAIN_NAMES
    lives_on = any(own.new and not own.old and own.term.casefold().endswith(f" {name}") for own in terms)
    if is_plain or lives_on or _is_put_otherwise(term, sections):
        return False
    return not (borrows_terms(sections) or _is_still_explained(term.term, sections))


def _is_put_otherwise(term: TermChange, sections: Sequence[Section]) -> bool:
    """“"Crate" means …” became “Crate is …”: its words stay, and the term opens a paragraph."""
    own, lost = term.old[0], {at for edit in term.edits if edit.loses for at in edit.old_span}
    keeps_its_words = not own.is_in_passing and len(lost.intersection(own.span)) < len(own.span) / 2
    opening = re.compile(rf"(?m)^{re.escape(term.term)}\s+\w")
    return keeps_its_words and any(opening.search(section.text) for section in sections)


def _is_still_explained(term: str, sections: Sequence[Section]) -> bool:
    """In a way that we do not take for a definition: it heads a section, is set off, or points elsewhere."""
    name, elsewhere = re.escape(term), phrase_pattern("definitions.elsewhere")
    set_off = re.compile(rf"[\"“„«(（]\s?{name}[.,]?\s?[\"”“»)）]|{name},? \(?(?:{elsewhere})")
    return any(
        squash(re.sub(r"^\w\. ", "", section.own_title)) == squash(term) or set_off.search(section.text)
        for section in sections
    )
