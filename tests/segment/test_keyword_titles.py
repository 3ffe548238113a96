"""The titles that the paragraphs of a document without headings get."""

import pytest

from gitdiff_sections.text.keywords import content_words, text_rank
from gitdiff_sections.text.tokenise import split_words
from tests.documents import compared, document, markdown, reworded
from tests.policies import TOPICS

FEES, DATA, COURT = (" ".join(sentences) for sentences in TOPICS.values())
PLAIN = f"{FEES}\n\n{DATA}\n\n{COURT}\n"


def titles(text):
    return [section.title for section in document(text).sections]


def test_the_word_with_most_neighbours_ranks_highest():
    ranks = text_rank(content_words([split_words(f"The fee for {word}") for word in ("hosting", "support", "travel")]))
    # The fixed point of r = 0.15 + 0.85 × 3 × s and s = 0.15 + 0.85 × r / 3.
    assert ranks["fee"] == pytest.approx(1.919, rel=0.01) and ranks["travel"] == pytest.approx(0.694, rel=0.01)


def test_paragraphs_are_named_by_their_keywords(folder):
    folder.write("terms.txt", PLAIN)
    sections = folder.json("outline", "terms.txt")["sections"]
    assert [section["title_generated"] for section in sections] == [True] * 3
    assert [section["text"] for section in sections] == [FEES, DATA, COURT]
    for section, keyword in zip(sections, ("invoice", "personal data", "court"), strict=True):
        assert keyword in section["title"].lower() and len(section["title"].split()) <= 5


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("L'assureur paie l'indemnité. L'indemnité est due par l'assureur.", "assureur paie, indemnité"),
        ("Die Miete war fällig, und die Miete war hoch.", "Miete, fällig, hoch"),
        ("The war was long, and the war was costly.", "war, long, costly"),
        ("我们的发票和您的付款。", "发票, 付款"),
        ("It is so.", ""),
    ],
)
def test_small_words_are_those_of_the_texts_language(text, title):
    assert [set(found.replace(",", "").split()) for found in titles(text)] == [set(title.replace(",", "").split())]


def test_a_document_with_headings_gets_none():
    assert not any(section.title_generated for section in document(f"{FEES}\n\n{markdown()}").sections)
    comparison = compared(PLAIN, f"# Terms\n\n{PLAIN}")
    assert not any(section.title_generated for section in (*comparison.old.sections, *comparison.new.sections))


def test_another_title_is_no_change(folder):
    comparison = compared(PLAIN, PLAIN.replace("Each invoice", "Each bill"))
    assert comparison.old.sections[0].title != comparison.new.sections[0].title
    assert reworded(comparison) == ["-invoice", "+bill"] and not any(c.retitled for c in comparison.changes)
    folder.write("terms.txt", PLAIN)
    assert "##" not in folder.tool("textconv", "terms.txt")


@pytest.mark.parametrize("view", ["terminal", "markdown", "html"])
def test_each_view_marks_the_title_as_ours(folder, view):
    folder.write("old.txt", PLAIN)
    folder.write("new.txt", f"{FEES}\n\n{COURT}\n")
    assert f"[keywords: {titles(PLAIN)[1]}]" in folder.tool("compare", "old.txt", "new.txt", "--format", view)


def test_the_guard_names_the_part_and_its_command_approves_it(repo):
    repo.tool("install", "*.txt")
    repo.commit({"terms.txt": PLAIN})
    repo.stage({"terms.txt": f"{FEES}\n\n{COURT}\n"})
    title = titles(PLAIN)[1]
    output = repo.tool("check", status=1)
    assert f"[keywords: {title}] was removed" in output and f"accept terms.txt '{title}'" in output
    repo.tool("accept", "terms.txt", title, "--reason", "Moved to the addendum")
    assert repo.findings() == [("removed", "accepted")]
    [record] = (repo.path / ".gitdiff-sections/accepted").iterdir()
    assert "personal" not in (record.name + record.read_text(encoding="utf-8")).lower()  # it holds no body text


def test_an_approval_does_not_pass_to_a_paragraph_with_the_same_keywords(repo):
    first, second = "Invoice fees: it is so, or it is not.", "Invoice fees: we may do as we will."
    assert titles(f"{DATA}\n\n{first}\n\n{second}")[1:] == ["Invoice fees"] * 2
    repo.tool("install", "*.txt")
    repo.commit({"terms.txt": f"{DATA}\n\n{first}\n\n{second}"})
    repo.stage({"terms.txt": f"{DATA}\n\n{second}"})
    repo.tool("accept", "--all", "--reason", "Unused")
    repo.stage({"terms.txt": f"{DATA}\n\n{first}"})
    assert repo.findings(status=1) == [("removed", "error")]


@pytest.mark.parametrize("old", [PLAIN, f"{DATA}\n\n{markdown()}"], ids=["keywords", "opening text"])
def test_accept_and_log_take_the_name_that_is_printed(repo, old):
    repo.tool("install", "*.md")
    repo.commit({"a.md": old})
    repo.stage({"a.md": old.replace(DATA, "")})
    name = repo.json("check", status=1)["files"][0]["findings"][0]["message"].partition(" was removed")[0]
    assert name[0] in "[(" and "Accepted" in repo.tool("accept", "a.md", name, "--reason", "Unused")
    assert "encrypted servers" in repo.tool("log", "a.md", name)
