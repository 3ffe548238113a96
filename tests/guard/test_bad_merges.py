"""The rules on what a merge leaves behind."""

import pytest

from tests.documents import CLAUSES, compared, markdown, pdf, prose
from tests.sources import HEADINGS, statute
from tests.word_files import word_file

CONFLICT = "<<<<<<< HEAD\nPay in ten days.\n=======\nPay in sixty days.\n>>>>>>> topic"
GUESTS = "A member may bring one guest on the water if the captain agrees beforehand."


def messages(old, new, rule, name=None):
    return [finding.message for finding in compared(old, new, name).findings if finding.rule == rule]


def test_markers_block_once_and_name_their_clause_and_line():
    findings = compared(markdown(), markdown(Fees=f"{CLAUSES['Fees']}\n\n{CONFLICT}")).findings
    assert [(own.message, own.quote) for own in findings if own.blocks] == [
        ("2 Fees has the markers of a merge conflict, at line 9", "<<<<<<< HEAD")
    ]


@pytest.mark.parametrize(
    "left",
    [
        ">>>>>>> topic",
        "<<<<<<< HEAD",
        "||||||| merged common ancestors",
        "<<<<<<<\nTen.\n=======\nSixty.\n>>>>>>>",
        CONFLICT.replace("<" * 7, "<" * 32).replace(">" * 7, ">" * 32),
        "> > > > > > > topic",
        "\\<\\<\\<\\<\\<\\<\\< HEAD",
        f"<!--\n{CONFLICT}\n-->",
    ],
)
def test_any_marker_is_enough(left):
    assert len(messages(markdown(), markdown(Fees=left), "conflict-left")) == 1


@pytest.mark.parametrize("ending", [*HEADINGS, ".txt", ".html"])
def test_markers_in_each_format(ending):
    old = statute(ending) if ending in HEADINGS else markdown()
    assert len(messages(old, f"{old}\n{CONFLICT}\n", "conflict-left", f"a{ending}")) == 1


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8-sig", "cp1252"])
def test_markers_in_the_first_line_in_any_encoding(encoding):
    old, new = (text.replace("\n", "\r\n").encode(encoding) for text in (markdown(), f"{CONFLICT}\n\n{markdown()}"))
    assert len(messages(old, new, "conflict-left")) == 1


def test_markers_in_a_pdf_that_was_made_from_them():
    assert messages(pdf(), pdf(Fees="<<<<<<< HEAD"), "conflict-left") == ["2 Fees has the markers of a merge conflict"]


@pytest.mark.parametrize(
    "text",
    [
        "Licence\n=======",
        "Licence\n<<<<<<<\n\nNotices\n>>>>>>>",
        "<<<<<<< NOTICE >>>>>>>",
        "    <<<<<<< HEAD",
        "Git writes `<<<<<<< HEAD` there.",
        "| a | b |\n|---|---|\n||||||| x |",
    ],
)
def test_what_only_looks_like_a_marker(text):
    assert messages(markdown(), markdown(Fees=text), "conflict-left") == []


def test_a_marker_that_is_never_closed_hides_no_other():
    assert len(messages(markdown(), markdown(Scope="<<<<<<< HEAD", Notices=CONFLICT), "conflict-left")) == 2


@pytest.mark.parametrize(
    ("comment", "count"),
    [("Merge conflict in 6 Notices: both", 1), ("Merge conflicts of interest into 7", 0), ("Re: Merge conflict", 0)],
)
def test_only_our_own_comment_marks_a_conflict_in_word(comment, count):
    def remark(file):
        file.add_comment(file.paragraphs[-1].runs, comment, author="Ann")

    assert len(messages(word_file(), word_file(finish=remark), "conflict-left")) == count
    assert messages(word_file(finish=remark), word_file(CLAUSES | {"Fees": GUESTS}, remark), "conflict-left") == []


def test_only_a_new_conflict_counts():
    old = markdown(Fees=CONFLICT)
    assert messages(old, f"Read this first.\n\n{markdown(Fees=CONFLICT, Audit='None.')}", "conflict-left") == []
    assert messages(old, markdown(), "conflict-left") == []
    [elsewhere] = messages(
        old, markdown(Notices=f"{CLAUSES['Notices']}\n\n{CONFLICT.replace('Pay', 'Write')}"), "conflict-left"
    )
    assert elsewhere.startswith("6 Notices")


@pytest.mark.parametrize("is_new", [False, True])
@pytest.mark.parametrize("content", [markdown(Law=CONFLICT), f"---\n{CONFLICT}\n---\n\n{markdown()}"])
def test_markers_that_are_meant_can_be_approved(repo, is_new, content):
    repo.commit({} if is_new else {"a.md": markdown()})
    repo.stage({"a.md": content})
    repo.paste(repo.tool("check", status=1).splitlines()[-1])
    assert ("conflict-left", "accepted") in repo.findings()


def clauses(*numbers, form="## {}. {}\n\n{}\n\n"):
    """Each has a title and a text of its own, by its place among those of its number."""
    seeds = [f"{number}{'x' * numbers[:at].count(number)}" for at, number in enumerate(numbers)]
    return "".join(
        form.format(n, prose(seed, 1, 1)[:-1], prose(f"{seed}.", 1)) for n, seed in zip(numbers, seeds, strict=True)
    )


@pytest.mark.parametrize("numbers", [(1, 2, 3, 3, 4), (1, 1, 2, 3, 4), (1, 2, 3, 4, 4)])
@pytest.mark.parametrize(
    ("form", "name"),
    [
        ("## {}. {}\n\n{}\n\n", "a.md"),
        ("## Article {} {}\n\n{}\n\n", "a.md"),
        ("{}. {}\n\n{}\n\n", "a.txt"),
        ("7.{} {}. {}\n\n", "a.txt"),
    ],
)
def test_two_clauses_with_one_number(numbers, form, name):
    old, new = clauses(1, 2, 3, 4, form=form), clauses(*numbers, form=form)
    assert len(messages(old, new, "duplicate-number", name)) == 1


def test_two_clauses_with_one_number_that_stand_apart():
    old = f"# Terms\n\n{markdown()}"
    assert messages(old, f"{old}## 3. Guests\n\n{GUESTS}", "duplicate-number") == [
        "3 Audit and 3 Guests have the same number"
    ]


def test_two_items_with_one_letter():
    old, new = (markdown(Fees=clauses(*own, form="({}) {} {}\n\n")) for own in ("abc", "abbc"))
    assert messages(old, new, "duplicate-number") == ["2 Fees has two items numbered (b)"]
    assert messages(new, new.replace("(c)", "(c) Also"), "duplicate-number") == []


def test_a_number_that_was_shared_before_is_not_news():
    old = clauses(1, 2, 2)
    new = "## 1. Law\n\nEnglish law applies.\n\n" + old.replace("## 2", "## 3").replace("## 1", "## 2")
    assert messages(old, new, "duplicate-number") == []


@pytest.mark.parametrize(
    "more",
    [
        "# Schedule 1\n\n## 1. Prices\n\nSee the list.\n\n## 2. Hours\n\nNine to five.\n",
        "## 1. Prices\n\nSee the list.\n\n## 2. Hours\n\nNine to five.\n",
        "1. Keys\n   1. Made\n   2. Lost\n2. Cards\n   1. Issued\n   2. Revoked\n",
        "1. One\n1. Two\n1. Three\n",
        "We sell:\n\n(a) boats.\n\nWe buy:\n\n(a) oars.\n",
    ],
)
def test_a_list_may_begin_again(more):
    assert messages(markdown(), markdown() + more, "duplicate-number") == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ({"Fees": GUESTS}, {"Fees": f"{GUESTS} {GUESTS}"}),
        ({}, {"Fees": f"{GUESTS}\n\n{GUESTS}"}),
        ({"Scope": prose(1)}, {"Scope": prose(1), "Audit": f"{CLAUSES['Audit']}\n\n{prose(1)}"}),
    ],
)
def test_a_passage_that_stands_twice(old, new):
    [message] = messages(markdown(**old), markdown(**new), "duplicate-number")
    assert "now stands twice" in message


def test_one_clause_that_both_sides_added():
    new = f"## Guests\n\n{GUESTS}\n\n{markdown()}## Guests\n\n{GUESTS}\n"
    assert messages(markdown(), new, "duplicate-number") == [
        "a passage of 14 words now stands twice, in Guests and in Guests"
    ]


LONG = prose(1, 1, 25)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ({"Scope": LONG}, {"Scope": LONG, "Audit": f"{CLAUSES['Audit']} {LONG}"}),
        ({"Scope": LONG, "Fees": LONG}, {"Scope": LONG, "Fees": LONG, "Audit": LONG}),
        ({"Scope": LONG, "Fees": f"Now {LONG}"}, {"Scope": LONG, "Fees": LONG, "Law": prose(2)}),
        ({"Scope": GUESTS}, {"Scope": GUESTS, "Law": GUESTS}),
    ],
    ids=["shared sentence", "formula", "made alike", "short"],
)
def test_what_drafters_repeat_on_purpose(old, new):
    assert messages(markdown(**old), markdown(**new), "duplicate-number") == []
