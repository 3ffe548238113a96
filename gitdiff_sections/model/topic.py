"""What `structure` yields."""

from typing import NamedTuple


class Topic(NamedTuple):
    """Sentences that `structure` put together."""

    title: str
    sentences: list[str]
