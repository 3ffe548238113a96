"""A contract as data, the edits that people make to one, and its source in several formats."""

import copy
import random
import textwrap
from dataclasses import dataclass, field

from tests.documents import prose


@dataclass
class Clause:
    title: str
    paragraphs: list[list[str]]  # of sentences, in which "@Title@" cites that clause
    items: list[str] = field(default_factory=list)
    rows: list[list[str]] = field(default_factory=list)


def sentence(rng):
    return prose(rng.random(), 1, rng.randint(6, 12))


def phrase(rng):
    return prose(rng.random(), 1, 2)[:-1]


def new_clause(rng):
    paragraphs = [[sentence(rng) for _ in range(rng.randint(2, 3))] for _ in range(rng.randint(1, 2))]
    items = [sentence(rng) for _ in range(rng.choice([0, 3]))]
    return Clause(phrase(rng), paragraphs, items, [[phrase(rng), phrase(rng)] for _ in range(rng.choice([0, 0, 3]))])


def new_contract(rng):
    """Nothing removes the first two clauses, which others cite."""
    clauses = [new_clause(rng) for _ in range(8)]
    for clause in rng.sample(clauses, 3):
        clause.paragraphs[0][0] = f"{clause.paragraphs[0][0][:-1]} under @{rng.choice(clauses[:2]).title}@ above."
    return clauses


def _reword(text, rng):
    words = text.split(" ")
    words[1 if len(words) > 2 else 0] = phrase(rng).split()[0]
    return " ".join(words)


def _in_list(choose, make):
    """Rewording, adding and removing, for the list that `choose` picks of a clause."""

    def reword(clause, rng):
        if own := choose(clause, rng):
            at = rng.randrange(len(own))
            own[at] = [own[at][0], _reword(own[at][1], rng)] if isinstance(own[at], list) else _reword(own[at], rng)

    def add(clause, rng):
        if own := choose(clause, rng):
            own.insert(rng.randint(1, len(own)), make(rng))

    def remove(clause, rng):
        if len(own := choose(clause, rng)) > 1:
            del own[rng.randrange(1, len(own))]

    return reword, add, remove


WITHIN_A_CLAUSE = [
    *_in_list(lambda clause, rng: rng.choice(clause.paragraphs), sentence),
    *_in_list(lambda clause, _: clause.items, sentence),
    *_in_list(lambda clause, _: clause.rows, lambda rng: [phrase(rng), phrase(rng)]),
    lambda clause, rng: clause.paragraphs.append([sentence(rng)]),
]


def edit_within(title, seed):
    def edit(clauses):
        rng = random.Random(seed)
        for clause in (own for own in clauses if own.title == title):
            rng.choice(WITHIN_A_CLAUSE)(clause, rng)

    return edit


def _place(clauses, title):
    return [clause.title for clause in clauses].index(title)


def add_after(title, clause):
    return lambda clauses: clauses.insert(_place(clauses, title) + 1, copy.deepcopy(clause))


def remove(title):
    return lambda clauses: clauses.pop(_place(clauses, title))


def move_after(title, other):
    def edit(clauses):
        clause = clauses.pop(_place(clauses, title))
        clauses.insert(_place(clauses, other) + 1, clause)

    return edit


def edited(clauses, edits):
    clauses = copy.deepcopy(clauses)
    for edit in edits:
        edit(clauses)
    return clauses


_HEADINGS = {"md": "## {0}. {1}", "txt": "{0}. {1}\n" + "-" * 40, "rst": "{0}. {1}\n" + "=" * 40, "adoc": "== {0}. {1}"}
FORMATS = (*_HEADINGS, "tex")


def source(clauses, format, width=1000):
    def wrapped(text, indent=""):
        for number, clause in enumerate(clauses, 1):
            cited = f"\\ref{{{clause.title.split()[0]}}}" if format == "tex" else number
            text = text.replace(f"@{clause.title}@", f"Section {cited}")
        return textwrap.fill(text, width, subsequent_indent=indent)

    blocks = []
    for number, clause in enumerate(clauses, 1):
        label = clause.title.split()[0]
        blocks.append(
            _HEADINGS.get(format, f"\\section{{{{{{1}}}}}}\\label{{{{{label}}}}}").format(number, clause.title)
        )
        blocks += [wrapped(" ".join(paragraph)) for paragraph in clause.paragraphs]
        if clause.items and format == "tex":
            blocks.append(
                "\n".join(
                    [r"\begin{enumerate}", *(wrapped(rf"\item {own}") for own in clause.items), r"\end{enumerate}"]
                )
            )
        elif clause.items:
            marks = (f"{at}." if format == "md" else f"({chr(96 + at)})" for at in range(1, 27))
            between = "\n" if format == "md" else "\n\n"
            blocks.append(
                between.join(wrapped(f"{mark} {own}", "    ") for mark, own in zip(marks, clause.items, strict=False))
            )
        if clause.rows and format == "md":
            blocks.append("\n".join(["| Name | Value |", "|---|---|", *(f"| {a} | {b} |" for a, b in clause.rows)]))
    return "\n\n".join(blocks) + "\n"
