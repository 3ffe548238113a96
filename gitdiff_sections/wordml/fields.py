"""Fields and links. Word can track one only in its long form: a mark, the code, a mark, the result and a mark."""

import re
from collections.abc import Sequence
from copy import deepcopy

from gitdiff_sections.extract.docx.markup import Element, attribute, child, name_of, properties
from gitdiff_sections.extract.docx.package import Relations
from gitdiff_sections.extract.docx.walk import REVISIONS
from gitdiff_sections.wordml.editing import make, make_text, tag, unwrap

SHORT_FIELDS = ("hyperlink", "fldSimple")
_LINK_SWITCHES = {"anchor": "l", "tooltip": "o", "tgtFrame": "t"}
# What Word writes anew as it likes: the bookmarks of a contents page, and switches that say nothing of the content.
_IDLE = re.compile(r'(?<=_Toc)\d+|\\\*\s*MERGEFORMAT|\\h\b|\\[ot]\s*"[^"]*"|["\\]', re.I)
_BOOKMARK = re.compile(r'(?:REF|\\l)\s+"?([^\s"]+)', re.I)


def code_of(short: Element, relations: Relations) -> str:
    if name_of(short) == "fldSimple":
        return attribute(short, "instr") or ""
    _, address = relations.get(attribute(short, "id") or "", ("", ""))
    switches = (
        f"\\{letter} {_quoted(own)}" for key, letter in _LINK_SWITCHES.items() if (own := attribute(short, key))
    )
    return " ".join(["", "HYPERLINK", *([_quoted(address)] if address else []), *switches, ""])


def _quoted(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def mark_of(element: Element) -> str | None:
    """Which mark of a long field it is, if any: "begin", "separate" or "end"."""
    return attribute(element, "fldCharType") if name_of(element) == "fldChar" else None


def long_key(opening: Sequence[Element]) -> str:
    """Of a field in its long form, given its first mark and its code. With what is ticked or chosen in a form."""
    parts = (*opening[1:], opening[0])
    code = "".join(own.text or "" if name_of(own) != "fldChar" else _state(child(own, "ffData")) for own in parts)
    return f"<field {key_of(code)}>"


def short_key(short: Element, relations: Relations) -> str:
    return f"<field {key_of(code_of(short, relations))}>"


def _state(form_field: Element | None) -> str:
    settings = properties(form_field)
    chosen = settings.get("checkBox/checked", settings.get("checkBox/default", settings.get("ddList/result", "0")))
    return "" if chosen in ("0", "false", "off") else f"[{chosen.replace('true', '1')}]"


def key_of(code: str) -> str:
    """The same for two codes that mean the same."""
    words = _IDLE.sub("", code).split() or [""]
    return "TOC" if words[0].upper() == "TOC" else " ".join([words[0].upper(), *words[1:]])


def bookmarks_named(root: Element) -> set[str]:
    """By its fields, which must be in their long form."""
    parts = root.iter("{*}instrText", "{*}delInstrText", "{*}fldChar")
    return set(_BOOKMARK.findall("".join(own.text or " " for own in parts)))


def opening_of(code: str) -> list[Element]:
    return [make("fldChar", fldCharType="begin"), make_text(code, "instrText"), make("fldChar", fldCharType="separate")]


def closing() -> Element:
    return make("fldChar", fldCharType="end")


def lengthen_fields(root: Element, relations: Relations) -> None:
    """One whose words are all tracked is tracked with them."""
    for short in list(root.iter("{*}hyperlink", "{*}fldSimple")):
        runs = list(short.iter("{*}r"))
        kinds = {tuple(map(name_of, _revisions_between(short, run))) for run in runs}
        revisions = _revisions_between(short, runs[0]) if len(kinds) == 1 else []
        for contents, at in (([closing()], len(short)), (opening_of(code_of(short, relations)), 0)):
            looks = runs[0].findall("{*}rPr") if runs and name_of(short) == "fldSimple" else []
            marks = [make("r", *map(deepcopy, looks), content) for content in contents]
            for revision in revisions:
                marks = [_copy_around(revision, marks)]
            short[at:at] = marks
        for data in short.findall("{*}fldData"):
            short.remove(data)
        unwrap(short)


def _revisions_between(short: Element, run: Element) -> list[Element]:
    holders = list(run.iterancestors())
    return [own for own in holders[: holders.index(short)] if name_of(own) in REVISIONS]


def _copy_around(revision: Element, content: list[Element]) -> Element:
    copy = revision.makeelement(revision.tag, revision.attrib)
    copy.extend(content)
    for code in copy.iter("{*}instrText") if name_of(revision) == "del" else ():
        code.tag = tag("delInstrText")
    return copy
