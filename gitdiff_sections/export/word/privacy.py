"""Take out of a Word package what is not meant for the other side."""

import re

from lxml import etree

from gitdiff_sections.export.paths import code_without_folders, without_folders
from gitdiff_sections.export.word.package import EditablePackage
from gitdiff_sections.export.word.revisions import drop
from gitdiff_sections.extract.docx.markup import Element, name_of

_PRIVATE_PARTS = re.compile(r"comments.*|people|thumbnail|documenttasks")
_PRIVATE_RELATIONS = ("/attachedTemplate", "/mailMergeSource")
_ANCHORS = ("{*}commentRangeStart", "{*}commentRangeEnd", "{*}commentReference")
_NO_PATHS = ("Override", "dataBinding", "lvlText")  # their slashes lead into the package, or are text
_SETTINGS = (
    "{*}attachedTemplate",
    "{*}mailMerge",
    "{*}HyperlinkBase",
    "{*}docVars",
    "{http://purl.org/dc/elements/1.1/}description",
)


def remove_comments(package: EditablePackage) -> None:
    """Wherever in the package they are, as in a glossary of building blocks."""
    for owner in ["", *(name for name in package.names if name.endswith(".xml"))]:
        for kind, target in package.relations(owner).values():
            if _PRIVATE_PARTS.fullmatch(kind) and package.has(target):
                package.remove(target)
    for name in _parts_with(package, rb"comment(?:Range|Reference)"):
        for anchor in list(package.edit(name).iter(*_ANCHORS)):
            drop(_with_its_run(anchor))


def _with_its_run(anchor: Element) -> Element:
    """The run, if it holds nothing else."""
    run = anchor.getparent()
    if run is None or name_of(run) != "r":
        return anchor
    return run if all(element is anchor or name_of(element) == "rPr" for element in run) else anchor


def remove_paths(package: EditablePackage) -> int:
    """Those of the template, of linked files and of the files that pictures came from. Wording is left alone."""
    found = 0
    for name in _parts_with(package, rb"attachedTemplate|mailMerge|HyperlinkBase|docVars|dc:description"):
        root = package.edit(name)
        relations = [relation for relation in root if relation.get("Type", "").endswith(_PRIVATE_RELATIONS)]
        found += len(relations)
        for element in (*root.iter(*_SETTINGS), *relations):
            drop(element)
    for name in _xml_parts(package):
        for element in package.xml(name).iter(etree.Element):
            before = element.items(), element.text
            _remove_folders(element)
            if before != (element.items(), element.text):
                found += 1
                package.edit(name)
    return found


def _remove_folders(element: Element) -> None:
    name = name_of(element)
    if name in _NO_PATHS:
        return
    for key, value in element.items():
        if key == "Target":
            if element.get("TargetMode") == "External":  # any other leads into the package
                element.set(key, without_folders(value, is_file=True))
        elif "/" in value or "\\" in value:
            element.set(key, code_without_folders(value) if str(key).endswith("instr") else without_folders(value))
    if element.text and name == "instrText":
        element.text = code_without_folders(element.text)
    elif element.text and name in ("lpwstr", "Template"):
        element.text = without_folders(element.text)


def _xml_parts(package: EditablePackage) -> list[str]:
    return [name for name in package.names if name.endswith((".xml", ".rels"))]


def _parts_with(package: EditablePackage, pattern: bytes) -> list[str]:
    return [name for name in _xml_parts(package) if re.search(pattern, package.read(name))]
