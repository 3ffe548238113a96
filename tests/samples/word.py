"""Write a Word file from a notation in which each line is a paragraph.

Plain text and **bold**                 10 points high
{heading=2} Text                        in the style Heading 2, which here looks like any other text
{size=14 centre} Title                  the size; centred
{bullet=§} Text                         an item of a list with this bullet
{header} Text                           in the header of each page
Item | Price                            a row of a table
"""

from html import escape
from itertools import groupby

from tests.word_files import level, list_of, numbered, package, paragraph, run, table


def type_out(notation: str) -> bytes:
    lines = notation.splitlines()
    bullets = [bullet for line in lines if (bullet := _split_options(line)[0].get("bullet"))]
    header = "".join(_paragraph(line, bullets) for line in lines if line.startswith("{header}"))
    body = ""
    for is_table, group in groupby((line for line in lines if not line.startswith("{header}")), lambda x: " | " in x):
        rows = [[_paragraph(cell, bullets) for cell in line.split(" | ")] for line in group]
        body += table(*rows) if is_table else "".join(row[0] for row in rows)
    numbering = "".join(list_of(at, level(0, "bullet", escape(bullet))) for at, bullet in enumerate(bullets, 1))
    return package(body, numbering, header=header)


def _split_options(line: str) -> tuple[dict[str, str], str]:
    options, _, text = line[1:].partition("} ") if line.startswith("{") else ("", "", line)
    return dict(option.partition("=")[::2] for option in options.split()), text


def _paragraph(line: str, bullets: list[str]) -> str:
    options, text = _split_options(line)
    settings = f'<w:pStyle w:val="Heading{options["heading"]}"/>' if "heading" in options else ""
    settings += numbered(0, bullets.index(options["bullet"]) + 1) if "bullet" in options else ""
    settings += '<w:jc w:val="center"/>' if "centre" in options else ""
    size = f'<w:sz w:val="{2 * int(options.get("size", 10))}"/>'
    runs = [run(piece, ("<w:b/>" if at % 2 else "") + size) for at, piece in enumerate(text.split("**")) if piece]
    return paragraph("".join(runs), settings)
