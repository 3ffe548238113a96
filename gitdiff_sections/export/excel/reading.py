"""Read our workbook back."""

import io
from zipfile import ZipFile

from lxml import etree


def text_by_column(workbook: bytes) -> str:
    """Down each column in turn, so that text which goes on in the next row is whole again."""
    with ZipFile(io.BytesIO(workbook)) as file:
        strings, sheet = (
            etree.fromstring(file.read(f"xl/{part}.xml")) for part in ("sharedStrings", "worksheets/sheet1")
        )
    texts = ["".join(string.itertext()) for string in strings]
    cells = sorted(sheet.iterfind(".//{*}c[@t='s']"), key=lambda cell: cell.get("r", "").rstrip("0123456789"))
    return "\n".join(texts[int(cell.findtext("{*}v", ""))] for cell in cells)
