"""Tell a picture that was only stored anew, in another size or quality, from another picture."""

from gitdiff_sections.model import Document, Picture


def pictures_stored_anew(old: Document, new: Document) -> dict[str, str]:
    """For each such picture of the new version, the name that it had."""
    gone, come = _only_in(old, new), _only_in(new, old)
    if not gone or not come:
        return {}
    from gitdiff_sections.extract.thumbnails import lookalikes  # loads PyMuPDF and NumPy

    return lookalikes(old, gone, new, come)


def _only_in(document: Document, other: Document) -> list[Picture]:
    names = {picture.name for picture in other.pictures}
    return [picture for picture in document.pictures if picture.name not in names]
