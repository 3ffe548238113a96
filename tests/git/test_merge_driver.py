"""The merge driver, through real git."""

import shlex
import shutil

import pytest

from tests.conftest import need
from tests.documents import CLAUSES, compared, markdown, without
from tests.word_files import word_file

FEES = CLAUSES["Fees"]
BASE = markdown()
SOONER, DEARER = (markdown(Fees=FEES.replace(*edit)) for edit in (("30", "10"), ("4%", "8%")))
BOTH = markdown(Fees=FEES.replace("30", "10").replace("4%", "8%"))
LATER = markdown(Fees=FEES.replace("30", "60"))
POINTER = "version https://git-lfs"


def diverge(repo, base, ours, theirs, name="a.md"):
    """Leaves main, which has our side, checked out. Theirs is on `topic`."""
    repo.commit({} if base is None else {name: base})
    repo.git("switch", "-qc", "topic")
    repo.commit({name: theirs})
    repo.git("switch", "-q", "main")
    repo.commit({name: ours})


def text(repo, name="a.md"):
    return (repo.path / name).read_bytes().decode()


def is_in_conflict(repo):
    return bool(repo.git("ls-files", "--unmerged"))


@pytest.fixture
def installed(repo):
    repo.tool("install", ".")
    return repo


@pytest.fixture
def program(installed, tmp_path, monkeypatch):
    """The script that git is set to run, which a test may spoil. Its folder has an awkward name."""
    script = tmp_path / "it's 100%A (bin)" / "gitdiff-sections"
    script.parent.mkdir()
    shutil.copy(shutil.which("gitdiff-sections"), script)
    installed.run(script, "install")
    return script


@pytest.mark.parametrize("command", ["merge", "rebase", "cherry-pick"])
def test_edits_to_one_line_are_joined(installed, command):
    diverge(installed, BASE, SOONER, DEARER)
    assert "a.md: joined our changes to 1 clause with theirs to 1" in installed.git(command, "topic")
    assert text(installed) == BOTH
    assert installed.git("status", "--short") == ""


def test_stash_pop_from_a_folder_below(installed):
    installed.commit({"legal/a.md": BASE})
    installed.write("legal/a.md", DEARER)
    installed.git("stash")
    installed.commit({"legal/a.md": SOONER})
    installed.git("stash", "pop", cwd="legal")
    assert text(installed, "legal/a.md") == BOTH


def test_it_says_what_it_renumbered(installed):
    law, term = {"Law": "English law governs this agreement."}, {"Term": "It runs for three years from signing."}
    diverge(installed, BASE, markdown(CLAUSES | law), markdown(CLAUSES | term))
    assert "renumbered 7 → 8" in installed.git("merge", "topic")
    assert text(installed) == markdown(CLAUSES | law | term)


def test_a_conflict_has_both_wordings_and_markers_of_the_length_asked_for(installed):
    installed.write(".git/info/attributes", "*.md conflict-marker-size=12\n")
    diverge(installed, BASE, SOONER, LATER)
    assert "in 2 Fees" in installed.git("merge", "topic", status=1)
    merged = text(installed)
    assert "10 days" in merged and "60 days" in merged and f"\n{'=' * 12}\n" in merged
    assert "%X" not in merged and "%Y" not in merged and is_in_conflict(installed)


def test_the_labels_of_a_later_git_are_used(repo):
    for name, content in (("o", BASE), ("a", SOONER), ("b", LATER)):
        repo.write(name, content)
    repo.tool("merge-driver", "--", "o", "a", "b", "7", "a.md", "", "1a2b3c4 (Allow longer)", status=1)
    assert "<<<<<<< ours: " in text(repo, "a") and ">>>>>>> 1a2b3c4 (Allow longer)\n" in text(repo, "a")


@pytest.mark.parametrize("name", ["-x.md", 'legal docs/it\'s "ours" $HOME %A.md', "Verträge/AGB.MD"])
def test_awkward_names(installed, program, name):
    diverge(installed, BASE, SOONER, DEARER, name)
    installed.git("merge", "topic")
    assert text(installed, name) == BOTH
    assert "problem" not in installed.tool("doctor")


@pytest.mark.parametrize("autocrlf", ["true", "false"])
def test_line_ends_stay(installed, autocrlf):
    installed.git("config", "core.autocrlf", autocrlf)
    diverge(installed, *(own.replace("\n", "\r\n") for own in (BASE, SOONER, DEARER)))
    installed.git("merge", "topic")
    assert text(installed) == BOTH.replace("\n", "\r\n")
    assert ("\r" in installed.git("cat-file", "blob", "HEAD:a.md")) == (autocrlf == "false")


def test_two_new_files_of_one_name_are_not_strung_together(installed):
    diverge(installed, None, BASE, "## 1. Boats\n\nMembers may row on any day.\n")
    assert "no common version" in installed.git("merge", "topic", status=1)
    assert all(part in text(installed) for part in ("<<<<<<<", "Invoices", "Boats"))


def test_a_file_that_one_side_emptied_conflicts(installed):
    diverge(installed, BASE, "", markdown(CLAUSES | {"Law": "English law governs this agreement."}))
    installed.git("merge", "topic", status=1)
    assert "Invoices" in text(installed)


@pytest.mark.parametrize("name", ["a.pdf", "a.rtf", "a.odt", "a.doc"])
@pytest.mark.parametrize("set_up", [["install", "."], ["install", ".", "--no-merge"]])
@pytest.mark.parametrize("has_config", [True, False])
def test_what_cannot_be_merged_is_never_blended(repo, name, set_up, has_config):
    repo.tool(*set_up)
    if not has_config:
        repo.write(".git/config", "[core]\nrepositoryformatversion = 0\n")
    ours = markdown(Scope="None.")  # no NUL byte, and far from their edit
    diverge(repo, BASE, ours, markdown(Notices="None."), name)
    repo.git("merge", "topic", status=1)
    assert text(repo, name) == ours


def test_a_pdf_that_was_given_the_text_driver_is_not_blended_either(installed):
    installed.write(".git/info/attributes", "*.pdf merge=sections-text\n")
    diverge(installed, BASE, markdown(Scope="None."), markdown(Notices="None."), "a.pdf")
    assert "holds none of their changes" in installed.git("merge", "topic", status=1)


def spoil(program, failure):
    program.write_text(f"#!/bin/sh\n{failure}\n") if failure else program.unlink()


FAILURES = pytest.mark.parametrize("failure", ["", "exit 1", "exit 0", "kill -9 $$"])


@FAILURES
def test_without_the_program_text_is_merged_by_lines(installed, program, failure):
    installed.commit({"b.md": BASE})
    installed.git("switch", "-qc", "topic")
    installed.commit({"b.md": DEARER, "a.md": LATER})
    installed.git("switch", "-q", "main")
    installed.commit({"b.md": markdown(Notices="None."), "a.md": SOONER})
    spoil(program, failure)
    assert "b.md is merged by lines" in installed.git("merge", "topic", status=1)
    assert "8%" in text(installed, "b.md") and "None." in text(installed, "b.md")
    assert all(part in text(installed) for part in ("<<<<<<< ours", "10 days", "60 days"))
    assert installed.git("diff", "--name-only", "--diff-filter=U") == "a.md\n"


@FAILURES
def test_without_the_program_a_word_file_conflicts_and_says_what_it_lacks(installed, program, failure):
    diverge(installed, BASE, SOONER, markdown(Notices="None."), "a.docx")
    spoil(program, failure)
    assert "a.docx was not merged, and holds none of their changes" in installed.git("merge", "topic", status=1)
    assert text(installed, "a.docx") == SOONER and installed.git("cat-file", "blob", ":3:a.docx").count("None.") == 1


def test_a_fault_in_the_merge_leaves_our_side_for_the_fallback(repo, monkeypatch):
    monkeypatch.setattr("gitdiff_sections.repository.merging.merge_files", lambda *_: 1 / 0)
    for name, content in (("o", BASE), ("a", SOONER), ("b", DEARER)):
        repo.write(name, content)
    assert "ZeroDivisionError" in repo.tool("merge-driver", "o", "a", "b", "7", "a.md", status=2)
    assert text(repo, "a") == SOONER


def track_with_lfs(repo, pattern):
    need("git-lfs")
    repo.git("lfs", "install", "--local")
    repo.git("lfs", "track", pattern)
    repo.tool("install")


def test_lfs_content_is_merged_and_stored_as_a_pointer(installed):
    track_with_lfs(installed, "*.md")
    diverge(installed, BASE, SOONER, DEARER)
    installed.git("merge", "topic")
    assert text(installed) == BOTH
    assert installed.git("cat-file", "blob", "HEAD:a.md").startswith(POINTER)
    assert installed.git("status", "--short") == ""


def test_lfs_content_that_is_not_fetched_conflicts(installed):
    track_with_lfs(installed, "*.md")
    diverge(installed, BASE, SOONER, DEARER)
    assert "LFS pointer" in installed.git("merge", "topic", status=1, env={"GIT_LFS_SKIP_SMUDGE": "1"})
    assert "<<<<<<<" in text(installed) and is_in_conflict(installed)


def test_another_filter_is_run_both_ways(installed):
    for way in ("clean", "smudge"):
        installed.git("config", f"filter.rot.{way}", shlex.join(["tr", "a-z", "n-za-m"]))
    installed.write(".git/info/attributes", "*.md filter=rot\n")
    diverge(installed, BASE, SOONER, DEARER)
    installed.git("merge", "topic")
    assert text(installed) == BOTH and "days" not in installed.git("cat-file", "blob", "HEAD:a.md")


@pytest.mark.parametrize("in_lfs", [False, True])
@pytest.mark.parametrize("since", [{}, {"Notices": "A notice may be sent by post."}])
def test_rerere_replays_a_resolution(installed, since, in_lfs):
    if in_lfs:
        track_with_lfs(installed, "*.md")
    installed.git("config", "rerere.enabled", "true")
    diverge(installed, BASE, SOONER, LATER)
    installed.git("merge", "topic", status=1)
    installed.commit({"a.md": markdown(Fees=FEES.replace("30", "45"))})
    installed.git("reset", "-q", "--hard", "HEAD^")
    installed.commit({"a.md": markdown(Fees=FEES.replace("30", "10"), **since)})
    assert "using previous resolution" in installed.git("merge", "topic", status=1)
    assert text(installed) == markdown(Fees=FEES.replace("30", "45"), **since)


def criss_cross(repo, first, ours, theirs, name="a.md"):
    """`first` are the base and the two sides of a merge that both branches make, each with a result of its own."""
    diverge(repo, *first, name)
    repo.git("branch", "before")
    for branch, other, result in (("topic", "before", theirs), ("main", "topic^", ours)):
        repo.git("switch", "-q", branch)
        repo.git("merge", "-q", "--no-commit", "--strategy=ours", other)
        repo.commit({name: result})
    assert len(repo.git("merge-base", "--all", "main", "topic").split()) == 2


def test_in_a_criss_cross_a_change_that_was_taken_back_stays_so(installed):
    criss_cross(installed, (BASE, SOONER, DEARER), DEARER, BOTH.replace("by hand", "by post"))
    assert installed.git("merge", "topic").count("joined") == 1
    assert text(installed) == DEARER.replace("by hand", "by post")


def test_in_a_criss_cross_two_ways_to_settle_one_conflict_conflict(installed):
    criss_cross(installed, (BASE, SOONER, LATER), SOONER, LATER)
    installed.git("merge", "topic", status=1)
    assert all(part in text(installed) for part in ("<<<<<<< ", "10 days", "60 days"))


def test_in_a_criss_cross_a_conflict_that_was_settled_alike_stays_settled(installed):
    criss_cross(installed, (BASE, SOONER, LATER), LATER.replace("hosting", "mail"), LATER.replace("hand", "post"))
    installed.git("merge", "topic")
    assert text(installed) == LATER.replace("hosting", "mail").replace("hand", "post")


def word(*edits):
    """With each (old, new) made in its text."""
    clauses = CLAUSES
    for edit in edits:
        clauses = {title: body.replace(*edit) for title, body in clauses.items()}
    return word_file(clauses)


TEN, SIXTY, EIGHT, POST = ("30", "10"), ("30", "60"), ("4%", "8%"), ("by hand", "by post")


def says(repo, *edits):
    return compared(word(*edits), (repo.path / "a.docx").read_bytes()).status == "same-text"


@pytest.mark.parametrize(("command", "in_lfs"), [("merge", False), ("rebase", False), ("cherry-pick", True)])
def test_edits_to_a_word_file_are_joined(installed, command, in_lfs):
    if in_lfs:
        track_with_lfs(installed, "*.docx")
    installed.git("config", "core.autocrlf", "true")
    diverge(installed, word(), word(TEN), word(EIGHT), "a.docx")
    assert "a.docx: joined" in installed.git(command, "topic")
    assert says(installed, TEN, EIGHT) and installed.git("status", "--short") == ""
    assert installed.git("cat-file", "blob", "HEAD:a.docx").startswith(POINTER if in_lfs else "PK")


@pytest.mark.parametrize(
    "theirs", [word(SIXTY), word_file(without("Fees"))], ids=["two wordings", "an edit against a removal"]
)
def test_a_conflict_in_word_cannot_be_committed_as_it_is(installed, theirs):
    installed.tool("install", "--hook")
    diverge(installed, word(), word(TEN), theirs, "a.docx")
    assert "a.docx: 1 conflict to settle" in installed.git("merge", "topic", status=1)
    assert "Fees" in installed.tool("diff")
    installed.git("add", "a.docx")
    assert "[conflict-left]" in installed.git("commit", "--no-edit", status=1)
    installed.stage({"a.docx": word(SIXTY)})
    installed.git("commit", "--no-edit")


@pytest.mark.parametrize(("base", "theirs"), [(None, word(EIGHT)), (word(), b"PK\0 cut short")], ids=["new", "damaged"])
def test_a_word_file_that_cannot_be_merged_stays_ours_and_says_so(installed, base, theirs):
    diverge(installed, base, ours := word(TEN), theirs, "a.docx")
    assert "a.docx holds none of their changes" in installed.git("merge", "topic", status=1)
    assert (installed.path / "a.docx").read_bytes() == ours


def test_in_a_criss_cross_of_word_files_a_change_that_was_taken_back_stays_so(installed):
    criss_cross(installed, (word(), word(TEN), word(EIGHT)), word(EIGHT), word(TEN, EIGHT, POST), "a.docx")
    installed.git("merge", "topic")
    assert says(installed, EIGHT, POST)


def test_word_files_whose_ancestors_conflict_are_not_merged_against_either(installed):
    criss_cross(installed, (word(), word(TEN), word(SIXTY)), word(TEN, POST), word(SIXTY, EIGHT), "a.docx")
    assert "holds none of their changes" in installed.git("merge", "topic", status=1)


def test_no_merge_leaves_it_to_git_and_spares_the_shared_attributes(installed):
    diverge(installed, BASE, SOONER, DEARER)
    installed.tool("install", "--no-merge")
    assert installed.git("status", "--short") == ""
    assert "gitdiff-sections" not in installed.git("merge", "topic", status=1)
    installed.git("merge", "--abort")
    report = installed.tool("doctor")
    assert "note     The merge driver is not registered" in report and "problem" not in report


def test_a_first_install_with_no_merge_names_no_merge_driver(repo):
    repo.tool("install", "*.md", "*.docx", "--no-merge")
    assert "merge" not in text(repo, ".gitattributes") + repo.git("config", "--list")


def test_a_global_install_merges_until_it_is_taken_back(repo):
    diverge(repo, BASE, SOONER, DEARER)
    repo.tool("install", "--global", "*.md")
    repo.git("merge", "topic")
    assert text(repo) == BOTH
    assert "still registered globally" in repo.tool("install", "--no-merge")
    repo.tool("uninstall", "--global")
    assert "merge" not in repo.git("config", "--list")


def test_install_again_upgrades_the_lines_of_the_last_release(repo):
    lines = ["*.pdf -text diff=sections", '"legal docs/**/*.md" diff=sections-text', "*.docx -text diff=sections"]
    block = "\n".join(["# gitdiff-sections: begin", *lines, "*.rtf diff=sections-text", "# gitdiff-sections: end\n"])
    paths = ["a.pdf", "legal docs/a.md", "a.docx", "a.rtf"]
    repo.commit({".gitattributes": block, **dict.fromkeys(paths, "x")})
    assert "problem  Git may blend two versions of a.pdf, a.rtf" in repo.tool("doctor")
    assert "Brought 4 lines up to date in .gitattributes (commit it)." in repo.tool("install")
    drivers = [line.split()[-1] for line in repo.git("check-attr", "merge", "--", *paths).splitlines()]
    assert drivers == ["unset", "sections-text", "sections", "unset"]
    assert text(repo, ".gitattributes").count("\n") == block.count("\n")
    assert "ok       `git merge` joins edits to 2 documents by clause." in repo.tool("doctor")
    repo.tool("uninstall")
    assert not (repo.path / ".gitattributes").exists()


def test_a_merge_driver_of_the_users_own_is_named_and_can_stay(repo):
    line = "NEWS.md merge=union\n"
    repo.commit({".gitattributes": line, "NEWS.md": "x"})
    assert "override your `merge` attribute for NEWS.md" in repo.tool("install", "*.md")
    repo.write(".gitattributes", text(repo, ".gitattributes").removeprefix(line) + line)
    assert "override" not in repo.tool("install", "*.txt")
    assert text(repo, ".gitattributes").endswith(line)
    assert "Not merged by clause, for lack of our `merge` attribute: NEWS.md." in repo.tool("doctor")


def test_doctor_finds_a_merge_driver_that_is_gone_or_half_there(installed, program):
    program.unlink()
    assert "problem  The merge driver is a program that is not there" in installed.tool("doctor")
    installed.git("config", "--unset", "merge.sections.driver")
    assert "problem  The merge driver is only partly registered" in installed.tool("doctor")
