"""Whether a run can be seen. Reading and writing both ask here, so that what is read as hidden is never sent.

A property is layout only within its harmless range. Beyond that, the text is hidden, or else there is a doubt.
"""

import re
from functools import cache

from gitdiff_sections.extract.colour_codes import hue_of_mark, is_mark
from gitdiff_sections.extract.docx import layout
from gitdiff_sections.extract.docx.areas import DISPUTED, HIDDEN, SEEN, Areas, Verdict
from gitdiff_sections.extract.docx.backgrounds import Backgrounds
from gitdiff_sections.extract.docx.colours import brightness, colour_of, is_dark, is_shaded_by_some, mixed
from gitdiff_sections.extract.docx.formatting import Formatting, Resolved, holder_of, paragraph_of
from gitdiff_sections.extract.docx.markup import Element, Properties, is_on, name_of, nearest, tags
from gitdiff_sections.extract.docx.measures import EMU, HALF_POINT, points, share
from gitdiff_sections.extract.docx.package import Package
from gitdiff_sections.extract.docx.placement import Placement
from gitdiff_sections.extract.docx.shapes import GRAPHICS, Shape, graphic_around, is_hidden_graphic
from gitdiff_sections.extract.docx.styles import size_of
from gitdiff_sections.extract.docx.tables import text_in
from gitdiff_sections.extract.symbols import symbol_table
from gitdiff_sections.extract.visibility import BLACK, SMALLEST_TYPE, WHITE, Colour, blends_in
from gitdiff_sections.text.words import is_figure

PRINTING = ("t", "sym", "noBreakHyphen")  # of a run
_PRINTED = tags(*PRINTING, "fldChar")
_SHIFT = 2.5  # points above or below the line, from which a figure is an exponent or an index
_SMALL_TYPE, _HUGE_TYPE = 4, 400  # points
_SCRIPT = 0.65  # the size of a superscript
_LETTER = 0.5  # its width, in ems
_NARROWEST, _NARROW, _WIDE = 0.1, 0.25, 3  # ems from one letter to the next
_FAINT, _VIVID = 32, 160  # of 256: a difference of brightness, and one in a single channel that makes up for it
_OPAQUE = 100_000
_CUSTOMARILY_RAISED = re.compile(r"\W*(?:st|nd|rd|th|d|e|er|re|ème|o|a|tm|sm|)\W*", re.I)
_COMPLEX_SCRIPT = re.compile("[\u0590-\u0eff\ufb1d-\ufdff\ufe70-\ufefc]")
_PICTURE_FONT = re.compile(r"dings|dingbats|marlett|blank|bar ?code|redacted|mt extra|outlook|bookshelf symbol", re.I)
_FAINT_TEXT, _TINY_TEXT = Verdict(doubt="faint text"), Verdict(doubt="tiny text")


def is_raised(font: Properties) -> bool:
    return font.get("vertAlign") == "superscript" or points(font.get("position"), HALF_POINT) >= _SHIFT


class Visibility:
    def __init__(self, package: Package) -> None:
        self.formatting = formatting = Formatting(package)
        self.backgrounds = Backgrounds(package, formatting)
        self._areas = Areas(package, formatting)
        self._placement = Placement(formatting, self._areas)
        self._by_other_settings = cache(_by_other_settings)
        self._by_type, self._box_around = cache(self._judge_type), cache(self._find_box)

    def is_switched_off(self, run: Element) -> bool:
        """With all that hangs on it: its pictures, its notes and its text boxes."""
        if is_on(self.formatting.of_run(run), "vanish"):
            return True
        holders = [own for own in run if len(own) and name_of(own) != "rPr"]
        return bool(holders) and any(is_hidden_graphic(graphic) for own in holders for graphic in _graphics(own))

    def is_hidden(self, run: Element) -> bool:
        return self.is_switched_off(run) or self.of_run(run).is_hidden

    def of_run(self, run: Element) -> Verdict:
        """On what it prints itself. Where its paragraph stands counts only if that hides it."""
        text = "".join([own.text or "?" * (name_of(own) != "t") for own in run.iterchildren(*_PRINTED)])
        if not text.strip():
            return SEEN
        font = self.formatting.of_run(run)
        verdict = self.of_text(text, font, paragraph_of(run))
        if "fitText" in font:
            verdict |= self._fitted(run, font)
        return verdict | self._as_mark(run, font) if is_mark(text) else verdict

    def of_text(self, text: str, font: Resolved, paragraph: Element) -> Verdict:
        if self._placement.of(paragraph).is_hidden:
            return HIDDEN
        return self._by_type(font, self.backgrounds.of(paragraph), self._box_around(paragraph)) | _by_letters(
            text, font
        )

    def _judge_type(self, font: Resolved, background: Colour | None, box: Shape | None) -> Verdict:
        return _by_size(font) | self._by_colour(font, background, box) | _by_kind(font)

    def _find_box(self, paragraph: Element) -> Shape | None:
        holder = holder_of(paragraph)
        graphic = graphic_around(holder) if holder is not None and name_of(holder) == "txbxContent" else None
        return None if graphic is None else self.formatting.shape_of(graphic)

    def of_paragraph(self, element: Element) -> Verdict:
        return self._placement.of(element) | self._by_other_settings(self.formatting.of_paragraph(element))

    def of_picture(self, picture: Element) -> Verdict:
        graphic = graphic_around(picture)
        if graphic is None or not (shape := self.formatting.shape_of(graphic)):
            return SEEN
        place = (
            self._areas.of_shape(graphic, shape).verdict if shape.floats else self._placement.of(paragraph_of(graphic))
        )
        is_out_of_sight = place.is_hidden or 0 < max(shape.width, shape.height) < SMALLEST_TYPE
        return Verdict(doubt="a picture that is out of sight") if is_out_of_sight else SEEN

    def _as_mark(self, run: Element, font: Properties) -> Verdict:
        """A dot that has its paragraph to itself says something by its colour."""
        ink = self.formatting.theme.ink(font)
        hue = hue_of_mark(ink) if ink and is_mark(text_in(paragraph_of(run))) else ""
        return Verdict(doubt=f"a mark in {hue}") if hue else SEEN

    def _fitted(self, run: Element, font: Properties) -> Verdict:
        """Runs that share an id are squeezed into one width together."""
        if not (width := points(font.get("fitText"))):
            return SEEN
        runs = [
            own
            for own in nearest(paragraph_of(run), "r")
            if own is run or self.formatting.of_run(own).get("fitText/id", "") == font.get("fitText/id")
        ]
        letters = sum(len(text.text or "") for own in runs for text in own.iterchildren("{*}t"))
        return _by_pitch(width / max(1, letters) / (size_of(font) or 1))

    def _by_colour(self, font: Properties, below: Colour | None, box: Shape | None) -> Verdict:
        theme = self.formatting.theme
        if "textFill/noFill" in font and "textOutline/solidFill" not in font:
            return HIDDEN
        ink, marker = theme.ink(font), colour_of(font.get("highlight"))
        if ink is None and marker is None and "textFill" not in font:
            return SEEN if "color" in font else _by_box_colour(box, below)
        shading = theme.shading(font) or below
        automatic, background = WHITE if shading and is_dark(shading) else BLACK, marker or shading
        if background is None:
            return Verdict(doubt="white text") if ink and _contrast(ink, WHITE) is not SEEN else SEEN
        clearness = font.get("textFill/solidFill/srgbClr/alpha") or font.get("textFill/solidFill/schemeClr/alpha")
        verdict = _contrast(mixed(background, ink or automatic, min(1, share(clearness, _OPAQUE))), background)
        if verdict.is_hidden and background != WHITE and background == self.backgrounds.paper:  # which is not printed
            return _FAINT_TEXT
        stored = colour_of(font.get("color"))  # programs that know no themes show this one
        return verdict | _FAINT_TEXT if stored and blends_in(stored, background) else verdict


def _by_box_colour(box: Shape | None, background: Colour | None) -> Verdict:
    """For text that sets none. Word chooses one that shows, unless the style of a text box has chosen."""
    if not box or not box.ink or (box.is_filled and not box.fill):
        return SEEN
    return SEEN if _contrast(box.ink, background or WHITE) is SEEN else _FAINT_TEXT


def _by_kind(font: Properties) -> Verdict:
    name = font.get("rFonts/ascii", "")
    if _PICTURE_FONT.search(name) and not symbol_table(name):
        return Verdict(doubt=f"text in the font {name}")
    halo = max(points(font.get("textOutline/w"), EMU) * 2, points(font.get("glow/rad"), EMU) / 2)
    if halo > size_of(font) * _LETTER or "textFill/gradFill" in font or is_on(font, "eastAsianLayout/vertCompress"):
        return Verdict(doubt="text with an effect that may blur it")
    return _by_other_settings(font)


def _graphics(content: Element) -> list[Element]:
    return [content] if name_of(content) in GRAPHICS else list(nearest(content, *GRAPHICS))


def _by_other_settings(settings: Properties) -> Verdict:
    names = [name for name in settings.keys() - layout.PROPERTIES if "/" not in name]
    if names:
        return Verdict(doubt=f"the setting {min(names)}")
    return DISPUTED if is_shaded_by_some(settings) or is_on(settings, "webHidden") else SEEN


def _by_size(font: Properties) -> Verdict:
    is_complex = is_on(font, "cs") or is_on(font, "rtl")
    size = size_of(font, "szCs" if is_complex and "szCs" in font else "sz")
    if font.get("vertAlign") in ("superscript", "subscript"):
        size *= _SCRIPT
    scale = share(font.get("w"), 100) or 1  # a scale of 0 is out of range, and has no effect
    if size <= 0 or scale < 0:
        return DISPUTED
    if size * min(1, scale) < SMALLEST_TYPE:
        return HIDDEN
    if size > _HUGE_TYPE:
        return Verdict(doubt="huge text")
    return _TINY_TEXT if size < _SMALL_TYPE else SEEN


def _by_letters(text: str, font: Properties) -> Verdict:
    """By the settings that matter only for some text."""
    if "szCs" in font and size_of(font, "szCs") < SMALLEST_TYPE and _COMPLEX_SCRIPT.search(text):
        return _TINY_TEXT
    if "spacing" not in font and "w" not in font:
        return _by_height(text, font)
    pitch = _LETTER * (share(font.get("w"), 100) or 1) + points(font.get("spacing")) / (size_of(font) or 1)
    is_kerned = pitch < _NARROW and len(text.strip()) == 1  # it is the next letter that is moved
    return _by_pitch(max(pitch, _NARROWEST) if is_kerned else pitch) | _by_height(text, font)


def _by_pitch(ems: float) -> Verdict:
    if ems < _NARROW:
        return HIDDEN if ems < _NARROWEST else Verdict(doubt="squeezed text")
    return Verdict(doubt="stretched text") if ems > _WIDE else SEEN


def _by_height(text: str, font: Properties) -> Verdict:
    """A raised figure is read as one."""
    if "position" not in font and "vertAlign" not in font:
        return SEEN
    shift = points(font.get("position"), HALF_POINT)
    if abs(shift) > size_of(font):
        return Verdict(doubt="text that is moved out of its line", measures=(shift,))
    if is_raised(font):
        return SEEN if is_figure(text) or _CUSTOMARILY_RAISED.fullmatch(text) else Verdict(doubt="raised text")
    return Verdict(doubt="lowered text") if shift <= -_SHIFT or font.get("vertAlign") == "subscript" else SEEN


def _contrast(ink: Colour, background: Colour) -> Verdict:
    if blends_in(ink, background):
        return HIDDEN
    is_vivid = any(abs(a - b) >= _VIVID for a, b in zip(ink, background, strict=True))
    return SEEN if is_vivid or abs(brightness(ink) - brightness(background)) >= _FAINT else _FAINT_TEXT
