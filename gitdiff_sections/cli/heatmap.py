"""`--heatmap FILE`, of `compare` and `diff`."""

from collections.abc import Sequence
from pathlib import Path

from gitdiff_sections.errors import SectionsError
from gitdiff_sections.methods.heatmap import Panel, render_heatmap
from gitdiff_sections.methods.scorers.lexical import blend_matrix
from gitdiff_sections.model import Comparison
from gitdiff_sections.model.scorer import Scorer, require_matrix_fits
from gitdiff_sections.runtime.files import write_whole

_MOST_DOCUMENTS = 10


def save_heatmap(file: str, comparisons: Sequence[Comparison], scorer: Scorer) -> None:
    sides = [(own, own.old.sections, own.new.sections) for own in comparisons if own.old and own.new]
    sides = [(comparison, old, new) for comparison, old, new in sides if old and new]
    if not sides:
        raise SectionsError(f"{file} was not written: no document has sections in both versions")
    if len(sides) > _MOST_DOCUMENTS:
        raise SectionsError(f"{file} was not written: it holds up to {_MOST_DOCUMENTS} documents; name some after `--`")
    for _, old, new in sides:
        require_matrix_fits(old, new)
    similarities = scorer.similarities or blend_matrix
    panels = [Panel(comparison, similarities(old, new)) for comparison, old, new in sides]
    write_whole(Path(file), render_heatmap(panels, scorer, file))
