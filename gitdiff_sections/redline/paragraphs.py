"""The paragraphs of a redline, each with its counterpart in the other version."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property
from itertools import groupby

from gitdiff_sections.model import BlockKind, Op
from gitdiff_sections.model.redline import Line, Owner, Phrase, Side, Word
from gitdiff_sections.text.wording import legible, shown_word


class Paragraph:
    """Or a heading."""

    def __init__(self, words: list[Word], ending: Op | None = None) -> None:
        """`ending` is what became of its mark, if that does not go with its words."""
        self.words, self.ending = words, ending

    @property
    def level(self) -> int:
        """Of a heading, as the new version has it."""
        first = self.words[0]
        return first.owner.level and next((word for word in self.words if word.new), first).owner.level

    @property
    def is_note(self) -> bool:
        return self.words[0].owner.is_note

    @property
    def has_bullet(self) -> bool:
        return self.words[0].token.block.kind is BlockKind.BULLET and not self.level

    @cached_property
    def is_changed(self) -> bool:
        return any(word.is_changed for word in self.words)

    @property
    def op(self) -> Op:
        """Of its mark."""
        return self.ending or common_op(self.phrases)

    @cached_property
    def phrases(self) -> Line:
        """Of both versions. Where only one ends the paragraph, the other has a space."""
        space = {Op.DELETE: [Phrase(Op.INSERT, " ")], Op.INSERT: [Phrase(Op.DELETE, " ")]}
        return both_versions(self.words) + space.get(self.ending or Op.EQUAL, [])

    def on(self, side: Side) -> list[Word]:
        """Its words as that version has them."""
        if side is Side.NEW:
            return [word for word in self.words if word.new]
        return [Word(op, old, None, at, -1, edit, owner) for op, old, _, at, _, edit, owner, _ in self.words if old]


def common_op(phrases: Iterable[Phrase]) -> Op:
    """Whether all are deleted, or all inserted."""
    ops = {phrase.op for phrase in phrases}
    return Op.DELETE if ops == {Op.DELETE} else Op.INSERT if ops == {Op.INSERT} else Op.EQUAL


def paired_paragraphs(words: Sequence[Word]) -> list[list[Word]]:
    """The new version decides. Deleted words go with the rest of their paragraph, or else stand on their own."""
    old, new = _numbered([word.old_owner for word in words]), _numbered([word.new_owner for word in words])
    # For each old paragraph, the new one that its words have come to so far. At first, that of its first kept word.
    successors = {old[at]: new[at] for at in reversed(old) if at in new}
    if old and new and words[min(old)].owner.level and words[min(new)].owner.level:
        successors.setdefault(1, 1)  # a heading that changed in every word is still one heading
    paragraphs: dict[tuple[int, int], list[Word]] = defaultdict(list)  # by new paragraph, then by deleted one
    last = 0
    for at, word in enumerate(words):
        if at in new:
            paragraphs[new[at], 0].append(word)
            if at in old:
                last = successors[old[at]] = new[at]
        elif old[at] in successors:
            last = successors[old[at]]
            paragraphs[last, 0].append(word)
        else:
            paragraphs[last, old[at]].append(word)
    return [paragraphs[key] for key in sorted(paragraphs)]


def _numbered(owners: Sequence[Owner | None]) -> dict[int, int]:
    """For the place of each word that has an owner, its heading, paragraph or row, counted from 1."""
    holders: dict[int, Hashable] = {
        at: (own.cell.table, own.cell.row) if own.cell else own.start for at, own in enumerate(owners) if own
    }
    return {at: number for number, (_, run) in enumerate(groupby(holders, holders.get), 1) for at in run}


def one_version(words: Sequence[Word]) -> Line:
    """A phrase for each edit of one side. The space before an edit is not marked."""
    line: Line = []
    for _, group in groupby(words, lambda word: (word.op, id(word.edit))):
        run = list(group)
        text = legible("".join([word.token.gap + shown_word(word.token) for word in run])).replace("\t", " ")
        shown = text.lstrip()
        if line and shown != text:
            line.append(Phrase(Op.EQUAL, text.removesuffix(shown)))
        line.append(Phrase(run[0].op, shown, run[0].edit))
    return line


def both_versions(words: Sequence[Word], between_paragraphs: str = " ") -> Line:
    """Spaced so that either version can be read from it. Equal words are cut as in the new one."""
    line: Line = []
    has_old_text = has_new_text = False  # a space only goes after text that stays when the word does
    for word in words:
        if word.op is Op.EQUAL and not word.new:
            continue
        token, is_old, is_new = word.token, word.op is not Op.INSERT, word.op is not Op.DELETE
        follows_text = (is_old and has_old_text) or (is_new and has_new_text)
        follows_deletion = bool(line) and line[-1].op is Op.DELETE
        has_gap = token.gap or (follows_deletion and word.old and word.old.gap)
        gap = between_paragraphs if token.gap == "\n" else " "
        text, style = (gap if has_gap and follows_text else "") + shown_word(token), token.style
        line.append(Phrase(word.op, text, word.edit, style.bold, style.italic))
        has_old_text, has_new_text = has_old_text or is_old, has_new_text or is_new
    runs = (list(run) for _, run in groupby(line, lambda own: (own.op, own.cause, own.move_id, own.bold, own.italic)))
    return _with_shared_spaces(run[0]._replace(text=legible("".join(own.text for own in run))) for run in runs)


def _with_shared_spaces(phrases: Iterable[Phrase]) -> Line:
    """A space that both versions have before a replacement is not marked."""
    shared: Line = []
    for phrase in phrases:
        ops = [recent.op for recent in (*shared[-2:], phrase)]
        if ops == [Op.EQUAL, Op.DELETE, Op.INSERT] and shared[-1].text[0] == phrase.text[0] == " ":
            deletion = shared.pop()
            shared += [Phrase(Op.EQUAL, " "), deletion._replace(text=deletion.text[1:])]
            phrase = phrase._replace(text=phrase.text[1:])
        shared.append(phrase)
    return shared
