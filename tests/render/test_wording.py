"""Each view says little, and in the reader's words."""

import re

import pytest

from tests.documents import drawn, prose
from tests.pictures import png
from tests.private_matter import drawing, everything_in, pdf_with, pictured

RECEIPT = "Payment is due on receipt of a valid invoice"


def view(folder, old, new, *options, ending="md"):
    folder.write(f"old.{ending}", old)
    folder.write(f"new.{ending}", new)
    return folder.tool("compare", f"old.{ending}", f"new.{ending}", *options, with_errors=False)


def edited_lines(folder, text):
    shown = view(folder, text.format("thirty"), text.format("ten"))
    return [line.strip() for line in shown.splitlines() if "{+" in line]


@pytest.mark.parametrize("heading", ["9.3 Term", "The start and the end of the insurance and of the contract"])
@pytest.mark.parametrize(
    "items, line",
    [
        ("(b) in {} days.", "(b) in [-thirty-]{+ten+} days."),
        ("(b) by notice. It takes {} days.", "(b): It takes [-thirty-]{+ten+} days."),
        ("(b) by notice:\n\n(i) at once;\n\n(ii) in {} days.", "(b): (ii) in [-thirty-]{+ten+} days."),
    ],
)
def test_a_place_repeats_neither_the_heading_nor_the_line(folder, heading, items, line):
    assert edited_lines(folder, f"## {heading}\n\nCover ends:\n\n(a) on a sale;\n\n{items}\n") == [line]


def test_an_item_that_went_is_cited_since_another_takes_its_label(folder):
    text = "## 9.3 Term\n\nCover ends:\n\n(a) on a sale;\n\n{} by notice.\n"
    shown = view(folder, text.format("(b) after a fire;\n\n(c)"), text.format("(b)"))
    assert "9.3(b): [-(b) after a fire;-]" in shown and "shifted      labels of items or notes in 9.3 Term" in shown


def test_a_definition_is_named_unless_the_line_starts_with_it(folder):
    terms = '## 1. Terms\n\n(a) "Fee" means {0} euros.\n\n(b) "Term" means a year. It renews for {0} days.\n'
    assert [line[:12] for line in edited_lines(folder, terms)] == ['(a) "Fee" me', '"Term": It r']


def test_a_cell_is_named_unless_it_heads_its_row(folder):
    table = "## 1. Fees\n\n| Service | Price |\n|---|---|\n| Hosting | {0} |\n| Support for {0} users | 5 |\n"
    assert edited_lines(folder, table) == ["Hosting, Price: [-thirty-]{+ten+}", "Support for [-thirty-]{+ten+} users"]


def test_an_edit_in_the_second_part_of_a_merge_names_that_part(folder):
    first, second = prose(1, 3), prose(2, 3) + " It takes {} days."
    old = f"## 1. Term\n\n{first}\n\n## 2. Notice\n\n{second.format('thirty')}\n"
    assert "2: It takes [-thirty-]{+ten+}" in view(folder, old, f"## 1. Term\n\n{first}\n\n{second.format('ten')}\n")


def members(*clauses):
    numbered = "".join(f"3.{at} {text}\n\n" for at, text in enumerate(clauses, 1))
    return f"## 2. Aims\n\n{prose(3)}\n\n## 3. Membership\n\n{numbered}"


def test_an_untitled_clause_is_named_by_its_opening_words(repo):
    dues = "Members shall pay their dues in January of each year, or else lose their vote."
    repo.commit({"a.md": members(prose(1), dues)})
    repo.stage({"a.md": members(prose(1))})
    for command, status in (("diff", 0), ("check", 1)):
        said = repo.tool(command, "--staged" if command == "diff" else "--full", status=status)
        assert "3.2 “Members shall pay their dues in January …”" in said and "Membership" not in said
    assert "Accepted" in repo.tool("accept", "a.md", "3.2 Membership", "--reason", "Dues were abolished")


def test_a_reference_that_followed_its_target_has_its_clause(folder):
    old = f"## 1. Fees\n\n{RECEIPT}, subject to Section 2.\n\n## 2. Audit\n\n{prose(1)}\n"
    new = old.replace("Section 2", "Section 3").replace("## 2.", f"## 2. Taxes\n\n{prose(2)}\n\n## 3.")
    assert "reference    2 → 3 in 1 Fees\n" in view(folder, old, new)


def test_a_link_that_stays_is_shown_by_its_site(folder):
    (line,) = edited_lines(
        folder, "## 1. Fees\n\nPay [here](https://a.example/pay/by/card?to=the-supplier) in {} days."
    )
    assert line == "Pay here <https://a.example/…> in [-thirty-]{+ten+} days."


def test_a_replaced_picture_is_said_in_words_with_its_page(folder):
    old, new = (
        pdf_with(30, lambda page, seed=seed: page.insert_image((72, 400, 272, 500), stream=png(seed)))
        for seed in (1, 2)
    )
    assert "(a picture was replaced, p. 1)" in view(folder, old, new, ending="pdf")
    assert re.search(r"<picture \w{8}>", view(folder, old, new, "--format", "json", ending="pdf"))


@pytest.mark.parametrize("seeds, line", [((1, 2), "(a picture was replaced)"), ((None, 2), "{+<picture>+}")])
def test_so_is_a_logo_on_every_page(folder, seeds, line):
    def with_logo(seed):
        def put(file):
            for page in file if seed else ():
                page.insert_image((72, 10, 132, 40), stream=png(seed))

        return drawn(*([(72, 200, prose(page, 1))] for page in range(3)), finish=put)

    assert f"picture      {line}\n" in view(folder, *map(with_logo, seeds), ending="pdf")


@pytest.mark.parametrize("format", ["terminal", "markdown", "html", "pdf", "xlsx", "docx"])
def test_no_view_shows_a_digest(folder, format):
    folder.write("old.docx", pictured(30, f"<w:r>{drawing()}</w:r>", png(1)))
    folder.write("new.html", "<h1>2. Fees</h1><p>Invoices are due within 30 days of receipt.</p>")
    digests = re.findall(r"[ :]([0-9a-f]{8,12})>", folder.tool("compare", "old.docx", "new.html", "--format", "json"))
    folder.tool("compare", "old.docx", "new.html", "--format", format, "--internal", "-o", "out")
    shown = everything_in((folder.path / "out").read_bytes())
    assert digests and "picture" in shown
    assert [digest for digest in digests if digest in shown] == []


def test_something_unread_that_changed_is_said_in_words(folder):
    old, new = (f"<p>{RECEIPT}. <svg><path d='M{x} 0 L9 9'/></svg></p>" for x in (1, 5))
    assert "(a drawing changed)" in view(folder, old, new, ending="html")
    for options in ((), ("--internal",)):
        page = view(folder, old, new, "--format", "html", *options, ending="html")
        assert "&lt;a drawing&gt;" in page and "a drawing: " not in page


def test_wording_that_looks_like_a_digest_stays(folder):
    shown = view(folder, f"{RECEIPT}.", f"{RECEIPT}. Pay to <the account: 123456789012>.", ending="txt")
    assert "123456789012" in shown
