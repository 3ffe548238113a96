"""Cross-references that were right before and now point elsewhere, or that point nowhere."""

import re
from collections.abc import Container, Iterator, Sequence
from itertools import groupby
from math import inf

from gitdiff_sections.analysis.references import Citation, References
from gitdiff_sections.analysis.repairs import Citing, Repairs, Shift, are_repaired
from gitdiff_sections.analysis.targets import Target, Targets, anchor_of, answers_to, last_step
from gitdiff_sections.model import Finding, Kind, NodeKind, Section, Severity, Token, owners, spell
from gitdiff_sections.model.draft import Draft, Tie
from gitdiff_sections.model.pointers import REFERENCE
from gitdiff_sections.text.lookup import number_value
from gitdiff_sections.text.references import LAW, Reference, find_references
from gitdiff_sections.text.sentences import sentence_spans, sentences, sentences_of
from gitdiff_sections.text.wording import name_of, short_name
from gitdiff_sections.text.words import squash

_RULE = "stale-reference"
_DATED_ENTRY = re.compile(r"(?:\w+[.,]? ){0,2}(?:19|20)\d\d(?:-\d\d-\d\d)?(?::|\t| [-–—] )")
_FEWEST_ENTRIES = 3  # dated ones, for a section to be a list of amendments
_DATE_WORDS = 7  # words and marks that hold an entry's date
_NEAR = 10  # from one of the document's own numbers


def stale_references(drafts: Sequence[Draft], references: References) -> Iterator[Finding]:
    yield from dict.fromkeys(_lost_labels(drafts))
    if any(map(_may_shift_targets, drafts)):
        repairs = Repairs(references.old, references.new)
        paired = (draft for draft in drafts if draft.old.sections and draft.new.sections)
        suspects = [suspect for draft in paired for suspect in _stale_in(draft, references, repairs)]
        verdicts = zip(are_repaired([lead for lead, _ in suspects]), suspects, strict=True)
        yield from dict.fromkeys(own for is_repaired, (_, findings) in verdicts if not is_repaired for own in findings)


def _lost_labels(drafts: Sequence[Draft]) -> Iterator[Finding]:
    """A reference by label that printed a number before, and now finds no label in its file."""
    for draft in (draft for draft in drafts if draft.old.sections and draft.new.sections):
        for stretch in draft.differences:
            for at in stretch.new:
                label = draft.new.words[at].text[1:-1].removeprefix(REFERENCE)
                if draft.new.words[at].kind is Kind.LINK and label in map(_cited_label, draft.old.words):
                    source, position = draft.new.locate(at)
                    message = f'{short_name(source)} cites the label "{label}", which is gone'
                    before = (draft.old.sections[0].index,)
                    yield Finding(_RULE, Severity.WARNING, message, before, (source.index,), position=position)


def _cited_label(word: Token) -> str | None:
    return word.style.cites.partition("\n")[0] or None


def _may_shift_targets(draft: Draft) -> bool:
    before, after = ([section.heading for section in side.sections] for side in (draft.old, draft.new))
    changed = (stretch.old for stretch in draft.stretches if stretch.tie is not Tie.SAME)
    return bool(before) and (before != after or any(word.label for span in changed for word in draft.old[span]))


def _stale_in(draft: Draft, references: References, repairs: Repairs) -> Iterator[tuple[float, list[Finding]]]:
    """Those whose text stayed as it was, while it has another target; by list, with how much better that one fits."""
    words = draft.new.words
    citations, anchors = references.citations(draft, draft.new), list(_anchors(words))
    if not (citations or anchors) or _is_a_log(words):
        return
    same = [stretch for stretch in draft.stretches if stretch.tie in (Tie.SAME, Tie.DISPLACED)]
    twins = {new: old for stretch in same for old, new in zip(stretch.old, stretch.new, strict=False)}
    earlier = {citation.reference.span.start: citation for citation in references.citations(draft, draft.old)}

    def finding(at: int, problem: str) -> Finding:
        source, position = draft.new.locate(at)
        before, _ = draft.old.locate(twins[at])
        message = f"{short_name(source)} {problem}"
        return Finding(_RULE, Severity.WARNING, message, (before.index,), (source.index,), position=position)

    kept = [
        (citation, target)
        for citation in citations
        if all(at in twins for at in citation.reference.span)
        and (twin := earlier.get(twins[citation.reference.span.start]))
        and twin.reference.steps == citation.reference.steps
        and (target := twin.sure_target)
        and not _was_updated(twin, citation, citations, twins, references)
    ]
    for opener, group in groupby(kept, key=lambda own: own[0].reference.opener):
        listed = list(group)
        problems = {own.reference.span.start: _problem(own, target, words, references) for own, target in listed}
        if not any(problems.values()):
            continue
        start, end = next(span for span in sentences_of(draft.new) if opener < span[1])
        sections = draft.old.locate(twins[min(problems)])[0], draft.new.locate(opener)[0]
        lead = _lead(listed, Citing(*sections, words[start:opener], words[opener:end]), repairs)
        yield lead, [finding(at, problem) for at, problem in problems.items() if problem]
    for at, anchor in anchors:
        section = references.old.anchored(anchor) if at in twins else None
        if section and not references.new.anchored(anchor):
            successors = references.successors(section)
            outcome = f"is now #{anchor_of(successors[0])}" if successors else "was removed"
            yield -inf, [finding(at, f'links to "#{anchor}", which {outcome}')]


def _was_updated(
    old: Citation, new: Citation, citations: Sequence[Citation], kept: Container[int], references: References
) -> bool:
    """From “Sections 5, 6 and 7” to “Sections 6, 7 and 8”, two numbers only seem to have stayed."""
    listed = [own for own in citations if own.reference.opener == new.reference.opener]
    is_edited = any(own.reference.span.start not in kept for own in listed)
    return is_edited and any(references.cite_the_same(old, own) for own in listed)


def _problem(citation: Citation, target: Target, words: Sequence[Token], references: References) -> str:
    """Empty if the reference still leads to its old `target`."""
    reference, now = citation.reference, citation.sure_target
    if now and _is_named_after(reference, words, now.section):
        return ""
    if now and _was_a_part(now.section, target.section, references):
        return ""
    if now and now.section in references.successors(target.section):
        outcome, steps = _what_became_of_item(target, now, references), target.steps
    else:
        steps = target.steps - _item_depth(target)
        outcome = _what_became_of(target.section, steps, references)
    if not outcome or _may_cite_a_law(reference, words):
        return ""
    # From both targets, the reader can tell whether it was wrong before and is right now.
    if now and now.steps >= steps and now.section not in references.successors(target.section):
        outcome += f"; {references.new.cite(now.section, steps)} is now {now.section.own_title or 'another clause'}"
    return f'cites "{_quote(reference, words, max(1, steps))}", which {outcome}'


def _was_a_part(now: Section, was: Section, references: References) -> bool:
    """A chapter went but for one clause, which has taken its number."""
    parts = references.old.family(was)[1:]
    return not references.successors(was) and any(now in references.successors(part) for part in parts)


def _lead(listed: Sequence[tuple[Citation, Target]], citing: Citing, repairs: Repairs) -> float:
    """They were repaired only if each still leads somewhere. If it leads further than before, it was wrong then."""
    shifts = [Shift(was, now) for own, was in listed if (now := own.sure_target) and now.steps >= was.steps]
    if len(shifts) < len(listed):
        return -inf
    return inf if all(now.steps > was.steps for was, now in shifts) else repairs.lead(shifts, citing)


def _item_depth(target: Target) -> int:
    """How many of its steps name items: its own item, and those that hold it."""
    if not target.item:
        return 0
    around = owners(target.section.parts, target.item.span.start)
    return 1 + sum(node.kind is NodeKind.ITEM and node.span != target.item.span for node in around)


def _what_became_of(target: Section, depth: int, references: References) -> str:
    successors = references.successors(target)
    if not successors:
        return f"was removed ({name_of(target)})"
    successor = next((section for section in successors if section.own_title == target.own_title), successors[0])
    if not successor.number:
        return f"no longer has a number ({name_of(successor)})"
    number = references.new.cite(successor, depth)
    if number == references.old.cite(target, depth):
        return ""
    return f"is now {number} ({successor.own_title})" if successor.own_title else f"is now {number}"


def _what_became_of_item(target: Target, now: Target, references: References) -> str:
    """An item that was reworded where it stands is still that item."""
    if not target.item or now.section not in references.successors(target.section)[:1]:
        return ""
    labels = references.label_successors(target.section)
    position = labels.get(target.item.span.start)
    if position is None:
        is_taken_over = now.steps == target.steps and now.item is not None and now.item.span.start in labels.values()
        return "was removed" if is_taken_over or now.steps < target.steps else ""
    if position not in now.section.span or last_step(now.section.token(position).key) == last_step(target.item.name):
        return ""
    return f"is now item {now.section.token(position).key}"


def _may_cite_a_law(reference: Reference, words: Sequence[Token]) -> bool:
    """“The Companies Act applies, but for section 29(1)”: its sentence has named one."""
    start = max(start for start, _ in sentence_spans(words[: reference.opener + 1]))
    return not reference.explicit and bool(LAW.search(spell(words[start : reference.opener])))


def _is_a_log(words: Sequence[Token]) -> bool:
    """A list of amendments, "May 2012: Article 6 was …", cites the numbers of its day."""
    openings = (spell(words[at : at + _DATE_WORDS]) for at, word in enumerate(words) if word.gap == "\n")
    return sum(bool(_DATED_ENTRY.match(opening)) for opening in openings) >= _FEWEST_ENTRIES


def _is_named_after(reference: Reference, words: Sequence[Token], section: Section) -> bool:
    """“Section 5 (Indemnity)” says itself what it means."""
    following = squash(spell(words[reference.span.stop : reference.span.stop + len(section.title_words) + 3]))
    return bool(section.title_words) and following.startswith(squash(section.own_title))


def _quote(reference: Reference, words: Sequence[Token], steps: int | None = None) -> str:
    """The reference as written, cut to the `steps` that name a section."""
    keyword = words[reference.opener].text.replace("’", "'").rpartition("'")[2]
    end = [at for at in reference.span if words[at].key != "."][:steps][-1] + 1
    return " ".join(f"{keyword} {spell(words[reference.span.start : end])}".split())


def _anchors(words: Sequence[Token]) -> Iterator[tuple[int, str]]:
    for at, word in enumerate(words):
        if word.kind is Kind.LINK and word.key.startswith("<#") and len(word.key) > 3:
            yield at, word.key[2:-1].split()[0]


def dangling_references(sections: Sequence[Section]) -> Iterator[Finding]:
    """References that look like this document's own numbers, but that no section or item has."""
    targets = Targets(sections)
    numbers = [(section, number_value(section)) for section in sections]
    # A number that opens a block or a sentence may be an item, or a heading that was not recognised.
    labels = {sentence[0].key.strip("().") for section in sections for sentence in sentences(section.words)}
    everywhere = (reference for section in sections for reference in find_references(section.words))
    external = {(reference.keyword, reference.steps[0]) for reference in everywhere if reference.external}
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
            if _may_cite_a_law(reference, section.words):
                continue
            if any(number and _is_near(value, number) and answers_to(other, reference) for other, number in numbers):
                problems.append(f'cites "{_quote(reference, section.words)}", which does not exist')
        for problem in dict.fromkeys(problems):
            yield Finding(_RULE, Severity.WARNING, f"{short_name(section)} {problem}", new_sections=(section.index,))


def _is_near(cited: str, own: str) -> bool:
    """Whether `cited` could be a neighbour of `own`. "Section 512" in a contract of twenty sections is a statute's."""
    if cited.count(".") != own.count("."):
        return False
    cited_stem, _, cited_last = cited.rpartition(".")
    own_stem, _, own_last = own.rpartition(".")
    if cited_last.isdecimal() and own_last.isdecimal():
        is_alike_stem = "." not in cited_stem and len(cited_stem) <= len(own_stem) + 1
        return (cited_stem == own_stem or is_alike_stem) and abs(int(cited_last) - int(own_last)) <= _NEAR
    return cited_last.isalpha() and own_last.isalpha() and cited_last.isupper() == own_last.isupper()
