"""How large a document may be. Past a limit it is refused at once, not read for minutes."""

from gitdiff_sections.errors import UnreadableError

MAX_BYTES = 256 * 1024 * 1024
MAX_PAGES = 5_000
MAX_SECTIONS = 20_000
MAX_ATTACHMENTS = 200
MAX_NESTING = 2  # of documents inside documents
MAX_SENTENCES = 5_000  # for `structure`, which compares each with each


def too_large(subject: str = "it is") -> UnreadableError:
    return UnreadableError(f"{subject} larger than the limit of {MAX_BYTES // 2**20} MB")


def require_at_most(limit: int, count: int, things: str) -> None:
    if count > limit:
        raise UnreadableError(f"it has {count:,} {things}, more than the limit of {limit:,}")
