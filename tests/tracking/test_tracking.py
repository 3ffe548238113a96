"""What did they change without tracking it?"""

import pytest

from tests.documents import compared, markdown, prose, rules
from tests.word_files import field, paragraph, run, table
from tests.word_revisions import HEADING, draft, gone, ins, signed

DAYS = gone("30") + ins("14") + run(" days.")
FOURTEEN = run("Pay in ") + DAYS
HIDDEN_NOT = '<w:r><w:rPr><w:vanish/></w:rPr><w:t xml:space="preserve">not </w:t></w:r>'


def hands(old, new):
    edits = (edit for change in compared(old, new).changes for edit in change.edits if edit.rewords)
    return [(edit.text.strip(), edit.tracked and edit.tracked.author) for edit in edits]


def test_each_edit_has_its_author_and_the_untracked_come_first_in_every_view(folder):
    folder.write("old.docx", draft())
    folder.write("new.docx", draft(FOURTEEN, "French law applies."))
    [file] = folder.json("compare", "old.docx", "new.docx")["files"]
    assert [edit["tracked"] for change in file["changes"] for edit in change["edits"] if edit["op"] == "insert"] == [
        {"author": "Them", "date": "2026-03-02T10:00:00Z"},
        None,
    ]
    assert file["findings"][0]["message"] == "2 Law was changed without tracking: [-English-] {+French+}"
    for format in ("terminal", "markdown", "html"):
        view = folder.tool("compare", "old.docx", "new.docx", "--format", format, "--internal")
        assert view.index("without tracking") < view.index("14 days") and "Them, 2026-03-02" in view
    report = folder.tool("compare", "old.docx", "new.docx", "--format", "html")
    assert "without tracking" in report and "Them" not in report
    assert "track" not in folder.tool("compare", "old.docx", "new.docx", "--format", "markdown", "--external").replace(
        "tracked changes, read", ""
    )


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (draft(), draft(FOURTEEN)),
        (draft(), draft(run("Pay in 3") + gone("0") + ins("5") + run(" days."))),
        (draft("Tell the buyer."), draft(run("Tell ") + ins("the seller and ") + run("the buyer."))),
        (draft(FOURTEEN), draft(FOURTEEN, gone("English", "Us") + ins("Irish", "Us") + run(" law applies."))),
        (draft("Pay in 14 days."), draft(FOURTEEN, gone("English") + ins("Irish") + run(" law applies."))),
        (
            draft(FOURTEEN),
            draft(
                run("Pay in ")
                + gone("30")
                + f"<w:ins {signed('Them')}>{gone('14', 'Us')}</w:ins>"
                + ins("21", "Us")
                + run(" days.")
            ),
        ),
        (
            draft(more=paragraph("3. Audit", HEADING) + paragraph(prose(3))),
            draft(more=paragraph(gone("3. Audit"), HEADING) + paragraph(gone(prose(3)))),
        ),
        (
            markdown({"Fees": f"{prose('1. Fees')} Pay in 30 days.", "Law": f"{prose('2. Law')} English law applies."}),
            draft(FOURTEEN),
        ),
    ],
    ids=[
        "words",
        "a letter",
        "cut otherwise",
        "an earlier round",
        "accepted by us",
        "changed again",
        "a clause",
        "another format",
    ],
)
def test_what_is_tracked_raises_nothing(old, new):
    assert "untracked-change" not in rules(compared(old, new))
    assert all(author for _, author in hands(old, new)) and hands(old, new)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (draft(), draft(run("Pay in ") + gone("30") + ins("14") + run(" working days."))),
        (draft(), draft(run("Pay in ") + gone("15") + ins("14") + run(" days."))),
        (draft(law="No law applies."), draft(FOURTEEN, "law applies.")),
        (draft(more=paragraph("3. Audit", HEADING) + paragraph(prose(3))), draft(FOURTEEN)),
        (draft(more=table(["Desk", "10"], ["Lamp", "5"])), draft(FOURTEEN, more=table(["Desk", "5"], ["Lamp", "10"]))),
        (
            draft(law=field('HYPERLINK "https://a.example"', "Read")),
            draft(FOURTEEN, field('HYPERLINK "https://b.example"', "Read")),
        ),
        (draft("Do not pay in 30 days."), draft(run("Do ") + HIDDEN_NOT + run("pay in ") + DAYS)),
        (draft("The Services end in 30 days."), draft(run("The services end in ") + DAYS)),
        (
            draft(field('HYPERLINK "https://a.example"', "Pay") + run(" in 30 days.")),
            draft(field('HYPERLINK "https://b.example"', "Pay") + run(" in ") + DAYS),
        ),
    ],
    ids=[
        "beside a tracked one",
        "a forged deletion",
        "a deletion",
        "a clause",
        "swapped cells",
        "a link",
        "hidden beside a tracked one",
        "capitals beside a tracked one",
        "a link beside a tracked one",
    ],
)
def test_what_was_slipped_in_is_found(old, new):
    assert rules(compared(old, new))[0] == "untracked-change"


def test_a_file_without_tracked_changes_raises_nothing():
    assert rules(compared(draft(), draft("Pay in 14 days."))) == []


def test_a_tracked_change_does_not_lend_its_author_to_the_edits_beside_it():
    found = hands(draft("Buyer pays Seller in 30 days."), draft(run("Seller pays Buyer in ") + DAYS))
    assert [text for text, author in found if author] == ["30", "14"]


def test_a_link_and_capitals_that_are_tracked_keep_their_author():
    online = field('HYPERLINK "https://a.example"', " online")
    link = f"<w:ins {signed('Them')}>{online}</w:ins>"
    found = hands(
        draft("The Services end."), draft(run("The ") + gone("S") + ins("s") + run("ervices end") + link + run("."))
    )
    assert len(found) == 4 and all(author for _, author in found)


def test_in_one_sentence_each_edit_says_whether_it_is_tracked(folder):
    folder.write("old.docx", draft())
    folder.write("new.docx", draft(run("Settle in ") + DAYS))
    view = " ".join(folder.tool("compare", "old.docx", "new.docx").split())
    assert "[-Pay-]{+Settle+} (not tracked) in [-30-]{+14+} (Them, 2026-03-02) days." in view


def test_against_a_base_an_untracked_edit_is_a_warning(folder):
    folder.write("base.docx", draft())
    folder.write("theirs.docx", draft(FOURTEEN, "French law applies."))
    command = "compare", "--base", "base.docx", "base.docx", "theirs.docx"
    assert "! Theirs: 2 Law was changed without tracking" in folder.tool(*command)
    assert '<li class="warning">Theirs: 2 Law was changed without tracking' in folder.tool(*command, "--format", "html")


@pytest.mark.parametrize(
    ("now", "edits"),
    [("14 or more", [("or more", None)]), ("90", [("14", None), ("90", None)])],
    ids=["added to", "replaced"],
)
def test_words_put_inside_an_insertion_of_an_earlier_round_are_untracked(now, edits):
    old, new = (draft(run("Pay in ") + gone("30", "Us") + ins(days, "Us") + run(" days.")) for days in ("14", now))
    assert hands(old, new) == edits and rules(compared(old, new)) == ["untracked-change"]


@pytest.mark.parametrize(
    ("clean", "reply"),
    [
        ("Pay in 14 days.", run("Pay in ") + gone("30", "Us") + ins("90", "Us") + run(" days.")),
        ("Pay with 14 points added.", run("Pay") + ins(" with 90 points added", "Us") + run(".")),
        ("Pay with 14 points.", run("Pay") + ins(run(" with ") + run("90") + run(" points"), "Us") + run(".")),
        ("Pay 14 at once.", run("Pay") + ins(" 90", "Us") + run(" at") + ins(" once", "Us") + run(".")),
    ],
    ids=["a replacement", "a phrase", "in a run of its own", "beside another of ours"],
)
def test_a_figure_retyped_inside_our_insertion_is_not_ours(clean, reply):
    assert hands(draft(clean), draft(reply)) == [("14", None), ("90", None)]


def test_a_tracked_insertion_beside_an_untracked_deletion_keeps_its_author():
    assert hands(draft("Pay by cheque."), draft(run("Pay by ") + ins("card") + run("."))) == [
        ("cheque", None),
        ("card", "Them"),
    ]


def test_their_counter_to_our_clean_draft_stays_theirs():
    reply = draft(run("Pay in ") + gone("30") + ins("21") + run(" days."), gone("English") + run(" law applies."))
    assert hands(draft("Pay in 14 days."), reply) == [("14", None), ("21", "Them"), ("English", "Them")]


def test_deleting_a_word_whose_ending_we_had_inserted_is_tracked():
    old = draft(run("Pay in 30 days, as the Buyer agree") + ins("s", "Us") + run(" to do."))
    new = draft(run("Pay in 30 days") + gone(", as the Buyer agree") + ins(gone("s"), "Us") + gone(" to do") + run("."))
    assert "untracked-change" not in rules(compared(old, new))
