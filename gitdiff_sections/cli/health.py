"""What is and is not set up in a clone. `doctor` and `install` both report it."""

import shlex
import shutil
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gitdiff_sections.cli.program import typed_command
from gitdiff_sections.errors import SectionsError
from gitdiff_sections.git import config, hooks
from gitdiff_sections.git.drivers import Drivers
from gitdiff_sections.git.repository import WORKTREE, Repository
from gitdiff_sections.git.revisions import Span, empty_tree
from gitdiff_sections.guard.protection import is_named
from gitdiff_sections.guard.settings import SETTINGS_PATH, parse_settings
from gitdiff_sections.model.formats import (
    BINARY_DRIVER,
    DOCUMENT_SUFFIXES,
    DRIVERS,
    GUARDED_BY_DEFAULT,
    GUARDED_SUFFIXES,
    TEXT_DRIVER,
    file_type,
    suffix,
)
from gitdiff_sections.repository.coverage import Rules
from gitdiff_sections.repository.overrides import Overrides
from gitdiff_sections.repository.review import todays_rules
from gitdiff_sections.repository.selection import Selection, select, why_overridden
from gitdiff_sections.repository.strays import moved_out_of_the_guard
from gitdiff_sections.text.lookup import find_part
from gitdiff_sections.text.wording import counted, some_of

_MOST_NAMED = 3
_NEVER_BLEND = ("unset", "binary", "lfs")  # two pointers of Git LFS always conflict


class State(NamedTuple):
    level: str  # ok, note or problem
    message: str
    advice: str = ""


def _command(*arguments: str) -> str:
    return f"{typed_command()} {shlex.join(arguments)}"


def driver_state() -> State:
    command, textconv = (config.setting(f"diff.{BINARY_DRIVER}.{key}") for key in ("command", "textconv"))
    text_command = config.setting(f"diff.{TEXT_DRIVER}.command")
    mend = f"Run: {_command('install')}"
    if not command and not textconv:
        return State("problem", "The diff driver is not registered in this clone.", mend)
    for line in (command, textconv, text_command):
        if line and not _can_run(line):
            return State("problem", f"Git is set to run a program that is not there: {line}", mend)
    if command and not text_command:
        return State("problem", "The diff driver is not registered for text documents.", mend)
    if not command:
        advice = f"For the view by section, run: {_command('install')}"
        return State("note", "Git shows its own diff of the documents' text (textconv only).", advice)
    return State("ok", "The diff driver is registered.")


def _can_run(command_line: str) -> bool:
    try:
        return shutil.which(shlex.split(command_line)[0]) is not None
    except (ValueError, IndexError):
        return False


def merge_states(repository: Repository) -> Iterator[State]:
    mend = f"Run: {_command('install')}"
    attributes = Drivers(repository, WORKTREE)
    covered = sorted(path for path, driver in attributes.of(repository.working_files()).items() if driver in DRIVERS)
    drivers = attributes.of(covered, attribute="merge")
    wanted = {path: file_type(path).merge_driver for path in covered}
    if blended := [path for path in covered if not wanted[path] and drivers[path] not in _NEVER_BLEND]:
        yield State("problem", f"Git may blend two versions of {some_of(blended)} into a broken file.", mend)

    settings = {key: config.setting(key) for key in config.merge_settings("")}
    commands = [value for key, value in settings.items() if key.endswith(".driver")]
    if not any(settings.values()):
        advice = f"To merge by clause, run: {_command('install')}"
        yield State(
            "note", "The merge driver is not registered, so git merges text by lines, and no Word file.", advice
        )
    elif not all(commands):
        yield State("problem", "The merge driver is only partly registered, which can stop a merge.", mend)
    elif lost := [own for own in map(config.merge_program, filter(None, commands)) if not _can_run(own)]:
        yield State("problem", f"The merge driver is a program that is not there: {lost[0]}", mend)
    else:
        by_clause = [path for path in covered if drivers[path] == wanted[path]]
        yield State("ok", f"`git merge` joins edits to {counted(len(by_clause), 'document')} by clause.")
        if others := [path for path in covered if wanted[path] and drivers[path] != wanted[path]]:
            is_unchosen = any(drivers[path] in ("unspecified", "lfs") for path in others)
            message = f"Not merged by clause, for lack of our `merge` attribute: {some_of(others)}."
            yield State("note", message, mend if is_unchosen else "")


def coverage_states(repository: Repository) -> Iterator[State]:
    attributes = Drivers(repository, WORKTREE)
    drivers = attributes.of(repository.working_files())
    others = sorted(path for path, driver in drivers.items() if driver not in DRIVERS)
    overridden = attributes.meant_for_us(others)
    uncovered = [path for path in others if path not in overridden and suffix(path) in DOCUMENT_SUFFIXES]
    covered = len(drivers) - len(others)
    if covered or set(DRIVERS) & {*attributes.of([f"any{ending}" for ending in DOCUMENT_SUFFIXES]).values()}:
        yield State("ok", f"`git diff` shows {counted(covered, 'document')} by section.")
    else:
        advice = "" if uncovered else f"Run: {_command('install')}"
        yield State("problem", "`git diff` shows no documents by section: .gitattributes covers none.", advice)
    for driver in sorted({drivers[path] for path in overridden}):
        paths = sorted(path for path in overridden if drivers[path] == driver)
        yield State(
            "problem",
            f"Our attribute is overridden for {some_of(paths)}: {why_overridden(driver)}.",
            f"To put our lines last again, run: {_command('install')}",
        )
    if uncovered:
        yield _not_covered(uncovered)
    if converted := sorted(path for path in drivers if file_type(path).is_converted):
        yield from _converter_states(converted, any(drivers[path] in DRIVERS for path in converted))


def _converter_states(paths: Sequence[str], are_covered: bool) -> Iterator[State]:
    from gitdiff_sections.extract.office.libreoffice import program  # loads the readers

    if not program():
        advice = "Install it (Debian: libreoffice-writer), so that `soffice` is on the PATH."
        yield State(
            "problem" if are_covered else "note", f"Without LibreOffice, {some_of(paths)} cannot be read.", advice
        )


def _not_covered(paths: Sequence[str]) -> State:
    endings = Counter(map(suffix, paths))
    if len(paths) <= _MOST_NAMED:
        which = ", ".join(paths)
    else:
        kinds = ", ".join(f"{count} {ending}" for ending, count in endings.most_common())
        which = f"{counted(len(paths), 'document')} ({kinds})"
    patterns = (f"*{ending}" for ending in sorted(endings))
    return State("note", f"Not covered: {which}.", f"To cover such files, run: {_command('install', *patterns)}")


def hook_state(repository: Repository) -> State:
    install = _command("install", "--hook")
    program = hooks.hook_program(repository)
    if program and not _can_run(program):
        return State("problem", f"The hook runs a program that is not there: {program}", f"Run: {install}")
    if runner := hooks.active_hook(repository):
        return State("ok", f"The hook is active: {runner} guards each commit.")
    file = hooks.commit_hook(repository)
    if hooks.is_in_pre_commit_config(repository):
        install = "pre-commit install"
    elif file.exists():
        advice = f"Add this line to it: {_command('check')} || exit 1"
        return State("note", f"No hook is active: {file} is another hook.", advice)
    return State("note", "No hook is active, so commits are not guarded.", f"To guard them, run: {install}")


def settings_states(repository: Repository) -> Iterator[State]:
    data = repository.read_path(WORKTREE, SETTINGS_PATH)
    try:
        parse_settings(data or b"")
    except SectionsError as error:
        yield State("problem", str(error))
        return
    yield State("ok", "The guard uses its default settings." if data is None else f"{SETTINGS_PATH} is valid.")
    rules, _ = todays_rules(repository, Overrides(), strictly=True)
    if strays := moved_out_of_the_guard(repository, rules):
        yield State(
            "problem",
            f"Moved to where nothing guards it: {some_of([f'{old} → {new}' for old, new in strays])}.",
            f"Run: {_command('install', *(new for _, new in strays[:_MOST_NAMED]))}",
        )
    if rules.settings.protect:
        yield from _protection_states(repository, rules)


def scope_state(repository: Repository) -> State:
    """What the hook and CI judge, which need not be what `git diff` shows by section."""
    rules, _ = todays_rules(repository, Overrides(), strictly=False)
    selection = _everything(repository, rules)
    paths = [change.path for change in selection.documents if suffix(change.path) in GUARDED_SUFFIXES]
    if others := [path for path in paths if path not in selection.guarded]:
        return State(
            "note", f"The guard covers {counted(len(selection.guarded), 'document')}, but not {some_of(others)}."
        )
    return State("ok", f"Of the files that git tracks, the guard covers every {GUARDED_BY_DEFAULT}.")


def _everything(repository: Repository, rules: Rules) -> Selection:
    return select(repository, Span(empty_tree(), WORKTREE, WORKTREE, rules_are_fixed=True), rules)


def _protection_states(repository: Repository, rules: Rules) -> Iterator[State]:
    from gitdiff_sections.repository.library import Library  # loads the readers

    selection = _everything(repository, rules)
    guarded = [new for _, new in selection.documents if new and new.path in selection.guarded]
    library = Library(repository)
    library.fetch(guarded)
    documents = list(map(library.document, guarded))
    yield from (State("problem", f"{own.path} cannot be read: {own.failure}.") for own in documents if own.failure)
    sections = [section for document in documents for section in document.sections]
    for name in rules.settings.protect:
        if not any(is_named(section, name) for section in sections) and not find_part(sections, name):
            yield State(
                "problem",
                f'`protect` names "{name}", which is no section of a guarded document.',
                f"Give its whole title, its number or its path, as `{_command('outline', 'FILE')}` lists them.",
            )
