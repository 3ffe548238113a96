"""From the declarations that apply to an element, to the one value of each property."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from gitdiff_sections.extract.html.css.sheets import Declaration
from gitdiff_sections.extract.html.css.values import MEDIUM, length, paint, parts, substituted, words

SIDES = ("top", "right", "bottom", "left")
TYPE_SIZES = {"xx-small": 9, "x-small": 10, "small": 13, "medium": MEDIUM, "large": 18, "x-large": 24, "xx-large": 32}
TYPE_SIZES |= {"xxx-large": 48}
TYPE_STEPS = {"smaller": 1 / 1.2, "larger": 1.2}

_LOGICAL_SIDES = {"block-start": "top", "inline-end": "right", "block-end": "bottom", "inline-start": "left"}
_ALIASES = {
    **{f"-webkit-{name}": name for name in ("opacity", "transform", "filter", "clip-path")},
    **{f"{box}-{own}": f"{box}-{side}" for box in ("margin", "padding") for own, side in _LOGICAL_SIDES.items()},
    **{f"inset-{own}": side for own, side in _LOGICAL_SIDES.items()},
    **{f"{limit}inline-size": f"{limit}width" for limit in ("", "min-", "max-")},
    **{f"{limit}block-size": f"{limit}height" for limit in ("", "min-", "max-")},
    "text-decoration": "text-decoration-line",
}
_SPREAD = {  # the shorthands whose values go to several sides
    "inset": SIDES,
    "overflow": ("overflow-x", "overflow-y"),
    **{box: tuple(f"{box}-{side}" for side in SIDES) for box in ("margin", "padding")},
    **{
        f"{box}-{axis}": (f"{box}-{axis}-start", f"{box}-{axis}-end")
        for box in ("margin", "padding", "inset")
        for axis in ("inline", "block")
    },
}
_GATHERED = {
    "font": ("font-style", "font-weight", "font-size", "line-height", "font-family"),
    "background": ("background-color", "background-image", "background-position"),
    "list-style": ("list-style-type", "list-style-image"),
}
_INHERITED = {  # each with its initial value
    "color": "black",
    "-webkit-text-fill-color": "currentcolor",
    "font-size": "medium",
    "font-style": "normal",
    "font-weight": "normal",
    "letter-spacing": "normal",
    "line-height": "normal",
    "list-style-type": "disc",
    "text-indent": "0",
    "visibility": "visible",
}
_WIDE_KEYWORDS = ("inherit", "initial", "unset", "revert", "revert-layer")
_CASED = ("content", "background", "list-style", "counter")  # their values hold text, addresses or names
_DISPLAYS = frozenset(
    "none contents block inline inline-block flow flow-root flex inline-flex grid inline-grid list-item ruby table "  # noqa: SIM905
    "inline-table table-row table-cell table-caption table-column table-column-group table-row-group "
    "table-header-group table-footer-group -webkit-box -webkit-inline-box -webkit-flex -webkit-inline-flex".split()
)
_SIZE_KEYWORDS = ("auto", "none", "normal", "min-content", "max-content", "fit-content")


def _among(*keywords: str) -> Callable[[str], bool]:
    return lambda value: bool(value) and set(value.split()).issubset(keywords)


def _is_size(value: str) -> bool:
    amount = length(value)
    return value in _SIZE_KEYWORDS or (amount is not None and (amount >= 0 or "(" in value))


# A browser passes over a value that it does not know, so an earlier one that hides text stays in force.
_IS_VALID: dict[str, Callable[[str], bool]] = {
    "display": _among(*_DISPLAYS),
    "visibility": _among("visible", "hidden", "collapse"),
    "position": _among("static", "relative", "absolute", "fixed", "sticky"),
    "font-size": lambda value: value in TYPE_SIZES or value in TYPE_STEPS or (_is_size(value) and not value.isalpha()),
    "opacity": lambda value: length(value) is not None,
    **dict.fromkeys(("overflow-x", "overflow-y"), _among("visible", "hidden", "clip", "scroll", "auto", "overlay")),
    **dict.fromkeys(("color", "background-color", "-webkit-text-fill-color"), lambda value: bool(paint(value.lower()))),
    **dict.fromkeys(("width", "height", "max-width", "max-height"), _is_size),
    **dict.fromkeys(
        (*SIDES, *_SPREAD["margin"], "text-indent"), lambda value: value == "auto" or length(value) is not None
    ),
}


class Properties(NamedTuple):
    """Those that an element declares. What it inherits is in its `Look`."""

    values: Mapping[str, str]
    variables: Mapping[str, str]
    passed_over: Mapping[str, str]  # values that would have won. A browser may know more of them than we do


def properties_of(declared: Sequence[Declaration], outer: Properties) -> Properties:
    variables = outer.variables
    if own := {name: value for name, value, _ in declared if name.startswith("--")}:
        variables = {**variables, **own}
    values: dict[str, str] = {}
    passed_over: dict[str, str] = {}
    for shorthand, written, _ in declared:
        if shorthand.startswith("--"):
            continue
        for name, value in _longhands(shorthand, substituted(written, variables) or "unset"):
            passed_over.pop(name, None)
            if value == "initial" and name in _INHERITED:
                values[name] = _INHERITED[name]
            elif value == "inherit" and name not in _INHERITED and name in outer.values:
                values[name] = outer.values[name]
            elif value in _WIDE_KEYWORDS and name != "all":
                values.pop(name, None)
            elif name not in _IS_VALID or _IS_VALID[name](value):
                values[name] = value
            else:
                passed_over[name] = value
    return Properties(values, variables, passed_over)


@lru_cache(maxsize=4096)
def _longhands(name: str, value: str) -> list[tuple[str, str]]:
    if not name.startswith(_CASED) or value.lower() in (*_WIDE_KEYWORDS, "none"):
        value = value.lower()
    if value in _WIDE_KEYWORDS:
        pairs = [(longhand, value) for longhand in _SPREAD.get(name) or _GATHERED.get(name) or (name,)]
    elif name in _SPREAD and (given := words(value)):
        given = [*given, given[1]] if len(given) == 3 else given * 4
        pairs = list(zip(_SPREAD[name], given, strict=False))
    elif name in _GATHERED:
        gather = {"font": _font, "background": _background, "list-style": _list_style}[name]
        pairs = list(zip(_GATHERED[name], gather(words(value)), strict=False))
    else:
        pairs = [(name, value)]
    return [(_ALIASES.get(longhand, longhand), own) for longhand, own in pairs]


def _font(given: list[str]) -> Iterator[str]:
    def is_weight(word: str) -> bool:
        return word in ("bold", "bolder") or (word.isdecimal() and int(word) > 0)

    at = next((at for at, word in enumerate(given) if _IS_VALID["font-size"](word) and not is_weight(word)), None)
    if at is not None:
        yield "italic" if {"italic", "oblique"}.intersection(given[:at]) else "normal"
        yield next(filter(is_weight, given[:at]), "normal")
        yield given[at]
        has_height = "/" in given[at + 1 : -1]
        yield given[at + 2] if has_height else "normal"
        yield " ".join(given[at + 1 + 2 * has_height :])


def _background(given: list[str]) -> Iterator[str]:
    pictures = [word for word in given if _is_picture(word)]
    others = [word for word in given if word not in pictures and length(word) is None]
    yield next((word for word in others if "(" in word or paint(word.lower())), "transparent")
    yield " ".join(pictures) or "none"
    yield " ".join(word for word in given if length(word) is not None)


def _list_style(given: list[str]) -> Iterator[str]:
    types = [word for word in given if not _is_picture(word) and word not in ("inside", "outside")]
    yield next((word for word in types if word != "none"), "none" if types else "disc")
    yield next(filter(_is_picture, given), "none")


def _is_picture(word: str) -> bool:
    return any(
        token.type == "url"
        or (token.type == "function" and token.lower_name.endswith(("url", "gradient", "image-set")))
        for token in parts(word)
    )
