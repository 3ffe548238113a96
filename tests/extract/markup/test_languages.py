"""How the markup of each language is read. `lines_read` has the notation."""

import pytest

from tests.documents import document, headings
from tests.sources import lines_read, noticed

LATEX = [
    (r"\section{A}\subsection[a]{B}\section*{C}\appendix\section{D}", ["# 1 A", "# 1.1 B", "# C", "# A. D"]),
    (r"\chapter{A}\section{B}\subsubsection{C}", ["# 1 A", "# 1.1 B", "# C"]),
    (r"\renewcommand\thesection{\S\,\Roman{section}}\setcounter{section}{3}\section{A}", ["# § IV A"]),
    (r"\titleformat{\section}{\bf}{Article \thesection}{1em}{}\section{A}\label{a}\ref{a}", ["# Article 1 A", "1"]),
    (r"\let\old\section\renewcommand{\section}{\clearpage\old}\section{A}", ["# 1 A"]),
    (r"\def\section{\@startsection{section}{1}{0pt}{1ex}{1ex}{\bf}}\section{A}", ["# 1 A"]),
    (r"\Clause{title={Name, Sitz}}\SubClause{title=B}", ["# § 1 Name, Sitz", "# § 1a B"]),
    (r"\newtheorem{art}{Article}\begin{art}[Name]Text\end{art}", ["# Article 1 Name", "Text"]),
    (r"\newcounter{c}\def\n{\refstepcounter{c}\thec.}\n{} a \n\label{x} b \ref{x}", ["1. a 2. b 2"]),
    (r"\begin{enumerate}\item a\begin{enumerate}\item\label{x} b\end{enumerate}c\item[(x)] \ref{x}\end{enumerate}", ["1. a", "> (a) b", "> c", "(x) 1a"]),
    ("\\begin{enumerate}[i)]\\item\n\na\\end{enumerate}\\begin{enumerate}[resume,nosep]\\item b\\end{enumerate}", ["i) a", "2. b"]),
    (r"\setlist[enumerate,1]{label=\Alph*.}\begin{enumerate}[start=2]\item a\begin{enumerate}[label*=\arabic*]\item b\end{enumerate}\end{enumerate}", ["B. a", "> B.1 b"]),
    (r"\newenvironment{l}{\begin{itemize}}{\end{itemize}}\begin{l}\item a\end{l}b", ["- a", "b"]),
    (r"\begin{tabular}{|l|r|}\hline a & b\\ \multicolumn{2}{c}{c} & d \& e\end{tabular}", ["0.0 a", "0.1 b", "1.0 c", "1.2 d & e"]),
    (r"a\footnote{b \emph{c}} d", ["a¹ d", "¹ b c"]),
    (r"M\"uller, Stra\ss e, ``5\%'' 1--2~\euro, $\leq 1\frac{1}{2}$ m$^2$", ["Müller, Straße, “5%” 1–2 €, ≤ 1 1/2 m²"]),
    ('\\usepackage[ngerman]{babel}f"ur "`x"\'', ["für „x“"]),
    ("one%\n  word", ["oneword"]),
    ("a\n% b\n\n% c\nd", ["a", "[comment: b c]", "d"]),
    (r"\href{http://a.b/c%20d}{here} \verb|%|", ["here <http://a.b/c%20d> %"]),
    (r"{\def\a{in}\a} \a.", [r"in <\a> ."]),
    (r"\newif\ifa\atrue\ifa b\else c\fi", ["b [comment: c]"]),
    ("\\title{T}\\setup{x}\n\\begin{document}a\\end{document}b", ["T", "a", "[comment: b]"]),
]  # fmt: skip
ASCIIDOC = [
    ("= {n}\n:n: T\n:sectnums:\n\n== A\n\n=== B\n\n[discrete]\n== C\n\n[appendix]\n== D\n\n=== E", ["# T", "# 1 A", "# 1.1 B", "# C", "# Appendix A D", "# A.1 E"]),
    ("Title\n-----\n\n----\nno title\n----", ["# Title", "no title"]),
    (". a\n.. b\n+\nc\n. d\n* e\n\nf", ["1. a", "> a. b", ">> c", "2. d", "> - e", "f"]),
    ("1. a\n1. b\n\n[upperroman,start=3]\n. c", ["1. a", "2. b", "III. c"]),
    ("due by\n30. June", ["due by 30. June"]),
    ("Fee:: money", ["Fee: money"]),
    ('[cols="1,1"]\n|===\n|a\n|b\n2+|c\n|d |e\n|===', ["0.0 a", "0.1 b", "1.0 c", "2.0 d", "2.1 e"]),
    (",===\na,b\nc,d\n,===", ["0.0 a", "0.1 b", "1.0 c", "1.1 d"]),
    ("*a* _b_ 5 * 3 * 2 c_d_e ++*g*++ [.line-through]#f# {none}", ["a b 5 * 3 * 2 c_d_e *g* [struck out: f] {none}"]),
    ("a.footnote:[b] https://c.d[e] Rule {counter:r} {counter:r}", ["a.¹ e <https://c.d> Rule 1 2", "¹ b"]),
    ("ifdef::backend-pdf[]\na\nendif::[]", ["a"]),
]  # fmt: skip
RST = [
    ("===\n T\n===\n\n.. sectnum::\n\nOne\n===\n\nTwo\n---", ["# T", "# 1 One", "# 1.1 Two"]),
    ("#. a\n   b\n\n   (a) c\n   (#) d\n\n   e\n#. f\n\ng", ["1. a b", "> (a) c", "> (b) d", "> e", "2. f", "g"]),
    ("due by\n30. June", ["due by 30. June"]),
    ("**a** *b* ``c*`` `d <http://e>`_ f_ [#]_\n\n.. [#] g\n.. _f: http://h", ["a b c* d <http://e> f¹", "¹ g", "<f: http://h>"]),
    ("Fee\n   money [#]_\n\n.. [#] a\n\n   .. b", ["Fee", "money¹", "¹ a [comment: b]"]),
    ("+---+---+\n| a | b |\n|   | c |\n+---+---+", ["0.0 a", "0.1 b c"]),
    ("===  ===\na    b\n     c\nd    e\n===  ===", ["0.0 a", "0.1 b c", "1.0 d", "1.1 e"]),
    (".. list-table::\n\n   * - a\n     - b\n   * - c\n     - d", ["0.0 a", "0.1 b", "1.0 c", "1.1 d"]),
    ('.. csv-table::\n   :header: a, b\n\n   c, "d, e"', ["0.0 a", "0.1 b", "1.0 c", "1.1 d, e"]),
    (".. note:: a\n   b\n\nc::\n\n   .. d\n\n..\n\n   e", ["a b", "c:", ".. d", "e"]),
]  # fmt: skip
TYPST = [
    ('#set heading(numbering: "§ 1.a")\n= A <a>\n== B\n#heading(numbering: none)[C]\n@a', ["# § 1 A", "# § 1.a B", "# C", "Section 1"]),
    ('#set enum(numbering: "(1.a)")\n+ a\n  b\n  + c\n  // d\n  + e\n\n+ f\ng', ["(1) a b", "> (a) c [comment: d]", "> (b) e", "(2) f", "g"]),
    ('#let art(title, body) = [\n  = #title\n  #body\n]\n#art("A")[b]', ["# A", "b"]),
    ('#table(columns: 2, table.header([a], [b]), [c], "d")', ["0.0 a", "0.1 b", "1.0 c", "1.1 d"]),
    ('*a* _b_ #link("http://c")[d]#footnote[e] http://f/g \\# #strike[h]', ["a b d <http://c> ¹ http://f/g # [struck out: h]", "¹ e"]),
    ("#table(columns: 2, [a], 30)\n#strong(40)", ["0.0 a", "0.1 30", "40"]),
    ("#let a = false\n#{a = true}\n#if a [b]", ["b"]),
    ("#let inset = pad.with(left: 1em)\na\n#inset[- b]\nc \\\nd", ["a", "- b", "c", "d"]),
    ('#show: rules.with(title: "T")\n#align(center)[a]\n#for x in y [b]', ["T", "a", "b"]),
]  # fmt: skip
ORG = [
    ("#+TITLE: T\n* A\n** B\n* Article 2 C", ["T", "# 1 A", "# 1.1 B", "# Article 2 C"]),
    ("#+OPTIONS: num:nil\n* A", ["# A"]),
    ("1. a\n   - b\n1. c\n7. [@7] d\ne", ["1. a", "> - b", "2. c", "7. d", "e"]),
    ("| a | b |\n|---+---|\n| c | d |", ["0.0 a", "0.1 b", "1.0 c", "1.1 d"]),
    ("*a* /b/ and/or c/d +e+ [[http://f][g]][fn:1]\n* Footnotes\n[fn:1] h", ["a b and/or c/d [struck out: e] g <http://f> ¹", "¹ h"]),
]  # fmt: skip
MARKDOWN = [
    ("a[^x] b[^y]\n\nc\n\n[^y]: d\n[^x]: *e*\nf\n\n    g\n\n[^z]: h", ["a¹ b²", "¹ e f g", "² d", "c", "[hidden: h]"]),
    ("a {% comment %}b{% endcomment %} c {{ d }} [^e]", ["a [comment: b] c {{ d }} [^e]"]),
    ("`{% comment %}`\n\n```\n{% include a %}\n```\n\n{% raw %}{# b #}{% endraw %}", ["{% comment %}", "{% include a %}", "{# b #}"]),
    ("a\n{: .note}\n\n{{% notice %}}\n## B\n{{% /notice %}}", ["a", "<{: .note}>", "<notice>", "# B", "</notice>"]),
    ("{{</* a */>}}", ["{{</* a */>}}"]),
    ('Ask {% data contact %}.\n\n{% include box.html text="Pay within ten days." %}', ["Ask <data contact> .", "<include: box.html text=> Pay within ten days."]),
    ("<table><tr>\n<td>\n    {% seal %}\n    </td>\n    <td>a</td></tr></table>", ["<seal>", "0.1 a"]),
    ("{% if a %}{% assign b = false %}{% endif %}{% if b %}c{% endif %}", ["c"]),
    ("{% if false %}a{% else %}b{% endif %}", ["[comment: a] b"]),
]  # fmt: skip
MDX = [
    ("import A from 'a'\n\n<Note kind={1}>\n    ## B\n    c\n</Note>", ["<Note kind={1}>", "# B", "c", "</Note>"]),
    ("<Faq class='a-b c-d e-f g-h' items={[{a: {b: 'Pay within ten days.'}}]} />", ["<Faq class='a-b c-d e-f g-h' items={[{a: {b: }}]} /> Pay within ten days."]),
    ("<Hero line={<>Pay <b>9%</b> now.</>} />", ["<Hero line={<><b></b></>} /> Pay 9% now."]),
    ("a <span style={{top: 0}}>b</span>", ["a <span style={{top: 0}}> b"]),
    ("{paid && (<>a</>)} {fee}", ["a {fee}"]),
]  # fmt: skip
LANGUAGES = {".tex": LATEX, ".adoc": ASCIIDOC, ".rst": RST, ".typ": TYPST, ".org": ORG, ".md": MARKDOWN, ".mdx": MDX}


@pytest.mark.parametrize(("ending", "source", "lines"), [(own, *case) for own in LANGUAGES for case in LANGUAGES[own]])
def test_markup_is_read_as_it_is_published(ending, source, lines):
    assert lines_read(source, ending) == lines


@pytest.mark.parametrize(
    ("ending", "source", "markup"),
    [
        (".tex", r"a \odd[x]{b} \begin{own}c\end{own}", [r"\odd[x]", r"\begin{own}", r"\end{own}"]),
        (".tex", r"\usepackage[x]{own}a", [r"\usepackage[x]{own}"]),
        (".tex", r"a \ifpdf b\fi{}", [r"\ifpdf", r"\fi"]),
        (".tex", r"\setlength{\parskip}{1em}\parindent=0pt \vspace*{1cm}\noindent a", []),
        (".tex", r"\begin{tabular}{l>{\bfseries\euro}r}a\end{tabular}\hyperref[b]{c}", ["€", "b"]),
        (".adoc", "[WARNING]\na", ["[WARNING]"]),
        (".adoc", ":toc: left\n\n[odd]\na", ["[odd]"]),
        (".rst", ".. odd:: x\n\n   a :own:`b`", ["odd x", "own"]),
        (".typ", '#set text(font: "X")\n#show heading: none\n#odd[a]', ["show heading: none", "odd"]),
        (".adoc", "++++\n<!--\n++++\na", ["<!--"]),
        (".md", "a\n{: .d-none}", ["{: .d-none}"]),
        (".org", "#+ODD: x\na", ["#+ODD: x"]),
        (".md", "{% assign fee = 5 %}a", ["{% assign fee = 5 %}"]),
    ],
)
def test_what_is_not_known_to_be_layout_is_noticed(ending, source, markup):
    assert noticed(source, ending) == markup


@pytest.mark.parametrize(
    ("name", "source", "found"),
    [
        ("a.tex", "\\section{A}\n\\own[1]{1.1}{Name}\nText.\n\n\\own{1.2}{Seat} Text.", ["1 A", "1.1 Name", "1.2 Seat"]),
        ("a.tex", "\\own{Name}\nText.\n\n\\own{Seat}\nText.", ["Name", "Seat"]),
        ("a.tex", "\\myarticle{Name}\nText.", ["Name"]),
        ("a.tex", "\\begin{own}{Name}\nText.\n\\end{own}\n\\begin{own} {Seat}\nText.\n\\end{own}", ["Name", "Seat"]),
        ("a.typ", '#own[Name]\nText.\n\n#own("Seat")\nText.', ["Name", "Seat"]),
        ("a.tex", "\\section{A}\nSigned.\n\n\\own{Ann}\n\\own{Bob}\n\\own{Cy}\n", ["1 A"]),
        ("a.tex", "\\section{A}\nThe\n\\own{Board}\nand the\n\\own{Chair}\nmeet.", ["1 A"]),
    ],
)  # fmt: skip
def test_a_command_from_another_file_makes_headings_if_it_is_used_like_one(name, source, found):
    assert headings(source, name) == found


def test_a_number_may_have_letters():
    source = r"\def\thesubsection{\thesection.\Alph{subsection}}\section{A}\subsection{B}\subsubsection{C} Text."
    assert [section.number for section in document(source, "a.tex").sections] == ["1", "1.A", "1.A.1"]
