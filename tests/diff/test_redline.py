import pytest

from tests.documents import CLAUSES, compared, drawn, markdown, prose, reworded, statuses, without


def body(old, new):
    return compared(f"# T\n\n{old}\n", f"# T\n\n{new}\n")


def caused(result, cause):
    return [edit.text.strip() for change in result.changes for edit in change.edits if edit.cause == cause]


def table(*rows):
    return drawn(["#1. Prices", "The annual fees for the services are these:", *rows])


def test_edits_and_their_measures():
    [change] = body("Pay within 30 days of receipt.", "Pay within 10 days.").changes
    assert [(edit.op, edit.text) for edit in change.edits] == [
        ("equal", "Pay within "),
        ("delete", "30"),
        ("insert", "10"),
        ("equal", " days"),
        ("delete", " of receipt"),
        ("equal", "."),
    ]
    assert (change.change, change.lost) == (pytest.approx(1 - 2 * 3 / 10), 0.5)


def test_a_reworded_sentence_reads_as_old_then_new():
    old = "The Supplier is free to suspend the account of any user in the event of a breach."
    new = "Refunds are paid to the card of the buyer in a reasonable time after the return."
    assert reworded(body(f"{prose(1, 1)} {old}", f"{prose(1, 1)} {new}")) == [f"-{old}", f"+{new}"]


def test_a_deleted_sentence_is_shown_whole_when_the_next_starts_alike():
    assert reworded(body("The fee is fixed. The term is long.", "The term is very long.")) == [
        "-The fee is fixed.",
        "+very",
    ]


@pytest.mark.parametrize(
    "labels", [("(a)", "(b)", "(c)"), ("1.", "2.", "3."), ("i)", "ii)", "iii)"), ("3.2.a.", "3.2.b.", "3.2.c.")]
)
def test_labels_that_shift_are_no_rewording(labels):
    old, new = (
        "\n\n".join(f"{label} {item};" for label, item in zip(labels, items, strict=False))
        for items in (("fire", "storm", "flood"), ("fire", "flood"))
    )
    result = body(f"We cover:\n\n{old}", f"We cover:\n\n{new}")
    assert (reworded(result), caused(result, "renumbered")) == ([f"-{labels[1]} storm;"], [labels[2], labels[1]])


def test_labels_inside_a_sentence_shift_too():
    result = body("We may: (a) warn you; (b) suspend you; or (c) close it.", "We may: (a) warn you; or (b) close it.")
    assert (reworded(result), caused(result, "renumbered")) == (["-(b) suspend you;"], ["(c)", "(b)"])


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("within\n(30) days", "within\n(31) days"),
        ("one (1) or two (2) years", "one (1) or two (3) years"),
        ("as in (a) and (b) above", "as in (a) and (c) above"),
    ],
)
def test_a_number_that_only_looks_like_a_label_is_wording(old, new):
    result = compared(markdown(Notices=f"Pay {old}."), markdown(without("Fees"), Notices=f"Pay {new}."))
    assert statuses(result)["Notices"] == "modified"


@pytest.mark.parametrize(
    "citing", ["Section {} survives.", "Selon l’article {}.", "See clauses 1 and {}.", "Nach § {}(b) gilt es."]
)
def test_a_reference_that_follows_its_target_is_no_rewording(citing):
    result = compared(markdown(Notices=citing.format(4)), markdown(without("Fees"), Notices=citing.format(3)))
    assert (statuses(result), caused(result, "renumbered")) == ({"Fees": "removed"}, ["4", "3"])


@pytest.mark.parametrize(("old", "new"), [("See Section 4.", "See Section 2."), ("Pay 4 euros.", "Pay 3 euros.")])
def test_any_other_change_of_number_is_wording(old, new):
    assert statuses(compared(markdown(Notices=old), markdown(without("Fees"), Notices=new)))["Notices"] == "modified"


def test_a_sentence_that_moved_is_shown_with_its_own_edits():
    sentence = "Any dispute must be raised in writing within {} days of the invoice date."
    result = compared(
        markdown(Fees=f"{CLAUSES['Fees']} {sentence.format(14)}"),
        markdown(Notices=f"{CLAUSES['Notices']} {sentence.format(7)}"),
    )
    assert reworded(result) == ["-14", "+7"]
    assert {edit.move_id for change in result.changes for edit in change.edits if edit.op != "equal"} == {1}


def test_text_that_moved_is_not_lost():
    [change] = body(f"{prose(1)} {prose(2, 4)}", f"{prose(2, 4)} {prose(1)}").changes
    assert (change.status, change.lost, change.change) == ("modified", 0, 0)
    assert [edit.text.strip() for edit in change.edits if edit.cause == "moved"] == [prose(1), prose(1)]


def test_a_word_that_wanders_is_no_move():
    result = compared(
        markdown(Scope="The Supplier may not assign it.", Fees="The Customer may audit it."),
        markdown(Scope="The Supplier may assign it.", Fees="The Customer may not audit it."),
    )
    assert (reworded(result), caused(result, "moved")) == (["-not", "+not"], [])


@pytest.mark.parametrize(("a", "b"), [("10,000", "90,000"), ("Supplier", "Customer"), ("Yes", "No")])
def test_cells_that_swap_rows_are_real_edits(a, b):
    result = compared(
        table(["Service", "Value"], ["Hosting", a], ["Support", b]),
        table(["Service", "Value"], ["Hosting", b], ["Support", a]),
    )
    assert reworded(result) == [f"-{a}", f"+{b}", f"-{b}", f"+{a}"]


def test_a_dropped_row_leaves_its_neighbours_untouched():
    rows = [[f"Tier {n}", f"{n}00"] for n in (1, 2, 3)]
    result = compared(table(*rows), table(rows[0], rows[2]))
    assert reworded(result) == ["-Tier 2 200"]
    assert [edit.kind for edit in result.changes[0].edits if edit.rewords] == ["row"]


def test_rows_that_change_places_have_moved():
    rows = [["Hosting", "100"], ["Support", "200"], ["Backup", "300"]]
    result = compared(table(*rows), table(rows[2], *rows[:2]))
    assert (reworded(result), statuses(result)) == ([], {"Prices": "modified"})


@pytest.mark.parametrize("columns", [2, 3])
def test_a_resorted_grid_is_not_rewritten(columns):
    old = table(["Peru", "Chad", "Mali"], ["Cuba", "Togo", "Fiji"], ["Iran", "Laos"])
    names = ["Chad", "Cuba", "Fiji", "Iran", "Laos", "Mali", "Oman", "Peru", "Togo"]
    new = table(*(names[at : at + columns] for at in range(0, len(names), columns)))
    assert reworded(compared(old, new)) == ["+Oman"]


@pytest.mark.parametrize(
    "make",
    [
        lambda *rows: table(*rows),
        lambda head, *rows: "# T\n\n" + "".join(f"|{'|'.join(row)}|\n" for row in (head, ["-"] * 3, *rows)),
    ],
    ids=["pdf", "markdown"],
)
def test_a_value_that_changes_column_is_an_edit(make):
    head = ["Cost", "Supplier", "Customer"]
    result = compared(make(head, ["Insurance", "5,000", ""]), make(head, ["Insurance", "", "5,000"]))
    assert [(edit.text, str(edit.slot)) for edit in result.changes[0].edits if edit.rewords] == [
        ("5,000", "column 2"),
        ("5,000", "column 3"),
    ]


def test_an_item_that_leaves_its_sublist_is_an_edit():
    assert reworded(body("- damage, except\n  - lost profit", "- damage, except\n- lost profit")) == [
        "-lost profit",
        "+lost profit",
    ]


def test_two_columns_that_swap_are_no_resorted_list():
    rows = [["Belgium", "China"], ["France", "Iran"], ["Japan", "Russia"]]
    assert reworded(compared(table(*rows), table(*(row[::-1] for row in rows))))
    head = ["Allowed", "Banned"]
    assert reworded(compared(table(head, *rows), table(head, *(row[::-1] for row in reversed(rows)))))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("The prices in Schedule 4 apply.", "The prices in Schedule 3 apply."),
        ("Rent is due on:\n\n1. Juli 2027", "Rent is due on:\n\n2. Juli 2027"),
    ],
)
def test_a_renumbering_elsewhere_excuses_no_other_number(old, new):
    assert statuses(compared(markdown(Notices=old), markdown(without("Fees"), Notices=new)))["Notices"] == "modified"


def test_an_edited_ending_and_a_new_sentence_are_two_edits():
    result = body("Users sign up online. Fees apply.", "Users sign up in the shop. A code is then sent. Fees apply.")
    assert reworded(result) == ["-online", "+in the shop", "+A code is then sent."]
