import itertools
import random

import pytest

from gitdiff_sections.align import assignment
from gitdiff_sections.align.assignment import assign
from tests.documents import CLAUSES, compared, drawn, markdown, prose, reworded, statuses, without


def flagged(result, flag):
    return [change.section.title for change in result.changes if getattr(change, flag)]


def test_renumbering_is_not_rewording():
    result = compared(markdown(), markdown(without("Fees")))
    assert statuses(result) == {"Fees": "removed"}
    assert flagged(result, "renumbered") == ["Audit", "Indemnity", "Insurance", "Notices"]
    assert [change.section.title for change in result.changes] == list(CLAUSES)


def test_a_moved_and_retitled_section_is_the_same_section():
    result = compared(markdown(), markdown(without("Fees"), Charges=CLAUSES["Fees"]))
    assert (statuses(result), flagged(result, "moved"), flagged(result, "retitled")) == ({}, ["Charges"], ["Charges"])


def test_a_moved_chapter_is_marked_without_its_subsections():
    chapter = "# Big\n\n" + "".join(
        f"## Part {name}\n\n{prose(name)}\n\n" for name in ("North", "South", "East", "West")
    )
    rest = f"# One\n\n{prose(1)}\n\n# Two\n\n{prose(2)}\n\n"
    assert flagged(compared(chapter + rest, rest + chapter), "moved") == ["Big"]


def test_a_new_heading_above_sections_moves_none():
    assert not flagged(compared(markdown(), "# Agreement\n\n" + markdown()), "moved")


def test_a_section_rewritten_in_place_is_modified():
    assert statuses(compared(markdown(), markdown(Audit=prose(1)))) == {"Audit": "modified"}


def test_an_unrelated_section_in_the_same_place_is_not_a_rewrite():
    new = {
        ("Publicity" if title == "Audit" else title): prose(1) if title == "Audit" else body
        for title, body in CLAUSES.items()
    }
    assert statuses(compared(markdown(), markdown(new))) == {"Audit": "removed", "Publicity": "added"}


def test_splits_and_merges():
    whole, parts = markdown(Exit=f"{prose(1)} {prose(2)}"), markdown(Exit=prose(1), Handover=prose(2))
    for result, status in ((compared(whole, parts), "split"), (compared(parts, whole), "merged")):
        assert (statuses(result), reworded(result)) == ({"Exit": status}, [])


def test_a_reworded_part_that_the_old_title_named_is_a_split():
    old = markdown(
        CLAUSES
        | {
            "Waiver and Severability": f"{prose(1)} A failure to enforce any provision is no waiver of the right to enforce it later."
        }
    )
    new = markdown(
        Severability=prose(1),
        Waiver="No delay by a party waives a provision, and any waiver of a right binds only if signed; each may still enforce this agreement.",
    )
    assert statuses(compared(old, new)) == {"Severability": "split"}


def test_text_that_survives_only_as_another_sections_own_is_removed():
    assert statuses(compared(markdown(Reminder=CLAUSES["Notices"]), markdown())) == {"Reminder": "removed"}


def test_of_sections_that_repeat_the_one_in_its_place_is_removed():
    def cover(*skipped):
        return "".join(
            f"# {name}\n\n{prose(name)}\n\n" + "## Exclusions\n\nWar is not covered.\n\n" * (name not in skipped)
            for name in ("Fire", "Flood", "Theft")
        )

    [gone] = [change for change in compared(cover(), cover("Flood")).changes if change.status == "removed"]
    assert gone.old[0].index == 3


def test_a_heading_that_is_seen_on_one_side_only_is_no_change():
    def pages(mark):
        return drawn(
            ["#1. Scope", CLAUSES["Scope"], f"{mark}Late payment", CLAUSES["Fees"], "#2. Audit", CLAUSES["Audit"]]
        )

    assert compared(pages("#"), pages("")).status == compared(pages(""), pages("#")).status == "same-text"


def test_a_title_that_is_a_heading_in_one_format_only():
    assert compared("Terms of sale\n\n" + markdown(), "# Terms of sale\n\n" + markdown()).status == "same-text"


def test_paragraph_breaks_are_layout_in_a_document_without_headings():
    assert compared(f"{prose(1)}\n\n{prose(2)}\n", f"{prose(1)} {prose(2)}\n").status == "same-text"


@pytest.mark.parametrize("most_tries", [0, 10**6], ids=["by SciPy", "by trying"])
def test_the_assignment_is_optimal(monkeypatch, most_tries):
    monkeypatch.setattr(assignment, "_MOST_TRIES", most_tries)
    rng = random.Random(1)
    for size in [3, 4, 6] * 30:
        gains = {(a, b): rng.uniform(-0.5, 1) for a in range(size) for b in range(size)}
        best = max(
            sum(max(0, gains[pair]) for pair in enumerate(order)) for order in itertools.permutations(range(size))
        )
        assert abs(sum(gains[pair] for pair in assign(gains).items()) - best) < 1e-9


def test_a_section_that_goes_under_another_heading_is_told():
    old = f"# Exclusions\n\n{prose(1)}\n\n# Support\n\n{prose(2)}\n"
    result = compared(old, old.replace("# Support", "## Support"))
    assert (result.status, result.notes) == ("modified", ("Support was at the top level and is now under Exclusions.",))
    assert compared(old, old.replace("# ", "## ")).status == "same-text"
