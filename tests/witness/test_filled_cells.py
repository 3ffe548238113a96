"""A cell without words says something by its colour, unless its row has that too."""

import pytest

from tests.documents import compared, reworded
from tests.word_files import cell, package, table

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
        "-<a filled cell: green #00aa00, column 2>",
        "+<a filled cell: red #dd0000, column 2>",
    ]


@pytest.mark.parametrize("make", [in_word, in_html])
@pytest.mark.parametrize("shaded", [(GREEN, GREEN), (PAPER, "eeeeee")], ids=["with its row", "pale grey"])
def test_shading_is_layout(make, shaded):
    assert edits(make, (PAPER, PAPER), shaded) == []
