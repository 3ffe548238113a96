"""Org, as its exporters publish it."""

import re
from html.entities import html5

from gitdiff_sections.extract.counters import integer
from gitdiff_sections.extract.markup import actions
from gitdiff_sections.extract.markup.rules import Found, Rule
from gitdiff_sections.extract.markup.scanner import Scanner
from gitdiff_sections.extract.markup.span import Span
from gitdiff_sections.model import Kind
from gitdiff_sections.text.numbering import parse_number

_NUMBERED_LEVELS = 3
_NOTE_TEXT = r"(?:[^\[\]]|\[(?:[^\[\]]|\[[^\[\]]*\])*\])*"
_PICTURE = re.compile(r"(?i)\.(?:png|jpe?g|gif|svg|webp)$")
_UNPUBLISHED_ROW = re.compile(r"\s*\| */ *\||[\s|]*(?:<[lcr]?\d*>[\s|]*)+$")  # it sets the columns
_CODE_BLOCKS, _TEXT_BLOCKS = ("src", "example"), ("quote", "center", "verse")


def _emphasis(mark: str) -> str:
    return actions.emphasis(mark, r"(?<![^\s({'\"“‘-])", r"(?![^\s.,;:!?')}\[\"”’-])")


class Reader(Scanner):
    IN_CODE = actions.IN_RAW_CODE
    _numbered_levels = _NUMBERED_LEVELS

    def read(self) -> None:
        text = self.source.text
        for depth in re.findall(r"(?im)^#\+options:.*\bnum:(\w+)", text):
            self._numbered_levels = integer(depth, 0 if depth == "nil" else _NUMBERED_LEVELS)
        self._excluded, self._selected = (
            {usual, *" ".join(re.findall(rf"(?im)^#\+{key}_tags:(.*)", text)).split()}
            for key, usual in (("exclude", "noexport"), ("select", "export"))
        )
        super().read()

    def _headline(self, found: Found) -> None:
        level, tags = len(found.syntax("stars")), set(found["tags"].text.split(":"))
        if re.match(r"(?:[A-Z]+ )?(?:\[#\w\] )?COMMENT\b", found["text"].text) or tags & {"ARCHIVE", *self._excluded}:
            found.take(rf"(?:\n(?!\*{{1,{level}}} ).*)*")
            self.end_paragraph()
            self.comment(found.whole)
            return
        drawer = found.peek(r"(?:\n[ \t]*[A-Z]+: .*)?\n[ \t]*:PROPERTIES:[ \t]*(?:\n[ \t]*:.*)*")
        properties = dict(re.findall(r":(\w+):[ \t]+(\S+)", drawer[0].upper() if drawer else ""))
        self.labels_ahead += [
            f"#{name}" for name in re.findall(r"(?i):CUSTOM_ID:\s+(\S+)", drawer[0] if drawer else "")
        ]
        self.labels_ahead += [f"*{found['text'].text}", found["text"].text]
        # Whoever types the numbers reads the file where none are added, as on GitHub.
        is_numbered = properties.get("UNNUMBERED", "NIL") == "NIL" and not parse_number(found["text"].text)
        number = self.count_heading(level) if is_numbered and level <= self._numbered_levels else []
        self.title(found["text"], level, ".".join(map(str, number)), found.whole)
        self.notice(found["tags"], "a tag that may leave out the rest" if tags & self._selected else "markup")

    def _delimited(self, found: Found) -> None:
        name, options = found.syntax("name").lower(), found["options"].strip()
        self.end_paragraph()
        if name == "comment" or re.search(r":exports (?:none|results)", options.text):
            self.comment(found["text"])
        elif name in _CODE_BLOCKS:
            self.verbatim(found["text"])
        elif name == "export":
            if "html" in options.text:
                self.scan(found["text"], actions.RAW_HTML)
            else:
                self.notice(found["text"])
            self.end_paragraph()
        else:
            if name not in _TEXT_BLOCKS:
                self.notice(found["name"], "a block", beside=found["text"].strip())
            self.blocks(found["text"])

    def _unpaired(self, found: Found) -> None:
        self.never_closed(found.whole)
        self.write(found.whole)

    def _line(self, found: Found) -> None:
        self.end_paragraph()
        self.inline(found["text"])
        self.end_paragraph()

    def _define(self, found: Found) -> None:
        kind, name = found.syntax("kind").lower(), found.syntax("name")
        self.declared.setdefault(
            (kind or "note", name), self.define(name, found["text"], found.whole, is_shared=bool(kind))
        )

    def _macro(self, found: Found) -> None:
        if not (definition := self.look_up("macro", found.syntax("name"))):
            self.placeholder(found.whole)
            return
        arguments, body = found["arguments"].split(r"(?<!\\), *"), self.use(definition, found.whole)
        pieces = body.split(r"\$[1-9]")
        for at, mark in enumerate(re.finditer(r"\$([1-9])", body.text)):
            self.layout(body.group(mark))
            pieces[at] = Span.joined([pieces[at], *arguments[int(mark[1]) - 1 : int(mark[1])]])
        self.inline(Span.joined(pieces))

    def _item(self, found: Found) -> None:
        mark, start = found["mark"], found.syntax("start")
        level = self.list_at(actions.indent_of(found), "")
        level.count = integer(start, level.count)
        if mark.text[0].isdecimal():
            actions.numbered_item(self, mark, f"{level.count}{mark.text[-1]}")
        else:
            self.layout(mark)
            self.item(mark)

    def _table(self, found: Found) -> None:
        self.close_lists(actions.indent_of(found))
        lines = found["rows"].lines()
        rules = [at for at, line in enumerate(lines) if re.fullmatch(r"\s*\|-[-+|]*\s*", line.text)]
        for at in rules:
            self.layout(lines[at])
        rows = []
        for line in (line for at, line in enumerate(lines) if at not in rules):
            if _UNPUBLISHED_ROW.match(line.text):
                self.comment(line)
            else:
                rows.append(actions.pipe_cells(self, line))
        self.table(rows, self.inline, has_header=any(0 < at < len(lines) - 1 for at in rules))

    def _link(self, found: Found) -> None:
        target = found["target"]
        if not found["text"] and (self.look_up("label", " ".join(target.text.split())) or target.text[0] in "#*"):
            self.refer(target)
        elif not found["text"] and _PICTURE.search(target.text):
            self.pointer(target, kind=Kind.PICTURE)
        else:
            actions.link(self, found)

    def _entity(self, found: Found) -> None:
        sign = html5.get(f"{found.syntax('name')};") or {"S": "§", "EUR": "€", "dots": "…"}.get(found["name"].text)
        self.write(found.whole.standing_for(sign) if sign else found.whole)

    INLINE = (
        Rule(r"@@comment:(?P<text>[\s\S]*?)@@", actions.comment()),
        Rule(r"@@\w+:.*?@@", actions.noticed),
        Rule(rf"\[fn:(?P<name>[\w-]*)(?::(?P<text>{_NOTE_TEXT}))?\]", actions.footnote),
        Rule(r"\[\[(?P<target>[^\[\]]+)\](?:\[(?P<text>[^\[\]]+)\])?\]", _link),
        Rule(r"<<(?P<name>[^<>\n]+)>>", actions.label),
        Rule(r"\{\{\{(?P<name>[\w-]+)(?:\((?P<arguments>[^{}]*)\))?\}\}\}", _macro),
        Rule(actions.URL, actions.literal),
        Rule(r"\\\\[ \t]*$", actions.paragraph),
        Rule(r"\\(?P<name>[A-Za-z]+)(?:\{\})?", _entity),
        Rule(r"\^\{(?P<text>\d+)\}", actions.raised),
        Rule(_emphasis("*"), actions.styled(bold=True)),
        Rule(_emphasis("/"), actions.styled(italic=True)),
        Rule(_emphasis("_"), actions.styled(underlined=True)),
        Rule(_emphasis("+"), actions.styled(struck=True)),
        Rule(_emphasis("="), actions.literal),
        Rule(_emphasis("~"), actions.literal),
    )
    BLOCKS = (
        Rule(actions.BLANK_LINE, actions.paragraph),
        Rule(r"^\* Footnotes[ \t]*$(?=\s*^\[fn:)", actions.paragraph),
        Rule(r"^(?P<stars>\*+) +(?P<text>.*?)(?:[ \t]+(?P<tags>:[\w@#%:]+:))?[ \t]*$", _headline),
        Rule(r"^(?P<text>(?:[ \t]*#(?: .*)?(?:\n|\Z))+)", actions.comment("#")),
        Rule(r"^(?P<indent>[ \t]*)(?P<mark>[-+]|(?<=[ \t])\*|\d+[.)])(?: +|$)(?:\[@(?P<start>\d+)\] *)?", _item),
        Rule(r"^(?=(?P<indent>[ \t]*)\S)", actions.close_lists),
        Rule(
            r"(?i)^[ \t]*#\+begin_(?P<name>\w+)(?P<options>.*)\n(?P<text>(?:.*\n)*?)[ \t]*#\+end_(?P=name)[ \t]*$",
            _delimited,
        ),
        Rule(r"(?i)^[ \t]*#\+(?:begin|end)_\w+", _unpaired),
        Rule(r"(?i)^[ \t]*#\+(?:title|subtitle|author|date|caption):(?P<text>.*)", _line),
        Rule(r"(?i)^[ \t]*#\+(?:include|setupfile):(?P<target>.*)", actions.include),
        Rule(r"(?i)^[ \t]*#\+(?P<kind>macro): +(?P<name>[\w-]+) *(?P<text>.*)", _define),
        Rule(r"(?i)^[ \t]*#\+comment:(?P<text>.*)", actions.comment()),
        Rule(r"(?i)^[ \t]*#\+(?:startup|toc|name|language):.*", actions.layout),
        Rule(r"(?i)^[ \t]*#\+html:(?P<text>.*)", lambda reader, found: reader.scan(found["text"], actions.RAW_HTML)),
        Rule(r"^[ \t]*#\+\S+:.*", actions.noticed),
        Rule(r"^[ \t]*(?P<text>(?:CLOSED|DEADLINE|SCHEDULED|CLOCK): [\[<]\d.*)", actions.comment()),
        Rule(r"^\[fn:(?P<name>[\w-]+)\](?P<text>.*(?:\n\n?(?!\[fn:|\*+ |#).+)*)", _define),
        Rule(
            r"^[ \t]*:(?:PROPERTIES|LOGBOOK):[ \t]*\n(?P<text>(?:(?!\*+ ).*\n)*?)[ \t]*:END:[ \t]*$", actions.comment()
        ),
        Rule(r"^[ \t]*:[\w-]+:[ \t]*$", actions.noticed),
        Rule(r"^[ \t]*: (?P<text>.*)", lambda reader, found: reader.verbatim(found["text"])),
        Rule(r"^(?=(?P<indent>[ \t]*))(?P<rows>(?:[ \t]*\|.*(?:\n|\Z))+)", _table),
        Rule(r"^[ \t]*-{5,}[ \t]*$", actions.paragraph),
        *INLINE,
    )
