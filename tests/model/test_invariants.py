"""The three invariants, in every format; and what a user sees when one fails."""

import io
import random

import docx
import pymupdf
import pytest
from docx.oxml.ns import qn

from gitdiff_sections import diff, segment
from gitdiff_sections.model import AsideKind, NodeKind, SetAside, owners, walk
from gitdiff_sections.model.draft import Tie
from gitdiff_sections.render.device import Terminal
from gitdiff_sections.render.terminal import render_comparisons
from gitdiff_sections.segment import sections
from tests.contracts import FORMATS, made_up, saved
from tests.documents import CLAUSES, compared, document, markdown, reworded, rules

every_format = pytest.mark.parametrize("name", FORMATS)
seeded = pytest.mark.parametrize("seed", range(3))


@seeded
@every_format
def test_each_token_has_one_owner(name, seed):
    read = document(saved(made_up(seed), name), name)
    leaves = [node for node in walk([read.tree]) if not node.children]
    assert [at for leaf in leaves for at in leaf.span] == list(range(len(read.tokens)))
    assert all(owners([read.tree], at)[-1] is leaf for leaf in leaves for at in leaf.span)
    assert not read.faults


@seeded
@every_format
def test_one_contract_has_one_tree(name, seed):
    clauses, expected = made_up(seed), []
    for n, clause in enumerate(clauses, 1):
        expected += [("section", f"{n}"), *(("item", f"{n}({letter})") for letter in "abcd"[: len(clause.items)])]
        expected += [("cell", f"{n}") for row in clause.rows for _ in row]
    nodes = walk([document(saved(clauses, name), name).tree])
    kinds = NodeKind.SECTION, NodeKind.ITEM, NodeKind.CELL
    assert [(node.kind, node.path) for node in nodes if node.kind in kinds] == expected


def _source_from(content, name):
    """What stands in the file from an origin on, found without our readers."""
    if name.endswith(".docx"):
        body = docx.Document(io.BytesIO(content)).element.body
        paragraphs = ["".join(text.text for text in p.iter(qn("w:t"))) for p in body.iter(qn("w:p"))]
        return lambda origin: paragraphs[origin.line - 1][origin.offset :]
    if name.endswith(".pdf"):
        with pymupdf.open(stream=content) as file:
            blocks = [page.get_text("dict", flags=pymupdf.TEXT_PRESERVE_WHITESPACE)["blocks"] for page in file]
        pages = [["".join(s["text"] for s in line["spans"]) for b in own for line in b["lines"]] for own in blocks]
        return lambda origin: pages[origin.page - 1][origin.line][origin.offset :]
    return lambda origin: content[origin.offset :] if content.count("\n", 0, origin.offset) + 1 == origin.line else ""


@seeded
@every_format
def test_each_token_knows_where_it_stands(name, seed):
    content = saved(made_up(seed), name)
    source_from, read = _source_from(content, name), document(content, name)
    tokens = read.tokens[: read.sections[-1].span.stop]
    written = [source_from(token.origin) for token in tokens]
    assert [text[: len(token.text)] for text, token in zip(written, tokens, strict=True)] == [t.text for t in tokens]


@seeded
@every_format
def test_any_word_is_compared(name, seed):
    clauses = made_up(seed)
    old = saved(clauses, name)
    rng = random.Random(seed)
    texts = rng.choice([clauses[1].items, *clauses[2].rows])
    at = rng.randrange(len(texts))
    texts[at] = f"never {texts[at]}"
    assert reworded(compared(old, saved(clauses, name), name)) == ["+never"]


@seeded
@every_format
@pytest.mark.parametrize("boundary", ["cell", "item"])
def test_a_word_that_crosses_a_boundary_is_shown_and_not_lost(name, seed, boundary):
    clauses = made_up(seed)
    texts = random.Random(seed).choice(clauses[2].rows[1:]) if boundary == "cell" else clauses[1].items
    texts[-2] = texts[-2].rstrip(";")
    old = saved(clauses, name)
    texts[-2], word = texts[-2].rsplit(" ", 1)
    texts[-1] = f"{word} {texts[-1]}"
    result = compared(old, saved(clauses, name), name)
    assert result.status == "modified"
    assert word in render_comparisons([result], Terminal(), None)
    assert not any(change.lost for change in result.changes)


def _struck_in_word(content, word, how):
    file = docx.Document(io.BytesIO(content))
    paragraph = next(paragraph for paragraph in file.paragraphs if word in paragraph.text)
    before, _, after = paragraph.text.partition(word)
    paragraph.text = before
    setattr(paragraph.add_run(word).font, how, True)
    paragraph.add_run(after)
    file.save(data := io.BytesIO())
    return data.getvalue()


def _struck_in_pdf(content, word, _):
    with pymupdf.open(stream=content) as file:
        page, box = next((page, box) for page in file for box in page.search_for(word))
        page.draw_line((box.x0, box.y0 + 0.55 * box.height), (box.x1, box.y0 + 0.55 * box.height), width=0.6)
        return file.tobytes()


def _in_markup(content, word, pattern):
    return content.replace(word, pattern.format(word))


@seeded
@pytest.mark.parametrize(
    ("name", "conceal", "how"),
    [
        ("a.md", _in_markup, "~~{}~~"),
        ("a.html", _in_markup, "<s>{}</s>"),
        ("a.html", _in_markup, "<span hidden>{}</span>"),
        ("a.docx", _struck_in_word, "strike"),
        ("a.docx", _struck_in_word, "hidden"),
        ("a.pdf", _struck_in_pdf, ""),
    ],
)
def test_a_word_that_is_struck_or_hidden_leaves_the_wording(name, conceal, how, seed):
    clauses, rng = made_up(seed), random.Random(seed)
    word = rng.choice([word for word in rng.choice(clauses).text.split() if word.isalpha() and "f" not in word])
    old = saved(clauses, name)
    assert f"-{word}" in reworded(compared(old, conceal(old, word, how), name))


def test_what_is_set_aside_without_a_reason_is_compared(monkeypatch):
    def first_paragraph_as_contents(blocks, rows):
        return {rows[1]: SetAside(AsideKind.CONTENTS, blocks[1].text)}

    monkeypatch.setattr(segment, "find_contents", first_paragraph_as_contents)
    result = compared(markdown(), markdown().replace("reasonable", "no"))
    assert (result.status, set(rules(result))) == ("modified", {"unverified"})
    assert [edit.text for edit in result.set_aside_edits if edit.rewords] == ["reasonable", "no"]


@pytest.mark.parametrize(
    ("stage", "spoil", "cause"),
    [
        ("_division", lambda part: part._replace(body=part.body[:-3] or part.body), "text was lost in dividing it"),
        ("body_parts", lambda parts: parts * 2, "overlap or leave a gap"),
    ],
)
def test_a_document_that_loses_a_token_is_compared_as_plain_text(monkeypatch, stage, spoil, cause):
    sound = getattr(sections, stage)

    def faulty(*arguments):
        has_heading = arguments[1].level if stage == "_division" else arguments[0].level
        return spoil(sound(*arguments)) if has_heading else sound(*arguments)

    monkeypatch.setattr(sections, stage, faulty)
    result = compared(markdown(), markdown(Scope=CLAUSES["Scope"].replace("care", "speed")))
    assert reworded(result) == ["-care", "+speed"]
    assert rules(result) == ["unverified", "unverified"]
    assert all(cause in finding.message for finding in result.findings)


def test_what_was_not_read_is_still_compared_in_a_document_that_falls_back_on_plain_text(monkeypatch):
    sound = sections.body_parts
    monkeypatch.setattr(sections, "body_parts", lambda own, headings: sound(own, headings) * (2 if own.level else 1))
    old, new = (f"<h1>1. Fees</h1><p>Pay monthly.</p><script>charge({fee})</script>" for fee in (5, 9))
    result = compared(old, new, "terms.html")
    assert result.new.is_undivided
    assert [edit.op for change in result.changes for edit in change.edits if edit.kind == "other"] == [
        "delete",
        "insert",
    ]


def test_a_version_that_borrows_a_heading_is_divided_once(monkeypatch):
    sound, divided = sections._divide, []
    monkeypatch.setattr(sections, "_divide", lambda reading: divided.append(reading) or sound(reading))
    result = compared(markdown(), markdown().replace("## ", "").replace("\n\n", " "))
    assert len(result.new.sections) == len(result.old.sections) and len(divided) == 2


def test_a_redline_that_hides_a_difference_gives_way_to_a_plain_diff(monkeypatch):
    def careless(draft):
        draft.stretches = [stretch._replace(tie=Tie.SAME) for stretch in draft.stretches]

    monkeypatch.setattr(diff, "tidy", careless)
    result = compared(markdown(), markdown().replace("30 days", "10 days"))
    assert reworded(result) == ["-30", "+10"]
    assert rules(result) == ["unverified"]
    assert "plain diff" in render_comparisons([result], Terminal(), None)
