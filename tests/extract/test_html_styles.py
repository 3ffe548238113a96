"""What a page's styles let a reader see. Each expectation is what Chromium shows."""

import pytest

from gitdiff_sections.extract.html import read_html
from tests.documents import CLAUSES, compared, document, headings, reworded

TEXT = "We are {} liable for loss."
HIDDEN = "[hidden: not]"


def read(body, sheet="", name="a.html"):
    return document(f"<style>{sheet}</style>\n\n<h1>1. Liability</h1>\n\n{body}", name).sections[-1].text


def word_under(sheet):
    text = read(f"<div><p>{TEXT.format('<span class=x>not</span>')}</p></div>", sheet)
    return " ".join(text.split()).removeprefix("We are ").removesuffix(" liable for loss.")


@pytest.mark.parametrize(
    "style",
    [
        *("display: NONE", r"displ\61y: none", "display: none; display: bogus", "visibility: collapse"),
        *("content-visibility: hidden", "opacity: 1%", "opacity: calc(1 - 1)", "filter: opacity(0)", "filter: blur(1em)"),
        *("font-size: 0.1em", "font-size: calc(1em - 15px)", "font-size: min(1px, 1em)", "font-size: 1Q"),
        *("font-size: clamp(0px, .01vw, 1em)", "font: 0/0 a", "font: 700 1px serif", "font-size: var(--none, 0)"),
        *("--size: 1px; font: var(--size) serif", "zoom: .01", "transform: scaleY(.01)", "scale: 1 0"),
        *("transform: rotateX(.25turn)", "transform: matrix(0, 0, 0, 0, 0, 0)", "letter-spacing: -1em"),
        *("color: #fff", "color: #0001; opacity: .5", "color: hsl(0 0% 99%)", "color: oklch(1 0 0)", "color: lab(100 0 0)"),
        *("color: Canvas", "color: color-mix(in srgb, white 99%, black)", "color: light-dark(white, black)"),
        *("-webkit-text-fill-color: transparent", "background: #000 none", "color: red; background: currentColor"),
        *("background: linear-gradient(#000, #010101)", "height: 0; overflow: hidden", "max-width: 1px; overflow: auto"),
        *("block-size: 0; contain: paint", "contain: strict", "line-height: 0; overflow: hidden"),
        *("position: absolute; clip: rect(1px, 1px, 1px, 1px)", "clip-path: inset(50%)", "clip-path: circle(0)"),
        *("clip-path: polygon(0 0, 0 0, 0 0)", "position: absolute; left: -999em", "position: relative; right: 50cm"),
        *("position: absolute; inset: -200px auto auto 0", "position: fixed; top: 100%", "position: fixed; bottom: -20em"),
        *("margin: 0 0 0 -9999px", "margin-inline-start: -200%", "padding-left: 9999px", "translate: -200vw"),
        *("text-indent: -9999px", "text-indent: 100%; white-space: nowrap; overflow: hidden"),
    ],
)  # fmt: skip
def test_a_style_hides_text(style):
    assert word_under(f".x {{display: inline-block; {style}}}") == HIDDEN


@pytest.mark.parametrize(
    "style",
    [
        *("font-size: calc(1em - 2px)", "font: 700 small serif", "font-size: -1px", "opacity: .5", "left: -9999px"),
        *("color: white; background: linear-gradient(navy, black)", "color: white; background: url(night.png)"),
        *("color: transparent; background: linear-gradient(red, blue); background-clip: text", "clip: rect(0, 0, 0, 0)"),
        *("height: 0; min-height: 2em; overflow: hidden", "height: 0; padding-bottom: 50%; overflow: hidden"),
        *("display: inline; height: 0; overflow: hidden", "display: inline; transform: scale(0)", "clip-path: inset(0)"),
        *("position: absolute; left: 50%; margin-left: -300px", "margin: 0 -9999px; padding: 0 9999px"),
        *("float: left; margin-left: -100%", "--a: var(--a); font-size: var(--a)", "font-size: calc(1px / 0)"),
        "color: lab(1e999 0 0)",
    ],
)  # fmt: skip
def test_a_style_leaves_text_in_sight(style):
    assert word_under(f".x {{display: inline-block; {style}}}") == "not"


@pytest.mark.parametrize(
    ("sheet", "shown"),
    [
        (".x {text-decoration: line-through}", "[struck out: not]"),
        ("span.x {display: inline} .x {display: none}", "not"),
        ("span.x {display: inline} .x {display: none !important}", HIDDEN),
        ("@layer a, b; @layer b {.x {opacity: 0}} @layer a {span.x {opacity: 1}}", HIDDEN),
        (".x {opacity: 0} @layer a {span.x {opacity: 1}}", HIDDEN),
        (".x {opacity: 0 !important} @layer a {.x {opacity: 1 !important}}", "not"),
        ("div {& .x {display: none}}", HIDDEN),
        ("p {> .x {display: none}}", HIDDEN),
        ("::-moz-selection, .x {display: none}", HIDDEN),
        (".x {display: none} .x:hover {display: inline}", HIDDEN),
        ('[title="\\1"] {color: red}', "not"),
        ("@media screen and (min-width: 1em) {.x {visibility: hidden}}", HIDDEN),
        ("@media (400px <= width < 9999px) {.x {visibility: hidden}}", HIDDEN),
        ("@media not print {.x {visibility: hidden}}", HIDDEN),
        ("@media print, (max-width: 600px) {.x {display: none}}", "not"),
        (".x {color: #fff} p {background: navy; color: red}", "not"),
        (".x {color: navy} p {background: navy; color: white}", HIDDEN),
        (":root {--Ink: #fff} .x {color: var(--Ink)}", HIDDEN),
        ("p {font-size: .4em} .x {font-size: 40%}", HIDDEN),
        ("html {font-size: 1px} body {font-size: initial} .x {font-size: 1rem}", HIDDEN),
        ("p {opacity: .2} .x {opacity: inherit}", HIDDEN),
        ("p {position: relative} .x {position: absolute; top: -200px}", "not"),
    ],
)
def test_the_cascade_and_inheritance_decide(sheet, shown):
    assert word_under(sheet) == shown


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<noscript>not</noscript>", HIDDEN),
        ("<dialog>not</dialog>", HIDDEN),
        ("<video>not</video>", HIDDEN),
        ("<font color=FFFFFF>not</font>", HIDDEN),
        ("<b hidden><p>not</p></b>", HIDDEN),
        ("<p hidden style='display: block'>not</p>", "not"),
        ("<p style='visibility: hidden'><b style='visibility: visible'>not</b></p>", "not"),
        ("<template><style>p {display: none}</style></template><p>not</p>", "not"),
        ("<style>table > tbody > tr {opacity: 0}</style><table><tr><td>not</table>", HIDDEN),
        ("<div style='display: flex'><b>Rye</b><b>Oat</b></div>", "Rye Oat"),
        ("10<span style='vertical-align: super'>3</span>", "10³"),
        ("10<span style='position: relative; top: -.5em'>3</span>", "10³"),
        ("10<span style='vertical-align: top; font-size: 60%'>3</span>", "10³"),
        ("10<sup style='vertical-align: baseline'>3</sup>", "103"),
        ("<style>b::before {content: '$' attr(data-fee)}</style>Pay <b data-fee=9>.</b>", "Pay $9."),
        ("<style>p::after {content: '.'; visibility: hidden}</style><p>Pay</p>", "Pay"),
    ],
)
def test_elements_are_read_as_a_browser_shows_them(html, text):
    assert read(html) == text


def test_bold_from_a_style_sheet_makes_a_title():
    clauses = (f"<p><span class=t>{n}. {title}</span> {body}" for n, (title, body) in enumerate(CLAUSES.items(), 1))
    assert headings("<style>.t {font-weight: 700}</style>" + "".join(clauses), "a.html")[:2] == ["1 Scope", "2 Fees"]


LIST = "<ol><li>One<ol><li>Two<li hidden>Gone<li>Three</ol><li>Four</ol>"


@pytest.mark.parametrize(
    ("sheet", "numbers"),
    [
        ("ol {counter-reset: c; list-style: none} li::before {counter-increment: c; content: counters(c, '.')}", "1 1.1 1.2 2"),
        ("li::marker {content: counters(list-item, '.', upper-roman) ') '}", "I) I.I) I.II) II)"),
        ("ol ol {list-style: lower-alpha inside}", "1. a. b. 2."),
        ("ol {list-style: x} @counter-style x {system: extends lower-roman; prefix: '('; suffix: ') '}", "(i) (i) (ii) (ii)"),
        ("body {counter-reset: c 10} li {display: block; counter-increment: c 5} [hidden] {display: none} li:before {content: counter(c)}", "15 20 25 30"),
        ("ol {list-style: none}", ""),
    ],
)  # fmt: skip
def test_items_have_the_numbers_that_the_sheet_gives_them(sheet, numbers):
    words = " ".join(block.text for block in read_html(f"<style>{sheet}</style>{LIST}".encode()).blocks).split()
    assert [word for word in words if word not in ("One", "Two", "Three", "Four")] == numbers.split()


def test_counters_number_headings_that_are_siblings():
    sheet = """body {counter-reset: a} h2 {counter-increment: a; counter-reset: b} h2::before {content: counter(a) ". "}
    h3::before {counter-increment: b; content: counter(a) "." counter(b)}"""
    page = f"<style>{sheet}</style><h2>Fees</h2><h3>Rates</h3>a<h3>Taxes</h3>b<h2>Term</h2><h3>Start</h3>c"
    assert headings(page, "a.html") == ["1 Fees", "1.1 Rates", "1.2 Taxes", "2 Term", "2.1 Start"]


def test_a_generated_bullet_is_layout_but_a_tick_is_not():
    def page(mark):
        return f"<style>ul {{list-style: none}} li::before {{content: '{mark}'}}</style><ul><li>Flood</ul>"

    assert compared("<ul><li>Flood</ul>", page("•"), "a.html").status == "same-text"
    assert reworded(compared(page("✓"), page("✗"), "a.html")) == ["-✓", "+✗"]


@pytest.mark.parametrize(
    "cell", ["style='background: url({}.png) no-repeat'", "background='{}.png'", "class={}"], ids=str
)
def test_a_picture_that_fills_a_cell_is_content(cell):
    sheet = "td[class] {background: url(all.png)} td.cross {background-position: -16px 0}"
    old, new = (f"<style>{sheet}</style><table><tr><td>Flood<td {cell.format(n)}></table>" for n in ("tick", "cross"))
    [change] = compared(old, new, "a.html").changes
    assert [edit.kind for edit in change.edits if edit.rewords] == ["picture", "picture"]


@pytest.mark.parametrize(
    ("name", "picture"), [("a.html", '<img src="dot.png" alt="{}">'), ("a.md", "![{}](dot.png)")], ids=["html", "md"]
)
def test_a_clause_that_survives_only_as_alt_text_is_lost(name, picture):
    heading, clause = {"a.html": "<h2>1. Fees</h2>", "a.md": "## 1. Fees\n\n"}[name], CLAUSES["Indemnity"]
    findings = compared(heading + clause, heading + picture.format(clause), name).findings
    assert [finding.severity for finding in findings] == ["error"]


def test_styles_that_are_nested_without_end_are_refused():
    assert "nested too deeply" in document("<style>" + "a, b {" * 3000 + "</style>Text", "a.html").failure
