"""The styles of a Word file. Word knows a style by its name, and gives it any id."""

from gitdiff_sections.extract.docx.markup import Element, attribute, child, name_of
from gitdiff_sections.wordml.pen import make

STYLE_NAMES = ("pStyle", "rStyle", "tblStyle")


def style_name(style: Element) -> tuple[str | None, str]:
    name = attribute(child(style, "name"), "val") or attribute(style, "styleId") or ""
    return attribute(style, "type"), name.lower()


def style_settings(style: Element, name: str) -> Element:
    settings = child(style, name)
    if settings is None:
        later = [own for own in style if name_of(own) in ("rPr", "tblPr", "trPr", "tcPr", "tblStylePr")]
        style.insert(len(style) - len(later), settings := make(name))
    return settings
