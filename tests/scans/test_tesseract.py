"""Images of pages, read by the real Tesseract."""

import pymupdf
import pytest

from gitdiff_sections import compare
from gitdiff_sections.export.pdf.places import Places
from tests.conftest import need
from tests.documents import CLAUSES, Layout, document, drawn, markdown, pdf, prose, reworded, reworded_aside


@pytest.fixture(autouse=True)
def _tesseract():
    need("tesseract")


def scan_of(content, angle=0.0, rotation=0):
    """Each page lay on the glass at `angle`, and is to be shown with `rotation`."""
    with pymupdf.open(stream=content) as source, pymupdf.open() as scan:
        for page in source:
            image = page.get_pixmap(
                matrix=pymupdf.Matrix(200 / 72, 200 / 72).prerotate(angle), colorspace=pymupdf.csGRAY
            )
            sheet = scan.new_page(width=image.width * 72 / 200, height=image.height * 72 / 200)
            sheet.insert_image(sheet.rect, stream=image.tobytes("png"))
            sheet.set_rotation(rotation)
        return document(scan.tobytes(deflate=True))


@pytest.mark.parametrize(("angle", "rotation"), [(91, 0), (178, 0), (-90, 0), (90, 270), (3, 180)])
def test_a_page_is_read_whichever_way_it_lies(angle, rotation):
    clauses = dict(list(CLAUSES.items())[:3])
    signed = pdf(clauses, Layout(size=14, header="", height=500), Fees=CLAUSES["Fees"].replace("30", "90"))
    scan = scan_of(signed, angle, rotation)
    result = compare(document(markdown(clauses)), scan)
    assert (reworded(result), result.doubts) == (["-30", "+90"], ())
    assert abs((scan.scans[0].angle + angle + 180) % 360 - 180) < 0.3
    places = Places(scan, pymupdf.open(stream=scan.content))
    first, second = (places.shown(1, word.box) for word in scan.scans[0].words[2:4])
    assert first.x1 < second.x0 and abs(first.y0 - second.y0) < 5, "its pictures are upright"


def form(*pages, rule=0.0, ink=0.0):
    """A ruled table on each page, whose first row is light on dark and whose last column is shaded."""
    with pymupdf.open() as file:
        for rows in pages:
            page = file.new_page(height=300)
            for row, cells in enumerate(rows):
                for column, text in enumerate(cells):
                    box = pymupdf.Rect(0, 0, 150, 32) + (60 + 150 * column, 80 + 32 * row) * 2
                    shade = 0.25 if row == 0 else 0.8 if column == 2 else 1
                    page.draw_rect(box, color=(rule,), fill=(shade,), width=0.75)
                    page.insert_textbox(
                        box + pymupdf.Rect(4, 2, -4, 2),
                        text,
                        fontsize=10,
                        color=(1 if row == 0 else ink * (column < 2),),
                    )
        return file.tobytes()


HEADER = ["Service that is ordered", "Terms of the service", "Fee in euros"]
ROWS = [
    ["Hosting of the shop and of its archive", "Paid monthly in arrears for each user", "1200"],
    ["Support", "", "450"],
    ["Training of the staff at their own offices", "Only if it is ordered in writing first", "75"],
]


@pytest.mark.parametrize("shades", [{}, {"rule": 0.92}, {"ink": 0.82}], ids=["black", "faint rules", "pale text"])
def test_a_ruled_form_is_read_cell_by_cell(shades):
    scan = scan_of(form([HEADER, *ROWS], **shades), 1)
    cells = {block.cell[1:3]: " ".join(block.text.lower().split()) for block in scan.extraction.blocks}
    assert cells == {
        (r, c): text.lower() for r, row in enumerate([HEADER, *ROWS]) for c, text in enumerate(row) if text
    }


def test_shaded_bands_are_read_in_their_places():
    lines = [body[:60].rpartition(" ")[0] for body in CLAUSES.values()]
    with pymupdf.open() as file:
        page = file.new_page(height=300)
        for at, (line, shade) in enumerate(zip(lines, (1, 0.55, 1, 0.2, 1, 0.55), strict=True)):
            page.draw_rect((60, 60 + 24 * at, 500, 84 + 24 * at), color=None, fill=(shade,))
            page.insert_text((66, 76 + 24 * at), line, color=(int(shade < 0.5),))
        scan = scan_of(file.tobytes(), -0.7)
    assert [word.text for word in scan.scans[0].words] == " ".join(lines).split()


def test_a_form_over_two_pages_shows_its_edit_and_not_its_repeated_header():
    agreed = "".join(f"| {' | '.join(row)} |\n" for row in [HEADER, ["-"] * 3, *ROWS])
    smudged = [HEADER[0], HEADER[1].replace("service", "servlce"), HEADER[2]]
    result = compare(document(agreed), scan_of(form([HEADER, *ROWS[:2]], [smudged, [*ROWS[2][:2], "95"]])))
    assert reworded(result) == ["-75", "+95"]
    assert [edit.column for edit in result.changes[0].edits if edit.rewords] == ["Fee in euros"] * 2


def test_a_skewed_scan_shows_its_planted_edit_and_its_crops(folder):
    agreed = CLAUSES | {"Signature": "Signed by [NAME] for the Customer."}
    signed = agreed | {
        "Fees": CLAUSES["Fees"].replace("30", "90"),
        "Signature": "Signed by Jo Bloggs for the Customer.",
    }
    with pymupdf.open(stream=pdf(signed, Layout(size=14, header=""))) as source, pymupdf.open() as scan:
        image = source[0].get_pixmap(
            matrix=pymupdf.Matrix(200 / 72, 200 / 72).prerotate(0.8), colorspace=pymupdf.csGRAY
        )
        scan.new_page().insert_image(source[0].rect, pixmap=image)
        folder.write("signed.pdf", scan.tobytes(deflate=True))
    folder.write("agreed.md", markdown(agreed))
    [file] = folder.json("compare", "agreed.md", "signed.pdf")["files"]
    edits = [(edit["text"], edit["cause"]) for own in file["changes"] for edit in own["edits"] if edit["op"] != "equal"]
    assert edits == [("30", None), ("90", None), ("[NAME]", "filled"), ("Jo Bloggs", "filled")]
    assert [(own["page"], own["seen"]) for own in file["filled"]] == [(1, "Jo Bloggs")]
    assert "Jo Bloggs" in folder.tool("compare", "signed.pdf", "agreed.md")
    assert folder.tool("compare", "agreed.md", "signed.pdf", "--format", "html").count('<img class="crop"') >= 1
    folder.tool("compare", "agreed.md", "signed.pdf", "--format", "pdf", "-o", "redline.pdf")
    assert pymupdf.open("redline.pdf")[0].get_images()


def test_a_scanned_last_page_hides_nothing_on_the_others():

    def version(header, rows, scanned):
        pages = [[(72, 40, header, 8), f"#{n}. Part {n}", prose(n, 1, 8), *(rows if n == 1 else [])] for n in (1, 2, 3)]
        with pymupdf.open(
            stream=drawn(*pages, [(72, 200, "Signed for the Customer by its director on this day.", 14)])
        ) as file:
            if scanned:
                image = file[3].get_pixmap(dpi=200)
                file.delete_page(3)
                file.new_page().insert_image(file[0].rect, pixmap=image)
            return document(file.tobytes(deflate=True))

    rows = [["Covered", "fire and flood damage"], ["Excluded", "war and riot damage"], ["Unknown", "all of the rest"]]
    result = compare(version("Draft of May", rows, False), version("Draft of June", rows[::-1], True))
    assert reworded_aside(result) == ["-May", "+June"] and result.changes[0].notable
