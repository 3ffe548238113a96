"""Whatever the screen or the paper, the report shows every edit and says which version it is in."""

from urllib.parse import quote

import pymupdf
import pytest

from tests.documents import CLAUSES, Layout, markdown, pdf, prose, typeset
from tests.render.browsing import (
    DESK,
    PHONE,
    broken_words,
    is_in_sight,
    label_of,
    printed,
    report,
    scrolls_sideways,
    visit,
)


def over_two_pages(first="", last=""):
    return pdf(Scope=f"Start {first} {prose(1, 45)} Finally {last} end.")


def test_a_paragraph_over_two_pages_names_and_shows_both(browser, folder):
    page = report(browser, folder, over_two_pages(), over_two_pages("early", "late"), "new.pdf")
    for side, version in (("old", "Before, old.pdf"), ("new", "After, new.pdf")):
        buttons = page.locator(f".edited > .{side} button")
        assert buttons.all_inner_texts() == ["p. 1", "p. 2"]
        buttons.last.press("Enter")
        assert page.locator("figcaption").all_inner_texts() == [f"{version}, page 1", f"{version}, page 2"]
        second = page.locator("figure").last
        page.wait_for_function("() => document.getElementById('viewer').scrollTop > 0")
        assert is_in_sight(second.locator("span")) and is_in_sight(second.locator("figcaption"))
        page.keyboard.press("Escape")


def test_a_page_without_an_edit_is_named_and_not_drawn(browser, folder):
    page = report(browser, folder, over_two_pages(), over_two_pages(last="late"), "new.pdf")
    places = page.locator(".edited > .new .places")
    assert places.inner_text().split("\n") == ["p. 1", "p. 2"]
    assert places.locator("button").all_inner_texts() == ["p. 2"]


def test_a_page_of_an_attachment_is_not_drawn_from_its_host(browser, folder):
    for name, last in (("old.pdf", "early"), ("new.pdf", "late")):
        with pymupdf.open(stream=pdf()) as file:
            file.embfile_add("annex.pdf", over_two_pages(last=last))
            folder.write(name, file.tobytes())
    page = visit(browser, folder, folder.tool("compare", "old.pdf", "new.pdf", "--format", "html", "--internal"))
    assert page.locator("main ins").inner_text() == "late" and page.locator(".places button").count() == 0


def test_each_row_of_a_table_over_two_pages_has_its_own(browser, folder):
    def table(last):
        rows = "".join(f"<tr><td>{prose(n, 1, 2)}</td><td>{n if n < 24 else last}</td></tr>" for n in range(25))
        style = "<style>td {border: 1px solid black; padding: 3px 20px} table {border-collapse: collapse}</style>"
        return typeset(f"{style}<h3>1. Prices</h3><table>{rows}</table><h3>2. Law</h3><p>{prose(1)}</p>", short)

    short = Layout(height=560)
    page = report(browser, folder, table(500), table(900), "new.pdf")
    assert page.locator("tbody.edited button").all_inner_texts() == ["p. 2", "p. 2"]


def prices(columns, changed):
    def cells(row):
        return [
            changed if (row, at) == (0, columns - 1) else f"{12_950 + 100 * row + at:,}.00" for at in range(columns)
        ]

    head = "| Service | " + " | ".join(f"Year {at + 1}" for at in range(columns)) + " |\n" + "|---" * (columns + 1)
    rows = "".join(f"| Hosting {prose(row, 1, 2)} | {' | '.join(cells(row))} |\n" for row in range(30))
    return markdown(Prices=f"{head}|\n{rows}")


@pytest.mark.parametrize("columns", [2, 8, 16])
def test_no_figure_breaks_and_no_column_is_lost(browser, folder, columns):
    page = report(browser, folder, prices(columns, "1,000,500.00"), prices(columns, "1,000,900.00"), script=False)
    for width in (PHONE, 800, DESK):
        page.set_viewport_size({"width": width, "height": 800})
        assert broken_words(page, ".grid") == [] and not scrolls_sideways(page)
        old, new = (page.locator(f"tbody.edited > .{side}") for side in ("old", "new"))
        is_stacked = old.bounding_box()["x"] == new.bounding_box()["x"]
        assert [label_of(old), label_of(new)] == (["Before", "After"] if is_stacked else ["", ""])
        value, heading = new.locator("td").last, page.locator(".new th").last
        is_on_one_line = value.bounding_box()["y"] == new.locator("td").first.bounding_box()["y"]
        if is_on_one_line:
            assert value.bounding_box()["x"] == heading.bounding_box()["x"]
        else:
            assert label_of(value) == f"Year {columns}"
    assert is_stacked == (columns > 2)
    assert {"1,000,500.00", "1,000,900.00"} <= set(" ".join(printed(page)).split())


def test_a_long_table_has_its_header_on_each_sheet(browser, folder):
    page = report(browser, folder, markdown(), prices(2, "1.00").replace("Hosting", prose(1, 1)))
    sheets = [sheet for sheet in printed(page) if ".00" in sheet]
    assert len(sheets) > 1 and all("Year 2" in sheet for sheet in sheets)


def test_stacked_wording_is_labelled_and_what_is_the_same_stands_once(browser, folder):
    old, new = (markdown(Fees=f"{prose(1)}\n\nPay within {days} days.") for days in (30, 10))
    page = report(browser, folder, old, new, width=PHONE)
    assert [label_of(half) for half in page.locator(".edited > div").all()] == ["Before", "After"]
    [same] = page.locator("div:visible:not(.row)", has_text=prose(1)).all()
    assert label_of(same) == ""


def test_the_browsers_search_opens_every_fold(browser, folder):
    paragraphs = "\n\n".join(prose(seed, 1) for seed in range(100, 108))
    old, new = (prices(2, value).replace(CLAUSES["Fees"], f"{value}\n\n{paragraphs}") for value in ("1.00", "2.00"))
    assert not report(browser, folder, old, new).get_by_text("14,450.00").first.is_visible()
    html = (folder.path / "report.html").read_text(encoding="utf-8")
    for text in ("14,450.00", prose(104, 1), "inspect the records"):  # a row, a paragraph and a section
        # A link to a text uses the same search as the keyboard does.
        page = visit(browser, folder, html, fragment=f"#:~:text={quote(text)}")
        page.get_by_text(text).first.wait_for(state="visible")


def test_the_contents_have_every_section_of_a_split_or_a_merge_and_what_is_outside(browser, folder):
    old = {"Aim": f"{prose(1)} {prose(2)}", "Term": prose(5), "Costs": prose(3), "Taxes": prose(4)}
    new = {"Aim": prose(1), "Means": prose(2), "Term": prose(5), "Costs": f"{prose(3)} {prose(4)}"}
    page = report(browser, folder, markdown(old), markdown(new))
    entries = [" ".join(entry.split()).lstrip("~ ") for entry in page.locator("nav li").all_inner_texts()]
    assert entries[:-1] == ["1 Aim", "2 Means split from 1", "3 Term", "4 Costs", "4 Taxes merged into 4"]
    for entry, text in (("Means", "2. Means"), ("Taxes", prose(4)), ("Numbering", "renumbered")):
        page.locator("nav a", has_text=entry).press("Enter")
        assert text in page.locator(":focus").inner_text()


@pytest.mark.parametrize("width", [PHONE, DESK])
def test_a_tall_change_tells_of_the_edits_below_and_stepping_passes_none(browser, folder, width):
    old, new = (markdown(Scope=f"First {n}. {prose(1, 40)} Last {n + 1}.", Notices=f"Give {n + 2}.") for n in (10, 20))
    page = report(browser, folder, old, new, width=width)
    page.keyboard.press("n")
    assert is_in_sight(page.locator("#more")) and "below" in page.locator("#more").inner_text()
    seen = set()
    for _ in range(5):
        seen |= {mark.inner_text() for mark in page.locator("main :is(del, ins)").all() if is_in_sight(mark)}
        page.keyboard.press("n")
    assert seen == {"10", "11", "12", "20", "21", "22"}
    page.locator("#more").wait_for(state="hidden")


def test_the_hint_leads_to_an_edit_in_a_later_paragraph(browser, folder):
    old, new = (markdown(Scope=f"First {n}.\n\n{prose(1, 40)}\n\nLast {n + 1}.") for n in (10, 20))
    page = report(browser, folder, old, new)
    page.locator("#more").press("Enter")
    assert is_in_sight(page.locator("main ins", has_text="21"))
