"""Which of these contracts depart from our template?"""

import csv
import io

import pytest

from tests.documents import CLAUSES, drawn, markdown, pdf, prose, without
from tests.word_files import cell, package, paragraph, run, table, word_file

PARTIES = "This is made on {date} between us and [CUSTOMER NAME] of [ADDRESS]. Signed by: ________ for the Customer."
TEMPLATE = {"Parties": PARTIES} | CLAUSES
TEN = CLAUSES["Fees"].replace("30", "10")


def filled(name, **changed):
    values = {
        "{date}": "1 May 2026",
        "[CUSTOMER NAME]": name,
        "[ADDRESS]": "5 High Street, Leeds",
        "________": "Jo Bloggs",
    }
    clauses = TEMPLATE | changed
    for blank, value in values.items():
        clauses["Parties"] = clauses["Parties"].replace(blank, value)
    return clauses


@pytest.fixture
def signed(folder):
    folder.write("template.md", markdown(TEMPLATE))
    folder.write("signed/a.docx", word_file(filled("Acme Ltd")))
    folder.write("signed/b.md", markdown(filled("=Bolt plc", Fees=TEN)))
    folder.write("signed/deep/c.docx", word_file(without("Scope", clauses=filled("Crux AB", Fees=TEN))))
    folder.write("signed/d.pdf", pdf(filled("Dart Inc")).replace(b"%%EOF", b""))
    folder.write("signed/~$a.docx", b"lock")
    return folder


def test_departures_are_grouped_and_blanks_are_fields(signed):
    result = signed.json("matrix", "template.md", "signed", status=2)
    assert [(own["path"][7:], own["deviates"], bool(own["error"])) for own in result["documents"]] == [
        ("a.docx", False, False),
        ("b.md", True, False),
        ("d.pdf", True, True),
        ("deep/c.docx", True, False),
    ]
    assert result["documents"][0]["fields"] == {
        "date": "1 May 2026",
        "CUSTOMER NAME": "Acme Ltd",
        "ADDRESS": "5 High Street, Leeds",
        "Signed by": "Jo Bloggs",
    }
    assert [(own["heading"], [variant["paths"] for variant in own["variants"]]) for own in result["clauses"]] == [
        ("2 Scope", [["signed/deep/c.docx"]]),
        ("3 Fees", [["signed/b.md", "signed/deep/c.docx"]]),
    ]
    assert [edit["text"] for edit in result["clauses"][1]["variants"][0]["edits"]] == ["30", "10"]


def test_the_views(signed):
    view = signed.tool("matrix", "template.md", "signed", status=2)
    assert view.startswith("2 of 4 documents depart from template.md; 1 cannot be read")
    assert ["3", "Fees", "·", "A", "?", "A"] in [line.split() for line in view.splitlines()]
    rows = {
        row[0]: row[1:]
        for row in csv.reader(io.StringIO(signed.tool("matrix", "template.md", "signed", "--format", "csv", status=2)))
    }
    assert rows["field: CUSTOMER NAME"][:2] == ["Acme Ltd", "'=Bolt plc"] and "[-30-]{+10+}" in rows["3 Fees"][1]
    html = signed.tool("matrix", "template.md", "signed", "--format", "html", status=2)
    assert "<ins>10</ins>" in html and ">CUSTOMER NAME</th><td>Acme Ltd</td><td>=Bolt plc</td>" in html


@pytest.mark.parametrize(
    "clauses",
    [
        filled("Acme Ltd, which shall not be liable,"),
        filled("Acme Ltd", Parties=PARTIES.replace("between us and", "without us by")),
        filled("Acme Ltd", Law=prose(1)),
        filled("Acme Ltd", Parties=PARTIES.replace(" of ", " or ")),
        filled("Acme Ltd, but NOT its parent,"),
        filled("Acme Ltd, if its board consents,"),
        filled("Acme Ltd. The Supplier bears all costs. Acme is"),
        filled(""),
        filled("Acme Ltd and its affiliates"),
    ],
    ids=[
        "wording in a blank",
        "beside a blank",
        "a new clause",
        "between two blanks",
        "a negation in capitals",
        "a condition",
        "a new sentence",
        "a named blank that is gone",
        "more than a name",
    ],
)
def test_more_than_a_filled_blank_departs(folder, clauses):
    folder.write("template.md", markdown(TEMPLATE))
    folder.write("a.md", markdown(clauses))
    assert folder.json("matrix", "template.md", "a.md", "--exit-code", status=1)["documents"][0]["deviates"]


def test_one_departure_is_one_variant_however_the_blanks_beside_it_are_filled(folder):
    folder.write("template.md", markdown(TEMPLATE))
    for name in ("Acme", "Bolt and Sons"):
        folder.write(f"{name}.md", markdown(filled(name, Parties=PARTIES.replace("for the Customer", "for the Agent"))))
    [clause] = folder.json("matrix", "template.md", ".")["clauses"]
    assert [len(variant["paths"]) for variant in clause["variants"]] == [2]


def copy_of(folder, template, copy):
    folder.write("template.md", markdown(TEMPLATE | {"Parties": template}))
    folder.write("a.md", markdown(TEMPLATE | {"Parties": copy}))
    return folder.json("matrix", "template.md", "a.md")["documents"][0]


@pytest.mark.parametrize(
    "value", ["Will May", "St. Mary's Church of the Isle", "Design and build of a website", "Omaha, NE", "No"]
)
def test_a_name_or_a_description_is_a_value(folder, value):
    copy = copy_of(folder, "This is about [SUBJECT] and no more.", f"This is about {value} and no more.")
    assert (copy["deviates"], copy["fields"]) == (False, {"SUBJECT": value})


@pytest.mark.parametrize(
    ("blank", "filling", "fields"),
    [
        ("[CAP]", "$100,000", {"CAP": "$100,000"}),
        ("[CAP]", "$100,000 per claim, save for data breaches, which are uncapped", None),
        ("$[___]", "$Fees Paid", None),
        ("[NAME], today", "Acme, Inc., today", {"NAME": "Acme, Inc."}),
        ("[NAME] [DATE]", "Jo Bloggs 1 May 2026", {"NAME / DATE": "Jo Bloggs 1 May 2026"}),
        ("[NAME] [DATE]", "Jo Bloggs 1 May 2026 or later", None),
        ("[NAME] [DATE]", "Jo Bloggs [DATE]", {"NAME / DATE": "Jo Bloggs"}),
        ("[any/each] fee", "each fee", {"any/each": "each"}),
        ("[exclusive] use", "non-exclusive use", None),
        ("[exclusive] use", "- use", None),
        ("[x] Gold", "[ ] Gold", None),
        ("___ days", "30 business days", None),
        ("Gold [ ]", "Gold [x]", {"agree on Gold": "[x]"}),
    ],
)
def test_a_field_is_a_value_and_nothing_more(folder, blank, filling, fields):
    copy = copy_of(folder, f"We agree on {blank} as it stands.", f"We agree on {filling} as it stands.")
    assert (copy["deviates"], copy["fields"]) == (fields is None, fields or {})


@pytest.mark.parametrize(("written", "fields"), [("Jo Bloggs", {"Name": "Jo Bloggs"}), ("Jo, as agent only", {})])
def test_a_caption_is_a_blank(folder, written, fields):
    copy = copy_of(folder, "We both sign here.\n\nName:", f"We both sign here.\n\nName: {written}")
    assert (copy["deviates"], copy["fields"]) == (not fields, fields)


def test_a_lead_in_is_no_caption(folder):
    assert copy_of(folder, "We exclude:\n\n- war", "We exclude: flood\n\n- war")["deviates"]


FORM = [["Customer", ""], ["Fee", ""], ["Start date", ""]]
PRICES = [["Plan", "Fee"], ["Basic", "$5"], ["Plus", ""]]


@pytest.mark.parametrize(
    ("template", "copy", "deviates", "values"),
    [
        (FORM, [["Customer", "Acme Ltd"], ["Fee", "$5"], FORM[2]], False, ["Acme Ltd", "$5"]),
        (FORM, [["Customer", "Acme Ltd"], ["Fee", "$5 or less"], FORM[2]], True, ["Acme Ltd"]),
        (FORM, [*FORM, ["Discount", "5%"]], True, []),
        (PRICES, [*PRICES[:2], ["Plus", "$9"]], False, ["$9"]),
        (PRICES, [PRICES[0], ["Basic", "$5 $2"], PRICES[2]], True, []),
        (PRICES, [[*row, new] for row, new in zip(PRICES, ["Discount", "5%", "9%"], strict=True)], True, []),
    ],
    ids=["a form", "wording in a cell", "a new row", "an empty cell", "a cell that had text", "a new column"],
)
def test_an_empty_cell_is_a_blank(folder, template, copy, deviates, values):
    for name, rows in (("template.docx", template), ("a.docx", copy)):
        cells = ([cell(paragraph(text)) for text in row] for row in rows)
        folder.write(name, package(paragraph(prose(1)) + table(*cells)))
    [result] = folder.json("matrix", "template.docx", "a.docx")["documents"]
    assert (result["deviates"], list(result["fields"].values())) == (deviates, values)


def test_the_spellings_of_one_value_are_one_variant(folder):
    folder.write("template.md", markdown())
    periods = ["60 days", "sixty (60) days", "sixty days", "sixty (90) days", "60 business days", "60 weeks"]
    for at, period in enumerate(periods):
        folder.write(f"{at}.md", markdown(Fees=CLAUSES["Fees"].replace("30 days", period)))
    [clause] = folder.json("matrix", "template.md", ".")["clauses"]
    assert [variant["paths"] for variant in clause["variants"]] == [
        ["0.md", "1.md", "2.md"],
        ["3.md"],
        ["4.md"],
        ["5.md"],
    ]


def test_blanks_that_adjoin_get_a_line_each_or_share_their_value(folder):
    template = "Between us and\n\n[COMPANY]\n\n[ADDRESS]\n\nfor whom [FIRST NAME] [LAST NAME] signs."
    copy = copy_of(folder, template, "Between us and\n\nAcme Ltd\n\n5 High Street\n\nfor whom Jo Bloggs signs.")
    assert copy["fields"] == {"COMPANY": "Acme Ltd", "ADDRESS": "5 High Street", "FIRST NAME / LAST NAME": "Jo Bloggs"}


def test_a_blank_that_is_not_filled_is_named_in_every_view(folder):
    copy_of(folder, "[NAME] pays [PRICE] each year.", "Acme pays [PRICE] each year.")
    for format in ("terminal", "csv", "html", "json"):
        assert "Not filled in: PRICE." in folder.tool("matrix", "template.md", "a.md", "--format", format)


def test_a_value_that_looks_like_a_heading_is_no_departure(folder):
    def contract(name, fees):
        signatures = ["Signed for:", f"#{name}", "By its director, on the day first written above."]
        return drawn(
            ["#1. Scope", prose(1, 1, 8), "#2. Fees", f"Pay in {fees} days.", "#3. Law", prose(3, 1, 8), *signatures]
        )

    folder.write("template.pdf", contract("____________", 30))
    folder.write("a.pdf", contract("Acme Holdings", 30))
    folder.write("b.pdf", contract("Bolt Holdings", 10))
    result = folder.json("matrix", "template.pdf", "a.pdf", "b.pdf")
    assert [clause["heading"] for clause in result["clauses"]] == ["2 Fees"]
    assert result["documents"][0]["fields"] == {"Signed for": "Acme Holdings"}


def test_a_new_clause_after_a_blank_is_no_value(folder):
    folder.write("template.md", markdown(CLAUSES | {"Signature": "Signed by: ________"}))
    folder.write("a.md", markdown(CLAUSES | {"Signature": "Signed by: Jo Bloggs", "Law": "English."}))
    assert [clause["heading"] for clause in folder.json("matrix", "template.md", "a.md")["clauses"]] == ["Law"]


def test_hidden_text_beside_a_value_departs(folder):
    hidden = "<w:r><w:rPr><w:vanish/></w:rPr><w:t> and its group</w:t></w:r>"
    folder.write("template.docx", package(paragraph("This is made between us and [NAME] today.")))
    folder.write("a.docx", package(paragraph(run("This is made between us and Acme") + hidden + run(" today."))))
    [copy] = folder.json("matrix", "template.docx", "a.docx")["documents"]
    assert (copy["deviates"], copy["fields"]) == (True, {"NAME": "Acme"})


def test_bad_input(folder):
    folder.write("empty/notes.xyz", "")
    folder.write("a.md", markdown())
    assert "no documents in empty" in folder.tool("matrix", "a.md", "empty", status=2)
    assert "missing.md cannot be read" in folder.tool("matrix", "missing.md", "a.md", status=2)
    assert "would be overwritten" in folder.tool("matrix", "missing.md", "a.md", "-o", "a.md", status=2)


def test_a_copy_that_cannot_be_compared_is_listed_with_its_cause(folder, monkeypatch):
    def fail(old, new):
        raise RuntimeError("a page cannot be drawn")

    folder.write("template.md", markdown(TEMPLATE))
    folder.write("a.md", markdown(filled("Acme Ltd")))
    monkeypatch.setattr("gitdiff_sections.matrix.compare_documents", fail)
    [copy] = folder.json("matrix", "template.md", "a.md", status=2)["documents"]
    assert "a page cannot be drawn" in copy["error"]


def test_a_row_is_named_by_its_whole_path(folder):
    terms = "## C. Acceptable Use\n\n### 1. Laws\n\n{}\n\n### 2. Scraping\n\n{}\n"
    folder.write("template.md", terms.format(CLAUSES["Scope"], CLAUSES["Fees"]))
    folder.write("signed/a.md", terms.format(CLAUSES["Scope"], TEN))
    assert "C.2 Scraping" in folder.tool("matrix", "template.md", "signed")
