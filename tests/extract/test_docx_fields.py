"""What is code and what is text, which alternative is shown, and where a cross-reference points."""

import pytest

from gitdiff_sections.extract import extract
from tests.documents import compared, reworded
from tests.word_files import field, level, list_of, numbered, package, paragraph, run
from tests.word_layouts import NAMESPACES, marks

BEGIN, SEPARATE, END = marks("begin", "separate", "end")


def code(text):
    return f"<w:r><w:instrText>{text}</w:instrText></w:r>"


def alternatives(*required):
    choices = "".join(f'<mc:Choice Requires="{name}">{run(name)}</mc:Choice>' for name in required)
    return f"<mc:AlternateContent {NAMESPACES}>{choices}<mc:Fallback>{run('spare')}</mc:Fallback></mc:AlternateContent>"


@pytest.mark.parametrize(
    ("content", "shown"),
    [
        (code("100"), "100"),
        (code("100") + END, "100"),
        (BEGIN + code("DATE") + SEPARATE + code("100") + END, "100"),
        (BEGIN + code("IF 1 = ") + field("DATE", "2") + SEPARATE + run("100") + END, "100"),
        (BEGIN + run("100"), "100"),
        (BEGIN + code("MACROBUTTON None ") + run("Name") + END, "Name"),
        ("<w:r><w:delText>100</w:delText></w:r>", "100"),
        (alternatives("w14"), "w14"),
        (alternatives("zz"), "spare"),
        (alternatives("w14 zz"), "spare"),
        (alternatives("zz", "wps", "w14"), "wps"),
    ],
)
def test_what_is_shown(content, shown):
    assert [block.text for block in extract(package(paragraph(run("Fee ") + content)), "a.docx").blocks] == [
        f"Fee {shown}"
    ]


def marked(name, text):
    return f'<w:bookmarkStart w:id="{name}" w:name="{name}"/>{run(text)}<w:bookmarkEnd w:id="{name}"/>'


def draft(reference, names="ab", first="The low fee is due in May.", price="100"):
    clauses = (marked(names[0], first), marked(names[1], "The high fee is due in June."))
    prices = run("It is ") + marked("low", price) + run(" or ") + marked("high", "900")
    body = "".join(paragraph(own, numbered(0)) for own in (*clauses, prices, run("The Buyer pays as in ") + reference))
    return package(body, list_of(1, level(0, "decimal", "%1.")))


def link(name):
    return f'<w:hyperlink w:anchor="{name}">{run("1")}</w:hyperlink>'


@pytest.mark.parametrize(
    ("old", "new", "edits"),
    [
        (field("REF a \\r \\h", "1"), field("REF b \\r \\h", "1"), ["The low fee", "The high fee"]),
        (field("PAGEREF a", "1"), field("PAGEREF gone", "1"), ["The low fee", "to nothing"]),
        (link("a"), link("b"), ["The low fee", "The high fee"]),
        (field("REF low", "100"), field("REF high", "100"), ["will show: 900"]),
    ],
)
def test_a_reference_that_points_elsewhere_is_a_change(old, new, edits):
    found = reworded(compared(draft(old), draft(new)))
    assert len(found) == len(edits) and all(part in edit for part, edit in zip(edits, found, strict=True))


def test_a_reference_follows_its_bookmark():
    reference = field("REF a \\r", "1")
    assert compared(draft(reference), draft(reference, "ba")).status == "modified"
    assert compared(draft(reference), draft(field("REF x \\r", "1"), "xy")).status == "same-text"


def test_rewording_a_target_changes_no_reference_to_its_number():
    reference = field("REF a \\r", "1")
    assert reworded(compared(draft(reference), draft(reference, first="The low fee is due in July."))) == [
        "-May",
        "+July",
    ]


def test_a_quotation_that_is_out_of_date_is_noticed():
    reference = field("REF low", "100")
    assert "will show: 500" in reworded(compared(draft(reference), draft(reference, price="500")))[-1]
