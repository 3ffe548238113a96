"""Compare Word contracts with scans of them in which edits were planted.

Usage: python -m benchmarks.scans FOLDER FILE.docx...
The scans are kept in FOLDER. It needs LibreOffice and Tesseract.
"""

import io
import random
import re
import subprocess
import sys
import zipfile
from collections import Counter
from pathlib import Path

import numpy
import pymupdf
from lxml import etree

from gitdiff_sections import compare
from gitdiff_sections.loading import Source, load
from gitdiff_sections.runtime.cache import Cache

DPI, SKEW, GRAIN, SPECKS, QUALITY = 200, 1.2, 12, 150, 55  # the skew is in degrees, and the grain in shades of grey
# What is sought, and what takes its place.
EDITS = [
    (r"(?<= )([1-8])(?=\d* [a-z(])", lambda found: str(int(found[1]) + 1)),
    (r" not(?= [a-z])", lambda _: ""),
    (r"(?<= )(shall|will|must)(?= be )", lambda found: f"{found[1]} not"),
    (r"(?<= )(shall|will|must)(?= (?!not|be ))", lambda _: "may"),
    (r"(?<= )any(?= )", lambda _: "no"),
    (r"(?<=[a-z] )(written|reasonable|other|such) ", lambda _: ""),
    (r"(?<= )and(?= [a-z])", lambda _: "or"),
]


def tampered(data, rng):
    """With each edit as the word before it, the old text and the new."""
    source, saved = zipfile.ZipFile(io.BytesIO(data)), io.BytesIO()
    root = etree.fromstring(source.read("word/document.xml"))
    etree.strip_elements(root, "{*}del", "{*}moveFrom", with_tail=False)  # a copy for signing has no tracked changes
    etree.strip_tags(root, "{*}ins", "{*}moveTo")
    texts = [
        own for own in root.iter("{*}t") if len(own.text or "") > 60 and not own.getparent().findall(".//{*}vanish")
    ]
    planted = []
    for pattern, change in EDITS:
        if places := [(own, found) for own in texts for found in re.finditer(pattern, own.text) if found.start() > 12]:
            own, found = rng.choice(places)
            texts.remove(own)
            own.text = own.text[: found.start()] + change(found) + own.text[found.end() :]
            planted.append(own.text[: found.start()])
    with zipfile.ZipFile(saved, "w") as target:
        for name in source.namelist():
            target.writestr(name, etree.tostring(root) if name == "word/document.xml" else source.read(name))
    return saved.getvalue(), planted


def scanned(pdf, rng):
    noise = numpy.random.default_rng(rng.randrange(2**32))
    with pymupdf.open(pdf) as source, pymupdf.open() as scan:
        for page in source:
            turn = pymupdf.Matrix(DPI / 72, DPI / 72).prerotate(rng.uniform(-SKEW, SKEW))
            drawn = page.get_pixmap(matrix=turn, colorspace=pymupdf.csGRAY)
            shades = numpy.frombuffer(drawn.samples, numpy.uint8).reshape(drawn.height, drawn.width) * 0.85 + 25
            shades = (2 * shades + numpy.roll(shades, 1, 0) + numpy.roll(shades, 1, 1)) / 4
            for y, x in noise.integers(0, shades.shape, (SPECKS, 2)):
                shades[y : y + 2, x : x + 2] = 40
            shades = (shades + noise.normal(0, GRAIN, shades.shape)).clip(0, 255).astype(numpy.uint8)
            image = pymupdf.Pixmap(pymupdf.csGRAY, drawn.width, drawn.height, shades.tobytes(), False)
            sheet = scan.new_page(width=drawn.width * 72 / DPI, height=drawn.height * 72 / DPI)
            sheet.insert_image(sheet.rect, stream=image.tobytes("jpg", jpg_quality=QUALITY))
        return scan.tobytes()


def letters(text):
    return re.sub(r"\W", "", text)


def differences(comparison):
    """Each run of edits, as the old text before it and its own."""
    for change in comparison.changes:
        if not (change.old and change.new):
            yield "", change.section.heading + change.section.text
            continue
        for edits in (change.title_edits, change.edits):
            before, run = "", ""
            for edit in (*edits, None):
                if edit and edit.op != "equal":
                    run += f"[{edit.op} {edit.text}]" * (edit.cause != "renumbered" and not edit.on_scan)
                    continue
                if run:
                    yield before, run
                before, run = (before + edit.text)[-200:] if edit else "", ""
    yield from (("", edit.text) for edit in comparison.set_aside_edits if edit.rewords)


def measure(file, folder):
    rng, name = random.Random(file.parent.name + file.name), f"{file.parent.name}-{file.stem}"
    data, planted = tampered(file.read_bytes(), rng)
    if not (scan := folder / f"{name}.scan.pdf").exists():
        (folder / f"{name}.docx").write_bytes(data)
        command = ["soffice", "--headless", "--convert-to", "pdf", "--outdir", folder, folder / f"{name}.docx"]
        subprocess.run(command, capture_output=True, check=True)
        scan.write_bytes(scanned(folder / f"{name}.pdf", rng))
    signed = load(Source.of_file(str(scan)), Cache(folder / "cache"))
    comparison = compare(file, signed)
    ends = {letters(before)[-10:] for before in planted}

    def planted_after(before):
        return [end for end in ends if end in letters(before)[-len(end) - 6 :]]

    found = list(differences(comparison))
    shown = {end for before, _ in found for end in planted_after(before)}
    doubted = {
        end for end in ends for doubt in comparison.doubts if end in letters(doubt.before + doubt.expected)
    } - shown
    # LibreOffice prints some fields anew, and then the scan really differs.
    printed = {letters(before)[-10:] for before, _ in differences(compare(file, folder / f"{name}.pdf"))} - {""}
    others = [(before, run) for before, run in found if not planted_after(before)]
    false = [(before[-30:], run[:120]) for before, run in others if letters(before)[-10:] not in printed]
    counts = {"pages": len(signed.scans), "planted": len(ends), "shown": len(shown), "as doubts": len(doubted)}
    counts |= {
        "printed otherwise": len(others) - len(false),
        "false": len(false),
        "doubts": len(comparison.doubts),
        "filled": len(comparison.filled),
    }
    print(name, counts, *false, *(f"MISSED after {end}" for end in ends - shown - doubted), sep="\n  ")
    return Counter(counts), comparison


if __name__ == "__main__":
    Path(sys.argv[1]).mkdir(exist_ok=True)
    print(dict(sum((measure(Path(file), Path(sys.argv[1]))[0] for file in sys.argv[2:]), Counter())))
