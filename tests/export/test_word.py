"""Tracked changes to the words of a Word file."""

import io
import random
import zipfile

import docx
import pytest
from lxml import etree

from tests.documents import CLAUSES, markdown, pdf, prose, without
from tests.pictures import png
from tests.redlines import (
    ACCEPTED,
    REJECTED,
    A,
    B,
    C,
    W,
    body,
    checked,
    paragraphs,
    part,
    redline,
    settled_by_libreoffice,
    tracked,
)
from tests.word_files import cell, field, paragraph, run, table, with_footnote, word_file


def test_it_is_the_new_file_with_our_edits_by_gits_user(folder):
    new = word_file(CLAUSES | {"Fees": CLAUSES["Fees"].replace("30", "10")})
    data = checked(folder, word_file(), new, "--internal")
    assert (tracked(data, "del"), tracked(data, "ins")) == (["30"], ["10"])
    assert {element.get(W + "author") for element in part(data).iter(W + "ins", W + "del")} == {"Test"}
    ours, theirs = (zipfile.ZipFile(io.BytesIO(file)) for file in (data, new))
    assert [name for name in theirs.namelist() if ours.read(name) != theirs.read(name)] == ["word/document.xml"]
    assert b'author="A &amp; B"' in etree.tostring(part(redline(folder, word_file(), new, "--author", "A & B")))


def test_a_removed_clause_keeps_its_automatic_number(folder):
    data = checked(folder, word_file(), word_file(without("Audit")))
    assert tracked(data, "del", "ins") == ["Audit", CLAUSES["Audit"]]
    heading = next(p for p in part(data).iter(W + "p") if "".join(p.itertext()) == "Audit")
    assert heading.find(f"{W}pPr/{W}numPr/{W}numId").get(W + "val") == "90"


def test_a_moved_clause_is_a_tracked_move(folder):
    data = checked(folder, word_file(), word_file(without("Fees") | {"Fees": CLAUSES["Fees"]}))
    assert tracked(data, "moveFrom") == tracked(data, "moveTo") == ["Fees", CLAUSES["Fees"]]
    assert tracked(data, "del", "ins") == []
    names = [[own.get(W + "name") for own in part(data).iter(f"{W}move{end}RangeStart")] for end in ("From", "To")]
    assert names[0] == names[1] != []


@pytest.mark.parametrize(
    ("old", "new", "marked"),
    [
        ([A, B], [f"{A} {B}"], []),
        ([A], [A, B], [B]),
        ([A, B], [B], [A]),
        ([A, "", B + "  "], [A, B], []),
        ([A, table(["x", "y"], ["1", "2"]), B], [A, B], ["x", "y", "1", "2"]),
        ([run("See ") + field("REF a", "clause 4") + run(f" now. {A}")], [run(f"See now. {A}")], ["clause 4"]),
        (["The <b> & “fee” is due."], ["The <b> & “tax” is due."], ["fee", "tax"]),
    ],
)
def test_both_ways(folder, old, new, marked):
    for a, b in ((old, new), (new, old)):
        data = checked(folder, body(*a), body(*b))
        assert sorted(tracked(data, "del", "ins")) == sorted(marked)


def test_a_contents_page_is_tracked_word_by_word(folder):
    def version(clauses):
        entries = [f"{n}. {title} ........ {n + 1}" for n, title in enumerate(clauses, 1)]
        texts = [text for n, (title, own) in enumerate(clauses.items(), 1) for text in (f"{n}. {title}", own)]
        return body("Contents", *entries, "", *texts)

    data = checked(
        folder, version(CLAUSES), version({key.replace("Audit", "Review"): own for key, own in CLAUSES.items()})
    )
    assert (tracked(data, "del"), tracked(data, "ins")) == (["Audit"] * 2, ["Review"] * 2)
    assert not part(data).findall(f".//{W}rPr/{W}ins")


def test_paragraphs_that_trade_places_move_whole_with_their_figures(folder):
    first, last = f"It costs 4.20 a day. {prose(1, 1)}", f"It weighs 7.20 in all. {prose(2, 1)}"
    data = checked(folder, body(first, A, B, last, C), body(last, A, B, first, C))
    assert sorted(tracked(data, "moveFrom")) == sorted(tracked(data, "moveTo")) == [first, last]


def test_a_new_field_goes_whole_when_it_is_rejected(folder):
    data = checked(folder, body(f"See now. {A}"), body(run("See ") + field("REF a", "clause 4") + run(f" now. {A}")))
    assert {own.getparent().getparent().tag for own in part(data).iter(W + "fldChar", W + "instrText")} == {W + "ins"}


def test_the_last_mark_of_a_cell_is_never_tracked(folder):
    old, new = (body(table([paragraph(A) + more, "y"], ["1", "2"]), C) for more in (paragraph(B), ""))
    for data in (checked(folder, old, new), checked(folder, new, old)):
        assert [own[-1].find(f"{W}pPr/{W}rPr") for own in part(data).iter(W + "tc")] == [None] * 4


def test_rows_and_cells(folder):
    rows = [["Item", "Year 1", "Year 2"], ["Hosting", "10", "20"], ["Support", "30", "40"]]
    whole, shorter, narrower = (
        body(table(*own), A) for own in (rows, rows[:1] + rows[2:], [[a, c] for a, _, c in rows])
    )
    for old, new, path, count in (
        (whole, shorter, "trPr/{*}del", 1),
        (shorter, whole, "trPr/{*}ins", 1),
        (whole, narrower, "cellDel", 3),
        (narrower, whole, "cellIns", 3),
    ):
        assert len(part(checked(folder, old, new)).findall(f".//{{*}}{path}")) == count


def test_footnotes_come_go_and_change(folder):
    plain, first, second = (
        word_file(),
        with_footnote(word_file(), "Paid in euros."),
        with_footnote(word_file(), "Paid in pounds."),
    )
    assert tracked(checked(folder, first, second), "del", "ins", name="footnotes") == ["euros", "pounds"]
    assert tracked(checked(folder, plain, first), "ins", name="footnotes") == ["Paid in euros."]
    assert tracked(checked(folder, first, plain), "del", name="footnotes") == ["Paid in euros."]


def test_a_header_is_tracked(folder):
    def headed(text):
        return word_file(finish=lambda file: setattr(file.sections[0].header.paragraphs[0], "text", text))

    assert tracked(checked(folder, headed("Draft of May"), headed("Draft of June")), "del", "ins", name="header1") == [
        "May",
        "June",
    ]


def test_a_header_that_is_new_or_emptied_is_tracked(folder):
    def headed(text):
        return word_file(finish=lambda file: setattr(file.sections[0].header.paragraphs[0], "text", text))

    assert tracked(checked(folder, word_file(), headed("Subject to contract")), "ins", name="header1") == [
        "Subject to contract"
    ]
    for new, name in ((headed(""), "header1"), (word_file(), "header")):
        assert tracked(checked(folder, headed("Subject to contract"), new), "del", name=name) == ["Subject to contract"]


def test_a_row_whose_cells_were_merged_is_tracked_whole(folder):
    merged = cell("Free of charge", '<w:gridSpan w:val="2"/>')
    old, new = (
        body(table(["Item", "A", "B"], row), A) for row in (["Desk", "Free of charge", "5"], cell("Desk") + merged)
    )
    assert [own.tag for own in part(checked(folder, old, new)).iterfind(f".//{W}trPr/*")] == [W + "del", W + "ins"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (f"# Fees\n\n{A}\n\n# Law\n\n{B}\n\n# Notices\n\n{C}", f"# Fees\n\n{A} {C}\n\n# Law\n\n{B}"),
        (f"# Fees\n\n{A}\n\n{B}", f"# Fees\n\n{A} {B} More."),
    ],
)
def test_a_clean_document_has_the_order_and_the_paragraphs_of_both(folder, old, new):
    for a, b in ((old, new), (new, old)):
        data = redline(folder, a, b)
        assert [paragraphs(data, gone) for gone in (REJECTED, ACCEPTED)] == [
            text.replace("# ", "").split("\n\n") for text in (a, b)
        ]


def test_a_deleted_picture_comes_along(folder):
    data = checked(folder, word_file(finish=lambda file: file.add_picture(io.BytesIO(png(1)))), word_file())
    [image] = [
        own.target_part for own in docx.Document(io.BytesIO(data)).part.rels.values() if own.reltype.endswith("image")
    ]
    assert image.blob == png(1)
    assert part(data).find(f".//{W}del//{W}drawing") is not None


def test_what_cannot_be_tracked_gets_a_comment_in_its_place(folder):
    def shaped(form):
        shape = f'<w:r><w:pict><v:{form} xmlns:v="urn:schemas-microsoft-com:vml" style="width:9pt;height:9pt"/></w:pict></w:r>'
        return body(A, run("Sign in ") + shape + run(" first."))

    data = checked(folder, shaped("oval"), shaped("line"))
    assert {text.partition(":")[0] for text in paragraphs(data, name="comments")} == {"Changed, but not tracked"}
    assert "Sign" in "".join(part(data).find(f".//{W}commentRangeStart").getparent().itertext())


def test_a_wrong_file_is_refused_by_its_clause(folder, monkeypatch):
    monkeypatch.setattr("gitdiff_sections.export.word.tracking._Writer._put_old", lambda *_: None)
    folder.write("old.docx", word_file())
    folder.write("new.docx", word_file(CLAUSES | {"Fees": CLAUSES["Fees"].replace("30", "10")}))
    assert "in 2 Fees" in folder.tool("compare", "old.docx", "new.docx", "--format", "docx", "-o", "r.docx", status=2)
    assert not (folder.path / "r.docx").exists()


@pytest.mark.parametrize("seed", range(25))
def test_random_edits(folder, seed):
    rng = random.Random(seed)
    old = [prose(f"{seed} {n}", rng.randint(1, 2), 6) for n in range(6)] + ["", table(["a b", "c"], ["d", "e f"])]
    rng.shuffle(old)
    new = old.copy()
    for _ in range(3):
        at, other = rng.randrange(len(new)), rng.randrange(len(new) - 1)
        words, kind = new.pop(at).split(" "), rng.choice(["move", "drop", "split", "reword"])
        cut = rng.randrange(len(words))
        if kind == "move" or words[0].startswith("<"):
            new.insert(other, " ".join(words))
        elif kind != "drop":
            new[at:at] = (
                [" ".join(words[:cut]), " ".join(words[cut:])]
                if kind == "split"
                else [" ".join([*words[:cut], "zebra", *words[cut + 2 :]])]
            )
    checked(folder, body(*old, A), body(*new, A))


def test_other_formats_give_a_clean_document_with_real_headings_and_tables(folder):
    prices = "| Item | Price |\n|---|---|\n| Desk | {} |\n"
    old = markdown(Prices=prices.format(10) + "| Lamp | 5 |")
    data = redline(folder, old, markdown(without("Audit"), Prices=prices.format(12)))
    file = docx.Document(io.BytesIO(data))
    assert file.paragraphs[0].style.name.startswith("Heading")
    assert [len(row.cells) for row in file.tables[0].rows] == [2, 2, 2]
    assert len(part(data).findall(f".//{W}trPr/{W}del")) == 1
    assert paragraphs(data, REJECTED)[4:6] == ["3. Audit", CLAUSES["Audit"]]
    assert paragraphs(data, ACCEPTED)[4:] == [
        "3. Indemnity",
        CLAUSES["Indemnity"],
        "4. Insurance",
        CLAUSES["Insurance"],
        "5. Notices",
        CLAUSES["Notices"],
        "6. Prices",
        "Item",
        "Price",
        "Desk",
        "12",
    ]


def test_a_clean_document_has_moves_and_no_marks_for_layout(folder):
    assert tracked(redline(folder, pdf(), word_file()), "del", "ins") == []
    data = redline(folder, markdown(), markdown(without("Fees") | {"Fees": CLAUSES["Fees"]}))
    assert CLAUSES["Fees"] in tracked(data, "moveFrom") and CLAUSES["Fees"] in tracked(data, "moveTo")


def test_libreoffice_accepts_and_rejects(folder):
    def version(clauses, rows):
        def add_table(file):
            grid = file.add_table(len(rows), 2)
            for row, texts in zip(grid.rows, rows, strict=True):
                row.cells[0].text, row.cells[1].text = texts
            file.add_paragraph(A)

        return word_file(clauses, add_table)

    old = version(CLAUSES, [("Item", "Price"), ("Desk", "10"), ("Lamp", "5")])
    clauses = without("Audit", "Scope") | {
        "Fees": CLAUSES["Fees"].replace("30", "10"),
        "Scope": CLAUSES["Scope"],
        "Law": B,
    }
    new = version(clauses, [("Item", "Price"), ("Desk", "12"), ("Chair", "77")])
    [(accepted, rejected)] = settled_by_libreoffice(folder, [checked(folder, old, new)])
    assert (paragraphs(accepted, ()), paragraphs(rejected, ())) == (paragraphs(new), paragraphs(old))
