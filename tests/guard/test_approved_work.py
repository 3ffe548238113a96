"""Approved work gets through, and where it does not, the approvals are named."""

import pytest

from tests.documents import markdown, prose

RANGE = ("--range", "main...HEAD")
REWRITE = "An independent accountant may check the books twice in 12 months, and does not disturb the staf."
PARAGRAPHS = [prose(seed, 5) for seed in range(6)]


@pytest.fixture
def branch(repo):
    repo.commit({".gitattributes": "*.md diff=sections-text\n", "msa.md": cut()})
    repo.git("switch", "-qc", "topic")
    return repo


def cut(*gone, **changed):
    return markdown(Exit="\n\n".join(text for at, text in enumerate(PARAGRAPHS) if at not in gone), **changed)


def approve(repo, text, reason):
    repo.stage({"msa.md": text})
    repo.tool("accept", "--all", "--reason", reason)
    repo.commit()


@pytest.mark.parametrize(
    ("old", "new", "passes"),
    [
        ("staf", "staff", True),
        ("staf.", "staff. The Supplier pays for it.", True),
        ("12", "24", False),
        ("does not", "does", False),
        ("the books twice in", "in", False),
        ("An independent accountant", "Some other firm", False),
    ],
)
def test_a_typo_may_be_mended_after_an_approved_rewrite(branch, old, new, passes):
    approve(branch, cut(Audit=REWRITE), "Agreed in March")
    branch.commit({"msa.md": cut(Audit=REWRITE.replace(old, new))})
    assert "Agreed in March" in branch.tool("check", *RANGE, status=int(not passes))


def test_in_a_protected_clause_a_typo_needs_its_own_approval(branch):
    branch.git("switch", "-q", "main")
    branch.commit({".gitdiff-sections/config.toml": 'protect = ["Audit"]'})
    branch.git("switch", "-qC", "topic")
    approve(branch, cut(Audit=REWRITE), "Agreed in March")
    branch.commit({"msa.md": cut(Audit=REWRITE.replace("staf", "staff"))})
    assert "1 word came (“staff”)" in " ".join(branch.tool("check", *RANGE, status=1).split())


def test_a_range_shows_every_reason(branch):
    approve(branch, cut(0), "First cut")
    approve(branch, cut(0, 1), "Second cut")
    [finding] = branch.json("check", *RANGE)["files"][0]["findings"]
    assert finding["accepted"] == "First cut; Second cut"


def test_two_approved_edits_that_merge_cleanly_are_named(branch):
    approve(branch, cut(0), "Ours")
    branch.git("switch", "-qc", "other", "main")
    approve(branch, cut(4), "Theirs")
    branch.git("switch", "-q", "topic")
    branch.git("merge", "--no-commit", "other")
    at_the_merge = " ".join(branch.tool("check", status=1).split())
    assert "“Theirs”. Since then, 60 words went" in at_the_merge
    assert "before this change was approved too: “Ours”" in at_the_merge
    branch.commit()
    for view in (("check", *RANGE), ("diff", "main...HEAD", "--format", "markdown")):
        output = " ".join(branch.tool(*view, status=int(view[0] == "check")).split())
        assert "“Ours”" in output and f"“Theirs”. Since then, 60 words went (“{PARAGRAPHS[0][:20]}" in output
    branch.tool("accept", "--all", *RANGE, "--reason", "Both together")
    branch.commit()
    assert branch.json("check", *RANGE)["files"][0]["findings"][0]["accepted"].count(";") == 2


def test_the_same_outcome_in_another_section_is_not_approved(branch):
    approve(branch, cut(Audit="[Reserved]"), "Agreed")
    branch.commit({"msa.md": cut(Audit="[Reserved]", Indemnity="[Reserved]")})
    assert branch.findings(*RANGE, status=1) == [("heavily-changed", "accepted"), ("heavily-changed", "error")]


def test_a_2_is_not_b_2(branch):
    def terms(*gone):
        return "".join(
            f"# {part}. Part {part}\n\n"
            + "".join(
                f"## {n}. {title}\n\n{prose(part + title)}\n\n"
                for n, title in ((1, "Scope"), (2, "Fees"))
                if f"{part}.{n}" not in gone
            )
            for part in "AB"
        )

    branch.commit({"msa.md": terms()})
    branch.stage({"msa.md": terms("A.2", "B.2")})
    assert "accept msa.md A.2 B.2 " in branch.tool("check", status=1)
    assert "fits several" in branch.tool("accept", "msa.md", "2", "--reason", "Agreed", status=2)
    branch.tool("accept", "msa.md", "B.2", "--reason", "Agreed")
    assert branch.findings(status=1) == [("removed", "error"), ("removed", "accepted")]
    branch.stage({"msa.md": terms("A.2")})
    assert branch.findings(status=1) == [("removed", "error")]
