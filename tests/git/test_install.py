import shutil
import sys
import tarfile
import zipfile

import pytest

from tests.conftest import ROOT
from tests.documents import markdown, pdf, without
from tests.sources import HEADINGS, statute


def driver_of(repo, path):
    return repo.git("check-attr", "diff", "--", path).split()[-1]


def test_install_says_what_is_covered_and_is_repeatable(repo):
    repo.commit({"a.pdf": b"x", "B.PDF": b"x", "c.md": "x"})
    output = repo.tool("install")
    for expected in ("shows 2 documents", "install '*.md'", "No hook is active"):
        assert expected in output
    before = (repo.path / ".gitattributes").read_bytes()
    repo.tool("install")
    assert (repo.path / ".gitattributes").read_bytes() == before


@pytest.mark.parametrize(
    "theirs", [b"*.png binary\n", b"# mine\r\n*.sh eol=lf\r\n", b"*.png binary", b"caf\xe9.md diff=sections-text\n"]
)
def test_uninstall_restores_the_attributes_file_exactly(repo, theirs):
    repo.write(".gitattributes", theirs)
    repo.tool("install", "*.pdf", "*.md", "--hook")
    assert (repo.path / ".gitattributes").read_bytes().startswith(theirs)
    assert (driver_of(repo, "a.pdf"), driver_of(repo, "a.md")) == ("sections", "sections-text")
    repo.tool("uninstall")
    assert (repo.path / ".gitattributes").read_bytes() == theirs
    assert "sections" not in repo.git("config", "--list")
    assert not (repo.path / ".git/hooks/pre-commit").exists()


def test_folders_and_files_can_be_covered(repo):
    repo.commit({"legal docs/sub/a.pdf": b"x", "LICENSE": "x"})
    repo.tool("install", "legal docs", "LICENSE", "policies/**")
    found = [
        driver_of(repo, path)
        for path in ("legal docs/sub/a.pdf", "LICENSE", "policies/a.md", "policies/a.png", "a.pdf")
    ]
    assert found == ["sections", "sections-text", "sections-text", "unspecified", "unspecified"]


def test_install_again_wins_over_a_later_line(repo):
    repo.tool("install")
    with (repo.path / ".gitattributes").open("a") as file:
        file.write("*.pdf filter=lfs diff=lfs\n")
    repo.tool("install")
    assert driver_of(repo, "a.pdf") == "sections"
    assert "lfs" in repo.git("check-attr", "filter", "a.pdf")


def test_a_fresh_clone_needs_the_config_alone(repo):
    repo.tool("install", "*.md")
    repo.commit({"a.md": markdown()})
    repo.git("clone", "-q", ".", "../clone")
    assert "problem  The diff driver is not registered" in repo.run("gitdiff-sections", "doctor", cwd="../clone")
    repo.run("gitdiff-sections", "install", cwd="../clone")
    assert repo.git("status", "--short", cwd="../clone") == ""
    assert "problem" not in repo.run("gitdiff-sections", "doctor", cwd="../clone")


def test_doctor_finds_a_missing_program_and_bad_settings(repo):
    repo.tool("install")
    repo.git("config", "diff.sections.command", "/gone/gitdiff-sections driver --")
    repo.write(".gitdiff-sections/config.toml", "protekt = []")
    problems = [check["message"] for check in repo.json("doctor")["checks"] if check["level"] == "problem"]
    assert "not there" in problems[0] and "did you mean `protect`" in problems[1]


def test_global_and_textconv_only(repo):
    repo.commit({"a.pdf": pdf()})
    repo.write("a.pdf", pdf(without("Notices")))
    repo.run("gitdiff-sections", "install", "--global", "--textconv-only")
    assert "-## 6 Notices" in repo.git("diff")
    assert not (repo.path / ".gitattributes").exists()
    repo.tool("uninstall", "--global")
    assert "Binary files" in repo.git("diff")


def test_another_hook_is_never_overwritten(repo):
    repo.write(".git/hooks/pre-commit", "#!/bin/sh\nmake lint\n")
    assert "is another hook" in repo.tool("install", "--hook", status=2)
    repo.tool("uninstall")
    assert (repo.path / ".git/hooks/pre-commit").read_text() == "#!/bin/sh\nmake lint\n"


def test_outside_a_repository(folder):
    assert "inside a repository" in folder.tool("install", status=2)


def test_a_built_wheel_works_outside_the_checkout(repo, tmp_path):
    litter = shutil.ignore_patterns(".git", ".venv", "build", "dist", "*.egg-info", ".*_cache")
    shutil.copytree(ROOT, tmp_path / "source", ignore=litter)
    repo.run(sys.executable, "-m", "build", "--outdir", "../dist", "../source")  # the wheel comes from the sdist
    [wheel], [sdist] = (tmp_path.glob(f"dist/*{ending}") for ending in (".whl", ".tar.gz"))
    with zipfile.ZipFile(wheel) as archive, tarfile.open(sdist) as sources:
        packed = {name for name in archive.namelist() if ".dist-info/" not in name}
        assert {"tests/conftest.py", "LICENSE", "Makefile"} <= {name.partition("/")[2] for name in sources.getnames()}
    own = {path.relative_to(ROOT).as_posix() for path in ROOT.glob("gitdiff_sections/**/*.*") if path.suffix != ".pyc"}
    assert packed == own and "gitdiff_sections/py.typed" in packed

    repo.run(sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target", "../site", wheel)
    env = {"PYTHONPATH": str(tmp_path / "site")}
    assert repo.run(sys.executable, "-c", "import gitdiff_sections as g; print(g.__file__)", env=env).startswith(
        env["PYTHONPATH"]
    )
    version = repo.run("../site/bin/git-sections", "--version", env=env)
    assert version == f"gitdiff-sections {wheel.name.split('-')[1]}\n"
    repo.run("../site/bin/gitdiff-sections", "install", env=env)
    repo.commit({"a.pdf": pdf()})
    repo.write("a.pdf", pdf(without("Audit")))
    assert "3 Audit   removed" in repo.git("diff", env=env)
    assert "<style>" in repo.run("../site/bin/gitdiff-sections", "diff", "--format", "html", env=env)


@pytest.mark.parametrize("pattern", ["contrcts", "../other/*.pdf", "*.{pdf,md}", "!a.pdf", "contracts\\*.pdf"])
def test_a_pattern_that_could_never_match_is_refused(repo, pattern):
    assert pattern in repo.tool("install", pattern, status=2)
    assert not (repo.path / ".gitattributes").exists()


@pytest.mark.parametrize("pattern", ["./legal/*.pdf", ".", "legal/"])
def test_patterns_as_people_type_them(repo, pattern):
    repo.tool("install", pattern)
    assert driver_of(repo, "legal/a.pdf") == "sections"


def test_hooks_that_other_repositories_share_are_left_alone(repo, tmp_path):
    repo.git("config", "--global", "core.hooksPath", str(tmp_path / "shared"))
    assert "other repositories share" in repo.tool("install", "--hook", status=2)
    assert not (tmp_path / "shared").exists()


def test_doctor_finds_a_protected_name_that_no_section_has(repo):
    settings = 'include = ["*.md"]\nprotect = ["audit", "2", "Indemnities"]\n'
    repo.commit({"a.md": markdown(), "b.txt": "1. Indemnities\n\nNone.", ".gitdiff-sections/config.toml": settings})
    messages = [check["message"] for check in repo.json("doctor")["checks"] if "protect" in check["message"]]
    assert messages == ['`protect` names "Indemnities", which is no section of a guarded document.']


def test_a_folder_covers_its_html(repo):
    repo.commit({"policies/terms.html": "<h1>Fees</h1><p>Pay in 30 days.</p>"})
    repo.tool("install", "policies")
    repo.stage({"policies/terms.html": None})
    assert repo.findings(status=1) == [("removed", "error")]


def test_a_full_disk_leaves_the_attributes_whole(repo):
    theirs = "".join(f"*.x{n} text\n" for n in range(400))
    repo.write(".gitattributes", theirs)
    output = repo.run("sh", "-c", "trap '' XFSZ; ulimit -f 2; exec gitdiff-sections install", status=2)
    assert ".gitattributes was not written" in output
    assert (repo.path / ".gitattributes").read_text() == theirs
    assert sorted(path.name for path in repo.path.iterdir()) == [".git", ".gitattributes"]


def test_a_linked_attributes_file_stays_a_link_with_its_permissions(repo, tmp_path):
    (tmp_path / "kept").write_text("*.c text\n")
    (tmp_path / "kept").chmod(0o600)
    (tmp_path / "link").symlink_to(tmp_path / "kept")
    repo.git("config", "--global", "core.attributesFile", str(tmp_path / "link"))
    repo.tool("install", "--global")
    assert (tmp_path / "link").is_symlink() and "diff=sections" in (tmp_path / "kept").read_text()
    assert (tmp_path / "kept").stat().st_mode & 0o777 == 0o600


def test_install_sums_up_a_folder_and_names_the_few_documents_left(repo):
    repo.commit({"policies/a.md": "x", "README.md": "x"})
    output = repo.tool("install", "policies/")
    assert "lines for policies/" in output and "diff=sections" not in output
    assert "Not covered: README.md." in output
    repo.commit({f"{name}.docx": "x" for name in "abc"})
    assert "Not covered: 4 documents (3 .docx, 1 .md)." in repo.tool("doctor")


@pytest.mark.parametrize("pattern", [(), (".",)])
def test_sources_are_guarded_by_default_and_with_their_folder(repo, pattern):
    names = [f"bylaws{ending}" for ending in HEADINGS]
    repo.tool("install", *pattern)
    repo.commit({name: statute(name.removeprefix("bylaws")) for name in names})
    repo.stage(dict.fromkeys(names))
    assert repo.findings(status=1) == [("removed", "error")] * len(names)
