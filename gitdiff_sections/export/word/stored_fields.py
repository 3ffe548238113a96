"""Leave in a Word file only the fields that show something, and no local path in their codes."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from gitdiff_sections.export.paths import code_without_folders, without_folders
from gitdiff_sections.extract.docx.layout import FIELDS
from gitdiff_sections.extract.docx.markup import Element, attribute, beside, name_of
from gitdiff_sections.wordml.editing import drop, unwrap
from gitdiff_sections.wordml.package import EditablePackage

_FIELDS = FIELDS | {"DATE", "TIME", "SECTION", "MERGEFIELD"}  # the others read stored data, or hold unshown wording


def keep_fields_that_show(package: EditablePackage) -> None:
    for root in map(package.edit, package.stories()):
        _unlink_fields(root)
        for link in list(root.iter("{*}hyperlink")):
            if tip := attribute(link, "tooltip"):  # it goes into the code of a link that is tracked
                link.set(beside(link, "tooltip"), without_folders(tip))
            if next(link.iter("{*}r"), None) is None:
                unwrap(link)
    for name in package.listings:
        for relation in package.edit(name).iterfind("*[@TargetMode='External']"):
            relation.set("Target", without_folders(relation.get("Target", ""), is_file=True))


@dataclass
class _Field:
    marks: list[Element]
    code: list[Element] = field(default_factory=list)  # with the fields inside it
    is_in_code: bool = True
    has_result: bool = False


def _unlink_fields(root: Element) -> None:
    """What they show stays, as text."""
    for simple in list(root.iter("{*}fldSimple")):
        if _may_stay(code := attribute(simple, "instr") or "", len(simple) > 0):
            simple.set(beside(simple, "instr"), _shortened(code))
        else:
            unwrap(simple)
    for found in list(_fields(root)):
        code = "".join(element.text or "" for element in found.code)
        if not _may_stay(code, found.has_result):
            for element in (*found.marks, *found.code):
                drop(element)
        elif (short := _shortened(code)) != code:  # Word cuts a code into runs at any place
            for at, element in enumerate(own for own in found.code if own.text):
                element.text = "" if at else short


def _shortened(code: str) -> str:
    return code_without_folders(code) if code.upper().lstrip().startswith("HYPERLINK") else code


def _may_stay(code: str, has_result: bool) -> bool:
    name = next(iter(code.upper().split()), "")
    return name.startswith("=") or (name in _FIELDS and (has_result or name != "HYPERLINK"))


def _fields(root: Element) -> Iterator[_Field]:
    unclosed: list[_Field] = []
    for element in root.iter(
        "{*}fldChar", "{*}instrText", "{*}delInstrText", "{*}t", "{*}delText", "{*}drawing", "{*}pict"
    ):
        name, kind = name_of(element), attribute(element, "fldCharType")
        if kind == "begin":
            unclosed.append(_Field([]))
        for outer in unclosed:
            if kind and outer is unclosed[-1]:
                outer.marks.append(element)
                outer.is_in_code = kind == "begin"
            elif outer.is_in_code:
                outer.code.append(element)
            elif name not in ("fldChar", "instrText", "delInstrText"):
                outer.has_result = True
        if kind == "end" and unclosed:
            yield unclosed.pop()
