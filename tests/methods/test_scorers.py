"""`--scorer`, `--threshold` and `--heatmap`, as far as they need no model."""

import math
import sys
from xml.etree.ElementTree import fromstring

import numpy as np
import pymupdf
import pytest

from gitdiff_sections.cli.arguments import SCORER_NAMES
from gitdiff_sections.methods import semantic
from gitdiff_sections.methods.scorers import THRESHOLDS, lexical
from gitdiff_sections.model import scorer
from tests.documents import CLAUSES, document, markdown, prose, without
from tests.policies import ENGLISH, GERMAN, TRANSLATED, pairs

LEXICAL = ["blend", "tokens", "tf", "tfidf"]
EDITED = without("Audit") | {"Fees": CLAUSES["Fees"].replace("30", "10"), "Exit": prose(1)}
ORANGE = (255, 140, 0)


@pytest.fixture
def edited(folder):
    folder.write("old.md", markdown())
    folder.write("new.md", markdown(EDITED))
    return folder


def statuses(report):
    changes = [change for change in report["files"][0]["changes"] if change["status"] != "unchanged"]
    return sorted(((change["old"] or change["new"])[0]["title"], change["status"]) for change in changes)


def test_the_flag_offers_every_scorer():
    assert list(SCORER_NAMES) == ["blend", *THRESHOLDS]


@pytest.mark.parametrize("name", LEXICAL)
def test_each_finds_the_edit_the_removal_and_the_addition(edited, name):
    report = edited.json("compare", "old.md", "new.md", "--scorer", name)
    assert statuses(report) == [("Audit", "removed"), ("Exit", "added"), ("Fees", "modified")]
    assert [name in note for note in report["notes"]] == [True] * (name != "blend")


def test_the_scores_are_the_textbook_ones():
    old, new = (document(text).sections for text in ("# Fees\nfees rise\n", "# Fees\nof tax\n\n# Term\nyear\n"))
    assert lexical.tokens(old, new).tolist() == [[pytest.approx(2 / 5), 0]]
    assert lexical.tf(old, new).tolist() == [[pytest.approx(2 / math.sqrt(5 * 2)), 0]]
    # Of three sections, two have "fees", which so weighs log 2, and one has each other word, which weighs log 4.
    assert lexical.tfidf(old, new).tolist() == [[pytest.approx(2 / math.sqrt(8 * 5)), 0]]


@pytest.mark.parametrize("name", LEXICAL)
def test_repeated_and_wordless_sections_stay_in_place(folder, name):
    old = "# Reserved\n\n# Fees\nPay in 30 days.\n\n# Reserved\n\n# ***\n\n# Note\nSee above, 1.\n\n# Note\nSee above, 1.\n"
    folder.write("old.md", old)
    folder.write("new.md", old.replace("30", "10").replace("1.", "2."))
    changes = folder.json("compare", "old.md", "new.md", "--scorer", name)["files"][0]["changes"]
    assert [(c["old"][0]["index"], c["new"][0]["index"]) for c in changes] == [(at, at) for at in range(len(changes))]


@pytest.mark.parametrize("name", LEXICAL)
def test_a_high_threshold_parts_an_edited_pair_but_no_identical_one(edited, name):
    report = edited.json("compare", "old.md", "new.md", "--scorer", name, "--threshold", "1")
    assert statuses(report) == [("Audit", "removed"), ("Exit", "added"), ("Fees", "added"), ("Fees", "removed")]


@pytest.mark.parametrize("name", LEXICAL)
def test_a_threshold_of_zero_pairs_whatever_is_left(edited, name):
    assert ("Audit", "Exit") in pairs(edited.json("compare", "old.md", "new.md", "--scorer", name, "--threshold", "0"))


@pytest.mark.parametrize("name", LEXICAL)
def test_no_lexical_score_aligns_a_translation(folder, name):
    folder.write("en.md", markdown(ENGLISH))
    folder.write("de.md", markdown(GERMAN))
    assert not pairs(folder.json("compare", "en.md", "de.md", "--scorer", name)) & TRANSLATED


def test_diff_takes_a_scorer_and_check_does_not(repo):
    repo.commit({"a.md": markdown()})
    repo.stage({"a.md": markdown(EDITED)})
    assert ("Audit", "Exit") in pairs(repo.json("diff", "--staged", "--scorer", "tf", "--threshold", "0"))
    assert "unrecognized" in repo.run("gitdiff-sections", "check", "--scorer", "tf", status=2)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--threshold", "36"], "from 0 to 1"),
        (["--threshold", "nan"], "from 0 to 1"),
        (["--model", "x"], "--model goes with"),
        (["--heatmap", "new.md"], ".png or .svg"),
        (["--heatmap", "nowhere/a.png"], "no folder nowhere"),
    ],
)
def test_bad_flags(edited, flags, message):
    assert message in edited.run("gitdiff-sections", "compare", "old.md", "new.md", *flags, status=2)


@pytest.mark.parametrize("name", ["word2vec", "doc2vec", "transformer"])
def test_without_the_extra_the_message_gives_the_command(edited, monkeypatch, name):
    semantic.load_encoder.cache_clear()
    for module in ("gensim.models", "sentence_transformers"):
        monkeypatch.setitem(sys.modules, module, None)
    assert "pip install '.[semantic]'" in edited.tool("compare", "old.md", "new.md", "--scorer", name, status=2)


@pytest.mark.parametrize("flags", [["--scorer", "tf"], ["--heatmap", "a.png"]])
def test_too_many_sections_for_a_matrix(edited, monkeypatch, flags):
    monkeypatch.setattr(scorer, "MOST_SECTIONS", 5)
    assert "up to 5 sections" in edited.tool("compare", "old.md", "new.md", *flags, status=2)


def pixels(folder, name):
    image = pymupdf.Pixmap(str(folder.path / name))
    return np.frombuffer(image.samples, np.uint8).reshape(image.height, image.width, 3)


def test_the_heat_map_shades_the_scores_and_marks_the_pairs(edited):
    assert "Audit" in edited.tool("compare", "old.md", "new.md", "--heatmap", "a.png")
    image, (left, top, cell) = pixels(edited, "a.png"), (420, 536, 52)
    marked, dark = set(), set()
    for row, column in np.ndindex(6, 6):
        inside = image[top + row * cell :, left + column * cell :][:cell, :cell]
        if all(tuple(inside[place]) == ORANGE for place in ((0, 26), (26, 0), (-1, 26), (26, -1))):
            marked.add((row, column))
        if inside[8, 8, 0] < 100:
            dark.add((row, column))
    assert marked == dark == {(0, 0), (1, 1), (3, 2), (4, 3), (5, 4)}


def test_a_title_stays_text_in_an_svg(folder):
    folder.write("a.md", "# \\<script>alert(1)\\</script> & 第一\n\nText.\n")
    folder.tool("compare", "a.md", "a.md", "--heatmap", "a.SVG")
    tags = {element.tag.rpartition("}")[2] for element in fromstring((folder.path / "a.SVG").read_bytes()).iter()}
    assert "image" in tags and "script" not in tags


def test_diff_draws_each_document(repo):
    repo.commit({"a.md": markdown(), "b.md": markdown()})
    assert "was not written" in repo.tool("diff", "--heatmap", "none.png", status=2)
    repo.write("a.md", markdown(EDITED))
    repo.write("b.md", markdown(EDITED))
    repo.tool("diff", "--heatmap", "both.png")
    repo.tool("diff", "--heatmap", "one.png", "--", "a.md")
    assert len(pixels(repo, "both.png")) == 2 * len(pixels(repo, "one.png"))


def test_a_threshold_also_parts_two_opening_texts(folder):
    folder.write("old.md", f"{prose(1)}\n\n{markdown()}")
    folder.write("new.md", f"{prose(2)}\n\n{markdown()}")
    assert statuses(folder.json("compare", "old.md", "new.md", "--threshold", "0.5")) == [
        ("", "added"),
        ("", "removed"),
    ]


def test_a_chapter_with_no_text_follows_its_sections(folder):
    folder.write("old.md", f"# Terms\n\n{markdown()}")
    folder.write("new.md", f"# Conditions\n\n{markdown(EDITED)}")
    assert ("Terms", "Conditions") in pairs(folder.json("compare", "old.md", "new.md", "--scorer", "tfidf"))
