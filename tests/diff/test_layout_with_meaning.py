"""What looks like layout is set aside only with proof, and a place that says something is compared."""

import pytest

from tests.documents import compared, document, drawn, prose, reworded, reworded_aside
from tests.word_files import level, list_of, numbered, package, paragraph, run, table

TAB = "<w:r><w:tab/></w:r>"


def slots(result):
    return [edit.slot for change in result.changes for edit in change.edits if edit.slot]


def word(*lines):
    def typed(line):
        text, settings = line if isinstance(line, tuple) else (line, "")
        return paragraph(TAB.join(run(piece) if piece else "" for piece in text.split("\t")), settings)

    return package(paragraph(run("1. Terms", "<w:b/>")) + "".join(map(typed, lines)))


def printed(*lines):
    return drawn(["#1. Terms", *lines])


def plain(*lines):
    return "\n".join(["1. TERMS", "", *lines]).encode()


def comparing(write, old, new):
    return compared(write(*old), write(*new), "a.txt" if write is plain else None)


@pytest.mark.parametrize("write", [word, printed, plain])
class TestInEachFormatThatTypesItsLists:
    @pytest.mark.parametrize("signed", ["- 500 EUR", "- EUR 500", "- $500", "+ VAT"])
    def test_a_sign_at_the_start_of_a_line_is_no_bullet(self, write, signed):
        assert reworded(comparing(write, ["The balance:", signed], ["The balance:", signed[2:]])) == [f"-{signed[0]}"]

    def test_it_is_one_where_its_list_has_it_before_words_too(self, write):
        old, new = ["Give:", "- 30 days;", "- written notice."], ["Give:", "* 30 days;", "* written notice."]
        assert comparing(write, old, new).status == "same-text"
        assert reworded(comparing(write, old, old[:2])) == ["-written notice."]

    def test_one_item_with_another_mark_than_its_neighbours(self, write):
        old = ["We cover:", "+ Fire;", "+ Theft;", "+ Flood;", "- War;", "- Wear."]
        assert slots(comparing(write, old, [line.replace("+ Flood", "- Flood") for line in old])) == [
            "marked +",
            "marked -",
        ]


def test_a_dash_before_figures_is_a_bullet_where_another_format_declares_one():
    assert (
        compared("## 1. Terms\n\nGive:\n\n- 30 days\n- 2 copies", printed("Give:", "- 30 days", "- 2 copies")).status
        == "same-text"
    )


@pytest.mark.parametrize(
    ("old", "new"), [("•", "•••"), ("••", "•••"), ("• •", "• • •"), ("●●○", "●○○"), ("5 • 3", "5 3")]
)
def test_a_row_of_dots_is_a_rating(old, new):
    def version(rating):
        return package(table([paragraph(run("Plan")), paragraph(run(rating))]) + paragraph(run(f"Support: {rating}")))

    assert len(reworded(compared(version(old), version(new)))) >= 2


def test_a_tick_as_a_bullet_is_read():
    def version(mark):
        return package(paragraph(run("Unloading"), numbered(0, 1)), list_of(1, level(0, "bullet", mark)))

    assert reworded(compared(version("✘"), version("✔"))) == ["-✘", "+✔"]
    assert compared(version("•"), version("▪")).status == "same-text"


def with_footers(*footers):
    pages = [[f"#1.{n} Part {n}", prose(n, 1, 8), (72, 815, footer)] for n, footer in enumerate(footers, 1)]
    return drawn(*pages)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (["Instalment 1 of 2", "Instalment 2 of 2"], ["Instalment 1 of 12", "Instalment 2 of 12"]),
        (["1/2", "2/2"], ["1/12", "2/12"]),
        (["$ 12"] * 3, ["$ 11"] * 3),
        (["(5)"] * 3, ["(9)"] * 3),
        (["1", "2", "3", "4", "2"], ["1", "2", "3", "4", "3"]),
        (["Part 2"] * 3, ["Part 3"] * 3),
    ],
)
def test_a_footer_that_does_not_follow_the_pages_or_the_headings_is_compared(old, new):
    assert reworded_aside(compared(with_footers(*old), with_footers(*new)))


def test_the_same_footer_is_no_change_whatever_it_is_taken_for():
    footers = ["Page 1 of 2", "Page 2 of 2"]
    old, new = (
        with_footers(*footers),
        drawn(*([prose(n, 1, 8), (72, 815, own)] for n, own in enumerate([*footers, ""]))),
    )
    assert reworded_aside(compared(old, new)) == []


def numbered_lines(lines, numbers):
    rows = [(100, 120 + 18 * at, line) for at, line in enumerate(lines)]
    return drawn([*rows, *((60, y, str(number)) for (_, y, _), number in zip(rows, numbers, strict=True))])


def test_figures_beside_the_rows_of_a_table_are_no_line_numbers():
    rows = [f"{name} members of the club" for name in ("Bronze", "Silver", "Gold", "Platinum", "Diamond", "Founder")]
    for figures in (range(2, 8), range(5, 35, 5)):
        assert reworded(compared(numbered_lines(rows, range(1, 7)), numbered_lines(rows, figures)))


def test_line_numbers_count_the_lines_of_sentences():
    words = prose(1, 1, 48).split()
    lines = [" ".join(words[at : at + 8]) for at in range(0, 48, 8)]
    assert compared(numbered_lines(lines, range(1, 7)), numbered_lines(lines, range(11, 17))).status == "same-text"
    assert reworded(compared(numbered_lines(lines, range(1, 7)), numbered_lines(lines, [1, 2, 3, 4, 5, 9]))) == ["+9"]


SERVICES = ["Hosting", "Backups", "Monitoring", "Support", "Training", "Migration"]


def order_form(opening, ordered):
    links = "".join(f"- [{name}](#{name.lower()})\n" for name in ordered)
    return f"# Order\n\n{opening}\n\n{links}\n" + "".join(f"## {name}\n\n{prose(name, 1)}\n\n" for name in SERVICES)


@pytest.mark.parametrize("opening", ["These are ordered.", "## Services ordered"])
def test_a_list_of_links_in_the_text_is_no_table_of_contents(opening):
    assert (
        "Backups"
        in reworded(compared(order_form(opening, SERVICES), order_form(opening, SERVICES[:1] + SERVICES[2:])))[0]
    )


@pytest.mark.parametrize("opening", ["", "## Contents"])
def test_a_menu_is_one(opening):
    assert compared(order_form(opening, SERVICES), order_form(opening, SERVICES[1:])).status == "same-text"


def test_a_lone_cell_that_changes_its_column_is_no_heading():
    def version(*cells):
        rows = (["Covered", "Not covered"], cells)
        return package(
            paragraph(run("1. Cover", "<w:b/>"))
            + table(*([paragraph(run(own)) for own in row] for row in rows))
            + paragraph(run(prose(1)))
        )

    assert len(slots(compared(version("FLOOD", ""), version("", "FLOOD")))) == 2


COLUMNS = {
    "tabs": lambda last: word("Task\tBaker\tCafe", "Pack\tX", "Load\t\tX" if last else "Load\tX"),
    "tab stops": lambda last: word(
        *(
            (text, "<w:tabs>" + "".join(f'<w:tab w:val="left" w:pos="{stop}"/>' for stop in stops) + "</w:tabs>")
            for text, stops in (("Task\tBaker\tCafe", (3000, 6000)), ("Load\tX", (6000 if last else 3000,)))
        )
    ),
    "a line that opens with tabs": lambda last: word("Baker\tCafe", "\tX" if last else "X"),
    "code": lambda last: f"## 1. Terms\n\n```\nTask    Baker   Cafe\nPack    X\nLoad    {' ' * 8 * last}X\n```\n",
    "code that opens with spaces": lambda last: f"## 1. Terms\n\n```\nBaker   Cafe\n{' ' * 8 * last}X\n```\n",
    "pre": lambda last: f"<h2>1. Terms</h2><pre>Baker   Cafe\n{' ' * 8 * last}X</pre>",
    "print": lambda last: printed(["Baker", "Cafe"], ["a", "b"], ["", "X"] if last else ["X"], ["c", "d"]),
}


@pytest.mark.parametrize("kind", COLUMNS)
def test_columns_that_are_typed_are_columns(kind):
    result = compared(COLUMNS[kind](False), COLUMNS[kind](True), "a.html" if kind == "pre" else None)
    assert slots(result) == ["under “Baker”", "under “Cafe”"]


def test_more_tabs_in_a_full_row_are_layout():
    assert compared(word("Name\tDate", "Lee\t1 May"), word("Name\tDate", "Lee\t\t\t1 May")).status == "same-text"


LIST = ["The Carrier is not liable for:", "(a) delay that is caused by the weather; or", "(b) damage to glass,"]
TAIL = "unless the Carrier was negligent."
INDENTED = {
    "word": lambda *indents: word(
        *((text, f'<w:ind w:left="{20 * left}"/>') for text, left in zip([*LIST, TAIL], indents, strict=True))
    ),
    "pdf": lambda *indents: drawn(
        [
            "#1. Terms",
            *(
                (72 + left, 140 + 22 * at, text)
                for at, (text, left) in enumerate(zip([*LIST, TAIL], indents, strict=True))
            ),
        ]
    ),
}


@pytest.mark.parametrize("kind", INDENTED)
def test_closing_words_that_are_indented_under_the_last_item_govern_only_that(kind):
    write = INDENTED[kind]
    assert slots(compared(write(0, 30, 30, 0), write(0, 30, 30, 55))) == ["after the list", "in item (b)"]
    assert compared(write(0, 30, 30, 0), write(10, 20, 20, 20)).status == "same-text"
    assert document(write(0, 30, 30, 55)).sections[0].parts[-1].path == "1(b)"


def outline(*sizes):
    titles = ["What we cover", "Fire", "What we leave out", "War", "Flood"]
    lines = [
        ((72, 100 + 70 * at, f"#{title}", size), (72, 120 + 70 * at, prose(at, 1, 9)))
        for at, (title, size) in enumerate(zip(titles, sizes, strict=True))
    ]
    return drawn([line for pair in lines for line in pair])


def test_a_section_that_goes_under_another_heading_by_its_type_alone():
    old = outline(18, 13, 18, 13, 18)
    assert compared(old, outline(18, 13, 18, 13, 13)).notes == (
        "Flood was at the top level and is now under What we leave out.",
    )
    assert compared(old, outline(16, 12, 16, 12, 16)).status == "same-text"


@pytest.mark.parametrize("demoted", ["Not covered\n\nFlood", "Not covered. Flood"])
def test_a_heading_that_becomes_plain_text(demoted):
    text = f"## Covered\n\n{prose(1)}\n\n## Not covered\n\nFlood and {prose(2)}\n"
    notes = compared(text, text.replace("## Not covered\n\nFlood", demoted)).notes
    assert notes == ("Not covered was set as a heading and is now set as plain text.",)
    assert "plain text" not in str(compared(text, text.replace("## Not covered", "**Not covered**")).notes)


def test_closing_words_that_a_margin_puts_under_the_last_item_of_a_list_typed_in_html():
    def version(items, closing):
        listed = "".join(f'<p style="margin-left: {items}em">{own}' for own in ("(a) wear;", "(b) pets,"))
        return f'<h2>1. Cover</h2><p>We do not pay for:{listed}<p style="margin-left: {closing}em">unless agreed.'

    assert compared(version(2, 0), version(4, 1), "a.html").status == "same-text"
    [change] = compared(version(2, 0), version(2, 4), "a.html").changes
    assert [edit.slot for edit in change.edits if edit.slot] == ["after the list", "in item (b)"]
