import functools
import operator
import textwrap

import pymupdf
import pytest

from tests.documents import (
    CLAUSES,
    Layout,
    compared,
    document,
    drawn,
    headings,
    pdf,
    prose,
    reworded,
    reworded_aside,
    statuses,
)
from tests.pdf_files import locked

LONG = {title: prose(title, 12) for title in CLAUSES}
PAGES = [
    [f"#{n}. {title}", *textwrap.wrap(body + " " + prose(n), 70)] for n, (title, body) in enumerate(CLAUSES.items(), 1)
]


def on_each_page(extra, pages=PAGES):
    return drawn(*([*extra(n), *lines] for n, lines in enumerate(pages, 1)))


@pytest.mark.parametrize(
    "layout",
    [
        Layout("sans-serif", 13, 100),
        Layout(columns=2, justify=True),
        Layout(size=9, margin=40, columns=3),
        Layout(run_in=True, height=400),
    ],
)
def test_another_layout_is_no_change(layout):
    assert compared(pdf(LONG), pdf(LONG, layout)).status == "same-text"


def test_furniture_is_set_aside_not_lost():
    read = document(pdf(LONG, Layout(height=400)))
    assert {(item.kind, item.value) for item in read.set_aside} == {
        ("header", "Services Agreement"),
        ("page-number", ""),
    }
    assert [section.text for section in read.sections] == list(LONG.values())


def test_the_header_of_a_one_page_version_is_known_from_the_longer_one():
    assert compared(pdf(), pdf(layout=Layout(size=14, height=400))).status == "same-text"


def test_a_changed_header_is_shown_once():
    old, new = (
        on_each_page(lambda n, v=version: [(72, 40, f"Version {v} | Page {n} of 6", 8)]) for version in ("1.0", "1.1")
    )
    result = compared(old, new)
    assert (statuses(result), reworded_aside(result)) == ({}, ["-1.0", "+1.1"])


def test_a_header_that_differs_on_one_page_is_shown():
    old, new = (on_each_page(lambda n, fee=fee: [(72, 40, f"Fee class {fee if n == 4 else 'A'}", 8)]) for fee in "AB")
    assert reworded_aside(compared(old, new)) == ["+Fee class B"]


def test_a_running_head_that_names_the_chapter_is_no_change():
    titles = list(CLAUSES)
    assert compared(drawn(*PAGES), on_each_page(lambda n: [(400, 40, titles[n - 1].upper(), 8)])).status == "same-text"


def test_headings_at_the_top_of_each_page_are_no_header():
    pages = [[f"#Article {n}", prose(n, 1, 6), prose(-n, 1, 6)] for n in range(1, 6)]
    assert headings(drawn(*pages)) == [f"Article {n}" for n in range(1, 6)]


@pytest.mark.parametrize("angle", [45, 0])
def test_a_new_watermark_is_shown_once(angle):
    def stamp(file):
        for page in file:
            point = pymupdf.Point(150, 500)
            page.insert_text(point, "DRAFT", fontsize=70, morph=(point, pymupdf.Matrix(angle)))

    result = compared(drawn(*PAGES), drawn(*PAGES, finish=stamp))
    assert (statuses(result), reworded_aside(result)) == ({}, ["+DRAFT"])


@pytest.mark.parametrize("step", [1, 5])
def test_line_numbers_are_set_aside(step):
    lines = ["#1. Scope", *textwrap.wrap(prose(1, 20), 70)][:25]
    numbers = [(40, 109 + 13 * n, str(n)) for n in range(step, 26, step)]
    assert compared(drawn(lines), drawn([*lines, *numbers])).status == "same-text"


def test_the_numbers_of_table_rows_are_not_line_numbers():
    def table(last):
        return drawn(
            ["#1. Tiers", "The tiers are:", *([str(n), f"Tier {chr(64 + n)}"] for n in (1, 2, 3, 4, 5, 6, last))]
        )

    assert "-7" in " ".join(reworded(compared(table(7), table(9))))


def test_a_hyphen_at_the_end_of_a_line_is_no_change():
    old = drawn(
        ["#1. Conduct", "No party shall take part in any price-", "fixing, as that is not permit-", "ted here."]
    )
    new = drawn(["#1. Conduct", "No party shall take part in any", "price-fixing, as that is not", "permitted here."])
    assert compared(old, new).status == compared(new, old).status == "same-text"
    assert document(old).sections[0].text == document(new).sections[0].text


def test_a_word_that_both_spellings_fit_is_settled_in_place():
    old = drawn(["#1. Mail", "Send email or more email by e-", "mail today."])
    assert compared(old, drawn(["#1. Mail", "Send email or more email by", "e-mail today."])).status == "same-text"


def test_a_footnote_does_not_interrupt_its_sentence():
    def mark(x):
        return (x, 131, "1", 6)

    note = (72, 760, "1 As defined in the order.", 7)
    old = drawn(
        ["#1. Fees", "The fees", mark(111.5), "are due on the first", note],
        ["day of each month.", "#2. Term", "One year from now."],
    )
    new = drawn(
        [
            "#1. Fees",
            "The fees",
            mark(111.5),
            "are due on the first day of each month.",
            "#2. Term",
            "One year from now.",
            note,
        ]
    )
    assert (
        document(old).sections[0].text
        == "The fees¹ are due on the first day of each month.\n¹ As defined in the order."
    )
    assert compared(old, new).status == "same-text"


def test_columns_that_are_drawn_straight_across_are_read_down():
    lines = textwrap.wrap(prose(1, 8), 44)[:16]
    woven = [(72 + 240 * column, 140 + 13 * row, lines[8 * column + row]) for row in range(8) for column in range(2)]
    assert compared(drawn(["#1. Scope", *lines]), drawn(["#1. Scope", *woven])).status == "same-text"


@pytest.mark.parametrize("drawn_last", [False, True])
def test_side_headings(drawn_last):
    sides = [(60, 120 + 90 * n, f"#{n + 1}. {title}") for n, title in enumerate(list(CLAUSES)[:3])]
    bodies = [
        [(200, 120 + 90 * n + 13 * row, line) for row, line in enumerate(textwrap.wrap(body, 50))]
        for n, body in enumerate(list(CLAUSES.values())[:3])
    ]
    lines = (
        [*functools.reduce(operator.iadd, bodies, []), *sides]
        if drawn_last
        else [line for side, body in zip(sides, bodies, strict=True) for line in (side, *body)]
    )
    assert [(s.title, s.text) for s in document(drawn(lines)).sections] == list(CLAUSES.items())[:3]


@pytest.mark.parametrize("entry", ["{n}. {title} .............. {page}", "{n}. {title}"])
def test_a_contents_page_makes_no_edit(entry):
    contents = ["#Contents", *(entry.format(n=n, title=title, page=n + 1) for n, title in enumerate(CLAUSES, 1))]
    assert compared(drawn(*PAGES), drawn(contents, *PAGES)).status == "same-text"


def test_a_price_list_with_leaders_is_no_contents_page():
    def priced(audit):
        prices = {"Scope": 100, "Fees": 200, "Audit": audit, "Indemnity": 400, "Insurance": 500}
        return drawn(["Our prices are:", *(f"{name} .............. {price}" for name, price in prices.items())], *PAGES)

    assert reworded(compared(priced(300), priced(350))) == ["-300", "+350"]


def test_a_table_header_that_repeats_after_a_page_turn_is_no_change():
    head, rows = ["Service", "Fee"], [[f"Tier {name}", str(100 * n)] for n, name in enumerate("ABCD", 1)]
    opening = ["#1. Prices", "The annual fees for the services are these:"]
    assert (
        compared(drawn([*opening, head, *rows]), drawn([*opening, head, *rows[:2]], [head, *rows[2:]])).status
        == "same-text"
    )


def test_a_page_set_sideways_is_read():
    def sideways(file):
        page = file.new_page()
        page.insert_text((100, 700), "7. Annex", fontname="hebo", fontsize=10, rotate=90)
        page.insert_text((113, 700), "The annex holds the rates.", fontsize=10, rotate=90)

    assert document(drawn(*PAGES, finish=sideways)).sections[-1].text == "The annex holds the rates."


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"", "empty"),
        (lambda data: b"<html>Sign in</html>", "not a PDF"),
        (lambda data: data[: len(data) * 9 // 10], "end is missing"),
        (lambda data: b"%PDF-1.7\nnothing\n%%EOF", "damaged"),
        (lambda data: locked(data, user_pw="secret"), "password"),
        (lambda data: drawn([]), "no text"),
    ],
)
def test_a_bad_pdf_is_never_an_empty_document(spoil, cause):
    result = compared(drawn(*PAGES), spoil(drawn(*PAGES)), "a.pdf")
    assert (result.status, result.changes) == ("unreadable", ())
    assert cause in result.findings[0].message and result.findings[0].blocks


def test_a_page_with_a_broken_stream_is_unreadable():
    data = bytearray(drawn(*PAGES, finish=lambda file: [page.clean_contents() for page in file]))
    with pymupdf.open(stream=bytes(data)) as file:
        file.update_stream(file[2].get_contents()[0], file[2].read_contents(), compress=True)
        raw, data = file.xref_stream_raw(file[2].get_contents()[0]), file.tobytes()
    result = compared(data, data.replace(raw, raw[:40] + b"\xff" * (len(raw) - 40)))
    assert result.status == "unreadable"
    assert "page 3" in result.findings[0].message


@pytest.mark.parametrize(("height", "size"), [(40, 8), (720, 10)])
def test_figures_that_swap_pages_are_shown(height, size):
    old, new = (
        on_each_page(lambda n, caps=caps: [(72, height, f"The cap is EUR {caps[n % 2]}", size)])
        for caps in ((900, 400), (400, 900))
    )
    result = compared(old, new)
    assert {"-900", "+400"} <= {*reworded(result), *reworded_aside(result)}


def test_a_footnote_as_large_as_the_text():
    def noted(size):
        return drawn(
            [
                "#1. Fees",
                "The fees",
                (111.5, 131, "1", 6),
                "are due monthly.",
                "#2. Term",
                "One year.",
                (72, 760, "1 See the order.", size),
            ]
        )

    assert compared(noted(7), noted(10)).status == "same-text"


def test_a_justified_heading_with_wide_gaps_is_no_table_row():
    words, x = [], 72
    for word in ("Requests", "from", "Government"):
        words.append((x, 122, f"#{word}"))
        x += pymupdf.get_text_length(word, "hebo", 10) + 25
    body = [(72, 135 + 13 * row, line) for row, line in enumerate(textwrap.wrap(prose(1), 40))]
    assert document(drawn([*words, *body])).sections[0].text.startswith("Requests from Government")


def test_a_first_page_with_its_own_header_and_a_header_in_other_pieces():
    old = drawn([(72, 45, "Execution version"), *PAGES[0]], [(72, 45, "Acme"), (450, 45, "Confidential"), *PAGES[1]])
    new = drawn([(72, 45, "Execution version"), *PAGES[0], *PAGES[1]], [(72, 45, "Acme Confidential")])
    assert compared(old, new).status == "same-text"


def test_a_row_that_a_page_break_cuts_is_read_whole():
    opening = ["#1. Prices", "The annual fees for the services are these:", ["Service", "Scope", "Fee"]]
    start, price = [(72, 700, "Support"), (222, 700, "Help during business")], (372, 700, "95")
    last = ["Backup", "Nightly", "40"]
    whole = drawn([*opening, *start, (222, 712, "hours only"), price], [opening[-1], last])
    cut = drawn([*opening, *start, price], [opening[-1], ["", "hours only"], last])
    assert compared(whole, cut).status == "same-text"
