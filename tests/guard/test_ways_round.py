"""Ordinary git habits must not switch the guard off, nor keep approved work out."""

import pytest

from tests.conftest import need
from tests.documents import CLAUSES, markdown, pdf, without

CONFIG = ".gitdiff-sections/config.toml"
RANGE = ("--range", "main...HEAD")
CUT = markdown(without("Audit"))
LEFT = [("left-guard", "error")]


@pytest.fixture
def policies(repo):
    repo.write("policies/tos.md", markdown())
    repo.tool("install", "policies/", "*.pdf")
    repo.commit({"msa.pdf": pdf(), "docs/keep": "", "CHANGELOG.md": "# Changes\n\nNone yet.\n"})
    return repo


def append(repo, line):
    repo.stage({".gitattributes": (repo.path / ".gitattributes").read_text() + line + "\n"})


def problems(repo):
    return [check["message"] for check in repo.json("doctor")["checks"] if check["level"] == "problem"]


@pytest.mark.parametrize(
    ("rules", "edit", "rule"),
    [
        ({CONFIG: 'include = ["*.md"]\nprotect = ["Fees"]'}, markdown().replace("30", "90"), "protected"),
        ({".gitattributes": "*.md diff=sections-text\n"}, CUT, "removed"),
    ],
)
def test_a_branch_that_is_older_than_the_rules_answers_to_them(repo, rules, edit, rule):
    repo.commit({"a.md": markdown()})
    repo.git("branch", "topic")
    repo.commit(rules)
    repo.git("switch", "-q", "topic")
    repo.commit({"a.md": edit})
    report = repo.json("check", *RANGE, status=1)
    assert [finding["rule"] for finding in report["files"][0]["findings"]] == [rule] and report["notes"] == []


def test_moving_a_document_out_of_the_guard(policies):
    policies.git("mv", "policies/tos.md", "docs/")
    assert policies.findings(status=1) == LEFT
    assert problems(policies) == ["Moved to where nothing guards it: policies/tos.md → docs/tos.md."]
    policies.commit()
    assert len(problems(policies)) == 1
    policies.paste(policies.tool("check", "--range", "HEAD^...HEAD", status=1).splitlines()[-1])
    policies.commit()
    assert policies.findings("--range", "HEAD~2...HEAD") == [("left-guard", "accepted")]
    assert problems(policies) == []


@pytest.mark.parametrize(
    "cover", [{"docs/.gitattributes": "*.md diff=sections-text"}, {CONFIG: 'include = ["docs/**"]'}]
)
def test_the_guard_may_move_with_the_document(policies, cover):
    policies.commit({CONFIG: ""})
    policies.git("mv", "policies/tos.md", "docs/")
    policies.stage(cover)
    assert policies.findings() == []


def test_moving_it_to_an_excluded_folder(policies):
    policies.commit({CONFIG: 'exclude = ["policies/drafts/**"]', "policies/drafts/keep": ""})
    policies.git("mv", "policies/tos.md", "policies/drafts/")
    assert policies.findings(status=1) == LEFT


@pytest.mark.parametrize(
    ("line", "cause"), [("*.pdf binary", "`binary`"), ("*.pdf diff=pdftotext", "`diff=pdftotext`")]
)
def test_a_later_attribute(policies, line, cause):
    append(policies, line)
    assert policies.findings(status=1) == LEFT
    [problem] = problems(policies)
    assert "msa.pdf" in problem and cause in problem
    policies.tool("install")
    policies.stage({})
    assert policies.findings() == [] and problems(policies) == []


def test_git_lfs_after_install(policies):
    need("git-lfs")
    policies.git("lfs", "install", "--local")
    policies.git("lfs", "track", "*.pdf")
    policies.git("add", "--renormalize", ".")
    assert policies.findings(status=1) == LEFT
    assert "Git LFS" in problems(policies)[0]
    policies.tool("install")
    policies.stage({})
    assert policies.findings() == [] and problems(policies) == []


def test_an_override_does_not_matter_for_what_the_settings_name(policies):
    policies.commit({CONFIG: 'include = ["*.pdf"]'})
    append(policies, "*.pdf binary")
    assert policies.findings() == []


def test_the_end_of_the_default_for_pdfs_warns(repo):
    repo.commit({"msa.pdf": pdf()})
    repo.stage({".gitattributes": "*.md diff=sections-text\n"})
    assert repo.findings() == [("left-guard", "warning")]


@pytest.mark.parametrize(("home", "finding"), [("CHANGELOG.md", "removed"), ("policies/audit.md", "moved-out")])
def test_text_that_moves_to_an_unguarded_file_is_removed(policies, home, finding):
    policies.stage({"policies/tos.md": CUT, home: f"# Changes\n\nNone yet.\n\n## Audit\n\n{CLAUSES['Audit']}\n"})
    assert [rule for rule, _ in policies.findings(status=int(finding == "removed"))] == [finding]


@pytest.mark.parametrize("rules", [{CONFIG: 'include = ["*.md"]'}, {".gitattributes": "*.md diff=sections-text\n"}])
def test_an_offline_partial_clone_fails(repo, rules):
    repo.commit({"a.md": markdown(), **rules})
    repo.commit({"a.md": CUT})
    repo.git("config", "uploadpack.allowFilter", "true")
    repo.git("clone", "-q", "--filter=blob:none", "--no-checkout", repo.path.as_uri(), "../partial")
    repo.git("remote", "set-url", "origin", "../nowhere", cwd="../partial")
    output = repo.run("gitdiff-sections", "check", "--range", "HEAD^...HEAD", cwd="../partial", status=2)
    assert f"git cannot read {next(iter(rules))}" in output


@pytest.mark.parametrize("index", ["--sparse-index", "--no-sparse-index"])
def test_a_sparse_checkout(repo, index):
    repo.commit({"legal/.gitattributes": "*.md diff=sections-text\n", "legal/a.md": markdown(), "src/code.py": ""})
    repo.git("switch", "-qc", "topic")
    repo.commit({"legal/a.md": CUT})
    repo.git("sparse-checkout", "set", "--cone", index, "src")
    assert repo.findings(*RANGE, status=1) == [("removed", "error")]
    repo.tool("accept", "legal/a.md", *RANGE, "--reason", "Agreed")
    repo.git("commit", "-qm", "Approve")
    assert repo.findings(*RANGE) == [("removed", "accepted")]


def test_a_clean_and_smudge_filter(repo):
    for step in ("clean", "smudge"):
        repo.git("config", f"filter.secret.{step}", "tr a-zA-Z n-za-mN-ZA-M")
    attributes = "* filter=secret\n.gitattributes !filter\n"
    repo.commit({".gitattributes": attributes, CONFIG: 'include = ["*.md"]', "a.md": markdown()})
    assert "Audit" not in repo.git("cat-file", "blob", "HEAD:a.md")
    repo.stage({"a.md": CUT})
    assert "3 Audit was removed" in repo.tool("check", status=1)
    repo.tool("accept", "--all", "--reason", "Agreed")
    assert repo.findings() == [("removed", "accepted")]
