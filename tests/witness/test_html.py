"""Style sheets, attributes and elements of HTML, also inside Markdown; and encodings."""

import pytest

from tests.documents import compared, document, reworded

TEXT = "We are {} liable for loss."


def page(word="not", sheet="", head=""):
    return f"<head>{head}<style>{sheet}</style></head><h1>1. Liability</h1><p>{TEXT.format(word)}</p>"


def read(content, name="a.html"):
    return document(content, name).sections[0].text


@pytest.mark.parametrize(
    ("sheet", "shown"),
    [
        (".x {text-decoration: line-through}", "[struck out: not]"),
        ("p > .x {display: none}", "[hidden: not]"),
        (".x {color: #fff}", "[hidden: not]"),
        (".x {color: #fff} p {background: navy}", "not"),
        (".x {color: navy} p {background: navy; color: white}", "[hidden: not]"),
        (".x {color: transparent}", "[hidden: not]"),
        (".x {font-size: 0.1em}", "[hidden: not]"),
        (".x {opacity: 0}", "[hidden: not]"),
        (".x {position: absolute; left: -9999px}", "[hidden: not]"),
        ("span.x {display: inline} .x {display: none}", "not"),
        ("span.x {display: inline} .x {display: none !important}", "[hidden: not]"),
        (":root {--c: #fff} .x {color: var(--c)}", "[hidden: not]"),
        (".x {color: rgb(255 255 255)}", "[hidden: not]"),
        (".x {font: 0/0 a}", "[hidden: not]"),
        (".x {opacity: 1%}", "[hidden: not]"),
        (".x {background: #000 none}", "[hidden: not]"),
        (".x {color: white; background-image: linear-gradient(navy, black)}", "not"),
        (".x {position: absolute; left: 50%; margin-left: -300px}", "not"),
        ('[title="\\1"] {color: red}', "not"),
        ("@media screen {.x {visibility: hidden}}", "[hidden: not]"),
        ("@media print {.x {display: none}}", "not"),
    ],
)
def test_the_pages_own_style_sheet_is_followed(sheet, shown):
    assert read(page('<span class="x">not</span>', sheet)) == TEXT.format(shown)


LINKED = '<link rel="stylesheet" href="site.css?v=1">'


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (page(), page(sheet="@media print {p {display: none}}"), "a style is new"),
        (page(), page(sheet='p::after {content: "Unless we are."}'), "a style is new"),
        (page(), page(sheet="p {height: 0; overflow: hidden}"), "a style is new"),
        (page('<i class="tick"></i>'), page('<i class="cross"></i>'), "an icon changed"),
        (page('<svg><path d="M0 0"/></svg>'), page('<svg><path d="M0 9"/></svg>'), "a drawing changed"),
        (page('<iframe src="a"></iframe>'), page('<iframe src="b"></iframe>'), "an embedded page or file changed"),
        (page("<b>not</b>"), page('<b title="mostly">not</b>'), "an attribute is new"),
        (page("10<b>2</b>"), page("10<sub>2</sub>"), "an element is new"),
        (page(head=LINKED), page('<font color="white">not</font>', head=LINKED), "white text is new"),
        (page(), page(sheet="@media print {p {color: white}}"), "a style is new"),
        (page(), page(sheet="body {p {display: none}}"), "a style is new"),
        (*(page(f'<b data-v="{n}">$</b>', "b::after {content: attr(data-v)}") for n in (1, 9)), "a style changed"),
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


def test_in_markdown_a_tag_hides_all_up_to_its_end():
    text = read('# 1. Fees\n\n<div style="display: none">\n\nOne.\n\n<div>Two.</div>\n\n</div>\n\nThree.\n', "a.md")
    assert "[hidden: One.]" in text and "[hidden: Two.]" in text and text.endswith("\nThree.")


@pytest.mark.parametrize(
    ("declared", "real"), [("Shift_JIS", "shift_jis"), ("iso-8859-1", "utf-8"), ("koi8-r", "koi8-r")]
)
def test_a_declared_charset_is_honoured_unless_the_file_is_utf_8(declared, real):
    assert read(f'<meta charset="{declared}"><h1>1. Fees</h1><p>Цена</p>'.encode(real)) == "Цена"


def test_a_file_that_no_encoding_fits_is_refused_without_a_librarys_warning(folder):
    folder.write("a.md", "The “Fee” is ".encode() + "£500".encode("cp1252"))
    [line] = folder.run("gitdiff-sections", "outline", "a.md", status=2).splitlines()
    assert "no one encoding fits it" in line
