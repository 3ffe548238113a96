"""The trail says who committed an approval, and in which merge it arrived."""

import csv
import io

import pytest

from tests.documents import markdown, without


def by(author, committer=None):
    return {"GIT_AUTHOR_NAME": author, "GIT_COMMITTER_NAME": committer or author}


@pytest.fixture
def topic(repo):
    """Ana drops a clause, Ben approves that afterwards, and the branch goes on. Main is checked out."""
    repo.commit({"a.md": markdown(), ".gitattributes": "*.md diff=sections-text\n"}, "Add")
    repo.git("switch", "-qc", "topic")
    repo.stage({"a.md": markdown(without("Audit"))})
    repo.git("commit", "-qm", "Drop", env=by("Ana"))
    repo.tool("accept", "--all", "--range", "main...HEAD", "--reason", "Agreed")
    repo.git("commit", "-qm", "Approve", env=by("Ben"))
    repo.commit({"code.py": "pass"}, "Code")
    repo.git("switch", "-q", "main")
    return repo


def arrivals(repo, commits="HEAD"):
    """The same in the trail and in the history of the clause."""
    found = []
    for clause in ((), ("a.md", "Audit")):
        revisions = repo.json("log", "--range", commits, *clause)["revisions"]
        approvals = [approval for revision in revisions for approval in revision["approvals"]]
        merges = [own["merge"] and (own["merge"]["subject"], own["merge"]["author"]) for own in approvals]
        found.append(
            [(own["subject"], own["author"], own["committer"], merges[at]) for at, own in enumerate(approvals)]
        )
    assert found[0] == found[1]
    return found[0]


def merge(repo, branch, message, name="Dana"):
    repo.git("merge", "-q", "--no-ff", "-m", message, branch, env=by(name, "Server"))


def test_a_merge_is_named_in_every_format(topic):
    merge(topic, "topic", "Take it")
    topic.commit(message="Later")
    assert arrivals(topic) == [("Approve", "Ben", "Ben", ("Take it", "Dana"))]
    approval, merged = topic.git("rev-parse", "topic^", "HEAD^").split()
    for format in ("terminal", "markdown", "html"):
        said = " ".join(topic.tool("log", "--range", "HEAD", "--format", format).split())
        assert "ommitted by Ben on " in said and f"in {approval[:10]}; merged by Dana on " in said
        assert f"in {merged[:10]} (“Take it”)" in said
    row = next(csv.DictReader(io.StringIO(topic.tool("log", "--range", "HEAD", "--format", "csv"))))
    assert (row["author"], row["approval_author"], row["merge_author"]) == ("Ana", "Ben", "Dana")
    assert (row["approval_commit"].lstrip("'"), row["merge_commit"].lstrip("'")) == (approval, merged)


def test_the_merge_is_the_one_into_the_branch_that_was_asked_for(topic):
    topic.git("switch", "-qc", "release")
    merge(topic, "topic", "Into release")
    topic.git("switch", "-q", "main")
    topic.commit(message="Meanwhile")
    merge(topic, "release", "Into main", "Eve")
    assert [arrivals(topic, commits)[0][3] for commits in ("topic", "release", "main^..main")] == [
        None,
        ("Into release", "Dana"),
        ("Into main", "Eve"),
    ]


def test_a_fast_forward_and_a_later_merge_of_something_else_bring_nothing(topic):
    topic.git("merge", "-q", "--ff-only", "topic")
    topic.git("switch", "-qc", "other")
    topic.commit(message="Other")
    topic.git("switch", "-q", "main")
    merge(topic, "other", "Take the other")
    assert arrivals(topic) == [("Approve", "Ben", "Ben", None)]


def test_a_squash_is_itself_the_commit_of_the_approval(topic):
    topic.git("merge", "-q", "--squash", "topic")
    topic.git("commit", "-qm", "Drop (#12)", env=by("Ana", "Dana"))
    assert arrivals(topic) == [("Drop (#12)", "Ana", "Dana", None)]


def test_a_rebase_keeps_the_author_and_names_the_committer(topic):
    topic.commit(message="Meanwhile")
    topic.git("rebase", "-q", "main", "topic", env=by("Dana"))
    assert arrivals(topic) == [("Approve", "Ben", "Dana", None)]
    assert "Approval: written by Ben, committed by Dana on" in topic.tool("log", "a.md", "Audit")


def test_an_approval_that_a_merge_made_itself(topic):
    topic.commit(message="Meanwhile")
    topic.git("switch", "-qc", "other", "HEAD^")
    topic.commit({"code.py": "pass"})
    topic.git("switch", "-q", "main")
    topic.git("merge", "-q", "--no-commit", "other")
    topic.stage({"a.md": markdown(without("Audit"))})
    topic.tool("accept", "--all", "--reason", "Settled")
    topic.git("commit", "-qm", "Settle", env=by("Dana"))
    assert arrivals(topic) == [("Settle", "Dana", "Dana", None)]


def test_two_approvals_with_one_reason_keep_their_own_committers(repo):
    repo.commit({"a.md": markdown(), ".gitattributes": "*.md diff=sections-text\n"})
    repo.stage({"a.md": markdown(without("Audit", "Notices"))})
    repo.tool("accept", "a.md", "Notices", "--reason", "Agreed")
    repo.git("commit", "-qm", "Drop", env=by("Ana"))
    repo.tool("accept", "a.md", "Audit", "--range", "HEAD^...HEAD", "--reason", "Agreed")
    repo.git("commit", "-qm", "Approve", env=by("Ben"))
    revisions = repo.json("log", "--range", "HEAD^^..")["revisions"]
    assert [[own["committer"] for own in revision["approvals"]] for revision in revisions] == [["Ben"], ["Ana"]]
