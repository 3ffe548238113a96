"""The driver, textconv and `diff`, through real git."""

import os

import pytest

from tests.conftest import need
from tests.documents import CLAUSES, Layout, markdown, pdf, prose, without

FASTER = CLAUSES["Fees"].replace("30", "10")


@pytest.fixture
def installed(repo):
    repo.run("gitdiff-sections", "install", "*.pdf", "*.md")
    repo.commit({"msa.pdf": pdf(), "terms.md": markdown()})
    return repo


def paths(report):
    return [(file["old_path"], file["new_path"]) for file in report["files"]]


def test_git_diff_shows_sections(installed):
    installed.write("msa.pdf", pdf(without("Audit"), Layout("sans-serif"), Fees=FASTER))
    output = installed.git("diff")
    assert output.startswith("msa.pdf   1 removed · 1 changed · 3 renumbered")
    assert "within [-30-]{+10+} days" in output
    assert "- 3 Audit   removed" in output
    assert "\x1b[" not in output


def test_added_deleted_renamed_and_mode_changed_files_each_get_a_line(installed):
    installed.git("mv", "msa.pdf", "renamed.pdf")
    (installed.path / "terms.md").chmod(0o755)
    installed.stage({"-é x.md": f"# New\n\n{prose(1)}"})
    output = installed.git("diff", "--cached")
    for expected in (
        "msa.pdf → renamed.pdf   same content",
        "mode changed from 100644 to 100755",
        "-é x.md   new file",
    ):
        assert expected in output
    installed.commit()
    installed.git("rm", "-q", "renamed.pdf")
    assert "renamed.pdf   deleted file" in installed.git("diff", "--cached")


def test_no_index_and_two_blobs(installed):
    installed.commit({"other.pdf": pdf(Fees=FASTER)})
    assert "{+10+}" in installed.git("diff", "--no-index", "msa.pdf", "other.pdf", status=1)
    assert "{+10+}" in installed.git("diff", "HEAD:msa.pdf", "HEAD:other.pdf")


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["terms.md"], "unresolved conflicts"),
        (["a.md", "terms.md", "0", "100644", "terms.md", "0", "100755", "b.md"], "a.md → b.md   same content"),
        (["lib.md", "terms.md", "0", "160000", "/dev/null", ".", "."], "was a submodule"),
        (["a.md", "missing", "0", "100644", "terms.md", "0", "100644"], "no such file"),
        ([], "is for git to call"),
    ],
)
def test_other_call_shapes(installed, arguments, expected):
    assert expected in installed.tool("driver", "--", *arguments)


def test_a_symbolic_link_is_not_parsed(installed):
    os.symlink("terms.md", installed.path / "link.pdf")  # noqa: PTH211
    installed.git("add", ".")
    assert "is now a symbolic link to terms.md" in installed.git("diff", "--cached")


def test_a_damaged_file_gets_one_line_and_the_diff_goes_on(installed):
    installed.write("msa.pdf", pdf()[:2000])
    installed.write("terms.md", markdown(Fees=FASTER))
    first, _, rest = installed.git("diff").partition("\n")
    assert (
        first
        == "msa.pdf   the new version cannot be read: the PDF is damaged: it was truncated, and its end is missing"
    )
    assert "{+10+}" in rest
    assert [file["status"] for file in installed.json("diff", status=2)["files"]] == ["unreadable", "modified"]


def test_rewrapping_gets_one_line(installed):
    installed.write("terms.md", markdown().replace(" the ", "\n*the* "))
    assert installed.git("diff").strip() == "terms.md   same text; only layout, wrapping or emphasis differs"


@pytest.mark.parametrize(
    ("options", "env", "coloured"),
    [
        (["-c", "color.ui=always"], {}, True),
        (["-c", "color.ui=always"], {"NO_COLOR": "1"}, False),
        ([], {"GIT_PAGER_IN_USE": "true", "TERM": "xterm"}, True),
        (["-c", "color.pager=false"], {"GIT_PAGER_IN_USE": "true", "TERM": "xterm"}, False),
    ],
)
def test_colour_follows_git(installed, options, env, coloured):
    installed.write("terms.md", markdown(Fees=FASTER))
    assert ("\x1b[" in installed.git(*options, "diff", env=env)) is coloured


def test_a_closed_pipe_is_quiet(installed):
    installed.write("terms.md", markdown(Fees=prose(1, 2000)))
    assert installed.run("git diff | head -n 1", shell=True).count("\n") == 1


def test_an_ascii_locale_and_a_repository_with_python_files(installed):
    installed.write("json.py", "raise SystemExit('imported from the repository')")
    installed.write("terms.md", markdown(Fees="Payé à l’échéance."))
    assert "échéance" in installed.git("diff", env={"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"})


def test_git_show_uses_textconv_and_names_the_section(installed):
    fees = f"{prose(1, 6)} {CLAUSES['Fees']}"
    installed.commit({"msa.pdf": pdf(Fees=fees)})
    installed.commit({"msa.pdf": pdf(layout=Layout("sans-serif", 10, 120), Fees=fees.replace("30", "10"))})
    lines = installed.git("show", "--format=").splitlines()
    assert [line.rpartition("@@ ")[2] for line in lines if line.startswith("@@")] == ["2 Fees"]
    assert [line for line in lines if line[:2] in ("- ", "+ ")] == [
        "-  Invoices are due within 30 days of receipt.",
        "+  Invoices are due within 10 days of receipt.",
    ]


def test_two_unreadable_versions_do_not_look_equal_in_the_log(installed):
    installed.commit({"msa.pdf": b"one"})
    installed.commit({"msa.pdf": b"two"})
    assert "+(this file cannot be read: it is not a PDF" in installed.git("log", "-p", "-1")


def test_diff_selects_as_git_does(installed, monkeypatch):
    installed.git("switch", "-qc", "topic")
    installed.commit({"terms.md": markdown(Fees=FASTER), "code.py": "pass"})
    installed.git("switch", "-q", "main")
    installed.commit({"sub/new.md": f"# New\n\n{prose(1)}"})
    installed.stage({"msa.pdf": pdf(Fees=FASTER)})
    installed.write("sub/new.md", f"# New\n\n{prose(2)}")
    terms, msa, new = (("terms.md",) * 2, ("msa.pdf",) * 2, ("sub/new.md",) * 2)
    assert paths(installed.json("diff")) == [new]
    assert paths(installed.json("diff", "--staged")) == [msa]
    assert paths(installed.json("diff", "HEAD")) == [msa, new]
    assert paths(installed.json("diff", "HEAD", "msa.pdf")) == [msa]
    assert paths(installed.json("diff", "main...topic")) == [terms]
    assert (
        paths(installed.json("diff", "main..topic"))
        == paths(installed.json("diff", "main", "topic"))
        == [("sub/new.md", None), terms]
    )
    monkeypatch.chdir("sub")
    assert paths(installed.json("diff", "HEAD", "--", ".")) == [new]
    assert "no revision `nope`" in installed.tool("diff", "nope", status=2)


def test_exit_code(installed):
    assert installed.tool("diff", "--exit-code") == ""
    installed.write("terms.md", markdown(Fees=FASTER))
    assert "{+10+}" in installed.run("git", "sections", "diff", "--exit-code", status=1)


def test_a_conflict_is_named(installed):
    installed.git("switch", "-qc", "topic")
    installed.commit({"terms.md": markdown(Fees="One.")})
    installed.git("switch", "-q", "main")
    installed.commit({"terms.md": markdown(Fees="Two.")})
    installed.git("merge", "topic", status=1)
    for arguments in ((), ("--staged",)):
        assert "2 Fees   in conflict" in installed.tool("diff", *arguments)
    assert "terms.md has unresolved conflicts" in installed.tool("diff", "--format", "markdown")


def test_git_lfs_content_is_read_and_a_pointer_is_not(repo):
    need("git-lfs")
    repo.git("lfs", "install", "--local")
    repo.git("lfs", "track", "*.pdf")
    repo.run("gitdiff-sections", "install")
    repo.commit({"msa.pdf": pdf()})
    repo.stage({"msa.pdf": pdf(without("Audit"))})
    assert "3 Audit   removed" in repo.git("diff", "--cached")
    assert repo.findings(status=1) == [("removed", "error")]
    assert "git lfs pull" in repo.run("gitdiff-sections", "check", env={"GIT_LFS_SKIP_SMUDGE": "1"}, status=1)
