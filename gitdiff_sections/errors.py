"""Expected failures. Their messages name the cause and, where there is one, the next step."""


class SectionsError(Exception):
    """Something the user can put right; never shown with a traceback."""


class UnreadableError(SectionsError):
    """A document that cannot be read at all."""


class EmptyError(UnreadableError):
    """A document in which there is nothing to read, so that nothing can be lost from it."""


def cause_of(error: Exception) -> str:
    """For a failure that is to stay with one file, whether it was expected or not."""
    return str(error) if isinstance(error, SectionsError) else f"this program failed on it with {error!r}"
