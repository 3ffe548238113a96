"""What holds in every source language."""

import random
import re
from textwrap import fill
from zipfile import ZipFile

import pytest

from gitdiff_sections.extract import extract
from gitdiff_sections.model import Private
from tests.documents import CLAUSES, compared, document, reworded, rules, statuses
from tests.sources import COMMENTED, HEADINGS, INCLUDES, statute

REMARK = "Settle for half of this if they insist, but do not tell them so before the board has met in the spring.\n"
BY_EXAMPLE = [f"{ending} {comment('x')}" for ending, comment in COMMENTED]
MARKUP = {
    ".tex": r"\section{ } { } [ ] % \item \begin{enumerate} \end{enumerate} \begin{tabular}{l} \end{tabular} & \\ \footnote{ \label{a} \ref{a} \def\a#1{#1\a} \a \newcommand{\b}[2][x]{#2} \b \iffalse \else \fi \unknown \href \" $ \let \Clause{ \newenvironment{e} \begin{e} \end{e} \setlist \titleformat \arabic*",
    ".adoc": "== . .. * + //// // |=== | 2+| ---- -- [comment] [[a]] <<a>> :a: {a} :a:{a}{a} ifdef::a[] endif::[] footnote:[ ] _ :: image::a[] ++++ ,=== , [appendix] :sectnums: {counter:a}",
    ".rst": "==== -- .. #. (a) * ** ` `_ :ref: [#]_ [#] |a| replace:: note:: list-table:: csv-table:: sectnum:: :: +--+ | _a: :a: \\",
    ".typ": '= + - / // /* */ # #let a( ) a #a = [ ] { } " , : #if false else #set heading(numbering: #table( #footnote[ #link( <a> @a * _ $ #show: #enum( #heading(',
    ".org": "* ** - 1. # #+begin_quote #+end_quote #+MACRO: a {{{a}}} [fn:1] [fn:: ] [[ ]] | |-| :PROPERTIES: :END: COMMENT / + <<a>>",
    ".mdx": "## - > {% %} comment endcomment {%if false%} {{< >}} {/* */} [^a] [^a]: {: } <A> </A> ` import |",
}


def blocks(comparison):
    return any(finding.blocks for finding in comparison.findings)


@pytest.mark.parametrize(("ending", "comment"), COMMENTED, ids=BY_EXAMPLE)
def test_a_clause_that_is_commented_out_is_lost(ending, comment):
    comparison = compared(statute(ending), statute(ending, Fees=comment), f"a{ending}")
    assert statuses(comparison)["Fees"] == "removed"
    assert blocks(comparison)


@pytest.mark.parametrize(("ending", "comment"), COMMENTED, ids=BY_EXAMPLE)
def test_a_comment_may_go_and_is_not_sent(ending, comment, folder):
    old = statute(ending, Fees=lambda text: text + comment(HEADINGS[ending]("Remark") + REMARK))
    new = statute(ending, Fees=lambda text: text.replace("30", "10"))
    assert not blocks(compared(old, new, f"a{ending}"))
    folder.write(f"old{ending}", old)
    folder.write(f"new{ending}", new)
    assert "insist" in folder.tool("compare", f"old{ending}", f"new{ending}", "--full")
    assert "insist" not in folder.tool("compare", f"old{ending}", f"new{ending}", "--format", "html")
    folder.tool("compare", f"new{ending}", f"old{ending}", "--format", "docx", "--output", "out.docx")
    with ZipFile("out.docx") as word:
        assert not any(b"insist" in word.read(part) for part in word.namelist())


@pytest.mark.parametrize(("ending", "line"), INCLUDES)
def test_an_include_that_goes_blocks(ending, line):
    old = statute(ending, Fees=lambda text: f"{text}{line}\n\n")
    (finding,) = compared(old, statute(ending), f"a{ending}").findings
    assert finding.blocks and re.search(r"Fees no longer includes \W*rules", finding.message)
    assert not compared(old, f"{statute(ending)}{line}\n", f"a{ending}").findings


@pytest.mark.parametrize(
    ("ending", "old", "new", "is_lost"),
    [
        (".tex", r"\include{a}\include{b}", r"\includeonly{a}\include{a}\include{b}", True),
        (".tex", r"\input{a}\input{b}", r"\input{c}", True),
        (".mdx", "import A from './a.mdx'\n\n<A />", "import A from './a.mdx'", True),
        (".tex", r"\input{a}", r"\input{parts/a}", False),
        (".md", "{% include menu.html %}", "", False),
        (".tex", r"\input{macros}\begin{document}\end{document}", r"\begin{document}\end{document}", False),
    ],
)
def test_an_include_blocks_only_if_a_document_may_be_lost(ending, old, new, is_lost):
    comparison = compared(*(f"{statute(ending)}{own}\n" for own in (old, new)), f"a{ending}")
    assert comparison.findings and blocks(comparison) == is_lost


@pytest.mark.parametrize(
    ("ending", "markup"),
    [
        (".tex", "\\hypersetup{a=b, % NOTE\n}"),
        (".tex", "\\newcommand{\\unused}{a % NOTE\n}"),
        (".tex", "a \\odd[b % NOTE\n] c \\input{d% NOTE\n}"),
        (".tex", "\\begin{enumerate}[\n  label=(\\alph*), % NOTE\n]\\item a\\end{enumerate}"),
        (".typ", "#show heading: it => { // NOTE\n it }"),
        (".typ", "#let unused = { /* NOTE */ }"),
        (".adoc", "a footnote:[b\n// NOTE\nc]"),
        (".adoc", "|===\n|a\n////\n|NOTE\n////\nifdef::never[]\n|NOTE\nendif::[]\n|b\n|==="),
        (".rst", ".. raw:: latex\n\n   \\odd % NOTE"),
        (".org", "#+HTML: <!-- NOTE -->\n#+LATEX_HEADER: \\odd % NOTE\n| / | NOTE |\n| a | b |"),
        (".org", "** Task\nDEADLINE: <2030-01-01 NOTE>"),
        (".md", "{% liquid\n# NOTE\n%} {#NOTE too#}"),
        (".mdx", 'export const a = 1 // NOTE\n\n<A b="c" /* NOTE */ /> {a /* NOTE */} {// NOTE\n}'),
    ],
)
def test_a_comment_inside_markup_is_still_a_comment(ending, markup, folder):
    old, new = (f"{statute(ending)}{markup.replace('NOTE', own)}\n" for own in ("insist", "relent"))
    assert not compared(old, new, f"a{ending}").findings
    folder.write(f"old{ending}", statute(ending))
    folder.write(f"new{ending}", new)
    assert "relent" in folder.tool("compare", f"old{ending}", f"new{ending}", "--full")
    assert "relent" not in folder.tool("compare", f"old{ending}", f"new{ending}", "--format", "html")


@pytest.mark.parametrize(
    ("ending", "old", "new"),
    [
        (".tex", r"\hypersetup{a=b,c=d}", "\\hypersetup{\n  a=b,\n  c=d,\n}"),
        (".tex", r"\Club shall pay.", "\\Club\nshall pay."),
        (".rst", "a |b c|\n\n.. |b c| replace:: d", "a |b\nc|\n\n.. |b c| replace:: d"),
        (".org", "** A b\nSee [[*A b]].", "** A b\nSee [[*A\nb]]."),
        (".mdx", "a <Link>b</Link>", 'a{" "}\n<Link>b</Link>'),
        (".mdx", "import {a, b} from 'c'", 'import {\n  a,\n  b,\n} from "c";'),
    ],
)
def test_markup_may_be_wrapped_too(ending, old, new):
    assert compared(f"{statute(ending)}{old}\n", f"{statute(ending)}{new}\n", f"a{ending}").status == "same-text"


@pytest.mark.parametrize("ending", HEADINGS)
def test_wrapping_anew_is_no_change(ending):
    new = re.sub(r"(?m)^.{50,}$", lambda line: fill(line[0], 23), statute(ending))
    assert new != statute(ending)
    assert compared(statute(ending), new, f"a{ending}").status == "same-text"


@pytest.mark.parametrize(
    ("ending", "definition", "use"),
    [
        (".tex", r"\newcommand{\days}{30}", r"\days{}"),
        (".tex", r"\newcommand{\days}[1][30]{#1}", r"\days{}"),
        (".adoc", ":days: 30", "{days}"),
        (".rst", ".. |days| replace:: 30", "|days|"),
        (".typ", "#let days = 30", "#days"),
        (".typ", '#let days(count: "30") = [#count]', "#days()"),
        (".org", "#+MACRO: days 30", "{{{days}}}"),
    ],
)
def test_a_definition_is_read_where_it_is_used_and_noticed_where_it_is_not(ending, definition, use):
    def versions(**changed):
        return [f"{own}\n\n{statute(ending, **changed)}" for own in (definition, definition.replace("30", "10"))]

    used = compared(*versions(Fees=lambda text: text.replace("30", use)), f"a{ending}")
    assert (reworded(used), statuses(used)) == (["-30", "+10"], {"Fees": "modified"})
    assert rules(compared(*versions(), f"a{ending}")) == ["unexplained"]


def test_a_definition_that_an_included_file_may_use_is_noticed():
    old = "\\def\\days{30}\n" + statute(".tex", Fees=lambda text: text + "\\days\\input{rules}\n")
    assert "unexplained" in rules(compared(old, old.replace("{30}", "{10}"), "a.tex"))


def test_a_file_of_definitions_alone_is_compared():
    comparison = compared(r"\def\days{30}", r"\def\days{10}", "a.tex")
    assert reworded(comparison) == [r"-<\def\days{30}>", r"+<\def\days{10}>"]
    assert not blocks(comparison)
    assert not document(r"\setlength{\parskip}{1em}", "a.tex").failure


@pytest.mark.parametrize(
    ("ending", "opening", "label", "reference"),
    [
        (".tex", "", lambda text: text.replace("}", r"}\label{fees}", 1), r"\ref{fees}"),
        (".adoc", ":sectnums:\n:xrefstyle: short\n\n", "[[fees]]\n{}".format, "<<fees>>"),
        (".rst", ".. sectnum::\n\n", ".. _fees:\n\n{}".format, ":numref:`fees`"),
        (".typ", '#set heading(numbering: "1.")\n', lambda text: text.replace("\n", " <fees>\n", 1), "@fees"),
        (".org", "", str, "[[*Fees]]"),
    ],
)
def test_a_reference_follows_its_label(ending, opening, label, reference):
    first = f"{HEADINGS[ending]('Preface')}Mind {reference} above all.\n\n"
    old = opening + first + statute(ending, Fees=label)
    new = opening + first + HEADINGS[ending]("Name") + "Rowers.\n\n" + statute(ending, Fees=label)
    shifted = compared(old, new, f"a{ending}")
    assert reworded(shifted) == ["+Rowers."]
    assert any(edit.cause == "renumbered" for edit in shifted.changes[0].edits)
    assert "stale-reference" in rules(compared(old, opening + first + statute(ending, Fees=lambda _: ""), f"a{ending}"))


@pytest.mark.parametrize(
    ("ending", "fault", "is_lost"),
    [
        (".tex", "\\textbf{", False),
        (".tex", "}", False),
        (".tex", "\\begin{center}", False),
        (".tex", "\\end{center}", False),
        (".tex", "\\def\\a{\\a\\a}\\a", False),
        (".tex", "{" * 500 + "}" * 500, False),
        (".typ", "#box[", False),
        (".org", "#+begin_comment", False),
        (".tex", "\\iffalse", True),
        (".adoc", "////", True),
        (".typ", "/*", True),
        (".md", "{% comment %}", True),
    ],
    ids=lambda value: str(value)[:20],
)
def test_source_that_does_not_parse_is_compared_and_says_so(ending, fault, is_lost):
    new = statute(ending, Fees=lambda text: f"{fault}\n{text.replace('30', '10')}")
    comparison = compared(statute(ending), new, f"a{ending}")
    assert any(re.search(r"does not parse.* in line \d", note) for note in comparison.notes)
    assert blocks(comparison) if is_lost else {"-30", "+10"} <= set(reworded(comparison))


@pytest.mark.parametrize("ending", MARKUP)
def test_any_mixture_of_markup_keeps_each_word_in_its_place(ending):
    pieces = [*MARKUP[ending].split(), *["\n", "\n", "\n\n", "\n   ", " "] * 5]
    for seed in range(150):
        rng = random.Random(seed)
        source = "".join(rng.choice([*pieces, *[f" word{at} "] * 12]) + rng.choice(["", " "]) for at in range(40))
        read = document(f"Start.\n\n{source}", f"a{ending}")
        assert not read.failure and not read.faults, source
        for token in read.tokens:
            if token.is_wording and re.fullmatch(r"word\d+", token.text) and not token.origin.generated:
                offset = token.origin.offset - len("Start.\n\n")
                assert source.startswith(token.text, offset), source
                assert token.origin.line == 3 + source.count("\n", 0, offset), source


def test_an_argument_keeps_its_place_and_a_definition_takes_that_of_its_use():
    source = "\\newcommand{\\term}[1]{within #1 days}\nPay \\term{thirty}."
    origins = {token.text: token.origin for token in document(source, "a.tex").tokens}
    assert (origins["thirty"].offset, origins["thirty"].generated) == (source.index("thirty"), False)
    assert (origins["days"].offset, origins["days"].generated) == (source.index("\\term{t"), True)


def test_what_a_rule_gives_no_role_is_noticed():
    read = extract(b"Text image:a.png[The seal]", "a.adoc")
    assert [trace.content for trace in read.traces] == ["The seal"]


def test_text_that_cannot_be_seen_is_hidden():
    for name, source in (("a.tex", r"A \textcolor{white}{ghost}"), ("a.typ", "A #text(fill: white)[ghost]")):
        assert [inset.private for inset in extract(source.encode(), name).blocks[0].insets] == [Private.HIDDEN]


def test_only_the_markup_of_a_section_that_went_is_gone():
    ending = "\\begin{own}Each member keeps to the rules of the club.\\end{own}\n\n"
    wrapped = dict.fromkeys(CLAUSES, lambda text: text + ending)
    comparison = compared(statute(".tex", **wrapped), statute(".tex", **wrapped | {"Fees": lambda _: ""}), "a.tex")
    assert rules(comparison) == ["removed"]


def test_a_file_full_of_markup_that_is_never_closed_is_refused():
    assert "more than the limit of 100" in document("#a(" * 101, "a.typ").failure


def test_a_label_that_moves_to_another_heading_rewords_its_references():
    old, new = (
        statute(".tex", **{title: lambda text: text + r"\label{a}"}) + r"See \ref{a}." for title in ("Fees", "Audit")
    )
    assert reworded(compared(old, new, "a.tex")) == ["-2", "+3"]
