"""A made-up contract for each seed, and that contract in each format."""

import io
import random
from dataclasses import dataclass
from html import escape

import docx

from tests.documents import Layout, prose, typeset

FORMATS = ("a.md", "a.html", "a.txt", "a.docx", "a.pdf")


@dataclass
class Clause:
    title: str
    text: str
    items: list[str]
    rows: list[list[str]]


def made_up(seed):
    """The second clause always has items, and the third a table."""
    rng = random.Random(seed)

    def words(fewest, most):
        return prose(rng.random(), 1, rng.randint(fewest, most))[:-1]

    def clause(has_items, has_table):
        items = [f"{words(4, 14).lower()};" for _ in range(rng.randint(2, 4) * has_items)]
        rows = [[words(1, 1), words(2, 2), words(2, 2)] for _ in range(rng.randint(3, 5) * has_table)]
        return Clause(words(1, 3).title(), prose(rng.random(), rng.randint(1, 4)), items, rows)

    return [clause(n == 1 or rng.random() < 0.3, n == 2) for n in range(rng.randint(4, 7))]


def saved(clauses, name):
    writers = {"md": _markdown, "html": _html, "txt": _text, "docx": _word, "pdf": _pdf}
    return writers[name.rpartition(".")[2]](clauses)


def _paragraphs(clause):
    return [clause.text, *(f"({letter}) {item}" for letter, item in zip("abcd", clause.items, strict=False))]


def _markdown(clauses):
    blocks = []
    for n, clause in enumerate(clauses, 1):
        rows = [f"| {' | '.join(row)} |" for row in clause.rows]
        blocks += [f"## {n}. {clause.title}", *_paragraphs(clause)]
        blocks += ["\n".join([rows[0], "|---|---|---|", *rows[1:]])] if rows else []
    return "\n\n".join(blocks) + "\n"


def _text(clauses):
    blocks = []
    for n, clause in enumerate(clauses, 1):
        blocks += [f"{n}. {clause.title}", *_paragraphs(clause)]
        blocks += ["\n".join("\t".join(row) for row in clause.rows)] if clause.rows else []
    return "\n\n".join(blocks) + "\n"


def _html(clauses):
    html = ""
    for n, clause in enumerate(clauses, 1):
        html += f"<h3>{n}. {clause.title}</h3>\n" + "".join(f"<p>{escape(text)}</p>\n" for text in _paragraphs(clause))
        cells = ("".join(f'<td style="border: 1px solid">{cell}</td>' for cell in row) for row in clause.rows)
        rows = "".join(f"<tr>{row}</tr>" for row in cells)
        html += f'<table style="border-collapse: collapse; font-size: 11px">{rows}</table>\n' if rows else ""
    return html


def _pdf(clauses):
    return typeset(_html(clauses), Layout(header=""))


def _word(clauses):
    file = docx.Document()
    for n, clause in enumerate(clauses, 1):
        file.add_heading(f"{n}. {clause.title}", 1)
        for text in _paragraphs(clause):
            file.add_paragraph(text)
        if clause.rows:
            for row, texts in zip(file.add_table(len(clause.rows), 3).rows, clause.rows, strict=True):
                for cell, text in zip(row.cells, texts, strict=True):
                    cell.text = text
    file.save(data := io.BytesIO())
    return data.getvalue()
