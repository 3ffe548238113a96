"""A reply concedes nothing: the other side's changes stay pending, and ours lie on top."""

import pytest

from gitdiff_sections.wordml.package import EditablePackage
from gitdiff_sections.wordml.settling import settle
from tests.redlines import (
    A,
    B,
    C,
    W,
    body,
    control,
    deleted,
    inserted,
    marked_up,
    paragraphs,
    part,
    redline,
    signed,
)
from tests.word_files import cell, field, paragraph, run, table

LOWER = deleted("ten") + inserted("five")
SOONER = run("Pay in ") + deleted("30") + inserted("14") + run(" days.")
STRUCK = paragraph(deleted(B), f"<w:rPr><w:del {signed()}/></w:rPr>")


def cap(figure):
    return run("The cap is ") + (figure if figure.startswith("<") else run(figure)) + run(" million a year.")


def reply(folder, old, new, *options):
    return marked_up(redline(folder, body(A, *old, C), body(A, *new, C), "--author", "Us", *options))[1:-1]


def test_what_both_files_track_stays_pending_with_its_author_and_date(folder):
    old, new = (body(cap(LOWER), STRUCK, f"{A} Within {days} days.") for days in (30, 45))
    data = redline(folder, old, new, "--author", "Us")
    assert marked_up(data) == [
        "The cap is [Ann -ten][Ann +five] million a year.",
        f"[Ann -{B}][Ann -¶]",
        f"{A} Within [Us -30][Us +45] days.",
    ]
    assert {own.get(W + "date") for own in part(data).iter() if own.get(W + "author") == "Ann"} == {
        "2026-03-02T09:00:00Z"
    }
    assert "still pending, under their names: the changes by Ann" in folder.said and "as accepted" not in folder.said


@pytest.mark.parametrize(
    ("answer", "shown"),
    [
        ("five", "five"),
        ("ten", "[Ann -ten][Ann +[Us -five]][Us +ten]"),
        (deleted("ten") + run("seven"), "[Ann -ten][Ann +[Us -five]][Us +seven]"),
        (deleted("ten") + inserted("seven"), "[Ann -ten][Ann +[Us -five]][Us +seven]"),
        (
            deleted("ten") + inserted(deleted("five", "Cy")) + inserted("seven", "Cy"),
            "[Ann -ten][Ann +[Us -five]][Us +seven]",
        ),
    ],
    ids=["accepted", "rejected", "typed over", "typed inside theirs", "tracked by a colleague"],
)
def test_our_answer_to_one_of_theirs(folder, answer, shown):
    assert reply(folder, [cap(LOWER), SOONER], [cap(answer), SOONER]) == [
        f"The cap is {shown} million a year.",
        "Pay in [Ann -30][Ann +14] days.",
    ]


def test_ours_lie_inside_theirs(folder):
    old, new = ([cap(inserted(text))] for text in ("for direct loss only five", "for loss of any kind only five"))
    assert reply(folder, old, new) == [
        "The cap is [Ann +for [Us -direct ]loss ][Us +of any kind ][Ann +only five] million a year."
    ]


def test_one_of_several_like_changes_is_accepted(folder):
    rent = run("Rent is due in ") + deleted("30") + inserted("14") + run(" days at most.")
    assert reply(folder, [SOONER, rent], ["Pay in 14 days.", rent]) == [
        "Pay in 14 days.",
        "Rent is due in [Ann -30][Ann +14] days at most.",
    ]


def test_a_change_inside_a_word(folder):
    plural = run("Each invoice") + inserted("s") + run(" and the sub") + deleted("-") + run("contract count.")
    assert (
        reply(folder, [plural, SOONER], [plural, SOONER])[0]
        == "Each invoice[Ann +s] and the sub[Ann --]contract count."
    )
    assert reply(folder, [plural, SOONER], ["Each invoices and the subcontract count.", SOONER])[0].count("[") == 0


def test_an_author_is_named_only_if_a_change_of_theirs_is_pending_in_both(folder):
    assert reply(folder, [cap(LOWER)], [cap("ten")]) == ["The cap is [Us -five][Us +ten] million a year."]
    assert "[Ann +[Us -five]]" in reply(folder, [cap(LOWER)], [cap("ten")], "--internal")[0]
    assert reply(folder, [cap("ten")], [cap(LOWER)]) == ["The cap is [Us -ten][Us +five] million a year."]


def test_it_is_said_whose_changes_go_out_as_ours(folder):
    reply(folder, [cap("ten")], [cap(LOWER)])
    assert "tracked as yours: the changes by Ann" in folder.said
    reply(folder, [cap(LOWER), "In May."], [cap(LOWER), inserted("In June.", "Us")])
    assert "as yours" not in folder.said


def test_names_that_were_taken_off_the_new_file_concede_nothing(folder):
    scrubbed = cap(LOWER).replace('"Ann" w:date="2026-03-02T09:00:00Z"', '"Author"')
    assert reply(folder, [cap(LOWER)], [scrubbed]) == ["The cap is [Ann -ten][Ann +five] million a year."]


def test_our_own_earlier_changes_stay_apart_from_the_new_ones(folder):
    earlier = cap(deleted("ten", "Us") + inserted("five", "Us"))
    assert reply(folder, [earlier, "In May."], [earlier, "In June."]) == [
        "The cap is [Us -ten][Us +five] million a year.",
        "In [Us -May][Us +June].",
    ]


@pytest.mark.parametrize("figure", [LOWER, deleted("net ") + run("ten")], ids=["replaced", "struck"])
def test_a_clause_that_we_move_keeps_their_change_where_it_stood_and_says_so(folder, figure):
    data = redline(folder, body(cap(figure), A, B, C), body(A, B, cap(figure), C), "--author", "Us")
    assert "[Ann -" in marked_up(data)[0]
    [comment] = paragraphs(data, name="comments")
    assert comment.startswith("Moved with changes by Ann that are still pending")
    assert part(data).findall(f".//{W}p")[3].find(W + "commentRangeStart") is not None


@pytest.mark.parametrize("last_author", ["Ann", "Us"])
def test_our_emphasis_does_not_settle_theirs(folder, last_author):
    old, new = (
        body(A, cap(run("ten net of tax", f"{settings}<w:rPrChange {signed(author)}><w:rPr/></w:rPrChange>")), C)
        for settings, author in (("<w:b/>", "Ann"), ("<w:b/><w:i/>", last_author))
    )
    data = redline(folder, old, new, "--author", "Us")
    assert marked_up(data)[1] == "The cap is [Us -ten net of tax][Us +ten net of tax] million a year."
    assert part(data).find(f".//{W}moveTo") is None
    assert [own.get(W + "author") for own in part(data).iter(W + "rPrChange")] == ["Ann"]


def test_our_indent_does_not_settle_their_alignment(folder):
    theirs = f'<w:jc w:val="right"/><w:pPrChange {signed()}><w:pPr/></w:pPrChange>'
    old, new = (body(A, paragraph(B, ours + theirs), C) for ours in ("", '<w:ind w:left="720"/>'))
    data = redline(folder, old, new, "--author", "Us")
    assert marked_up(data)[1:-1] == [f"{B}[Us -¶]", "[Us +¶]"]
    assert [own.get(W + "author") for own in part(data).iter(W + "pPrChange")] == ["Ann"]


ROW = ["Desk", "10"]
PENDING = {
    "trPr/del": table(ROW, f"<w:trPr><w:del {signed()}/></w:trPr>" + cell(paragraph(deleted("Lamp"))) + cell("")),
    "trPr/ins": table(ROW, f"<w:trPr><w:ins {signed()}/></w:trPr>" + cell(paragraph(inserted("Lamp"))) + cell("")),
    "tcPr/cellDel": table(cell("Desk") + cell(paragraph(deleted("10")), f"<w:cellDel {signed()}/>")),
    "pPr/pPrChange": paragraph(B, f'<w:jc w:val="right"/><w:pPrChange {signed()}><w:pPr/></w:pPrChange>'),
    "rPr/rPrChange": run(B, f"<w:b/><w:rPrChange {signed()}><w:rPr/></w:rPrChange>"),
    "pPr/rPr/ins": paragraph(inserted(B), f"<w:rPr><w:ins {signed()}/></w:rPr>"),
    "sectPr/sectPrChange": paragraph(
        B, f"<w:sectPr><w:titlePg/><w:sectPrChange {signed()}><w:sectPr/></w:sectPrChange></w:sectPr>"
    ),
    "p/del": run("See ") + deleted(field("REF a", "clause 4")),
    "p/ins": run("See ") + f'<w:hyperlink w:anchor="a">{inserted("clause 4")}</w:hyperlink>',
    "p/customXmlInsRangeStart": f"<w:customXmlInsRangeStart {signed()}/>"
    + control('<w:customXmlInsRangeEnd w:id="1"/>' + run(B)),
    "p/moveToRangeStart": f'<w:moveToRangeStart {signed()} w:name="move1"/><w:moveTo {signed()}>{run(B)}</w:moveTo><w:moveToRangeEnd w:id="1"/>',
}


@pytest.mark.parametrize("path", PENDING)
def test_each_kind_stays_pending(folder, path):
    old, new = (body(A, PENDING[path], f"Within {days} days.") for days in (30, 45))
    found = part(redline(folder, old, new)).findall(".//" + "/".join(W + step for step in path.split("/")))
    assert {own.get(W + "author") for own in found} - {"Test"} == {"Ann"}


def test_a_change_in_a_header_stays_pending(folder):
    old, new = (body(f"Within {days} days.", header=paragraph(cap(LOWER))) for days in (30, 45))
    assert marked_up(redline(folder, old, new), "header") == ["The cap is [Ann -ten][Ann +five] million a year."]


@pytest.mark.parametrize(
    ("accepts", "author", "figure"),
    [
        (True, "Us", "[Ann -ten]seven"),
        (False, "Us", "[Ann -ten][Ann +five]"),
        (True, "Ann", "[Us -five][Us +seven]"),
        (False, "Ann", "ten[Us +seven]"),
    ],
)
def test_accepting_and_rejecting_by_author(folder, accepts, author, figure):
    package = EditablePackage(
        redline(folder, body(cap(LOWER)), body(cap(deleted("ten") + run("seven"))), "--author", "Us")
    )
    settle(package, lambda revision: accepts if revision.get(W + "author") == author else None)
    assert marked_up(package.save()) == [f"The cap is {figure} million a year."]


def test_a_second_round_keeps_both_sides_changes(folder):
    first = redline(folder, body(cap(LOWER), "In May."), body(cap(LOWER), "In June."), "--author", "Us")
    settle(answered := EditablePackage(first), lambda revision: False if revision.get(W + "author") == "Us" else None)
    second = redline(folder, first, answered.save(), "--author", "Ann")
    assert marked_up(second) == ["The cap is [Ann -ten][Ann +five] million a year.", "In [Ann -June][Ann +May]."]
    assert paragraphs(second) == ["The cap is five million a year.", "In May."]
