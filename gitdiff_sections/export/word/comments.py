"""Say in a comment what cannot be tracked."""

from collections.abc import Container, Iterator, Sequence
from itertools import groupby

from gitdiff_sections.export.word.pieces import Piece
from gitdiff_sections.export.word.plan import TrackingPlan
from gitdiff_sections.export.word.version import WordVersion
from gitdiff_sections.extract.docx.markup import Element
from gitdiff_sections.model import Comparison, Edit, Kind, Op, Token, spell
from gitdiff_sections.model.redline import Word
from gitdiff_sections.render.closing import set_aside_lines
from gitdiff_sections.render.phrases import marked_text
from gitdiff_sections.text.wording import opening
from gitdiff_sections.wordml.revisions import author_of

_LONGEST = 300  # characters that a comment quotes
_STILL_PENDING = "Moved with changes by {} that are still pending where it stood. The move does not accept them."
_NOUNS = {Kind.LINK: "link", Kind.PICTURE: "picture"}


def untrackable(plan: TrackingPlan, words: Sequence[Word]) -> Iterator[tuple[Element | None, str]]:
    """The edits for which nothing is tracked, each with the paragraph of the new body that it is in or follows."""
    place: Element | None = None
    for _, group in groupby(words, lambda word: (id(word.edit), word.op)):
        run = list(group)
        paragraphs = (_paragraph_of(plan.new, plan.new.piece_at(word.new.origin)) for word in reversed(run) if word.new)
        place = next((paragraph for paragraph in paragraphs if paragraph is not None), place)
        edit = run[0].edit
        version = plan.new if run[0].new else plan.old
        if not edit or not edit.rewords or run[0].token.is_comment:
            continue
        untracked = (word.token for word in run if not _is_tracked(version, word))
        if left := [token for token in untracked if not _is_list_number(version, token)]:
            yield place, _remark(edit, left)


def _remark(edit: Edit, tokens: Sequence[Token]) -> str:
    text = opening(spell(tokens), _LONGEST)
    if edit.kind is Kind.OTHER:  # what follows the colon is for comparing
        return f"Changed, but not tracked: {text.strip('<>').partition(':')[0]}"
    noun = _NOUNS.get(edit.kind, "")
    event, subject = "Removed" if edit.op is Op.DELETE else "Added", f"{noun} {text}".strip()
    return f"{event}, but not tracked: {subject}"


def moved_while_pending(plan: TrackingPlan, author: str) -> Iterator[tuple[Element | None, str]]:
    """Word has no insertion by two authors, so a passage that we move reads as if we agreed to their changes."""
    for flow in plan.old.flows.values():
        for paragraph in filter(None, dict.fromkeys(piece.paragraph for piece in flow)):
            moved = [piece for piece in paragraph.pieces if piece.is_tracked and piece.twin]
            passage = flow[moved[0].at : moved[-1].at + 2] if moved else []  # with what was struck at its end
            bits = (bit for piece in passage for own in (*piece.before, piece) for bit in own.bits)
            if names := sorted({author_of(own) for bit in bits for own in bit.revisions} - {author}):
                yield _paragraph_of(plan.new, moved[0].twin), _STILL_PENDING.format(", ".join(names))


def outside_remarks(comparison: Comparison, tracked: Container[str] = ()) -> list[str]:
    """On headers and the like, but for those kinds that are tracked."""
    lines = set_aside_lines(comparison)
    return [f"Not tracked, {label}: {marked_text(line)}" for label, line in lines if label not in tracked]


def _paragraph_of(version: WordVersion, piece: Piece | None) -> Element | None:
    if not piece or not piece.paragraph or piece.paragraph.part != version.package.main:
        return None
    return [piece.paragraph.element, *piece.paragraph.element.iterancestors("{*}p")][-1]  # not in a text box


def _is_tracked(version: WordVersion, word: Word) -> bool:
    """What Word generates, such as a number or a link's target, goes with the words beside it."""
    origin = word.token.origin
    if not origin:
        return True
    near = [origin, origin._replace(offset=max(0, origin.offset - 1))] if origin.generated else [origin]
    pieces = [*filter(None, map(version.piece_at, near)), *version.objects_at(origin)]
    return word.token.kind is not Kind.OTHER and any(piece.is_tracked for piece in pieces)


def _is_list_number(version: WordVersion, token: Token) -> bool:
    """It comes back with its paragraph's place in a list. A bullet that says something, such as a tick, does not."""
    label = token.block.runs[0]
    paragraph = version.paragraph_at(token.origin) if token.origin and token.origin.generated else None
    is_label = token.kind is not Kind.OTHER and token.start < len(label.text) and any(map(str.isalnum, label.text))
    return is_label and paragraph is not None and version.formats.of_paragraph(paragraph).place is not None
