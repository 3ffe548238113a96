"""Leave in a Word package only what it takes to show the document."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial

from lxml import etree

from gitdiff_sections.errors import UnreadableError
from gitdiff_sections.export.paths import code_without_folders, without_folders
from gitdiff_sections.export.picture_data import Crop, without_cropped_parts, without_metadata
from gitdiff_sections.extract.docx.layout import FIELDS
from gitdiff_sections.extract.docx.markup import (
    NOTE_REFERENCES,
    Element,
    attribute,
    beside,
    child,
    local_name,
    name_of,
    tags,
)
from gitdiff_sections.wordml.editing import drop, unused_names, unwrap
from gitdiff_sections.wordml.package import EditablePackage, used_relations

# Word finds these by their type. Any other part goes out only if something that goes out refers to it.
_FOUND_BY_TYPE = frozenset(
    "officeDocument styles stylesWithEffects numbering settings fontTable theme themeOverride footnotes endnotes "  # noqa: SIM905
    "comments commentsExtended chartStyle chartColorStyle".split()
)
# Besides switches and numbers, which can hold no secret.
_SETTINGS = frozenset(
    "zoom view compat footnotePr endnotePr mathPr themeFontLang clrSchemeMapping characterSpacingControl "  # noqa: SIM905
    "noLineBreaksAfter noLineBreaksBefore decimalSymbol listSeparator documentProtection shapeDefaults "
    "hdrShapeDefaults".split()
)
_FIELDS = FIELDS | {"DATE", "TIME", "SECTION", "MERGEFIELD"}  # the others read stored data, or hold unshown wording
_NOT_SHOWN = "tag dataBinding placeholder divId printerSettings externalData subDoc"
_NOT_SHOWN_ATTRIBUTES = ("gfxdata", "userId", "ed")
_FILE_NAMES = (("docPr", "name"), ("cNvPr", "name"), ("imagedata", "title"))  # a picture is named after its file
_ADDRESSES = ("descr", "alt", "title", "tooltip", "href", "althref", "src")
_USUAL_NAME = re.compile(r"word/(media/image|fonts/font|embeddings/oleObject)[0-9]{1,4}\.[a-z]+")
_SWITCH = re.compile(r"true|false|on|off|[0-9.]+[a-z]{0,2}")  # or a measure


def keep_what_shows(package: EditablePackage) -> int:
    """Returns the number of parts that went."""
    if settings := package.part("settings"):
        root = package.edit(settings)
        root[:] = [own for own in root if name_of(own) in _SETTINGS or _is_switch(own)]
    _drop_unused_notes(package)
    gone = package.keep_only(partial(_needed_relations, package))
    crops = _crops(package)
    for name in package.names:
        if not name.endswith((".xml", ".rels")):
            content = without_metadata(package.read(name))
            content = without_cropped_parts(content, crops[name]) if name in crops else content
            package.replace(name, _without_properties(content) if content.startswith(b"PK") else content)
    _number_files(package)
    return gone


def keep_fields_that_show(package: EditablePackage) -> None:
    """And of the address of a linked file, only its name."""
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


def _number_files(package: EditablePackage) -> None:
    """Some programs store a picture or an embedded file under the name that it had on the author's disk."""
    files = [name for name in package.names if not name.endswith((".xml", ".rels", ".vml"))]
    unusual = [name for name in files if not _USUAL_NAME.fullmatch(name) and not package.relations(name)]
    taken = {name.lower().rpartition(".")[0] for name in files}
    stems = unused_names("word/media/file", taken, 1)
    package.rename({name: stem + posixpath.splitext(name)[1] for name, stem in zip(unusual, stems, strict=False)})


def _is_switch(setting: Element) -> bool:
    return bool(name_of(setting)) and not len(setting) and all(map(_SWITCH.fullmatch, setting.values()))


def _drop_unused_notes(package: EditablePackage) -> None:
    for name in NOTE_REFERENCES:
        if part := package.part(name.replace("Reference", "s")):
            used = {
                attribute(own, "id") for story in package.stories() for own in package.xml(story).iter(f"{{*}}{name}")
            }
            root = package.edit(part)
            root[:] = [
                own for own in root if attribute(own, "id") in used or attribute(own, "type") not in (None, "normal")
            ]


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


def _needed_relations(package: EditablePackage, owner: str) -> set[str]:
    """Clears the part of what it does not show, and gives the ids of the relations that it then needs."""
    relations = package.relations(owner)
    needed = {key for key, (kind, _) in relations.items() if kind in _FOUND_BY_TYPE}
    if owner.endswith((".xml", ".vml")):
        needed.update(used_relations(_cleared(package.edit(owner))))
    for kind, part in [relations[key] for key in needed if key in relations]:
        if kind == "diagramData" and package.has(part):  # it names its drawing by a relation of the document
            needed.update(used_relations(package.xml(part)))
    return needed


def _cleared(root: Element) -> Element:
    etree.strip_elements(root, etree.Comment, etree.ProcessingInstruction, with_tail=False)
    etree.strip_elements(root, *tags(*_NOT_SHOWN.split()))
    for picture in root.iter("{*}blip"):
        if attribute(picture, "embed"):  # its source, an SVG or a photo before its effects, holds more than it shows
            etree.strip_elements(picture, "{*}extLst")
    for element in root.iter(etree.Element):
        name = name_of(element)
        for key, value in element.items():
            own = local_name(key)
            if own.startswith("rsid") or own in _NOT_SHOWN_ATTRIBUTES:
                del element.attrib[key]
            elif (name, own) in _FILE_NAMES:
                element.set(key, "")
            elif own in _ADDRESSES:
                element.set(key, without_folders(value))
    return root


def _crops(package: EditablePackage) -> dict[str, list[Crop]]:
    """For each picture of which a part is shown nowhere, how it is cropped in each place."""
    crops: dict[str, list[Crop]] = defaultdict(list)
    for owner in (name for name in package.names if name.endswith(".xml")):
        for use in package.xml(owner).iter("{*}blip", "{*}imagedata") if package.relations(owner) else ():
            cut = child(use.getparent(), "srcRect")
            shares = [use.get(f"crop{side}", "0") for side in ("left", "top", "right", "bottom")]
            shares = shares if cut is None else [cut.get(side, "0") for side in "ltrb"]
            part = package.target(owner, use)
            left, top, right, bottom = (_share(own, is_vml=cut is None) for own in shares)
            crops[part].append((left, top, right, bottom))
    return {part: own for part, own in crops.items() if all(map(any, own))}


def _share(written: str, is_vml: bool) -> float:
    whole = 100 if written.endswith("%") else 65_536 if written.endswith("f") else 1 if is_vml else 100_000
    try:
        return max(0, float(written.rstrip("%f")) / whole)
    except ValueError:
        return 0


def _without_properties(embedded: bytes) -> bytes:
    """A workbook or a document in this one can be opened, and so stays. It has an author of its own."""
    try:
        inner = EditablePackage(embedded)
        for kind, part in inner.relations("").values():
            if kind != "officeDocument" and inner.has(part):
                inner.remove(part)
        return inner.save() if inner.has("_rels/.rels") else embedded
    except UnreadableError:
        return embedded
