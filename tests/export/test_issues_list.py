"""`--format xlsx`"""

import re
import zipfile

import openpyxl
import pytest
from lxml import etree

from tests.documents import CLAUSES, markdown, prose, without
from tests.private_matter import everything_in, revision, word
from tests.word_files import run

TEN = CLAUSES | {"Fees": CLAUSES["Fees"].replace("30", "10")}


def sheet_of(folder, *arguments, status=0):
    folder.said = folder.tool(*arguments, "--format", "xlsx", "-o", "list.xlsx", status=status)
    return openpyxl.load_workbook(folder.path / "list.xlsx", rich_text=True)["Issues"]


def compared(folder, old, new, *options, ending="md"):
    folder.write(f"old.{ending}", old)
    folder.write(f"new.{ending}", new)
    return sheet_of(folder, "compare", f"old.{ending}", f"new.{ending}", *options)


def cells(sheet, heading):
    return next(column[1:] for column in sheet.columns if column[0].value == heading)


def texts(sheet, *headings):
    columns = [[str(cell.value or "") for cell in cells(sheet, heading)] for heading in headings]
    return list(zip(*columns, strict=True)) if len(columns) > 1 else columns[0]


def marked(cell):
    return "".join(
        f"[-{own}-]" if own.font.strike else f"{{+{own}+}}" if own.font.u else str(own) for own in cell.value
    )


def test_each_changed_clause_has_a_row_with_its_redline(folder):
    sheet = compared(folder, markdown(), markdown(without("Notices", clauses=TEN)))
    assert texts(sheet, "Clause", "Change", "Response") == [("2 Fees", "Changed", ""), ("6 Notices", "Removed", "")]
    fees, notices = cells(sheet, "Redline")
    assert marked(fees) == CLAUSES["Fees"].replace("30", "[-30-] {+10+}")
    assert texts(sheet, "Highlights")[0] == "30 days → 10 days"
    assert CLAUSES["Notices"] in str(notices.value)
    assert (sheet.freeze_panes, sheet.auto_filter.ref, sheet.print_title_rows) == ("C2", sheet.dimensions, "$1:$1")
    assert fees.alignment.wrap_text and sheet.sheet_properties.pageSetUpPr.fitToPage


@pytest.mark.parametrize("text", [prose(1, 200), "条款" * 4_000, "x" * 40_000], ids=["prose", "no spaces", "one word"])
def test_a_long_clause_goes_on_in_rows_that_filter_with_it(folder, text):
    sheet = compared(folder, markdown(), markdown(Fees=f"{CLAUSES['Fees']} {text}"))
    assert sheet.max_row > 5 and set(texts(sheet, "No.", "Clause", "Change")) == {("1", "2 Fees", "Changed")}
    assert "".join(texts(sheet, "Redline")) == f"{CLAUSES['Fees']} {text}"
    for cell in cells(sheet, "Redline"):
        assert len(str(cell.value)) / 110 * 12 < sheet.row_dimensions[cell.row].height <= 409


@pytest.mark.parametrize(
    "text", ["=1+1", "4.10", "2024-03-01", "https://a.example/", "a_x000D_b_x0041_x0042_", "<r><t>a</t></r>"]
)
@pytest.mark.parametrize("old", ["", " Or"])
def test_text_stays_text(folder, text, old):
    sheet = compared(folder, word(60, run(old)), word(60, run(" " + text)), ending="docx")
    alone = compared(folder, "Pay", text, ending="txt") if not old else sheet
    assert {cell.data_type for cell in cells(alone, "Redline")} == {"s"}
    file = zipfile.ZipFile(folder.path / "list.xlsx")
    runs = [own.text for own in etree.fromstring(file.read("xl/sharedStrings.xml")).iter("{*}t")]
    assert text in "".join(re.sub(r"_x(\w{4})_", lambda code: chr(int(code[1], 16)), own) for own in runs)
    assert not re.search(rb"<f>|<hyperlink", file.read("xl/worksheets/sheet1.xml"))


def test_control_characters_are_shown(folder):
    sheet = compared(folder, markdown(), markdown(Fees="Pay \u202enow."))
    assert "<U+202E>" in "".join(texts(sheet, "Redline"))


def test_authors_findings_and_file_names_are_internal(folder):
    old, new = word(60, run(" No interest is due. " + prose(1))), word(60, revision("ins", "Quillfeather", run(" Or")))
    compared(folder, old, new, ending="docx")
    sent = everything_in((folder.path / "list.xlsx").read_bytes())
    assert [own for own in ("Quillfeather", "Findings", "TRACKED", "new.docx") if own in sent] == []
    assert "does not say who made each change" in folder.said
    sheet = compared(folder, old, new, "--internal", ending="docx")
    assert "Quillfeather" in texts(sheet, "Changed by")[0] and "error: " in texts(sheet, "Findings")[0]
    assert texts(sheet, "Redline")[-1] == "Compared: old.docx → new.docx"


def test_what_changed_outside_the_clauses_has_rows_and_so_has_no_change(folder):
    sheet = compared(folder, markdown(), markdown(without("Fees")))
    assert texts(sheet, "Clause") == ["2 Fees", "Renumbered"]
    assert texts(compared(folder, markdown(), markdown()), "Change", "Redline") == [("None", "same content")]


def test_diff_lists_all_documents_and_names_who_committed_each_change(repo, monkeypatch):
    titled = "# Side Letter\n\n## 1. Aim\n\nWe agree to {}.\n".format
    repo.commit({"a.md": markdown(), "b.md": titled("talk")})
    for author, files in (
        ("Ann", {"a.md": markdown(TEN)}),
        ("Ben", {"a.md": markdown(without("Scope", clauses=TEN)), "b.md": titled("meet")}),
        ("Cy", {"b.md": titled("sign")}),
    ):
        monkeypatch.setenv("GIT_AUTHOR_NAME", author)
        repo.commit(files)
    rows = texts(sheet_of(repo, "diff", "HEAD~3", "--internal"), "Document", "Clause", "Changed by")
    assert [row for row in rows if row[2]] == [
        ("a.md", "1 Scope", "Ben"),
        ("a.md", "1 Fees", "Ann"),
        ("b.md", "1 Aim", "Ben\nCy"),
    ]
    assert set(texts(sheet_of(repo, "diff", "HEAD~3..HEAD"), "Document")) == {"the document", "Side Letter"}
    assert "Ann" not in everything_in((repo.path / "list.xlsx").read_bytes())
    assert texts(sheet_of(repo, "diff", "--internal"), "Redline") == ["No documents changed."]


def test_a_document_that_cannot_be_read_has_a_row(repo):
    repo.commit({"a.docx": word(60), "b.md": markdown()})
    repo.commit({"a.docx": b"PK", "b.md": markdown(TEN)})
    sheet = sheet_of(repo, "diff", "HEAD~", status=2)
    assert "cannot be read" in texts(sheet, "Redline")[0] and "2 Fees" in texts(sheet, "Clause")
    assert "a.docx" in repo.said and "a.docx" not in everything_in((repo.path / "list.xlsx").read_bytes())


def test_against_a_base_both_sides_stand_side_by_side(folder):
    for name, days in (("base", "30"), ("ours", "60"), ("theirs", "90")):
        folder.write(f"{name}.md", markdown(Fees=CLAUSES["Fees"].replace("30", days)))
    sheet = sheet_of(folder, "compare", "--base", "base.md", "ours.md", "theirs.md")
    assert texts(sheet, "Clause", "Change") == [("2 Fees", "In conflict")]
    assert "{+60+}" in marked(cells(sheet, "Ours")[0]) and "{+90+}" in marked(cells(sheet, "Theirs")[0])


def test_a_list_that_lacks_an_edit_is_not_written(folder, monkeypatch):
    monkeypatch.setattr("gitdiff_sections.render.issues._wording", lambda clause: [])
    folder.write("a.md", markdown())
    folder.write("b.md", markdown(Fees="Nothing is payable."))
    assert "would lack an edit" in folder.tool("compare", "a.md", "b.md", "--format", "xlsx", "-o", "x.xlsx", status=2)
    assert not (folder.path / "x.xlsx").exists()


@pytest.mark.parametrize(
    "format, name, advice",
    [
        ("terminal", "x.xlsx", "add --format xlsx"),
        ("pdf", "x.xlsx", "another name"),
        ("xlsx", "x.docx", "another name"),
    ],
)
def test_a_name_that_promises_another_format_is_refused(folder, format, name, advice):
    folder.write("a.md", markdown())
    assert advice in folder.tool("compare", "a.md", "a.md", "--format", format, "-o", name, status=2)


def test_the_paragraphs_of_a_cell_stay_apart(folder):
    page = "<h1>Fees</h1><table><tr><td>Item<td>Terms<tr><td>Hosting<td><p>Paid yearly<p>Notice of {} days</table>"
    sheet = compared(folder, page.format(30), page.format(10), ending="html")
    assert marked(cells(sheet, "Redline")[0]).endswith("Hosting  |  Paid yearly\n¶ Notice of [-30-] {+10+} days")
