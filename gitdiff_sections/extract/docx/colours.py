"""The colours of text, of shading and of shapes, which a file may give by their place in its theme."""

import colorsys
import re

from gitdiff_sections.extract.docx.markup import Properties, inside, properties
from gitdiff_sections.extract.docx.measures import hexadecimal, share
from gitdiff_sections.extract.docx.package import Package
from gitdiff_sections.extract.visibility import BLACK, WHITE, Colour

_DARK = 64  # of 256
_WHOLE = 100_000  # in a drawing
# These are the highlights, and serve for the names that VML and DrawingML know as well.
_NAMED = {
    "black": "000000", "white": "FFFFFF", "red": "FF0000", "green": "00FF00", "blue": "0000FF", "yellow": "FFFF00",
    "cyan": "00FFFF", "magenta": "FF00FF", "darkRed": "800000", "darkGreen": "008000", "darkBlue": "000080",
    "darkYellow": "808000", "darkCyan": "008080", "darkMagenta": "800080", "darkGray": "808080", "lightGray": "C0C0C0",
}  # fmt: skip
# Text, drawings and the settings each have their own names for the colours of a theme.
_ROLES = {"background1": "bg1", "background2": "bg2", "text1": "t1", "text2": "t2", "tx1": "t1", "tx2": "t2"}
_USUAL_ROLES = {"bg1": "light1", "bg2": "light2", "t1": "dark1", "t2": "dark2"}
_IN_THEME = {
    "light1": "lt1", "light2": "lt2", "dark1": "dk1", "dark2": "dk2",
    "hyperlink": "hlink", "followedHyperlink": "folHlink",
}  # fmt: skip


def colour_of(text: str | None) -> Colour | None:
    """None for "auto", and for whatever else is no colour."""
    digits = _NAMED.get(text or "", text or "").removeprefix("#")
    digits = "".join(digit * 2 for digit in digits) if text and text[0] == "#" and len(digits) == 3 else digits
    if not re.fullmatch("[0-9A-Fa-f]{6}", digits):
        return None
    red, green, blue = bytes.fromhex(digits)
    return red, green, blue


def mixed(colour: Colour, ground: Colour, part: float) -> Colour:
    red, green, blue = (round(below + (above - below) * part) for above, below in zip(colour, ground, strict=True))
    return red, green, blue


def brightness(colour: Colour) -> float:
    return 0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2]


def _lightened(colour: Colour, factor: float, offset: float) -> Colour:
    hue, lightness, saturation = colorsys.rgb_to_hls(*(channel / 255 for channel in colour))
    channels = colorsys.hls_to_rgb(hue, max(0, min(1, lightness * factor + offset)), saturation)
    red, green, blue = (round(channel * 255) for channel in channels)
    return red, green, blue


def is_shaded_by_some(settings: Properties) -> bool:
    """Word takes "nil" for no shading, and others paint its fill."""
    return settings.get("shd") == "nil" and colour_of(settings.get("shd/fill")) not in (None, WHITE)


def is_dark(colour: Colour) -> bool:
    """On such a ground, Word's automatic colour is white."""
    return brightness(colour) < _DARK


class Theme:
    def __init__(self, package: Package) -> None:
        theme, settings = package.root_of("theme"), package.root_of("settings")
        self._scheme = properties(None if theme is None else theme.find(".//{*}clrScheme"))
        self._fonts = properties(None if theme is None else theme.find(".//{*}fontScheme"))
        self._roles = _USUAL_ROLES | inside(properties(settings), "clrSchemeMapping")

    def font(self, run: Properties) -> str:
        """The name of that in which a run's Latin letters are set."""
        themed = run.get("rFonts/asciiTheme", "")[: len("minor")]
        return self._fonts.get(f"{themed}Font/latin/typeface") or run.get("rFonts/ascii", "")

    def _named(self, name: str) -> Colour | None:
        name = _ROLES.get(name, name)
        name = self._roles.get(name, name)
        name = _IN_THEME.get(name, name)
        stored = self._scheme.get(f"{name}/srgbClr") or self._scheme.get(f"{name}/sysClr/lastClr")
        return colour_of(stored) or {"lt1": WHITE, "dk1": BLACK}.get(name)

    def _themed(self, name: str | None, tint: str | None, shade: str | None) -> Colour | None:
        colour = self._named(name) if name else None
        if colour and (tint or shade):
            factor = hexadecimal(tint or shade, 255) / 255
            return _lightened(colour, factor, 1 - factor if tint else 0)
        return colour

    def ink(self, font: Properties) -> Colour | None:
        """None if it is left to Word, which chooses one that shows."""
        if "textFill" in font and (filled := self.drawn(inside(font, "textFill/solidFill"))):
            return filled
        themed = self._themed(*(font.get(f"color/theme{name}") for name in ("Color", "Tint", "Shade")))
        return themed or colour_of(font.get("color"))

    def shading(self, settings: Properties) -> Colour | None:
        """Of a run, a paragraph, a cell or a table: a fill, with a pattern of dots or lines over it."""
        pattern = settings.get("shd", "nil")
        if pattern == "nil":
            return None
        fill = self._themed(*(settings.get(f"shd/themeFill{name}") for name in ("", "Tint", "Shade")))
        fill = fill or colour_of(settings.get("shd/fill"))
        if pattern != "solid" and not pattern.startswith("pct"):
            return fill
        dots = self._themed(*(settings.get(f"shd/theme{name}") for name in ("Color", "Tint", "Shade")))
        dots = dots or colour_of(settings.get("shd/color")) or BLACK
        return mixed(dots, fill or WHITE, min(1, share(pattern.removeprefix("pct"), 100, 1)))

    def drawn(self, fill: Properties) -> Colour | None:
        """One of DrawingML. None if it is not known."""
        kind = next((kind for kind in ("srgbClr", "schemeClr", "sysClr", "prstClr") if kind in fill), "")
        changes = inside(fill, kind)
        value = changes.get("lastClr") or fill.get(kind, "")
        colour = self._named(value) if kind == "schemeClr" else colour_of(value)
        if not colour or changes.keys() - {"lastClr", "lumMod", "lumOff", "alpha"}:
            return None
        return _lightened(colour, share(changes.get("lumMod"), _WHOLE, 1), share(changes.get("lumOff"), _WHOLE))
