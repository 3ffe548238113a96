"""`merge-driver`: what git calls when both sides changed a document. `git/config.py` has what follows a failure."""

from argparse import Namespace
from pathlib import Path

from gitdiff_sections.cli.output import BAD_INPUT, FOUND, OK, say, warn
from gitdiff_sections.errors import cause_of
from gitdiff_sections.git.config import CONFLICT, MERGED
from gitdiff_sections.git.working_files import cleaned, is_filtered, smudged
from gitdiff_sections.model.formats import file_type
from gitdiff_sections.model.merging import Markers, Merged
from gitdiff_sections.render.merging import merge_report
from gitdiff_sections.runtime.files import write_whole
from gitdiff_sections.text.conflict_markers import markers_in_file

_NO_LABELS = ("", "%X", "%Y")  # before 2.44, git passes its placeholders as they are


def run(options: Namespace) -> int:
    status = _merge(options)
    if status != BAD_INPUT:
        say(MERGED if status == OK else CONFLICT)
    return status


def _merge(options: Namespace) -> int:
    path = options.path
    base, ours, theirs = (Path(file).read_bytes() for file in (options.base, options.ours, options.theirs))
    if base == ours:  # rerere replays a resolution in this way
        write_whole(Path(options.ours), theirs)
        return OK
    try:
        merged = _merged(path, [base, ours, theirs], _markers(options))
    except Exception as error:
        warn(f"{path} cannot be merged by clause: {cause_of(error)}")
        if not file_type(path).is_binary:
            return BAD_INPUT
        warn(f"{path} holds none of their changes; `git sections diff` shows who changed what")
        return FOUND
    warn(*merge_report(path, merged))
    write_whole(Path(options.ours), merged.content)  # last, since a failure must find our side as it was
    return FOUND if merged.conflicts else OK


def _merged(path: str, stored: list[bytes], markers: Markers) -> Merged:
    """Git runs no filter for a driver. Only rerere passes working files, and those have markers."""
    from gitdiff_sections.repository.merging import merge_by_clause  # loads the readers

    has_filter = is_filtered(path) and not markers_in_file(stored[0])
    base, ours, theirs = (smudged(own, path) if has_filter and own else own for own in stored)
    merged = merge_by_clause(path, base, ours, theirs, markers)
    return merged._replace(content=cleaned(merged.content, path)) if has_filter else merged


def _markers(options: Namespace) -> Markers:
    sides = zip(("ours", "theirs"), options.labels, strict=False)
    labels = {side: " ".join(label.split()) for side, label in sides if label.strip() not in _NO_LABELS}
    return Markers(size=options.size, **labels)
