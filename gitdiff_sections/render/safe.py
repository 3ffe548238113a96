"""Keep text from documents from acting on a terminal, a page, a comment or a spreadsheet."""

import re
from html import escape

_ACTIVE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def _code_point(character: re.Match[str]) -> str:
    return f"<U+{ord(character[0]):04X}>"


def visible(text: str) -> str:
    """Keeps line breaks and tabs."""
    return _ACTIVE.sub(_code_point, text)


def one_line(text: str) -> str:
    return visible(text).replace("\n", "<U+000A>").replace("\t", " ")


def inert(html: str) -> str:
    """GitHub's runner obeys "::" and "##[" in a log, to which a report may be printed."""
    return html.replace("::", "&#58;:").replace("##[", "#&#35;[")


def html_text(text: str) -> str:
    return inert(escape(visible(text)))


def xml_text(text: str) -> str:
    """XML has no way to hold a control character."""
    return _NOT_XML.sub(_code_point, text)


def code_span(text: str) -> str:
    """For Markdown, with a fence longer than any run of backticks inside."""
    text = one_line(" ".join(text.split())) or " "
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    padding = " " if "`" in text else ""
    return f"{fence}{padding}{text}{padding}{fence}"


def table_cell(text: str) -> str:
    """In Markdown, a pipe ends a cell even inside a code span."""
    return text.replace("|", "\\|")
