"""Every command and flag."""

import argparse
import math
from collections.abc import Sequence

from gitdiff_sections import __version__
from gitdiff_sections.formats import suffix

_REPORTS = ("terminal", "json", "markdown", "html")
SCORER_NAMES = ("blend", "tokens", "tf", "tfidf", "word2vec", "doc2vec", "transformer")


def parse_arguments(argv: Sequence[str]) -> argparse.Namespace:
    parser = _parser()
    if argv[:1] != ["diff"]:
        return parser.parse_args(argv)
    # argparse would drop the `--` that tells paths from revisions, and refuse a flag between two revisions.
    end = argv.index("--") if "--" in argv else len(argv)
    options, rest = parser.parse_known_args(argv[:end])
    if unknown := [argument for argument in rest if argument.startswith("-")]:
        parser.error(f"unrecognized arguments: {' '.join(unknown)}")
    options.revisions += rest
    options.paths = list(argv[end + 1 :]) if "--" in argv else None
    return options


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="gitdiff-sections",
        description="Compare contracts and policies section by section, in git and out of it.",
        epilog="Start with `gitdiff-sections install` in a repository, or `gitdiff-sections compare OLD NEW`.",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, summary: str, usage: str | None = None) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.", usage=usage)

    install = command("install", "make `git diff` show documents by section")
    install.add_argument(
        "patterns", nargs="*", metavar="PATTERN", help="files or folders to cover, such as '*.md' (default: PDFs)"
    )
    install.add_argument("--global", dest="globally", action="store_true", help="for all of your repositories")
    install.add_argument(
        "--textconv-only", action="store_true", help="keep git's own diff, and `git difftool`, on the documents' text"
    )
    install.add_argument("--hook", action="store_true", help="also guard commits with a plain git hook")
    uninstall = command("uninstall", "take back what `install` wrote")
    uninstall.add_argument("--global", dest="globally", action="store_true", help="undo `install --global`")
    _add_format(command("doctor", "say what is and is not set up in this clone"))

    compare = command("compare", "compare two files; needs no repository")
    compare.add_argument("old", metavar="OLD")
    compare.add_argument("new", metavar="NEW")
    _add_report_options(compare)

    diff = command(
        "diff",
        "compare all changed documents, selected as by `git diff`",
        "%(prog)s [options] [REV [REV] | A..B | A...B] [-- PATH...]",
    )
    diff.add_argument(
        "revisions",
        nargs="*",
        metavar="REV",
        help="revisions or a range (default: the index against the working files)",
    )
    diff.add_argument("--staged", "--cached", action="store_true", help="compare the index with HEAD, or with REV")
    _add_report_options(diff)

    outline = command("outline", "show the sections found in a file, and what was set aside")
    outline.add_argument("file", metavar="FILE")
    _add_format(outline)

    check = command("check", "block a change that drops or guts a section")
    _add_guard_options(check)
    check.add_argument("--warn-only", action="store_true", help="report, but exit with 0")
    _add_format(check)

    accept = command("accept", "record and stage the approval of blocked findings")
    accept.add_argument("path", nargs="?", metavar="PATH", help="the document")
    accept.add_argument(
        "sections", nargs="*", metavar="SECTION", help="a number or part of a title (default: all findings of PATH)"
    )
    accept.add_argument("--all", action="store_true", help="approve every blocked finding")
    accept.add_argument("--reason", required=True, metavar="TEXT", help="why; reviewers will read it")
    _add_guard_options(accept)

    log = command("log", "follow one section through the commits, newest first")
    log.add_argument("path", metavar="PATH", help="the document")
    log.add_argument("section", metavar="SECTION", help="a number or part of a title, present or past")
    log.add_argument("--full", action="store_true", help="do not fold a long removed or added section")
    _add_format(log)

    structure = command("structure", "group the sentences of an unordered text under keyword headings")
    structure.add_argument("file", metavar="FILE", help="a document of any format that can be compared")
    structure.add_argument(
        "--method",
        choices=("default", "paper"),
        default="default",
        help="`paper` gives each TextRank keyword its sentences, as Yadav and others do; the default groups better",
    )
    structure.add_argument(
        "--model",
        help="a sentence encoder, as a folder or a name on Hugging Face, or `tfidf` for none "
        "(default: all-MiniLM-L6-v2, which knows English; without the extra `semantic`, tfidf)",
    )
    structure.add_argument(
        "--format",
        choices=("terminal", "markdown", "json"),
        default="terminal",
        help="default: terminal, which is Markdown too",
    )

    command("driver", "what `git diff` calls").add_argument("arguments", nargs="*", help="as git passes them")
    command("textconv", "what `git show` and `git log -p` call").add_argument("file", metavar="FILE")
    return parser


def _add_format(parser: argparse.ArgumentParser, formats: Sequence[str] = _REPORTS[:2]) -> None:
    parser.add_argument("--format", choices=formats, default="terminal", help="default: terminal")
    parser.add_argument("--color", choices=("auto", "always", "never"), default="auto", help="default: as git would")


def _add_report_options(parser: argparse.ArgumentParser) -> None:
    _add_format(parser, _REPORTS)
    parser.add_argument("--full", action="store_true", help="do not fold long removed or added sections")
    parser.add_argument("--exit-code", action="store_true", help="exit with 1 if more than layout changed")
    matching = parser.add_argument_group("other ways to match sections")
    matching.add_argument(
        "--scorer",
        choices=SCORER_NAMES,
        default=SCORER_NAMES[0],
        metavar="NAME",
        help="blend (the default), tokens, tf or tfidf; with the extra `semantic`, word2vec, doc2vec or transformer",
    )
    matching.add_argument(
        "--model",
        help="for transformer, a folder or a name on Hugging Face (default: a multilingual one, which can match a "
        "translation); for word2vec, a file of word vectors (default: train on the two versions)",
    )
    matching.add_argument(
        "--threshold", type=_score, metavar="SCORE", help="pair no sections that score less, on a scale from 0 to 1"
    )
    matching.add_argument(
        "--heatmap",
        type=_picture,
        metavar="FILE",
        help="also draw the scores and the chosen pairs, as .png or .svg",
    )


def _add_guard_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--range", metavar="A...B", help="what B changed since it left A (default: the staged changes)")
    parser.add_argument("--include", action="append", default=[], metavar="PATTERN", help="also guard these paths")
    parser.add_argument("--exclude", action="append", default=[], metavar="PATTERN", help="do not guard these paths")
    parser.add_argument(
        "--max-lost",
        type=_share,
        metavar="SHARE",
        help="block a section that lost this share of its words (default: 0.5)",
    )


def _share(text: str) -> float:
    if not 0 < (value := _number(text)) <= 1:
        raise argparse.ArgumentTypeError("must be a number above 0 and at most 1, such as 0.5")
    return value


def _score(text: str) -> float:
    if not 0 <= (value := _number(text)) <= 1:
        raise argparse.ArgumentTypeError("must be a number from 0 to 1, such as 0.5")
    return value


def _number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return math.nan


def _picture(file: str) -> str:
    if suffix(file) not in (".png", ".svg"):  # no PDF, so that a slip cannot overwrite a document
        raise argparse.ArgumentTypeError("must end in .png or .svg")
    return file
