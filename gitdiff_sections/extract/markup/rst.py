"""reStructuredText, with the directives and roles of Sphinx."""

import re

from gitdiff_sections.extract.counters import integer, spell_counter
from gitdiff_sections.extract.markup import actions, rst_tables
from gitdiff_sections.extract.markup.conditions import holds
from gitdiff_sections.extract.markup.rules import Found, Rule
from gitdiff_sections.extract.markup.scanner import Scanner
from gitdiff_sections.extract.markup.span import Span
from gitdiff_sections.model import Kind

_ADORNMENT = r"[!-/:-@\[-`{-~]"
_BODY = r"(?P<body>.*(?:\n(?:[ \t]*\n)*(?P=indent)[ \t]+\S.*)*)"  # the rest of a line, and all that is indented below
_EXPLICIT = r"^(?P<indent>[ \t]*)\.\."
_OPTION = re.compile(r"[ \t]*:([\w-]+):(.*)\n?")
_BEFORE, _AFTER = r"(?<![\w\\*`])", r"(?![\w*`])"
_COUNTER = r"\d{1,4}|#|[A-Za-z]|[ivxl]{2,6}|[IVXL]{2,6}"
_BUILDERS = re.compile(r"html|latex|pdf|epub|text|man|texinfo|builder_|format_|\bnot\b")

_DIRECTIVES = {
    name: kind
    for kind, names in {
        "text": """note warning important tip hint caution danger error attention admonition topic sidebar epigraph
            highlights pull-quote compound rubric centered seealso glossary hlist table header footer line-block""",
        "code": "code code-block sourcecode parsed-literal math",
        "comment": "todo comment meta",
        "layout": "contents index highlight default-role tabularcolumns sectionauthor",
        "picture": "image figure",
        "include": "include literalinclude",
    }.items()
    for name in names.split()
}
_LAYOUT_OPTIONS = {"align", "width", "height", "scale", "widths", "name", "header-rows", "stub-columns", "maxdepth"}
_TEXT_ROLES = re.compile(
    r"|emphasis|strong|literal|code|su[bp]|subscript|superscript|term|dfn|abbr|title-reference"
    r"|doc|download|file|command|program|guilabel|kbd|samp"
)


def _name(text: str) -> str:
    return " ".join(text.strip("`").lower().split())


class Reader(Scanner):
    IN_CODE = actions.IN_RAW_CODE

    def read(self) -> None:
        self._adornments: list[str] = []  # in the order of their levels
        self._top_headings = 0
        self._unnamed = {"marks": 0, "texts": 0}  # of those that have no name
        super().read()
        self.declared["has title",] = self._top_headings == 1

    def _heading(self, found: Found) -> None:
        adornment = found.syntax("over")[:1] + found.syntax("under")[0]
        self._adornments += [adornment] * (adornment not in self._adornments)
        level, title = self._adornments.index(adornment) + 1, found["text"].strip()
        self._top_headings += level == 1
        number = ""
        if (numbering := self.look_up("sectnum")) is not None:
            depth = level - bool(self.look_up("has title"))  # a lone heading at the top is the document's title
            if 0 < depth <= integer(numbering.get("depth"), depth):
                first, *rest = self.count_heading(depth)
                number = ".".join(map(str, (first + integer(numbering.get("start"), 1) - 1, *rest)))
                number = f"{numbering.get('prefix', '')} {number}{numbering.get('suffix', '')}".strip()
        self.title(title, level, number)

    def _is_heading(self, found: Found) -> bool:
        title, under = found["text"].text.strip(), found["under"].text
        is_rule = re.fullmatch(rf"({_ADORNMENT})\1{{3,}}", title)
        return not self.is_in_paragraph and not is_rule and len(under) >= min(4, len(title))

    def _begin_explicit(self, found: Found) -> None:
        self.end_paragraph()
        self.close_lists(actions.indent_of(found))

    def _comment(self, found: Found) -> None:
        self._begin_explicit(found)
        self.comment(found["body"])

    def _target(self, found: Found) -> None:
        self._begin_explicit(found)
        name, address = _name(found.syntax("name")), "".join(found.syntax("body").split())
        if address:
            self.pointer(found.whole, f"{name}: {address}")
        else:
            self.labels_ahead.append(name)

    def _note_text(self, found: Found) -> None:
        self._begin_explicit(found)
        name = self._note_name(found, "texts")
        self.declared["note", name] = self.define(f"note {name}", found["body"], found.whole, is_shared=False)

    def _note_mark(self, found: Found) -> None:
        actions.footnote(self, found, self._note_name(found, "marks"))

    def _note_name(self, found: Found, side: str) -> str:
        name = found.syntax("name")
        self._unnamed[side] += name in ("#", "*")
        return f"{name}{self._unnamed[side]}" if name in ("#", "*") else name

    def _define(self, found: Found) -> None:
        self._begin_explicit(found)
        name, kind, body = found.syntax("name"), found.syntax("kind"), found["body"].strip()
        if kind == "unicode" and (code := re.match(r"(?:U\+|0x|\\[ux])([0-9A-Fa-f]{2,4})\b", self.syntax(body))):
            body, kind = body.standing_for(chr(int(code[1], 16))), "replace"
        if kind == "replace":
            self.declared["substitution", _name(name)] = self.define(f"|{name}|", body, found.whole)
        else:
            self.notice(found.whole, f"the definition of |{name}|")

    def _substitute(self, found: Found) -> None:
        if definition := self.look_up("substitution", _name(found.syntax("name"))):
            self.inline(self.use(definition, found.whole))
        else:
            self.write(found.whole)

    def _directive(self, found: Found) -> None:
        self._begin_explicit(found)
        name = found.syntax("name").lower()
        first, *lines = found["body"].lines() or [Span()]
        argument, options = first.strip(), dict[str, str]()
        while lines and (option := _OPTION.fullmatch(lines[0].text)):
            options[option[1]], line = option[2].strip(), lines.pop(0)
            is_understood = option[1] in _LAYOUT_OPTIONS or name in ("contents", "sectnum", "csv-table")
            if is_understood and option[1] not in ("file", "url"):
                self.layout(line)
            else:
                self.notice(line)
        content = found["body"][len(found["body"].text) - sum(len(line.text) for line in lines) :]
        is_off = (
            argument.text == "0"
            or holds(argument.text) is False
            or (name == "only" and not _BUILDERS.search(argument.text))
        )
        match _DIRECTIVES.get(name, name):
            case "comment":
                self.comment(found["body"])
            case "only" | "ifconfig" if is_off:
                self.comment(found["body"])
            case "layout":
                self.layout(found["body"] if name == "index" else argument)
            case "sectnum" | "section-numbering":
                self.declared["sectnum",] = options
            case "code":
                if name.endswith(("code", "block")):
                    self.layout(argument)
                else:
                    self.verbatim(argument)
                self.verbatim(content)
            case "picture":
                self.pointer(argument, kind=Kind.PICTURE)
                self.blocks(content.dedented())
            case "include":
                self.include(argument)
            case "toctree":
                for line in filter(None, (line.strip() for line in lines)):
                    if re.match(r"\.\. |#", line.text):
                        self.comment(line)
                    else:
                        self.include(line)
            case "raw" if "html" in argument.text:
                self.layout(argument)
                self.scan(content, actions.RAW_HTML)
            case "raw":
                self.notice(found.whole)
            case "list-table" | "csv-table":
                self.inline(argument)
                rst_tables.read_listed(self, name, content.dedented(), found["body"], options)
            case "text":
                self.blocks(Span.joined([first.lstrip(), content.dedented()]))
            case _:  # its content may well be printed
                self.notice(Span.joined([found["name"], first]), "a directive", content.strip() or None)
                self.blocks(content.dedented())
        self.end_paragraph()

    def _opens_item(self, found: Found) -> bool:
        """A line that opens with "30." inside a paragraph only wraps there."""
        indent = len(found["indent"].text.expandtabs())
        is_sibling = any(level.indent == indent for level in self.own_lists)
        goes_on_as_prose = found["counter"] and found.peek(
            r".*\n" + found["indent"].text + rf"(?!\(?(?:{_COUNTER})[.)] )\w"
        )
        return (is_sibling or not self.is_in_paragraph) and not goes_on_as_prose

    def _item(self, found: Found) -> None:
        mark, counter, indent = found["mark"], found["counter"].text, actions.indent_of(found)
        level = self.list_at(indent, mark.text.replace(counter, "") if counter else mark.text)
        if not counter:
            self.layout(mark)
            self.item(mark)
            return
        if level.count == 1:
            level.form = "decimal" if not counter.isalpha() else counter if counter in "iI" else "aA"[counter.isupper()]
            level.count = ord(counter[0].lower()) - ord("a") + 1 if level.form in "aA" else integer(counter, 1)
        label = mark.text.replace("#", spell_counter(level.count, level.form))
        actions.numbered_item(self, mark, label)

    def _literal_block(self, found: Found) -> None:
        line = found.span.text[: found.match.start()].rpartition("\n")[2]
        indent = self.lists[-1].indent + 2 if self.own_lists and not line.startswith(" ") else 0
        indent += len(line) - len(line.lstrip())
        self.write(found.whole[: 1 if line[-1:].strip() else 0])
        self.verbatim(found.take(rf"(?:\n(?:[ \t]*\n)*(?: {{{indent + 1},}}|[ \t]*\t)\S.*)*"))

    def _line(self, found: Found) -> None:
        self.end_paragraph()
        self.close_lists(actions.indent_of(found))
        self.inline(found["text"])

    def _term(self, found: Found) -> None:
        """Of a list of definitions."""
        self._line(found)
        self.end_paragraph()

    def _role(self, found: Found) -> None:
        role, text = found.syntax("role"), found["text"]
        explicit = re.fullmatch(r"([\s\S]*?)\s*<([^<>]+)>", text.text)
        if explicit and (role or found["link"]):
            self.layout(text)
            with self.link(Span.joined(text.group(explicit, 2).split(r"\s+"))):
                self.write(text.group(explicit, 1))
        elif role in ("ref", "numref"):
            self.refer(Span(text.text.lower(), text.places), "{title}" if role == "ref" else "Section {number}")
        elif role in ("strike", "del", "s"):
            actions.styled(struck=True)(self, found)
        else:
            self.write(text, is_raised=role in ("sup", "superscript"))
            if not _TEXT_ROLES.fullmatch(role):
                self.notice(found["role"], "a role", beside=text)
        found.syntax("link")

    INLINE = (
        Rule(r"\\(?:\s|(?P<text>.))", lambda reader, found: reader.write(found["text"])),
        Rule(actions.emphasis("``", _BEFORE, r"(?![\w`])"), actions.literal),
        Rule(actions.emphasis("**", _BEFORE, _AFTER), actions.styled(bold=True)),
        Rule(actions.emphasis("*", _BEFORE, _AFTER), actions.styled(italic=True)),
        Rule(rf"{_BEFORE}(?::(?P<role>[\w:.+-]+):)?`(?P<text>[^`\s]{actions.WRAPPED})`(?P<link>__?)?(?!\w)", _role),
        Rule(r"(?:\s+|(?<!\w))\[(?P<name>\d+|#[\w-]*|\*)\]_(?!\w)", _note_mark),
        Rule(r"(?<![\w|])\|(?P<name>[^\s|](?:[^|\n]*(?:\n[^|\n]*)?[^\s|])?)\|(?:__?)?(?![\w|])", _substitute),
        Rule(actions.URL, actions.literal),
        Rule(r"(?<=[^\W_])__?(?!\w)", actions.layout),  # a link by name, whose target is compared where it stands
    )
    BLOCKS = (
        Rule(actions.BLANK_LINE, actions.paragraph),
        Rule(rf"^(?P<over>({_ADORNMENT})\2+)[ \t]*\n(?P<text>.*\S.*)\n(?P<under>\2\2+)[ \t]*$", _heading, _is_heading),
        Rule(rst_tables.GRID, rst_tables.read_grid, actions.outside_paragraph),
        Rule(rst_tables.SIMPLE, rst_tables.read_simple, actions.outside_paragraph),
        Rule(rf"^(?!\.\. )(?P<text>\S.*)\n(?P<under>({_ADORNMENT})\3+)[ \t]*$", _heading, _is_heading),
        Rule(rf"^({_ADORNMENT})\1{{3,}}[ \t]*$(?=\n[ \t]*\n)", actions.paragraph, actions.outside_paragraph),
        Rule(rf"{_EXPLICIT} +\[(?P<name>\d+|#[\w-]*|\*)\]{_BODY}", _note_text),
        Rule(rf"{_EXPLICIT} +(?P<text>\[[\w.-]+\] .*)", _line),
        Rule(rf"{_EXPLICIT} +_(?P<name>`[^`]+`|(?:\\.|[^:\n])+):{_BODY}", _target),
        Rule(rf"^(?P<indent>[ \t]*)(?P<name>__) {_BODY}", _target),
        Rule(rf"{_EXPLICIT} +\|(?P<name>[^|\n]+)\| +(?P<kind>[\w-]+)::{_BODY}", _define),
        Rule(rf"{_EXPLICIT} +(?P<name>\w[\w:.+-]*?) ?::(?!\S){_BODY}", _directive),
        Rule(rf"{_EXPLICIT}[ \t]*$(?=\n[ \t]*\n)", _comment),  # an empty one takes nothing with it
        Rule(rf"{_EXPLICIT}(?!\S){_BODY}", _comment),
        Rule(
            rf"^(?P<indent>[ \t]*)(?P<mark>[-+*•]|(\()?(?P<counter>{_COUNTER})(?(3)\)|[.)]))(?: +|$)",
            _item,
            _opens_item,
        ),
        Rule(r"^(?P<indent>[ \t]*)\|(?: |$)", _line),
        Rule(r"^(?P<indent>[ \t]*):(?P<text>[^:`\s][^:`\n]*:)(?!\S)", _line),
        Rule(r"^(?=(?P<indent>[ \t]*)\S)", actions.close_lists),
        Rule(r"^(?P<indent>[ \t]*)(?P<text>\S.*)(?=\n(?P=indent)[ \t]+\S)", _term, actions.outside_paragraph),
        Rule(r"::[ \t]*$(?=\n[ \t]*\n)", _literal_block),
        *INLINE,
    )
