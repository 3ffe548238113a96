"""Merging text: one test for each rule."""

import pytest

from gitdiff_sections.errors import SectionsError
from tests.documents import CLAUSES, markdown, prose, without
from tests.merge.merging import merged

BASE = markdown()
NEW = "The Supplier keeps all personal data within the European Economic Area at all times."
OTHER = "Neither party is liable for a delay that a strike, a flood or a war has caused."


def clean(base, ours, theirs, name="a.md"):
    result = merged(base, ours, theirs, name=name)
    assert result.conflicts == ()
    return result.content.decode()


def reasons(base, ours, theirs):
    """The same whichever side is ours."""
    one, other = (
        {conflict.reason for conflict in merged(base, *own).conflicts} for own in ((ours, theirs), (theirs, ours))
    )
    assert one == other
    return one


def with_clause(at, title, body, clauses=CLAUSES):
    items = list(clauses.items())
    return dict([*items[:at], (title, body), *items[at:]])


def test_two_edits_to_one_sentence_conflict_around_the_fewest_lines():
    base = BASE.replace("days of receipt", "days\nof receipt")
    result = merged(base, base.replace("30", "10"), base.replace("30", "60"))
    assert result.conflicts == (("2 Fees", "both sides changed it"),)
    marked = "<<<<<<< ours: 2 Fees: both sides changed it\n{0}10 days\n=======\n{0}60 days\n>>>>>>> theirs\nof receipt"
    assert result.content.decode() == base.replace(
        "Invoices are due within 30 days\nof receipt", marked.format("Invoices are due within ")
    )


def test_the_same_edit_inside_markup_counts_once():
    ours = BASE.replace("30 days", "_thirty_ days")
    assert clean(BASE, ours, ours.replace("4%", "5%")) == ours.replace("4%", "5%")


def test_unless_one_holds_the_other():
    more = BASE.replace("30", "10").replace("Invoices", "All bills")
    assert clean(BASE, BASE.replace("30", "10"), more) == clean(BASE, more, BASE.replace("30", "10")) == more
    assert reasons(BASE, BASE.replace("30", "10"), BASE.replace("Invoices", "All bills")) == {"both sides changed it"}


def test_a_removal_against_an_edit_an_addition_inside_or_a_rewriting():
    removed = markdown(without("Audit"))
    for theirs in (BASE.replace("once", "twice"), BASE.replace("own cost.", f"own cost. {NEW}")):
        assert reasons(BASE, removed, theirs) == {"one side removed what the other changed"}
        assert "=======\n\n## 3. Audit\n\nThe Customer may" in merged(BASE, removed, theirs).content.decode()
    late = " Late amounts bear interest at 4% a year."
    assert reasons(BASE, BASE.replace(late, ""), BASE.replace(late, f" {NEW} {OTHER}"))


def test_two_rewritings_of_one_sentence_are_not_both_kept():
    late = "Late amounts bear interest at 4% a year."
    assert reasons(BASE, BASE.replace(late, f"{NEW} So be it."), BASE.replace(late, f"{OTHER} That is all."))


def test_additions_at_one_place_stand_in_their_own_clauses_and_ours_is_first():
    sentence, clause = BASE.replace("own cost.", f"own cost. {NEW}"), markdown(with_clause(3, "Delay", OTHER))
    assert clean(BASE, clause, sentence) == clause.replace("own cost.", f"own cost. {NEW}")
    assert clean(BASE, sentence, BASE.replace("own cost.", f"own cost. {OTHER}")) == sentence.replace(
        NEW, f"{NEW} {OTHER}"
    )


def test_a_new_first_sentence_stays_with_its_paragraph():
    opening, paragraph = BASE.replace("Invoices", f"{NEW} Invoices"), BASE.replace("Invoices", f"{OTHER}\n\nInvoices")
    assert clean(BASE, opening, paragraph) == BASE.replace("Invoices", f"{OTHER}\n\n{NEW} Invoices")


def test_a_sentence_that_one_side_splits_stays_together():
    split = BASE.replace("once a year, during", "once a year. It does so during")
    assert clean(BASE, BASE.replace("own cost.", f"own cost. {NEW}"), split) == split.replace(
        "own cost.", f"own cost. {NEW}"
    )


def test_the_same_addition_is_kept_once_wherever_it_stands():
    ours = markdown(with_clause(1, "Data", NEW))
    assert clean(BASE, ours, markdown(with_clause(4, "Data", NEW))) == ours
    longer = markdown(with_clause(1, "Data", f"{NEW} {OTHER}"))
    assert clean(BASE, ours, longer) == longer


def test_one_sentence_added_to_two_clauses_is_two_additions():
    both = BASE.replace("own cost.", f"own cost. {NEW}").replace("care.", f"care. {NEW}")
    assert clean(BASE, BASE.replace("own cost.", f"own cost. {NEW}"), BASE.replace("care.", f"care. {NEW}")) == both


@pytest.mark.parametrize(("title", "body"), [("Data", OTHER), ("Privacy", NEW.replace("all times", "its own cost"))])
def test_two_new_clauses_that_share_a_title_or_most_words(title, body):
    ours, theirs = markdown(with_clause(1, "Data", NEW)), markdown(with_clause(4, title, body))
    assert reasons(BASE, ours, theirs) == {"both sides added it, in other words"}


def test_two_values_for_one_name_in_the_front_matter():
    base, ours, theirs = (f"---\ntitle: Terms\n{line}---\n{BASE}" for line in ("", "owner: Legal\n", "owner: x\n"))
    assert "\nowner: Legal\n=======\nowner: x\n>>>" in merged(base, ours, theirs).content.decode()


def moved(title, at):
    return markdown(with_clause(at, title, CLAUSES[title], without(title)))


def test_a_clause_that_both_move_or_that_one_moves_and_the_other_removes():
    assert clean(BASE, moved("Scope", 5), moved("Scope", 5).replace("30", "10")) == moved("Scope", 5).replace(
        "30", "10"
    )
    assert reasons(BASE, moved("Scope", 5), moved("Scope", 3)) == {"both sides moved it, to different places"}
    assert reasons(BASE, moved("Scope", 5), markdown(without("Scope"))) == {"one side removed what the other changed"}


def test_a_new_clause_stays_where_it_was_put_when_the_one_before_it_moves():
    titles = [
        line.split()[-1]
        for line in clean(BASE, moved("Scope", 5), markdown(with_clause(1, "Data", NEW))).splitlines()
        if "##" in line
    ]
    assert titles == ["Data", *without("Scope"), "Scope"]


TABLE = "## 1. Prices\n\n| Plan | Fee |\n|---|---|\n| Gold | 90 |\n| Silver | 50 |\n"


def test_cells_and_rows_join_but_a_row_does_not_meet_a_column():
    assert clean(TABLE, TABLE.replace("Gold", "Top"), TABLE.replace("90", "95")) == TABLE.replace(
        "Gold | 90", "Top | 95"
    )
    row, wider = f"{TABLE}| Bronze | 20 |\n", TABLE.replace(" |\n", " | x |\n").replace("|---|---|", "|---|---|---|")
    assert clean(TABLE, row, TABLE.replace("50", "55")) == row.replace("50", "55")
    assert "one side added a row, and the other changed the columns" in reasons(TABLE, row, wider)


def test_an_edited_cell_does_not_go_under_another_heading():
    base = "| Plan | Fire | Flood |\n|---|---|---|\n| Gold | no | no |\n"
    swapped, covered = base.replace("Fire | Flood", "Flood | Fire"), base.replace("Gold | no", "Gold | yes")
    assert reasons(base, swapped, covered) == {"one side changed a cell, and the other moved its column"}
    assert clean(base, base.replace("Fire", "Smoke"), covered) == covered.replace("Fire", "Smoke")


def test_a_list_keeps_the_blank_line_above_it():
    base = "We cover:\n\n- fire in the house;\n- water in the cellar;\n- theft.\n"
    ours, theirs = base.replace("- fire in the house;\n", ""), base.replace("- water in the cellar;\n", "")
    assert clean(base, ours, theirs, "a.rst") == "We cover:\n\n- theft.\n"


def test_the_part_of_a_clause_that_is_cited_is_not_taken_for_a_clause():
    base = "## § 1 Name\n\nDer Verein heißt so.\n\n## § 2 Zweck\n\n(1) Er fördert Sport.\n\n(2) Er ist selbstlos.\n"
    ours = base.replace("§ 2 Zweck", "§ 2 Sitz\n\nSitz ist Bonn.\n\n## § 3 Zweck")
    assert clean(base, ours, base.replace("so.", "so. Siehe § 2 Abs. 2.")) == ours.replace(
        "so.", "so. Siehe § 3 Abs. 2."
    )


@pytest.mark.parametrize(
    ("name", "heading", "reference"),
    [("a.tex", "\\section{{{0}}}\\label{{sec:{0}}}", "Section~\\ref{sec:Audit}"), ("a.md", "## {0}", "[that](#audit)")],
)
def test_a_new_reference_by_name_to_what_the_other_side_removed(name, heading, reference):
    def version(titles, last=""):
        return "".join(f"{heading.format(title)}\n\n{CLAUSES[title]}\n\n" for title in titles) + last

    base = version(["Scope", "Audit", "Notices"])
    result = merged(base, version(["Scope", "Notices"]), f"{base}See {reference} too.\n", name=name)
    assert [conflict.reason[-35:] for conflict in result.conflicts] == ["Audit, which the other side removed"]


def sections(*titles, last=""):
    bodies = (f"{'#' * (2 + own.split()[0].count('.'))} {own}\n\nAll about {own.split()[1] * 5}.\n\n" for own in titles)
    return "".join(bodies) + last


def test_a_subclause_and_a_link_follow_the_number_of_their_clause():
    base = sections("1 Scope", "2 Fees", "2.1 Amount", "3 Law")
    ours = sections("1 Scope", "2 Data", "3 Fees", "3.1 Amount", "4 Law")
    theirs = sections("1 Scope", "2 Fees", "2.1 Amount", "2.2 Tax", "3 Law", last="See [Section 2.2](#22-tax).\n")
    result = merged(base, ours, theirs)
    assert result.content.decode() == sections(
        "1 Scope", "2 Data", "3 Fees", "3.1 Amount", "3.2 Tax", "4 Law", last="See [Section 3.2](#32-tax).\n"
    )
    assert (result.changed, result.renumbered) == ((1, 2), (("2.2", "3.2"),))


def test_letters_and_numerals_count_on_and_references_to_items_follow():
    def items(*names, last=""):
        lines = (f"({label}) the {name} of the premises;\n\n" for label, name in zip(labels, names, strict=False))
        return "## 1. Cover\n\nWe insure:\n\n" + "".join(lines) + f"## 2. Limits\n\nThere are none.{last}\n"

    for labels in ("abcd", ["i", "ii", "iii", "iv"]):
        ours, theirs = (
            items("gates", "roof", "walls"),
            items("roof", "walls", "cellar", last=f" See Section 1({labels[2]})."),
        )
        both = items("gates", "roof", "walls", "cellar", last=f" See Section 1({labels[3]}).")
        assert clean(items("roof", "walls"), ours, theirs) == both


def test_what_a_side_left_as_it_was_is_not_tidied():
    base = sections("1 Scope", "2 Fees", "3 Audit", "7 Law", last="Section 3 applies.\n")
    gap = sections("1 Scope", "3 Audit", "7 Law", last="Section 3 applies.\n")
    stale = sections("1 Scope", "2 Audit", "7 Law", last="Section 3 applies.\n")
    for ours in (gap, stale):
        assert clean(base, ours, base.replace("applies", "governs")) == ours.replace("applies", "governs")
    ones = "1. Red apples\n1. Green pears\n"
    assert clean(ones, f"1. Wild plums\n{ones}", f"{ones}1. Ripe figs\n") == f"1. Wild plums\n{ones}1. Ripe figs\n"


def test_a_list_that_one_side_cuts_in_two_and_a_number_that_only_seems_cited_stay():
    items = [f"{prose(at, 1, 5)}\n" for at in range(6)]

    def numbered(own):
        return "".join(f"{at}. {item}" for at, item in enumerate(own, 1))

    base = f"## Duties\n\nSee Section 3 of the rules.\n\n{numbered(items)}"
    ours = base.replace(numbered(items), f"{numbered(items[3:])}\nAnd also:\n\n{numbered(items[:3])}")
    assert clean(base, ours, base.replace("See", "Read")) == ours.replace("See", "Read")


def test_a_subclause_that_stands_under_another_number_keeps_its_own():
    base = sections("1 Scope", "3 Fees")
    theirs = sections("1 Scope", "3 Fees", "4 Law", "3.1 Tax")
    assert clean(base, base.replace("All about Scope", "Much on Scope"), theirs) == theirs.replace(
        "All about Scope", "Much on Scope"
    )


def test_a_reference_that_one_side_renumbers_does_not_meet_the_others_edit():
    def version(clauses, number, verb):
        return markdown(clauses) + f"This {verb} Section {number}.\n"

    more = with_clause(0, "Data", NEW)
    assert clean(version(CLAUSES, 3, "limits"), version(more, 4, "limits"), version(CLAUSES, 3, "widens")) == version(
        more, 4, "widens"
    )


def test_a_typed_reference_follows_a_number_that_is_automatic():
    def version(clauses, last=""):
        return "".join(f"\\section{{{title}}}\n\n{body.replace('%', '')}\n\n" for title, body in clauses.items()) + last

    more = with_clause(0, "Data", NEW)
    result = merged(version(CLAUSES), version(more), version(CLAUSES, "See Section 3.\n"), name="a.tex")
    assert (result.content.decode(), result.renumbered) == (version(more, "See Section 4.\n"), (("3", "4"),))


def test_a_new_reference_to_what_the_other_side_removed():
    theirs = BASE.replace("care.", "care. That is subject to Section 3.")
    assert reasons(BASE, markdown(without("Audit")), theirs) == {"it cites 3 Audit, which the other side removed"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_line_ends_and_the_encoding_stay_and_so_does_a_change_of_them(encoding):
    base = f"# Conditions générales\n\nLe café est payé à l'arrivée, déjà.\n\n{BASE}"
    ours, theirs = base.replace("30", "10"), base.replace("4%", "5%")

    def saved(text):
        return text.replace("\n", "\r\n").encode(encoding)

    assert merged(saved(base), saved(ours), saved(theirs)).content == saved(ours.replace("4%", "5%"))
    assert merged(base, ours, saved(theirs)).content == saved(ours.replace("4%", "5%"))


def test_ligatures_and_loose_accents_stay_as_they_were_typed():
    base = "The o\ufb03ce is in the cafe\u0301. It opens at nine. It closes at five.\n"
    assert clean(base, base.replace("nine", "ten"), base.replace("five", "six")) == base.replace("nine", "ten").replace(
        "five", "six"
    )


def test_wrapping_that_would_bring_back_what_was_commented_out_is_a_conflict():
    base = "\\section{Fees}\n\nMembers pay each year\nunless they are students and so exempt\nby the first of May.\n"
    wrapped = base.replace("year\nunless they are ", "year unless they\nare ").replace("exempt\n", "exempt ")
    result = merged(base, wrapped, base.replace("unless", "% unless"), name="a.tex")
    assert result.conflicts or "% unless they are students and so exempt\n" in result.content.decode()


def test_two_files_that_were_added_alike_or_not():
    assert clean("", BASE, BASE + NEW + "\n") == BASE + NEW + "\n"
    assert reasons("", BASE, BASE.replace("30", "10")) == {"both sides added it, in other words"}


def test_more_than_two_sides():
    sides = (BASE.replace(*own) for own in (("30", "10"), ("4%", "5%"), ("once", "twice")))
    result = merged(BASE, *sides)
    assert result.content.decode() == BASE.replace("30", "10").replace("4%", "5%").replace("once", "twice")
    assert result.changed == (1, 1, 1)


def test_what_is_not_text_is_refused():
    with pytest.raises(SectionsError, match="not text"):
        merged(BASE, b"\0\1\2" * 50, BASE + NEW)
    with pytest.raises(SectionsError, match="cannot be merged"):
        merged(b"%PDF-1", b"%PDF-2", b"%PDF-3", name="a.pdf")


def test_the_command_writes_the_file_and_says_what_it_did(folder):
    for name, text in (
        ("base", BASE),
        ("ann", BASE.replace("30", "10")),
        ("ben", BASE.replace("4%", "5%")),
        ("cy", BASE.replace("30", "60")),
    ):
        folder.write(f"{name}.md", text)
    said = folder.tool("merge", "base.md", "ann.md", "ben.md", "--output", "new.md")
    assert said == "gitdiff-sections: new.md: joined our changes to 1 clause with theirs to 1\n"
    said = folder.tool("merge", "base.md", "ann.md", "cy.md", "-o", "new.md", status=1)
    assert "in 2 Fees, both sides changed it" in said and ">>>>>>> cy.md" in (folder.path / "new.md").read_text()
    for output in ("ann.md", "new.docx"):
        folder.tool("merge", "base.md", "ann.md", "ben.md", "--output", output, status=2)
