"""Settle, as a part is parsed, what Word settles as it opens one. All that walks the part then sees the same."""

import re

from gitdiff_sections.extract.docx.markup import Element, ancestor, attribute, beside, is_inside, name_of

# The namespaces that Word understands. A choice that requires any other is passed over (ECMA-376, part 3, 9.3).
_UNDERSTOOD = re.compile(
    r"http://(schemas\.openxmlformats\.org/|purl\.oclc\.org/ooxml/).*|urn:schemas-microsoft-com:(vml|office:\w+)"
    r"|http://schemas\.microsoft\.com/office/(word|drawing)/20(0[6-9]|1[0-9]|2[0-4])/([0-9]+/)*"
    r"(main|wordml(/(symex|cid|cex|sdtdatahash|word16du|sdtformatlock))?|chart|chartex|ink|model3d|SVG/main"
    r"|wordprocessing(Shape|Group|Canvas|Ink|Drawing))"
)
SHOWING_FIELDS = ("SYMBOL", "EQ", "MACROBUTTON")  # these store no result: their code is what is shown


def normalise(root: Element) -> None:
    for alternatives in list(root.iter("{*}AlternateContent")):
        _choose(alternatives)
    # Of two who edited at once. Word shows both as tracked.
    for conflict in root.iter("{*}conflictIns", "{*}conflictDel"):
        conflict.tag = beside(root, name_of(conflict)[-3:].lower())
    _tell_code_from_text(root)
    for text in root.iter("{*}delText"):
        if not is_inside(text, "del", "moveFrom"):
            text.tag = beside(text, "t")


def _choose(alternatives: Element) -> None:
    """What is shown is then its only choice, or stands in its place. A fallback that is left is never shown."""
    choices = list(alternatives.iterchildren("{*}Choice"))
    chosen = next(filter(_is_understood, choices), None)
    for choice in choices:
        if choice is not chosen:
            alternatives.remove(choice)
    if chosen is None and (parent := alternatives.getparent()) is not None:
        at = parent.index(alternatives)
        parent[at : at + 1] = alternatives.findall("{*}Fallback/*")


def _is_understood(choice: Element) -> bool:
    return all(_UNDERSTOOD.fullmatch(choice.nsmap.get(prefix, "")) for prefix in choice.get("Requires", "").split())


def _tell_code_from_text(root: Element) -> None:
    """It goes by where it stands and not by its name: only what precedes the result of a field is code (17.16.23)."""
    if next(root.iter("{*}fldChar", "{*}instrText"), None) is None:
        return
    fields: list[list[Element] | None] = []  # for each that is open, what its code holds; None once that has ended
    for element in root.iter("{*}fldChar", "{*}instrText", "{*}t"):
        if name_of(element) == "fldChar":
            kind = attribute(element, "fldCharType")
            if kind == "begin":
                fields.append([element])
            elif fields:
                _end_code(fields.pop() or [])
                fields += [None] if kind == "separate" else []
        elif code := next(filter(None, reversed(fields)), None):
            code.append(element)
        elif name_of(element) == "instrText":
            element.tag = beside(element, "t")


def _end_code(code: list[Element]) -> None:
    """A field that never ends hides nothing. Nor does one that is deleted, or any in another text box."""
    texts = [element for element in code if name_of(element) == "t"]
    if texts and not "".join(own.text or "" for own in code).lstrip().upper().startswith(SHOWING_FIELDS):
        for text in texts:
            if _surroundings(text) == _surroundings(code[0]):
                text.tag = beside(text, "instrText")


def _surroundings(element: Element) -> Element | None:
    return ancestor(element, "del", "moveFrom", "txbxContent")
