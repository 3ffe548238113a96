"""Seeded mutations of good files, and input at the limits."""

import io
import random
import zipfile

import pymupdf
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gitdiff_sections.model import limits
from gitdiff_sections.render.device import Terminal
from gitdiff_sections.render.terminal import render_comparisons
from gitdiff_sections.text.numbering import LABEL, label_positions, parse_number
from tests.documents import compared, document, drawn, markdown, prose, reworded, statuses
from tests.pdf_files import pages
from tests.word_files import contract, word_file

TEXT = markdown() + "- a [link](x) <!-- note -->\n\n| a | b |\n|---|---|\n| 1 | 2 |\n\n1. ~~one~~\n2. `two`\n"
HTML = "<h1>1. Fees</h1><p>Pay <a href=x>now</a>.<ol type=a><li>One<li>Two</ol><table><tr><td>A<td>1</table><!-- c --><![x]>"


def mutated(data, rng):
    data = bytearray(data)
    for _ in range(rng.randint(1, 6)):
        at, length = rng.randrange(len(data) + 1), rng.choice([1, 2, 8, 60])
        source = rng.randrange(len(data) + 1)
        data[at : at + length] = rng.choice([b"", rng.randbytes(1), data[source : source + length], b"9" * length])
    return bytes(data)


def mutated_inside(data, rng):
    source, saved = zipfile.ZipFile(io.BytesIO(data)), io.BytesIO()
    victim = rng.choice(
        ["word/document.xml", "word/document.xml", "word/numbering.xml", "word/_rels/document.xml.rels"]
    )
    with zipfile.ZipFile(saved, "w") as target:
        for name in source.namelist():
            target.writestr(name, mutated(source.read(name), rng) if name == victim else source.read(name))
    return saved.getvalue()


@pytest.mark.parametrize(
    ("name", "make", "mutate", "rounds"),
    [
        ("a.md", TEXT.encode, mutated, 150),
        ("a.txt", TEXT.encode, mutated, 150),
        ("a.html", HTML.encode, mutated, 150),
        ("a.pdf", lambda: drawn(*pages()), mutated, 150),
        ("a.docx", lambda: word_file(finish=contract), mutated, 20),
        ("a.docx", lambda: word_file(finish=contract), mutated_inside, 20),
    ],
)
def test_a_mutated_file_is_compared_or_named_and_never_passes_in_silence(name, make, mutate, rounds, capfd):
    good, rng = make(), random.Random(name)
    for _ in range(rounds):
        result = compared(good, mutate(good, rng), name)
        assert render_comparisons([result], Terminal(), "--full").strip()
        assert result.status != "unreadable" or any(finding.blocks for finding in result.findings)
    assert capfd.readouterr() == ("", "")


@given(
    st.lists(st.sampled_from([*"019.)(-–:§ aIVXC²٣第条十", "Article ", "er", "Exhibit ", "One", "\n"]), max_size=9).map(
        "".join
    )
)
def test_the_numbering_parser_takes_anything(text):
    number = parse_number(text)
    assert number is None or (number.readings and 0 < number.end <= len(text))
    assert not LABEL.fullmatch(text) or isinstance(label_positions(text), set)


def test_past_a_limit_a_file_is_refused(folder):
    with (folder.path / "big.pdf").open("wb") as file:
        file.truncate(limits.MAX_BYTES + 1)
    assert "larger than the limit of 256 MB" in folder.tool("outline", "big.pdf", status=2)
    assert "more than the limit of 20,000" in document("# A\n" * (limits.MAX_SECTIONS + 1)).failure
    with pymupdf.open() as file:
        file.new_page()
        tree = int(file.xref_get_key(file.pdf_catalog(), "Pages")[1].split()[0])
        file.xref_set_key(tree, "Kids", f"[{f'{file[0].xref} 0 R ' * (limits.MAX_PAGES + 1)}]")
        file.xref_set_key(tree, "Count", str(limits.MAX_PAGES + 1))
        for _ in range(limits.MAX_PAGES):  # MuPDF distrusts a count above the number of objects
            file.get_new_xref()
        assert "more than the limit of 5,000" in document(file.tobytes()).failure


def test_one_of_many_identical_sections_goes():
    section = "# Terms\n\nThe same words again.\n\n"
    assert statuses(compared(section * 2000, section * 1999)) == {"Terms": "removed"}


def test_one_word_in_a_line_too_long_to_diff_whole():
    line = prose(1, 4000).replace(".", "").lower()
    assert reworded(compared(f"{line} x {line[::-1]}", f"{line} y {line[::-1]}", "a.txt")) == ["-x", "+y"]


def test_a_fault_of_ours_does_not_pass_for_a_result(folder, monkeypatch):
    monkeypatch.setattr("gitdiff_sections.pipeline.compare_documents", None)
    folder.write("a.md", "Text.")
    output = folder.tool("compare", "a.md", "a.md", "--exit-code", status=3)
    assert "TypeError" in output and "Please report" in output
