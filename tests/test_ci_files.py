"""The shell steps of the GitHub action and of the GitLab job, run as their runners would run them."""

import os
import shutil
import sys
from pathlib import Path
from zipfile import ZipFile

import pymupdf
import pytest
import yaml

from gitdiff_sections.model.formats import KNOWN_SUFFIXES, file_type
from tests.conftest import ROOT, need
from tests.documents import CLAUSES, markdown, pdf, prose, without

STEPS = {
    step.get("name"): step
    for step in yaml.safe_load((ROOT / "action.yml").read_text(encoding="utf-8"))["runs"]["steps"]
}
JOB = yaml.safe_load((ROOT / "hooks/gitlab-ci.yml").read_text())["documents"]
# Keeps one comment in a file, as GitHub would.
FAKE_GH = """#!/bin/sh
echo "$*" >> "$RUNNER_TEMP/calls"
[ -z "$READ_ONLY" ] || exit 1
for last; do :; done
case "$*" in
  */pulls/7*) echo "legal"; echo "Removal approved" ;;
  *--paginate*) [ ! -e "$RUNNER_TEMP/comment" ] || echo 77 ;;
  *) cp "${last#body=@}" "$RUNNER_TEMP/comment" ;;
esac
"""


@pytest.fixture
def pull_request(repo):
    repo.commit({"a, b.pdf": pdf()})
    repo.git("switch", "-qc", "topic")
    repo.commit({"a, b.pdf": pdf(without("Audit"))})
    return repo


@pytest.fixture
def step(pull_request, tmp_path):
    (tmp_path / "gitdiff-sections").symlink_to(Path(sys.executable).parent.parent)
    pull_request.write("../fake/gh", FAKE_GH)
    (tmp_path / "fake/gh").chmod(0o755)
    runner = {
        "PATH": f"{tmp_path / 'fake'}{os.pathsep}{os.environ['PATH']}",
        "RUNNER_TEMP": str(tmp_path),
        "GITHUB_ACTIONS": "true",
        "GITHUB_ACTION_PATH": str(ROOT),
        "GITHUB_REPOSITORY": "owner/name",
        "GITHUB_STEP_SUMMARY": str(tmp_path / "summary"),
        "GITHUB_OUTPUT": str(tmp_path / "output"),
    }

    def run(name, status=0, **env):
        env = dict.fromkeys(STEPS[name].get("env", ()), "") | runner | env
        return pull_request.run(
            "bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", STEPS[name]["run"], env=env, status=status
        )

    return run


@pytest.mark.parametrize(
    ("overridden", "level", "verdict"), [("false", "error", "Blocked"), ("true", "warning", "Allowed by label")]
)
def test_the_review_step(step, tmp_path, overridden, level, verdict):
    log = step("Review", BASE="main", TIP="topic", OVERRIDDEN=overridden)
    assert log.startswith(f"::{level} file=a%2C b.pdf,title=removed::3 Audit was removed")
    assert f"**{verdict}: 1 error" in (tmp_path / "summary").read_text(encoding="utf-8")
    assert (tmp_path / "output").read_text() == f"blocked={str(level == 'error').lower()}\n"
    assert "inspect the records" in (tmp_path / "gitdiff-sections-report/changes.html").read_text(encoding="utf-8")


def test_the_action_fails_rather_than_compare_nothing(step):
    assert "no commit to compare with" in step("Review", BASE="0" * 40, TIP="topic", status=2)
    assert "no revision" in step("Review", RANGE="gone...topic", status=2)
    assert "::error::" in step("Verdict", status=1)


def test_one_comment_is_kept_up_to_date(step, tmp_path):
    step("Review", BASE="main", TIP="topic")
    step("Comment", NUMBER="5")
    step("Comment", NUMBER="5")
    writes = [line.split()[3:5] for line in (tmp_path / "calls").read_text().splitlines() if "--method" in line]
    assert writes == [["POST", "repos/owner/name/issues/5/comments"], ["PATCH", "repos/owner/name/issues/comments/77"]]
    assert "3 Audit" in (tmp_path / "comment").read_text(encoding="utf-8")
    assert step("Comment", NUMBER="5", READ_ONLY="1").startswith("::warning::")


def test_a_file_name_cannot_forge_an_annotation(step, pull_request):
    pull_request.commit({"x\n::error::forged ##[error].pdf": b"junk"})
    log = step("Review", BASE="topic^", TIP="topic", OVERRIDDEN="true")
    commands, _, text = log.partition("::stop-commands::")
    assert commands.count("\n") == 1 and "##[" not in commands
    assert text.endswith(f"::{text.split()[0]}::\n")


def test_the_action_attaches_both_redlines(step, tmp_path):
    step("Review", BASE="main", TIP="topic")
    assert sorted(file.suffix for file in tmp_path.glob("**/redlines/*")) == [".docx", ".pdf"]


def test_github_gets_no_more_annotations_than_it_shows(step, pull_request):
    pull_request.commit({"many.pdf": pdf({f"Topic {n}": prose(n, 1) for n in range(14)})})
    pull_request.commit({"many.pdf": pdf({"Topic 0": prose(0, 1)})})
    errors = [line for line in step("Review", BASE="topic^", TIP="topic").splitlines() if line.startswith("::error")]
    assert len(errors) == 10 and "4 more errors" in errors[-1]


@pytest.mark.parametrize(("number", "blocked"), [(7, "false"), (8, "true")])
def test_the_merge_queue_honours_the_label_of_its_pull_request(step, tmp_path, number, blocked):
    queue = f"refs/heads/gh-readonly-queue/main/pr-{number}-0123abc"
    step("Review", BASE="main", TIP="topic", LABEL="removal approved", QUEUE_REF=queue)
    assert (tmp_path / "output").read_text() == f"blocked={blocked}\n"
    assert "merge_group" in yaml.safe_load((ROOT / "hooks/github-workflow.yml").read_text())[True]  # YAML's "on"


def test_a_forced_push_answers_for_what_it_discards(step):
    assert "Audit was removed" not in step("Review", BASE="topic", TIP="main")
    assert "Audit was added" in step("Review", BASE="topic", TIP="main", FORCED="true")


@pytest.fixture
def protected_since(repo):
    """The branch edits a clause that main has protected since the branch left it. Gives the merge base."""
    repo.commit({"a.pdf": pdf()})
    fork = repo.git("rev-parse", "HEAD").strip()
    repo.commit({".gitdiff-sections/config.toml": 'protect = ["Fees"]'})
    repo.git("remote", "add", "origin", ".")
    repo.git("fetch", "-q", "origin")
    repo.git("switch", "-qc", "late", fork)
    repo.commit({"a.pdf": pdf(Fees=CLAUSES["Fees"].replace("30", "90"))})
    return fork


def test_the_action_judges_by_the_tip_of_the_base(step, protected_since):
    assert "title=protected" in step("Review", BASE=protected_since, BASE_BRANCH="topic", TIP="late")


@pytest.mark.parametrize("variable", ["CI_MERGE_REQUEST_TARGET_BRANCH_SHA", "CI_MERGE_REQUEST_TARGET_BRANCH_NAME"])
def test_the_gitlab_job_judges_by_the_tip_of_the_target(repo, protected_since, variable):
    env = {"CI_MERGE_REQUEST_DIFF_BASE_SHA": protected_since, "CI_COMMIT_SHA": "late", variable: "main"}
    env["OVERRIDE_LABEL"] = JOB["variables"]["OVERRIDE_LABEL"]
    assert "is protected" in repo.run("bash", "-ec", "\n".join(JOB["script"]), env=env, status=1)


def test_actionlint(repo):
    shutil.copy(ROOT / "action.yml", repo.path)
    workflow = (ROOT / "hooks/github-workflow.yml").read_text()
    repo.write(".github/workflows/documents.yml", workflow.replace("OWNER/gitdiff-sections@COMMIT", "./"))
    shutil.copy(ROOT / ".github/workflows/ci.yml", repo.path / ".github/workflows")
    assert repo.run(need("actionlint")) == ""


@pytest.mark.parametrize(
    ("label", "labels", "status"), [("approved", "legal", 1), ("approved", "legal,approved", 0), ("", "", 1)]
)
def test_the_gitlab_job(pull_request, label, labels, status):
    env = {"CI_MERGE_REQUEST_DIFF_BASE_SHA": "main", "CI_COMMIT_SHA": "topic", "CI_MERGE_REQUEST_LABELS": labels}
    env["OVERRIDE_LABEL"] = label
    assert "3 Audit was removed" in pull_request.run("bash", "-ec", "\n".join(JOB["script"]), env=env, status=status)
    assert (pull_request.path / "changes.html").stat().st_size


@pytest.fixture
def machine(tmp_path):
    """Gives a PATH with git, the shell and these stand-ins, and so with no real package manager."""

    def with_programs(**scripts):
        (folder := tmp_path / "machine").mkdir()
        for name in ("bash", "git", "sh"):
            (folder / name).symlink_to(shutil.which(name))
        for name, script in scripts.items():
            (file := folder / name.replace("_", "-")).write_text(f"#!/bin/sh\n{script}\n")
            file.chmod(0o755)
        return str(folder)

    return with_programs


@pytest.mark.parametrize(("system", "scripts"), [("Linux", "bin"), ("Windows", "Scripts")])
def test_python_finds_its_library_on_any_runner(step, pull_request, tmp_path, system, scripts):
    for file in ("cache/x64/bin/python", f"temp/gitdiff-sections/{scripts}/python"):
        pull_request.write(f"../{file}", '#!/bin/sh\necho "$LD_LIBRARY_PATH"\n')
        (tmp_path / file).chmod(0o755)
    env = {"PYTHON": f"{tmp_path}/cache/x64/bin/python", "RUNNER_TEMP": f"{tmp_path}/temp", "RUNNER_OS": system}
    path = f"{tmp_path}/cache/x64/lib:/own\n"
    assert step("Install", LD_LIBRARY_PATH="/own", **env) == 2 * path
    assert step("Review", RANGE="main...topic", LD_LIBRARY_PATH="/own", status=2, **env) == path


@pytest.mark.parametrize(
    ("system", "programs", "said"),
    [
        ("Linux", {"id": "echo 0", "apt_get": 'echo "$*"'}, "tesseract-ocr-nld"),
        ("Linux", {"id": "echo 1001", "sudo": 'echo "$*"'}, "-n apt-get install"),
        ("Linux", {"id": "echo 1001"}, "::warning::Tesseract could not be installed"),
        ("macOS", {"brew": 'echo "$*"'}, "tesseract-lang"),
        ("Windows", {"choco": 'echo "$*"'}, "tesseract"),
    ],
)
def test_the_action_installs_tesseract_where_it_can(step, machine, tmp_path, system, programs, said):
    env = {"PATH": machine(**programs), "RUNNER_OS": system, "GITHUB_PATH": str(tmp_path / "path")}
    assert said in step("Install Tesseract", **env)


def test_the_action_leaves_a_runner_that_has_tesseract_alone(step, machine):
    assert step("Install Tesseract", PATH=machine(tesseract=""), RUNNER_OS="Linux") == ""


@pytest.mark.parametrize("ending", [ending for ending in KNOWN_SUFFIXES if file_type(f"a{ending}").is_converted])
def test_ci_installs_libreoffice_only_for_a_repository_that_needs_it(step, pull_request, machine, ending):
    env = {"PATH": machine(id="echo 0", apt_get='echo "$*"', pip="")}

    def said():
        job = pull_request.run("bash", "-ec", "\n".join(JOB["before_script"]), env=env)
        return ["libreoffice-writer" in own for own in (step("Install LibreOffice", RUNNER_OS="Linux", **env), job)]

    assert said() == [False, False]
    pull_request.commit({f"rules/Bylaws{ending.upper()}": "text"})
    assert said() == [True, True]


def test_an_unreadable_file_blocks_and_costs_no_other_its_review(step, pull_request, tmp_path):
    pull_request.commit({"Terms: 2026.md": markdown(), "broken.pdf": pdf()})
    pull_request.commit({"Terms: 2026.md": markdown(without("Fees")), "broken.pdf": b"junk"})
    assert "broken.pdf cannot be read" in step("Review", BASE="topic^", TIP="topic")
    assert (tmp_path / "output").read_text() == "blocked=true\n"
    assert "Fees" in (tmp_path / "summary").read_text(encoding="utf-8")
    assert {file.stem for file in tmp_path.glob("**/redlines/*")} == {"Terms_ 2026.redline"}


def test_the_redlines_of_the_action_hold_no_comment(step, pull_request, tmp_path):
    pull_request.commit({"terms.md": markdown()})
    pull_request.commit({"terms.md": markdown(Fees=CLAUSES["Fees"].replace("30", "10") + " <!-- settle at twenty -->")})
    step("Review", BASE="topic^", TIP="topic")
    redlines = tmp_path / "gitdiff-sections-report/redlines"
    assert not any("twenty" in page.get_text() for page in pymupdf.open(redlines / "terms.redline.pdf"))
    with ZipFile(redlines / "terms.redline.docx") as word:
        assert not any(b"twenty" in word.read(part) for part in word.namelist())


@pytest.mark.parametrize(("apt", "said"), [('echo "$*"', "git-lfs tesseract-ocr"), ("exit 100", "could not be")])
def test_the_gitlab_job_installs_what_it_needs_or_goes_on(repo, machine, apt, said):
    env = {"PATH": machine(apt_get=apt, pip="")}
    assert said in repo.run("bash", "-ec", "\n".join(JOB["before_script"]), env=env)


def test_the_gitlab_job_reads_both_versions_from_git_lfs(repo, machine):
    need("git-lfs")
    repo.git("lfs", "install", "--local")
    repo.commit({".gitattributes": "*.pdf filter=lfs -text\n", "a.pdf": pdf()})
    repo.commit({"a.pdf": pdf(Fees=CLAUSES["Fees"].replace("30", "10"))})
    repo.git("clone", "-q", repo.path.as_uri(), "../runner")
    env = {"CI_MERGE_REQUEST_DIFF_BASE_SHA": "HEAD^", "CI_COMMIT_SHA": "HEAD", "GIT_LFS_SKIP_SMUDGE": "1"}
    env["PATH"] = f"{machine(apt_get='', pip='')}{os.pathsep}{os.environ['PATH']}"
    script = "\n".join([*JOB["before_script"], *JOB["script"]])
    assert "Passed" in repo.run("bash", "-ec", script, env=env, cwd="../runner")
