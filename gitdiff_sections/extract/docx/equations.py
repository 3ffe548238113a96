"""Write an equation on one line, so that its structure shows: (A+B)/(C) is not A+(B)/(C)."""

from collections.abc import Callable
from functools import partial

from gitdiff_sections.extract.docx.markup import (
    SKIPPED,
    Element,
    child,
    children,
    is_on,
    name_of,
    properties,
    run_settings,
)

# How each structure of Office Math (ECMA-376, part 1, 22.1) is written, by the names of its parts and settings.
_PATTERNS = {
    "f": "({num})/({den})",
    "sSup": "{e}^({sup})",
    "sSub": "{e}_({sub})",
    "sSubSup": "{e}_({sub})^({sup})",
    "sPre": "_({sub})^({sup}){e}",
    "rad": "{deg}√({e})",
    "nary": "{chr}_({sub})^({sup})({e})",
    "d": "{begChr}{e}{endChr}",
    "func": "{fName} {e}",
    "limLow": "{e}_({lim})",
    "limUpp": "{e}^({lim})",
    "acc": "({e}){chr}",
    "bar": "‾({e})",
    "m": "[{mr}]",
    "mr": "[{e}]",
    "eqArr": "{e}",
}
_PARTS = ("e", "num", "den", "sub", "sup", "deg", "fName", "lim", "mr")


def written_out(element: Element, hidden: list[str], is_hidden: Callable[[Element], bool]) -> str:
    """What is not seen of it is added to `hidden`."""
    name, spell = name_of(element), partial(written_out, hidden=hidden, is_hidden=is_hidden)
    if name == "t":
        return element.text or ""
    if name in SKIPPED or name.endswith("Pr"):
        return ""
    font = run_settings(element) if name == "r" else {}
    if name == "phant" or (name == "r" and is_hidden(element)):
        hidden.append("".join(map(spell, element)))
        return ""
    if is_on(font, "strike") or is_on(font, "dstrike"):
        return f"[struck out: {''.join(map(spell, element))}]"
    is_removed = element.find("*/{*}ctrlPr/{*}del") is not None  # as a structure, that is; what it holds may stay
    if name not in _PATTERNS or is_removed:
        return "".join(map(spell, element))
    defaults = {"chr": "∫" if name == "nary" else "^", "begChr": "(", "endChr": ")", "sepChr": "|", "type": ""}
    settings = defaults | properties(child(element, f"{name}Pr"))
    separator = settings["sepChr"] if name == "d" else "; "
    parts = {part: separator.join(map(spell, children(element, part))) for part in _PARTS}
    if name.startswith("s") and not parts["e"].isalnum() and not parts["e"].startswith("("):
        parts["e"] = f"({parts['e']})"  # the base of a power or an index
    pattern = "({num})¦({den})" if settings["type"] == "noBar" else _PATTERNS[name]
    return pattern.format_map(settings | parts)
