"""Whether a media query holds on a desktop screen. What is not understood does not hold."""

import operator
from collections.abc import Sequence

from gitdiff_sections.extract.html.css.values import (
    SCREEN_HEIGHT,
    SCREEN_WIDTH,
    Token,
    between_commas,
    length,
    parts,
    solid,
)

_SIZES = {"width": SCREEN_WIDTH, "height": SCREEN_HEIGHT, "device-width": SCREEN_WIDTH, "device-height": SCREEN_HEIGHT}
_FEATURES = {"orientation": "landscape", "hover": "hover", "pointer": "fine", "prefers-color-scheme": "light"}
_RELATIONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "=": operator.eq}


def holds_on_screen(query: str) -> bool:
    return any(map(_holds, between_commas(parts(query.lower()))))


def _holds(tokens: Sequence[Token]) -> bool:
    names = [token.serialize() for token in tokens]
    if names[:1] == ["not"]:
        return not _holds(tokens[1:])
    terms = [
        _holds_in_brackets(solid(token.content)) if token.type == "() block" else name in ("all", "screen")
        for token, name in zip(tokens, names, strict=True)
        if name not in ("and", "or", "only")
    ]
    return any(terms) if "or" in names else all(terms)


def _holds_in_brackets(tokens: Sequence[Token]) -> bool:
    if any(token.type == "() block" for token in tokens):
        return _holds(tokens)
    terms = " ".join(token.serialize() for token in tokens).replace("< =", "<=").replace("> =", ">=").split()
    match terms:
        case [name]:
            return name in _SIZES or name in _FEATURES or name == "color"
        case [name, ":", value] if name in _FEATURES:
            return _FEATURES[name] == value
        case [name, ":", value] if name.startswith(("min-", "max-")):
            terms = [name[4:], ">=" if name.startswith("min-") else "<=", value]
    sizes = [_SIZES.get(term) or length(term) for term in terms[::2]]
    return len(sizes) > 1 and all(
        left is not None and right is not None and sign in _RELATIONS and _RELATIONS[sign](left, right)
        for left, sign, right in zip(sizes, terms[1::2], sizes[1:], strict=False)
    )
