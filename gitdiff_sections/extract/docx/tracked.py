"""Who tracked what in a Word file, and what it said before."""

from collections.abc import Iterator

from gitdiff_sections.extract.docx.markup import (
    NOTE_REFERENCES,
    Element,
    ancestor,
    attribute,
    child,
    is_inside,
    name_of,
    properties,
    tags,
)
from gitdiff_sections.extract.docx.package import Package
from gitdiff_sections.extract.docx.walk import (
    DELETIONS,
    EQUATIONS,
    OBJECT,
    REVISIONS,
    Atom,
    atoms_of,
    revisions_of,
)
from gitdiff_sections.model import MarkedText, Markup, Origin, Tracked, TrackedText
from gitdiff_sections.text.words import raised

_TAGS = tags(*REVISIONS)
# These hold no text, but may change a number, or the cell in which words stand.
_OF_PARAGRAPH = ("{*}pPr/{*}pPrChange", "{*}pPr/{*}numPr/{*}ins", "{*}pPr/{*}numPr/{*}numberingChange")
_OF_CELL = ("{*}tcPr/{*}cellMerge", "{*}tcPr/{*}tcPrChange")
_SHOWN = str.maketrans(dict.fromkeys(f"\t\n{OBJECT}", " ") | {"\u2011": "-"})


def markup_of(package: Package) -> Markup | None:
    parts = [package.main]
    parts += [
        part for kind in ("footnotes", "endnotes", "header", "footer") for part in package.related(package.main, kind)
    ]
    parts = [part for part in parts if package.has(part)]
    if not any(
        b"author=" in package.read(part) and next(package.xml(part).iter(*_TAGS, "{*}cellMerge"), None) is not None
        for part in parts
    ):
        return None
    changes: list[TrackedText] = []
    texts: list[MarkedText] = []
    on_notes = revisions_on_notes(package)
    for part in parts:
        for paragraph, line in package.paragraph_numbers(part).items():
            if not is_inside(paragraph, "Fallback"):
                note = next(paragraph.iterancestors("{*}footnote", "{*}endnote"), paragraph)
                whole = (*on_notes.get((name_of(note), attribute(note, "id")), ()), *_revisions_around(paragraph))
                texts += (own := list(_texts(paragraph, Origin(line, part=part), whole)))
                changes += _changes(paragraph, own)
    return Markup(tuple(changes), tuple(texts))


def revisions_on_notes(package: Package) -> dict[tuple[str, str | None], list[Element]]:
    """By its kind and its id. A note comes and goes with its mark, whether or not its own text is tracked."""
    references = package.xml(package.main).iter(*tags(*NOTE_REFERENCES))
    return {
        (name_of(own).removesuffix("Reference"), attribute(own, "id")): _revisions_around(own) for own in references
    }


def _revisions_around(element: Element) -> list[Element]:
    """Outermost first: of its rows and cells, and of the anchor of its text box."""
    found: list[Element] = []
    for outer in element.iterancestors("{*}tr", "{*}tc", *_TAGS):
        found[:0] = [outer] if name_of(outer) in REVISIONS else revisions_of(outer)
    return found


def _texts(paragraph: Element, origin: Origin, whole: tuple[Element, ...]) -> Iterator[MarkedText]:
    """The last has no text, and stands for the end of the paragraph."""
    stop = 0
    for atom in _atoms(paragraph, whole):
        signatures = {name_of(mark) in DELETIONS: _signature(mark) for mark in atom.revisions}
        yield MarkedText(origin.after(atom.offset), _shown(atom), signatures.get(False), signatures.get(True))
        stop = atom.stop
    yield MarkedText(origin.after(stop), "")


def _changes(paragraph: Element, texts: list[MarkedText]) -> Iterator[TrackedText]:
    for text in texts:
        if by := text.deleted or text.inserted:
            yield TrackedText(text.origin, text.text, not text.deleted, by)
    cell = ancestor(paragraph, "tc")
    of_cell = () if cell is None else (*revisions_of(cell), *(own for path in _OF_CELL for own in cell.iterfind(path)))
    for mark in (
        *revisions_of(paragraph),
        *(own for path in _OF_PARAGRAPH for own in paragraph.iterfind(path)),
        *of_cell,
    ):
        yield TrackedText(texts[-1].origin, "", name_of(mark) not in DELETIONS, _signature(mark))


def _atoms(paragraph: Element, whole: tuple[Element, ...]) -> Iterator[Atom]:
    """With each revision itself, which may hold no text, but a picture or the mark of a note."""
    for atom in atoms_of(paragraph, whole):
        if atom.name in EQUATIONS:
            yield from (
                own._replace(offset=atom.offset, stop=atom.stop) for own in _atoms(atom.element, atom.revisions)
            )
        elif atom.text or atom.name in REVISIONS:
            yield atom


def _shown(atom: Atom) -> str:
    is_raised = atom.text.isdigit() and properties(child(atom.run, "rPr")).get("vertAlign") == "superscript"
    return raised(atom.text) if is_raised else atom.text.translate(_SHOWN)


def _signature(mark: Element) -> Tracked:
    return Tracked(attribute(mark, "author") or "", attribute(mark, "date"))
