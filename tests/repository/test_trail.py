"""`check --history` and `log --range`."""

import csv
import io

import pytest

from tests.documents import CLAUSES, markdown, prose, without

FASTER = CLAUSES["Fees"].replace("30", "10")


@pytest.fixture
def past(repo):
    """Nothing guarded it at the time. The attribute is not even committed."""
    repo.commit({"a.md": markdown(), "b.md": markdown({"Privacy": prose(1), "Cookies": prose(2)})}, "Add")
    repo.git("tag", "v1")
    repo.commit({"a.md": markdown(Fees=FASTER)}, "Shorten")
    repo.commit({"code.py": "pass"}, "Code")
    repo.commit({"a.md": markdown(without("Audit"), Fees=FASTER)}, "Drop")
    repo.stage({"b.md": markdown({"Privacy": prose(1)})})
    repo.tool("accept", "--all", "--include", "*.md", "--reason", "=No cookies | <b>now</b>")
    repo.commit(message="Approved")
    repo.write(".gitattributes", "*.md diff=sections-text\n")
    return repo


def rows(repo, *arguments):
    return list(csv.DictReader(io.StringIO(repo.tool("log", *arguments, "--format", "csv"))))


def test_the_history_under_todays_settings(past):
    commits = past.json("check", "--history", "v1..HEAD")["commits"]
    assert [(c["subject"], [f["rule"] for file in c["files"] for f in file["findings"]]) for c in commits] == [
        ("Approved", ["removed"]),
        ("Drop", ["removed"]),
        ("Code", []),
        ("Shorten", []),
    ]
    output = " ".join(past.tool("check", "--history", "v1..HEAD").split())
    assert "removed 1 1 0 1 Of 4 commits, 3 changed a guarded document, and 1 would block." in output
    past.write(".gitdiff-sections/config.toml", 'protect = ["Fees"]\n[severity]\nremoved = "warning"')
    output = " ".join(past.tool("check", "--history", "HEAD").split())
    assert "protected 1 1 0 0 removed 0 0 1 1" in output


def test_the_trail(past):
    trail = rows(past, "--range", "v1..HEAD")
    assert ",".join(trail[0]) == "commit,date,author,path,clause,change,highlights,finding,reason"
    assert [list(row.values())[2:] for row in trail] == [
        ["Test", "b.md", "2 Cookies", "removed, 36 words", "", "removed: 2 Cookies was removed (36 words)", "'=No cookies | <b>now</b>"],
        ["Test", "a.md", "3 Audit", "removed, 17 words", "", "removed: 3 Audit was removed (17 words)", "not approved"],
        ["Test", "a.md", "2 Fees", "6% changed", "30 days → 10 days", "", ""],
    ]  # fmt: skip
    assert len(past.json("log", "--range", "v1..HEAD")["revisions"]) == 3
    assert "`=No cookies \\| <b>now</b>`" in past.tool("log", "--range", "v1..", "--format", "markdown")
    assert "&lt;b&gt;now" in past.tool("log", "--range", "v1..", "--format", "html")
    assert "Not approved: 3 Audit was removed" in past.tool("log", "--range", "v1..")


def test_one_document_across_a_rename_and_one_clause(past):
    past.commit({"a.md": None, "c.md": markdown(without("Audit"), Fees=FASTER)})
    assert [row["clause"] for row in rows(past, "--range", "v1..", "c.md")] == ["(the document)", "3 Audit", "2 Fees"]
    assert [row["highlights"] for row in rows(past, "--range", "v1..HEAD^", "a.md", "Fees")] == ["30 days → 10 days"]
    assert "no commit of v1.. has a file d.md" in past.tool("log", "--range", "v1..", "d.md", status=2)


def test_an_approval_that_came_later_on_the_branch(past):
    past.tool("accept", "a.md", "--range", "v1...HEAD", "--include", "*.md", "--reason", "Afterwards")
    past.commit()
    assert rows(past, "--range", "v1..", "a.md")[0]["reason"] == "Afterwards"


def test_a_later_removal_does_not_approve_an_earlier_one(past):
    past.commit({"a.md": markdown(Fees=FASTER)})
    past.stage({"a.md": markdown(without("Audit"), Fees=FASTER)})
    past.tool("accept", "--all", "--reason", "This time")
    past.commit()
    reasons = [row["reason"] for row in rows(past, "--range", "v1..", "a.md") if row["finding"]]
    assert reasons == ["This time", "not approved"]


def test_an_unreadable_version_has_a_row(past):
    past.commit({"a.md": b"\0\1"})
    [row] = rows(past, "--range", "HEAD^..")
    assert (row["change"], row["reason"]) == ("cannot be read", "not approved")


@pytest.mark.parametrize("strategy", ["ort", "ours"])
def test_a_merge_answers_only_for_what_it_did_itself(past, strategy):
    past.commit()
    past.git("switch", "-qc", "topic")
    past.commit({"a.md": markdown(without("Audit"), Fees=FASTER, Publicity=prose(5))}, "Theirs")
    past.git("switch", "-q", "main")
    past.commit({"a.md": markdown(without("Audit"))}, "Ours")
    past.git("merge", "-q", "-s", strategy, "-m", "Merge", "topic")
    revisions = past.json("log", "--range", "HEAD^^..")["revisions"]
    own = [revision["findings"][0]["message"] for revision in revisions if revision["subject"] == "Merge"]
    assert own == (["6 Publicity was removed (36 words)"] if strategy == "ours" else [])
    assert len(revisions) == 2 + len(own)


def test_a_chapter_includes_its_subclauses(repo):
    def terms(*seeds):
        return (
            "# 1. Fees\n\n"
            + "".join(f"## Topic {seed}{seed}\n\n{prose(seed)}\n\n" for seed in seeds)
            + f"# 2. Law\n\n{prose(0)}"
        )

    for seeds, message in (("ab", "Add"), ("abc", "Extend"), ("ac", "Drop")):
        repo.commit({"a.md": terms(*seeds)}, message)
    assert [(row["clause"], row["reason"]) for row in rows(repo, "a.md", "Fees")] == [
        ("Topic bb", "not approved"),
        ("Topic cc", ""),
        ("1 Fees", ""),
        ("Topic aa", ""),
        ("Topic bb", ""),
    ]


def test_a_shallow_clone_has_no_trail(past):
    past.git("clone", "-q", "--depth=2", past.path.as_uri(), "../shallow")
    assert "--unshallow" in past.run("gitdiff-sections", "check", "--history", "HEAD", cwd="../shallow", status=2)
