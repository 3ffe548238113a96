"""Look into Word's XML by local names, since its namespaces differ between strict and transitional files."""

from collections.abc import Iterator
from functools import cache

from lxml import etree

Element = etree._Element
Properties = dict[str, str]

# What holds no text in force. A fallback that is shown has been unwrapped by now.
SKIPPED = frozenset(("del", "moveFrom", "Fallback", "pPr", "rPr", "sdtPr", "sectPr", "tblPr", "trPr", "tcPr"))
NOTE_REFERENCES = ("footnoteReference", "endnoteReference")
FURNITURE_REFERENCES = ("headerReference", "footerReference")
_OFF = (None, "0", "false", "off", "none")


@cache
def local_name(name: object) -> str:
    return name.rpartition("}")[2] if isinstance(name, str) else ""  # the tag of a comment is a function


def name_of(element: Element) -> str:
    return local_name(element.tag)  # type: ignore[arg-type]  # a tag that is read is hashable


@cache
def tags(*names: str) -> tuple[str, ...]:
    """For `iter`, in any namespace."""
    return tuple(f"{{*}}{name}" for name in names)


def beside(element: Element, name: str) -> str:
    """That name, in the namespace of this element."""
    return str(element.tag).removesuffix(name_of(element)) + name


def attribute(element: Element | None, name: str) -> str | None:
    for key, value in () if element is None else element.items():
        if local_name(key) == name:
            return value
    return None


def child(element: Element | None, name: str) -> Element | None:
    return None if element is None else next(element.iterchildren(f"{{*}}{name}"), None)


def children(element: Element | None, name: str) -> list[Element]:
    return [] if element is None else list(element.iterchildren(f"{{*}}{name}"))


def parent_name(element: Element) -> str:
    parent = element.getparent()
    return "" if parent is None else name_of(parent)


def ancestor(element: Element, *names: str) -> Element | None:
    """The nearest with one of these names."""
    return next(element.iterancestors(*tags(*names)), None)


def is_inside(element: Element, *names: str) -> bool:
    return ancestor(element, *names) is not None


def nearest(parent: Element, *names: str) -> Iterator[Element]:
    """The nearest descendants with one of these names, through wrappers such as content controls."""
    for element in parent:
        if (name := name_of(element)) in names:
            yield element
        elif name not in SKIPPED:
            yield from nearest(element, *names)


def properties(group: Element | None) -> Properties:
    """`<b/><rFonts ascii="Arial"/><numPr><ilvl val="2"/></numPr>` as "b", "rFonts/ascii" and "numPr/ilvl".

    A property that is present without a value is switched on.
    """
    found: Properties = {}
    if group is not None:
        _collect(group, "", found)
    return found


def _collect(group: Element, prefix: str, found: Properties) -> None:
    for element in group:
        name = name_of(element)
        found[path := prefix + name] = "1"
        for key, value in element.items():
            found[_setting(path, key)] = value
        if name == "tab":  # there are many, and each is inherited or cleared by itself
            found[f"{prefix}at/{attribute(element, 'pos')}"] = attribute(element, "val") or ""
        if len(element):
            _collect(element, f"{path}/", found)


@cache
def _setting(path: str, key: str) -> str:
    return path if local_name(key) == "val" else f"{path}/{local_name(key)}"


def inside(settings: Properties, name: str) -> Properties:
    """Those that stand in the property of this name."""
    prefix = f"{name}/"
    return {key[len(prefix) :]: value for key, value in settings.items() if key.startswith(prefix)}


def run_settings(run: Element) -> Properties:
    """A run of an equation has Word's own as well as those of mathematics."""
    found: Properties = {}
    for group in run.iterchildren("{*}rPr"):
        _collect(group, "", found)
    return found


def is_on(settings: Properties, name: str) -> bool:
    return settings.get(name) not in _OFF


def is_true(element: Element | None, name: str) -> bool:
    """For an attribute that is a switch."""
    return attribute(element, name) in ("1", "true", "on")
