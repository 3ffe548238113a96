"""The numbered lists of a Word file. Each has a scheme, which defines its levels."""

from copy import deepcopy

from lxml import etree

from gitdiff_sections.extract.counters import integer
from gitdiff_sections.extract.docx.markup import Element, attribute, child, children, name_of
from gitdiff_sections.wordml.editing import tags
from gitdiff_sections.wordml.package import EditablePackage
from gitdiff_sections.wordml.pen import make

# These tie a scheme to other parts of its own file.
_TIES = tags("nsid", "tmpl", "name", "styleLink", "pStyle", "rStyle", "lvlPicBulletId", "pPrChange", "rPrChange")


def add_definition(numbering: Element, definition: Element, key: str) -> str:
    """Schemes stand before lists, and each kind has its own ids."""
    name = name_of(definition)
    number = str(1 + max((integer(attribute(own, key)) for own in children(numbering, name)), default=0))
    copy = make(name, *map(deepcopy, definition), **{key: number})
    etree.strip_elements(copy, *_TIES)
    numbering.insert(len(list(numbering.iterchildren(*tags("numPicBullet", "abstractNum", name)))), copy)
    return number


_BEFORE_NUMBER = ("pStyle", "keepNext", "keepLines", "pageBreakBefore", "framePr", "widowControl")


def put_list(settings: Element, numbering: Element) -> None:
    """In its place among the settings of a paragraph."""
    settings.insert(len([own for own in settings if name_of(own) in _BEFORE_NUMBER]), numbering)


def lists_of(package: EditablePackage) -> dict[str, tuple[Element, Element]]:
    """Each list with its scheme, by its id."""
    root = package.root_of("numbering")
    schemes = {attribute(own, "abstractNumId"): own for own in children(root, "abstractNum")}
    lists = ((own, schemes.get(attribute(child(own, "abstractNumId"), "val"))) for own in children(root, "num"))
    return {attribute(own, "numId") or "": (own, scheme) for own, scheme in lists if scheme is not None}
