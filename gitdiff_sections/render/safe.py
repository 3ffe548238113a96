"""Make the characters visible that would otherwise act on a terminal or reorder a line."""

import re

_ACTIVE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def visible(text: str) -> str:
    """Keeps line breaks and tabs."""
    return _ACTIVE.sub(lambda match: f"<U+{ord(match[0]):04X}>", text)


def one_line(text: str) -> str:
    return visible(text).replace("\n", "<U+000A>").replace("\t", " ")


def inert(html: str) -> str:
    """GitHub's runner obeys "::" and "##[" in a log, to which a report may be printed."""
    return html.replace("::", "&#58;:").replace("##[", "#&#35;[")
