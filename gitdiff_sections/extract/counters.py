"""Spell the automatic numbers of lists, which Word and HTML do not store as text."""

_ROMAN = (
    *((1000, "M"), (900, "CM"), (500, "D"), (400, "CD"), (100, "C"), (90, "XC"), (50, "L")),
    *((40, "XL"), (10, "X"), (9, "IX"), (5, "V"), (4, "IV"), (1, "I")),
)
_MOST_DIGITS = 8
_HAN_DIGITS = "零一二三四五六七八九"


def spell_counter(value: int, style: str) -> str:
    """`style` is how the format writes the number one: "1", "01", "a", "A", "i", "I" or "一"."""
    if not 0 < value < 4000 or style == "1":
        return str(value)
    if style in ("a", "A"):  # after z, Word goes on with aa, bb
        return chr(ord(style) + (value - 1) % 26) * ((value - 1) // 26 + 1)
    if style in ("i", "I"):
        text = ""
        for worth, numeral in _ROMAN:
            text, value = text + numeral * (value // worth), value % worth
        return text if style == "I" else text.lower()
    if style == "一" and value < 100:
        tens, ones = divmod(value, 10)
        return _HAN_DIGITS[tens] * (tens > 1) + ("十" if tens > 0 else "") + _HAN_DIGITS[ones] * (ones > 0)
    return f"{value:02}" if style == "01" else str(value)


def integer(text: str | None, default: int = 0) -> int:
    """The value of an attribute, unless it is missing or absurd."""
    return int(text) if text and text.isdecimal() and len(text) <= _MOST_DIGITS else default
