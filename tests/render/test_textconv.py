"""Git's line diff sees the places that carry meaning, and no others."""

import pytest

from gitdiff_sections.render.textconv import render_textconv
from tests.documents import document
from tests.word_files import package, paragraph


def text_of(*lines):
    """A line is text, or text with its indent."""
    indented = (own if isinstance(own, tuple) else (own, 0) for own in lines)
    body = "".join(paragraph(text, f'<w:ind w:left="{left}"/>') for text, left in indented)
    return render_textconv(document(package(body)))


ITEMS = "We do not pay for:", ("(a) wear;", 400), ("(b) damage by pets,", 400)
HEADINGS = "Item      Cafe      Baker"


@pytest.mark.parametrize(
    ("old", "new", "shown"),
    [
        (["● Monthly", "○ Yearly"], ["○ Monthly", "● Yearly"], "● Yearly"),
        ([*ITEMS, "unless agreed."], [*ITEMS, ("unless agreed.", 800)], "[in the item] unless agreed."),
        ([HEADINGS, "Bread     X"], [HEADINGS, "Bread               X"], 'Bread [under "Baker"] X'),
    ],
)
def test_a_place_that_says_something_is_written_out(old, new, shown):
    assert shown not in text_of(*old)
    assert shown in text_of(*new)


def test_other_bullets_for_a_whole_list_make_no_difference():
    assert text_of("● Monthly", "● Yearly") == text_of("– Monthly", "– Yearly")
