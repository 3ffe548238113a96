"""Only lost wording blocks, and one loss is one finding."""

import pytest

from gitdiff_sections.guard.rules import apply_rules
from gitdiff_sections.guard.settings import SEVERITIES, Settings
from gitdiff_sections.pipeline import compare_documents
from tests.documents import CLAUSES, compared, document, markdown, prose, rules

DISCLAIMER = "In no case does the Supplier answer for lost profits, lost data or goodwill, whatever their cause."
LONG = prose(7, 5)


def outcome(old, new):
    return [(finding.rule, finding.severity) for finding in compared(old, new).findings if finding.rule != "added"]


def items(*texts):
    return prose(1, 6) + "\n\n" + "\n\n".join(f"({letter}) {text}" for letter, text in zip("abc", texts, strict=False))


@pytest.mark.parametrize(
    "blank", ["Intentionally left blank.", "[Reserved]", "This clause is not used.", "Entfällt.", "Sans objet"]
)
def test_a_placeholder_in_the_place_of_a_short_clause_or_item_blocks(blank):
    assert outcome(markdown(Refunds="Fees are refundable."), markdown(Refunds=blank)) == [("removed", "error")]
    old, new = (markdown(Cover=items("fire and smoke;", text, "theft.")) for text in ("flood damage;", blank))
    assert [finding.message for finding in compared(old, new).findings] == ["7(b) Cover was emptied (2 words)"]


def test_a_short_clause_in_other_words_passes():
    assert outcome(markdown(Refunds="Fees are refundable."), markdown(Refunds="Unused credit comes back.")) == []


@pytest.mark.parametrize("new", [DISCLAIMER, DISCLAIMER.replace("goodwill", "reputation"), DISCLAIMER.title()])
def test_capitals_that_are_lowered_are_shown_and_not_lost(new):
    result = compared(markdown(Liability=DISCLAIMER.upper()), markdown(Liability=new))
    change = result.changes[-1]
    assert (result.status, rules(result)) == ("modified", [])
    assert change.lost < 0.1 and not any(edit.move_id for edit in change.edits)


def test_a_duplicate_may_go_but_not_a_twin_under_another_heading():
    assert outcome(markdown(Fees=f"{LONG}\n\n{LONG}"), markdown(Fees=LONG)) == [("item-removed", "warning")]
    limits = f"### Limits\n\n{prose(3)}"
    fire, flood = f"{prose(1)}\n\n{limits}", f"{prose(2)}\n\n{limits}"
    assert outcome(markdown(Fire=f"{fire}\n\n{limits}"), markdown(Fire=fire)) == [("item-removed", "warning")]
    assert outcome(markdown(Fire=fire, Flood=flood), markdown(Fire=fire, Flood=prose(2))) == [("removed", "error")]
    assert outcome(markdown(Fire=fire, Flood=f"{prose(2)}\n\n{LONG}\n\n{LONG}"), markdown(Fire=fire, Flood=prose(2)))[
        0
    ] == ("heavily-changed", "error")


@pytest.mark.parametrize(
    ("gone", "expected"),
    [
        ("## 7. [Reserved]\n\n", []),
        ("## 7. Publicity\n\n", [("item-removed", "warning")]),
        ("## 7. Publicity\n\nIntentionally omitted.\n\n", [("item-removed", "warning")]),
        ("## 7. Publicity\n\n~~Nobody may name the Customer.~~\n\n", [("item-removed", "warning")]),
        ("## 7. Site plan\n\n![](plan.png)\n\n", [("removed", "error")]),
        ("## 7. No Refund of Any Fee for Any Month That Has Already Begun\n\n", [("removed", "error")]),
    ],
)
def test_a_section_with_no_wording_may_go(gone, expected):
    assert outcome(markdown() + gone, markdown()) == expected


def test_a_heading_that_gets_its_space():
    assert outcome("###Hostng Terms\n\n" + markdown(), "### Hosting Terms\n\n" + markdown()) == []
    assert outcome("No refunds.\n\n" + markdown(), "### Hosting Terms\n\n" + markdown()) == [("removed", "error")]


@pytest.mark.parametrize(("characters", "expected"), [(60, []), (90, [("passage-removed", "error")])])
def test_a_chinese_character_weighs_less_than_a_word(characters, expected):
    stays, goes = (
        "".join(map(chr, range(start, start + size))) + "。" for start, size in ((0x5000, 200), (0x6000, characters))
    )
    assert outcome(markdown(Use=stays + goes), markdown(Use=stays)) == expected


def test_one_loss_is_one_finding_by_the_gravest_rule_that_is_on():
    old, new = markdown(Data=f"{prose(1, 1)} The Supplier shall keep backups. {LONG}"), markdown(Data=prose(1, 1))
    comparison = compare_documents(document(old), document(new))

    def found(**levels):
        severity = SEVERITIES | {rule.replace("_", "-"): level for rule, level in levels.items()}
        return rules(apply_rules(comparison, Settings(severity=severity)))

    assert found() == ["heavily-changed"]
    assert found(heavily_changed="warning") == ["passage-removed"]
    assert found(heavily_changed="off", passage_removed="off") == ["obligation-removed"]


def test_an_item_is_not_also_a_passage_but_a_second_loss_is_told():
    old = markdown(Cover=items("fire;", LONG, "theft.") + f"\n\n{prose(8, 20)} The Insurer shall pay within a week.")
    assert rules(compared(old, markdown(Cover=items("fire;", "theft.") + f"\n\n{prose(8, 20)}"))) == [
        "removed",
        "obligation-removed",
    ]


@pytest.mark.parametrize(
    ("sentence", "force"),
    [
        ("The Supplier shall keep backups.", "obligation"),
        ("We will refund the fee.", "obligation"),
        ("You may not resell the service.", "prohibition"),
        ("Scraping is prohibited.", "prohibition"),
        ("The Customer may end the order at any time.", "right"),
        ("We reserve the right to close an account.", "right"),
        ("The Seller represents that it owns the goods.", "representation"),
        ("We’re not liable for lost data.", "exclusion of liability"),
        ("Der Anbieter haftet für Datenverlust nicht.", "exclusion of liability"),
        ("Le Client ne peut céder le contrat.", "prohibition"),
        ("U heeft recht op een vergoeding.", "right"),
        ("Neither party will be responsible for a delay.", "exclusion of liability"),
        ("You may add a plan, provided that it shall not cost more.", "right"),
        ("You can open the menu with one key.", None),
        ("A search warrant is a kind of court order.", None),
        ("You can get a full refund within 30 days.", "right"),
        ("We will check your papers.", "obligation"),
        ("The page will reload.", None),
        ("You will see a banner.", None),
        ("You can find the list on our site.", None),
        ("Delivery may take a week.", None),
    ],
)
def test_a_sentence_with_legal_force(sentence, force):
    findings = compared(markdown(Data=f"{prose(1)} {sentence}"), markdown(Data=prose(1))).findings
    assert [finding.message for finding in findings] == ([f"7 Data lost 1 {force}"] if force else [])


@pytest.mark.parametrize(
    ("old", "new", "warns"),
    [
        (
            "Acme retains the right to refuse to include a listing in the shop in its sole discretion.",
            "What listings are included in the shop is a matter of absolute discretion for Acme.",
            False,
        ),
        (
            "Acme may open a vault for support. If it opens a vault for support, it must have the owner's consent.",
            "With the owner's consent, and only then, Acme may open a vault for support.",
            False,
        ),
        (
            "The Supplier shall not sell Personal Data.",
            "Data that is personal shall be listed each year, by a clerk whom this supplier pays.",
            True,
        ),
        (
            "The Buyer shall report each delay within 5 days. The Seller shall report each defect within 5 days.",
            "The Buyer shall report each delay within 9 days.",
            True,
        ),
        (
            f"The Seller grants to the Buyer a worldwide, transferable and fully paid licence to {prose(3, 8).replace('.', ',')} and so on.",
            "The Seller grants to the Buyer a worldwide, transferable and fully paid licence to do anything.",
            False,
        ),
    ],
)
def test_an_obligation_that_is_said_in_other_words_is_not_gone(old, new, warns):
    comparison = compare_documents(*(document(markdown(CLAUSES, Data=f"{prose(1, 6)} {own}")) for own in (old, new)))
    settings = Settings(severity=SEVERITIES | {"heavily-changed": "off", "passage-removed": "off"})
    assert rules(apply_rules(comparison, settings)) == ["obligation-removed"] * warns


@pytest.mark.parametrize(
    ("gone", "gained", "warns"),
    [("Frozen radiators", "or frozen radiators ", False), ("Flooding of the cellar", "or cellar ", True)],
)
def test_a_bullet_is_gone_unless_another_took_it_in(gone, gained, warns):
    text = f"{prose(1, 6)}\n\n- Water damage from burst pipes {{}}in the house\n- Fire\n"
    found = outcome(markdown(Cover=f"{text.format('')}- {gone}"), markdown(Cover=text.format(gained)))
    assert found == [("item-removed", "warning")] * warns


def test_a_line_of_the_contents_is_no_loss():
    def version(*more):
        lines = [f"{n}. {title} .......... {n}" for n, title in enumerate([*CLAUSES, *more], 1)]
        return document("\n\n".join(["Contents", *lines, markdown().replace("## ", "")]), "a.txt")

    comparison = compare_documents(version("What happens at the end of the term, and who pays for it"), version())
    assert comparison.set_aside_edits and rules(apply_rules(comparison)) == []


def test_a_link_to_another_page_is_understood():
    text = "Fees\n====\n\nThe fee is due in May.{}\n"
    old, new = (document(text.format(more), "a.rst") for more in ("", " See :doc:`prices`."))
    assert rules(compare_documents(old, new)) == []


def test_a_bare_heading_that_became_an_item_is_not_gone():
    old = markdown(
        Papers=f"{prose(1)}\n\n### Lab Evaluation Agreement (add a link)\n\n### Reseller Letter\n\n### Plans\n\n{prose(2)}"
    )
    new = markdown(Papers=f"{prose(1)}\n\n- The evaluation agreement, signed\n\n### Plans\n\n{prose(2)}")
    assert [finding.message for finding in compared(old, new).findings] == [
        "Reseller Letter was removed, but had no text"
    ]


def test_of_a_sentence_that_lives_on_the_lost_part_is_quoted():
    kept = "The hearing is held by telephone or at a place that the two sides choose"
    proviso = f"; but the Seller may move it to {prose(3, 6).replace('.', ',')} or Leeds"
    old, new = (markdown(CLAUSES, Seat=f"{prose(1, 12)} {kept}{own}.") for own in (proviso, ""))
    settings = Settings(severity=SEVERITIES | {"passage-removed": "off"})
    [finding] = apply_rules(compare_documents(document(old), document(new)), settings).findings
    assert finding.quote.startswith("but the Seller may move it")


def test_an_entry_that_was_written_anew_is_no_lost_paragraph():
    def glossary(meaning):
        entries = {"Crate": prose(1, 2), "Depot": prose(2, 2), "Rules": meaning, "Yard": prose(3, 2)}
        return markdown(
            Definitions="\n\n".join(f"**{term}**: {text}" for term, text in entries.items()), Use="Obey the Rules."
        )

    old = glossary("This document, the harbour bylaws, the network security guide and the handbook for drivers.")
    added = f"{prose(4, 2)}\n\n**Rules**: Whatever is found in here."
    assert rules(compared(old, glossary(added).replace("**Rules**: ", "**Route**: ", 1))) == ["definition-changed"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[Note: the harbour master has not yet seen this part of the draft.]", []),
        ("[The Buyer shall pay the harbour dues.]", ["obligation-removed"]),
    ],
)
def test_a_drafters_note_is_no_loss_but_an_optional_clause_is(text, expected):
    assert rules(compared(markdown(Dues=f"{prose(1, 6)}\n\n{text}"), markdown(Dues=prose(1, 6)))) == expected


def test_a_cell_that_got_other_words_is_an_edit():
    table = f"{LONG}\n\n| Plan | Area |\n|---|---|\n| Gold plan with all its extras | {{}} |\n| Tin | None |"
    assert outcome(markdown(Plans=table.format(prose(2, 1))), markdown(Plans=table.format("China"))) == []


def test_a_bullet_that_moved_and_got_other_examples_is_not_gone():
    old = f"{prose(1, 6)}\n\n- late notices\n- wrong labels (e.g., crates that name a ship, or lids of another size and colour)"
    new = f"{prose(1, 6)}\n\n- missing or wrong labels (e.g., boxes with no sender)\n- late notices"
    assert outcome(markdown(Faults=old), markdown(Faults=new)) == []


def test_an_opening_comment_that_went_is_not_said_by_another_clause():
    text = "## 1. Fees\n\nIt is due in {} days.\n\nAcme Trading\n\n{}\n"
    assert outcome(f"<!-- Copyright 2020 -->\n\n{text.format(30, 'In Leeds')}", text.format(60, "In Leeds")) == []


def test_a_prohibition_is_gone_though_its_successor_shares_a_few_words():
    old = f"{prose(1, 6)} You must never make a gift as a means of swaying a public official."
    new = f"{prose(1, 6)} The handbook has more on who counts as a public official."
    assert rules(compared(markdown(CLAUSES, Gifts=old), markdown(CLAUSES, Gifts=new))) == ["obligation-removed"]


@pytest.mark.parametrize(
    ("number", "clause"),
    [
        ("2b1a)", "2b1a"),
        ("B4b+)", "B4b+"),
        ("**9f12c)**", "9f12c"),
        ("[R-12]", "R-12"),
        ("Rule 9:", "Rule 9"),
        ("k)", "7(k)"),
    ],
)
def test_a_numbered_rule_written_as_a_bullet_is_a_clause(number, clause):
    before, after = f"{prose(1, 6)}\n\n- 2b1) {prose(2, 1)}\n", f"- 2b2) {prose(4, 1)}\n"
    old, new = markdown(Crews=f"{before}- {number} {prose(3, 1)}\n{after}"), markdown(Crews=before + after)
    [finding] = compared(old, new).findings
    assert finding.blocks and finding.clause.endswith(clause.removeprefix("7"))


@pytest.mark.parametrize("opening", ["2020.", "1.5 million", "3. Juli", "24h:"])
def test_a_bullet_that_opens_with_a_figure_is_no_clause(opening):
    stays = f"{prose(1, 6)}\n\n- {prose(2, 1)}\n"
    assert outcome(markdown(Use=f"{stays}- {opening} {prose(3, 1)}"), markdown(Use=stays)) == [
        ("item-removed", "warning")
    ]


@pytest.mark.parametrize(
    "text", ["Zwrot opłaty nie przysługuje.", "返金には一切応じません。", "ไม่มีการคืนเงินในทุกกรณี", prose(2, 2)]
)
@pytest.mark.parametrize("place", ["{}\n\nSTAYS", "STAYS\n\n{}", "STAYS\n\n> {}", "(a) STAYS\n\n{}\n\n(b) Theft."])
def test_a_whole_paragraph_that_goes_warns_in_any_language(text, place):
    old, new = (markdown(Refunds=place.format(own).replace("STAYS", LONG)) for own in (text, ""))
    assert outcome(old, new) == [("item-removed", "warning")]


@pytest.mark.parametrize(
    "place",
    ["## 7. Records\n\nSTAYS\n\n{}", "## 7. Records\n\n7.1 Keep them.\n\n{}\n\nSTAYS"],
    ids=["taken for text", "with text after it"],
)
def test_a_numbered_paragraph_that_goes_blocks(place):
    number = "7.2" if "7.1" in place else "□ 7.4"
    old, new = (markdown() + place.format(own).replace("STAYS", LONG) for own in (f"{number} {prose(2, 1)}", ""))
    assert outcome(old, new)[0] == ("removed", "error")


def test_so_does_one_in_a_cell_or_outside_the_sections():
    table = f"{LONG}\n\n| Plan | Terms |\n|---|---|\n| Gold plan with all its extras | {{}} |\n| Tin | None |"
    assert outcome(markdown(Plans=table.format(prose(2, 1, 5))), markdown(Plans=table.format("")))
    assert outcome(f"---\nnotice: All sales are final.\n---\n{markdown()}", markdown()) == [("item-removed", "warning")]


def test_a_passage_that_was_pasted_twice_may_go():
    assert {*outcome(markdown(Fees=f"{LONG} {LONG}"), markdown(Fees=LONG))} == {("item-removed", "warning")}
    start, middle, end = (
        f"## Scope\n\n{prose(1)}\n\n{LONG}\n\n",
        f"## Fees\n\n{prose(2)}\n\n",
        f"## Term\n\n{prose(3)}\n\n",
    )
    whole = start + middle + end
    assert outcome(f"{whole}{LONG}\n\n{middle}", whole) == [("item-removed", "warning")]
    assert outcome(f"{start}{middle}{LONG}\n\n{middle}{end}", whole) == [("item-removed", "warning")]
    assert outcome(f"{whole}{middle}{prose(4)}", whole) == [("removed", "error")]


def test_a_table_of_contents_may_go_but_not_a_clause_on_contents():
    listed = "## Contents\n\n- [Scope](#1-scope)\n- Fees\n\n"
    assert outcome(listed + markdown(), markdown()) == [("item-removed", "warning")]
    assert outcome(f"## Contents\n\nWe insure your furniture.\n\n{markdown()}", markdown()) == [("removed", "error")]
