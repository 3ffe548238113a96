"""The code of a page may hold words that it does not draw: comments, and what it says of marked content."""

import re
from functools import reduce

_NAME = rb"/[^\s/<>()\[\]%]*+"
# Brackets may nest in a string, and dictionaries in each other. No program goes deeper than this.
_STRING = reduce(lambda inner, _: rb"\((?:\\.|[^\\()]|%b)*+\)" % inner, range(6), rb"(?!)")
_DICTIONARY = reduce(lambda inner, _: rb"<<(?:%b|%b|<[^<>]*>|[^()<>])*+>>" % (_STRING, inner), range(4), rb"(?!)")
_CODE = re.compile(
    rb"%b|(?<!\S)ID\s.*?\sEI(?!\S)|(?P<comment>%%[^\r\n]*)|%b\s*(?P<said>%b|%b)?\s*(?P<mark>B[DM]C|[DM]P)\b"
    % (_STRING, _NAME, _NAME, _DICTIONARY),
    re.S,
)
_ANY_REMARK = re.compile(rb"%|B[DM]C|[DM]P")
_LIGATURE = re.compile(rb"/ActualText\s*(?:\([A-Za-z-]{0,3}\)|<FEFF(?:[0-9A-F]{4}){1,3}>)", re.I)


def without_remarks(code: bytes, keeps_ligatures: bool) -> bytes:
    """Marked content may name a layer, describe a picture, or give another reading of its text.

    With `keeps_ligatures`, a reading of up to three letters stays, so that "office" can still be found.
    """

    def cleared(found: re.Match[bytes]) -> bytes:
        if not found["comment"] and not found["mark"]:  # a string, or a picture
            return found[0]
        if not (found["mark"] or b"").startswith(b"B"):
            return b" "
        letters = _LIGATURE.search(found["said"] or b"") if keeps_ligatures else None
        return b"/Span <<%b>> BDC" % letters[0] if letters else b"/Span BMC"

    return _CODE.sub(cleared, code) if _ANY_REMARK.search(code) else code
