"""`compare OLD NEW`"""

from argparse import Namespace

from gitdiff_sections import compare
from gitdiff_sections.cli.report import report


def run(options: Namespace) -> int:
    return report([compare(options.old, options.new)], (), options)
