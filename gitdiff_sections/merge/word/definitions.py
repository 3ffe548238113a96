"""Join what the two sides did to the styles and the lists."""

from copy import deepcopy

from gitdiff_sections.extract.docx.markup import Element, attribute, child, children, name_of, tags
from gitdiff_sections.merge.word.conflicts import Conflicts
from gitdiff_sections.merge.word.formatting import FormattingMerger, SettingsOwner, SettingsOwners
from gitdiff_sections.merge.word.result import Result
from gitdiff_sections.merge.word.trees import join_into, meaning
from gitdiff_sections.wordml.editing import drop
from gitdiff_sections.wordml.lists import lists_of
from gitdiff_sections.wordml.styles import style_name, style_settings

_OF_THE_GALLERY = tags("uiPriority", "semiHidden", "unhideWhenUsed", "qFormat", "locked", "link", "aliases")


def join_styles(result: Result, conflicts: Conflicts, tracks_all: bool) -> None:
    copies = result.base, *result.sides
    if len({own.stored("styles") for own in (copies if tracks_all else copies[::2])}) == 1:
        return
    by_name = [copy.styles_by_name for copy in copies]
    for name, theirs in by_name[2].items():
        base, ours = by_name[0].get(name), by_name[1].get(name)
        meanings = [copy.meaning(own) for copy, own in zip(copies, (base, ours, theirs), strict=True)]
        if meanings[2] == meanings[0] and (meanings[1] == meanings[0] or not tracks_all or ours is None):
            continue
        result.style_id(copies[2], attribute(theirs, "styleId") or "")
        if ours is not None and (base is not None or meanings[1] != meanings[2]):
            owners = [
                None if own is None else SettingsOwner(copy, own)
                for copy, own in zip(copies, (base, ours, theirs), strict=True)
            ]
            _join_style(result, SettingsOwners(*owners), conflicts, tracks_all)
    defaults = [child(own.package.root_of("styles"), "docDefaults") for own in copies]
    if defaults[2] is not None and meaning(defaults[2]) != meaning(defaults[0]):
        if defaults[1] is None:
            result.package.edit_or_add("styles").insert(0, deepcopy(defaults[2]))
        for own in children(result.package.edit_or_add("styles"), "docDefaults"):
            conflicts.add_clashes(join_into(own, defaults[0], defaults[2]), "the default style")


def _join_style(result: Result, owners: SettingsOwners, conflicts: Conflicts, tracks_all: bool) -> None:
    base, _, theirs = (
        None if not own or own.element is None else result.translated(own.copy, own.element) for own in owners
    )
    assert theirs is not None
    result.package.edit_or_add("styles")
    style, clause = result.styles[style_name(theirs)], f"the style “{attribute(child(theirs, 'name'), 'val')}”"
    formatting = FormattingMerger(result, lambda clashes: conflicts.add_clashes(clashes, clause))
    for own in (base, theirs):
        for setting in [] if own is None else list(own.iterchildren(*tags("name", "pPr", "rPr"), *_OF_THE_GALLERY)):
            drop(setting)
    drop(child(style, "pPr"))
    drop(child(style, "rPr"))
    before = list(style.iterchildren(*tags("name", "aliases")))
    conflicts.add_clashes(join_into(style, base, theirs), clause)
    style[:] = sorted(style, key=lambda own: (own not in before, name_of(own).startswith(("tbl", "tr", "tc"))))
    for name in ("pPr", "rPr"):
        if len(settings := formatting.joined(name, owners, tracks_all)):
            style_settings(style, name).extend(settings)


def join_lists(result: Result, conflicts: Conflicts) -> None:
    """How each is numbered and indented, and where it starts."""
    base, (ours, theirs) = result.base, result.sides
    ids = [{name: own for own, name in copy.list_names.items()} for copy in (base, ours)]
    done: set[Element] = set()
    for list_id, name in theirs.list_names.items() if base.stored("numbering") != theirs.stored("numbering") else ():
        if name in ids[0] and name in ids[1]:
            here = lists_of(result.package)[ids[1][name]]
            for old, own, new in zip(base.lists[ids[0][name]], here, theirs.lists[list_id], strict=True):
                if own not in done and base.levels(old) != theirs.levels(new):
                    done.add(own)
                    result.package.edit_or_add("numbering")
                    was, now = (result.translated(*pair) for pair in ((base, old), (theirs, new)))
                    for definition in (was, now):
                        definition.attrib.clear()
                        definition[:] = children(definition, "lvl") + children(definition, "lvlOverride")
                    conflicts.add_clashes(join_into(own, was, now), "a numbered list")
                    own[:] = sorted(own, key=lambda part: attribute(part, "ilvl") or "")
