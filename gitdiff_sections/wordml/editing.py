"""Small changes to Word's XML."""

from lxml import etree

from gitdiff_sections.extract.docx.markup import Element, child, name_of

XML_SPACE = "{http://www.w3.org/XML/1998/namespace}space"


def tags(*names: str) -> list[str]:
    """For `iter`, in any namespace."""
    return [f"{{*}}{name}" for name in names]


def beside(element: Element, name: str) -> str:
    """That name, in the namespace of this element."""
    return f"{{{etree.QName(element).namespace}}}{name}"


def parent_name(element: Element) -> str:
    parent = element.getparent()
    return "" if parent is None else name_of(parent)


def is_inside(element: Element, *names: str) -> bool:
    return next(element.iterancestors(*tags(*names)), None) is not None


def index_after(parent: Element, name: str) -> int:
    """Where content may start, if a child of that name has to stay first."""
    return 0 if child(parent, name) is None else 1


def unwrap(element: Element) -> None:
    for inner in list(element):
        element.addprevious(inner)
    drop(element)


def drop(element: Element | None) -> None:
    if element is not None and (parent := element.getparent()) is not None:
        parent.remove(element)


def drop_custom_markup(root: Element) -> None:
    """As Word does when it opens a file. The names of these tags are another program's data."""
    for element in list(root.iter("{*}smartTag", "{*}customXml")):
        element[:] = [own for own in element if not name_of(own).endswith(("smartTagPr", "customXmlPr"))]
        unwrap(element)
