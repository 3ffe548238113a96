"""Tell a picture that was only stored anew, in another size or quality, from another picture."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from gitdiff_sections.model import Document, Picture


def pictures_stored_anew(old: Document, new: Document) -> dict[str, str]:
    """For each such picture of the new version, the name that it had."""
    gone, come = _only_in(old, new), _only_in(new, old)
    if not gone or not come:
        return {}
    from gitdiff_sections.extract.thumbnails import Decoded, decoded  # loads PyMuPDF and NumPy

    def all_of(document: Document, pictures: Sequence[Picture]) -> Iterator[tuple[str, Decoded]]:
        for part, own in groupby(pictures, lambda picture: picture.part):
            yield from decoded(document.content_of(part), list(own))

    before = dict(all_of(old, gone))
    twins = ((name, next((own for own in before if now.looks_like(before[own])), None)) for name, now in all_of(new, come))
    return {name: twin for name, twin in twins if twin}


def _only_in(document: Document, other: Document) -> list[Picture]:
    names = {picture.name for picture in other.pictures}
    return [picture for picture in document.pictures if picture.name not in names]
