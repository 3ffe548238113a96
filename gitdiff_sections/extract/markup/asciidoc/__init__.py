"""AsciiDoc, as Asciidoctor reads it."""

import re

from gitdiff_sections.extract.counters import integer, spell_counter
from gitdiff_sections.extract.markup import actions
from gitdiff_sections.extract.markup.asciidoc.attributes import Attributes
from gitdiff_sections.extract.markup.asciidoc.tables import read_table
from gitdiff_sections.extract.markup.rules import Found, Rule
from gitdiff_sections.extract.markup.scanner import Scanner
from gitdiff_sections.extract.markup.span import Span
from gitdiff_sections.model import Kind

_NUMERALS = {"arabic": "decimal", "loweralpha": "a", "lowerroman": "i", "upperalpha": "A", "upperroman": "I"}
_UNNUMBERED = re.compile(r"discrete|float|preface|abstract|colophon|dedication|glossary|bibliography|index")
# What may stand in the square brackets above a block, and only says how it looks.
_LAYOUT = re.compile(
    rf"(?:[\s,]|%\w+|#[\w:-]+|(?:cols|options|opts|width|frame|grid|stripes|start|id|align)=(?:\"[^\"]*\"|[^,]*)"
    rf"|{'|'.join(_NUMERALS)}|{_UNNUMBERED.pattern}|appendix|horizontal|square|circle|disc|source(?:, ?\w+)?|literal"
    r"|listing|example|sidebar|quote|verse|comment|\.lead|\.text-\w+)*+"
)
_BRACKETS = r"\[(?P<text>(?:\\\]|[^\[\]]|\[[^\[\]]*\]){0,3000}+)\]"
_COMMENT_LINES = Rule(r"^(?P<text>(?://(?!/).*(?:\n|\Z))+)", actions.comment("//"))
_COMMENT_BLOCK = Rule(r"^(/{4,})\n(?P<text>[\s\S]*?)^\1$\n?", actions.comment())
_CONDITION = r"^if(?:n?def|eval)::(?P<names>[^\[\n]*)\[(?P<text>.*)\][ \t]*(?:\n|\Z)"
_END_OF_CONDITION = Rule(r"^endif::.*\[\][ \t]*(?:\n|\Z)", actions.layout)
_ADMONITIONS = ("NOTE", "TIP", "IMPORTANT", "WARNING", "CAUTION")
_UNDERLINES = "=-~^+"


def _marked(mark: str) -> str:
    return actions.emphasis(mark, r"(?<![\w\\;:}])")


class Reader(Scanner):
    def read(self) -> None:
        self._attributes = Attributes(self)
        self._options = ""  # for the next block
        self._goes_on = False  # a "+" has attached the next block to an item
        self._appendices, self._appendix = 0, ""
        super().read()

    def _begin_block(self, found: Found | None = None) -> str:
        """Returns its options."""
        self.end_paragraph()
        if not self._goes_on:
            self.close_lists()
        options, self._options, self._goes_on = self._options, "", False
        return options

    def _paragraph(self, found: Found) -> None:
        if re.match(r"\s*comment\b", self._begin_block()):
            self.comment(found.take(r"(?:.+(?:\n|\Z))*"))
        self.settle_labels()

    def _attach(self, found: Found) -> None:
        self.end_paragraph()
        self._goes_on = True

    def _part_lists(self, found: Found) -> None:
        """After a blank line, anything but an item ends a list."""
        if found.span.text.endswith("\n\n", 0, found.match.start()) and not self._goes_on:
            self.close_lists()

    def _block_options(self, found: Found) -> None:
        self.end_paragraph()
        text = found.syntax("text")
        self._options += f" {text}"
        self.labels_ahead += re.findall(r"(?:#|\bid=\"?)([\w:-]+)", text)
        if not _LAYOUT.fullmatch(text):
            self.notice(found.whole)

    def _anchor(self, found: Found) -> None:
        self.labels_ahead.append(found.syntax("name"))

    def _heading(self, found: Found) -> None:
        under, title = found.syntax("under"), found["text"]
        level = _UNDERLINES.index(under[0]) + 1 if under else len(found.syntax("marks"))
        options, depth, number = self._begin_block(), level - 1, ""
        is_on = self._attributes.value("sectnums") is not None
        if "appendix" in options:
            self._appendices += 1
            self._appendix = spell_counter(self._appendices, "A")
            self.count_heading(1)
            number = f"Appendix {self._appendix}"
        elif (
            is_on
            and 0 < depth <= integer(self._attributes.value("sectnumlevels"), 3)
            and not _UNNUMBERED.search(options)
        ):
            self._appendix *= depth > 1
            first, *rest = self.count_heading(depth)
            number = ".".join(map(str, (self._appendix or first - self._appendices, *rest)))
        self.labels_ahead += [title.text, "_" + "_".join(re.findall(r"\w+", title.text.lower()))]
        self.title(title, level, number, found.whole)

    def _is_underlined(self, found: Found) -> bool:
        return not self.is_in_paragraph and abs(len(found["text"].text) - len(found["under"].text)) <= 2

    def _block_title(self, found: Found) -> None:
        self.end_paragraph()
        self.inline(found["text"])
        self.end_paragraph()

    def _delimited(self, found: Found) -> None:
        fence = found.syntax("fence")
        closer = rf"^{re.escape(fence[:3] if fence[0] == '`' else fence)}[ \t]*(?:\n|\Z)"
        if fence[0] == "/":  # it ends no list
            self.comment(found.until(closer))
            return
        options, inside = self._begin_block(), found.until(closer)
        if re.match(r"\s*comment\b", options):
            self.comment(inside)
        elif fence[1:].startswith("===") and fence[0] != "=":
            read_table(
                self,
                self._in_force(inside, _COMMENT_BLOCK),
                self.IN_CELL,
                "," if "format=csv" in options else fence[0],
                options,
            )
        elif fence[0] == "+":
            self.scan(inside, actions.RAW_HTML)
            self.end_paragraph()
        elif fence[0] in "-.`" and fence != "--":
            self.verbatim(self._in_force(inside))
        else:
            self.blocks(inside)

    def _in_force(self, lines: Span, *left_out: Rule) -> Span:
        """Conditions are settled line by line, before a table or a listing is read."""
        kept: list[Span] = []
        keep = Rule(r"^(?P<line>.*\n|.+)", lambda _, found: kept.append(found["line"]))
        condition = Rule(_CONDITION, lambda _, found: self._attributes.condition(found, [keep]))
        self.scan(lines, [condition, _END_OF_CONDITION, *left_out, keep])
        return Span.joined(
            own if own.text.endswith("\n") else Span.joined([own, own.standing_for("\n")]) for own in kept
        )

    def _item(self, found: Found) -> None:
        mark, options = found["mark"], self._options
        self._options, self._goes_on = "", False
        kind = re.sub(r"^[a-z]+", "a", re.sub(r"^[A-Z]+", "A", re.sub(r"\d+", "1", mark.text)))
        kinds = [level.kind for level in self.own_lists]
        level = self.list_at(kinds.index(kind) if kind in kinds else len(kinds), kind)
        if kind[0] in "*-•":
            self.layout(mark)
            self.item(mark)
        else:
            if level.count == 1:
                by_mark = {"1.": "decimal", "a.": "a", "A.": "A", "a)": "i", "A)": "I"}.get(kind)
                named = next((form for name, form in _NUMERALS.items() if name in options), None)
                level.form = named or by_mark or list(_NUMERALS.values())[(len(kind) - 1) % len(_NUMERALS)]
                start = re.search(r"start=\"?(\d+)", options)
                level.count = integer(start[1] if start else mark.text[:-1], 1)
            actions.numbered_item(self, mark, spell_counter(level.count, level.form) + mark.text[-1])
        self.settle_labels()

    def _opens_item(self, found: Found) -> bool:
        return bool(self.own_lists) or not self.is_in_paragraph

    def _term(self, found: Found) -> None:
        kinds, kind = [level.kind for level in self.own_lists], found.syntax("mark")
        self.list_at(kinds.index(kind) if kind in kinds else len(kinds), kind)
        self.item(found.whole, Span())
        self.inline(found["text"])
        self.write(found["mark"].standing_for(": "))

    def _include(self, found: Found) -> None:
        self.include(Span.joined([self._attributes.target(found["target"]), found["options"]]))

    def _picture(self, found: Found) -> None:
        if found.match[0].startswith("image::"):
            self._begin_block()
        self.pointer(self._attributes.target(found["target"]), kind=Kind.PICTURE)

    def _link(self, found: Found) -> None:
        with self.link(self._attributes.target(found["target"])):
            self.inline(found["text"])

    def _cross_reference(self, found: Found) -> None:
        if found["text"].strip():
            actions.link(self, found)
        else:
            style, word = (self._attributes.value(name) for name in ("xrefstyle", "section-refsig"))
            forms = {"full": "{number}, “{title}”", "short": "{number}"}
            opening = re.sub("[{}]", "", "Section" if word is None else word)
            self.refer(found["target"], f"{opening} {forms[style]}" if style in forms else "{title}")

    def _role(self, found: Found) -> None:
        role = found["role"].text.strip(".")
        look = {"line-through": {"struck": True}, "hidden": {"hidden": True}, "white": {"hidden": True}}.get(role, {})
        if look or role in ("underline", "big", "small", "nowrap"):
            self.layout(found["role"])
        actions.styled(**look)(self, found)

    INLINE = (
        Rule(rf"(?<=\n){_COMMENT_LINES.pattern}", _COMMENT_LINES.action),
        Rule(r"\\(?P<text>[*_`#+{\[\]|^~<]+|https?:)", actions.literal),
        Rule(
            r"\+\+\+(?P<text>[\s\S]{1,3000}?)\+\+\+", lambda reader, found: reader.scan(found["text"], actions.RAW_HTML)
        ),
        Rule(actions.emphasis("++", r"(?<![{+])", ""), actions.literal),
        Rule(rf"\bpass:[a-z,]*{_BRACKETS}", lambda reader, found: reader.scan(found["text"], actions.RAW_HTML)),
        Rule(rf"\s*(?:footnote:)(?P<name>[\w-]*){_BRACKETS}", actions.footnote),
        Rule(r"\[\[(?P<name>[^\W\d][\w:.-]*)(?P<text>,[^\]]*)?\]\]", actions.label),
        Rule(r"<<(?P<target>[\w#/.:][^,<>]*)(?:,(?P<text>[^<>]*))?>>", _cross_reference),
        Rule(rf"\bxref:(?P<target>[^\s\[]+){_BRACKETS}", _cross_reference),
        Rule(rf"\bimage::?(?P<target>[^\s\[][^\n\[]*){_BRACKETS}", _picture),
        Rule(rf"(?:\blink:|(?=\b(?:https?|ftp|mailto):))(?P<target>[^\s\[]+){_BRACKETS}", _link),
        Rule(
            r"\{counter(?P<silent>2)?:(?P<name>[\w-]+)(?::(?P<start>\w{1,6}))?\}",
            lambda own, found: own._attributes.count(found),
        ),
        Rule(r"\{(?P<name>\w[\w-]*)\}", lambda reader, found: reader._attributes.refer(found)),
        Rule(r"\b(?:https?|ftp)://[^\s<>\[\]{]*[^\s<>\[\]{.,;:!?)*_]", actions.literal),
        Rule(rf"\[(?P<role>[\w.#-]+)\](##?)(?P<text>\S{actions.WRAPPED})\2", _role),
        Rule(actions.emphasis("**", "", ""), actions.styled(bold=True)),
        Rule(actions.emphasis("__", "(?<!_)(?!___)", ""), actions.styled(italic=True)),
        Rule(_marked("*"), actions.styled(bold=True)),
        Rule(_marked("_"), actions.styled(italic=True)),
        Rule(r"\"`", actions.prints("“")),
        Rule(r"`\"", actions.prints("”")),
        Rule(_marked("`"), actions.styled()),
        Rule(_marked("#"), actions.styled()),
        Rule(actions.emphasis("+", r"(?<![\w\\+])", r"(?![\w+])"), actions.literal),
        Rule(r"\^(?P<text>[^\s^]+)\^", actions.raised),
        Rule(r" \+[ \t]*$", actions.layout),
        Rule(r"&#?\w+;", actions.entity),
    )
    IN_CELL = (Rule(actions.BLANK_LINE, actions.paragraph), _COMMENT_LINES, *INLINE)
    BLOCKS = (
        Rule(actions.BLANK_LINE, actions.paragraph),
        Rule(r"^(?=//(?!/)|\[(?!\[)|\.[^\s.])", _part_lists),
        _COMMENT_LINES,
        Rule(_CONDITION, lambda reader, found: reader._attributes.condition(found, reader.BLOCKS)),
        _END_OF_CONDITION,
        Rule(r"^include::(?P<target>[^\[\n]+)(?:\[\]|(?P<options>\[.*\]))[ \t]*(?:\n|\Z)", _include),
        Rule(
            r"^:(?P<name>!?\w[\w-]*!?):(?!\S)(?P<value>(?:.* \\\n)*.*)", lambda own, found: own._attributes.set(found)
        ),
        Rule(r"^\[\[(?P<name>[^\W\d][\w:.-]*)(?P<text>,.*)?\]\][ \t]*$", _anchor),
        Rule(
            r"^\[(?P<text>[a-z.#%][^\[\]\n]*|[A-Z]+)\][ \t]*$",
            _block_options,
            lambda own, found: own._is_options(found),
        ),
        Rule(r"^(?P<marks>={1,6}|#{1,6})[ \t]+(?P<text>\S.*?)(?:[ \t]+=+)?[ \t]*$", _heading),
        Rule(r"^(?P<text>[^\s.\[/=*|+-].*?)[ \t]*\n(?P<under>([=~^+-])\3+)[ \t]*$", _heading, _is_underlined),
        Rule(r"^(?P<fence>([-./=*_+])\2{3,}|--|[|,:]={3,}|```\w*)[ \t]*(?:\n|\Z)", _delimited),
        Rule(r"^(?:'{3,}|<{3,}|---|\*\*\*|toc::\[\])[ \t]*$", actions.paragraph),
        Rule(r"^\+[ \t]*$", _attach),
        Rule(r"^\.(?P<text>[^\s.].*)", _block_title, actions.outside_paragraph),
        Rule(r"^[ \t]*(?P<mark>\*{1,5}|[-•]|\.{1,5}|\d{1,4}\.|[a-zA-Z]\.|[ivxIVX]+\))[ \t]+", _item, _opens_item),
        Rule(r"^[ \t]*(?P<text>[^\s/].{0,200}?)(?P<mark>:{2,4}|;;)(?!\S)", _term, _opens_item),
        Rule(r"^(?=.*\S)", _paragraph, actions.outside_paragraph),
        *INLINE,
    )

    def _is_options(self, found: Found) -> bool:
        """Words in brackets that only wrapped onto a line of their own are text."""
        return not self.is_in_paragraph or bool(
            _LAYOUT.fullmatch(found["text"].text) or found["text"].text in _ADMONITIONS
        )
