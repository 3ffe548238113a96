"""HTML in a Markdown file is judged as a part of the whole page."""

import pytest

from tests.documents import compared, document


def read(text):
    return " ".join(document(f"# Fees\n\n{text}\n").sections[0].text.split())


def sent(folder, old, new):
    folder.write("old.md", f"# Fees\n\n{old}\n")
    folder.write("new.md", f"# Fees\n\n{new}\n")
    return folder.run("gitdiff-sections", "compare", "old.md", "new.md", "--format", "markdown", "--full")


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("<style>.a {display: none}</style>\n\nPay <b class=a>now</b>", "Pay <b class=a> [hidden: now]"),
        ("<style>p + p {font-size: 0}</style>\n\nOne.\n\nTwo.", "One. [hidden: Two.]"),
        ("One *two*\n\n<style>\n\nem {color: white}\n\n</style>", "One [hidden: two]"),
        ("<div hidden>\n\nOne.\n\n<div>Two.</div>\n\n</div>\n\nThree.", "<div hidden> [hidden: One.] [hidden: Two.] Three."),
        ("<s>\n\nOne.\n\n</s>\n\nTwo.", "[struck out: One.] Two."),
        ('<p title="a>b" hidden>One.</p>', '<p title="a>b" hidden> [hidden: One.]'),
        ("<style>.a td {opacity: 0}</style>\n\n<div class=a>\n\n<table><tr><td>One.</table>\n\n</div>", "<div class=a> [hidden: One.]"),
        ("One <script>if (a<b) *go*()</script> two.", "One two."),
        ("The <title> signs.\n\nSo do we.", "The <title> signs. So do we."),
        ("<style>ol {list-style: none} li::before {content: '(' counter(list-item, lower-alpha) ')'}</style>\n\n1. One\n2. Two", "(a) One (b) Two"),
        ("<style>b {vertical-align: super}</style>\n\n10<b>3</b>", "10³"),
        ("`<style>` is code.", "<style> is code."),
    ],
)  # fmt: skip
def test_it_is_read_as_the_page_shows_it(text, shown):
    assert read(text) == shown


@pytest.mark.parametrize(
    ("new", "message"),
    [
        ("<script>track()</script>\n\nPay.", "a script is new"),
        ("<style>@media print {p {display: none}}</style>\n\nPay.", "a style is new"),
        ("<style>p:not(a, b) {display: none}</style>\n\nPay.", "a style rule is new"),
    ],
)
def test_what_is_not_read_is_noticed(new, message):
    [finding] = compared("# Fees\n\nPay.", f"# Fees\n\n{new}").findings
    assert finding.message == f"in Fees, {message}"


def test_a_harmless_style_sheet_is_layout():
    assert compared("# Fees\n\nPay.", "<style>p {color: navy}</style>\n\n# Fees\n\nPay.").status == "same-text"


def test_what_is_not_shown_is_not_sent(folder):
    unshown = """<style>/* Quill */ .a {display: none}</style>\n\n<script>note("Quill")</script>\n
<p class="a" title="Quill">Quill</p>\n\n![Quill](plan.png) <input type="hidden" value="Quill">"""
    redline = sent(folder, "Pay in ten days.", f"Pay in sixty days.\n\n{unshown}")
    assert "sixty" in redline and "Quill" not in redline
