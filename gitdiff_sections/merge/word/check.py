"""Read a merged Word file back: it says what the rules decided, and rejecting what is tracked gives the base."""

import re
from collections.abc import Iterator

from rapidfuzz.distance import Indel

from gitdiff_sections.extract.docx.markup import name_of
from gitdiff_sections.merge.plan import Excerpt, Passage
from gitdiff_sections.merge.units import Unit
from gitdiff_sections.merge.word.decisions import Decisions
from gitdiff_sections.merge.word.text import WordText
from gitdiff_sections.wordml.package import EditablePackage
from gitdiff_sections.wordml.settling import reject

_WORD = re.compile(r"\w+|\S")


def misjoined(decisions: Decisions, merged: WordText) -> Iterator[Unit]:
    """The units that do not stand in it as they should, but for those in conflict."""
    passages = decisions.passages
    wanted = [_WORD.findall("".join([_typed(piece, decisions) for piece in own.ours])) for own in passages]
    expected, found = [word for words in wanted for word in words], _WORD.findall(merged.running_text)
    if "".join(expected) == "".join(found):
        return
    owners = [at for at, words in enumerate(wanted) for _ in words]
    kept = [
        (a + step, b + step)
        for a, b, size in Indel.opcodes(expected, found).as_matching_blocks()
        for step in range(size)
    ]
    for (a, b), (c, d) in zip([(-1, -1), *kept], [*kept, (len(expected), len(found))], strict=True):
        if "".join(expected[a + 1 : c]) != "".join(found[b + 1 : d]):
            near = passages[owners[a] if a >= 0 else 0 : (owners[c] if c < len(owners) else len(passages)) + 1]
            if not any(_is_unchecked(own, decisions) for own in near):
                yield from (unit for own in near for unit in own.entry.units)


def _is_unchecked(passage: Passage, decisions: Decisions) -> bool:
    return any(unit in decisions.unchecked for unit in passage.entry.units)


def _typed(piece: Excerpt, decisions: Decisions) -> str:
    start, stop = piece.span.start, piece.span.stop
    typed = decisions.running_texts[piece.source][start:stop]
    is_renumbered = typed != piece.text and typed.strip() and piece.text != piece.source.text[start:stop]
    return piece.text if is_renumbered else typed


def rejects_to(merged: bytes, base: bytes) -> bool:
    """Whether rejecting all that the two track leaves the same paragraphs in the body and the notes."""
    return _rejected(merged) == _rejected(base)


def _rejected(data: bytes) -> list[str]:
    reject(package := EditablePackage(data))
    notes, lines = package.notes_in_use(), []
    roots = [package.xml(package.main), *(own for _, own in sorted(notes.items(), key=lambda own: own[0][0]))]
    for root in roots:
        texts = ("\n" if name_of(own) == "p" else own.text or "" for own in root.iter("{*}p", "{*}t"))
        lines.append([" ".join(own.split()) for own in "".join(texts).split("\n") if own.strip()])
    return [*lines[0], *sorted(" ".join(own) for own in lines[1:])]
