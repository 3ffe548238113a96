import pytest

from gitdiff_sections import segment
from tests.documents import CLAUSES, Layout, markdown, pdf, prose, without

FASTER = CLAUSES["Fees"].replace("30", "10")
RETITLED = {
    title.replace("Fees", "Payment"): body
    for title, body in without("Scope", clauses=CLAUSES | {"Fees": FASTER}).items()
}


@pytest.fixture
def history(repo):
    repo.commit({"msa.pdf": pdf()}, "Add")
    repo.commit({"msa.pdf": pdf(Fees=FASTER)}, "Shorten")
    repo.commit({"msa.pdf": pdf(Fees=FASTER, Notices="By post.")}, "Elsewhere")
    repo.commit({"msa.pdf": None, "legal/final.pdf": pdf(RETITLED, Layout("sans-serif"))}, "Rename")
    repo.stage({"legal/final.pdf": pdf(without("Audit", clauses=RETITLED))})
    repo.tool("accept", "--all", "--reason", "Never used")
    repo.commit(message="Drop")
    return repo


def subjects(repo, *arguments):
    return [revision["subject"] for revision in repo.json("log", *arguments)["revisions"]]


@pytest.mark.parametrize("name", ["1", "paym", "Fees"])
def test_a_clause_is_followed_across_renumbering_retitling_and_a_rename(history, name):
    assert subjects(history, "legal/final.pdf", name) == ["Rename", "Shorten", "Add"]


def test_the_terminal_view(history):
    output = history.tool("log", "legal/final.pdf", "Payment")
    commit, date = history.git("log", "-1", "--format=%H %as", "--grep=Shorten").split()
    for expected in (
        f"{commit[:10]}  {date}  Test  Shorten",
        "[-30-]{+10+}",
        "[-Fees-]{+Payment+}",
        "msa.pdf → legal/final.pdf",
    ):
        assert expected in output


def test_a_clause_that_is_gone_is_found_with_the_reason(history):
    first, *rest = history.json("log", "legal/final.pdf", "audit")["revisions"]
    assert (first["subject"], first["change"]["status"], first["reason"]) == ("Drop", "removed", "Never used")
    assert [revision["subject"] for revision in rest] == ["Rename", "Add"]


def test_a_deleted_file(history):
    history.commit({"legal/final.pdf": None}, "Delete")
    assert subjects(history, "legal/final.pdf", "Payment") == ["Delete", "Rename", "Shorten", "Add"]


@pytest.mark.parametrize(
    ("path", "name", "message"),
    [
        ("legal/final.pdf", "In", "fits 2 sections: 2 Indemnity; 3 Insurance"),
        ("legal/final.pdf", "Warranty", "no version has a section"),
        ("msa.pdf", "Fees", "became legal/final.pdf"),
        ("other.pdf", "Fees", "no commit has a file"),
    ],
)
def test_what_cannot_be_followed(history, path, name, message):
    assert message in history.tool("log", path, name, status=2)


def test_each_version_is_read_once(history, monkeypatch):
    reads, real = [], segment.segment
    monkeypatch.setattr(
        segment, "segment", lambda blocks, path, digest: reads.append(digest) or real(blocks, path, digest)
    )
    history.tool("log", "legal/final.pdf", "Fees")
    assert len(reads) == len(set(reads)) == 5


def test_a_change_made_on_a_branch_is_its_authors_and_not_the_merges(repo):
    repo.commit({"a.md": markdown()}, "Add")
    repo.git("switch", "-qc", "topic")
    repo.commit({"a.md": markdown(Fees=FASTER)}, "Shorten")
    repo.git("switch", "-q", "main")
    repo.commit({"a.md": markdown(Notices="By post.")}, "Elsewhere")
    repo.git("merge", "-q", "--no-edit", "topic")
    assert subjects(repo, "a.md", "Fees") == ["Shorten", "Add"]


def test_an_unreadable_version_is_named_and_stepped_over(repo):
    for content, message in ((markdown(), "Add"), (b"\0", "Break"), (markdown(Fees=FASTER), "Mend")):
        repo.commit({"a.md": content}, message)
    assert subjects(repo, "a.md", "Fees") == ["Mend", "Add"]
    assert "cannot be read" in repo.tool("log", "a.md", "Fees")


def test_a_restored_clause_keeps_its_earlier_history(repo):
    for content, message in ((markdown(), "Add"), (markdown(without("Audit")), "Drop"), (markdown(), "Restore")):
        repo.commit({"a.md": content}, message)
    assert subjects(repo, "a.md", "Audit") == ["Restore", "Drop", "Add"]


@pytest.mark.parametrize("form", ["{}. {}. {}\n", "{}. {}\n\n{}\n\n"])
def test_a_clause_is_followed_by_its_words_where_all_were_numbered_1(repo, form):
    def version(clauses, step=0):
        return "".join(form.format(1 + at * step, *clause) for at, clause in enumerate(clauses.items()))

    clauses = without("Audit")
    repo.commit({"a.txt": version(clauses)}, "Add")
    clauses = without("Notices") | {"Audit": CLAUSES["Audit"] + " It gives a week's warning."}
    repo.commit({"a.txt": version(clauses)}, "Grant")
    for title, text in (("Fees", FASTER), ("Audit", CLAUSES["Audit"]), ("Scope", "The Supplier shall provide it.")):
        clauses[title] = text
        repo.commit({"a.txt": version(clauses)}, title)
    clauses = without("Indemnity", clauses=clauses)
    repo.commit({"a.txt": version(clauses)}, "Drop the next")
    repo.commit({"a.txt": version(clauses, step=1)}, "Number")
    assert subjects(repo, "a.txt", "3") == ["Number", "Audit", "Grant"]


def test_a_clause_that_took_in_a_longer_one_keeps_its_own_history(repo):
    def terms(account, heading):
        return f"## 1. Account\n\n{account}\n\n{heading}\n\n{prose(2, 9)}\n\n## 3. Law\n\n{prose(3)}\n"

    repo.commit({"a.md": terms(f"{prose(1)} Pay in 30 days.", "## Content")}, "Add")
    repo.commit({"a.md": terms(f"{prose(1)} Pay in 10 days.", "Content")}, "Edit")
    revisions = repo.json("log", "a.md", "Account")["revisions"]
    edits = [edit for own in revisions if own["subject"] == "Edit" for edit in own["change"]["edits"]]
    assert [edit["text"] for edit in edits if edit["op"] != "equal"] == ["30", "10"]
