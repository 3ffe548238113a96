"""A Word package that can be changed and saved."""

import io
import posixpath
import zipfile
from collections.abc import Callable, Container
from itertools import count
from pathlib import Path

from lxml import etree

from gitdiff_sections.extract.docx.layout import STORIES
from gitdiff_sections.extract.docx.markup import (
    FURNITURE_REFERENCES,
    NOTE_REFERENCES,
    Element,
    attribute,
    beside,
    child,
    name_of,
    tags,
)
from gitdiff_sections.extract.docx.package import CONTENT_TYPES, Package
from gitdiff_sections.wordml.editing import make, unused_names

_RELATIONS = "http://schemas.openxmlformats.org/package/2006/relationships"
RELATION_TYPE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/{}"
_RELATION_ID = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"
BLANK = Path(__file__).with_name("blank")  # the parts of an empty document
WORD_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.{}+xml"


Notes = dict[tuple[str, str | None], Element]  # by `note_key` of their references


class EditablePackage(Package):
    """A part that was not changed keeps its bytes."""

    def __init__(self, data: bytes) -> None:
        self._added: dict[str, bytes] = {}
        self._removed: set[str] = set()
        self._opened: dict[str, bytes] = {}  # each part that may have been changed, as it was
        super().__init__(data)
        if not self.has(CONTENT_TYPES):  # some generators leave it out
            self._added[CONTENT_TYPES] = (BLANK / "types.xml").read_bytes()

    @property
    def names(self) -> list[str]:
        return [name for name in dict.fromkeys([*self._zip.namelist(), *self._added]) if name not in self._removed]

    @property
    def listings(self) -> list[str]:
        """The parts that list relations."""
        return [name for name in self.names if name.endswith(".rels")]

    def has(self, name: str) -> bool:
        return name not in self._removed and (name in self._added or super().has(name))

    def read(self, name: str) -> bytes:
        return self._added[name] if name in self._added else super().read(name)

    def edit(self, name: str) -> Element:
        if name.endswith(".rels"):
            self._relations.clear()
        if name not in self._opened:
            self._opened[name] = written(self.xml(name))
        return self.xml(name)

    def edit_or_add(self, kind: str) -> Element:
        """The main part's "styles", "comments" or the like, which starts empty if the file has none."""
        return self.edit(self.part(kind) or self.add_story(kind, make(kind)))

    @property
    def body(self) -> Element:
        body = child(self.xml(self.main), "body")
        assert body is not None
        return body

    def part(self, kind: str) -> str | None:
        """The main part's "styles", "footnotes" or the like."""
        return next((name for name in self.related(self.main, kind) if self.has(name)), None)

    def stories(self) -> list[str]:
        """The parts that hold paragraphs."""
        related = (part for kind, part in self.relations(self.main).values() if kind in STORIES and self.has(part))
        return list(dict.fromkeys([self.main, *related]))

    def root_of(self, kind: str) -> Element | None:
        return self.xml(part) if (part := self.part(kind)) else None

    def furniture(self) -> list[str]:
        """The headers and the footers that a section names."""
        references = self.xml(self.main).iter(*tags(*FURNITURE_REFERENCES))
        parts = (self.target(self.main, own) for own in references)
        return [part for part in dict.fromkeys(parts) if self.has(part)]

    def furniture_reference(self, part: str, name: str, pages: str) -> Element:
        """By which a section names this header or footer."""
        reference = make(name, type=pages)
        reference.set(_RELATION_ID, next(key for key, (_, own) in self.relations(self.main).items() if own == part))
        return reference

    def revisable_parts(self) -> list[str]:
        return [*self.stories(), *filter(None, map(self.part, ("styles", "numbering")))]

    def part_of(self, element: Element) -> str:
        root = element.getroottree().getroot()
        return next(name for name, own in self._parts.items() if own is root)

    def notes_in_use(self) -> Notes:
        references = self.xml(self.main).iter(*tags(*NOTE_REFERENCES))
        used = {note_key(own) for own in references}
        roots = ((name, self.root_of(name.replace("Reference", "s"))) for name in NOTE_REFERENCES)
        notes = {(name, attribute(note, "id")): note for name, root in roots if root is not None for note in root}
        return {key: note for key, note in notes.items() if key in used}

    def drop_unused(self, notes: Notes) -> None:
        """Those of them whose marks are gone."""
        for key in notes.keys() - self.notes_in_use().keys():
            self.edit(self.part_of(notes[key])).remove(notes[key])

    def replace(self, name: str, content: bytes) -> None:
        self._added[name] = content
        self._removed.discard(name)
        self._parts.pop(name, None)
        self._opened.pop(name, None)
        self._relations.clear()

    def add(self, name: str, content: bytes, content_type: str) -> str:
        """Under that name or, if it is taken, one like it."""
        stem, suffix = posixpath.splitext(name)
        taken = {known.lower() for known in self.names}
        choices = (f"{stem}{number or ''}{suffix}" for number in count())
        name = next(choice for choice in choices if choice.lower() not in taken)
        self.replace(name, content)
        self.set_content_type(name, content_type)
        return name

    def add_story(self, kind: str, root: Element) -> str:
        folder = posixpath.dirname(self.main)
        name = self.add(posixpath.join(folder, f"{kind}.xml"), written(root), WORD_TYPE.format(kind))
        self.relate(self.main, RELATION_TYPE.format(kind), name)
        return name

    def bring(self, other: "EditablePackage", name: str, brought: dict[str, str]) -> str:
        """A copy of its part, with all that this refers to. `brought` has the names of the copies so far."""
        if name not in brought:
            brought[name] = copy = self.add(name, other.content(name), other.content_type(name))
            for key, (_, target) in other.relations(name).items():
                is_external = not other.has(target)
                target = target if is_external else self.bring(other, target, brought)
                self.relate(copy, other.relation_type(name, key), target, is_external, key)
        return brought[name]

    def relation_type(self, part: str, key: str) -> str:
        return next(own.get("Type", "") for own in self.xml(self._listing(part)) if own.get("Id") == key)

    def rename(self, names: dict[str, str]) -> None:
        """Parts that are not XML. The new names must be free."""
        for listing in self.listings:
            owner = _owner_of(listing)
            relations = self.relations(owner)
            for relation in self.edit(listing):
                if name := names.get(relations.get(relation.get("Id", ""), ("", ""))[1]):
                    relation.set("Target", posixpath.relpath(name, posixpath.dirname(owner) or "."))
        for entry in self.edit(CONTENT_TYPES):
            if name := names.get(self._as_stored(entry.get("PartName", "")[1:])):
                entry.set("PartName", f"/{name}")
        for old, new in names.items():
            self._added[new] = self.read(old)
            self._removed = self._removed - {new} | {old}
        self._relations.clear()

    def set_content_type(self, name: str, content_type: str) -> None:
        types = self.edit(CONTENT_TYPES)
        types[:] = [entry for entry in types if entry.get("PartName", "").lower() != f"/{name}".lower()]
        etree.SubElement(types, beside(types, "Override"), PartName=f"/{name}", ContentType=content_type)

    def relate(self, part: str, relation_type: str, target: str, is_external: bool = False, key: str = "") -> str:
        listing = self._listing(part)
        if not self.has(listing):
            self.replace(listing, f'<Relationships xmlns="{_RELATIONS}"/>'.encode())
        root = self.edit(listing)
        taken = {relation.get("Id") for relation in root}
        name = key or next(unused_names("rId", taken, len(taken) + 1))
        target = target if is_external else posixpath.relpath(target, posixpath.dirname(part) or ".")
        relation = etree.SubElement(root, f"{{{_RELATIONS}}}Relationship", Id=name, Type=relation_type, Target=target)
        if is_external:
            relation.set("TargetMode", "External")
        return name

    def remove(self, name: str) -> None:
        """With every relation to it, and the parts that only it used."""
        its_parts = [target for _, target in self.relations(name).values() if self.has(target)]
        self._removed |= {name, self._listing(name)}
        self._relations.clear()
        used: set[str] = set()
        for listing in self.listings:
            targets = {key: target for key, (_, target) in self.relations(_owner_of(listing)).items()}
            used.update(targets.values())
            for relation in [relation for relation in self.xml(listing) if targets.get(relation.get("Id", "")) == name]:
                self.edit(listing).remove(relation)
        for entry in [entry for entry in self.xml(CONTENT_TYPES) if entry.get("PartName") == f"/{name}"]:
            self.edit(CONTENT_TYPES).remove(entry)
        for orphan in (target for target in its_parts if target not in used and self.has(target)):
            self.remove(orphan)

    def keep_only(self, relations_of: Callable[[str], Container[str]]) -> int:
        """The parts that those relations reach, from the package's own. Returns how many went."""
        reached, waiting = {CONTENT_TYPES}, [""]
        while waiting:
            owner = waiting.pop()
            wanted = relations_of(owner)
            if self.has(listing := self._listing(owner)):
                reached.add(listing)
                root = self.edit(listing)
                root[:] = [relation for relation in root if relation.get("Id", "") in wanted]
                found = {target for _, target in self.relations(owner).values() if self.has(target)} - reached
                reached |= found
                waiting += found
        gone = set(self.names) - reached
        self._removed |= gone
        self._relations.clear()
        types = self.edit(CONTENT_TYPES)
        types[:] = [entry for entry in types if entry.get("PartName", f"/{CONTENT_TYPES}")[1:] in reached]
        return len([name for name in gone if not name.endswith((".rels", "/"))])

    def is_changed(self, name: str) -> bool:
        return name in self._opened or name in self._added

    def content(self, name: str) -> bytes:
        """As it is now."""
        now = written(self.xml(name)) if name in self._opened else None
        return now if now and now != self._opened[name] else self.read(name)

    def save(self) -> bytes:
        saved = io.BytesIO()
        with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as archive:
            for name in self.names:
                archive.writestr(name, self.content(name))
        return saved.getvalue()


def note_key(reference: Element) -> tuple[str, str | None]:
    return name_of(reference), attribute(reference, "id")


def is_relation(key: str) -> bool:
    """Whether an attribute of this name holds the id of a relation."""
    return "/relationships}" in key or key.lower().endswith("relid")


def used_relations(root: Element) -> set[str]:
    return {value for element in root.iter(etree.Element) for key, value in element.items() if is_relation(key)}


def written(root: Element) -> bytes:
    return etree.tostring(root, xml_declaration=True, encoding="UTF-8", standalone=True)


def _owner_of(listing: str) -> str:
    folder, name = posixpath.split(listing)
    return posixpath.join(posixpath.dirname(folder), name.removesuffix(".rels"))
