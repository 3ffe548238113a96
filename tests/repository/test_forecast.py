"""A range whose base has moved on."""

import pytest

from tests.documents import CLAUSES, markdown, pdf, without
from tests.word_files import word_file

RANGE = ("--range", "main...topic")
FEES = CLAUSES["Fees"]
LAW, TERM = "English law governs this agreement.", "It runs for three years from signing."
CITING = markdown(Scope="The Supplier bears the risks in Section 5.")
WITH_TERM = markdown({"Scope": CLAUSES["Scope"], "Fees": FEES, "Term": TERM} | CLAUSES)


def diverge(repo, base, main, topic, name="a.md"):
    repo.commit({name: base})
    repo.git("switch", "-qc", "topic")
    repo.commit(topic if isinstance(topic, dict) else {name: topic})
    repo.git("switch", "-q", "main")
    repo.commit(main if isinstance(main, dict) else {name: main})


def foreseen(repo, *arguments, status=0):
    report = repo.json("check", *(arguments or RANGE), status=status)
    findings = [own for file in report["files"] for own in file["findings"] if "by lines" in own["message"]]
    return [(own["rule"], own["message"]) for own in findings], [own for own in report["notes"] if "base" in own]


def test_two_clauses_that_would_share_a_number(repo):
    repo.tool("install", "*.md")
    base = markdown()
    main = base.replace("## 6.", f"## 6. Term\n\n{TERM}\n\n## 7.")
    diverge(repo, base, main, markdown(Law=LAW))
    findings, [note] = foreseen(repo)
    assert findings == [("duplicate-number", "once merged by lines, 7 Notices and 7 Law have the same number")]
    assert note.endswith("breaks a.md. A local `git merge` with the gitdiff-sections driver avoids that.")
    review = repo.tool("diff", "main...topic", "--format", "markdown")
    assert findings[0][1] in review and "breaks a.md" in review
    assert "by lines" not in repo.tool("diff", "main...topic", "--format", "markdown", "--external", with_errors=False)
    assert foreseen(repo, "--range", "main~..topic") == ([], [])


@pytest.mark.parametrize("sides", [(WITH_TERM, CITING), (CITING, WITH_TERM)])
def test_a_reference_that_would_lead_elsewhere(repo, sides):
    repo.commit({".gitdiff-sections/config.toml": '[severity]\nheavily-changed = "off"'})
    diverge(repo, markdown(), *sides)
    [(rule, message)], [note] = foreseen(repo)
    assert rule == "stale-reference" and 'cites "Section 5", which is now 6' in message
    assert "avoids that. It is not set up for a.md yet" in note


def test_what_either_side_broke_alone_is_not_put_down_to_the_merge(repo):
    main = WITH_TERM.replace(CLAUSES["Scope"], "The Supplier bears the risks in Section 5.").replace("## 4.", "## 3.")
    diverge(repo, CITING, main, CITING.replace("by hand", "by post"))
    assert foreseen(repo) == ([], [])


def test_a_conflict_that_lines_would_pass_over_only_warns(repo):
    base = markdown().replace("## 6. Notices", "## Notices")
    main = base.replace("## Notices", f"## Law\n\n{LAW}\n\n## Notices")
    diverge(repo, base, main, f"{base}## Law\n\nThe courts of Paris decide under French rules.\n")
    [(rule, message)], notes = foreseen(repo)
    assert rule == "conflict-left" and "nothing would mark a conflict: in Law" in message and not notes


def test_the_settings_grade_it_and_it_can_be_approved(repo):
    repo.commit({".gitdiff-sections/config.toml": '[severity]\nduplicate-number = "error"'})
    diverge(repo, markdown(), markdown().replace("## 6.", f"## 6. Term\n\n{TERM}\n\n## 7."), markdown(Law=LAW))
    repo.git("switch", "-q", "topic")
    repo.paste(repo.tool("check", *RANGE, status=1).splitlines()[-1])
    repo.commit()
    assert ("duplicate-number", "accepted") in repo.findings(*RANGE)


def test_a_local_merge_settles_what_it_says_it_would(repo):
    repo.tool("install", "*.md")
    diverge(repo, markdown(), markdown(Fees=FEES.replace("30", "10")), markdown(Fees=FEES.replace("4%", "8%")))
    assert "own merge conflicts in a.md. A local" in repo.tool("diff", "main...topic", "--format", "markdown")
    repo.git("switch", "-q", "topic")
    repo.git("merge", "main")
    assert foreseen(repo) == ([], [])


def test_a_true_conflict_is_named_with_its_clause(repo):
    diverge(repo, markdown(), markdown(Fees=FEES.replace("30", "10")), markdown(Fees=FEES.replace("30", "60")))
    assert foreseen(repo) == ([], ["The base has moved on, and a person has to settle conflicts in a.md (2 Fees)."])


@pytest.mark.parametrize(("name", "outcome"), [("a.docx", "settles that"), ("b.docx", "a person has to settle")])
def test_a_local_merge_settles_a_word_file_unless_it_was_renamed(repo, name, outcome):
    sooner, dearer = (word_file(CLAUSES | {"Fees": FEES.replace(*edit)}) for edit in (("30", "10"), ("4%", "8%")))
    diverge(repo, word_file(), sooner, {"a.docx": None} | {name: dearer}, "a.docx")
    _, [note] = foreseen(repo)
    assert outcome in note


def test_a_pdf_is_always_for_a_person(repo):
    diverge(repo, pdf(), pdf(Law=LAW), pdf(Fees=FEES.replace("30", "60")), "a.pdf")
    assert foreseen(repo) == ([], ["The base has moved on, and a person has to settle conflicts in a.pdf."])


@pytest.mark.parametrize("by_the_base", [True, False])
def test_a_rename_is_followed(repo, by_the_base):
    sides = [{"a.md": None, "b.md": markdown().replace("## 6.", f"## 6. Term\n\n{TERM}\n\n## 7.")}, markdown(Law=LAW)]
    diverge(repo, markdown(), *(sides if by_the_base else sides[::-1]))
    assert [rule for rule, _ in foreseen(repo)[0]] == ["duplicate-number"]


def test_a_fault_in_the_trial_leaves_the_verdict(repo, monkeypatch):
    monkeypatch.setattr("gitdiff_sections.repository.merging.merge_files", lambda *_: 1 / 0)
    diverge(repo, markdown(), markdown(Law=LAW), markdown(without("Audit")))
    _, [note] = foreseen(repo, status=1)
    assert "could not be tried" in note
