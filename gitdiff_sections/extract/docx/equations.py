"""Write an equation on one line, so that its structure shows: (A+B)/(C) is not A+(B)/(C)."""

from gitdiff_sections.extract.docx.markup import SKIPPED, Element, child, children, name_of, properties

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
    "phant": "[hidden: {e}]",
}
_PARTS = ("e", "num", "den", "sub", "sup", "deg", "fName", "lim", "mr")


def written_out(element: Element) -> str:
    name = name_of(element)
    if name == "t":
        return element.text or ""
    if name in SKIPPED or name.endswith("Pr"):
        return ""
    if name not in _PATTERNS:
        return "".join(map(written_out, element))
    defaults = {"chr": "∫" if name == "nary" else "^", "begChr": "(", "endChr": ")", "sepChr": "|", "type": ""}
    settings = defaults | properties(child(element, f"{name}Pr"))
    separator = settings["sepChr"] if name == "d" else "; "
    parts = {part: separator.join(map(written_out, children(element, part))) for part in _PARTS}
    pattern = "({num})¦({den})" if settings["type"] == "noBar" else _PATTERNS[name]
    return pattern.format_map(settings | parts)
