import json
from pathlib import Path

import pytest

from gitdiff_sections.guard.settings import parse_settings
from tests.documents import CLAUSES, markdown, prose, without

STORED = Path(__file__).parents[1] / "stored"
RANGE = ("--range", "main...HEAD")
ACCEPTED = [("removed", "accepted")]


@pytest.fixture
def branch(repo):
    repo.commit({".gitattributes": "*.md diff=sections-text\n", "msa.md": markdown()})
    repo.git("switch", "-qc", "topic")
    return repo


def accept(repo, *what):
    return repo.tool("accept", *(what or ["--all"]), "--reason", "Agreed with counsel")


@pytest.mark.parametrize("name", ["msa.md", "-it's $(touch x) `y`.md"])
def test_the_printed_command_can_be_pasted_from_any_folder(branch, name):
    branch.commit({name: markdown(), "sub/keep": ""})
    branch.stage({name: markdown(without("Audit"))})
    command = branch.tool("check", status=1).splitlines()[-1]
    assert "must say why" in branch.run(command, shell=True, status=2)
    branch.paste(command, cwd="sub")
    assert branch.findings() == ACCEPTED
    assert not (branch.path / "sub/x").exists()


def test_a_record_holds_no_body_text(branch):
    branch.stage({"msa.md": markdown(without("Audit"))})
    accept(branch, "msa.md", "aud")
    [file] = (branch.path / ".gitdiff-sections/accepted").iterdir()
    record = json.loads(file.read_bytes())
    assert [record[key] for key in ("format_version", "path", "rule", "heading", "reason")] == [
        1,
        "msa.md",
        "removed",
        "3 Audit",
        "Agreed with counsel",
    ]
    assert "inspect" not in file.read_text()


def test_only_the_named_section_is_approved(branch):
    branch.stage({"msa.md": markdown(without("Indemnity", "Insurance"))})
    assert "fits several" in branch.tool("accept", "msa.md", "In", "--reason", "x", status=2)
    assert "not among" in branch.tool("accept", "msa.md", "9", "--reason", "x", status=2)
    assert "must say why" in branch.tool("accept", "msa.md", "--reason", " ", status=2)
    accept(branch, "msa.md", "4")
    assert branch.findings(status=1) == [("removed", "accepted"), ("removed", "error")]


def test_an_approval_that_is_not_staged_does_not_count(branch):
    branch.stage({"msa.md": markdown(without("Audit"))})
    accept(branch)
    branch.git("reset", "-q", "--", ".gitdiff-sections")
    assert branch.findings(status=1) == [("removed", "error")]


def test_an_approval_survives_more_commits_and_a_squash(branch):
    renamed = {"Preface": prose(1)} | {title.replace("Audit", "Inspection"): body for title, body in CLAUSES.items()}
    branch.commit({"msa.md": markdown(renamed)})
    branch.stage({"msa.md": markdown(without("Inspection", clauses=renamed))})
    accept(branch)
    branch.commit()
    branch.commit({"msa.md": markdown(without("Audit"), Fees=CLAUSES["Fees"] + " Now.")})
    assert branch.findings(*RANGE) == ACCEPTED
    branch.git("switch", "-q", "main")
    branch.git("merge", "--squash", "topic")
    assert branch.findings() == ACCEPTED
    branch.commit()
    assert branch.findings("--range", "HEAD^...HEAD") == ACCEPTED
    assert "Reason: `Agreed with counsel`" in branch.tool("diff", "HEAD^", "--format", "markdown")


def test_an_old_approval_excuses_nothing_later(branch):
    branch.stage({"msa.md": markdown(without("Audit"))})
    accept(branch)
    branch.commit()
    branch.commit({"msa.md": markdown()})
    branch.stage({"msa.md": markdown(without("Audit"))})
    assert branch.findings(status=1) == [("removed", "error")]
    [record] = (branch.path / ".gitdiff-sections/accepted").iterdir()
    branch.git("mv", str(record), str(record.with_name("renamed.json")))
    assert branch.findings(status=1) == [("removed", "error")]
    branch.git("mv", str(record.with_name("renamed.json")), str(record))
    accept(branch)
    assert branch.findings() == ACCEPTED


def test_cutting_more_from_an_approved_section_blocks_again(branch):
    branch.stage({"msa.md": markdown(Audit="The Customer may inspect the records.")})
    accept(branch)
    assert branch.findings() == [("heavily-changed", "accepted")]
    branch.stage({"msa.md": markdown(Audit="The Customer may inspect.")})
    assert branch.findings(status=1) == [("heavily-changed", "error")]


def test_an_approval_does_not_stretch_to_a_namesake(branch):
    def cover(*skipped):
        return "".join(
            f"# {name}\n\n{prose(name)}\n\n" + f"## Limits\n\n{prose(name * 2)}\n\n" * (name not in skipped)
            for name in ("Fire", "Flood")
        )

    branch.commit({"msa.md": cover()})
    branch.stage({"msa.md": cover("Fire")})
    accept(branch)
    branch.stage({"msa.md": cover("Fire", "Flood")})
    assert branch.findings(status=1) == [("removed", "accepted"), ("removed", "error")]


def test_an_unreadable_file_is_approved_by_its_content(branch):
    branch.stage({"msa.md": b"\0\1"})
    accept(branch, "msa.md")
    assert branch.findings() == [("unreadable", "accepted")]
    branch.stage({"msa.md": b"\0\2"})
    assert branch.findings(status=1) == [("unreadable", "error")]


def test_a_committed_removal_is_approved_by_range(branch):
    branch.commit({"msa.md": markdown(Audit=prose(1))})
    branch.commit({"msa.md": None})
    assert "give --range" in branch.tool("accept", "--all", "--reason", "x", status=2)
    branch.paste(branch.tool("check", *RANGE, status=1).splitlines()[-1])
    branch.commit()
    assert branch.findings(*RANGE) == ACCEPTED


@pytest.mark.parametrize(
    "record", ["{", "[]", '{"format_version": 2}', '{"path": "msa.md", "rule": "removed", "heading": "", "reason": ""}']
)
def test_a_broken_record_is_named_and_excuses_nothing(branch, record):
    branch.stage({"msa.md": markdown(without("Audit")), ".gitdiff-sections/accepted/x.json": record})
    assert "x.json was ignored" in branch.tool("check", status=1)


@pytest.mark.parametrize(
    ("sample", "content", "rule"),
    [
        ("removed", markdown(without("Audit")), "removed"),
        ("result", markdown(Audit="The Customer may inspect."), "heavily-changed"),
        ("sketch", markdown(Audit="The Customer may inspect the ledger."), "heavily-changed"),
        ("whole-file", None, "removed"),
        ("unreadable", b"\0\1", "unreadable"),
    ],
    ids=["removed", "result", "sketch", "whole-file", "unreadable"],
)
def test_approvals_of_format_1_still_count(branch, sample, content, rule):
    branch.stage(
        {"msa.md": content, ".gitdiff-sections/accepted/a.json": (STORED / f"approval-1-{sample}.json").read_bytes()}
    )
    assert branch.findings() == [(rule, "accepted")]


def test_settings_of_format_1_still_open_whole():
    settings = parse_settings((STORED / "config-1.toml").read_bytes())
    assert (settings.include, settings.exclude, settings.series) == (
        ("policies/**",),
        ("policies/drafts/**",),
        ("contracts/msa-v*.pdf",),
    )
    assert (settings.protect, settings.max_lost, settings.max_removed_words) == (("Limitation of Liability",), 0.4, 30)
    assert (settings.severity["added"], settings.severity["moved-out"], settings.severity["removed"]) == (
        "off",
        "error",
        "error",
    )


def test_an_approval_does_not_cover_another_figure(branch):
    branch.commit({".gitdiff-sections/config.toml": 'protect = ["Fees"]'})
    branch.stage({"msa.md": markdown().replace("4%", "1.5%")})
    accept(branch)
    branch.stage({"msa.md": markdown().replace("4%", "15%")})
    assert branch.findings(status=1) == [("protected", "error")]


def test_an_approval_outlives_retitling_renumbering_and_renames(branch):
    branch.commit({"msa.md": None, "b.md": markdown()})
    branch.stage({"b.md": markdown(Audit="The Customer may inspect, see Section 5.")})
    accept(branch)
    branch.commit()
    later = markdown(without("Scope"), Audit="The Customer may inspect, see Section 4.", Scope=CLAUSES["Scope"])
    branch.commit({"b.md": None, "c.md": later.replace("Audit", "Inspection")})
    assert branch.findings(*RANGE) == [("heavily-changed", "accepted")]


def test_the_number_of_an_untitled_clause_is_not_its_identity(branch):
    def clauses(*seeds):
        return "# 1. Terms\n\n" + "".join(f"1.{n} {prose(seed)}\n\n" for n, seed in enumerate(seeds, 1))

    branch.commit({"msa.md": clauses(1, 2, 3, 4)})
    branch.commit({"msa.md": clauses(1, 9, 2, 3, 4)})
    branch.stage({"msa.md": clauses(1, 2, 3, 4)})
    accept(branch)
    branch.commit({"msa.md": clauses(1, 3, 4)})
    assert branch.findings("--range", "HEAD~2...HEAD", status=1) == [("removed", "error")]


def test_a_protected_chapter_with_no_text_of_its_own_can_be_approved(branch):
    chapter = f"# Liability\n\n## Cap\n\n{prose(1)}\n\n"
    rest = f"# Other\n\n{prose(2)}\n"
    branch.commit({".gitdiff-sections/config.toml": 'protect = ["Liability"]', "msa.md": chapter + rest})
    branch.stage({"msa.md": rest})
    accept(branch)
    assert {outcome for _, outcome in branch.findings()} == {"accepted"}


@pytest.mark.parametrize("at_once", [True, False])
def test_two_identical_sections_can_both_be_approved(repo, at_once):
    form = "## Signature\n\nSigned for the party by its director.\n\n"
    repo.tool("install", "*.md")
    buyer, seller = (f"# {party}\n\n{prose(party)}\n\n" for party in ("Buyer", "Seller"))
    repo.commit({"a.md": buyer + form + seller + form})
    if not at_once:
        repo.stage({"a.md": buyer + form + seller})
        repo.tool("accept", "--all", "--reason", "Signed online")
    repo.stage({"a.md": buyer + seller})
    assert ("removed", "error") in repo.findings(status=1)
    repo.tool("accept", "--all", "--reason", "Signed online")
    assert repo.findings() == [("removed", "accepted")] * 2


def test_a_range_says_that_staged_approvals_await_their_commit(branch):
    branch.commit({"msa.md": markdown(without("Audit"))})
    assert "staged approvals" not in branch.tool("check", *RANGE, status=1)
    accept(branch, "--all", *RANGE)
    assert "only once they are committed" in branch.tool("check", *RANGE, status=1)


def test_a_path_that_is_not_blocked_is_told_which_are(branch):
    branch.commit({"legal/nda.md": markdown()})
    branch.stage({"legal/nda.md": markdown(without("Audit"))})
    output = branch.tool("accept", "legal", "--reason", "Agreed", status=2)
    assert "legal is not among the blocked documents: legal/nda.md" in output


def test_a_committed_deletion_is_pointed_to_the_range(branch):
    branch.commit({"msa.md": None})
    assert "give --range" in branch.tool("accept", "msa.md", "--reason", "Agreed", status=2)
    assert "give --range" not in branch.tool("accept", "typo.md", *RANGE, "--reason", "Agreed", status=2)
