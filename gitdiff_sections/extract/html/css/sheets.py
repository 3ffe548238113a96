"""Flatten a page's style sheets into rules, each with its layer and the condition under which it applies."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import tinycss2

from gitdiff_sections.extract.html.css.media import holds_on_screen
from gitdiff_sections.extract.html.css.values import Token, between_commas, written

_GROUPS = ("media", "supports", "container", "scope", "starting-style", "document")
_OWN_LAYER = 1_000_000  # what a layer declares itself beats the layers inside it
_LONGEST_SELECTORS = 20_000  # characters; nested lists of them multiply


class Declaration(NamedTuple):
    name: str
    value: str
    is_important: bool = False


class StyleRule(NamedTuple):
    selector: str
    declarations: tuple[Declaration, ...]
    condition: str  # such as "@media print"; empty if it applies on a desktop screen
    layer: tuple[int, ...]  # the greater wins


class Sheets:
    def __init__(self) -> None:
        self.rules: list[StyleRule] = []
        self.counter_styles: dict[str, dict[str, str]] = {}
        self.imports: list[str] = []
        self._layers: dict[str, int] = {}

    def add(self, text: str, media: str) -> None:
        condition = "" if holds_on_screen(media) else f"@media {media}"
        self._read(tinycss2.parse_stylesheet(text, skip_comments=True, skip_whitespace=True), [], condition, [])

    def _read(self, nodes: Sequence[Token], selectors: list[str], condition: str, layer: list[str]) -> None:
        if declarations := _declarations(nodes):
            rank = (*(self._layers[".".join(layer[: at + 1])] for at in range(len(layer))), _OWN_LAYER)
            self.rules += [StyleRule(selector, declarations, condition, rank) for selector in selectors]
        for node in nodes:
            if node.type == "qualified-rule":
                self._read(_contents(node.content), list(_nested(node.prelude, selectors)), condition, layer)
            elif node.type == "at-rule":
                self._read_at_rule(node, selectors, condition, layer)

    def _read_at_rule(self, rule: Token, selectors: list[str], condition: str, layer: list[str]) -> None:
        keyword, prelude, nodes = rule.lower_at_keyword, written(rule.prelude), _contents(rule.content or [])
        if keyword == "import":
            self.imports.append(prelude)
        elif keyword == "counter-style":
            self.counter_styles[prelude.lower()] = {name: value for name, value, _ in _declarations(nodes)}
        elif keyword == "layer":
            for name in prelude.replace(" ", "").split(","):
                path = [*layer, *(name or str(len(self._layers))).split(".")]
                for at in range(len(path)):
                    self._layers.setdefault(".".join(path[: at + 1]), len(self._layers))
                self._read(nodes, selectors, condition, path)
        elif keyword == "media" and holds_on_screen(prelude):
            self._read(nodes, selectors, condition, layer)
        elif keyword in _GROUPS:
            self._read(nodes, selectors, f"{condition} @{keyword} {prelude}".strip(), layer)


@lru_cache(maxsize=4096)
def declarations_in(style: str) -> tuple[Declaration, ...]:
    return _declarations(_contents(style))


def _contents(block: str | Sequence[Token]) -> list[Token]:
    return list(tinycss2.parse_blocks_contents(block, skip_comments=True, skip_whitespace=True))


def _declarations(nodes: Sequence[Token]) -> tuple[Declaration, ...]:
    return tuple(
        Declaration(node.name if node.name.startswith("--") else node.lower_name, written(node.value), node.important)
        for node in nodes
        if node.type == "declaration"
    )


def _nested(prelude: Sequence[Token], outer: list[str]) -> Iterator[str]:
    """Each selector of a list by itself, written out in full."""
    if sum(map(len, outer)) > _LONGEST_SELECTORS:
        raise RecursionError
    for group in between_commas([token for token in prelude if token.type != "comment"]):
        own = tinycss2.serialize(group).strip()
        if not outer:
            yield own
        for parent in outer:
            yield own.replace("&", parent) if "&" in group else f"{parent} {own}"
