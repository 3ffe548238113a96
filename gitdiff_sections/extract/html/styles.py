"""The cascade of a page's own style sheets and attributes, as far as it can hide, strike or alter content."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

from lxml import etree

from gitdiff_sections.extract.visibility import BLACK, SMALLEST_TYPE, WHITE, Colour, blends_in

Element = etree._Element
Declarations = dict[str, str]

_READ = re.compile(r"color|background-(color|image)|font-size|display|visibility|opacity|text-decoration(-line)?|--.*")
# The closed list of layout. Any other property is hashed with the element that it applies to.
_LAYOUT = re.compile(
    r"(-\w+-)?((font|margin|padding|border|outline|background|column|page|break|flex|grid|align|justify|place|"
    r"transition|animation|scroll|word|line|text-(?!transform|security|fill)\w+|mso|tab|list-style-position)(-[\w-]+)?|"
    r"(min-|max-)?(width|height)|letter-spacing|white-space|vertical-align|float|clear|cursor|hyphens|orphans|widows|"
    r"box-[\w-]+|(row-)?gap|table-layout|caption-side|overflow-wrap|user-select|appearance|so-language|"
    r"color-scheme|tap-highlight-color|osx-font-smoothing|touch-action|pointer-events|resize|inset-inline-\w+|object-fit)"
)
_SIZES = ("width", "height", "max-width", "max-height")
_FAR_OFF = re.compile(r"-\d{4,}|-\d{3}r?em")  # an indent or a margin that takes text off the page
_POINTS = {"pt": 1, "px": 0.75, "rem": 12, "mm": 2.83, "cm": 28.3, "in": 72, "": 1}
_LENGTH = re.compile(r"(\d*\.?\d+)([a-z%]*)")
_NAME = re.compile(r"[.#]([\w-]+)")
_VARIABLE = re.compile(r"var\(\s*(--[\w-]+)\s*(?:,([^()]*))?\)")
_ATTRIBUTE = re.compile(r"attr\(\s*([\w-]+)")
_IN_PLACE = ("static", "relative")
_DEEPEST_VARIABLE, _LONGEST_VALUE = 4, 200  # variables may name each other without end
_FAINTEST = 0.06  # opacity


class Look(NamedTuple):
    """What an element and those around it do to its text."""

    is_gone: bool = False  # nothing inside it can be shown again
    is_invisible: bool = False
    is_struck: bool = False
    size: float = 12
    colour: Colour = BLACK
    ground: Colour | None = WHITE  # None for a picture, or where a linked style sheet may set it
    variables: Mapping[str, str] = MappingProxyType({})

    @property
    def is_hidden(self) -> bool:
        is_faint = self.ground is not None and blends_in(self.colour, self.ground)
        return self.is_gone or self.is_invisible or self.size < SMALLEST_TYPE or is_faint


class _Rule(NamedTuple):
    selectors: str
    declarations: list[tuple[str, str, bool]]  # each with whether it is important
    condition: str  # such as "@media print"


class Cascade:
    def __init__(self, root: Element) -> None:
        self.unmatched: list[str] = []  # the rules whose selectors were not understood
        self._weighted: dict[Element, list[tuple[tuple[Any, ...], str, str]]] = defaultdict(list)
        self._known: dict[Element, Declarations] = {}
        sheets = [(style.get("media", "all"), style.text) for style in root.iter("style") if style.text]
        rules = [rule for media, text in sheets for rule in _rules(text, _condition(f"@media {media}"))]
        names = {name for value in root.xpath("//@class|//@id") for name in value.split()} if rules else set()
        for order, rule in enumerate(rules):
            self._apply(rule, order, root, names)

    def _apply(self, rule: _Rule, order: int, root: Element, names: set[str]) -> None:
        import cssselect

        try:
            for selector in cssselect.parse(rule.selectors):
                written = selector.canonical()
                if "(" not in written and "[" not in written and not names.issuperset(_NAME.findall(written)):
                    continue  # most rules of a site's style sheet, and far quicker than to search for them
                prefix = f"{rule.condition} ::{selector.pseudo_element}" if selector.pseudo_element else rule.condition
                for element in root.xpath(cssselect.HTMLTranslator().selector_to_xpath(selector)):
                    self._weighted[element] += [
                        ((is_important, 0, selector.specificity(), order), f"{prefix} {name}".strip(), value)
                        for name, value, is_important in rule.declarations
                    ]
        except (cssselect.SelectorError, etree.XPathError, ValueError):
            if any(not _READ.fullmatch(name) or _may_conceal(name, value) for name, value, _ in rule.declarations):
                self.unmatched.append(repr(rule))

    def of(self, element: Element) -> Declarations:
        """What applies only under a condition has that before its name: "@media print display"."""
        inline = element.get("style")
        if not inline and element not in self._weighted:
            return {}
        if element not in self._known:
            own = [((is_important, 1), name, value) for name, value, is_important in _declarations(inline or "")]
            ranked = sorted([*self._weighted.get(element, ()), *own], key=lambda entry: entry[0])
            self._known[element] = {name: value for _, name, value in ranked}
        return self._known[element]


def _condition(text: str) -> str:
    text = " ".join(text.lower().split())
    return "" if text in ("@media all", "@media screen") or text.startswith("@layer") else text


def _rules(sheet: str | Sequence[Any], condition: str) -> Iterator[_Rule]:
    import tinycss2

    parse = tinycss2.parse_stylesheet if isinstance(sheet, str) else tinycss2.parse_rule_list
    for rule in parse(sheet, skip_comments=True, skip_whitespace=True):
        if rule.type == "qualified-rule" and (declarations := _declarations(rule.content)):
            yield _Rule(tinycss2.serialize(rule.prelude), declarations, condition)
        elif rule.type == "at-rule" and rule.lower_at_keyword in ("media", "supports", "layer", "container"):
            own = _condition(f"@{rule.lower_at_keyword} {tinycss2.serialize(rule.prelude)}")
            yield from _rules(rule.content or [], f"{condition} {own}".strip())
        elif rule.type == "at-rule" and rule.lower_at_keyword == "import":
            yield _Rule("html", [("@import", tinycss2.serialize(rule.prelude).strip(), False)], condition)


def _declarations(block: str | Sequence[Any]) -> list[tuple[str, str, bool]]:
    """Those that may matter."""
    if not block:
        return []
    import tinycss2

    found = []
    for entry in tinycss2.parse_blocks_contents(block, skip_comments=True, skip_whitespace=True):
        if entry.type == "declaration":
            found += [(name, value, entry.important) for name, value in _longhands(entry.lower_name, entry.value)]
        elif entry.type != "error":
            found.append(("nested", entry.serialize(), False))
    return [
        (name, value, is_important)
        for name, value, is_important in found
        if _READ.fullmatch(name) or name in _SIZES or not _LAYOUT.fullmatch(name) or _FAR_OFF.match(value)
    ]


def _longhands(name: str, tokens: Sequence[Any]) -> list[tuple[str, str]]:
    """Of a shorthand, those that bear on what can be seen."""
    words = [token.serialize().lower() for token in tokens if token.type != "whitespace"]
    if name == "font":
        lengths = (word for word in words if word == "0" or (_LENGTH.fullmatch(word) and not word.isdigit()))
        return [("font-size", next(lengths, "medium"))]
    if name == "background":
        colour = next((word for word in words if _colour(word) or word.startswith("var(")), "transparent")
        image = next((word for word in words if "(" in word and word != colour), "none")
        return [("background-color", colour), ("background-image", image)]
    value = "".join(token.serialize() for token in tokens).strip()
    return [(name, value if name == "content" else value.lower())]


def look_of(element: Element, declared: Declarations, outer: Look) -> Look:
    if own := {name: value for name, value in declared.items() if name.startswith("--")}:
        outer = outer._replace(variables={**outer.variables, **own})
    declared = {name: _resolved(value, outer.variables) for name, value in declared.items()}
    tag = element.tag
    is_gone = tag == "template" or "hidden" in element.attrib or any(_removes(*entry) for entry in declared.items())
    decoration = declared.get("text-decoration", "") + declared.get("text-decoration-line", "")
    is_struck = "line-through" in decoration or (tag in ("del", "s", "strike") and not decoration)
    ink = _colour(declared.get("color") or element.get("color" if tag == "font" else "text"))
    is_invisible = ink[1] < _FAINTEST if ink else outer.is_invisible
    if visibility := declared.get("visibility"):
        is_invisible = visibility in ("hidden", "collapse")
    return outer._replace(
        is_gone=outer.is_gone or is_gone,
        is_struck=outer.is_struck or is_struck,
        is_invisible=is_invisible,
        size=_size(declared.get("font-size"), outer.size),
        colour=ink[0] if ink else outer.colour,
        ground=_ground(element, declared, outer.ground),
    )


def _resolved(value: str, variables: Mapping[str, str]) -> str:
    for _ in range(_DEEPEST_VARIABLE if "var(" in value else 0):
        value = _VARIABLE.sub(lambda use: variables.get(use[1], use[2] or use[0]).strip(), value)[:_LONGEST_VALUE]
    return value


def _removes(name: str, value: str) -> bool:
    """Whether a declaration takes an element out of sight with all that it holds."""
    if name == "opacity" and (opacity := _LENGTH.fullmatch(value)):
        return float(opacity[1]) < _FAINTEST * (100 if opacity[2] == "%" else 1)
    is_off_page = name in ("text-indent", "left", "margin-left") and bool(_FAR_OFF.match(value))
    return is_off_page or (name, value) == ("display", "none")


def _may_conceal(name: str, value: str) -> bool:
    """Whether it would, on an element of an ordinary page."""
    look = look_of(etree.Element("p"), {name: value}, Look())
    return look.is_hidden or look.is_struck


def _ground(element: Element, declared: Declarations, outer: Colour | None) -> Colour | None:
    written = declared.get("background-color") or element.get("bgcolor")
    if declared.get("background-image", "none") != "none" or element.get("background"):
        return None
    if written in (None, "inherit", "initial", "unset"):
        return outer
    paper = _colour(written)
    if paper and paper[1] < _FAINTEST:
        return outer
    return paper[0] if paper and paper[1] == 1 else None


def _colour(text: str | None) -> tuple[Colour, float] | None:
    """With its opacity. Old pages leave out the "#"."""
    if not text:
        return None
    from tinycss2.color4 import parse_color

    colour: Any = parse_color(text) or parse_color(f"#{text}" if len(text) == 6 else "")
    if colour is None or isinstance(colour, str) or colour.space not in ("srgb", "hsl", "hwb"):
        return None
    red, green, blue = (round(255 * (part or 0)) for part in colour.to("srgb").coordinates)
    return (red, green, blue), colour.alpha


def _size(text: str | None, outer: float) -> float:
    length = _LENGTH.fullmatch(text or "")
    if not length:
        return Look().size if text else outer
    unit = {"em": outer, "%": outer / 100}.get(length[2], _POINTS.get(length[2], Look().size))
    return float(length[1]) * unit


def unread_declarations(element: Element, declared: Declarations) -> Declarations:
    """Those that are neither layout nor read. A size is layout until it clips."""
    is_clipped = any(name.startswith("overflow") for name in declared)

    def is_unread(name: str, value: str) -> bool:
        condition, _, bare = name.rpartition(" ")
        if bare in _SIZES:
            return is_clipped
        if _READ.fullmatch(bare):
            is_unknown_colour = bare == "color" and "(" in value and "var(" not in value and not _colour(value)
            return is_unknown_colour or (bool(condition) and _may_conceal(bare, value))
        return bare != "position" or value not in _IN_PLACE

    return {
        name: _ATTRIBUTE.sub(lambda use: f"{use[0]}={element.get(use[1])}", value)
        for name, value in sorted(declared.items())
        if is_unread(name, value)
    }
