"""`structure`, as far as it needs no model."""

import random
import sys
from html import unescape
from re import findall
from textwrap import fill

import cmarkgfm
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gitdiff_sections.methods import semantic
from gitdiff_sections.methods.structure import find_topics, sentences
from gitdiff_sections.methods.structure.paper import map_sentences
from gitdiff_sections.text.tokenise import split_words
from tests.documents import typeset
from tests.policies import SHUFFLED, TOPICS, groups

METHODS = ["walks", "paper"]


def structure(folder, content, *flags, name="notes.txt"):
    folder.write(name, content)
    return folder.json("structure", name, "--model", "tfidf", *flags)


def test_topics_are_found_and_named(folder):
    report = structure(folder, " ".join(SHUFFLED))
    assert [section["sentences"] for section in report["sections"]] == list(TOPICS.values())
    for section in report["sections"]:
        assert all(word in " ".join(section["sentences"]).lower() for word in findall(r"\w+", section["title"].lower()))


def test_the_papers_method_makes_a_section_of_each_keyword(folder):
    stars = {
        word: [f"The {word} of {other}." for other in others.split()]
        for word, others in {
            "fee": "hosting support travel training",
            "court": "Paris Rome Oslo Bern",
            "data": "staff clients visitors children",
        }.items()
    }
    report = structure(
        folder, " ".join(text for three in zip(*stars.values(), strict=True) for text in three), "--method", "paper"
    )
    assert {section["title"].lower(): section["sentences"] for section in report["sections"]} == stars


def test_the_number_of_topics_follows_the_text(folder):
    two = [sentence for sentence in SHUFFLED if sentence not in TOPICS["court"]]
    assert groups(structure(folder, " ".join(two))) == sorted([TOPICS["invoice"], TOPICS["data"]])


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("lines.txt", "\r\n".join(SHUFFLED).encode("utf-16")),
        ("paragraphs.txt", "\n\n".join(SHUFFLED)),
        ("wrapped.txt", fill(" ".join(SHUFFLED))),
        ("list.md", "".join(f"- {sentence}\n" for sentence in SHUFFLED)),
        ("notes.pdf", typeset(f"<p>{' '.join(SHUFFLED)}</p>")),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_any_layout_gives_the_same_topics(folder, name, content):
    assert groups(structure(folder, content, name=name)) == sorted(TOPICS.values())


def test_with_a_sentence_on_each_line_the_lines_decide(folder):
    lines = [*SHUFFLED, "Servers stand on Mt. Blanc in the U.S.", "eBay hosts no data.", SHUFFLED[0]]
    assert sorted(sum(groups(structure(folder, "\n".join(lines))), [])) == sorted(lines)  # noqa: RUF017


def test_headings_and_links_are_kept_and_what_is_left_out_is_told(folder):
    report = structure(
        folder, "---\ntitle: T\n---\n# 1. Fees\n\nPay [here](https://a.example).\nOr not.\n", name="a.md"
    )
    kept = sorted(sentence for group in groups(report) for sentence in group)
    assert kept == ["1. Fees", "Or not.", "Pay here <https://a.example>."]
    assert report["notes"] == ["Left out 1 line from outside the text, which `outline` lists."]


@pytest.mark.parametrize("method", METHODS)
@given(st.lists(st.sampled_from([*SHUFFLED, "It is so.", "42.", "?", "第一条 付款。"]), min_size=1, max_size=30))
def test_every_sentence_is_kept_once(method, texts):
    topics = find_topics(list(map(split_words, texts)), method, None)
    assert sorted(text for topic in topics for text in topic.sentences) == sorted(texts)
    assert all(topic.title and topic.sentences for topic in topics)


def test_the_order_of_the_sentences_makes_no_difference():
    def topics(texts):
        return sorted((t.title, sorted(t.sentences)) for t in find_topics(list(map(split_words, texts)), "walks", None))

    texts = [*SHUFFLED, "The court sends an invoice.", "Servers are in Paris."]
    assert all(topics(random.Random(seed).sample(texts, len(texts))) == topics(texts) for seed in range(5))


@pytest.mark.parametrize(("to_seed", "expected"), [(0.29, [[0, 2, 3], [1]]), (0.31, [[0], [1, 2, 3]])])
def test_the_papers_formula(to_seed, expected):
    # Sentence 2 scores 0.25 × 0.9 for the first keyword, and 0.75 × `to_seed` for the second.
    # Sentence 3 is like sentence 2 alone, and follows it.
    to_keywords = np.array([[1, 0], [0, 1], [0.9, 0], [0, 0]])
    to_sentences = np.array([[1, 0, 0, 0], [0, 1, to_seed, 0], [0, to_seed, 1, 0.5], [0, 0, 0.5, 1]])
    assert map_sentences(to_keywords, to_sentences) == expected


def test_two_keywords_do_not_share_a_seed():
    assert map_sentences(np.array([[0.9, 0.9], [0.1, 0.2]]), np.eye(2)) == [[0], [1]]


def test_without_the_extra_it_says_so(folder, monkeypatch):
    semantic.load_encoder.cache_clear()
    monkeypatch.setitem(sys.modules, "sentence_transformers", None)
    folder.write("notes.txt", " ".join(SHUFFLED))
    output = folder.tool("structure", "notes.txt")
    assert output.count("## ") == 3 and "TF-IDF" in output and "pip install '.[semantic]'" in output
    assert "TF-IDF" in folder.json("structure", "notes.txt")["notes"][0]
    assert "pip install" in folder.tool("structure", "notes.txt", "--model", "some/model", status=2)


def test_sentences_stay_text_in_markdown(folder):
    lines = [
        "# Not a *heading* at `all`.",
        "<b>Tags</b> &amp; [links](x) stay.",
        "1. Is ~~no~~ list\\.",
        "> Nor_a_quote.",
    ]
    folder.write("notes.txt", "\n\n".join([*lines, "Red \x1b[31m here."]))
    output = folder.tool("structure", "notes.txt", "--model", "tfidf")
    items = findall(r"<li>(.*?)</li>", cmarkgfm.github_flavored_markdown_to_html(output))
    assert sorted(map(unescape, items)) == sorted([*lines, "Red <U+001B>[31m here."]) and "<" not in "".join(items)


def test_bad_input(folder, monkeypatch):
    monkeypatch.setattr(sentences, "MAX_SENTENCES", 5)
    folder.write("empty.txt", "")
    folder.write("bullets.txt", "•")
    folder.write("long.txt", " ".join(SHUFFLED))
    causes = {"empty": "is empty", "missing": "no such file", "bullets": "no sentences", "long": "12 sentences"}
    for name, cause in causes.items():
        assert cause in folder.tool("structure", f"{name}.txt", status=2)


@pytest.mark.parametrize(
    "lines",
    [
        ["Book the hotel in Lisbon for the conference", "Send Acme a reminder about the invoice", "Call the bank."],
        ["buy milk and bread", "call the bank today", "fix the garden roof"],
    ],
)
def test_notes_need_no_full_stop(folder, lines):
    assert sorted(line for group in groups(structure(folder, "\n".join(lines))) for line in group) == sorted(lines)


def test_markdown_is_whole_and_harmless_in_a_ci_log(folder, monkeypatch):
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    folder.write("notes.txt", "::error::Stop.")
    output = folder.tool("structure", "notes.txt", "--model", "tfidf")
    assert output.startswith("## ") and "::" not in output
    assert "<li>::error::Stop.</li>" in cmarkgfm.github_flavored_markdown_to_html(output)
