import pytest

from tests.documents import compared, document, headings, reworded


def test_html_equals_markdown():
    html = "<!DOCTYPE html><style>p {color: red}</style>\n<h1>1. <span>Fees</span></h1>\n<p>Pay &euro;5\n<b>now</b>.<ol start=3><li><p>One<li>Two</ol>\n<table><tr><td>A<td><p>1</table><h2>Late</h2>See <a href=x>this</a>."
    text = "# 1. Fees\n\nPay €5 now.\n\n3. One\n4. Two\n\n| A | 1 |\n|---|---|\n\n## Late\n\nSee [this](x)."
    read = document(html, "a.html")
    assert [(s.heading, s.level, s.text) for s in read.sections] == [
        (s.heading, s.level, s.text) for s in document(text).sections
    ]
    assert [section.line for section in read.sections] == [2, 5]
    assert headings("<p><b>1. Scope.</b> We host.<p><b>2. Fees.</b> You pay.", "a.HTM") == ["1 Scope", "2 Fees"]


@pytest.mark.parametrize(
    ("old", "new", "edits"),
    [
        ("<a href=a>x</a>", "<a href=b>x</a>", ["-<a>", "+<b>"]),
        ("<p>Refunds</p>", "<p hidden>Refunds</p>", ["-Refunds", "+[hidden: Refunds]"]),
        ("Refunds", "<!--Refunds-->", ["-Refunds", "+<!--Refunds-->"]),
        ("10<sup>2</sup>", "102", ["-10²", "+102"]),
        ("<input name=fee value=5>", "<input name=fee value=9>", ["-5", "+9"]),
    ],
)
def test_html_content_is_never_noise(old, new, edits):
    assert reworded(compared(f"<h1>T</h1>{old}", f"<h1>T</h1>{new}", "a.html")) == edits
