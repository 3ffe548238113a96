"""Symbol, Wingdings and Webdings draw other characters than their codes say. Word and PDF both keep those codes."""

import re
from functools import cache

_PRIVATE = 0xF000  # Windows puts the codes of a symbol font here

# Each string holds the characters from its code on. A space stands for one that has no place in Unicode or in text.
_SYMBOL = {
    0x21: "!∀#∃%&∋()∗+,−./0123456789:;<=>?",
    0x40: "≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_",
    0x60: "‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼",
    0xA0: "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵",
    0xC0: "ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓",
    0xE0: "◊⟨®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪ ⟩∫⌠⎮⌡⎞⎟⎠⎤⎥⎦⎫⎬⎭",
}
_WINGDINGS = {
    0x21: "✏✂✁    ☎✆✉✉",
    0x3E: "✇✍ ✌👌👍👎☜☞☝☟✋☺😐☹",
    0x6C: "●❍■□◻❑❒⬧⧫◆❖⬥☒⮹⌘",
    0x80: "⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿",
    0x9E: "·•▪○⭕⭕◉◎ ▪☐ ✦★✶✴✹✵",
    0xD7: "⮘➢⮙⮛",
    0xDF: "←→↑↓↖↗↙↘⬅➔⬆⬇",
    0xEF: "⇦⇨⇧⇩⬄⇳",
    0xFB: "✗✓☒☑",
}
_WINGDINGS_2 = {0x4F: "✗✓☒☑☒☒⮾⮾⦸⦸", 0x97: "•●○", 0xA0: "▪■■☐☐"}
_WEBDINGS = {0x61: "✓", 0x63: "□", 0x67: "■", 0x6E: "●", 0x72: "✗", 0x78: "🚫"}
_FONTS = {"symbol": _SYMBOL, "webdings": _WEBDINGS, "wingdings": _WINGDINGS, "wingdings2": _WINGDINGS_2}
_FONT_NAME = re.compile(r"(?:[A-Z]{6}\+)?(symbol|webdings|wingdings ?2?)(?:mt|[-,]regular)?", re.I)


@cache
def symbol_table(font: str, is_pdf: bool = False) -> dict[int, str] | None:
    """For `str.translate`; None for any other font. A PDF has usually mapped Symbol's plain codes already."""
    name = _FONT_NAME.fullmatch(font)
    if not name:
        return None
    table = {_PRIVATE + ord(" "): " "}
    for first, characters in _FONTS[name[1].lower().replace(" ", "")].items():
        for code, character in enumerate(characters, first):
            if character != " ":
                table[_PRIVATE + code] = character
                if not (is_pdf and name[1].lower() == "symbol"):
                    table[code] = character
    return table
