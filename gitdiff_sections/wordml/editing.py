"""Making elements of Word's XML, and small changes to it."""

from collections.abc import Container, Iterator
from itertools import count

from lxml import etree

from gitdiff_sections.extract.docx.markup import Element, child, name_of
from gitdiff_sections.render.safe import xml_text

NAMESPACE = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
DELETED_TEXT = {"t": "delText", "instrText": "delInstrText"}

LIVE_TEXT = {deleted: live for live, deleted in DELETED_TEXT.items()}
XML_SPACE = "{http://www.w3.org/XML/1998/namespace}space"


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


def tag(name: str) -> str:
    return f"{{{NAMESPACE}}}{name}"


def make(name: str, /, *content: Element, **attributes: str) -> Element:
    element = etree.Element(tag(name), {tag(key): value for key, value in attributes.items()}, {"w": NAMESPACE})
    element.extend(content)
    return element


def make_text(text: str, name: str = "t") -> Element:
    element = make(name)
    element.text = xml_text(text)
    element.set(XML_SPACE, "preserve")
    return element


def unused_names(stem: str, taken: Container[str | None], first: int = 0) -> Iterator[str]:
    """The stem with the numbers from `first` on, or alone in place of 0."""
    return (name for number in count(first) if (name := f"{stem}{number or ''}") not in taken)
