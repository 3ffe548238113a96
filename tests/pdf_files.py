"""Pages for `drawn`, and what can be done to them."""

import pymupdf

from tests.documents import CLAUSES


def pages(days=30):
    fees = f"Invoices are due within {days} days of receipt by the Customer."
    return [
        ["#1. Scope", CLAUSES["Scope"], "#2. Audit", CLAUSES["Audit"]],
        ["#3. Fees", fees, "#4. Indemnity", CLAUSES["Indemnity"]],
    ]


def annotate(file):
    page = file[1]
    page.add_strikeout_annot(page.search_for("shall defend")[0])


def picture(data, on=(1,)):
    return lambda file: [file[page].insert_image((72, 300, 272, 400), stream=data) for page in on]


def locked(data, **passwords):
    with pymupdf.open(stream=data) as file:
        return file.tobytes(encryption=pymupdf.PDF_ENCRYPT_AES_256, **passwords)
