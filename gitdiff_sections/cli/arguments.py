"""Every command and flag."""

import argparse
import math
from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

from gitdiff_sections import __version__
from gitdiff_sections.model.formats import suffix

PROGRAM = "gitdiff-sections"
SCORER_NAMES = ("blend", "tokens", "tf", "tfidf", "word2vec", "doc2vec", "transformer")

_ANY_DOCUMENT = "PDF, Word, OpenDocument, Markdown, LaTeX and the like, HTML or text"
_REPORT_STATUS = "The exit status is 2 if a document cannot be read; the rest is still shown."


class _NewCommand(Protocol):
    def __call__(self, name: str, summary: str, more: str, *examples: str) -> argparse.ArgumentParser: ...


def parse_arguments(argv: Sequence[str]) -> argparse.Namespace:
    parser = build_parser()
    if not argv:
        parser.exit(2, parser.format_help())
    # argparse would drop the `--` that tells paths from revisions, and refuse a flag between two revisions.
    is_diff = argv[0] == "diff"
    end = argv.index("--") if is_diff and "--" in argv else len(argv)
    options, rest = parser.parse_known_args(argv[:end])
    unknown = [argument for argument in rest if argument.startswith("-")] if is_diff else rest
    if unknown:
        options.refuse(f"unrecognized arguments: {' '.join(unknown)}")  # with the usage of the command
    if is_diff:
        options.revisions += rest
        options.paths = list(argv[end + 1 :]) if "--" in argv else None
    return options


class _Formatter(argparse.HelpFormatter):
    """Wraps paragraphs, but leaves the examples a line each."""

    def __init__(self, prog: str) -> None:
        super().__init__(prog)
        self._action_max_length = len("    merge-driver")  # Python 3.11 forgets the indent of the commands

    def _fill_text(self, text: str, width: int, indent: str) -> str:
        return text if text.startswith("examples:") else super()._fill_text(text, width, indent)


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog=PROGRAM,
        description="Compare contracts and policies section by section, and block commits that silently drop one. "
        "`git sections COMMAND` works too, and `COMMAND -h` says more.",
        epilog=_examples("install --hook", "diff main...HEAD", "compare old.pdf new.docx"),
        formatter_class=_Formatter,
    )
    parser.add_argument("--version", action="version", version=f"{PROGRAM} {__version__}")
    commands = parser.add_subparsers(title="commands", dest="command", required=True, metavar="COMMAND")

    def command(name: str, summary: str, more: str, *examples: str) -> argparse.ArgumentParser:
        description = f"{summary[0].upper()}{summary[1:]}. {more}"
        epilog = _examples(*(f"{name} {example}".strip() for example in examples)) if examples else None
        own = commands.add_parser(
            name, help=summary, description=description, epilog=epilog, formatter_class=_Formatter
        )
        own.set_defaults(refuse=own.error)
        return own

    for add_commands in (_add_set_up, _add_comparing, _add_merging, _add_guard, _add_reading, _add_plumbing):
        add_commands(command)
    return parser


def _examples(*lines: str) -> str:
    return "examples:" + "".join(f"\n  {PROGRAM} {line}" for line in lines)


def _add_set_up(command: _NewCommand) -> None:
    install = command(
        "install",
        "make git show and merge documents by section",
        "It writes .gitattributes, which you commit, and git's configuration, which each clone needs for itself.",
        "--hook",
        "'*.docx' policies/",
    )
    install.add_argument(
        "patterns",
        nargs="*",
        metavar="PATTERN",
        help="a pattern, a file or a folder to cover (default: show PDFs by section, guard all but .txt and HTML)",
    )
    install.add_argument("--global", dest="globally", action="store_true", help="for all of your repositories")
    install.add_argument(
        "--textconv-only", action="store_true", help="keep git's own diff, and `git difftool`, on the documents' text"
    )
    install.add_argument("--no-merge", dest="merges", action="store_false", help="leave merging to git")
    install.add_argument("--hook", action="store_true", help="also run `check` before each commit")

    uninstall = command("uninstall", "take back what `install` wrote", "Settings and approvals stay.")
    uninstall.add_argument("--global", dest="globally", action="store_true", help="undo `install --global`")

    doctor = command(
        "doctor",
        "say what is and is not set up in this clone",
        "It changes nothing, and exits with 0 whatever it finds.",
    )
    _add_format(doctor, coloured=False)


def _add_comparing(command: _NewCommand) -> None:
    compare = command(
        "compare",
        "compare two files; needs no repository",
        _REPORT_STATUS,
        "old.pdf new.docx",
        "old.pdf new.pdf --format pdf --output redline.pdf",
        "old.docx new.docx --format docx --output redline.docx",
        "old.docx new.docx --format xlsx --output issues.xlsx",
    )
    compare.usage = "%(prog)s [options] OLD NEW\n       %(prog)s [options] --base BASE OURS THEIRS"
    compare.add_argument("--base", metavar="BASE", help="their common version: say who changed which clause since")
    compare.add_argument("old", metavar="OLD", help=_ANY_DOCUMENT)
    compare.add_argument("new", metavar="NEW", help="in the same format or another")
    _add_report_options(compare)

    diff = command(
        "diff",
        "compare the documents that `git diff` would show",
        f"Unlike `git diff`, it pairs renamed files and versions saved side by side. For docx and pdf, --output "
        f"names a folder. {_REPORT_STATUS}",
        "--staged",
        "main...HEAD --format markdown -- contracts/",
    )
    diff.usage = "%(prog)s [options] [REV [REV] | A..B | A...B] [-- PATH...]"
    diff.add_argument("revisions", nargs="*", metavar="REV", help="revisions or a range (default: what is not staged)")
    diff.add_argument("--staged", "--cached", action="store_true", help="compare what is staged with HEAD, or with REV")
    _add_report_options(diff)

    matrix = command(
        "matrix",
        "show where many contracts depart from one template",
        f"A filled blank, such as [CUSTOMER], {{date}} or ____, is no departure. {_REPORT_STATUS}",
        "template.docx signed/",
        "template.docx signed/ --format csv --output departures.csv",
    )
    matrix.usage = "%(prog)s [options] TEMPLATE FILE..."
    matrix.add_argument("template", metavar="TEMPLATE", help=_ANY_DOCUMENT)
    matrix.add_argument("files", nargs="+", metavar="FILE", help="a document in any of those formats, or a folder")
    _add_format(matrix, "csv", "html")
    matrix.add_argument("--full", action="store_true", help="do not fold long redlines or lists of documents")
    matrix.add_argument("--exit-code", action="store_true", help="exit with 1 if a document departs")


def _add_merging(command: _NewCommand) -> None:
    merge = command(
        "merge",
        "join two people's edits to one document; needs no repository",
        "The exit status is 1 if the result has conflicts, and 2 if none could be written.",
        "sent.docx ann.docx ben.docx --output joined.docx",
    )
    merge.usage = "%(prog)s [options] BASE OURS THEIRS [MORE...] --output FILE"
    merge.add_argument("base", metavar="BASE", help="the version that all started from")
    merge.add_argument("ours", metavar="OURS", help="an edited copy, whose additions come first")
    merge.add_argument("theirs", metavar="THEIRS", help="another")
    merge.add_argument("more", nargs="*", metavar="MORE", help="further copies")
    merge.add_argument("--output", "-o", dest="merged", required=True, metavar="FILE", help="where to write the result")
    merge.add_argument("--track", action="store_true", help="for Word: track every change, under its author")


def _add_guard(command: _NewCommand) -> None:
    check = command(
        "check",
        "block a change that drops or guts a section",
        "The exit status is 1 if it blocks. Its settings are in .gitdiff-sections/config.toml.",
        "",
        "--range main...HEAD",
        "--history main",
    )
    check.usage = "%(prog)s [--range A...B] [options]\n       %(prog)s --history A..B [options]"
    _add_guard_options(check)
    check.add_argument(
        "--history",
        metavar="A..B",
        help="what today's settings would have said of each commit of a range, or of a whole branch; blocks nothing",
    )
    check.add_argument("--warn-only", action="store_true", help="report, but exit with 0")
    check.add_argument("--full", action="store_true", help="list every finding, not only the ten most serious")
    _add_format(check)

    accept = command(
        "accept",
        "approve what `check` blocked, with a reason",
        "It writes a record for each finding to .gitdiff-sections/accepted/, and stages it for the next commit.",
        "contracts/msa.pdf 4.2 --reason 'Now in the addendum'",
        "--all --reason 'Agreed with the supplier' --range main...HEAD",
    )
    accept.usage = "%(prog)s (PATH [SECTION...] | --all) --reason TEXT [options]"
    accept.add_argument("path", nargs="?", metavar="PATH", help="the document")
    accept.add_argument(
        "sections",
        nargs="*",
        metavar="SECTION",
        help="a number, a path, a term or part of a title (default: all findings of PATH)",
    )
    accept.add_argument("--all", action="store_true", help="approve every blocked finding")
    accept.add_argument("--reason", required=True, metavar="TEXT", help="why; reviewers will read it")
    _add_guard_options(accept)


def _add_reading(command: _NewCommand) -> None:
    log = command(
        "log",
        "follow one clause through the commits, or list all changes for an audit",
        "Give a PATH, a --range or both. It lists the newest first, across renumbering, retitling, moves and renamed "
        "files. Findings are by today's settings.",
        "contracts/msa.pdf 4.2",
        "contracts/msa.pdf 'breach notice'",
        "--range main..HEAD --format csv > trail.csv",
        "--range HEAD contracts/ --format html --output trail.html",
    )
    log.usage = "%(prog)s [options] [--range A..B] [PATH [SECTION]]"
    log.add_argument("path", nargs="?", metavar="PATH", help="a document or a folder (default: all documents)")
    log.add_argument(
        "section", nargs="?", metavar="SECTION", help="a number, a path, a term or part of a title, present or past"
    )
    log.add_argument(
        "--range", metavar="A..B", help="the commits that B has and A has not; or one revision, for all up to it"
    )
    log.add_argument(
        "--full", action="store_true", help="do not fold a new document, or a long removed or added section"
    )
    _add_format(log, "csv", "markdown", "html")

    outline = command(
        "outline",
        "show the sections found in a file",
        "It also lists the defined terms, what was set aside, such as headers, and references that point nowhere.",
    )
    outline.usage = "%(prog)s [options] FILE"
    outline.add_argument("file", metavar="FILE", help=_ANY_DOCUMENT)
    _add_format(outline)

    structure = command(
        "structure",
        "group loose sentences under keyword headings",
        "It prints each sentence once, as Markdown. With the extra `semantic`, it downloads a model on first use.",
        "notes.txt > notes.md",
    )
    structure.usage = "%(prog)s [options] FILE"
    structure.add_argument("file", metavar="FILE", help=_ANY_DOCUMENT)
    structure.add_argument(
        "--method",
        choices=("walks", "paper"),
        metavar="METHOD",
        default="walks",
        help="`walks` (the default) groups better; `paper` is the published method, from TextRank keywords",
    )
    structure.add_argument(
        "--model",
        help="a sentence encoder, as a folder or a name on Hugging Face, or `tfidf` for none "
        "(default: all-MiniLM-L6-v2, which knows English; without the extra, tfidf)",
    )
    _add_format(structure, "markdown", coloured=False)


def _add_plumbing(command: _NewCommand) -> None:
    driver = command("driver", "for git: what `git diff` calls", "The exit status is always 0.")
    driver.add_argument("arguments", nargs="*", metavar="ARGUMENT", help="as git passes them to an external diff")
    textconv = command("textconv", "for git: what `git show` and `git log -p` call", "It prints a sentence a line.")
    textconv.add_argument("file", metavar="FILE", help=_ANY_DOCUMENT)
    merge = command(
        "merge-driver",
        "for git: what `git merge` calls",
        "It prints `merged` or `conflict`, and exits with 0 or 1. If it prints neither, OURS is untouched.",
    )
    merge.add_argument("base", metavar="BASE", help="the file that holds the common version, as git stores it")
    merge.add_argument("ours", metavar="OURS", help="that of our version, which the result replaces")
    merge.add_argument("theirs", metavar="THEIRS", help="that of theirs")
    merge.add_argument("size", type=int, metavar="SIZE", help="the length of conflict markers")
    merge.add_argument("path", metavar="PATH", help="the document's name, which gives its format")
    merge.add_argument("labels", nargs="*", metavar="LABEL", help="what to call our side, and theirs")


def _add_format(parser: argparse.ArgumentParser, *more: str, coloured: bool = True) -> None:
    formats = ("terminal", *more, "json")
    listed = ", ".join(("terminal (the default)", *more))
    parser.add_argument("--format", choices=formats, default="terminal", metavar="FORMAT", help=f"{listed} or json")
    parser.add_argument("--output", "-o", metavar="FILE", help="write the result there, and not to standard output")
    if coloured:
        parser.add_argument(
            "--color",
            choices=("auto", "always", "never"),
            default="auto",
            metavar="WHEN",
            help="auto (the default, as git would), always or never",
        )


def _add_report_options(parser: argparse.ArgumentParser) -> None:
    _add_format(parser, "markdown", "html", "docx", "pdf", "xlsx")
    parser.add_argument("--author", metavar="NAME", help="who signs the tracked changes in docx (default: git's user)")
    private = parser.add_argument_group(
        "private matter",
        "Comments, hidden text and stored data are left out of docx, pdf, xlsx and the reports of `compare`.",
    )
    private.add_argument(
        "--internal", action="store_true", help="keep them, and the findings and the names of files and authors"
    )
    private.add_argument(
        "--external", action="store_true", help="leave them out of any format, and the findings and approvals too"
    )
    private.add_argument(
        "--comments-by",
        action="append",
        default=[],
        metavar="NAME",
        help="send this author's comments; may be repeated",
    )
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
        "--heatmap", type=_picture, metavar="FILE", help="also draw the scores and the chosen pairs, as .png or .svg"
    )


def _add_guard_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--range", metavar="A...B", help="what B changed since it left A (default: the staged changes)")
    settings = parser.add_argument_group("added to the settings")
    settings.add_argument("--include", action="append", default=[], metavar="PATTERN", help="also guard these paths")
    settings.add_argument("--exclude", action="append", default=[], metavar="PATTERN", help="do not guard these paths")
    settings.add_argument(
        "--max-lost",
        type=_share,
        metavar="SHARE",
        help="block a section that lost this share of its words, such as 0.3",
    )


def _share(text: str) -> float:
    value = _number(text)
    if not 0 < value <= 1:
        raise argparse.ArgumentTypeError("must be a number above 0 and at most 1, such as 0.5")
    return value


def _score(text: str) -> float:
    value = _number(text)
    if not 0 <= value <= 1:
        raise argparse.ArgumentTypeError("must be a number from 0 to 1, such as 0.5")
    return value


def _number(text: str) -> float:
    """What is no number is NaN, which lies in no range."""
    try:
        return float(text)
    except ValueError:
        return math.nan


def _picture(file: str) -> str:
    if suffix(file) not in (".png", ".svg"):  # no PDF, so that a slip cannot overwrite a document
        raise argparse.ArgumentTypeError("must end in .png or .svg")
    if not Path(file).parent.is_dir():
        raise argparse.ArgumentTypeError(f"there is no folder {Path(file).parent}")
    return file
