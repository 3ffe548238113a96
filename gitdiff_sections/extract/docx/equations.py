"""Write an equation on one line, so that its structure shows: (A+B)/(C) is not A+(B)/(C)."""

from gitdiff_sections.extract.docx.markup import SKIPPED, Element, Properties, child, children, name_of, properties
from gitdiff_sections.extract.docx.styles import style_of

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
    if name == "r" and (style := style_of(_run_settings(element))).concealment:
        return f"[{style.concealment}: {''.join(map(written_out, element))}]"
    if name not in _PATTERNS:
        return "".join(map(written_out, element))
    defaults = {"chr": "∫" if name == "nary" else "^", "begChr": "(", "endChr": ")", "sepChr": "|", "type": ""}
    settings = defaults | properties(child(element, f"{name}Pr"))
    separator = settings["sepChr"] if name == "d" else "; "
    parts = {part: separator.join(map(written_out, children(element, part))) for part in _PARTS}
    if name.startswith("s") and not parts["e"].isalnum() and not parts["e"].startswith("("):
        parts["e"] = f"({parts['e']})"  # the base of a power or an index
    pattern = "({num})¦({den})" if settings["type"] == "noBar" else _PATTERNS[name]
    return pattern.format_map(settings | parts)


def _run_settings(run: Element) -> Properties:
    """A run of an equation has Word's own as well as those of mathematics."""
    return {key: value for group in children(run, "rPr") for key, value in properties(group).items()}
