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
from gitdiff_sections.model.formats import BINARY_DRIVER, DOCUMENT_SUFFIXES, DRIVERS, TEXT_DRIVER, suffix
from gitdiff_sections.repository.coverage import Rules
from gitdiff_sections.repository.review import Overrides, todays_rules
from gitdiff_sections.repository.selection import select, why_overridden
from gitdiff_sections.repository.strays import moved_out_of_the_guard
from gitdiff_sections.text.lookup import find_part
from gitdiff_sections.text.wording import counted

_MOST_NAMED = 3


class State(NamedTuple):
    level: str  # ok, note or problem
    message: str
    advice: str = ""


def driver_state() -> State:
    command, textconv = (config.setting(f"diff.{BINARY_DRIVER}.{key}") for key in ("command", "textconv"))
    mend = f"Run: {typed_command()} install"
    if not command and not textconv:
        return State("problem", "The diff driver is not registered in this clone.", mend)
    text_command = config.setting(f"diff.{TEXT_DRIVER}.command")
    if missing := next((line for line in (command, textconv, text_command) if line and not _can_run(line)), None):
        return State("problem", f"Git is set to run a program that is not there: {missing}", mend)
    if command and not text_command:
        return State("problem", "The diff driver is not registered for text documents.", mend)
    if not command:
        return State(
            "note",
            "Git shows its own diff of the documents' text (textconv only).",
            f"For the view by section, run: {typed_command()} install",
        )
    return State("ok", "The diff driver is registered.")


def _can_run(command_line: str) -> bool:
    try:
        return shutil.which(shlex.split(command_line)[0]) is not None
    except (ValueError, IndexError):
        return False


def coverage(repository: Repository) -> Iterator[State]:
    attributes = Drivers(repository, WORKTREE)
    drivers = attributes.of(repository.working_files())
    overridden = attributes.meant_for_us([path for path, driver in drivers.items() if driver not in DRIVERS])
    covered = sum(driver in DRIVERS for driver in drivers.values())
    endings = Counter(
        path[-len(suffix(path)) :]
        for path, driver in drivers.items()
        if driver not in DRIVERS and path not in overridden and suffix(path) in DOCUMENT_SUFFIXES
    )
    message = f"`git diff` shows {counted(covered, 'document')} by section."
    if covered or attributes.ours([f"any{ending}" for ending in DOCUMENT_SUFFIXES]):
        yield State("ok", message)
    else:
        yield State("problem", message, "" if endings else f"Run: {typed_command()} install")
    for driver in sorted({drivers[path] for path in overridden}):
        paths = sorted(path for path in overridden if drivers[path] == driver)
        yield State(
            "problem",
            f"Our attribute is overridden for {_some(paths)}: {why_overridden(driver)}.",
            f"To put our lines last again, run: {typed_command()} install",
        )
    if attributes.are_named and ".pdf" in endings:
        yield State("note", "Now that attributes say what is guarded, PDFs no longer are by default.")
    if endings:
        kinds = ", ".join(f"{count} {ending}" for ending, count in endings.most_common())
        patterns = shlex.join(f"*{ending}" for ending in sorted(endings))
        yield State(
            "note",
            f"Not covered: {counted(endings.total(), 'other document')} ({kinds}).",
            f"To cover them, run: {typed_command()} install {patterns}",
        )


def _some(paths: Sequence[str]) -> str:
    return ", ".join(paths[:_MOST_NAMED]) + (f" and {len(paths) - _MOST_NAMED:,} more" if paths[_MOST_NAMED:] else "")


def hook_state(repository: Repository) -> State:
    if (program := hooks.hook_program(repository)) and not _can_run(program):
        return State(
            "problem", f"The hook runs a program that is not there: {program}", f"Run: {typed_command()} install --hook"
        )
    if runner := hooks.active_hook(repository):
        return State("ok", f"The hook is active: {runner} guards each commit.")
    if (file := repository.git_path("hooks") / hooks.HOOKS[0]).exists() and not hooks.is_in_pre_commit_config(
        repository
    ):
        return State(
            "note",
            f"No hook is active: {file} is another hook.",
            f"Add this line to it: {typed_command()} check || exit 1",
        )
    command = "pre-commit install" if hooks.is_in_pre_commit_config(repository) else f"{typed_command()} install --hook"
    return State("note", "No hook is active, so commits are not guarded.", f"To guard them, run: {command}")


def settings_states(repository: Repository) -> Iterator[State]:
    data = repository.read_path(WORKTREE, SETTINGS_PATH)
    try:
        settings = parse_settings(data or b"")
    except SectionsError as error:
        yield State("problem", str(error))
        return
    yield State("ok", "The guard uses its default settings." if data is None else f"{SETTINGS_PATH} is valid.")
    rules = todays_rules(repository, Overrides(), strictly=True)[0]
    if strays := moved_out_of_the_guard(repository, rules):
        yield State(
            "problem",
            f"Moved to where nothing guards it: {_some([f'{old} → {new}' for old, new in strays])}.",
            f"Run: {typed_command()} install {shlex.join(new for _, new in strays[:_MOST_NAMED])}",
        )
    for name in _protecting_nothing(repository, rules) if settings.protect else ():
        yield State(
            "problem",
            f'`protect` names "{name}", which is no section of a guarded document.',
            "Give a whole title, a number or a path. Keyword titles change too easily to be protected.",
        )


def _protecting_nothing(repository: Repository, rules: Rules) -> list[str]:
    from gitdiff_sections.repository.library import Library  # loads the readers

    selection = select(repository, Span(empty_tree(), WORKTREE, WORKTREE, rules_are_fixed=True), rules)
    guarded = [new for _, new in selection.documents if new and new.path in selection.guarded]
    library = Library(repository)
    library.fetch(guarded)
    sections = [section for version in guarded for section in library.document(version).sections]
    unnamed = (name for name in rules.settings.protect if not any(is_named(section, name) for section in sections))
    return [name for name in unnamed if not find_part(sections, name)]
