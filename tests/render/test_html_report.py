"""The HTML report, in real Chromium."""

import pytest
from playwright.sync_api import sync_playwright

from tests.conftest import need
from tests.documents import CLAUSES, pdf, prose, without
from tests.render.hostile import hostile_repository

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@pytest.fixture(scope="module")
def browser():
    program = need("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


def visit(browser, folder, html):
    folder.write("report.html", html)
    page = browser.new_page(viewport={"width": 1300, "height": 800})
    page.events = []
    for event in ("request", "dialog", "pageerror", "console"):
        page.on(event, lambda _, event=event: page.events.append(event))
    page.goto((folder.path / "report.html").as_uri())
    return page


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
    assert page.locator("section", has_text="Invoices").locator(".heads .place").all_inner_texts() == ["p. 1", "p. 2"]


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
