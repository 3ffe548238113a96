import pytest

from gitdiff_sections.text.numbering import parse_number
from tests.documents import CLAUSES, Layout, document, drawn, headings, prose, typeset

TEXT = "The parties agree to the following terms and will keep to them for as long as this agreement lasts."


@pytest.mark.parametrize(
    ("text", "number", "parts"),
    [
        ("1.2.3 Fees", "1.2.3", (1, 2, 3)),
        ("4) Fees", "4", (4,)),
        ("Article IV. Fees", "Article IV", (4,)),
        ("ARTICLE ONE", "ARTICLE ONE", (1,)),
        ("Article 1er – Objet", "Article 1er", (1,)),
        ("Section 5: Fees", "Section 5", (5,)),
        ("§3 Zweck", "§3", (3,)),
        ("§ 2a Sitz", "§ 2a", (2,)),
        ("Art. 7 Bagage", "Art. 7", (7,)),
        ("B. Fees", "B", (2,)),
        ("Appendix A-1", "Appendix A-1", (1, 1)),
        ("第二十一条 付款", "第二十一条", (21,)),
    ],
)
def test_numbers(text, number, parts):
    found = parse_number(text)
    assert (found.text, found.readings[0].parts) == (number, parts)


@pytest.mark.parametrize(
    "text", ["A party may", "U.S. law applies", "2024 was a year", "30 August 2017", "Part of it", "10,000 units"]
)
def test_not_numbers(text):
    assert parse_number(text) is None


@pytest.mark.parametrize(
    "numbers",
    [
        ("1", "2", "3"),
        ("Article I", "Article II", "Article III"),
        ("Section 4", "Section 5", "Section 6"),
        ("§ 1", "§ 2", "§ 2a"),
        ("A", "B", "C"),
        ("Artikel 1", "Artikel 2", "Artikel 4"),
    ],
)
def test_numbering_schemes_in_plain_text(numbers):
    text = "".join(f"{number}. {title}\n\n{TEXT}\n\n" for number, title in zip(numbers, CLAUSES, strict=False))
    assert [(s.number, s.title) for s in document(text, "a.txt").sections] == list(zip(numbers, CLAUSES, strict=False))


def test_run_in_headings_and_clauses_without_a_title():
    sections = document(
        f"4. Money\n\n4.1 {TEXT}\n\n4.2 Fees. The customer pays.\n\n4.3 Late payment: interest runs.\n", "a.txt"
    ).sections
    assert [(s.number, s.title, s.level) for s in sections] == [
        ("4", "Money", 1),
        ("4.1", "", 2),
        ("4.2", "Fees", 2),
        ("4.3", "Late payment", 2),
    ]
    assert sections[2].text == "The customer pays."


def test_plain_numbered_paragraphs_are_the_outline_of_a_licence():
    assert headings("".join(f"  {n}. {TEXT}\n\n" for n in range(4)), "a.txt") == ["0", "1", "2", "3"]


def test_a_list_longer_than_the_outline_stays_a_list():
    items = [f"{n}. Peril {chr(64 + n)}" for n in range(1, 9)]
    assert headings(drawn(["#1. Cover", "We pay for:", *items, "#2. Fees", TEXT[:60], "#3. Audit", TEXT[:60]])) == [
        "1 Cover",
        "2 Fees",
        "3 Audit",
    ]


def test_a_cross_reference_at_the_start_of_a_line_is_no_heading():
    text = (
        f"Section 1. Scope\n\n{TEXT} See\nSection 2. It says more.\nSection 2 survives.\n\nSection 2. Fees\n\n{TEXT}\n"
    )
    assert [(s.heading, s.line) for s in document(text, "a.txt").sections] == [
        ("Section 1 Scope", 1),
        ("Section 2 Fees", 7),
    ]


def test_numbering_restarts_in_a_schedule():
    names = ["1. Scope", "2. Fees", "Schedule 1: Rates", "1. Hosting", "2. Support"]
    sections = document("".join(f"{name}\n\n{TEXT}\n\n" for name in names), "a.txt").sections
    assert [(s.number, s.level) for s in sections] == [("1", 1), ("2", 1), ("Schedule 1", 1), ("1", 2), ("2", 2)]


def test_a_heading_that_wraps_is_one_heading():
    title = "Limitation of Liability and Exclusion of Indirect Loss for Both Parties"
    html = f"<h3>1. {title}</h3><p>{prose(1)}</p><h3>2. Fees</h3><p>{prose(2)}</p>"
    assert headings(typeset(html, Layout(columns=2))) == [f"1 {title}", "2 Fees"]


def test_a_title_under_its_number():
    assert headings(drawn(["#Article 1", "#PURPOSE", TEXT[:60], "#Article 2", "#MEMBERS", TEXT[:60]])) == [
        "Article 1 PURPOSE",
        "Article 2 MEMBERS",
    ]


def test_unnumbered_headings_nest_by_their_type():
    html = "<h1>Policy</h1>" + "".join(
        f"<h2>{a}</h2><p>{prose(a)}</p><p><b>{b}</b></p><p>{prose(b)}</p>"
        for a, b in (("Data", "Cookies"), ("Rights", "Access"))
    )
    sections = document(typeset(html)).sections
    assert [(s.title, s.level) for s in sections] == [
        ("", 0),
        ("Data", 1),
        ("Cookies", 2),
        ("Rights", 1),
        ("Access", 2),
    ]


def test_with_no_headings_paragraphs_are_the_sections():
    assert [section.text for section in document(f"{prose(1)}\n\n{prose(2)}\n").sections] == [prose(1), prose(2)]


def test_a_table_that_opens_with_numbers_has_no_headings():
    assert headings(
        "# Versions\n\n| No. | What |\n|---|---|\n| 1.1 | First |\n| 1.2 | Second |\n| 1.3 | Third |\n"
    ) == ["Versions"]
