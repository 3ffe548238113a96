"""Generated contracts of any length, and a few small edits to them."""

import random
import textwrap

import pymupdf

Clause = tuple[str, str]

_SYLLABLES = [consonant + vowel for consonant in "bdfklmnprstv" for vowel in "aeiou"]
_VOCABULARY = sorted(
    {"".join(random.Random(n).choices(_SYLLABLES, k=1 + n % 4)) for n in range(4000)}, key=lambda w: (len(w), w)
)
_FREQUENCIES = [1 / rank for rank in range(1, len(_VOCABULARY) + 1)]  # as in real text, short words are common


def clauses(pages: int, seed: int = 0) -> list[Clause]:
    """Two clauses a page, of 225 words each."""
    rng = random.Random(seed)

    def words(count: int) -> str:
        return " ".join(rng.choices(_VOCABULARY, _FREQUENCIES, k=count))

    return [
        (f"{n // 10 + 1}.{n % 10 + 1} {words(3).title()}", " ".join(f"{words(15).capitalize()}." for _ in range(15)))
        for n in range(2 * pages)
    ]


def edited(original: list[Clause], seed: int = 0, count: int = 3) -> list[Clause]:
    rng, result = random.Random(seed), list(original)
    for at in rng.sample(range(len(result)), count):
        heading, text = result[at]
        words = text.split()
        words[rng.randrange(len(words))] = f"edit{seed}"
        result[at] = heading, " ".join(words)
    return result


def as_pdf(content: list[Clause]) -> bytes:
    with pymupdf.open() as file:
        for n, (heading, text) in enumerate(content):
            if n % 2 == 0:
                page = file.new_page()
                page.insert_text((280, 815), f"Page {len(file)}", fontsize=8)
            top = 80 + 360 * (n % 2)
            page.insert_text((72, top), heading, fontname="hebo", fontsize=11)
            page.insert_text((72, top + 20), textwrap.wrap(text, 85), fontsize=10)
        return file.tobytes(deflate=True)


def as_markdown(content: list[Clause]) -> bytes:
    return "".join(f"## {heading}\n\n{textwrap.fill(text, 85)}\n\n" for heading, text in content).encode()
