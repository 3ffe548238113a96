"""What did their reply make of our tracked changes?"""

import pytest

from tests.documents import compared, prose, rules
from tests.word_files import package, paragraph, run
from tests.word_revisions import HEADING, draft, gone, ins, mark


def days(content):
    return run("Pay in ") + content + run(" days.")


OURS = gone("30", "Us") + ins("14", "Us")
IRISH = gone("English") + ins("Irish") + run(" law applies.")  # so that their file tracks something


def outcomes(comparison):
    return [answer.outcome for answer in comparison.answers]


@pytest.mark.parametrize(
    "law", [IRISH, run("English ") + run("law applies.")], ids=["with changes of theirs", "without"]
)
@pytest.mark.parametrize(
    ("reply", "outcome"),
    [
        (OURS, "pending"),
        (run("14"), "accepted"),
        (run("30"), "rejected"),
        (gone("30", "Us") + ins(gone("14"), "Us") + ins("30"), "rejected"),
        (gone("30", "Us") + ins(gone("14"), "Us") + ins("21"), "countered"),
        (gone("30") + ins("21"), "countered"),
        (gone("14") + ins("21"), "countered"),
        (OURS + ins(" working"), "countered"),
        (run("30") + ins(" working"), "countered"),
    ],
)
def test_an_open_answer_is_no_untracked_change(reply, outcome, law):
    result = compared(draft(days(OURS)), draft(days(reply), law))
    assert outcomes(result) == [outcome]
    assert "untracked-change" not in rules(result)


@pytest.mark.parametrize(
    ("ours", "reply"),
    [
        (days(OURS), days(run("21"))),
        (days(OURS), days(gone("30", "Us") + ins("90", "Us"))),
        (run("Pay") + ins(" but not in May", "Us") + run("."), run("Pay") + ins(" but in May", "Us") + run(".")),
        (days(OURS), run("Pay in 30 months.")),
    ],
    ids=["typed over", "retyped in our name", "trimmed", "rejected and altered"],
)
def test_a_counter_that_is_not_tracked_is_said_to_be_so(ours, reply):
    result = compared(draft(ours), draft(reply, IRISH))
    assert (outcomes(result), rules(result)[0]) == (["countered"], "untracked-change")


CLAUSE = paragraph("3. Audit", HEADING) + paragraph(prose(3))


@pytest.mark.parametrize(
    ("ours", "former"),
    [
        (draft(run("Tell ") + ins("the seller and ", "Us") + run("the buyer.")), {"fees": "Tell the buyer."}),
        (draft(run("Do ") + gone("not ", "Us") + run("pay.")), {"fees": "Do not pay."}),
        (draft(run("Pay in 3") + gone("0", "Us") + ins("5", "Us") + run(" days.")), {}),
        (
            draft(more=paragraph(ins("3. Audit", "Us"), HEADING + mark("ins", "Us")) + paragraph(ins(prose(3), "Us"))),
            {},
        ),
        (
            draft(
                more=paragraph(gone("3. Audit", "Us"), HEADING + mark("del", "Us")) + paragraph(gone(prose(3), "Us"))
            ),
            {"more": CLAUSE},
        ),
        (
            draft(header=paragraph(run("Draft ") + gone("one", "Us") + ins("two", "Us"))),
            {"header": paragraph("Draft one")},
        ),
    ],
    ids=["a phrase", "a deletion", "a digit", "a new clause", "a removed clause", "a header"],
)
def test_a_rejection_is_no_accusation(ours, former):
    result = compared(ours, draft(law=IRISH, **former))
    assert set(outcomes(result)) == {"rejected"}
    assert "untracked-change" not in rules(result)


def test_a_rejection_does_not_cover_for_a_like_word_that_went_beside_it():
    ours = run("Do not ship, and in any such case do ") + ins("not ", "Us") + run("pay.")
    result = compared(draft(ours), draft("Do ship, and in any such case do pay.", IRISH))
    edits = [edit for edit in result.changes[0].edits if edit.rewords]
    assert [(edit.is_untracked, bool(edit.rejects)) for edit in edits] == [(True, False), (False, True)]


def later(content):
    return content.replace("2026-03-02", "2026-03-16")


def test_rejecting_our_counter_brings_back_their_change_and_is_no_accusation():
    ours = days(gone("30") + ins(gone("14", "Us")) + ins("21", "Us"))
    result = compared(draft(ours), draft(days(gone("30") + ins("14"))))
    assert "untracked-change" not in rules(result)
    assert [edit.rejects.author for edit in result.changes[0].edits if edit.rewords] == ["Us", "Us"]


def test_words_that_are_struck_under_the_name_of_an_earlier_change_are_untracked():
    ours, reply = run("Do not pay ") + gone("late", "Us"), run("Do ") + gone("not ", "Us") + run("pay ")
    assert "untracked-change" in rules(compared(draft(ours), draft(reply + gone("late", "Us"), IRISH)))


def test_capitals_that_are_changed_inside_our_insertion_are_not_ours():
    ours, reply = (run("Pay ") + ins(f"for all {word} ordered", "Us") + run(".") for word in ("services", "Services"))
    assert "untracked-change" in rules(compared(draft(ours), draft(reply, IRISH)))


def test_a_change_that_only_our_working_draft_rejected_is_still_tracked():
    result = compared(draft(law=IRISH), draft(days(gone("30") + ins("14")), IRISH))
    assert "untracked-change" not in rules(result)


def test_an_untracked_move_does_not_taint_the_tracked_edits_that_it_passes():
    def version(figure, is_moved):
        texts = [run(f"They shall {prose(at, 3).lower().replace('.', ',')} within ") for at in range(5)]
        texts = [text + (figure if at == 2 else run("some")) + run(" days.") for at, text in enumerate(texts)]
        clauses = [paragraph(run(f"1.{at}") + "<w:r><w:tab/></w:r>" + text) for at, text in enumerate(texts, 1)]
        clauses.insert(1 if is_moved else 5, paragraph(prose(9, 2)))
        return package("".join(clauses))

    result = compared(version(run("30"), True), version(gone("30") + ins("14"), False))
    edits = [edit for change in result.changes for edit in change.edits if edit.text.strip() in ("30", "14")]
    assert [bool(edit.tracked) for edit in edits] == [True, True] and "untracked-change" in rules(result)


def test_an_author_may_rewrite_their_own_insertion():
    first, second = (run("Pay") + ins(text) + run(".") for text in (" on the first day", " by the end of May"))
    assert "untracked-change" not in rules(compared(draft(first), draft(later(second), later(IRISH))))


def test_a_clause_that_another_was_moved_past_is_no_accusation():
    heading = "3. Audit of the books, the records and the premises of the supplier by the buyer"
    first, second, third = (paragraph(prose(seed)) for seed in (3, 4, 5))
    moved = paragraph(gone(heading), HEADING + mark("del")) + first + paragraph(ins(heading), HEADING + mark("ins"))
    old = draft(more=paragraph(heading, HEADING) + first + second + third)
    assert "untracked-change" not in rules(compared(old, draft(more=moved + second + third)))
    silently = first + paragraph(heading, HEADING) + second + third
    assert "untracked-change" in rules(compared(old, draft(law=IRISH, more=silently)))


def test_a_contents_page_that_was_not_refreshed_is_no_accusation():
    titles = ("1. Fees", "2. Law", "3. Audit of the books of account", "4. Term", "5. Notices")

    def version(title, entries=titles):
        contents = [paragraph(f"{entry}\t{page}", '<w:pStyle w:val="TOC1"/>') for page, entry in enumerate(entries, 2)]
        headings = (*titles[:2], run("3. ") + title, *titles[3:])
        clauses = (paragraph(own, HEADING) + paragraph(prose(at)) for at, own in enumerate(headings))
        return package("".join((paragraph("Contents"), *contents, *clauses)))

    old, title = version(run(titles[2][3:])), gone(titles[2][3:]) + ins("Inspection")
    result = compared(old, version(title))
    assert result.set_aside_edits and "untracked-change" not in rules(result)
    assert "untracked-change" in rules(compared(old, version(title, (*titles[:2], "3. No rights at all", *titles[3:]))))


def test_a_counter_late_in_a_long_change_is_quoted(folder):
    opening = f"{prose(3)} Pay in "
    folder.write("ours.docx", draft(more=paragraph(ins(f"{opening}14", "Us"))))
    folder.write("reply.docx", draft(more=paragraph(run(opening) + gone("14") + ins("21"))))
    view = " ".join(folder.tool("compare", "ours.docx", "reply.docx").split())
    assert "Pay in 21 ~" in view.partition(", now … ")[2]


def test_each_of_two_new_paragraphs_has_its_own_answer():
    ours = "".join(paragraph(ins(prose(seed), "Us"), mark("ins", "Us")) for seed in (3, 4))
    assert outcomes(compared(draft(more=ours), draft(more=paragraph(prose(4))))) == ["rejected", "accepted"]


def test_a_paragraph_that_they_add_after_ours_is_no_counter():
    ours = paragraph(ins(prose(3), "Us"), mark("ins", "Us"))
    assert outcomes(compared(draft(more=ours), draft(more=ours + paragraph(ins(prose(4)))))) == ["pending"]


def test_answers_are_shown_to_us_alone(folder):
    folder.write("ours.docx", draft(days(OURS), gone("English", "Us") + ins("Welsh", "Us") + run(" law applies.")))
    folder.write("reply.docx", draft(law=IRISH))
    command = "compare", "ours.docx", "reply.docx"
    view = " ".join(folder.tool(*command).split())
    assert "rejected 1: [-30-]{+14+} (Us) countered 2: [-English-]{+Welsh+} (Us), now Irish" in view
    assert "rejects a change by Us" in view
    [file] = folder.json(*command)["files"]
    assert [(own["outcome"], own["present"]) for own in file["answers"]] == [("rejected", "30"), ("countered", "Irish")]
    for format in ("html", "markdown"):
        assert "1 rejected, 1 countered" in folder.tool(*command, "--format", format, "--internal")
        sent = folder.tool(*command, "--format", format)
        assert "English" not in sent and "by Us" not in sent
