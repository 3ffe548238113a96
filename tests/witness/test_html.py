"""What an HTML page holds or does that is neither read nor layout."""

import pytest

from tests.documents import compared, reworded
from tests.witness.inputs import page

LINKED = '<link rel="stylesheet" href="site.css?v=1">'


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (page(), page(sheet="@media print {p {display: none}}"), "a style is new"),
        (page('<i class="tick"></i>'), page('<i class="cross"></i>'), "an icon changed"),
        (page('<svg><path d="M0 0"/></svg>'), page('<svg><path d="M0 9"/></svg>'), "a drawing changed"),
        (page('<iframe src="a"></iframe>'), page('<iframe src="b"></iframe>'), "an embedded page or file changed"),
        (page("<b>not</b>"), page('<b title="mostly">not</b>'), "an attribute is new"),
        (page("10<b>2</b>"), page("10<sub>2</sub>"), "lowered text is new"),
        (page("10<b>-3</b>"), page("10<sup>-3</sup>"), "raised text is new"),
        (page("<b>not</b>"), page("<blink>not</blink>"), "an element is new"),
        (page(), page(sheet="@media (max-width: 30em) {p {font-size: 0}}"), "a style is new"),
        (page(), page(sheet="@supports (gap: 0) {p {opacity: 0}}"), "a style is new"),
        (page(), page(sheet="p::first-line {color: white}"), "a style is new"),
        (page(), page(sheet='@media print {p::after {content: "Unless we are."}}'), "a style is new"),
        (
            page(),
            page(sheet='p::after {content: ""; position: absolute; inset: 0; background: #fff}'),
            "a style is new",
        ),
        (*(page("<b>not</b>", f'b::before {{content: "\\f00{n}"}}') for n in "cd"), "a style changed"),
        (page(), page(sheet="p:not(.a, .b) {display: none}"), "a style rule is new"),
        (page(), page(sheet="@import url(more.css);"), "a style rule is new"),
        (page(), page(sheet="p {background: linear-gradient(black, white)}"), "text that fades into its ground is new"),
        (*(page(sheet=f"p {{background: url({n}.png)}}") for n in ("tick", "cross")), "a picture behind text changed"),
        (page(), page("<span hidden/>not"), "an empty hidden element is new"),
        (page(head=LINKED), page('<b class="sr-only">not</b>', head=LINKED), "a class that may hide text is new"),
        (page(head=LINKED), page('<font color="white">not</font>', head=LINKED), "white text is new"),
        (page(), page(sheet="@media print {p {color: white}}"), "a style is new"),
        (page(), page(head=LINKED), "a linked style sheet is new"),
    ],
)
def test_what_is_not_read_is_noticed(old, new, message):
    assert [finding.message for finding in compared(old, new, "a.html").findings] == [f"in 1 Liability, {message}"]


def test_layout_is_no_change():
    styled = page(
        '<span id="a" class="b" data-c="d" style="margin: 1px">not</span>',
        ".b {font: 9pt serif; color: red; width: 5px}",
        LINKED,
    )
    assert compared(page(head=LINKED.replace("v=1", "v=2")), styled, "a.html").status == "same-text"


def test_an_attribute_goes_with_its_words():
    assert reworded(compared(page('<b title="really">not</b>'), page(""), "a.html")) == ["-not"]


@pytest.mark.parametrize(
    ("harmless", "beyond"),
    [
        ("line-height: 1.2", "line-height: 0.1"),
        ("line-height: 14px", "line-height: 2px"),
        ("letter-spacing: -0.02em", "letter-spacing: -0.3em"),
        ("margin-left: 2cm; text-indent: -2cm", "text-indent: -20em"),
        ("margin: 0 auto", "margin-left: 90vw"),
        ("margin-top: -4px", "margin-top: -3em"),
        ("max-height: 20em; overflow: auto", "max-height: 1em; overflow: hidden"),
        ("overflow: hidden", "overflow: hidden; white-space: nowrap"),
        ("height: 3em", "height: 0"),
        ("position: relative; top: 1px", "position: relative; top: -2em"),
        ("position: sticky", "position: absolute"),
        ("transform: translateY(-1px)", "transform: rotate(180deg)"),
        ("box-shadow: 0 1px 2px grey", "box-shadow: inset 0 0 0 99px black"),
        ("font-family: Georgia, Symbol", "font-family: 'Wingdings 2'"),
        ("flex-direction: column", "flex-direction: row-reverse"),
        ("grid-template-rows: minmax(0, 1fr) 10px", "grid-template-rows: 0fr"),
        ("filter: grayscale(1)", "filter: invert(1)"),
        ("color: rgb(9 9 9)", "color: rgb(from white r g b)"),
        ("mso-bidi-font-size: 1pt", "mix-blend-mode: screen"),
    ],
)
def test_a_property_is_layout_only_within_its_range(harmless, beyond):
    assert compared(page(), page(sheet=f"p {{{harmless}}}"), "a.html").status == "same-text"
    [finding] = compared(page(), page(sheet=f"p {{{beyond}}}"), "a.html").findings
    assert finding.message == "in 1 Liability, a style is new"


def test_the_size_of_a_rule_or_a_picture_is_layout():
    old, new = (page(f'<img src="a.png" width={n} style="height: {n}px; overflow: hidden">') for n in (20, 30))
    assert compared(old, new, "a.html").status == "same-text"


def test_a_drawing_that_is_hidden_has_changed():
    old, new = (page(f'<svg {hidden}><path d="M0 0"/></svg>') for hidden in ("", "style='opacity: 0'"))
    [finding] = compared(old, new, "a.html").findings
    assert "a drawing is gone" in finding.message
