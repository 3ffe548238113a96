"""The text that CSS generates: the numbers of items and clauses, and what stands before and after an element."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from lxml import etree

from gitdiff_sections.extract.counters import integer, spell_counter
from gitdiff_sections.extract.html.css.values import Token, parts, solid

Element = etree._Element

_ITEM = "list-item"
_BULLETS = ("none", "disc", "circle", "square", "disclosure-open", "disclosure-closed")
_FORMATS = {  # by their names in Word
    "decimal-leading-zero": "decimalZero",
    **dict.fromkeys(("lower-alpha", "lower-latin"), "lowerLetter"),
    **dict.fromkeys(("upper-alpha", "upper-latin"), "upperLetter"),
    "lower-roman": "lowerRoman",
    "upper-roman": "upperRoman",
    "lower-greek": "α, β, γ, ...",
    "hebrew": "hebrew1",
    "cjk-decimal": "ideographDigital",
    **dict.fromkeys(("cjk-ideographic", "japanese-informal", "simp-chinese-informal"), "chineseCounting"),
    "trad-chinese-informal": "chineseCounting",
    "katakana": "aiueoFullWidth",
    "katakana-iroha": "irohaFullWidth",
    "hangul": "ganada",
    "hangul-consonant": "chosung",
    "devanagari": "hindiNumbers",
    "thai": "thaiNumbers",
}


@dataclass
class _Counter:
    value: int
    depth: int  # of the element that made it
    step: int = 1  # from one item of a list to the next


class Counters:
    """As CSS Lists 3 scopes them. Elements must be entered and left in the order of the page."""

    def __init__(self, styles: Mapping[str, Mapping[str, str]]) -> None:
        self._styles = styles
        # What each open element has, and last what its latest child had. For a name, from the outermost counter in.
        self._scopes: list[dict[str, tuple[_Counter, ...]]] = [{}, {}]

    def enter(self, values: Mapping[str, str], element: Element | None = None) -> None:
        """A pseudo-element has no `element`."""
        self._scopes[-1] = self._scopes[-1] | self._scopes[-2]
        resets, steps, settings = (
            dict(_named(values.get(f"counter-{verb}", ""), default))
            for verb, default in (("reset", 0), ("increment", 1), ("set", 0))
        )
        if element is not None and element.tag in ("ol", "ul", "menu") and _ITEM not in resets:
            first, step = (len(element.findall("li")), -1) if "reversed" in element.attrib else (1, 1)
            self._reset(_ITEM, integer(element.get("start"), first) - step).step = step
        for name, value in resets.items():
            self._reset(name, value)
        if element is not None and _ITEM in values.get("display", ""):
            steps.setdefault(_ITEM, self._stack(_ITEM)[-1].step)
            if element.get("value", "").isdecimal():
                settings.setdefault(_ITEM, integer(element.get("value")))
        for name, step in steps.items():
            self._stack(name)[-1].value += step
        for name, value in settings.items():
            self._stack(name)[-1].value = value
        self._scopes.append({})

    def leave(self) -> None:
        self._scopes.pop()

    def _reset(self, name: str, value: int) -> _Counter:
        """It replaces one that an earlier sibling made, and nests in any other."""
        scope, counter = self._scopes[-1], _Counter(value, len(self._scopes))
        scope[name] = (*(outer for outer in scope.get(name, ()) if outer.depth < counter.depth), counter)
        return counter

    def _stack(self, name: str) -> tuple[_Counter, ...]:
        return self._scopes[-1].get(name) or (self._reset(name, 0),)

    def _values(self, name: str) -> list[int]:
        """For the element that was entered last."""
        return [counter.value for counter in self._scopes[-2].get(name, ())] or [0]

    def marker(self, style: str) -> str:
        """Empty for a bullet."""
        if style in _BULLETS:
            return ""
        if text := _strings(style):
            return text
        own = self._styles.get(style, {})
        number = self._spell(self._values(_ITEM)[-1], style)
        return _strings(own.get("prefix", "")) + number + _strings(own.get("suffix", '". "'))

    def text(self, content: str, element: Element) -> str:
        """What follows a slash is said aloud, and not shown."""
        tokens = parts(content)
        shown = tokens[: tokens.index("/")] if "/" in tokens else tokens
        return "".join(self._piece(token, element) for token in shown)

    def _piece(self, token: Token, element: Element) -> str:
        if token.type != "function":
            return str(token.value) if token.type == "string" else ""
        arguments = [str(getattr(part, "value", "")) for part in solid(token.arguments) if part != ","]
        match token.lower_name, arguments:
            case "attr", [name, *_]:
                return dict(element.items()).get(name.lower(), "")
            case "counter", [name, *style]:
                return self._spell(self._values(name)[-1], *style[:1])
            case "counters", [name, separator, *style]:
                return separator.join(self._spell(value, *style[:1]) for value in self._values(name))
        return ""

    def _spell(self, value: int, style: str = "decimal") -> str:
        own = self._styles.get(style.lower(), {})
        system = own.get("system", f"extends {style}").lower().split() or [""]
        symbols = [str(getattr(token, "value", "")) for token in parts(own.get("symbols", ""))]
        if symbols and (system[0] == "cyclic" or (system[0] != "numeric" and 0 < value <= len(symbols))):
            return symbols[(value - 1) % len(symbols)]
        return "" if system[-1] in _BULLETS else spell_counter(value, _FORMATS.get(system[-1], "decimal"))


def _named(value: str, default: int) -> Iterator[tuple[str, int]]:
    """The counters that a property names, each with the number after it."""
    tokens = parts(value)
    for token, following in zip(tokens, [*tokens[1:], None], strict=False):
        if token.type == "ident" and token.lower_value != "none":
            number = getattr(following, "int_value", None)
            yield token.value, default if number is None else number


def _strings(value: str) -> str:
    return "".join(token.value for token in parts(value) if token.type == "string")
