"""What site generators add to Markdown: Liquid, Jinja, Hugo, Kramdown and footnotes.

They take their markup out before the Markdown is read, and so does this. Afterwards it goes back between the words.
"""

import re
from collections.abc import Callable, Sequence
from typing import ClassVar

from gitdiff_sections.extract.builder import BlockBuilder
from gitdiff_sections.extract.markup import actions
from gitdiff_sections.extract.markup.rules import Found, Rule
from gitdiff_sections.extract.markup.scanner import Scanner
from gitdiff_sections.extract.markup.sites.liquid import BRANCH, Liquid, tag
from gitdiff_sections.extract.markup.sites.placing import Placing
from gitdiff_sections.extract.markup.span import Span
from gitdiff_sections.model import BlockKind, Format, Run
from gitdiff_sections.text.words import raised

_NOTE = re.compile(r"^ {0,3}\[\^(?P<name>[^\]\s]+)\]:", re.M)
_NOTE_TEXT = r".*(?:\n(?! {0,3}(?:\[\^|#|[-*+] |\[.*\]:))[ \t]*\S.*|\n\s*\n(?: {4}|\t).*)*"
_ARGUMENTS = r"""(?:"[^"]*"|[^"]){0,2000}?"""
_INSIDE_HTML = re.compile(r"(?<=>)[ \t]*\n(?=[ \t]*\0[\0 \t]*\n[ \t]*<)")
_CONTROL = "when|assign|set|capture|liquid|macro"
_GIVEN_TEXT = re.compile(
    r""""(?P<double>[^"]*)"|(?<!\w)'(?P<single>[^'\n]*)'|(?<=[^=\s]>)(?P<element>[^<>{}\w]*+\w[^<>{}]*+)(?=<)"""
)
_PLAIN_WORD = re.compile(r"(?<!\S)[^\W\d]+[.,;:!?]?(?!\S)")  # and not the name of a class or a file
_SHORTEST_PROSE = 4  # words


class Site(Scanner):
    IN_CODE = r"(?m)^[ \t]*(?P<comment>#.*)"  # in `{% liquid %}`

    def __init__(self, text: str) -> None:
        super().__init__(text, Format.MARKDOWN, {})
        self.liquid = Liquid(self)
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
        for piece in span.pieces():
            self._kept[piece.offset : piece.offset + len(piece.text)] = piece.text

    def with_prose(self, markup: Span, show: Callable[[Span], None]) -> None:
        """A tag may be given whole sentences or elements to print, which are wording."""
        rest, at = [], 0
        for given in _GIVEN_TEXT.finditer(markup.text):
            text = markup.group(given, given.lastgroup or 0)
            if given["element"] or len(_PLAIN_WORD.findall(text.text)) >= _SHORTEST_PROSE:
                rest.append(markup[at : given.start()])
                at = given.end()
                self.layout(markup.group(given))
                self.write(text)
                self._kept[text[-1:].offset + 1] = " "
        show(Span.joined([*rest, markup[at:]]))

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
        placing = Placing(builders, self.masked)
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

    BLOCKS: ClassVar[Sequence[Rule]] = (
        # Code, comments of HTML, the targets of links and the attributes of tags are left to Markdown.
        Rule(r"^[ \t>]*(`{3,}|~{3,})[^`\n]*\n[\s\S]*?(?:^[ \t>]*\1|\Z)", actions.literal),
        Rule(
            rf"(?<!`)(`+)(?!`){actions.WRAPPED}\1(?!`)|<!--[\s\S]*?-->|\]\([^()\n]*\)|<[a-z][^<>]*>|\\.",
            actions.literal,
        ),
        Rule(rf"{tag('raw')}(?P<text>[\s\S]*?){tag('endraw')}", lambda site, found: site.write(found["text"])),
        Rule(r"\{\{([<%])/\*[\s\S]{0,2000}?\*/[>%]\}\}", actions.literal),  # Hugo prints this shortcode as it stands
        Rule(tag(r"comment\b[^%]*?"), lambda site, found: site.liquid.comment(found)),
        Rule(r"\{%-?\s*#(?P<text>[\s\S]*?)-?%\}", actions.comment("#")),
        Rule(r"\{#[\s-](?P<text>[\s\S]*?)-?#\}", actions.comment()),
        Rule(r"\{#(?P<text>[^{}]*)#\}", actions.comment()),
        Rule(r"\{\{!(--)?(?P<text>[\s\S]*?)(?(1)--)\}\}", actions.comment()),
        Rule(r"\{\{?-? ?/\*(?P<text>[\s\S]*?)\*/ ?-?\}\}?", actions.comment()),
        Rule(
            r"\{\{[<%]\s*(comment|hidden|todo)(?:\s[^{}]*)?[>%]\}\}(?P<text>[\s\S]*?)\{\{[<%]\s*/\s*\1\s*[>%]\}\}",
            actions.comment(),
        ),
        Rule(r"\{::comment\}", lambda site, found: site.comment(found.until(r"\{:/(?:comment)?\}"))),
        Rule(tag(rf"{BRANCH}(?P<test>{_ARGUMENTS})"), lambda site, found: site.liquid.branch(found)),
        Rule(
            tag(r"(?:assign|set)\s+(?P<name>[\w-]+)\s*=(?P<value>[^%]*?)"),
            lambda site, found: site.liquid.assign(found),
        ),
        Rule(tag(r"capture\s+(?P<name>[\w-]+)"), lambda site, found: site.liquid.capture(found)),
        Rule(
            tag(r"(?:include\w*|render)\s+(?P<target>[^%]+?)"),
            lambda site, found: site.with_prose(found["target"], site.include),
        ),
        Rule(
            rf"\{{\{{[<%]\s*(?:include[\w-]*|readfile|read_file)\s+(?P<target>{_ARGUMENTS})\s*/?[>%]\}}\}}",
            actions.include,
        ),
        Rule(r"^[ \t]*-+8<-+[ \t]+(?P<target>\S.*)", actions.include),
        Rule(tag(rf"(?:end)?(?:{_CONTROL})\b{_ARGUMENTS}"), actions.noticed),
        Rule(tag(rf"(?P<target>\w{_ARGUMENTS})"), lambda site, found: site.with_prose(found["target"], site.pointer)),
        Rule(
            rf"\{{\{{[<%]\s*(?P<target>{_ARGUMENTS})\s*[>%]\}}\}}",
            lambda site, found: site.with_prose(found["target"], site.pointer),
        ),
        Rule(r"\{:(?=[^{}\n]*(?:style|hid|none|only))[ .\w][^{}\n]*\}", actions.noticed),  # it may hide its block
        Rule(r"\{:(?:[ .#:/]|\w+[=}:])[^{}\n]*\}|\{:\w+\}", lambda site, found: site.pointer(found.whole)),
        Rule(_NOTE.pattern, _note),
        Rule(r"\[\^(?P<name>[^\]\s]+)\]", _mark, lambda site, found: found["name"].text in site._defined),
    )
