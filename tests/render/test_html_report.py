"""The HTML report, in real Chromium."""

import pytest

from tests.documents import CLAUSES, markdown, pdf, prose, without
from tests.render.browsing import report, visit
from tests.render.hostile import hostile_repository


@pytest.fixture
def page(browser, folder):
    folder.write("old.pdf", pdf(Scope=prose(1)))
    folder.write(
        "new.pdf", pdf(without("Notices"), Scope=f"{prose(1)} {prose(2, 60)}", Fees=CLAUSES["Fees"].replace("30", "10"))
    )
    return visit(browser, folder, folder.tool("compare", "old.pdf", "new.pdf", "--format", "html"))


def test_it_is_self_contained_and_matched_sections_are_level(page):
    assert page.events == ["request"]
    left, right = (heading.bounding_box() for heading in page.locator("section h2", has_text="Fees").all())
    assert left["y"] == right["y"] and left["x"] + left["width"] < right["x"]
    assert page.locator("section", has_text="Invoices").locator(".heads .places").all_inner_texts() == ["p. 1", "p. 2"]


def test_the_keyboard_steps_through_the_changes(page):
    for key, text in (("n", "Scope"), ("n", "Fees"), ("j", "Notices"), ("p", "Fees")):
        page.keyboard.press(key)
        assert text in page.locator(".current").inner_text()
    assert page.locator("#position").inner_text() == "2 of 3 changes"


def test_unchanged_sections_are_folded_until_asked_for(page):
    audit = page.get_by_text("inspect the records").first
    assert not audit.is_visible()
    assert page.locator("nav .removed").inner_text().endswith("6 Notices")
    page.locator("nav").get_by_text("3 Audit").click()
    assert audit.is_visible()


def test_light_dark_and_print(page):
    def paper():
        return page.evaluate("getComputedStyle(document.body).backgroundColor")

    light = paper()
    page.emulate_media(color_scheme="dark")
    assert paper() != light
    page.emulate_media(media="print")
    assert paper() == light and not page.locator("nav").is_visible()


def test_document_text_stays_text(browser, repo):
    hostile_repository(repo)
    page = visit(browser, repo, repo.tool("diff", "--staged", "--format", "html"))
    assert page.events == ["request"]
    assert page.locator("script").count() == 1
    assert "<script>alert(1)</script>" in page.locator("main del").first.inner_text()


def prices(third, count=40):
    rows = "".join(f"| Item {n} | | | {third if n == count - 1 else n} |\n" for n in range(count))
    return markdown(
        Scope=prose(1, 40), Prices=f"| Item | Year 1 | Year 2 | Year 3 |\n|---|---|---|---|\n{rows}", Law=prose(2, 40)
    )


def test_a_value_stands_under_its_heading_which_stays_in_sight(browser, folder):
    page = report(browser, folder, prices(500), prices(900))
    page.keyboard.press("n")
    page.click("#unfold")
    heading, value = (
        page.locator(".new th", has_text="Year 3").bounding_box(),
        page.locator(".new td", has_text="900").bounding_box(),
    )
    assert heading["x"] == value["x"] and 0 < heading["y"] < value["y"] < 800


@pytest.mark.parametrize("width", [390, 800, 1300])
def test_the_bars_never_cover_the_change_and_nothing_scrolls_sideways(browser, folder, width):
    new = prices(900).replace(prose(1, 40), prose(1, 40).replace(".", " now.")).replace("30 days", "10 days")
    page = report(browser, folder, prices(500), new, "a-very-long-name-" * 12 + ".md", width=width)
    for key in "nnnpp":
        while key == "n" and page.locator("#more").is_visible():
            page.keyboard.press(key)
            page.evaluate("new Promise(requestAnimationFrame)")
        page.keyboard.press(key)
        bar = page.locator(".versions").bounding_box()
        assert bar["y"] + bar["height"] <= page.locator(".current").bounding_box()["y"] < 800
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_unfolding_and_tab_keep_the_place(browser, folder):
    page = report(browser, folder, prices(500), prices(900))
    page.keyboard.press("n")
    before = page.locator(".edited").bounding_box()["y"]
    page.click("#unfold")
    assert page.locator(".edited").bounding_box()["y"] == pytest.approx(before, abs=2)
    page.keyboard.press("Tab")
    assert page.locator(".edited").bounding_box()["y"] == pytest.approx(before, abs=2)


def test_each_side_of_a_row_has_its_page_and_a_picture_of_the_place(page):
    places = page.locator(".edited", has_text="Invoices").locator(".places button")
    assert places.all_inner_texts() == ["p. 1", "p. 2"]
    places.last.click()
    picture, mark = page.locator("#sheets img"), page.locator("#sheets span")
    assert picture.evaluate("image => image.decode().then(() => image.naturalWidth)") > 500 and mark.count() == 1


def test_a_deleted_or_unreadable_document_comes_first_and_is_a_stop(browser, repo):
    repo.commit({"a.md": markdown(), "b.md": markdown({"Aim": prose(1)}), "c.pdf": pdf()}, "First draft")
    repo.stage({"a.md": markdown(Fees="None."), "b.md": None, "c.pdf": b"%PDF-1.4"})
    page = visit(browser, repo, repo.tool("diff", "--staged", "--format", "html", status=2))
    assert page.locator(".overview a").all_inner_texts() == ["b.md", "c.pdf", "a.md"]
    assert "(“First draft”) with the staged files" in page.locator("main").inner_text()
    stops = [page.keyboard.press("n") or page.locator(".current").inner_text() for _ in range(4)]
    assert "This document was deleted." in stops and "This document cannot be read in full." in stops


def test_a_finding_links_to_its_passage_and_all_findings_print(browser, folder):
    items = [f"({letter}) {prose(letter, 1)}" for letter in "abcdefghijklmnopqrstuvwx"]
    old, new = (markdown(Scope="\n\n".join([prose(1, 30), *own])) for own in (items, items[::2]))
    page = report(browser, folder, old, new)
    page.locator(".findings a", has_text="1(x)").click()
    assert prose("x", 1) in page.locator(":focus").inner_text()
    page.emulate_media(media="print")
    assert page.locator(".findings").evaluate(
        "list => list.children.length >= 12 && list.scrollHeight <= list.clientHeight"
    )


def test_a_heading_that_a_merge_lost_is_marked_and_a_changed_heading_is_a_stop(browser, folder):
    old = markdown({"Aim": prose(1), "Costs": prose(2), "Law": prose(3)})
    page = report(browser, folder, old, markdown({"Aim": f"{prose(1)} {prose(2)}", "Courts": prose(3)}))
    assert "2. Costs" in page.locator("h2 del").all_inner_texts()
    stops = [page.keyboard.press("n") or page.locator(".current").inner_text() for _ in range(2)]
    assert "Costs" in stops[0] and "Courts" in stops[1]


def test_the_columns_of_two_unrelated_documents_are_named(folder):
    for name, seeds in (("ours.md", (1, 2, 3)), ("theirs.md", (4, 5, 6))):
        folder.write(name, markdown({f"Part {name[0]}{seed}": prose(seed, 8) for seed in seeds}))
    assert "<th>ours.md</th><th>theirs.md</th>" in folder.tool("compare", "ours.md", "theirs.md", "--format", "html")


def test_the_conflicts_can_be_stepped_through_alone(browser, folder):
    for name, days, others in (
        ("base", "30", {}),
        ("ours", "10", {"Scope": prose(1)}),
        ("theirs", "20", {"Audit": prose(2)}),
    ):
        folder.write(
            f"{name}.pdf", pdf(Fees=CLAUSES["Fees"].replace("30", days), Notices=f"Give {days} days.", **others)
        )
    page = visit(
        browser, folder, folder.tool("compare", "--base", "base.pdf", "ours.pdf", "theirs.pdf", "--format", "html")
    )
    visited = []
    for _ in range(3):
        page.keyboard.press("c")
        visited.append(page.locator("nav [aria-current]").inner_text())
    assert visited == ["! 2 Fees", "! 6 Notices", "! 2 Fees"]
