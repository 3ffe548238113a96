"""The audit trail and the history of a clause, in real Chromium."""

import pytest

from tests.documents import CLAUSES, markdown, without
from tests.render.browsing import PHONE, broken_words, is_in_sight, printed, scrolls_sideways, visit
from tests.render.hostile import hostile_repository

FASTER = CLAUSES["Fees"].replace("30", "10")


@pytest.fixture
def past(repo):
    repo.commit({"a.md": markdown(), ".gitattributes": "*.md diff=sections-text\n"}, "Add")
    repo.stage({"a.md": markdown(without("Notices"))})
    repo.tool("accept", "--all", "--reason", "Agreed")
    repo.commit(message="Trim")
    repo.commit({"a.md": markdown(without("Notices", "Audit"), Fees=FASTER)}, "Drop")
    return repo


def trail(browser, repo, *arguments, **options):
    return visit(browser, repo, repo.tool("log", *arguments, "--format", "html"), script=False, **options)


def test_on_a_telephone_what_is_not_approved_is_in_sight(browser, past):
    page = trail(browser, past, "a.md", width=PHONE)
    assert not scrolls_sideways(page) and broken_words(page, "table") == []
    assert is_in_sight(page.get_by_text("not approved", exact=True))


def test_the_keyboard_filters_it_to_what_is_not_approved_and_the_print_says_so(browser, past):
    page = trail(browser, past, "a.md")
    assert page.locator(".entry:visible").count() == 4 and "Show only" not in printed(page)[0]
    page.keyboard.press("Tab")
    page.keyboard.press("Space")
    assert page.locator(".clause:visible").all_inner_texts() == ["3 Audit"]
    assert page.locator(".commit:visible b").all_inner_texts() == ["Drop"]
    [sheet] = printed(page)
    assert "Show only the 1 change not approved" in sheet and "Agreed" not in sheet
    assert "Document Clause Change Highlights Finding Reason" in sheet


def test_the_history_of_a_clause_has_its_words(browser, past):
    page = trail(browser, past, "a.md", "Fees")
    assert page.locator("del").all_inner_texts() == ["30"]
    assert page.locator("ins").all_inner_texts() == ["10", CLAUSES["Fees"]]
    for format in ("markdown", "csv"):
        assert "within [-30-]{+10+} days" in past.tool("log", "a.md", "Fees", "--format", format)


def test_the_words_of_a_history_hold_no_private_matter(repo):
    for days, floor in ((30, 20), (10, 5)):
        repo.commit({"a.html": f"<h2>1. Fees</h2><p>Pay within {days} days.<span hidden> Settle for {floor}.</span>"})
    assert "Settle" in repo.tool("log", "a.html", "Fees")
    for format in ("html", "markdown", "csv"):
        sent = repo.tool("log", "a.html", "Fees", "--format", format)
        assert "Pay within" in sent and "Settle" not in sent


def test_document_text_stays_text(browser, repo):
    hostile_repository(repo)
    repo.git("commit", "-qm", "<b>Drop</b>", env={"GIT_COMMITTER_NAME": "A &amp; B"})
    [name] = (file.name for file in repo.path.glob("*.txt"))
    page = trail(browser, repo, name, "Clause")
    assert page.events == ["request"] and page.locator("script").count() == 0
    assert "<script>alert(1)</script>" in page.locator("del").first.inner_text()
    assert "committed by A &amp; B" in page.locator(".reason").first.inner_text()
