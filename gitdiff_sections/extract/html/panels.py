"""Find the panels of a page, such as accordions, tabs and dialogs, and the controls by which a reader opens them."""

import re
from collections import defaultdict
from collections.abc import Iterator

from gitdiff_sections.extract.html.tree import Element, has_text

_NAMING = ("aria-controls", "popovertarget", "commandfor")  # attributes that hold the ids of panels
_TARGET = re.compile(r"data-(\w+-)?target")
_TOGGLE = re.compile(r"aria-expanded|data-(\w+-)?toggle")
_QUOTED_ID = re.compile(r"""['"]#?([\w-]+)['"]""")
_CONTROLS = (
    "//*[not(@disabled or @aria-disabled = 'true' or @inert)][self::button or @onclick or @role = 'tab' or "
    "@aria-controls or @aria-expanded or @data-toggle or @data-bs-toggle or @popovertarget]"
)


def panels_of(root: Element) -> dict[Element, list[Element]]:
    """Each with its controls, whether or not those can be seen."""
    controls = [control for control in root.xpath(_CONTROLS) if _offers_itself(control)]
    if not controls:
        return {}
    by_id = {element.get("id"): element for element in reversed(root.xpath("//*[@id]"))}
    by_tab = {panel.get("aria-labelledby"): panel for panel in root.xpath("//*[@role = 'tabpanel'][@aria-labelledby]")}
    has_script = root.find(".//script") is not None
    panels = defaultdict(list)
    for control in controls:
        named = [by_id[name] for name in _names_in(control) if name in by_id]
        named += [by_tab[control.get("id")]] if control.get("id") in by_tab else []
        is_toggle = any(map(_TOGGLE.fullmatch, control.keys())) or "onclick" in control.attrib
        if not named and "aria-controls" not in control.attrib and (is_toggle or has_script):
            named += _following(control)
        for panel in named:
            panels[panel].append(control)
    return panels


def _offers_itself(control: Element) -> bool:
    return control.tag in ("button", "input") or len(control) > 0 or has_text(control)


def _names_in(control: Element) -> Iterator[str]:
    for name, value in control.items():
        if name in _NAMING or name == "href" or _TARGET.fullmatch(name):
            yield from value.replace("#", " ").replace(",", " ").split()
        elif name == "onclick":
            yield from _QUOTED_ID.findall(value)


def _following(control: Element) -> list[Element]:
    """What comes next after a control that names no panel, or after the heading that it fills."""
    return list(control.xpath("(. | parent::*[count(*) = 1])/following-sibling::*[1]"))
