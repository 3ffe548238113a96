"""One statute in each source language, and a short way to say how a source was read."""

from textwrap import indent

from gitdiff_sections.extract import extract
from tests.documents import CLAUSES

HEADINGS = {
    ".tex": "\\section{{{}}}\n".format,
    ".adoc": "== {}\n\n".format,
    ".rst": lambda title: f"{title}\n{'=' * len(title)}\n\n",
    ".typ": "= {}\n\n".format,
    ".org": "* {}\n".format,
    ".md": "## {}\n\n".format,
    ".mdx": "## {}\n\n".format,
}


def _around(opening, closing):
    return lambda text: f"{opening}\n{text}{closing}\n\n"


def _before_each_line(mark):
    return lambda text: indent(text, mark) + "\n"


COMMENTED = [
    (".tex", _before_each_line("% ")),
    (".tex", _around(r"\begin{comment}", r"\end{comment}")),
    (".tex", _around(r"\iffalse", r"\fi")),
    (".tex", _around(r"\if0", r"\fi")),
    (".tex", _around(r"\ifx false", r"\fi")),
    (".tex", _around(r"\ifnum 1=0", r"\fi")),
    (".tex", _around(r"\iftrue\else", r"\fi")),
    (".tex", _around(r"\newif\ifold\ifold", r"\fi")),
    (".tex", _around(r"\newboolean{old}\ifthenelse{\boolean{old}}{", "}{}")),
    (".tex", _around(r"\newcommand{\ignore}[1]{}\ignore{", "}")),
    (".tex", _around(r"\long\def\ignore#1{}\ignore{", "}")),
    (".tex", _around(r"\excludecomment{old}\begin{old}", r"\end{old}")),
    (".tex", _around(r"\NewEnviron{old}{}\begin{old}", r"\end{old}")),
    (".tex", _around(r"\newcommand{\old}{", "}")),
    (".tex", _around(r"\phantom{", "}")),
    (".tex", _around(r"\unless\iftrue", r"\fi")),
    (".tex", _around(r"\newif\ifold\ifold{", r"}\fi")),
    (".tex", _around(r"\def\a{x}\def\b{y}\ifx\a\b", r"\fi")),
    (".tex", _around(r"\newcounter{n}\ifnum\value{n}>0", r"\fi")),
    (".tex", _around(r"\def\v{short}\ifthenelse{\equal{\v}{full} \AND \boolean{other}}{", "}{}")),
    (".tex", _around(r"\newtoggle{a}\toggletrue{a}\nottoggle{a}{", "}{}")),
    (".tex", _around(r"\let\old\@gobble\old{", "}")),
    (".tex", _around(r"\comment", r"\endcomment")),
    (".typ", _around('#let v = "short"\n#if(v == "full" and other)[', "]")),
    (".typ", _around("#let drop = body => none\n#drop[", "]")),
    (".md", _around("{% assign old = false %}{% if old and other %}", "{% endif %}")),
    (".md", _around("{% unless 1 > 2 %}{% else %}{% for a in b %}{% else %}{% endfor %}", "{% endunless %}")),
    (".md", _around('{{< comment "why" >}}', "{{< /comment >}}")),
    (".md", _around("{{!--", "--}}")),
    (".mdx", _around("{\n  /*", "*/\n}")),
    (".mdx", _around("export const old = false\n\n{old ? (<>", "</>) : null}")),
    (".mdx", _around("<div style={{display: 'none'}}>", "</div>")),
    (".adoc", _before_each_line("// ")),
    (".adoc", _around("////", "////")),
    (".adoc", _around("[comment]\n--", "--")),
    (".adoc", _around("ifdef::never[]", "endif::[]")),
    (".adoc", _around(":old:\nifndef::old[]", "endif::old[]")),
    (".adoc", _around("ifeval::[1 > 2]", "endif::[]")),
    (".rst", lambda text: "..\n" + indent(text, "   ")),
    (".rst", _before_each_line(".. ")),
    (".rst", lambda text: ".. only:: never\n\n" + indent(text, "   ")),
    (".rst", lambda text: ".. todo::\n\n" + indent(text, "   ")),
    (".typ", _before_each_line("// ")),
    (".typ", _around("/* /* twice */", "*/")),
    (".typ", _around("#if false [", "]")),
    (".typ", _around("#let old = false\n#if old {[", "]}")),
    (".typ", _around("#let drop(body) = none\n#drop[", "]")),
    (".typ", _around("#let old = [", "]")),
    (".typ", _around("#hide[", "]")),
    (".org", _before_each_line("# ")),
    (".org", _around("#+begin_comment", "#+end_comment")),
    (".org", lambda text: text.replace("* ", "* COMMENT ", 1)),
    (".org", lambda text: text.replace("\n", " :noexport:\n", 1)),
    (".md", _around("{% comment %}", "{% endcomment %}")),
    (".md", _around("{%- comment -%}{% comment %}x{% endcomment %}", "{%- endcomment -%}")),
    (".md", _around("{% if false %}{% if a %}{% endif %}", "{% endif %}")),
    (".md", _around("{% capture unused %}", "{% endcapture %}")),
    (".md", _around("{#", "#}")),
    (".md", _around("{{/*", "*/}}")),
    (".md", _around("{{< comment >}}", "{{< /comment >}}")),
    (".md", _around("{::comment}", "{:/comment}")),
    (".mdx", _around("{/*", "*/}")),
    (".mdx", _around("{false && (<>", "</>)}")),
]
INCLUDES = [
    (".tex", r"\input{rules}"),
    (".tex", r"\input rules.tex"),
    (".tex", r"\subfile{rules}"),
    (".adoc", "include::rules.adoc[]"),
    (".rst", ".. include:: rules.rst"),
    (".rst", ".. toctree::\n\n   rules"),
    (".typ", '#include "rules.typ"'),
    (".org", '#+INCLUDE: "rules.org"'),
    (".md", "{% include_relative rules.md %}"),
    (".md", '{{< include "rules.md" >}}'),
    (".md", '--8<-- "rules.md"'),
    (".mdx", "import Rules from './rules.mdx'\n\n<Rules />"),
]


def statute(ending, **changed):
    """Each keyword is a title, with a function that changes the source of its section."""
    sections = {
        title: f"{HEADINGS[ending](title)}{text}\n\n".replace("%", " per cent") for title, text in CLAUSES.items()
    }
    return "".join(changed.get(title, str)(source) for title, source in sections.items())


def lines_read(source, ending):
    """A line for each block: `#` for a heading, `>` for each item around it, `-` for a bullet, `0.1` for a cell."""
    lines = []
    for block in extract(source.encode(), f"a{ending}").blocks:
        text = block.text
        for inset in reversed(block.insets):
            text = f"{text[: inset.offset]} {inset.text} {text[inset.offset :]}"
        marks = ["#" * bool(block.level), ">" * (block.depth or 0), "-" * (block.kind == "bullet")]
        marks.append(f"{block.cell.row}.{block.cell.column}" if block.cell else "")
        lines.append(" ".join(" ".join([*marks, text]).split()))
    return lines


def noticed(source, ending):
    return [trace.content for trace in extract(source.encode(), f"a{ending}").traces]
