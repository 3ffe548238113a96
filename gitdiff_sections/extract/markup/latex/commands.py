"""What the common commands and environments of LaTeX do: for each, the roles of its arguments and its effects.

A role in brackets is that of an optional argument. A command that is not here is noticed, and its arguments are read.
"""

from functools import cache


def _by_name(table: dict[str, str]) -> dict[str, list[str]]:
    return {name: steps.split() for steps, names in table.items() for name in names.split()}


COMMANDS = _by_name(
    {
        "": """noindent indent centering raggedright raggedleft RaggedRight justifying maketitle tableofcontents
            listoffigures listoftables relax protect makeatletter makeatother sloppy fussy frenchspacing onehalfspacing
            singlespacing doublespacing flushbottom raggedbottom phantomsection ignorespaces unskip leavevmode nobreak
            allowbreak strut null hline endhead endfirsthead endfoot endlastfoot frontmatter mainmatter backmatter rm sf
            tt sc rmfamily sffamily ttfamily scshape selectfont small footnotesize scriptsize tiny displaystyle left
            right begingroup endgroup long global expandafter linenumbers nolinenumbers onecolumn arraybackslash
            tightlist FloatBarrier - / @ ( ) ! hrule""",
        "space": "xspace space quad qquad enspace enskip thinspace hfill hfil hrulefill dotfill nobreakspace , ; : >",
        "paragraph": """par newpage clearpage cleardoublepage smallskip medskip bigskip vfill columnbreak subitem and
            [ ]""",
        "[layout]": "toprule midrule bottomrule addlinespace nopagebreak nolinebreak",
        "[layout] space": "linebreak pagebreak",
        "layout": """vspace pagestyle thispagestyle pagenumbering linespread setstretch hyphenation cline geometry
            newgeometry enlargethispage needspace Needspace bibliographystyle urlstyle newlength fontfamily index
            arrayrulecolor captionsetup selectlanguage""",
        "layout space": "hspace",
        "[layout] layout": "rowcolor cellcolor cmidrule setmainfont setsansfont setmonofont",
        "layout layout": "setlength addtolength settowidth",
        "layout layout layout": "addcontentsline definecolor",
        "layout layout layout layout": "titlespacing",
        "length": """parindent parskip itemsep topsep parsep baselineskip textwidth textheight topmargin oddsidemargin
            evensidemargin leftskip rightskip hangindent vskip hskip kern tabcolsep clubpenalty widowpenalty tolerance
            hyphenpenalty emergencystretch""",
        "[layout] layout layout blank": "rule",
        "text": """textrm textsf texttt textsc textup textmd textnormal mbox hbox fbox text mathrm ensuremath underline
            uline ul hl textsubscript AtBeginDocument num numprint""",
        "paragraph text paragraph": "centerline",
        "[layout] [layout] text": "makebox framebox",
        "[layout] [layout] [layout] layout text": "parbox",
        "[layout] layout text": "foreignlanguage",
        "[layout] text": "makecell shortstack",
        "layout [layout] layout text": "multirow",
        "layout text": "hyperlink hypertarget",
        "noticed text": "scalebox rotatebox raisebox colorbox",
        "noticed noticed text": "resizebox",
        "noticed noticed": "fontsize",
        "[unread] unread whole": "documentclass usepackage RequirePackage cite hypersetup",
        "text noticed": "texorpdfstring",
        "paragraph [noticed] text paragraph": "title subtitle author date caption",
        "bold": "textbf mathbf",
        "italic": "emph textit textsl",
        "capitals": "MakeUppercase uppercase MakeTextUppercase",
        "raised": "textsuperscript",
        "quoted": "enquote say",
        "fraction": "frac nicefrac sfrac tfrac dfrac",
        "struck": "sout st xout cancel",
        "[noticed] struck": "deleted",
        "[noticed] text": "added hyperref",
        "[noticed] text struck": "replaced",
        "hidden": "phantom hphantom vphantom",
        "[comment] comment": "todo fixme fxnote fxwarning fxerror fxfatal pdfcomment",
        "comment": "@gobble",
        "to-endcomment": "comment",
        "[layout] note": "footnote thanks endnote footnotetext",
        "[layout] colour": "color",
        "[layout] coloured": "textcolor",
        "address": "url nolinkurl",
        "[layout] link": "href",
        "[layout] picture": "includegraphics",
        "include": "input subfile InputIfFileExists",
        "chosen-include": "include",
        "choice-of-includes": "includeonly",
        "noticed include": "import subimport",
        "[noticed] include": "includepdf lstinputlisting verbatiminput",
        "label": "label",
        "number": "ref vref eqref labelcref refClause refClauseN",
        "section": "autoref cref Cref",
        "name": "nameref titleref",
        "page": "pageref",
        "rest": "endinput",
    }
)

# After `\begin{…}`.
ENVIRONMENTS = _by_name(
    {
        "": """document center flushleft flushright quote quotation verse abstract titlepage small footnotesize samepage
            sloppypar landscape singlespace onehalfspace doublespace equation displaymath contract appendices""",
        "[layout]": "figure table",
        "layout": "multicols spacing otherlanguage",
        "layout layout": "adjustwidth",
        "[layout] layout": "addmargin",
        "[layout] [layout] [layout] layout": "minipage",
        "[layout] columns table": "tabular longtable supertabular array tblr longtblr",
        "layout [layout] columns table": "tabular* tabularx tabulary xltabular",
        "numbers": "enumerate compactenum inparaenum asparaenum",
        "bullets": "itemize compactitem description compactdesc",
        "[layout] layout bullets": "labeling",
        "noticed noticed bullets": "list",
        "verbatim": "verbatim Verbatim lstlisting minted alltt",
        "unpublished": "comment",
        "opaque": "tikzpicture filecontents",
    }
)

# Those that change the type up to the end of their group.
DECLARATIONS: dict[str, dict[str, object]] = {
    **{name: {"bold": True} for name in ("bf", "bfseries")},
    **{name: {"italic": True} for name in ("it", "em", "sl", "itshape", "slshape")},
    **{name: {"bold": False, "italic": False} for name in ("normalfont", "mdseries", "upshape")},
    **{name: {"size": 2 * step} for step, name in enumerate(("normalsize", "large", "Large", "LARGE", "huge", "Huge"))},
}

SECTIONS = ("part", "chapter", "section", "subsection", "subsubsection", "paragraph", "subparagraph")
NUMERALS = {"arabic": "decimal", "alph": "a", "Alph": "A", "roman": "i", "Roman": "I"}
ACCENTS = dict(zip("`'^~=u.\"rHvdck", "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0327\u0328", strict=True))  # fmt: skip  # noqa: E501
_SYMBOLS = {
    "S": "§", "P": "¶", "euro": "€", "EUR": "€", "officialeuro": "€", "pounds": "£", "copyright": "©",
    "glqq": "„", "grqq": "“", "glq": "‚", "grq": "‘", "flqq": "«", "frqq": "»", "og": "«", "fg": "»",
    "slash": "/", "dq": '"', "LaTeX": "LaTeX", "TeX": "TeX",
} | {sign: sign for sign in "%$&#_{} \t\n"}  # fmt: skip

# What the standard classes define. A document may define any of it anew.
PRELUDE = r"""
\def\thepart{\Roman{part}}\def\thechapter{\arabic{chapter}}\def\thesection{\arabic{section}}
\def\thesubsection{\thesection.\arabic{subsection}}\def\thesubsubsection{\thesubsection.\arabic{subsubsection}}
\def\theparagraph{\thesubsubsection.\arabic{paragraph}}\def\thesubparagraph{\theparagraph.\arabic{subparagraph}}
\def\partformat{Part \thepart}\def\theClause{\arabic{Clause}}\def\theSubClause{\theClause\alph{SubClause}}
\def\theenumi{\arabic{enumi}}\def\theenumii{\alph{enumii}}\def\theenumiii{\roman{enumiii}}\def\theenumiv{\Alph{enumiv}}
\def\labelenumi{\theenumi.}\def\labelenumii{(\theenumii)}\def\labelenumiii{\theenumiii.}\def\labelenumiv{\theenumiv.}
\def\p@enumii{\theenumi}\def\p@enumiii{\theenumi(\theenumii)}\def\p@enumiv{\p@enumiii\theenumiii}
\def\addchap{\chapter*}\def\addsec{\section*}\def\addpart{\part*}\def\minisec{\paragraph*}\def\tabularnewline{\\}
\def\autodot{}\def\newline{\par}
"""
BOOK_PRELUDE = r"\def\thesection{\thechapter.\arabic{section}}\setcounter{secnumdepth}{2}"


def symbol(name: str) -> str | None:
    """What a command prints that stands for one character."""
    return _SYMBOLS.get(name) or _all_symbols().get(name)


@cache
def _all_symbols() -> dict[str, str]:
    from pylatexenc.latex2text import get_default_latex_context_db

    texts = ((spec.macroname, spec.simplify_repl) for spec in get_default_latex_context_db().iter_macro_specs())
    return {name: text for name, text in texts if isinstance(text, str) and len(text) == 1}
