"""Expected failures. Their messages name the cause and, where there is one, the next step."""


class SectionsError(Exception):
    """Something the user can put right; never shown with a traceback."""


class UnreadableError(SectionsError):
    """A document that cannot be read at all."""
