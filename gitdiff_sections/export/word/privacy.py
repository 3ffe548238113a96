"""Take out of a Word package what is not meant for the other side."""

import re

from lxml import etree

from gitdiff_sections.export.paths import code_without_folders, without_folders
from gitdiff_sections.export.word.parcel import Parcel
from gitdiff_sections.export.word.revisions import drop
from gitdiff_sections.extract.docx.markup import name_of

_PRIVATE_PARTS = re.compile(r"comments.*|people|thumbnail|documenttasks")
_ANCHORS = ("{*}commentRangeStart", "{*}commentRangeEnd", "{*}commentReference")
_NO_PATHS = ("Override", "dataBinding", "lvlText")  # their slashes lead into the package, or are text
_SETTINGS = (
    "{*}attachedTemplate",
    "{*}mailMerge",
    "{*}HyperlinkBase",
    "{*}docVars",
    "{http://purl.org/dc/elements/1.1/}description",
)


def remove_comments(parcel: Parcel) -> None:
    """Wherever in the package they are, as in a glossary of building blocks."""
    for owner in ["", *(name for name in parcel.names if name.endswith(".xml"))]:
        for kind, target in parcel.relations(owner).values():
            if _PRIVATE_PARTS.fullmatch(kind) and parcel.has(target):
                parcel.remove(target)
    for name in _parts_with(parcel, rb"comment(?:Range|Reference)"):
        for anchor in list(parcel.edit(name).iter(*_ANCHORS)):
            run = anchor.getparent()
            is_alone = (
                run is not None and name_of(run) == "r" and all(own is anchor or name_of(own) == "rPr" for own in run)
            )
            drop(run if is_alone and run is not None else anchor)


def remove_paths(parcel: Parcel) -> int:
    """Those of the template, of linked files and of the files that pictures came from. Wording is left alone."""
    found = 0
    for name in _parts_with(parcel, rb"attachedTemplate|mailMerge|HyperlinkBase|docVars|dc:description"):
        root = parcel.edit(name)
        relations = [own for own in root if own.get("Type", "").endswith(("/attachedTemplate", "/mailMergeSource"))]
        found += len(relations)
        for element in (*root.iter(*_SETTINGS), *relations):
            drop(element)
    for name in (name for name in parcel.names if name.endswith((".xml", ".rels"))):
        for element in parcel.xml(name).iter(etree.Element):
            before = element.items(), element.text
            for key, value in element.items():
                is_target = key == "Target" and element.get("TargetMode") == "External"
                if (
                    (is_target or "\\" in value or "/" in value)
                    and name_of(element) not in _NO_PATHS
                    and (is_target or key != "Target")
                ):
                    element.set(
                        key,
                        code_without_folders(value)
                        if str(key).endswith("instr")
                        else without_folders(value, is_target),
                    )
            if name_of(element) in ("instrText", "lpwstr", "Template") and element.text:
                element.text = (code_without_folders if name_of(element) == "instrText" else without_folders)(
                    element.text
                )
            if before != (element.items(), element.text):
                found += 1
                parcel.edit(name)
    return found


def _parts_with(parcel: Parcel, pattern: bytes) -> list[str]:
    return [name for name in parcel.names if name.endswith((".xml", ".rels")) and re.search(pattern, parcel.read(name))]
