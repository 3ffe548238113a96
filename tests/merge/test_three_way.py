"""Who changed what since our common version?"""

import pytest

from tests.documents import CLAUSES, markdown, pdf, prose, without

TEN, TWENTY = (CLAUSES["Fees"].replace("30", days) for days in ("10", "20"))


def states(folder, ours, theirs, base=None):
    for name, text in (("base.md", base or markdown()), ("ours.md", ours), ("theirs.md", theirs)):
        folder.write(name, text)
    result = folder.json("compare", "--base", "base.md", "ours.md", "theirs.md")
    assert [file["new_path"] for file in result["files"]] == ["ours.md", "theirs.md"]
    return [(clause["heading"], clause["state"]) for clause in result["clauses"]]


@pytest.mark.parametrize(
    ("ours", "theirs", "expected"),
    [
        (markdown(Fees=TEN), markdown(), [("2 Fees", "ours")]),
        (markdown(), markdown(Fees=TEN), [("2 Fees", "theirs")]),
        (markdown(Fees=TEN), markdown(Fees=TWENTY), [("2 Fees", "conflict")]),
        (markdown(Fees=TEN), markdown(without("Scope"), Fees=TEN), [("1 Scope", "theirs"), ("2 Fees", "same")]),
        (markdown(without("Fees")), markdown(without("Fees")), [("2 Fees", "same")]),
        (markdown(without("Fees")), markdown(Fees=TEN), [("2 Fees", "conflict")]),
        (markdown(Law=prose(1)), markdown(Law=prose(1)), [("7 Law", "same")]),
        (markdown(Law=prose(1)), markdown(Law=prose(2), Tax=prose(3)), [("7 Law", "conflict"), ("8 Tax", "theirs")]),
        (markdown(Fees=TEN), markdown(Fees=CLAUSES["Fees"].replace("4%", "2%")), [("2 Fees", "both")]),
        (markdown(without("Audit")), markdown(Law="Section 3 applies."), [("3 Audit", "ours"), ("7 Law", "conflict")]),
        (markdown(), markdown(), []),
    ],
)
def test_states(folder, ours, theirs, expected):
    assert states(folder, ours, theirs) == expected
    status = int(any(state == "conflict" for _, state in expected))
    folder.tool("merge", "base.md", "ours.md", "theirs.md", "--output", "merged.md", status=status)


def test_edits_to_two_definitions_merge_in_any_format(folder):
    def version(first, second):
        return pdf({"Definitions": f'"Fee" means {first} euros. "Term" means {second} years.'} | CLAUSES)

    for name, content in (("a", version(5, 2)), ("b", version(6, 2)), ("c", version(5, 3))):
        folder.write(f"{name}.pdf", content)
    assert [own["state"] for own in folder.json("compare", "--base", "a.pdf", "b.pdf", "c.pdf")["clauses"]] == ["both"]


def test_each_side_gives_its_new_number_and_says_what_is_left_out(folder):
    states(folder, markdown({**without("Fees"), "Fees": CLAUSES["Fees"]}), markdown(Fees=TEN))
    view = " ".join(folder.tool("compare", "--base", "base.md", "ours.md", "theirs.md").split())
    assert "& 2 Fees changed by both, and merges ours now 6 Fees" in view
    assert "5 unchanged, not shown" in view and "(8 unchanged words not shown)" in view


def test_a_reference_that_only_followed_a_renumbering_is_no_conflict(folder):
    def version(clauses, cited, days):
        return markdown(clauses, Fees=f"{CLAUSES['Fees'].replace('30', days)} See Section {cited}.")

    assert states(folder, version(CLAUSES, 4, "10"), version(without("Scope"), 3, "10"), version(CLAUSES, 4, "30"))[
        1
    ] == ("2 Fees", "same")


def test_both_redlines_are_shown_with_what_they_took(folder):
    states(folder, markdown(Fees=TEN.replace("4%", "2%")), markdown(Fees=TEN))
    view = " ".join(folder.tool("compare", "--base", "base.md", "ours.md", "theirs.md").split())
    assert (
        "changed by both, and merges; they made 1 of our 2 edits" in view
        and view.count("[-30-]{+10+}") == 2
        and "[-4-]{+2+}" in view
    )
    assert (
        folder.tool("compare", "--base", "base.md", "ours.md", "theirs.md", "--format", "html").count("<ins>10</ins>")
        == 2
    )
    assert "terminal, html, xlsx and json" in folder.tool(
        "compare", "--base", "base.md", "ours.md", "theirs.md", "--format", "markdown", status=2
    )


@pytest.mark.parametrize("command", ["merge", "rebase"])
def test_diff_shows_a_conflicted_document(repo, command):
    repo.commit({"a b.pdf": pdf(), ".gitattributes": "*.pdf binary"})
    repo.git("switch", "-qc", "topic")
    repo.commit({"a b.pdf": pdf(Fees=TEN)})
    repo.git("switch", "-q", "main")
    repo.commit({"a b.pdf": pdf(without("Audit"))})
    repo.git(command, "topic", status=1)
    view = repo.tool("diff")
    assert "1 theirs only · 1 ours only" in view and "not compared" not in view
    assert ("being replayed" in view) == (command == "rebase")
    assert len(repo.json("diff")["conflicts"][0]["clauses"]) == 2
    assert "Who changed what" in repo.tool("diff", "--format", "html")
    assert ("a b.pdf (main)" in view and "a b.pdf (topic)" in view) == (command == "merge")
    assert repo.json("diff")["conflicts"][0]["files"][1]["new_path"] == "a b.pdf"
    review = repo.tool("diff", "--format", "markdown", "--exit-code", status=1)
    assert "unresolved conflicts" in review and "No documents changed" not in review
    for flags in (["--format", "docx", "-o", "out"], ["--format", "html", "--external"]):
        assert "unresolved conflicts" in repo.tool("diff", *flags, status=2)
