"""Find each section's definitions: in a list, a table or a glossary, or in passing."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, takewhile, zip_longest

from gitdiff_sections.model import Definition, Node, NodeKind, Section, Token, spell, walk
from gitdiff_sections.model.hierarchy import parents
from gitdiff_sections.segment.definitions import (
    is_term,
    may_hold_a_definition,
    may_open_a_definition,
    names_in,
    opens_an_entry,
    opens_with_verb,
    plain_term,
    quoted_names,
    terms_at_start,
    terms_in_a_sentence,
)
from gitdiff_sections.text.sentences import sentence_spans
from gitdiff_sections.text.vocabulary import MODALS, phrase_pattern, word_list
from gitdiff_sections.text.words import spaced

_GLOSSARY_TITLE = re.compile(rf"\b(?:{phrase_pattern('definitions.titles')})", re.I)
_LEAD_IN = re.compile(rf"\b(?:{phrase_pattern('definitions.lead_ins')})\b", re.I)
_POINTS = re.compile(rf"\b(?:{phrase_pattern('definitions.pointing')})\b")
_ARTICLES, _STATING = phrase_pattern("definitions.articles"), phrase_pattern("definitions.stating")
_COLUMN_TITLES = word_list("definitions.columns")
_NO_TERMS = word_list("definitions.no_terms")
_OPENING = 60  # tokens of a paragraph that hold its term and its verb
_LONGEST_VERB = 8  # tokens
_FEWEST_ENTRIES = 4  # titled sections that make a glossary; fewer are rules of interpretation
_LONGEST_IN_PASSING = 40  # tokens before the brackets


def with_definitions(sections: Sequence[Section]) -> list[Section]:
    titled = [bool(_GLOSSARY_TITLE.search(section.own_title)) for section in sections]
    above = _parents_of_entries(sections, titled)
    entries = Counter(parent for section, parent in zip(sections, above, strict=True) if _may_be_entry(section))
    in_glossary: list[bool] = []
    found = []
    for section, parent in zip(sections, above, strict=True):
        # A part with a title of its own, such as "Interpretation", is no longer the glossary.
        is_below = parent is not None and in_glossary[parent]
        in_glossary.append(titled[section.index] or (is_below and len(section.own_title) <= 1))
        is_entry = is_below and entries[parent] >= _FEWEST_ENTRIES and not titled[section.index]
        listed = list(_listed(section, in_glossary[-1]))
        is_defined_below = not titled[section.index] and opens_with_verb(_text(section.words[:_LONGEST_VERB]))
        if _may_be_entry(section) and (is_entry or is_defined_below) and len(listed) < 2:
            listed = [Definition(plain_term(section.own_title), section.span)]
        elif section.number and len({d.span for d in listed}) == 1 and listed[0].span.start == section.start:
            listed = [definition._replace(span=section.span) for definition in listed]  # with what follows it
        definitions = (*(_up_to_the_next(own, section) for own in listed), *_in_sentences(section, listed))
        found.append(replace(section, definitions=definitions) if definitions else section)
    return _with_values(found)


def _with_values(sections: list[Section]) -> list[Section]:
    """“"Cap" has the meaning given in Schedule 1” makes “The Cap is £5”, or a row “Cap | £5”, a part of it."""
    counts = Counter(own.term for section in sections for own in section.definitions)
    lone = ((own, section) for section in sections for own in section.definitions if counts[own.term] == 1)
    pointing = [
        own.term
        for own, section in lone
        if len(own.span) < _OPENING and _POINTS.search(_text(section.tokens_in(own.span)))
    ]
    if not pointing:
        return sections
    stating = re.compile(
        rf"(?:\S{{1,6}} )??(?i:(?:{_ARTICLES}) )?({'|'.join(map(re.escape, pointing))})(?:\t|:| (?:{_STATING})\b)"
    )

    def values_in(section: Section) -> Iterator[Definition]:
        for start, end in sentence_spans(section.words):
            span = section.span[start:end]
            match = stating.match(spell(section.tokens_in(span)[:_OPENING]))
            if match and not any(own.term == match[1] and span.start in own.span for own in section.definitions):
                yield Definition(match[1], span, is_in_passing=True)

    found = []
    for section in sections:
        text = section.text
        stated = list(values_in(section)) if any(term in text for term in pointing) else []
        found.append(replace(section, definitions=(*section.definitions, *stated)) if stated else section)
    return found


def _parents_of_entries(sections: Sequence[Section], titled: list[bool]) -> list[int | None]:
    """A glossary's entries may be set like its own heading. They last until the next section with a number."""
    above = list(parents(sections))
    for heading in sections:
        if titled[heading.index] and heading.number and not heading.words:
            for entry in sections[heading.index + 1 :]:
                if entry.number and entry.level <= heading.level:
                    break
                if entry.level <= heading.level:
                    above[entry.index] = heading.index
    return above


def _up_to_the_next(definition: Definition, section: Section) -> Definition:
    """An entry ends where a sentence defines something else, even if we cannot make out what."""
    tokens = section.tokens_in(definition.span)
    starts = (start for start, _ in _statements(tokens) if start > 1)
    stop = next((start for start in starts if opens_an_entry(_text(tokens[start : start + _OPENING]))), len(tokens))
    return definition._replace(span=definition.span[:stop])


def _statements(tokens: Sequence[Token]) -> list[tuple[int, int]]:
    """Sentences, and the entries of a list that runs on with semicolons."""
    starts = {start for start, _ in sentence_spans(tokens)}
    after_semicolons = (at + 1 for at, token in enumerate(tokens) if token.key == ";")
    starts.update(at for at in after_semicolons if opens_an_entry(_text(tokens[at : at + _OPENING])))
    return list(pairwise([*sorted(starts), len(tokens)]))


def _may_be_entry(section: Section) -> bool:
    term = plain_term(section.own_title)
    return bool(section.words) and is_term(term) and term.lower() not in _NO_TERMS


def _text(tokens: Sequence[Token]) -> str:
    return "".join([spaced(word) for word in tokens if word.is_running_text]).lstrip()


def _first_paragraph(tokens: Sequence[Token]) -> str:
    """Unless a quoted term is broken over two."""
    whole = _text(tokens)
    first = _text([tokens[0], *takewhile(lambda token: not token.opens_block, tokens[1:])])
    return whole if quoted_names(whole) else first


def _listed(section: Section, in_glossary: bool) -> Iterator[Definition]:
    def among(nodes: Sequence[Node], in_glossary: bool) -> Iterator[Definition]:
        is_announced = in_glossary
        open_entry: list[Definition] = []
        for node, following in zip_longest(nodes, nodes[1:]):
            terms = [] if node.kind is NodeKind.TABLE else _terms_of(node, following, section, in_glossary)
            if node.kind is NodeKind.NOTE or terms:
                yield from open_entry
                open_entry = [Definition(term, node.span) for term in terms]
            elif open_entry and _goes_on(node, open_entry[0], section, is_announced):
                open_entry = [d._replace(span=range(d.span.start, node.span.stop)) for d in open_entry]
            else:
                yield from open_entry
                open_entry = []
                opening = _opening(node, section)
                leads_in = bool(opening) and opening[-1].key == ":" and bool(_LEAD_IN.search(_text(opening)))
                if node.kind is NodeKind.TABLE:
                    yield from _rows(node, section, in_glossary)
                elif node.children:
                    yield from among(node.children[1:], in_glossary or leads_in)
                else:
                    in_glossary = in_glossary or leads_in
        yield from open_entry

    return among(section.parts, in_glossary)


def _printed(node: Node, section: Section) -> str:
    """The text of its first paragraph, from where it starts."""
    first = section.token(node.span.start)
    return first.block.text[first.start :] if first.is_wording else spell(section.tokens_in(node.span))


def _opening(node: Node, section: Section) -> Sequence[Token]:
    """Its own paragraph, without a label."""
    tokens = section.tokens_in((node.children[0] if node.children else node).span)
    return tokens[1:] if node.kind is NodeKind.ITEM else tokens


def _terms_of(node: Node, following: Node | None, section: Section, in_glossary: bool) -> list[str]:
    if not in_glossary and not may_open_a_definition(_printed(node, section)):
        return []
    tokens = [token for token in _opening(node, section)[:_OPENING] if token.is_running_text]
    if not tokens:
        return []
    text = _text(tokens)
    marked = _text(list(takewhile(lambda token: token.style.bold or token.style.italic, tokens)))
    if terms := terms_at_start(text, marked if marked != text else "", in_glossary):
        return terms
    # A term on a line of its own, with its meaning below.
    has_meaning = len(node.children) > 1 or (marked == text and following is not None)
    is_line = in_glossary and has_meaning and text[-1] not in ".;," and is_term(plain_term(text))
    return [plain_term(text)] if is_line and not _LEAD_IN.search(text) else []


def _goes_on(node: Node, entry: Definition, section: Section, in_glossary: bool) -> bool:
    """In a glossary, an entry lasts until the next. Elsewhere, only a list that it leads in to belongs to it."""
    is_item = section.token(entry.span.start).label
    if is_item and node.kind is NodeKind.ITEM:
        return False
    return in_glossary or section.token(entry.span.stop - 1).key in (":", ";", "and", "or")


def _rows(table: Node, section: Section, in_glossary: bool) -> Iterator[Definition]:
    entry: list[Definition] = []
    for row in table.children:
        cells = [_printed(cell, section) for cell in row.children[:3] if cell.span]
        has_cue = any(may_open_a_definition(f" {own}") or own.lower().rstrip(":") in _COLUMN_TITLES for own in cells)
        if not (in_glossary or entry or has_cue):
            continue
        texts = [_first_paragraph(section.tokens_in(cell.span)[:_OPENING]) for cell in row.children if cell.span]
        texts = texts[1:] if len(texts) > 2 and not any(map(str.isalpha, texts[0])) else texts  # a row's number
        if len(texts) > 1 and texts[1].lower().rstrip(":") in _COLUMN_TITLES:
            in_glossary = True
        elif len(texts) > 1 and (quoted_names(texts[0]) or in_glossary or opens_with_verb(texts[1])):
            yield from entry
            terms = quoted_names(texts[0]) or names_in(plain_term(texts[0]))
            entry = [Definition(term, row.span) for term in terms if is_term(term)]
        elif not row.children[0].span:  # it runs on into a row with no term
            entry = [own._replace(span=range(own.span.start, row.span.stop)) for own in entry]
    yield from entry


def _in_sentences(section: Section, listed: Sequence[Definition]) -> Iterator[Definition]:
    known = {definition.term for definition in listed}
    for node in walk(section.parts):
        if node.kind not in (NodeKind.PARAGRAPH, NodeKind.NOTE) or not may_hold_a_definition(_printed(node, section)):
            continue
        tokens = section.tokens_in(node.span)
        for start, end in _statements(tokens):
            earliest = start
            for term, stop, is_in_passing in terms_in_a_sentence(tokens[start:end]):
                span = _described(tokens, earliest, start + stop) if is_in_passing else range(start, end)
                earliest = span.start if not is_in_passing or start + stop == earliest else start + stop
                if term not in known:
                    known.add(term)
                    yield Definition(term, node.span[span.start : span.stop], is_in_passing)


def _described(tokens: Sequence[Token], earliest: int, stop: int) -> range:
    """What a name in brackets stands for: the words before it, back to a verb or to the last such name."""
    start = max(earliest, stop - _LONGEST_IN_PASSING)
    ends = (at + 1 for at in range(stop - 1, start - 1, -1) if tokens[at].key in MODALS or tokens[at].key == ";")
    return range(min(next(ends, start), stop - 1), stop)
