"""`driver`: git's external diff. Any exit status but 0 would abort the diff of all other files."""

from argparse import Namespace
from pathlib import Path

from gitdiff_sections.cli.output import OK, say, show, terminal
from gitdiff_sections.cli.preloading import preload
from gitdiff_sections.errors import cause_of
from gitdiff_sections.git.repository import cache_here
from gitdiff_sections.git.working_files import in_utf8
from gitdiff_sections.loading import Source, load_all
from gitdiff_sections.model import Comparison
from gitdiff_sections.render.device import Terminal
from gitdiff_sections.render.safe import one_line
from gitdiff_sections.runtime.cache import Cache

_ABSENT = "."
_NOT_FILES = {"120000": "symbolic link to", "160000": "submodule:"}


def run(options: Namespace) -> int:
    arguments = options.arguments
    if len(arguments) == 1:
        say(f"{arguments[0]}   has unresolved conflicts; `git sections diff` shows who changed what")
    elif len(arguments) not in (7, 8, 9):  # a rename adds the new path, and perhaps a header
        say("`driver` is for git to call. To compare two files, run `gitdiff-sections compare OLD NEW`.")
    else:
        try:
            view = _diff(*arguments[:8])
        except Exception as error:
            view = one_line(f"{arguments[0]}   differs, but cannot be compared: {cause_of(error)}")
        show(view + "\n")
    return OK


def _diff(
    path: str, old_file: str, _: str, old_mode: str, new_file: str, __: str, new_mode: str, new_path: str = ""
) -> str:
    if old_mode in _NOT_FILES or new_mode in _NOT_FILES:
        old, new = _describe(old_file, old_mode), _describe(new_file, new_mode)
        return one_line(f"{new_path or path}   was {old}, is now {new}")

    sides = ((old_file, old_mode, path), (new_file, new_mode, new_path or path))
    sources = [None if mode == _ABSENT else _source(file, name) for file, mode, name in sides]
    notes = [f"mode changed from {old_mode} to {new_mode}"] if _ABSENT != old_mode != new_mode != _ABSENT else []
    is_outside = any(Path(name).is_absolute() or name.startswith("../") for name in (path, new_path))  # `--no-index`
    cache, screen = Cache(None) if is_outside else cache_here(), terminal()
    key = ("view", repr([screen, notes, [source and (source.path, source.digest) for source in sources]]))
    stored = cache.get(*key)
    return stored.decode() if stored else _view(sources, notes, screen, cache, key)


def _source(file: str, path: str) -> Source:
    source = Source.of_file(file, path)
    return source._replace(data=in_utf8(source.data, path))


def _view(sources: list[Source | None], notes: list[str], screen: Terminal, cache: Cache, key: tuple[str, ...]) -> str:
    if sources[0] and sources[1] and sources[0].digest and sources[0].digest == sources[1].digest:
        from gitdiff_sections.render.terminal import render_comparisons

        return render_comparisons([Comparison.of_same_bytes(sources[0].path, sources[1].path)], screen, None, notes)
    loaded = iter(list(load_all(list(filter(None, sources)), cache, in_parallel=True, meanwhile=preload)))
    old, new = (source and next(loaded) for source in sources)

    from gitdiff_sections.pipeline import compare_documents
    from gitdiff_sections.render.terminal import render_comparisons

    view = render_comparisons([compare_documents(old, new)], screen, "git sections diff --full", notes)
    if all(document.may_be_stored for document in (old, new) if document):
        cache.put(view.encode(), *key)
    return view


def _describe(file: str, mode: str) -> str:
    if mode in _NOT_FILES:
        return f"a {_NOT_FILES[mode]} {Path(file).read_text('utf-8', 'replace').strip()}"
    return "absent" if mode == _ABSENT else "a file"
