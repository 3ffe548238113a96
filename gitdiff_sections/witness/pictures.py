"""Tell a picture that was only stored anew, in another size or quality, from another picture."""

from collections.abc import Sequence
from itertools import groupby

from gitdiff_sections.model import Document, Picture

_TOLERANCE = 12  # shades of grey, of 256, by which no pixel of the thumbnails may differ more


def pictures_stored_anew(old: Document, new: Document) -> dict[str, str]:
    """For each such picture of the new version, the name that it had."""
    gone, come = _only_in(old, new), _only_in(new, old)
    if not gone or not come:
        return {}
    before = _thumbnails(old, gone)
    old_names = {}
    for name, thumbnail in _thumbnails(new, come).items():
        if twin := next((own for own in before if _look_alike(thumbnail, before[own])), None):
            old_names[name] = twin
    return old_names


def _only_in(document: Document, other: Document) -> list[Picture]:
    names = {picture.name for picture in other.pictures}
    return [picture for picture in document.pictures if picture.name not in names]


def _thumbnails(document: Document, pictures: Sequence[Picture]) -> dict[str, bytes]:
    from gitdiff_sections.extract.thumbnails import thumbnails  # loads PyMuPDF

    found: dict[str, bytes] = {}
    for part, group in groupby(pictures, lambda picture: picture.part):
        own = list(group)
        found.update(zip((picture.name for picture in own), thumbnails(document.content_of(part), own), strict=True))
    return found


def _look_alike(a: bytes, b: bytes) -> bool:
    return len(a) == len(b) > 0 and all(abs(x - y) <= _TOLERANCE for x, y in zip(a, b, strict=True))
