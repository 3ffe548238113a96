"""Content controls that are bound to data. On opening the file, Word shows that data and not their stored text."""

import re

from lxml import etree

from gitdiff_sections.extract.docx.markup import Element, attribute, child, children, name_of, nearest
from gitdiff_sections.extract.docx.package import Package

_REMOVALS = ("customXmlDelRangeEnd", "customXmlMoveFromRangeEnd")
_PREFIX = re.compile(r"""xmlns:(\w+)=['"]([^'"]+)""")
_PATH = re.compile(r"(?:/@?[\w:.-]+(?:\[\d+\])?)+")  # all that Word writes; a whole XPath could run for ever
# Word knows the document's own properties by these fixed ids.
_PROPERTIES = {
    "{6C3C8BC8-F283-45AE-878A-BAB7291924A1}": "core-properties",
    "{6668398D-A668-4E3E-A5EB-62B293D839F1}": "extended-properties",
}


def bound_value(control: Element, package: Package) -> str:
    """Empty if it has none, and then the stored text stands."""
    settings = child(control, "sdtPr")
    binding = child(settings, "dataBinding")
    path = attribute(binding, "xpath") or ""
    if not _PATH.fullmatch(path) or _is_removed(control):
        return ""
    prefixes = dict(_PREFIX.findall(attribute(binding, "prefixMappings") or ""))
    for part in _stores((attribute(binding, "storeItemID") or "").upper(), package):
        try:
            if value := str(package.xml(part).xpath(f"string({path})", namespaces=prefixes)):
                return _as_listed(value, settings)
        except etree.XPathError:
            break
    return ""


def _is_removed(control: Element) -> bool:
    """A range around its opening tag says so, and some programs only delete what it holds."""
    first = control.find("{*}sdtContent/*")
    is_emptied = (
        next(nearest(control, "r"), None) is None and next(control.iter("{*}del", "{*}moveFrom"), None) is not None
    )
    return is_emptied or (first is not None and name_of(first) in _REMOVALS)


def shows_its_value(control: Element) -> bool:
    """As it is. A date or a picture is shown in another form."""
    return any(child(child(control, "sdtPr"), kind) is not None for kind in ("text", "dropDownList", "comboBox"))


def _stores(store: str, package: Package) -> list[str]:
    if store in _PROPERTIES:
        return [part for part in package.related("", _PROPERTIES[store]) if package.has(part)]
    parts = [part for part in package.related(package.main, "customXml") if package.has(part)]
    named = [
        part
        for part in parts
        for own in package.related(part, "customXmlProps")
        if package.has(own) and (attribute(package.xml(own), "itemID") or "").upper() == store
    ]
    return named or parts


def _as_listed(value: str, settings: Element | None) -> str:
    options = [item for kind in ("dropDownList", "comboBox") for item in children(child(settings, kind), "listItem")]
    return next((attribute(o, "displayText") or value for o in options if attribute(o, "value") == value), value)
