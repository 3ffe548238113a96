"""Who tracked what in a Word file, and what it said before."""

from collections.abc import Iterator

from gitdiff_sections.extract.docx.markup import Element, attribute, child, name_of
from gitdiff_sections.extract.docx.package import Package
from gitdiff_sections.model import Markup, Origin, Tracked, TrackedText
from gitdiff_sections.text.words import fold_shapes, raised

_INSERTIONS, _DELETIONS = ("ins", "moveTo", "cellIns"), ("del", "moveFrom", "cellDel")
_CHARACTERS = {"tab": " ", "ptab": " ", "br": " ", "cr": " ", "noBreakHyphen": "-", "softHyphen": "\xad", "sym": " "}
_NO_TEXT = ("pPr", "rPr", "Fallback", "txbxContent")


def markup_of(package: Package) -> Markup | None:
    parts = [package.main]
    parts += [
        part for kind in ("footnotes", "endnotes", "header", "footer") for part in package.related(package.main, kind)
    ]
    parts = [part for part in parts if package.has(part)]
    tags = [f"{{*}}{name}" for name in (*_INSERTIONS, *_DELETIONS)]
    if not any(
        b"author=" in package.read(part) and next(package.xml(part).iter(*tags), None) is not None for part in parts
    ):
        return None
    changes: list[TrackedText] = []
    original = []
    for part in parts:
        for paragraph, line in package.paragraph_numbers(part).items():
            if next(paragraph.iterancestors("{*}Fallback"), None) is None:
                original.append((origin := Origin(line, part=part), _read(paragraph, origin, changes)))
    return Markup(tuple(changes), tuple(original))


def _read(paragraph: Element, origin: Origin, changes: list[TrackedText]) -> str:
    """Its text before the changes. What was inserted and then deleted stays, since an earlier round may have had it."""
    holders = [child(own, f"{name_of(own)}Pr") for own in paragraph.iterancestors("{*}tr", "{*}tc")]
    whole = [
        mark
        for settings in holders
        if settings is not None
        for mark in settings
        if name_of(mark) in (*_INSERTIONS, *_DELETIONS)
    ]
    texts, was_deleted = [], False
    for text, marks in _texts(paragraph, whole):
        is_deleted = any(name_of(mark) in _DELETIONS for mark in marks)
        if marks:
            last = next(mark for mark in reversed(marks) if (name_of(mark) in _DELETIONS) == is_deleted)
            changes.append(TrackedText(origin, text, not is_deleted, _signature(last)))
        if is_deleted and not text and any(name_of(mark) in _INSERTIONS for mark in marks) and was_deleted:
            texts.append(" ")  # from what it once replaced
        texts.append(text if is_deleted or not marks else "")
        if text:
            was_deleted = is_deleted and len(marks) == 1
        origin = origin if is_deleted else origin.after(len(text))
    for mark in paragraph.iterfind("{*}pPr/{*}rPr/*"):
        if name_of(mark) in (*_INSERTIONS, *_DELETIONS):
            changes.append(TrackedText(origin, "", name_of(mark) in _INSERTIONS, _signature(mark)))
    for mark in paragraph.iterfind("{*}pPr/{*}pPrChange"):
        changes.append(TrackedText(origin, "", True, _signature(mark)))
    return fold_shapes("".join(texts))


def _texts(parent: Element, marks: list[Element]) -> Iterator[tuple[str, list[Element]]]:
    for element in parent:
        name = name_of(element)
        if name in ("t", "delText"):
            text = element.text or ""
            is_raised = text.isdigit() and attribute(parent.find("{*}rPr/{*}vertAlign"), "val") == "superscript"
            yield raised(text) if is_raised else text, marks
        elif name in _CHARACTERS:
            yield _CHARACTERS[name], marks
        elif name in (*_INSERTIONS, *_DELETIONS):
            yield "", [*marks, element]  # it may hold no text, but a picture or the mark of a note
            yield from _texts(element, [*marks, element])
        elif name not in _NO_TEXT:
            yield from _texts(element, marks)


def _signature(mark: Element) -> Tracked:
    return Tracked(attribute(mark, "author") or "", attribute(mark, "date"))
