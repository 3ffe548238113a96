"""Compare and join pieces of XML that hold settings, setting by setting."""

from collections import Counter
from collections.abc import Callable, Hashable
from copy import deepcopy
from typing import NamedTuple

from gitdiff_sections.extract.docx.markup import Element, attribute, local_name, name_of
from gitdiff_sections.wordml.settings import sort_settings

_SWITCHES = {"true": "1", "on": "1", "false": "0", "off": "0"}
# What a program writes anew as it saves.
_INCIDENTAL = {"id", "pid", "anchorId", "editId", "paraId", "textId", "styleId", "ShapeID", "ObjectID", "spid"}
_INCIDENTAL |= {"relativeHeight", "gfxdata", "Ignorable"}
_NOT_OF_IT = frozenset(("txbxContent", "Fallback", "rsid", "nsid", "tmpl", "id", "docPart", ""))
_NAMING = ("name", "ilvl", "pos", "author")  # attributes that tell one of several from the others


class Clash(NamedTuple):
    """A setting to which the two sides gave different values. Ours is taken."""

    setting: str
    ours: str
    theirs: str


def plain_attributes(element: Element) -> dict[str, str]:
    """A switch that has no value is on."""
    names = ((local_name(key), value) for key, value in element.items())
    values = {key: _SWITCHES.get(own, own) for key, own in names if key not in _INCIDENTAL and key[:4] != "rsid"}
    if name_of(element) in ("docPr", "cNvPr"):
        values.pop("name", "")  # such as "Picture 3"
    is_switch = not (element.keys() or len(element) or element.text or name_of(element).endswith("Pr"))
    return {"val": "1"} if is_switch else values


def meaning(element: Element | None, values_of: Callable[[Element], dict[str, str]] = plain_attributes) -> Hashable:
    """The same for two elements that say the same."""
    if element is None:
        return None
    inner = tuple([meaning(own, values_of) for own in element if name_of(own) not in _NOT_OF_IT])
    return name_of(element), frozenset(values_of(element).items()), (element.text or "").strip(), inner


def join_into(ours: Element, base: Element | None, theirs: Element) -> list[Clash]:
    """Make in `ours` the changes that `theirs` made."""
    clashes = _join_values(ours, base, theirs)
    was, own, others = (_by_name(element) for element in (base, ours, theirs))
    last: Element | None = None
    for key in dict.fromkeys([*others, *was]):
        old, mine, other = was.get(key), own.get(key), others.get(key)
        if meaning(other) in (meaning(old), meaning(mine)):
            pass
        elif mine is not None and other is not None:
            clashes += join_into(mine, old, other)
        elif meaning(mine) != meaning(old):
            clashes.append(Clash(key[0], _shown(mine), _shown(other)))
        elif other is not None:
            ours.insert(0 if last is None else ours.index(last) + 1, mine := deepcopy(other))
        elif mine is not None:
            ours.remove(mine)
        last = last if mine is None or other is None else mine
    sort_settings(ours)
    return clashes


def _join_values(ours: Element, base: Element | None, theirs: Element) -> list[Clash]:
    was, own, others = (
        {} if element is None else plain_attributes(element) | {"": (element.text or "").strip()}
        for element in (base, ours, theirs)
    )
    keys = {local_name(key): key for element in (ours, theirs) for key in map(str, element.keys())}
    clashes = []
    for name in sorted({*was, *others}):
        old, mine, other = (values.get(name) or None for values in (was, own, others))
        if other in (old, mine):
            continue
        if mine != old:
            setting = name_of(ours) if name in ("val", "") else f"{name_of(ours)} {name}"
            clashes.append(Clash(setting, mine or "none", other or "none"))
        elif not name:
            ours.text = theirs.text
        elif name in keys and (value := theirs.get(keys[name])) is not None:
            ours.set(keys[name], value)
        elif name in keys:
            ours.attrib.pop(keys[name], "")
    return clashes


def _by_name(parent: Element | None) -> dict[tuple[str, str, int], Element]:
    found, seen = {}, Counter[tuple[str, str]]()
    for element in () if parent is None else (own for own in parent if name_of(own) not in _NOT_OF_IT):
        key = name_of(element), next(filter(None, (attribute(element, name) for name in _NAMING)), "")
        seen[key] += 1
        found[*key, seen[key]] = element
    return found


def _shown(setting: Element | None) -> str:
    values = () if setting is None else (value for own in setting.iter("*") for value in plain_attributes(own).values())
    return " ".join(values) or "none"
