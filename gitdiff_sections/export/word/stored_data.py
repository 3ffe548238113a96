"""Leave in a Word package only what it takes to show the document."""

import posixpath
import re
from collections import defaultdict
from functools import partial

from lxml import etree

from gitdiff_sections.errors import UnreadableError
from gitdiff_sections.export.paths import without_folders
from gitdiff_sections.export.picture_data import Crop, without_cropped_parts, without_metadata
from gitdiff_sections.extract.docx.markup import (
    NOTE_REFERENCES,
    Element,
    attribute,
    child,
    local_name,
    name_of,
    tags,
)
from gitdiff_sections.wordml.editing import unused_names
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
