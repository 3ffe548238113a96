"""`check --history` and `log --range`."""

import csv
import io

import pymupdf
import pytest

from tests.documents import CLAUSES, markdown, pdf, prose, without
from tests.private_matter import KINDS, revision, word
from tests.word_files import run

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
    assert ",".join(trail[0]).startswith("commit,date,author,path,clause,change,highlights,finding,reason,approval_")
    assert [list(row.values())[2:9] for row in trail] == [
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


def test_the_trail_of_one_clause_names_a_version_that_it_could_not_read(repo):
    for content in (pdf(), b"damaged", pdf(Fees=FASTER)):
        repo.commit({"a.pdf": content})
    clause, note = rows(repo, "--range", "HEAD^..", "a.pdf", "Fees")
    assert (clause["clause"], note["clause"]) == ("2 Fees", "(the document)")
    assert repo.git("rev-parse", "HEAD^")[:7] in note["change"]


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


@pytest.mark.parametrize("clause", [(), ("Audit",)])
def test_a_later_approval_counts_across_a_rename(past, clause):
    past.commit({"a.md": None, "c.md": markdown(without("Audit"), Fees=FASTER)})
    past.tool("accept", "c.md", "--range", "v1...HEAD", "--include", "*.md", "--reason", "Afterwards")
    past.commit()
    assert [row["reason"] for row in rows(past, "--range", "v1..", "c.md", *clause) if row["finding"]] == ["Afterwards"]


def test_a_later_approval_counts_for_a_file_that_was_renamed_and_then_deleted(past):
    past.git("tag", "v2")
    past.git("mv", "a.md", "c.md")
    past.commit()
    past.commit({"c.md": None})
    past.tool("accept", "--all", "--range", "v2...HEAD", "--include", "*.md", "--reason", "Withdrawn")
    past.commit()
    assert {row["reason"] for row in rows(past, "--range", "v2..") if row["finding"]} == {"Withdrawn"}


@pytest.mark.parametrize("clause", [(), ("Audit",)])
@pytest.mark.parametrize("afterwards", [True, False])
def test_one_approval_stands_for_one_removal(past, clause, afterwards):
    past.commit({"a.md": markdown(Fees=FASTER)}, "Restore")
    past.stage({"a.md": markdown(without("Audit"), Fees=FASTER)})
    if afterwards:
        past.commit()
    past.tool("accept", "--all", "--reason", "This time", *(["--range", "HEAD^...HEAD"] if afterwards else []))
    past.commit()
    reasons = [row["reason"] for row in rows(past, "--range", "v1..", "a.md", *clause) if row["finding"]]
    assert reasons == ["This time", "not approved"]


def test_a_clause_is_approved_later_though_its_commit_had_another_approval(repo):
    repo.commit({"a.md": markdown(), ".gitattributes": "*.md diff=sections-text\n"})
    repo.stage({"a.md": markdown(without("Audit", "Fees"))})
    repo.tool("accept", "a.md", "Fees", "--reason", "At once")
    repo.commit()
    repo.tool("accept", "--all", "--range", "HEAD^...HEAD", "--reason", "Afterwards")
    repo.commit()
    assert rows(repo, "a.md", "Audit")[0]["reason"] == "Afterwards"


def test_a_new_document_is_one_entry_for_people_and_a_row_a_clause_in_csv(past):
    for format in ("terminal", "markdown", "html"):
        folded = past.tool("log", "--range", "v1", "b.md", "--format", format)
        assert "added, 2 sections, 72 words" in folded and "Cookies" not in folded
        assert "Cookies" in past.tool("log", "--range", "v1", "b.md", "--format", format, "--full")
    assert [row["clause"] for row in rows(past, "--range", "v1", "b.md")] == ["1 Privacy", "2 Cookies"]


def test_what_is_set_aside_comes_and_goes_with_its_document(repo):
    repo.commit({"a.md": "---\ntitle: Terms\n---\n\n" + markdown()})
    repo.commit({"a.md": None})
    changes = [row["change"] for row in rows(repo, "a.md") if row["clause"] == "(the document)"]
    assert changes == ["front matter removed", "front matter added"]


def test_a_note_has_a_row_though_no_clause_changed(repo):
    terms = "# Terms\n\n## Rights\n\n{}\n\n{} Resale\n\n{}\n"
    repo.commit({"a.md": terms.format(prose(1), "##", prose(2))})
    repo.commit({"a.md": terms.format(prose(1), "###", prose(2))})
    [row] = rows(repo, "--range", "HEAD^..")
    assert row["change"] == "Resale was under Terms and is now under Rights."


def test_the_history_says_when_nothing_is_set_up(past):
    assert "Every PDF" not in past.tool("check", "--history", "HEAD")
    (past.path / ".gitattributes").unlink()
    assert "Every document but plain text and HTML" in past.tool("check", "--history", "HEAD")
    assert "Every PDF" not in past.tool("check", "--history", "HEAD", "--include", "*.md")


@pytest.fixture
def secretive(repo):
    """Each kind of private matter changes, and so does hidden text beside a tracked change."""
    for secret, days in (("cedarwood", "sixty"), ("zebrawood", "ninety")):
        files = {f"{at}.{kind.rpartition('.')[2]}": make(secret, days) for at, (kind, make) in enumerate(KINDS.items())}
        tracked = revision("ins", "Ann Nightjar", run(" And so on.")) if days == "ninety" else ""
        repo.commit({**files, "tracked.docx": word(days, run(f" Ask {secret}.", "<w:vanish/>") + tracked)})
    return repo


def test_a_trail_for_sending_holds_no_private_matter(secretive):
    assert "Ann Nightjar" in secretive.tool("log", "tracked.docx")
    for format in ("csv", "markdown", "html"):
        rows = secretive.tool("log", "--range", "HEAD", "--format", format).splitlines()
        assert [row for row in rows if "wood" in row or "Nightjar" in row] == []
        assert any("untracked-change" in row for row in rows)


def test_a_finding_in_the_trail_names_no_clause_of_an_attachment(repo):
    for meaning in ("all records of the customers", "only paper invoices"):
        file = pymupdf.open(
            stream=pdf({"Definitions": f'"Data" means {meaning}.', **CLAUSES, "Use": "Guard the Data."})
        )
        file.embfile_add("memo.md", f"## 1. Zebrawood\n\nGive up the Data.\n\n## 2. Other\n\n{prose(4)}\n".encode())
        repo.commit({"a.pdf": file.tobytes()})
    trail = repo.tool("log", "--range", "HEAD~1..HEAD", "--format", "csv")
    assert "it is used in 8 Use" in trail and "Zebrawood" not in trail
    assert "Zebrawood" in repo.tool("log", "--range", "HEAD~1..HEAD", "--format", "json")
