import io
import zipfile

import pytest

from gitdiff_sections.model import limits
from tests.conftest import need
from tests.documents import (
    CLAUSES,
    compared,
    document,
    markdown,
    reworded,
    reworded_aside,
    statuses,
    without,
)
from tests.word_files import contract, with_footnote, with_xml, word_file


def test_automatic_numbers_tables_footnotes_and_headers():
    read = document(with_footnote(word_file(finish=contract), "As the trade defines it."))
    assert [(s.heading, s.line) for s in read.sections[-3:]] == [("6 Notices", 11), ("6.1", 13), ("6.2", 16)]
    assert (
        "\n(a) warn the user;\n(b) close the account.\na bulleted item\nHosting\t100\nSupport\t200\n<picture "
        in read.sections[-1].text
    )
    assert read.sections[0].text.endswith("care.¹\n¹ As the trade defines it.")
    assert [(item.kind, item.value) for item in read.set_aside] == [
        ("header", "Services Agreement"),
        ("page-number", ""),
    ]


def test_a_word_file_equals_the_pdf_that_libreoffice_makes_of_it(folder, tmp_path):
    data = with_footnote(word_file(finish=contract), "As the trade defines it.")
    folder.write("a.docx", data)
    folder.run(
        need("soffice"),
        f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}",
        "--headless",
        "--convert-to",
        "pdf",
        "a.docx",
    )
    result = compared(data, (folder.path / "a.pdf").read_bytes())
    assert (reworded(result), reworded_aside(result), result.status) == ([], [], "same-text")


def test_word_renumbers_and_that_is_no_rewording():
    assert statuses(compared(word_file(), word_file(without("Fees")))) == {"Fees": "removed"}
    assert compared(word_file(), markdown()).status == "same-text"


def test_tracked_changes_are_read_as_accepted_and_mentioned():
    kept = '<w:r><w:t xml:space="preserve">Reply in </w:t></w:r>'
    old = with_xml(f"<w:p>{kept}<w:r><w:t>30</w:t></w:r></w:p>")
    result = compared(
        old,
        with_xml(
            f"<w:p>{kept}<w:del><w:r><w:delText>30</w:delText></w:r></w:del><w:ins><w:r><w:t>10</w:t></w:r></w:ins></w:p>"
        ),
    )
    assert (reworded(result), result.notes) == (
        ["-30", "+10"],
        ("The new version has 2 tracked changes, read as accepted.",),
    )


@pytest.mark.parametrize(
    "frame",
    [
        "<w:p><w:r><w:pict><w:txbxContent><w:p><w:r><w:t>Cap {}</w:t></w:r></w:p></w:txbxContent></w:pict></w:r></w:p>",
        "<w:sdt><w:sdtContent><w:p><w:sdt><w:sdtContent><w:r><w:t>Cap {}</w:t></w:r></w:sdtContent></w:sdt></w:p></w:sdtContent></w:sdt>",
        "<w:p><w:r><w:rPr><w:vanish/></w:rPr><w:t>Cap {}</w:t></w:r></w:p>",
    ],
    ids=["text box", "content control", "hidden"],
)
def test_text_in_odd_places_is_compared(frame):
    assert reworded(compared(with_xml(frame.format(5)), with_xml(frame.format(9)))) == ["-5", "+9"]


def test_struck_text_and_comments():
    def mark(file):
        run = file.paragraphs[-1].runs[0]
        run.font.strike = True
        file.add_comment(run, "Not agreed")

    text = CLAUSES["Notices"]
    assert reworded(compared(word_file(), word_file(finish=mark))) == [
        f"-{text}",
        f"+[struck out: {text}] [comment: Not agreed]",
    ]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: data[:5000], "damaged"),
        (lambda data: b"\xd0\xcf\x11\xe0" + data, "password"),
    ],
)
def test_a_bad_word_file(spoil, cause):
    assert cause in document(spoil(word_file()), "a.docx").failure


def test_a_word_file_that_unpacks_past_the_limit():
    saved = io.BytesIO(word_file())
    with (
        zipfile.ZipFile(saved, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as file,
        file.open("word/media/big", "w") as part,
    ):
        for _ in range(limits.MAX_BYTES // 2**20):
            part.write(bytes(2**20))
    assert document(saved.getvalue()).failure == "unpacked, it is larger than the limit of 256 MB"
