"""The characters that a run shows, which its font or its capitals may make others than those that it stores."""

import re

from gitdiff_sections.extract.docx.markup import Element, Properties, attribute, is_on
from gitdiff_sections.extract.symbols import symbol_table


def as_shown(text: str, font: Properties) -> str:
    if table := symbol_table(font.get("rFonts/ascii", "")):
        return text.translate(table)
    return text.upper() if is_on(font, "caps") else text


def symbol(element: Element) -> str:
    code = attribute(element, "char") or ""
    return character(int(code, 16) if re.fullmatch("[0-9A-Fa-f]{1,5}", code) else 0, attribute(element, "font") or "")


def character(code: int, font: str) -> str:
    shown = chr(code) if chr(code).isprintable() or code >= 0xE000 else "\ufffd"
    return shown.translate(symbol_table(font) or {})
