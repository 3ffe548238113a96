"""`compare OLD NEW`"""

from argparse import Namespace

from gitdiff_sections import compare
from gitdiff_sections.cli.report import report
from gitdiff_sections.loading import Source, load_all


def run(options: Namespace) -> int:
    old, new = load_all([Source.of_file(options.old), Source.of_file(options.new)], in_parallel=True)
    return report([compare(old, new)], (), options)
