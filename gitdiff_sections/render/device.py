"""What is known of the terminal. Apart from `screen`, so that asking does not load rich."""

from typing import NamedTuple


class Terminal(NamedTuple):
    width: int = 80
    colour: bool = False
