"""Copies of any Word file with seeded edits in separate places, and the file that has the edits of all."""

import contextlib
import io
import zipfile
from copy import deepcopy

from lxml import etree

from tests.word_edits import EDITS, W


def with_body(data, root):
    source, saved = zipfile.ZipFile(io.BytesIO(data)), io.BytesIO()
    with zipfile.ZipFile(saved, "w") as target:
        for name in source.namelist():
            target.writestr(name, etree.tostring(root) if name == "word/document.xml" else source.read(name))
    return saved.getvalue()


def parallel_drafts(data, rng, copies=2, places=6, length=6, edits=EDITS):
    """Each place is a few blocks long, and one copy edits it. The last file has every edit."""
    root = etree.fromstring(zipfile.ZipFile(io.BytesIO(data)).read("word/document.xml"))
    blocks = list(root.find(W + "body"))[:-1]
    starts = range(0, len(blocks) - length + 1, length + 1)
    edited = {}
    for start in rng.sample(starts, min(places, len(starts))):
        stretch = edited[start] = etree.Element(W + "body")
        stretch.extend(map(deepcopy, blocks[start : start + length]))
        for edit in rng.choices(edits, k=3):
            with contextlib.suppress(IndexError):
                edit(stretch, rng)

    def draft(own):
        copy = deepcopy(root)
        for start in sorted(own, reverse=True):
            copy.find(W + "body")[start : start + length] = map(deepcopy, edited[start])
        return with_body(data, copy)

    return [*(draft(list(edited)[at::copies]) for at in range(copies)), draft(edited)]
