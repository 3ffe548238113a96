"""Compare many copies with one template, on all cores."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from functools import cache
from pathlib import Path

from gitdiff_sections.errors import SectionsError, UnreadableError, cause_of
from gitdiff_sections.loading import load_file
from gitdiff_sections.matrix.departures import copy_of
from gitdiff_sections.model.formats import KNOWN_SUFFIXES, suffix
from gitdiff_sections.model.matrix import Copy, Matrix
from gitdiff_sections.pipeline import compare_documents
from gitdiff_sections.runtime.progress import progress
from gitdiff_sections.runtime.workers import hand_out

_load_template = cache(load_file)  # a forked worker finds it there


def files_in(names: Sequence[str], template: str) -> list[str]:
    """A folder stands for the documents below it, without the template."""
    files: list[Path] = []
    for path in map(Path, names):
        if path.is_dir():
            files += [file for file in _documents_below(path) if file.resolve() != Path(template).resolve()]
        else:
            files.append(path)
    if not files:
        raise SectionsError(f"there are no documents in {', '.join(names)}")
    return list(dict.fromkeys(file.as_posix() for file in files))


def _documents_below(folder: Path) -> Iterator[Path]:
    """Without hidden files and Word's locks."""
    for file in sorted(folder.rglob("*")):
        is_hidden = any(part.startswith((".", "~$")) for part in file.relative_to(folder).parts)
        if suffix(file.name) in KNOWN_SUFFIXES and not is_hidden and not file.is_dir():
            yield file


def build_matrix(template: str, files: Sequence[str]) -> Matrix:
    _load_template.cache_clear()
    document = _load_template(template)
    if document.failure:
        raise UnreadableError(f"{template} cannot be read: {document.failure}")
    jobs = {at: (template, file) for at, file in enumerate(files)}
    copies = []
    with ExitStack() as stack:
        waiting = hand_out(_compare, jobs, stack) if len(jobs) > 1 else {}
        advance = stack.enter_context(progress("Comparing", len(jobs)))
        for at, job in jobs.items():
            copies.append(waiting[at]() if at in waiting else _compare(job))
            advance()
    return Matrix(template, copies)


def _compare(job: tuple[str, str]) -> Copy:
    template_path, path = job
    try:
        return copy_of(compare_documents(_load_template(template_path), load_file(path)))
    except Exception as error:  # it stops no other copy
        return Copy(path, {}, error=cause_of(error))
