"""The numbered lists of a Word file. Each has a scheme, which defines its levels."""

from gitdiff_sections.extract.counters import integer
from gitdiff_sections.extract.docx.markup import Element, attribute, child, children, tags
from gitdiff_sections.wordml.editing import make
from gitdiff_sections.wordml.package import EditablePackage


def add_definition(package: EditablePackage, name: str) -> tuple[Element, str]:
    """An empty "abstractNum" or "num", and its id. Schemes stand before lists, and each kind has its own ids."""
    root, key = package.edit_or_add("numbering"), f"{name}Id"
    number = str(1 + max((integer(attribute(own, key)) for own in children(root, name)), default=0))
    definition = make(name, **{key: number})
    root.insert(len(list(root.iterchildren(*tags("numPicBullet", "abstractNum", name)))), definition)
    return definition, number


def lists_of(package: EditablePackage) -> dict[str, tuple[Element, Element]]:
    """Each list with its scheme, by its id."""
    root = package.root_of("numbering")
    schemes = {attribute(own, "abstractNumId"): own for own in children(root, "abstractNum")}
    lists = ((own, schemes.get(attribute(child(own, "abstractNumId"), "val"))) for own in children(root, "num"))
    return {attribute(own, "numId") or "": (own, scheme) for own, scheme in lists if scheme is not None}
