"""The matrix, in real Chromium."""

import pytest

from tests.documents import markdown, prose
from tests.render.browsing import DESK, PHONE, is_in_sight, printed, scrolls_sideways, visit

CLAUSES = {f"Topic {prose(n, 1, 1)[:-1]}": f"{prose(n + 100, 1)} It lasts 30 days." for n in range(30)}
NAMES = [f"firm{n:02}" for n in range(40)]


@pytest.fixture
def page(browser, folder):
    template = f"This is made with [CUSTOMER] today.\n\n{markdown(CLAUSES)}"
    folder.write("template.md", template)
    for at, name in enumerate(NAMES):
        clause = list(CLAUSES.values())[at % len(CLAUSES)]
        copy = template.replace("[CUSTOMER]", f"{name.title()} Ltd").replace(clause, clause.replace("30", "10"))
        folder.write(f"signed/master-services-agreement-{name}-final.md", copy)
    return visit(browser, folder, folder.tool("matrix", "template.md", "signed", "--format", "html"))


def test_every_column_is_named_stays_in_sight_and_is_printed(page):
    table = page.locator(".clauses.on-screen")
    assert table.locator("thead th").all_inner_texts() == [f"{at} {name}" for at, name in enumerate(NAMES, 1)]
    for width in (PHONE, DESK):
        page.set_viewport_size({"width": width, "height": 600})
        table.evaluate("box => { box.scrollTo(9999, 9999); scrollBy(0, box.getBoundingClientRect().top + 50) }")
        page.evaluate("new Promise(requestAnimationFrame)")
        assert is_in_sight(table.locator("thead th").last) and is_in_sight(table.locator("tbody th").last)
        assert not scrolls_sideways(page)
    paper = " ".join(printed(page))
    assert all(paper.count(f"{at} {name}") >= 2 and f"{name.title()} Ltd" in paper for at, name in enumerate(NAMES, 1))
