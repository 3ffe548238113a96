"""One file's failure, in any stage, is named and takes no other file with it."""

from importlib import import_module

import pytest

from gitdiff_sections.errors import UnreadableError
from tests.documents import markdown, pdf, without

STAGES = {
    "reading": "loading.extract",
    "segmenting": "segment.find_headings",
    "drawing": "pipeline.compare_unread",
    "rules": "guard.rules.added_sections",
}


def break_on_the_pdf(monkeypatch, name, error):
    module, _, function = f"gitdiff_sections.{name}".rpartition(".")
    real = getattr(import_module(module), function)

    def broken(*arguments, **options):
        if "pdf" in repr(arguments).lower():
            raise error
        return real(*arguments, **options)

    monkeypatch.setattr(f"{module}.{function}", broken)


@pytest.fixture
def staged(repo):
    repo.commit({"bad.pdf": pdf(), "good.md": markdown(), ".gitdiff-sections/config.toml": 'protect = ["Scope"]'})
    repo.stage({"bad.pdf": pdf(Fees="Invoices are due at once."), "good.md": markdown(without("Audit"))})
    return repo


@pytest.mark.parametrize("error", [UnreadableError("the PDF is damaged"), KeyError("Font")])
@pytest.mark.parametrize("stage", STAGES)
def test_it_blocks_as_unreadable_and_can_be_approved(staged, monkeypatch, stage, error):
    break_on_the_pdf(monkeypatch, STAGES[stage], error)
    assert {*staged.findings(status=1)} == {("unreadable", "error"), ("removed", "error")}
    outputs = [staged.tool("diff", "--staged", status=2), staged.tool("accept", "--all", "--reason", "Read on paper")]
    outputs.append(staged.tool("check"))
    staged.commit()
    outputs += [staged.tool("log", "--range", "HEAD"), staged.tool("check", "--history", "HEAD", "--full")]
    assert all("bad.pdf" in output and "3 Audit" in output for output in outputs)
    assert ("bad.pdf cannot be read" in staged.tool("doctor")) == (stage in ("reading", "segmenting"))


def test_a_clause_is_followed_past_two_versions_that_cannot_be_compared(staged, monkeypatch):
    staged.commit()
    break_on_the_pdf(monkeypatch, STAGES["drawing"], UnreadableError("the PDF is damaged"))
    failed, added = staged.json("log", "bad.pdf", "Fees")["revisions"]
    assert (failed["findings"][0]["rule"], added["change"]["status"]) == ("unreadable", "added")


def test_a_file_that_cannot_be_shown(staged, monkeypatch):
    def broken(self, document, *_):
        if document.path == "bad.pdf":
            raise RuntimeError("cannot draw")
        return {}

    monkeypatch.setattr("gitdiff_sections.export.pictures.PagePictures.spots", broken)
    page = staged.tool("diff", "--staged", "--format", "html", status=2)
    assert "cannot draw" in page and "3 Audit was removed" in page and page.count("<!DOCTYPE") == 1


def test_a_file_that_cannot_be_listed_in_the_trail(staged, monkeypatch):
    staged.commit()
    monkeypatch.setattr(
        "gitdiff_sections.render.ranking.highlights", lambda change, _: 1 / 0 if change.section.page else []
    )
    trail = staged.tool("log", "--range", "HEAD~..HEAD", "--format", "csv")
    assert "bad.pdf,(the document),cannot be read" in trail and "3 Audit was removed" in trail


def test_a_file_that_cannot_be_compared_gets_no_redline(staged, monkeypatch):
    break_on_the_pdf(monkeypatch, STAGES["drawing"], UnreadableError("the PDF is damaged"))
    assert "bad.pdf" in staged.tool("diff", "--staged", "--format", "pdf", "--output", "out", status=2)
    assert [file.name for file in (staged.path / "out").iterdir()] == ["good.redline.pdf"]
