"""What a reader gets to see by a click or by the page's script: panels and masked addresses."""

import pytest

from tests.documents import compared, document, reworded

TEXT = "Refunds are paid."


def is_read(html):
    return "hidden" not in document(html.replace("@", TEXT), "a.html").sections[-1].text


@pytest.mark.parametrize(
    "html",
    [
        "<details><summary>More</summary>@</details>",
        "<style>details p {opacity: 0} details[open] p {opacity: 1}</style><details><summary>More</summary><p>@</details>",
        "<button aria-controls='a b'>More</button><p>Or not.</p><div id=b hidden>@</div>",
        "<div id=b style='max-height: 0; overflow: hidden'>@</div><button aria-controls=b>More</button>",
        "<style>.fold:not(.show) {display: none}</style><a data-bs-toggle=collapse href=#b>More</a><hr><p id=b class=fold>@",
        "<button data-toggle=modal data-target=#b>More</button><hr><p id=b hidden>@",
        "<p role=tab id=t>More</p><hr><div role=tabpanel aria-labelledby=t hidden>@</div>",
        "<a onclick=\"show('b')\">More</a><hr><p id=b hidden>@",
        "<h3><button aria-expanded=false>More</button></h3><div hidden>@</div>",
        "<script>fold()</script><button>More</button><div hidden>@</div>",
        "<button commandfor=b command=show-modal>More</button><dialog id=b>@</dialog>",
        "<button aria-controls=a>More</button><div id=a hidden><button aria-controls=b>Yet more</button></div><p id=b hidden>@",
        "<style>p {display: none} :checked ~ p {display: block}</style><input type=checkbox><p>@",
        "<style>:checked ~ p {display: none}</style><input type=checkbox checked><p>@",
        "<style>p {opacity: 0} :checked ~ p {opacity: 1}</style><input type=radio id=a hidden><label for=a>More</label><p>@",
        "<style>p:not(:target) {display: none}</style><a href=#b>More</a><p id=b>@",
    ],
)
def test_a_panel_that_the_reader_can_open_is_text(html):
    assert is_read(html)


@pytest.mark.parametrize(
    "html",
    [
        "<details><summary style='display: none'>More</summary>@</details>",
        "<button aria-controls=b hidden>More</button><div id=b hidden>@</div>",
        "<button aria-controls=b disabled>More</button><div id=b hidden>@</div>",
        "<button aria-controls=other aria-expanded=false>More</button><div id=b hidden>@</div>",
        "<span aria-controls=b></span><div id=b hidden>@</div>",
        "<div id=b hidden><button aria-controls=b>Close</button>@</div>",
        "<button aria-controls=b>More</button><div id=b hidden><p hidden>@</div>",
        "<button aria-controls=b>More</button><div id=b style='color: white'>@</div>",
        "<a href=#b>Refunds</a><div id=b hidden>@</div>",
        "<style>:checked ~ p {display: none}</style><input type=checkbox checked hidden><p>@",
        "<button>Print</button><div hidden>@</div>",
        "<style>p:not(:target) {display: none}</style><p id=b>@",
    ],
)
def test_one_that_cannot_be_opened_or_read_is_hidden(html):
    assert not is_read(html)


def test_which_panel_is_open_is_layout():
    page = "<h2><button aria-expanded={} aria-controls=b>1. Fees</button></h2><div id=b style='{}'>Pay.</div>"
    old, new = page.format("true", "max-height: 90px; overflow: hidden"), page.format("false", "display: none")
    assert compared(old, new, "a.html").status == "same-text"


def masked(address, key):
    return bytes([key, *(byte ^ key for byte in address.encode())]).hex()


LINK = "/cdn-cgi/l/email-protection"
SCRIPT = '<script src="/cdn-cgi/scripts/5c5dd728/cloudflare-static/email-decode.min.js"></script>'


@pytest.mark.parametrize(
    ("name", "mask"),
    [
        ("a.html", f'<a href="{LINK}" data-cfemail="{{0}}">[email&#160;protected]</a>{SCRIPT}'),
        ("a.html", f'<a href="{LINK}#{{0}}"><span data-cfemail="{{0}}">[email&#160;protected]</span></a>'),
        ("a.md", f"[\\[email protected\\]](https://a.example{LINK}#{{0}})"),
    ],
)
def test_a_masked_address_is_its_address(name, mask):
    old = f"Write to {mask.format(masked('legal@a.example', 7))} now."
    assert compared(old, "Write to legal@a.example now.", name).status == "same-text"
    new = f"Write to {mask.format(masked('sales@a.example', 90))} now."
    assert reworded(compared(old, new, name)) == ["-legal", "+sales"]


def test_the_key_of_a_masked_address_is_layout_in_the_tags_of_markdown():
    old, new = (f'Write to <a data-cfemail="{masked("a@b.example", key)}">[email protected]</a>.' for key in (7, 90))
    assert compared(old, new).status == "same-text"
