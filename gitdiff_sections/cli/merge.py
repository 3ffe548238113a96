"""`merge BASE OURS THEIRS --output FILE`"""

from argparse import Namespace
from pathlib import Path

from gitdiff_sections.cli.destination import require_no_input
from gitdiff_sections.cli.output import FOUND, OK, warn
from gitdiff_sections.errors import SectionsError
from gitdiff_sections.loading import Source
from gitdiff_sections.merge import merge_files
from gitdiff_sections.model.formats import file_type
from gitdiff_sections.model.merging import Markers
from gitdiff_sections.render.merging import merge_report
from gitdiff_sections.runtime.files import write_whole


def run(options: Namespace) -> int:
    names, output = [options.base, options.ours, options.theirs, *options.more], Path(options.merged)
    require_no_input([output], map(Path, names))
    if other := next((name for name in (*names, options.merged) if file_type(name) != file_type(options.ours)), None):
        raise SectionsError(f"{other} and {options.ours} are not of one format; a merge needs that")
    base, *sides = map(Source.of_file, names)
    markers = Markers(Path(options.ours).name, Path(options.theirs).name)
    merged = merge_files(base, sides, markers, options.track, in_parallel=True)
    write_whole(output, merged.content)
    warn(*merge_report(options.merged, merged))
    return FOUND if merged.conflicts else OK
