"""Cross-references that were right before and now point elsewhere, or that point nowhere."""

import re
from collections.abc import Iterator, Sequence

from gitdiff_sections.analysis.targets import Targets, anchor_of, answers_to
from gitdiff_sections.model import Finding, Kind, Section, Severity, Token, spell
from gitdiff_sections.model.draft import Draft, Match
from gitdiff_sections.text.lookup import number_value
from gitdiff_sections.text.references import Reference, find_references
from gitdiff_sections.text.sentences import sentences
from gitdiff_sections.text.wording import name_of, short_name
from gitdiff_sections.text.words import squash

_RULE = "stale-reference"
_DATED_ENTRY = re.compile(r"(?:\w+[.,]? ){0,2}(?:19|20)\d\d(?:-\d\d-\d\d)?(?::|\t| [-–—] )")
_FEWEST_ENTRIES = 3  # dated ones, for a section to be a list of amendments
_DATE_WORDS = 7  # words and marks that hold an entry's date
_INSTRUMENT_WORDS = 6  # quoted after a number, to show what it cites
_NEAR = 10  # from one of the document's own numbers


def stale_references(drafts: Sequence[Draft]) -> Iterator[Finding]:
    survivors = [draft for draft in drafts if draft.old.sections and draft.new.sections]
    if all(
        [s.heading for s in draft.old.sections] == [s.heading for s in draft.new.sections]
        for draft in drafts
        if draft.old.sections
    ):
        return
    old, new = (
        Targets(sorted((s for side in sides for s in side.sections), key=lambda section: section.index))
        for sides in ([draft.old for draft in drafts], [draft.new for draft in drafts])
    )
    heirs = {section.index: draft.new.sections for draft in drafts for section in draft.old.sections}
    for draft in survivors:
        yield from dict.fromkeys(_stale_in(draft, old, new, heirs))


def _stale_in(draft: Draft, old: Targets, new: Targets, heirs: dict[int, tuple[Section, ...]]) -> Iterator[Finding]:
    words = draft.new.words
    references = list(find_references(words))
    anchors = list(_anchors(words))
    if not (references or anchors) or _is_a_log(words):
        return
    twins = {
        b: (a, s.match)
        for s in draft.stretches
        if s.match is not Match.DIFFERENT
        for a, b in zip(s.old, s.new, strict=False)
    }

    def finding(at: int, problem: str) -> Finding:
        source, before = draft.new.section_at(at), draft.old.section_at(twins[at][0])
        assert source and before
        return Finding(_RULE, Severity.WARNING, f"{short_name(source)} {problem}", (before.index,), (source.index,))

    for reference in references:
        if not all(at in twins for at in reference.span):
            continue
        at = reference.span.start
        source, before = draft.new.section_at(at), draft.old.section_at(twins[at][0])
        if any(twins[at][1] is Match.RENUMBERED for at in reference.span):
            if reference.external:
                was = spell(draft.old.words[twins[at][0]] for at in reference.span)
                doubt = "it followed the renumbering, but seems to cite another instrument"
                yield finding(
                    at, f'cites "{_quote(reference, words, more=_INSTRUMENT_WORDS)}", which was {was}: {doubt}'
                )
        elif source and before and not reference.external and (target := old.resolve(reference, before)):
            now = new.resolve(reference, source)
            is_right = now and (now[0] in heirs[target[0].index] or _is_named_after(reference, words, now[0]))
            if not is_right and (fate := _fate(*target, heirs, old, new)):
                yield finding(at, f'cites "{_quote(reference, words, target[1])}", which {fate}')
    for at, anchor in anchors:
        if at in twins and (section := old.anchored(anchor)) and not new.anchored(anchor):
            heir = heirs[section.index]
            yield finding(
                at, f'links to "#{anchor}", which ' + (f"is now #{anchor_of(heir[0])}" if heir else "was removed")
            )


def _fate(target: Section, depth: int, heirs: dict[int, tuple[Section, ...]], old: Targets, new: Targets) -> str:
    if not heirs[target.index]:
        return f"was removed ({name_of(target)})"
    heir = next((s for s in heirs[target.index] if s.own_title == target.own_title), heirs[target.index][0])
    if not heir.number:
        return f"no longer has a number ({name_of(heir)})"
    number = new.cite(heir, depth)
    return (
        ""
        if number == old.cite(target, depth)
        else f"is now {number}" + (f" ({heir.own_title})" if heir.own_title else "")
    )


def _is_a_log(words: Sequence[Token]) -> bool:
    """A list of amendments, "May 2012: Article 6 was …", cites the numbers of its day."""
    openings = (spell(words[at : at + _DATE_WORDS]) for at, word in enumerate(words) if word.gap == "\n")
    return sum(bool(_DATED_ENTRY.match(opening)) for opening in openings) >= _FEWEST_ENTRIES


def _is_named_after(reference: Reference, words: Sequence[Token], section: Section) -> bool:
    """“Section 5 (Indemnity)” says itself what it means."""
    following = squash(spell(words[reference.span.stop : reference.span.stop + len(section.title_words) + 3]))
    return bool(section.title_words) and following.startswith(squash(section.own_title))


def _quote(reference: Reference, words: Sequence[Token], steps: int | None = None, more: int = 0) -> str:
    """The reference as written, cut to the `steps` that name a section or followed by `more` words."""
    keyword = words[reference.opener].text.replace("’", "'").rpartition("'")[2]
    end = [at for at in reference.span if words[at].key != "."][:steps][-1] + 1
    return " ".join(f"{keyword} {spell(words[reference.span.start : end + more])}".split())


def _anchors(words: Sequence[Token]) -> Iterator[tuple[int, str]]:
    for at, word in enumerate(words):
        if word.kind is Kind.LINK and word.key.startswith("<#") and len(word.key) > 3:
            yield at, word.key[2:-1].split()[0]


def dangling_references(sections: Sequence[Section]) -> Iterator[Finding]:
    """References that look like this document's own numbers, but that no section or item has."""
    targets = Targets(sections)
    numbered = [(section, value) for section in sections if (value := number_value(section))]
    # A number that opens a block or a sentence may be an item, or a heading that was not recognised.
    labels = {sentence[0].key.strip("().") for section in sections for sentence in sentences(section.words)}
    external = {(r.keyword, r.steps[0]) for section in sections for r in find_references(section.words) if r.external}
    for section in sections:
        problems = [
            f'links to "#{anchor}", which no heading has'
            for _, anchor in _anchors(section.words)
            if not targets.anchored(anchor)
        ]
        for reference in find_references(section.words):
            value = reference.steps[0]
            if targets.has_number(value) or value in labels or (reference.keyword, value) in external:
                continue
            if any(_is_near(value, own) and answers_to(other, reference) for other, own in numbered):
                problems.append(f'cites "{_quote(reference, section.words)}", which does not exist')
        for problem in dict.fromkeys(problems):
            yield Finding(_RULE, Severity.WARNING, f"{short_name(section)} {problem}", new_sections=(section.index,))


def _is_near(cited: str, own: str) -> bool:
    """Whether `cited` could be a neighbour of `own`. "Section 512" in a contract of twenty sections is a statute's."""
    (cited_stem, _, cited_last), (own_stem, _, own_last) = cited.rpartition("."), own.rpartition(".")
    if cited_stem.count(".") != own_stem.count(".") or bool(cited_stem) != bool(own_stem):
        return False
    if cited_last.isdecimal() and own_last.isdecimal():
        distance = abs(int(cited_last) - int(own_last))
        return (
            distance <= _NEAR
            and (cited_stem == own_stem or "." not in cited_stem)
            and len(cited_stem) <= len(own_stem) + 1
        )
    return cited_last.isalpha() and own_last.isalpha() and cited_last.isupper() == own_last.isupper()
