"""The places of a scan that a person has to look at, each with its crop."""

from typing import Any

import pymupdf

from gitdiff_sections.export.pdf.cover import lined
from gitdiff_sections.export.pdf.places import Places
from gitdiff_sections.model import Comparison
from gitdiff_sections.render.closing import doubt_line, scan_lists

_ZOOM = 2
_WIDEST, _TALLEST = 480, 120  # points


def doubts_html(comparison: Comparison, scan: Places, archive: Any) -> str:
    """The crops go into `archive`."""
    parts = []
    for title, places in scan_lists(comparison):
        parts.append(f"<h2>{title}</h2>")
        for doubt in places:
            area, name = scan.around(doubt.page, doubt.box), f"crop{len(parts)}.jpg"
            crop = scan.file[doubt.page - 1].get_pixmap(
                matrix=pymupdf.Matrix(_ZOOM, _ZOOM), clip=area, colorspace=pymupdf.csGRAY
            )
            archive.add(crop.tobytes("jpg", jpg_quality=60), name)
            scale = min(1, _WIDEST / area.width, _TALLEST / area.height)
            image = f'<img src="{name}" width="{scale * area.width:.0f}" height="{scale * area.height:.0f}">'
            parts.append(f'<p class="list">{lined(doubt_line(doubt))}</p><p class="crop">{image}</p>')
    return "".join(parts)
