"""Spell the automatic numbers of lists, which Word and HTML do not store as text."""

_ROMAN = (
    *((1000, "M"), (900, "CM"), (500, "D"), (400, "CD"), (100, "C"), (90, "XC"), (50, "L")),
    *((40, "XL"), (10, "X"), (9, "IX"), (5, "V"), (4, "IV"), (1, "I")),
)
_MOST_DIGITS = 8
_HAN_DIGITS = "零一二三四五六七八九"
_FULL_WIDTH = str.maketrans("0123456789", "０１２３４５６７８９")
_ALPHABETS = {  # after its last letter, Word goes on with the first, twice
    "a": "abcdefghijklmnopqrstuvwxyz",
    "A": "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "а": "абвгдежзиклмнопрстуфхцчшщыэюя",
    "А": "АБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЩЫЭЮЯ",
    "ア": "アイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワヲン",
    "イ": "イロハニホヘトチリヌルヲワカヨタレソツネナラムウヰノオクヤマケフコエテアサキユメミシヱヒモセスン",
    "*": "*†‡§",
}
_ENCLOSED, _MOST_ENCLOSED = ("①", "⑴", "⒈"), 20
_ONES = (  # noqa: SIM905
    " one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen"
).split(" ")
_TENS = ["", "", "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
_IRREGULAR_ORDINALS = {"one": "first", "two": "second", "three": "third", "five": "fifth", "eight": "eighth", "nine": "ninth", "twelve": "twelfth", "y": "ieth"}  # fmt: skip  # noqa: E501


def spell_counter(value: int, style: str) -> str:
    """`style` is how the format writes the number one, such as "1", "a", "I", "①", "1st", "One" or "First"."""
    if not 0 < value < 4000:
        return str(value)
    if alphabet := _ALPHABETS.get(style):
        rounds, place = divmod(value - 1, len(alphabet))
        return alphabet[place] * (rounds + 1)
    match style:
        case "I":
            return _roman(value)
        case "i":
            return _roman(value).lower()
        case "01":
            return f"{value:02}"
        case "１":
            return str(value).translate(_FULL_WIDTH)
        case "一" if value < 100:
            tens, ones = divmod(value, 10)
            return (
                (_HAN_DIGITS[tens] if tens > 1 else "") + ("十" if tens else "") + (_HAN_DIGITS[ones] if ones else "")
            )
        case "One":
            return _cardinal(value).capitalize()
        case "First":
            return _ordinal(value).capitalize()
        case "1st":
            return f"{value}{_ordinal(value)[-2:]}"
    return chr(ord(style) + value - 1) if style in _ENCLOSED and value <= _MOST_ENCLOSED else str(value)


def _roman(value: int) -> str:
    text = ""
    for worth, numeral in _ROMAN:
        text, value = text + numeral * (value // worth), value % worth
    return text


def _cardinal(value: int) -> str:
    for worth, name in ((1000, "thousand"), (100, "hundred")):
        if value >= worth:
            return f"{_ONES[value // worth]} {name} {_cardinal(value % worth)}".strip()
    return _ONES[value] if value < len(_ONES) else f"{_TENS[value // 10]}-{_ONES[value % 10]}".strip("-")


def _ordinal(value: int) -> str:
    cardinal = _cardinal(value)
    for ending, ordinal in _IRREGULAR_ORDINALS.items():
        if cardinal.endswith(ending):
            return cardinal.removesuffix(ending) + ordinal
    return f"{cardinal}th"


def integer(text: str | None, default: int = 0) -> int:
    """The value of an attribute, unless it is missing or absurd."""
    return int(text) if text and text.isdecimal() and len(text) <= _MOST_DIGITS else default
