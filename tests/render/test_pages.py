"""Every view names each page that an edit stands on."""

import pytest

from tests.documents import pdf, prose, without

LONG = prose(1, 45)  # ends on the second page


def views(folder, old, new):
    folder.write("old.pdf", old)
    folder.write("new.pdf", new)
    return [folder.tool("compare", "old.pdf", "new.pdf", "--format", format) for format in ("terminal", "markdown")]


@pytest.mark.parametrize(
    ("old", "new", "place"),
    [
        (f"Pay 30. {LONG}", f"Pay 10. {LONG}", "p. 1"),
        (f"{LONG} Pay 30.", f"{LONG} Pay 10.", "p. 2"),
        (f"{LONG} Pay it now.", f"{LONG} Pay it.", "p. 2"),
        (f"Pay 30. {LONG} Pay 4.", f"Pay 10. {LONG} Pay 5.", "pp. 1–2"),
    ],
    ids=["first", "second", "deleted", "both"],
)
def test_an_edited_section_names_the_pages_of_its_edits(folder, old, new, place):
    for view in views(folder, pdf(Scope=old), pdf(Scope=new)):
        assert f" {place} · " in view


def test_a_whole_section_names_all_its_pages(folder):
    assert all("was pp. 1–2 · " in view for view in views(folder, pdf(Scope=LONG), pdf(without("Scope"))))
    assert "pp. 1–2" in folder.tool("outline", "old.pdf")


def test_an_edit_in_json_has_its_first_and_its_last_page(folder):
    views(folder, pdf(Scope=prose(2, 30)), pdf(Scope=f"{prose(2, 30)} {LONG}"))
    [file] = folder.json("compare", "old.pdf", "new.pdf")["files"]
    edits = [edit for change in file["changes"] for edit in change["edits"] if edit["op"] == "insert"]
    assert [(edit["page"], edit["last_page"]) for edit in edits] == [(1, 2)]
