"""A cell without words says something by its colour, or by that of a dot in it."""

import pytest

from tests.documents import Layout, compared, reworded, rules, typeset
from tests.word_files import cell, package, paragraph, run, table

GREEN, RED, PAPER = "00aa00", "dd0000", "ffffff"


def in_word(*rows):
    def filled(text, fill):
        return cell(text, f'<w:shd w:val="clear" w:fill="{fill}"/>')

    return package(table(*(filled(name, ground) + filled("", fill) for name, ground, fill in rows))), "a.docx"


def in_html(*rows, empty='<td style="background: #{}">'):
    cells = (f'<tr><td bgcolor="#{ground}">{name}{empty.format(fill)}' for name, ground, fill in rows)
    return f"<table>{''.join(cells)}</table>", "a.html"


def as_dots(*rows):
    return in_html(*rows, empty='<td><span style="background: #{}; padding: 4px"></span>')


def edits(make, old, new):
    (before, name), (after, _) = (make(("Hosting", PAPER, GREEN), ("Backup", *own)) for own in (old, new))
    return reworded(compared(before, after, name))


@pytest.mark.parametrize("make", [in_word, in_html, as_dots])
def test_an_empty_cell_that_goes_from_green_to_red(make):
    assert edits(make, (PAPER, GREEN), (PAPER, RED)) == [
        "-<a filled cell: green, column 2>",
        "+<a filled cell: red, column 2>",
    ]


@pytest.mark.parametrize("make", [in_word, in_html])
@pytest.mark.parametrize("shaded", [(GREEN, GREEN), (PAPER, "eeeeee")], ids=["with its row", "pale grey"])
def test_shading_is_layout(make, shaded):
    assert edits(make, (PAPER, PAPER), shaded) == []


def test_a_shade_counts_but_not_how_a_program_rounds_it():
    assert edits(in_word, (PAPER, "dce6f2"), (PAPER, "dbe5f1")) == []
    assert edits(in_word, (PAPER, "ccffcc"), (PAPER, "006600")) != []


@pytest.mark.parametrize("row", [0, 1], ids=["before other words", "at the very end"])
def test_the_shaded_blank_of_a_form_may_be_filled_in(row):
    def form(*values):
        rows = (
            f"<tr><td>{name}<td bgcolor=lightblue>{own}" for name, own in zip(("Name", "Town"), values, strict=True)
        )
        return f"<table>{''.join(rows)}</table>"

    assert reworded(compared(form("", ""), form("Ann" * (1 - row), "Ann" * row), "a.html")) == ["+Ann"]


def test_a_row_of_nothing_but_colours():
    old, new = (
        f"<table><tr><td>May<td>June<tr><td bgcolor=green><td bgcolor={own}></table>" for own in ("green", "red")
    )
    assert rules(compared(old, new, "a.html")) == ["unexplained"]


def light_in_word(colour, words, _):
    return package(table(["Hosting", paragraph(run("●", f'<w:color w:val="{colour}"/>') + run(words))], ["Mail", "No"]))


def light_in_html(colour, words, _):
    rows = f'<tr><td>Hosting</td><td><span style="color: #{colour}">●</span>{words}</td></tr><tr><td>Mail</td><td>No</td></tr>'
    return (
        f"<style>td {{border: 1px solid; padding: 9px}}</style><table style='border-collapse: collapse'>{rows}</table>"
    )


def light_in_print(colour, words, margin):
    return typeset(light_in_html(colour, words, margin), Layout(margin=margin))


@pytest.mark.parametrize(("make", "name"), [(light_in_word, None), (light_in_html, "a.html"), (light_in_print, None)])
def test_the_colour_of_a_dot_counts_unless_it_is_a_bullet(make, name):
    def found(colour, words=""):
        return rules(compared(make(GREEN, words, 72), make(colour, words, 90), name))

    assert (found(RED), found("008800"), found(RED, " Daily")) == (["unexplained"], [], [])
