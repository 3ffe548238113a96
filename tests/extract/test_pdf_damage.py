"""A page is damaged if it has lost content, and not merely because MuPDF complains of it."""

import zlib

import pymupdf
import pytest

from gitdiff_sections.extract import extract
from tests.samples.drawing import draw

LINES = [f"Item {number} costs {number * 37} euros." for number in range(1, 30)]
CONTENT = ("BT /helv 10 Tf 72 700 Td 13 TL " + " ".join(f"({line}) '" for line in LINES) + " ET").encode()
PACKED = zlib.compress(CONTENT)


def never_closed():
    packer = zlib.compressobj()
    return packer.compress(CONTENT) + packer.flush(zlib.Z_SYNC_FLUSH)


def read(stream, is_packed=True, in_form=False, sequel=None):
    """A PDF whose second page has this content, itself or in a form that it draws, and then the sequel."""
    with pymupdf.open(stream=draw("The first page is whole.\n{page}\nReplaced")) as file:
        page = file[1]
        (xref,) = page.get_contents()
        if in_form:
            file.update_stream(xref, b"/Form Do", compress=False)
            resources = int(file.xref_get_key(page.xref, "Resources")[1].split()[0])
            xref = file.get_new_xref()
            file.update_object(xref, "<</Type/XObject/Subtype/Form/BBox[0 0 595 842]>>")
            file.xref_set_key(resources, "XObject/Form", f"{xref} 0 R")
        file.update_stream(xref, stream, compress=False)
        if is_packed:
            file.xref_set_key(xref, "Filter", "/FlateDecode")
        if sequel:
            second = file.get_new_xref()
            file.update_object(second, "<<>>")
            file.update_stream(second, sequel, compress=False)
            file.xref_set_key(second, "Filter", "/FlateDecode")
            file.xref_set_key(page.xref, "Contents", f"[{xref} 0 R {second} 0 R]")
        return extract(file.tobytes(), "a.pdf")


@pytest.mark.parametrize("in_form", [False, True], ids=["page", "form"])
@pytest.mark.parametrize("stream", [PACKED, PACKED[:-4], never_closed()], ids=["intact", "no checksum", "no end mark"])
def test_a_whole_page_is_read(stream, in_form):
    extraction = read(stream, in_form=in_form)
    assert not extraction.unreadable
    assert " ".join(block.text for block in extraction.blocks).split()[5:] == " ".join(LINES).split()


@pytest.mark.parametrize(("stream", "is_packed"), [(PACKED, True), (CONTENT, False)], ids=["packed", "plain"])
def test_an_intact_stream_is_not_blamed_for_the_warning_on_another(stream, is_packed):
    assert not read(stream, is_packed, sequel=never_closed()).unreadable


def altered():
    """A figure has changed since the checksum was made."""
    return zlib.compress(CONTENT, level=0).replace(b"costs 37", b"costs 87")


@pytest.mark.parametrize("in_form", [False, True], ids=["page", "form"])
@pytest.mark.parametrize(
    "stream", [PACKED[: len(PACKED) // 2], PACKED[:2] + b"\xff" * 40, altered()], ids=["cut", "garbled", "altered"]
)
def test_a_page_that_lost_content_is_damaged(stream, in_form):
    (part,) = read(stream, in_form=in_form).unreadable
    assert part.page == 2
    assert "damaged" in part.cause


def test_a_page_with_broken_syntax_is_damaged():
    (part,) = read(CONTENT.replace(b"(Item 9", b"garbage ]] Item 9"), is_packed=False).unreadable
    assert part.page == 2
    assert "damaged" in part.cause
