"""What a file holds besides its text, styles and lists: settings, properties, the theme and stored data."""

from collections import Counter
from copy import deepcopy
from hashlib import sha256

from lxml import etree

from gitdiff_sections.extract.docx.layout import STORIES
from gitdiff_sections.extract.docx.markup import Element, tags
from gitdiff_sections.merge.word.conflicts import Conflicts
from gitdiff_sections.merge.word.result import Result
from gitdiff_sections.merge.word.trees import join_into
from gitdiff_sections.wordml.editing import drop
from gitdiff_sections.wordml.package import EditablePackage, is_relation, used_relations

_JOINED_ELSEWHERE = (
    *STORIES,
    "officeDocument",
    "styles",
    "numbering",
    "commentsExtended",
    "commentsIds",
    "commentsExtensible",
)
# Programs write these anew as they save, so that two different changes are no conflict.
_INCIDENTAL_PARTS = ("extended-properties", "thumbnail", "fontTable", "webSettings", "people", "stylesWithEffects")
_INCIDENTAL = tags(
    *"""modified lastModifiedBy revision lastPrinted rsids zoom view proofState docId shapeDefaults hdrShapeDefaults
    activeWritingStyle stylePaneFormatFilter footnotePr endnotePr""".split()  # noqa: SIM905
)


def join_other_parts(result: Result, conflicts: Conflicts) -> None:
    package, copies = result.package, (result.base, *result.sides)
    packages = [own.package for own in copies]
    parts = [_other_parts(own) for own in packages]
    for key in dict.fromkeys([*parts[2], *parts[0]]):
        is_of_main, kind, _ = key
        names = [own[key][1] if key in own else "" for own in parts]
        base, ours, theirs = (_digest(own, name, set()) for own, name in zip(packages, names, strict=True))
        clause = f"the file's part {names[1] or names[2]}"
        if theirs in (base, ours):
            continue
        if ours and theirs and (kind == "settings" or ours != base) and all(own.endswith(".xml") for own in names[1:]):
            was, now = (_lasting(own, name) for own, name in zip(packages[::2], names[::2], strict=True))
            clashes = [] if now is None else join_into(package.edit(names[1]), was, now)
            conflicts.add_clashes([] if kind in _INCIDENTAL_PARTS else clashes, clause)
        elif ours == base:
            if ours:
                package.remove(names[1])
            if theirs:
                relation_type = packages[2].relation_type(packages[2].main if is_of_main else "", parts[2][key][0])
                part = package.bring(packages[2], names[2], {})
                if kind == "settings":
                    etree.strip_elements(package.edit(part), *tags("footnote", "endnote"))
                package.relate(package.main if is_of_main else "", relation_type, part)
        elif kind not in _INCIDENTAL_PARTS:
            conflicts.add("both sides changed it", clause)


def _other_parts(package: EditablePackage) -> dict[tuple[bool, str, int], tuple[str, str]]:
    """Those that the text does not refer to, by their owner, kind and order; each with the id of its relation."""
    found, seen, used = {}, Counter[str](), used_relations(package.xml(package.main))
    for owner in ("", package.main):
        for relation, (kind, part) in sorted(package.relations(owner).items(), key=lambda own: own[1]):
            if (
                package.has(part)
                and kind not in _JOINED_ELSEWHERE
                and kind != "image"
                and not (owner and relation in used)
            ):
                seen[kind] += 1
                found[bool(owner), kind, seen[kind]] = relation, part
    return found


def _digest(package: EditablePackage, part: str, seen: set[str]) -> bytes:
    """With all that it refers to."""
    if not package.has(part) or part in seen:
        return part.encode()
    seen.add(part)
    inner = [_digest(package, own, seen) for _, own in sorted(package.relations(part).values())]
    return sha256(b"".join([package.read(part), *inner])).digest()


def _lasting(package: EditablePackage, part: str) -> Element | None:
    """Without what a program writes as it saves, and what refers to other parts of its own file."""
    if not part:
        return None
    root = deepcopy(package.xml(part))
    etree.strip_elements(root, *_INCIDENTAL)
    for element in [own for own in root.iter("*") if any(map(is_relation, own.keys()))]:
        drop(element)
    return root
