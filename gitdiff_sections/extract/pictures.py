"""A picture that a text file names by its address."""

from gitdiff_sections.extract.builder import BlockBuilder
from gitdiff_sections.extract.runs import Remark
from gitdiff_sections.extract.traces import digest_of
from gitdiff_sections.model import Kind, Origin, Private

_LONGEST_ADDRESS = 300  # characters; a longer one holds the picture itself


def write_picture(builder: BlockBuilder, source: str, description: str, origin: Origin) -> None:
    """A reader sees the picture and not its description, so that is compared but is no wording."""
    if description.strip():
        builder.pieces.append(Remark(Kind.ANNOTATION, f"[alt text: {description}]", origin, Private.HIDDEN))
    builder.inset(Kind.PICTURE, source if len(source) < _LONGEST_ADDRESS else f"picture {digest_of(source)}", origin)
