"""The text of diagrams and charts, which Word keeps in parts of their own."""

from gitdiff_sections.extract.docx.markup import Element, attribute, child, name_of


def diagram_lines(data: Element) -> list[str]:
    """One for each box, in the order of the file."""
    paragraphs = ("".join(text.text or "" for text in p.iterfind("{*}r/{*}t")) for p in data.iter("{*}p"))
    return [text for text in paragraphs if text.strip()]


def chart_lines(chart: Element) -> list[str]:
    """Its titles, then each series with its values: "Fees: 2025 100, 2026 120"."""
    lines = diagram_lines(chart)
    for series in chart.iter("{*}ser"):
        parts = {name_of(part): _points(part) for part in series}
        names, values = parts.get("cat") or parts.get("xVal", {}), parts.get("val") or parts.get("yVal", {})
        listed = ", ".join(f"{names.get(at, '')} {_plain(value)}".strip() for at, value in values.items())
        name = " ".join(text.text or "" for text in series.iterfind("{*}tx//{*}v"))
        lines.append(f"{name}: {listed}" if name else listed)
    return lines


def _points(part: Element) -> dict[str | None, str]:
    values = ((point, child(point, "v")) for point in part.iter("{*}pt"))
    return {attribute(point, "idx"): value.text or "" for point, value in values if value is not None}


def _plain(value: str) -> str:
    """Programs store 4.3 as 4.2999999999999998, or not."""
    try:
        return f"{float(value):.12g}"
    except ValueError:
        return value
