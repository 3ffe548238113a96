"""What MDX adds to Markdown: imports, components and expressions in braces."""

import re

from gitdiff_sections.extract.markup import actions
from gitdiff_sections.extract.markup.conditions import holds
from gitdiff_sections.extract.markup.rules import Found, Rule
from gitdiff_sections.extract.markup.sites import Site
from gitdiff_sections.extract.markup.span import Span

_STRING = r""""[^"\n]*"|(?<!\w)'[^'\n]*'|`[^`]*`"""
_COMMENT = rf"{_STRING}|(?P<comment>(?<![^\s{{;,])//.*|/\*[\s\S]*?(?=\*/|\Z))(?:\*/)?"
_IN_CODE = re.compile(rf"{_COMMENT}|[{{}}>]")
_IMPORTED_PAGE = r"""^import (\w+)[^'"]{1,200}['"]([^'"\n]+\.mdx?)['"];?"""
_CONSTANT = re.compile(r"^export const (\w+) *= *([^;\n]+)", re.M)
_CONDITION = re.compile(r"([^<?{}]+)(&&|\?)(?=\s*(?:[(<]|null))")
_OTHERWISE = r"(?<=[)>l])\s*:\s*(?=[(<]|null\b)"
_UNDISPLAYED = r"""<(?P<name>[\w.]+)\s[^<>]*style=\{\{[^{}]*display: *['"]none['"][^{}]*\}\}[^<>]*(?<!/)>"""


def _end_of(text: str, at: int, closer: str) -> int | None:
    """After the first `closer` that stands in no string, comment or further braces."""
    depth = 0
    for mark in _IN_CODE.finditer(text, at):
        if mark[0] == closer and not depth:
            return mark.end()
        depth += (mark[0] == "{") - (mark[0] == "}")
    return None


class Mdx(Site):
    IN_CODE = _COMMENT

    def read(self) -> None:
        self._pages = dict(re.findall(_IMPORTED_PAGE, self.source.text, re.M))
        self._constants = dict(_CONSTANT.findall(self.source.text))
        super().read()

    def _statements(self, found: Found) -> None:
        """Formatters differ on quotes and semicolons."""
        code = self.uncommented(found.whole)
        self.notice(code.standing_for(re.sub(r"(?m);[ \t]*$", "", code.text).replace('"', "'")))

    def _take_up_to(self, closer: str, found: Found) -> bool:
        if end := _end_of(found.span.text, found.end, closer):
            self.layout(found.up_to(end))
        else:
            self.never_closed(found.whole)
            self.write(found.whole)
        return bool(end)

    def _component(self, found: Found) -> None:
        if not self._take_up_to(">", found):
            return
        if page := self._pages.get(found.match[1]):
            self.include(found.whole.standing_for(page))
        else:
            self.with_prose(self.uncommented(found.whole[1:-1]), self.pointer)

    def _undisplayed(self, found: Found) -> None:
        name = re.escape(found.syntax("name"))
        self.comment(found.until(f"</{name}>", rf"<{name}\b[^<>]*(?<!/)>"))

    def _expression(self, found: Found) -> None:
        if not self._take_up_to("}", found):
            return
        inside = found.whole[1:-1]
        if condition := _CONDITION.match(inside.text):
            self._choose(inside, condition)
            return
        code = self.uncommented(inside).strip()
        if re.fullmatch(_STRING, code.text):
            self.write(code[1:-1])
        elif code:  # it stays as it is typed, as `{fee}` does
            self.write(found.whole[:1])
            self.scan(code, self.BLOCKS)
            self.write(found.whole[-1:])

    def _choose(self, inside: Span, condition: re.Match[str]) -> None:
        """`test && (…)`, or `test ? (…) : (…)`."""
        rest = inside[condition.end() :]
        branches = rest.split(_OTHERWISE) if condition[2] == "?" else [rest]
        is_taken = holds(condition[1], self._constants.get) if len(branches) <= 2 else None
        if is_taken is None:
            self.notice(inside[: condition.end()], "a condition")
        for at, branch in enumerate(branches):
            content = branch.strip()
            if content.text == "null":
                continue
            if content.text.startswith("(") and content.text.endswith(")"):
                content = content[1:-1]
            if is_taken == bool(at):
                self.comment(content)
            else:
                self.scan(content, self.BLOCKS)
        if is_taken is None:  # where it ends matters as much
            self.notice(inside[-1:].standing_for("}"), "a condition")

    BLOCKS = (
        Rule(_UNDISPLAYED, _undisplayed),
        Rule(r"\{(?![#%:{])", _expression),
        Rule(r"<(span|a|strong|em|img)(?=\s[^<>]*=\{)", _component),  # with braces, Markdown would take it for text
        *Site.BLOCKS,
        Rule(_IMPORTED_PAGE, actions.layout),  # it is included where its name stands as a component
        Rule(r"^(?:import [\w{*'\"]|export (?:const|default|function|let|var) ).*(?:\n.+)*", _statements),
        Rule(r"</?>", actions.layout),
        Rule(r"<(/?[A-Z][\w.]*)", _component),
    )
