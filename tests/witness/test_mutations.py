"""Change any one thing that is not on the closed list of layout, and the result is not "same text"."""

import random

import pytest

from gitdiff_sections import compare
from tests.documents import compared, document, drawn
from tests.mutating import mutate
from tests.pdf_files import annotate, pages, picture
from tests.pictures import png
from tests.restyling import are_seen, restyle
from tests.witness.inputs import FEES, page, shape
from tests.word_files import contract, field, package, paragraph, run, word_file


def decorate(file):
    annotate(file)
    picture(png(1))(file)
    file[0].draw_polyline([(300, 300), (305, 308), (315, 290)])
    file[0].add_stamp_annot((300, 400, 450, 440))


FILES = {
    "contract.docx": lambda: word_file(finish=contract),
    "shapes.docx": lambda: package(FEES + paragraph(run("Due.") + shape("upArrow") + field("DOCPROPERTY Fee", "5"))),
    "a.html": lambda: page(
        '<a href="x" title="y">not</a> <img src="a.png" alt="b"><svg><path d="M0 0"/></svg>'
    ).encode(),
    "a.pdf": lambda: drawn(*pages(), finish=decorate),
}


@pytest.mark.parametrize("name", FILES)
def test_no_mutation_is_silent(name):
    content, rng = FILES[name](), random.Random(name)
    original = document(content, name)
    mutations = list(filter(None, (mutate(content, name, rng) for _ in range(50))))
    assert len(mutations) >= 15
    silent = [m.description for m in mutations if compare(original, document(m.content, name)).status == "same-text"]
    assert silent == []


def test_a_sentence_that_mupdf_no_longer_shows_is_never_silent():
    rng, content = random.Random(1), drawn(*pages())
    restyled = [restyle(content, "pdf", rng) for _ in range(60)]
    unseen = [own for own, is_seen in zip(restyled, are_seen(restyled, "pdf", None), strict=True) if not is_seen]
    assert len(unseen) >= 20
    assert [own.description for own in unseen if compared(own.before, own.after).status == "same-text"] == []
