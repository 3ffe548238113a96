"""What site generators add to Markdown: Liquid, Jinja, Hugo, MDX, Kramdown and footnotes.

They take their markup out before the Markdown is read, and so does this. Afterwards it goes back between the words.
"""

import re
from bisect import bisect_left
from collections.abc import Callable

from gitdiff_sections.extract.builder import BlockBuilder
from gitdiff_sections.extract.markup import actions
from gitdiff_sections.extract.markup.rules import Found, Rule
from gitdiff_sections.extract.markup.scanner import Scanner
from gitdiff_sections.extract.markup.span import Span
from gitdiff_sections.extract.runs import Remark
from gitdiff_sections.model import BlockKind, Format, Run
from gitdiff_sections.text.words import raised

_BRANCHING = re.compile(r"\{%-?\s*(if|unless|els\w+|elif|endif|endunless)\b.*?%\}")
_NOTE = re.compile(r"^ {0,3}\[\^(?P<name>[^\]\s]+)\]:", re.M)
_NOTE_TEXT = r".*(?:\n(?! {0,3}(?:\[\^|#|[-*+] |\[.*\]:))[ \t]*\S.*|\n\s*\n(?: {4}|\t).*)*"
_ARGUMENTS = r"""(?:"[^"]*"|[^"]){0,2000}?"""
_INSIDE_HTML = re.compile(r"(?<=>)[ \t]*\n(?=[ \t]*\0[\0 \t]*\n[ \t]*<)")
_CONTROL = "if|els[a-z]+|elif|unless|case|when|for|assign|set|capture|liquid|macro"
_SHORTEST_PROSE = 4  # words


def _tag(name: str) -> str:
    return rf"\{{%-?\s*{name}\s*-?%\}}"


class Site(Scanner):
    def __init__(self, text: str, is_mdx: bool) -> None:
        super().__init__(text, Format.MARKDOWN, {})
        self._is_mdx = is_mdx
        self._kept = ["\n" if character == "\n" else "\0" for character in text]
        self._defined = {note["name"] for note in _NOTE.finditer(text)}
        self._marks: list[tuple[str, Span]] = []
        self._note_lines: dict[str, range] = {}
        self.read()
        self.notice_the_rest()
        self.masked = "".join(self._kept)  # as long as the file, with a NUL for each character that was taken out

    @property
    def markdown(self) -> str:
        """Line for line. The text of a note is an item of a list, which ends where a note does."""
        lines = self.masked.replace("\0", "").split("\n")
        for gap in _INSIDE_HTML.finditer(self.masked):  # a blank line would end the HTML
            lines[self.origin(self.source[gap.end() :]).line - 1] += "\u200b"
        for own in self._note_lines.values():
            lines[own.start - 1] = f"* {lines[own.start - 1].lstrip()}"
        return "\n".join(lines)

    def write(self, span: Span, is_raised: bool = False) -> None:
        self.layout(span)
        self._kept[span.offset : span.offset + len(span.text)] = span.text

    def _block_comment(self, found: Found) -> None:
        """Those of Liquid nest."""
        depth = 1
        for mark in re.compile(_tag(r"(end)?comment\b[^%]*?")).finditer(found.span.text, found.end):
            depth += -1 if mark[1] else 1
            if not depth:
                self.comment(found.up_to(mark.start()))
                self.layout(found.up_to(mark.end()))
                return
        self.comment(found.until(_tag("endcomment")))

    def _branch_not_taken(self, found: Found) -> None:
        depth = 0
        for mark in _BRANCHING.finditer(found.span.text, found.end):
            if not depth and mark[1] not in ("if", "unless"):
                self.comment(found.up_to(mark.start()))
                return
            depth += (mark[1] in ("if", "unless")) - mark[1].startswith("end")
        self.comment(found.until(_tag("endif")))

    def _capture(self, found: Found) -> None:
        """Its text is published only where its name is used."""
        self.notice(found.whole)
        if len(re.findall(rf"\{{[{{%][^{{}}]*\b{re.escape(found['name'].text)}\b", self.source.text)) == 1:
            self.comment(found.until(_tag("endcapture")))

    def _with_prose(self, found: Found, show: Callable[[Span], None]) -> None:
        """A tag may be given whole sentences to print, which are wording."""
        tag, rest, at = found["target"], [], 0
        for string in re.finditer(r'"([^"]*)"', tag.text):
            if len(string[1].split()) >= _SHORTEST_PROSE:
                rest.append(tag[at : string.start()])
                self.layout(tag.group(string))
                self.write(tag.group(string, 1))
                self._kept[tag.offset + string.end() - 1] = " "
                at = string.end()
        show(Span.joined([*rest, tag[at:]]))

    def _mark(self, found: Found) -> None:
        self._marks.append((found.syntax("name"), found.whole))

    def _note(self, found: Found) -> None:
        line, text = self.origin(found.whole).line, found.peek(_NOTE_TEXT)
        name = found.syntax("name")
        name += f" again in line {line}" * (name in self._note_lines)  # the first is in force
        self._note_lines[name] = range(line, line + 1 + (text[0].count("\n") if text else 0))

    def put_back(self, builders: list[BlockBuilder]) -> list[BlockBuilder]:
        """`builders` are those of the Markdown."""
        if not builders:
            self.show_markup()
        placing = _Placing(builders, self.masked)
        for own in self.builders:
            placing.add(own)
        notes = {
            name: BlockBuilder(self.format, own.start, BlockKind.FOOTNOTE) for name, own in self._note_lines.items()
        }
        by_line: dict[int | None, str] = {line: name for name, own in self._note_lines.items() for line in own}
        numbers: dict[str, str] = {}
        following: dict[int, list[str]] = {}  # by the id of the block that has their marks
        for name, at in self._marks:
            is_first = name not in numbers
            number = numbers.setdefault(name, raised(str(len(numbers) + 1)))
            mark = Run(number, origin=self.origin(at)._replace(generated=True))
            host = placing.add(BlockBuilder(self.format, self.origin(at).line, pieces=[mark]))
            if is_first and name in notes:
                notes[name].pieces += [mark, Run(" ")]
                following.setdefault(id(host), []).append(name)
        ordered, placed = [], set[str]()
        for builder in placing.builders():
            if builder.line in by_line:
                notes[by_line[builder.line]].pieces += [*builder.pieces, Run(" ")]
            else:
                ordered += [builder, *(notes[name] for name in following.get(id(builder), ()))]
                placed.update(following.get(id(builder), ()))
        for name in notes.keys() - numbers.keys():  # with no mark, it is not published
            notes[name].hide()
        return [*ordered, *(note for name, note in notes.items() if name not in placed)]

    def _in_mdx(self, found: Found) -> bool:
        return self._is_mdx

    BLOCKS = INLINE = (
        # Code, comments of HTML, the targets of links and the attributes of tags are left to Markdown.
        Rule(r"^[ \t>]*(`{3,}|~{3,})[^`\n]*\n[\s\S]*?(?:^[ \t>]*\1|\Z)", actions.literal),
        Rule(
            rf"(?<!`)(`+)(?!`){actions.WRAPPED}\1(?!`)|<!--[\s\S]*?-->|\]\([^()\n]*\)|<[a-z][^<>]*>|\\.",
            actions.literal,
        ),
        Rule(rf"{_tag('raw')}(?P<text>[\s\S]*?){_tag('endraw')}", lambda site, found: site.write(found["text"])),
        Rule(r"\{\{([<%])/\*[\s\S]{0,2000}?\*/[>%]\}\}", actions.literal),  # Hugo prints this shortcode as it stands
        Rule(_tag(r"comment\b[^%]*?"), _block_comment),
        Rule(r"\{%-?\s*#(?P<text>[\s\S]*?)-?%\}", actions.comment("#")),
        Rule(r"\{#[\s-](?P<text>[\s\S]*?)-?#\}", actions.comment()),
        Rule(r"\{\{?-? ?/\*(?P<text>[\s\S]*?)\*/ ?-?\}\}?", actions.comment()),
        Rule(
            r"\{\{[<%]\s*(comment|hidden|todo)\s*[>%]\}\}(?P<text>[\s\S]*?)\{\{[<%]\s*/\s*\1\s*[>%]\}\}",
            actions.comment(),
        ),
        Rule(r"\{::comment\}", lambda site, found: site.comment(found.until(r"\{:/(?:comment)?\}"))),
        Rule(_tag(r"(?:if\s+(?:[Ff]alse|nil|null|[Nn]one)|unless\s+true)"), _branch_not_taken),
        Rule(_tag(r"capture\s+(?P<name>[\w-]+)"), _capture),
        Rule(
            _tag(r"(?:include\w*|render)\s+(?P<target>[^%]+?)"),
            lambda site, found: site._with_prose(found, site.include),
        ),
        Rule(
            rf"\{{\{{[<%]\s*(?:include[\w-]*|readfile|read_file)\s+(?P<target>{_ARGUMENTS})\s*/?[>%]\}}\}}",
            actions.include,
        ),
        Rule(r"^[ \t]*-+8<-+[ \t]+(?P<target>\S.*)", actions.include),
        Rule(_tag(rf"(?:end)?(?:{_CONTROL})\b{_ARGUMENTS}"), actions.noticed),
        Rule(_tag(rf"(?P<target>\w{_ARGUMENTS})"), lambda site, found: site._with_prose(found, site.pointer)),
        Rule(
            rf"\{{\{{[<%]\s*(?P<target>{_ARGUMENTS})\s*[>%]\}}\}}",
            lambda site, found: site._with_prose(found, site.pointer),
        ),
        Rule(r"\{:(?=[^{}\n]*(?:style|hid|none|only))[ .\w][^{}\n]*\}", actions.noticed),  # it may hide its block
        Rule(r"\{:(?:[ .#:/]|\w+[=}:])[^{}\n]*\}|\{:\w+\}", lambda site, found: site.pointer(found.whole)),
        Rule(_NOTE.pattern, _note),
        Rule(r"\[\^(?P<name>[^\]\s]+)\]", _mark, lambda site, found: found["name"].text in site._defined),
        Rule(r"^import [^'\"]{1,200}['\"](?P<target>[^'\"\n]+\.mdx?)['\"];?", actions.include),
        Rule(r"^(?:import [\w{*'\"]|export (?:const|default|function|let|var) ).*(?:\n.+)*", actions.noticed, _in_mdx),
        Rule(r"\{\s*(?:false|null)\s*&&(?P<text>[\s\S]*?[>)])\s*\}", actions.comment(), _in_mdx),
        Rule(
            r"</?[A-Z][\w.]*(?:\"[^\"]*\"|\{[^{}]*\}|[^<>\"]){0,2000}?>",
            lambda site, found: site.pointer(found.whole, found.whole.text[1:-1]),
            _in_mdx,
        ),
    )


class _Placing:
    """Puts what was taken out beside the words of its line, or else between the blocks."""

    def __init__(self, builders: list[BlockBuilder], masked: str) -> None:
        self._builders, self._masked = builders, masked
        self._pieces = [(own, builder) for builder in builders for own in builder.pieces if own.origin]
        self._before: dict[int, list[BlockBuilder]] = {}  # by the id of the block that follows

    def add(self, taken: BlockBuilder) -> BlockBuilder:
        """Returns the block that it now stands in."""
        offset = _offset(taken.pieces[0])
        at = bisect_left(self._pieces, offset, key=lambda entry: _offset(entry[0]))
        start, end = self._masked.rfind("\n", 0, offset) + 1, self._masked.find("\n", offset)
        if at and self._masked[start:offset].strip("\0 \t>#*+-"):
            neighbour, host = self._pieces[at - 1]
            place = next(at for at, own in enumerate(host.pieces) if own is neighbour) + 1
            while place < len(host.pieces) and 0 <= _offset(host.pieces[place]) < offset:
                place += 1
        elif at < len(self._pieces) and (end < 0 or _offset(self._pieces[at][0]) < end):
            neighbour, host = self._pieces[at]
            place = next(at for at, own in enumerate(host.pieces) if own is neighbour)
        else:
            self._before.setdefault(id(self._pieces[at][1]) if at < len(self._pieces) else 0, []).append(taken)
            return taken
        host.pieces[place:place] = taken.pieces
        return host

    def builders(self) -> list[BlockBuilder]:
        ordered = (own for builder in self._builders for own in (*self._before.get(id(builder), ()), builder))
        return [*ordered, *self._before.get(0, ())]


def _offset(piece: Run | Remark) -> int:
    return piece.origin.offset if piece.origin else -1
