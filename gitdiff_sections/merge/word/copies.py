"""One of the Word files that are merged."""

from collections import Counter
from collections.abc import Hashable
from functools import cached_property
from hashlib import sha256

from gitdiff_sections.extract.docx.markup import Element, attribute, children, local_name, name_of
from gitdiff_sections.merge.word.references import computed_spans
from gitdiff_sections.merge.word.text import WordText
from gitdiff_sections.merge.word.trees import meaning, plain_attributes
from gitdiff_sections.model import Document
from gitdiff_sections.wordml.editing import drop_custom_markup
from gitdiff_sections.wordml.formatting import Formats
from gitdiff_sections.wordml.lists import lists_of
from gitdiff_sections.wordml.package import EditablePackage, is_relation, note_key
from gitdiff_sections.wordml.strict import as_transitional
from gitdiff_sections.wordml.styles import STYLE_NAMES, style_name, styles_by_id, styles_by_name

STYLE_REFERENCES = (*STYLE_NAMES, "basedOn", "next", "link", "styleLink", "numStyleLink")


class WordCopy:
    """`author` signs the changes that it does not track itself."""

    def __init__(self, data: bytes, document: Document, author: str = "") -> None:
        self.data, self.document, self.author = as_transitional(data), document, author
        self.package = package = EditablePackage(self.data)
        for part in package.stories():
            drop_custom_markup(package.xml(part))
        self.styles, self.styles_by_name = styles_by_id(package), styles_by_name(package)
        self.list_names: dict[str, str] = {}  # by their ids; a list has one name in all the files that have it
        self.lists = lists_of(package)
        self.notes = package.notes_in_use()
        self.comments = {attribute(own, "id"): own for own in children(package.root_of("comments"), "comment")}
        self.anchors = _anchor_keys(self)

    @cached_property
    def text(self) -> WordText:
        return WordText(self.document, computed_spans(self.package))

    @cached_property
    def formats(self) -> Formats:
        return Formats.of(self.package)

    def note_of(self, element: Element) -> Element | None:
        return self.notes.get(note_key(element))

    def meaning(self, element: Element | None) -> Hashable:
        """The same for two elements that say the same, each in the terms of its own file."""
        return meaning(element, self.values_of)

    def values_of(self, element: Element) -> dict[str, str]:
        name, values = name_of(element), plain_attributes(element)
        if name in STYLE_REFERENCES and (style := self.styles.get(values.get("val"))) is not None:
            return {"val": style_name(style)[1]}
        if name == "numId":
            return {"val": self.list_names.get(values.get("val", ""), "")}
        return values | {
            local_name(key): self._key_of_relation(element, own) for key, own in element.items() if is_relation(key)
        }

    def levels(self, *definitions: Element) -> list[Hashable]:
        """All that a list or its scheme defines, but for its ids."""
        return [self.meaning(own) for whole in definitions for own in whole.iterchildren("{*}lvl", "{*}lvlOverride")]

    def stored(self, kind: str) -> bytes:
        return self.package.read(part) if (part := self.package.part(kind)) else b""

    def content_key(self, target: str) -> str:
        """An address as it is, or the hash of a part."""
        return sha256(self.package.read(target)).hexdigest() if self.package.has(target) else target

    def _key_of_relation(self, element: Element, relation: str) -> str:
        return self.content_key(self.package.relations(self.package.part_of(element)).get(relation, ("", ""))[1])


def _comment_key(comment: Element | None) -> str:
    """A comment is known by its author, its minute and its words. Programs give it any id."""
    text = "".join(own.text or "" for own in comment.iter("{*}t")) if comment is not None else ""
    return f"{attribute(comment, 'author')} {(attribute(comment, 'date') or '')[:16]} {text}"


def _anchor_keys(copy: WordCopy) -> dict[tuple[str, str | None], str]:
    """By the kind and the id of each range."""
    keys, seen = dict[tuple[str, str | None], str](), Counter[str]()
    for number, comment in copy.comments.items():
        seen[key := _comment_key(comment)] += 1
        keys["comment", number] = f"{key} {seen[key]}"
    for part in copy.package.stories():
        for start in copy.package.xml(part).iter(
            "{*}bookmarkStart", "{*}permStart", "{*}moveFromRangeStart", "{*}moveToRangeStart"
        ):
            names = (attribute(start, own) for own in ("name", "author", "ed", "edGrp"))
            seen[key := " ".join([range_of(start)[0], *filter(None, names)])] += 1
            keys[range_of(start)] = key + " again" * (seen[key] - 1)
    return keys


def range_of(anchor: Element) -> tuple[str, str | None]:
    name = name_of(anchor).removesuffix("Start").removesuffix("End").removesuffix("Range").removesuffix("Reference")
    return name, attribute(anchor, "id")
