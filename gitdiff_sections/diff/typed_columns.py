"""Find the words that stand under another heading than before, in columns that are made with tabs or spaces."""

from gitdiff_sections.model.draft import Draft
from gitdiff_sections.text.typed_columns import columns_of


class TypedColumns:
    def __init__(self, draft: Draft) -> None:
        are_alike = len({side.words[0].block.format for side in (draft.old, draft.new) if side.words}) == 1
        self._old, self._new = (dict(columns_of(side.words)) if are_alike else {} for side in (draft.old, draft.new))

    def __bool__(self) -> bool:
        return bool(self._old and self._new)

    def opens_entry(self, a: int, b: int) -> bool:
        return a in self._old and b in self._new

    def other_column(self, a: int, b: int) -> tuple[str, str] | None:
        """The headings that the same words stood under and stand under, if those differ."""
        if not self.opens_entry(a, b):
            return None
        old, new = self._old[a], self._new[b]
        has_moved = old.heading != new.heading and old.heading in new.headings and new.heading in old.headings
        return (f"under “{old.heading}”", f"under “{new.heading}”") if has_moved else None
