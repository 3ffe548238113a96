"""The zip file that a Word document is, and the XML parts in it."""

import io
import posixpath
import zipfile
import zlib
from collections.abc import Mapping

from lxml import etree

from gitdiff_sections.errors import UnreadableError
from gitdiff_sections.extract.docx.markup import Element, attribute
from gitdiff_sections.extract.docx.normalise import normalise
from gitdiff_sections.extract.traces import picture_name
from gitdiff_sections.model import Picture
from gitdiff_sections.model.limits import MAX_BYTES, too_large

CONTENT_TYPES = "[Content_Types].xml"
_OLE_HEADER = b"\xd0\xcf\x11\xe0"
_DISPENSABLE = ("settings", "theme", "commentsExtended")

Relations = Mapping[str, tuple[str, str]]  # by id: the type of each, and the part or the address that it points to


class Package:
    """Its parts are parsed and normalised once, and never altered after that, so that an origin names one place."""

    def __init__(self, data: bytes) -> None:
        if data.startswith(_OLE_HEADER):
            raise UnreadableError("it is locked with a password, or is in Word's old .doc format")
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except (zipfile.BadZipFile, NotImplementedError, ValueError):
            raise UnreadableError("it is not a Word document, or it is damaged") from None
        self.size = sum(member.file_size for member in self._zip.infolist())  # unpacked
        if self.size > MAX_BYTES:
            raise too_large("unpacked, it is")
        self._names = {name.lower(): name for name in self._zip.namelist()}
        self._parts: dict[str, Element] = {}
        self._paragraphs: dict[str, dict[Element, int]] = {}
        self._relations: dict[str, Relations] = {}
        self.pictures: dict[str, Picture] = {}
        self.main = next(iter(self.related("", "officeDocument")), "word/document.xml")

    def has(self, name: str) -> bool:
        return name in self._zip.NameToInfo

    def read(self, name: str) -> bytes:
        try:
            return self._zip.read(name)
        except (KeyError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError):
            raise UnreadableError(f"the Word document is damaged: its part {name} is missing or broken") from None

    def xml(self, name: str) -> Element:
        if name not in self._parts:
            parser = etree.XMLParser(resolve_entities=False, huge_tree=True)
            try:
                self._parts[name] = etree.fromstring(self.read(name), parser)
            except etree.XMLSyntaxError:
                raise UnreadableError(f"the Word document is damaged: its part {name} is not valid XML") from None
            if self._parts[name].getroottree().docinfo.doctype:  # Word refuses it too, and its entities would go unread
                raise UnreadableError(f"the Word document is damaged: its part {name} declares a document type")
            normalise(self._parts[name])
        return self._parts[name]

    def paragraph_numbers(self, name: str) -> dict[Element, int]:
        if name not in self._paragraphs:
            self._paragraphs[name] = {element: at for at, element in enumerate(self.xml(name).iter("{*}p"), 1)}
        return self._paragraphs[name]

    def relations(self, part: str) -> Relations:
        if part not in self._relations:
            self._relations[part] = self._read_relations(part)
        return self._relations[part]

    def target(self, part: str, reference: Element | None) -> str:
        """The part or the address to which an element of this part refers, if any."""
        relation = attribute(reference, "embed") or attribute(reference, "link") or attribute(reference, "id")
        return self.relations(part).get(relation or "", ("", ""))[1]

    def _read_relations(self, part: str) -> Relations:
        folder, listing, found = posixpath.dirname(part), self._listing(part), {}
        for relation in self.xml(listing) if self.has(listing) else ():
            target = relation.get("Target", "")
            if relation.get("TargetMode") != "External":
                target = self._as_stored(posixpath.normpath(posixpath.join(folder, target)).lstrip("/"))
            found[relation.get("Id", "")] = relation.get("Type", "").rpartition("/")[2], target
        return found

    def _listing(self, part: str) -> str:
        """The part that lists its relations."""
        folder, name = posixpath.split(part)
        return self._as_stored(posixpath.join(folder, "_rels", f"{name}.rels"))

    def _as_stored(self, name: str) -> str:
        """Capitals do not count in the name of a part."""
        return name if self.has(name) else self._names.get(name.lower(), name)

    def related(self, part: str, kind: str) -> list[str]:
        return [target for relation, target in self.relations(part).values() if relation == kind]

    def content_type(self, name: str) -> str:
        listed = self.xml(CONTENT_TYPES) if self.has(CONTENT_TYPES) else ()
        entries = {entry.get("PartName") or entry.get("Extension", "").lower(): entry for entry in listed}
        entry = entries.get(f"/{name}", entries.get(name.rpartition(".")[2].lower()))
        return "application/octet-stream" if entry is None else entry.get("ContentType", "")

    def root_of(self, kind: str) -> Element | None:
        """Of the document's own part of this type, such as its styles."""
        names = [name for name in self.related(self.main, kind) if kind not in _DISPENSABLE or self.has(name)]
        return self.xml(names[0]) if names else None

    def picture(self, part: str) -> str:
        """The name of a picture, which is also added to `pictures`."""
        if not self.has(part):
            return part  # linked, not embedded
        name = picture_name(self.read(part))
        self.pictures.setdefault(name, Picture(name, member=part))
        return name
