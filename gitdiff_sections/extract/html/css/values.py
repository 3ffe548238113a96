"""Read the values of CSS: lengths, colours and variables. A value that is not understood is None."""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import tinycss2
from tinycss2.color4 import parse_color

from gitdiff_sections.extract.visibility import Colour

Token = Any  # one of the nodes of tinycss2, which are told apart by their `type`

SCREEN_WIDTH, SCREEN_HEIGHT = 1280, 800  # pixels; a page is judged as a desktop browser shows it
MEDIUM = 16  # pixels; the size of type where none is given

_PIXELS = {"px": 1, "pt": 4 / 3, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4, "q": 96 / 101.6}
_PIXELS |= {
    f"{kind}v{axis}": side / 100
    for kind in ("", "s", "l", "d")
    for axes, side in ((("w", "i", "max"), SCREEN_WIDTH), (("h", "b", "min"), SCREEN_HEIGHT))
    for axis in axes
}
_DEGREES = {"deg": 1, "turn": 360, "grad": 0.9, "rad": 180 / math.pi}
_EMS = {"em": 1, "ex": 0.5, "ch": 0.5, "cap": 0.7, "ic": 1, "lh": 1.2}
_SYSTEM_COLOURS = {
    **dict.fromkeys(("canvas", "field", "window"), "white"),
    **dict.fromkeys(("canvastext", "fieldtext", "windowtext", "buttontext"), "black"),
}
_XYZ_TO_RGB = ((3.2410, -1.5374, -0.4986), (-0.9692, 1.8760, 0.0416), (0.0556, -0.2040, 1.0570))
_DEEPEST_VARIABLE, _LONGEST_VALUE = 8, 2000  # variables may name each other without end


class Units(NamedTuple):
    """What relative lengths refer to, in pixels."""

    em: float = MEDIUM
    rem: float = MEDIUM
    whole: float = SCREEN_WIDTH  # 100%


class Paint(NamedTuple):
    colour: Colour
    alpha: float = 1

    def over(self, background: Colour) -> Colour:
        red, green, blue = (round(b + (a - b) * self.alpha) for a, b in zip(self.colour, background, strict=True))
        return red, green, blue


def solid(tokens: Sequence[Token]) -> list[Token]:
    return [token for token in tokens if token.type not in ("whitespace", "comment")]


@lru_cache(maxsize=4096)
def parts(value: str) -> list[Token]:
    return solid(tinycss2.parse_component_value_list(value))


def written(tokens: Sequence[Token]) -> str:
    return " ".join(token.serialize() for token in solid(tokens))


def words(value: str) -> list[str]:
    return [token.serialize() for token in parts(value)]


def between_commas(tokens: Sequence[Token]) -> list[list[Token]]:
    groups: list[list[Token]] = [[]]
    for token in tokens:
        if token == ",":
            groups.append([])
        else:
            groups[-1].append(token)
    return groups


def calls(value: str) -> Iterator[tuple[str, list[str]]]:
    """The functions in a value, each with its arguments, whether commas or spaces part them."""
    for token in parts(value):
        if token.type == "function":
            yield token.lower_name, [part.serialize() for part in solid(token.arguments) if part != ","]


def address(value: str) -> str:
    """That of the first picture in a value."""
    for token in parts(value):
        if token.type == "url":
            return str(token.value)
        if token.type == "function" and not token.lower_name.endswith("gradient"):
            return " ".join(part.value for part in token.arguments if part.type in ("string", "url"))
    return ""


def substituted(value: str, variables: Mapping[str, str], depth: int = 0) -> str | None:
    """With its variables filled in. None if one has no value."""
    if "var(" not in value.lower():
        return value
    pieces = []
    for token in parts(value):
        piece: str | None = token.serialize()
        if token.type == "function" and token.lower_name == "var":
            name, *default = solid(token.arguments) or [token]
            piece = variables.get(name.serialize(), written(default[1:]) if default else None)
            piece = None if piece is None or depth > _DEEPEST_VARIABLE else substituted(piece, variables, depth + 1)
        elif token.type in ("function", "() block"):
            name, inner = (token.name, token.arguments) if token.type == "function" else ("", token.content)
            piece = substituted(written(inner), variables, depth + 1)
            piece = piece and f"{name}({piece})"
        if piece is None or len(piece) > _LONGEST_VALUE:
            return None
        pieces.append(piece)
    return " ".join(pieces)


def length(value: str, units: Units = Units()) -> float | None:  # noqa: B008
    """In pixels, or an angle in degrees. A bare number is itself, as browsers read it in old pages."""
    try:
        [token] = parts(value)
        result = _quantity(token, units)
    except (ValueError, LookupError, ArithmeticError):
        return None
    return result if math.isfinite(result) else None


def ratio(value: str) -> float | None:
    """A number, or a percentage of 1."""
    return length(value, Units(whole=1))


def _quantity(token: Token, units: Units) -> float:
    match token.type:
        case "number":
            return float(token.value)
        case "percentage":
            return float(token.value) * units.whole / 100
        case "dimension" if token.lower_unit in _EMS:
            return float(token.value) * _EMS[token.lower_unit] * units.em
        case "dimension":
            return float(token.value) * (_PIXELS | _DEGREES | {"rem": units.rem})[token.lower_unit]
        case "() block":
            return _sum(token.content, units)
        case "function":
            match token.lower_name, [_sum(group, units) for group in between_commas(token.arguments)]:
                case "calc", [only]:
                    return only
                case "min", terms:
                    return min(terms)
                case "max", terms:
                    return max(terms)
                case "clamp", [least, wanted, most]:
                    return max(least, min(wanted, most))
    raise ValueError(token)


def _sum(tokens: Sequence[Token], units: Units) -> float:
    first, *rest = solid(tokens)
    terms = [_quantity(first, units)]
    for operator, operand in zip(rest[::2], rest[1::2], strict=True):
        amount = _quantity(operand, units)
        if operator in ("*", "/"):
            terms[-1] *= amount if operator == "*" else 1 / amount
        else:
            terms.append({"+": amount, "-": -amount}[operator.serialize()])
    return sum(terms)


@lru_cache(maxsize=1024)
def paint(value: str, current: Paint = Paint((0, 0, 0))) -> Paint | None:  # noqa: B008
    for name, arguments in calls(value) if len(parts(value)) == 1 else ():
        if name == "light-dark" and arguments:
            return paint(arguments[0], current)
        if name == "color-mix":
            return _mixed([solid(group) for group in between_commas(parts(value)[0].arguments)][-2:], current)
    colour: Any = parse_color(_SYSTEM_COLOURS.get(value, value))
    if colour is None or isinstance(colour, str):
        return current if colour else None
    try:
        red, green, blue = (round(255 * min(max(channel or 0, 0), 1)) for channel in _channels(colour))
    except (NotImplementedError, ValueError, OverflowError):  # a space that tinycss2 does not convert, or no number
        return None
    return Paint((red, green, blue), colour.alpha)


def _mixed(stops: list[list[Token]], current: Paint) -> Paint | None:
    """In sRGB, whichever space it names."""
    paints = [paint(written([token for token in stop if token.type != "percentage"]), current) for stop in stops]
    shares = [next((token.value / 100 for token in stop if token.type == "percentage"), None) for stop in stops]
    if len(stops) < 2 or not paints[0] or not paints[1]:
        return None
    share = shares[0] if shares[0] is not None else 0.5 if shares[1] is None else 1 - shares[1]
    alpha = share * paints[0].alpha + (1 - share) * paints[1].alpha
    return Paint(Paint(paints[0].colour, share * paints[0].alpha / (alpha or 1)).over(paints[1].colour), alpha)


def _channels(colour: Any) -> Sequence[float | None]:
    if colour.space in ("srgb", "hsl", "hwb"):
        return list(colour.to("srgb").coordinates)
    if colour.space == "display-p3":  # near enough to tell whether two colours can be told apart
        return list(colour.coordinates)
    xyz = colour.to("xyz-d65" if colour.space.startswith("ok") else "xyz-d50").coordinates
    if not colour.space.startswith("ok"):
        xyz = (xyz[0] * 0.9505 / 0.9642, xyz[1], xyz[2] * 1.089 / 0.8251)  # the white of a screen, not that of print
    linear = (sum(weight * part for weight, part in zip(row, xyz, strict=True)) for row in _XYZ_TO_RGB)
    return [max(part, 0) ** (1 / 2.2) for part in linear]
