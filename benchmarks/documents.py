"""Generated contracts of any length, and a few small edits to them."""

import io
import random
import textwrap

import docx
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


def edited(original: list[Clause], seed: int = 0, count: int = 4) -> list[Clause]:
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


def as_word(content: list[Clause]) -> bytes:
    file, saved = docx.Document(), io.BytesIO()
    for heading, text in content:
        file.add_heading(heading, 2)
        file.add_paragraph(text)
    file.save(saved)
    return saved.getvalue()


def lookalike_clauses(count: int) -> tuple[list[Clause], list[Clause]]:
    """They share 80 words. In the second version a third are edited, and one in 50 is gone."""
    rng, vocabulary = random.Random(count), _VOCABULARY[:80]

    def words(length: int) -> list[str]:
        return rng.choices(vocabulary, k=length)

    def numbered(own: list[tuple[list[str], list[str]]]) -> list[Clause]:
        return [(f"{n}. {' '.join(title).title()}", " ".join(text) + ".") for n, (title, text) in enumerate(own, 1)]

    old = [(words(2), words(180)) for _ in range(count)]
    new = [(title, [*text[:30], *words(2), *text[32:]] if n % 3 == 0 else text) for n, (title, text) in enumerate(old)]
    return numbered(old), numbered([clause for n, clause in enumerate(new) if n % 50 != 49])


def price_list(rows: int, changed: int) -> bytes:
    lines = (f"| Item {_VOCABULARY[n % 1000]} {n} | each | {100 + n % 900 + (n < changed)}.50 |\n" for n in range(rows))
    return ("## 1. Prices\n\n| Item | Unit | Price |\n|---|---|---|\n" + "".join(lines)).encode()


def long_line(megabytes: int) -> tuple[bytes, bytes]:
    text = " ".join(body for _, body in clauses(440 * megabytes))[: megabytes * 2**20]
    middle = text.index(" ", len(text) // 2)
    return text.encode(), f"{text[:middle]} zebra{text[middle:]}".encode()


def highlighted(data: bytes, count: int) -> bytes:
    with pymupdf.open(stream=data) as file:
        for page in file:
            share = len(range(page.number, count, len(file)))
            for word in page.get_text("words")[10::25][:share]:
                page.add_highlight_annot(word[:4])
        return file.tobytes(deflate=True)


def with_pictures(data: bytes, each: int, seed: int) -> bytes:
    """Small ones of one size, no two alike."""
    rng = random.Random(seed)
    with pymupdf.open(stream=data) as file:
        for page in file:
            for n in range(each):
                image = pymupdf.Pixmap(pymupdf.csRGB, 96, 96, rng.randbytes(96 * 3) * 96, False)
                page.insert_image((20, 60 + 40 * n, 50, 90 + 40 * n), pixmap=image)
        return file.tobytes(deflate=True)
