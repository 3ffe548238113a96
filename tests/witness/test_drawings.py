"""Drawings are compared by their look and the words beside them, whether or not the text moved."""

from itertools import pairwise

import pymupdf
import pytest

from tests.documents import CLAUSES, compared, drawn, prose, reworded, rules

PERILS = ["Fire and smoke", "Flood and storm", "Theft from a car", "Broken glass"]
COLUMNS = {"Gold": 300, "Silver": 380}
RED, GREEN = (0.85, 0, 0), (0, 0.5, 0)  # alike in grey


def tick(page, x, y, colour=0):
    page.draw_polyline([(x, y - 4), (x + 3, y), (x + 9, y - 9)], color=colour)


def tick_in_two_strokes(page, x, y):
    page.draw_line((x, y - 4), (x + 3, y))
    page.draw_line((x + 3, y), (x + 9, y - 9))


def cross(page, x, y):
    page.draw_line((x, y), (x + 9, y - 9))
    page.draw_line((x, y - 9), (x + 9, y))


def dot(colour, radius=5):
    return lambda page, x, y: page.draw_circle((x + radius, y - 3), radius, color=colour, fill=colour)


def rating(filled):
    return lambda page, x, y: [
        page.draw_circle((x + 9 * n, y - 4), 3, fill=0 if n < filled else None) for n in range(3)
    ]


def shaded(colour):
    return lambda page, x, y: page.draw_rect((x - 10, y - 12, x + 50, y + 4), color=None, fill=colour)


def painted_out(page, x, y):
    tick(page, x, y)
    page.draw_rect((x - 2, y - 11, x + 11, y + 2), color=None, fill=1)


def small_picture(colour, width=8):
    picture = pymupdf.Pixmap(pymupdf.csRGB, (0, 0, 8, 8))
    picture.set_rect(picture.irect, [round(255 * part) for part in colour])
    return lambda page, x, y: page.insert_image((x, y - 8, x + width, y), pixmap=picture, keep_proportion=False)


def nothing(*_):
    pass


def cover(flood=tick, column="Gold", shift=0, perils=PERILS, others=tick):
    """A table of what each plan covers. `flood` draws the mark of that row."""
    top = 140 + shift
    lines = [(72, top - 20, "#1. Cover"), (72, top, "Peril"), *((x, top, name) for name, x in COLUMNS.items())]
    lines += [(72, top + 20 * row, peril) for row, peril in enumerate(perils, 1)]
    lines += [(72, top + 200, "#2. Scope"), (72, top + 213, CLAUSES["Scope"])]

    def finish(file):
        for row, peril in enumerate(perils, 1):
            is_flood = peril.startswith("Flood")
            (flood if is_flood else others)(file[0], COLUMNS[column if is_flood else "Gold"] + 4, top + 20 * row)

    return drawn(lines, finish=finish)


CHANGES = {
    "a tick for a cross": (tick, cross),
    "a tick goes": (tick, nothing),
    "a tick comes": (nothing, tick),
    "a tick is painted out": (tick, painted_out),
    "green for red": (dot(GREEN), dot(RED)),
    "one dot fewer": (rating(2), rating(1)),
    "a cell in another colour": (shaded(GREEN), shaded(RED)),
    "a low picture": (small_picture(GREEN, 40), small_picture(RED, 40)),
    "a small picture": (small_picture(GREEN), small_picture(RED)),
}


@pytest.mark.parametrize("shift", [0, 33], ids=["standing still", "reflowed"])
@pytest.mark.parametrize("change", CHANGES)
def test_a_mark_that_changes_is_found_in_its_clause(change, shift):
    old, new = CHANGES[change]
    assert compared(cover(old), cover(old, shift=shift)).status == "same-text"
    result = compared(cover(old), cover(new, shift=shift))
    assert [finding.message[:18] for finding in result.findings] == ["in 1 Cover, a draw"]


def test_a_mark_says_its_colour_and_its_column():
    result = compared(cover(dot(GREEN)), cover(dot(GREEN), "Silver", 33))
    assert reworded(result) == ["-<a drawn mark: green, under “Gold”>", "+<a drawn mark: green, under “Silver”>"]


def test_the_same_mark_from_another_program_is_no_change():
    assert compared(cover(), cover(tick_in_two_strokes, shift=33, others=tick_in_two_strokes)).status == "same-text"


def test_a_mark_comes_with_its_row_but_an_edit_of_the_row_does_not_excuse_another_mark():
    assert rules(compared(cover(), cover(perils=["Volcanic eruption", *PERILS]))) == []
    edited = [peril.replace("storm", "hail") for peril in PERILS]
    assert rules(compared(cover(), cover(shift=33, perils=edited))) == []
    assert rules(compared(cover(), cover(cross, shift=33, perils=edited))) == ["unexplained"]


@pytest.mark.parametrize("shift", [0, 40], ids=["standing still", "reflowed"])
def test_a_hairline_cross_that_moves_to_another_box_of_its_row(shift):
    def version(chosen, shift=0):
        def finish(file):
            for column in range(3):
                box = pymupdf.Rect(0, 0, 11, 11) + (300 + 80 * column, 126 + shift) * 2
                file[0].draw_rect(box, width=0.1)
                for ends in ((box.tl, box.br), (box.tr, box.bl)) if column == chosen else ():
                    file[0].draw_line(*ends, width=0.1)

        return listed(shift, finish)

    assert rules(compared(version(1), version(1, shift))) == []
    assert rules(compared(version(1), version(0, shift))) == ["unexplained"]


def listed(shift=0, finish=None):
    return drawn([(72, 122 + 13 * at + shift, text) for at, text in enumerate(["#1. Cover", *PERILS])], finish=finish)


def bulleted(shift, *bullets):
    return listed(shift, lambda file: [own(file[0], 60, 135 + 13 * at + shift) for at, own in enumerate(bullets)])


def test_drawn_bullets_are_layout_unless_one_stands_out():
    black, square = dot(0, 2), lambda page, x, y: page.draw_rect((x, y - 5, x + 4, y - 1), fill=0)
    assert compared(bulleted(0, black, black), listed(40)).status == "same-text"
    assert compared(bulleted(0, black, black), bulleted(40, square, square)).status == "same-text"
    assert rules(compared(bulleted(0, black, black), bulleted(40, black, square))) == ["unexplained"]
    assert rules(compared(bulleted(0, dot(GREEN, 2)), bulleted(40, dot(RED, 2)))) == ["unexplained"]


def test_frames_rules_and_grounds_of_text_are_layout():
    def finish(file):
        file[0].draw_rect((60, 150, 300, 230), color=RED, radius=0.1)
        file[0].draw_rect((70, 165, 200, 178), color=None, fill=(1, 0.8, 0), overlay=False)
        file[0].draw_line((60, 400), (500, 400))

    assert compared(listed(), listed(40, finish)).status == "same-text"


def test_a_ring_around_a_word_and_a_stroke_through_a_clause_are_not():
    ringed = listed(40, lambda file: file[0].draw_oval((66, 163, 150, 180)))
    struck = listed(40, lambda file: file[0].draw_line((70, 165), (160, 215)))
    assert rules(compared(listed(), ringed)) == rules(compared(listed(), struck)) == ["unexplained"]


def test_a_figure_may_stand_anywhere_but_not_change():
    def version(shift, angle):
        return listed(shift, lambda file: file[0].draw_sector((300, 500 - shift), (380, 500 - shift), angle, fill=RED))

    assert compared(version(0, 120), version(300, 120)).status == "same-text"
    assert rules(compared(version(0, 120), version(40, 100))) == ["unexplained"]


def test_the_icon_of_a_comment_is_no_mark():
    def finish(file):
        file[0].draw_line((72, 500), (500, 500))
        file[0].add_text_annot((52, 164), "Ask them")

    assert rules(compared(listed(), listed(40, finish))) == []


def chapters(top, on_each_page=None):
    bodies = ([(72, top, f"#{n}. Part {n}"), (72, top + 20, prose(n, 1, 8))] for n in range(1, 6))
    return drawn(*bodies, finish=on_each_page and (lambda file: [on_each_page(page) for page in file]))


def buttons(page):
    for x, way in [(500, -1)] * bool(page.number) + [(520, 1)]:
        page.draw_polyline([(x, 55), (x + 5 * way, 60), (x, 65)])


def test_buttons_at_the_top_of_each_page_are_furniture_whatever_they_stand_beside():
    assert compared(chapters(62, buttons), chapters(42, buttons)).status == "same-text"
    result = compared(chapters(120), chapters(62, buttons))
    assert not result.findings
    assert result.notes == ("Only the new version has a decoration that repeats from page 1 on.",)


@pytest.mark.parametrize("third", [tick, cross, nothing])
def test_a_mark_beside_the_same_words_on_each_page_is_part_of_a_form(third):
    def version(top, *marks):
        pages = ([(72, top, f"#{n}. Site {n}"), (72, top + 20, "Insured against flood")] for n in range(1, 6))
        return drawn(*pages, finish=lambda file: [own(file[at], 58, top + 20) for at, own in enumerate(marks)])

    result = compared(version(200, *[tick] * 5), version(230, tick, tick, third, tick, tick))
    assert [finding.message[:11] for finding in result.findings] == ["in 3 Site 3"] * (third is not tick)


def test_what_is_drawn_over_the_text_of_each_page_is_said_once():
    result = compared(chapters(300), chapters(340, lambda page: page.draw_line((80, 200), (400, 500), width=4)))
    assert rules(result) == ["unexplained"]


def test_a_new_look_for_all_marks_is_said_once():
    def version(shift, colour):
        rows = [(72, 122 + 20 * at + shift, prose(at, 1, 4)) for at in range(12)]
        return drawn(rows, finish=lambda file: [tick(file[0], 400, y, colour) for _, y, _ in rows])

    assert reworded(compared(version(0, GREEN), version(30, RED))) == [
        "-<a drawn mark: green, and 11 more like it>",
        "+<a drawn mark: red, and 11 more like it>",
    ]


def table_as_picture(fee, ink=0, dpi=150, output="png"):
    with pymupdf.open() as file:
        page = file.new_page(width=400, height=300)
        page.insert_text((20, 40), "\n".join([*PERILS, f"Fee {fee}"]), fontsize=10)
        page.draw_rect((200, 20, 300, 120), color=None, fill=ink)
        return page.get_pixmap(dpi=dpi).tobytes(output)


def test_a_picture_is_compared_in_colour_and_at_its_own_size():
    def version(shift, picture):
        return listed(shift, lambda file: file[0].insert_image((72, 300, 272, 450), stream=picture))

    old = version(0, table_as_picture(100, GREEN))
    assert compared(old, version(40, table_as_picture(100, GREEN, 120, "jpg"))).status == "same-text"
    assert compared(old, version(40, table_as_picture(700, GREEN))).status == "modified"
    assert compared(old, version(40, table_as_picture(100, RED))).status == "modified"


def statuses(shift, *fills, legend=()):
    """A ruled table whose second column has only colours. `legend` has colours that words stand on, further down."""
    top = 130 + shift
    lines = [(72, top - 10, "#1. Cover"), *((76, top + 14 + 20 * row, peril) for row, peril in enumerate(PERILS))]
    lines += [(404 + shift, top + 14 + 20 * row, "Yearly") for row in range(len(fills))]
    lines += [(76 + 100 * at, top + 214, prose(at, 1, 1)) for at in range(len(legend))]

    def finish(file):
        for row, fill in enumerate(fills):
            edges = pairwise((72, 300 - shift, 400 + shift, 520))
            cells = [(left, top + 20 * row, right, top + 20 * row + 20) for left, right in edges]
            for cell in cells:
                file[0].draw_rect(cell)
            file[0].draw_rect(cells[1], color=None, fill=fill, overlay=False)
        for at, fill in enumerate(legend):
            file[0].draw_rect(
                (72 + 100 * at, top + 200, 162 + 100 * at, top + 220), color=None, fill=fill, overlay=False
            )

    return drawn(lines, finish=finish)


@pytest.mark.parametrize(
    ("yes", "no", "legend"),
    [(GREEN, RED, ()), (GREEN, RED, (GREEN, RED)), ((0.886, 0.937, 0.855), (0.988, 0.894, 0.839), ())],
    ids=["strong", "with a legend", "pale"],
)
@pytest.mark.parametrize("row", range(4))
def test_each_cell_of_a_column_of_colours_speaks_for_itself(yes, no, legend, row):
    fills = [yes, yes, no, yes]
    old = statuses(0, *fills, legend=legend)
    assert compared(old, statuses(33, *fills, legend=legend)).status == "same-text"
    fills[row] = no if fills[row] == yes else yes
    result = compared(old, statuses(33, *fills, legend=legend))
    assert (rules(result), len(reworded(result))) == (["unexplained"], 2)


def test_a_rounded_highlight_and_a_bar_beside_a_paragraph_grow_with_their_text():
    def version(shift, more):
        def finish(file):
            pill = (90, 138 + shift, 125 + more, 151 + shift)
            file[0].draw_rect(pill, color=None, fill=(1, 0.6, 0), radius=0.4, overlay=False)
            file[0].draw_rect((60, 152 + shift, 65, 170 + shift + more), color=None, fill=RED)

        return listed(shift, finish)

    assert compared(version(0, 0), version(40, 14)).status == "same-text"


def test_a_frame_whose_corners_are_drawn_in_many_curves_is_layout():
    def finish(file):
        shape, corners = file[0].new_shape(), [(290, 160), (290, 220), (70, 220), (70, 160)]
        starts = [(290, 150), (300, 220), (70, 230), (60, 160)]
        for at, centre in enumerate(corners):
            point = starts[at]
            for _ in range(4):
                point = shape.draw_sector(centre, point, -22.5, fullSector=False)
            shape.draw_line(point, starts[(at + 1) % 4])
        shape.finish(color=RED, closePath=False)
        shape.commit()

    assert compared(listed(), listed(40, finish)).status == "same-text"


def test_white_lines_side_by_side_cover_words_as_a_box_does():
    def finish(file):
        left, top, right, bottom = file[0].search_for("and storm")[0]
        for step in range(round(bottom - top)):
            file[0].draw_line((left, top + step), (right, top + step), color=1, width=2)

    assert "-and storm" in reworded(compared(listed(), listed(40, finish)))
