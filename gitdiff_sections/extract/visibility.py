"""When text cannot be seen, in any format."""

Colour = tuple[int, int, int]

WHITE, BLACK = (255, 255, 255), (0, 0, 0)
SMALLEST_TYPE = 3  # points
_LEAST_CONTRAST = 16  # of 256, in the channel that differs most


def blends_in(colour: Colour, ground: Colour) -> bool:
    return all(abs(a - b) < _LEAST_CONTRAST for a, b in zip(colour, ground, strict=True))
