"""The styles of a Word file. Word knows a style by its name, and gives it any id."""

from gitdiff_sections.extract.docx.markup import Element, attribute, child, children, name_of
from gitdiff_sections.wordml.editing import make, tag, unused_names
from gitdiff_sections.wordml.package import EditablePackage

STYLE_NAMES = ("pStyle", "rStyle", "tblStyle")


StyleName = tuple[str | None, str]  # its type, and its name in lower case


def style_name(style: Element) -> StyleName:
    name = attribute(child(style, "name"), "val") or attribute(style, "styleId") or ""
    return attribute(style, "type"), name.lower()


def style_settings(style: Element, name: str) -> Element:
    settings = child(style, name)
    if settings is None:
        later = [own for own in style if name_of(own) in ("rPr", "tblPr", "trPr", "tcPr", "tblStylePr")]
        style.insert(len(style) - len(later), settings := make(name))
    return settings


def styles_by_id(package: EditablePackage) -> dict[str | None, Element]:
    return {attribute(own, "styleId"): own for own in children(package.root_of("styles"), "style")}


def styles_by_name(package: EditablePackage) -> dict[StyleName, Element]:
    return {style_name(own): own for own in children(package.root_of("styles"), "style")}


def add_style(package: EditablePackage, model: Element) -> Element:
    """An empty style of the same type as one of another file, with an id like that one's."""
    root = package.edit_or_add("styles")
    style = make("style")
    style.attrib.update({key: value for key, value in model.items() if key != tag("default")})
    taken = {attribute(own, "styleId") for own in root}
    style.set(tag("styleId"), next(unused_names(attribute(model, "styleId") or "", taken)))
    root.append(style)
    return style
