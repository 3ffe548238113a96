"""The files of the negotiation that the manual walks through."""

import re

from tests.documents import CLAUSES
from tests.redlines import body
from tests.word_files import paragraph, run

# As "[Ann 03-02 -30]" and "[Ann 03-02 +14]". One may lie inside another.
_CHANGE = re.compile(r"\[(Ann|Ben) ([\d-]+) ([-+])([^][]*)]")
_NAMES = {"Ann": "Ann Lee", "Ben": "Ben Cole"}


def _tracked(change):
    author, day, sign, content = change.groups()
    kind = "del" if sign == "-" else "ins"
    runs = _runs(content).replace("w:t ", "w:delText ").replace("w:t>", "w:delText>") if sign == "-" else _runs(content)
    return f'\0<w:{kind} w:id="{change.start()}" w:author="{_NAMES[author]}" w:date="2026-{day}T09:00:00Z">{runs}</w:{kind}>\0'


def _runs(text):
    return "".join(own if own.startswith("<") else run(own) for own in text.split("\0") if own)


def _version(days="30", audits="once", claims="all", notices="hand"):
    texts = CLAUSES | {
        "Fees": CLAUSES["Fees"].replace("30", days),
        "Audit": CLAUSES["Audit"].replace("once", audits),
        "Indemnity": CLAUSES["Indemnity"].replace("all claims", f"{claims} claims"),
        "Notices": CLAUSES["Notices"].replace("hand", notices),
    }
    blocks = []
    for number, (title, text) in enumerate(texts.items(), 1):
        while _CHANGE.search(text):
            text = _CHANGE.sub(_tracked, text)
        blocks += [paragraph(f"{number}. {title}", '<w:pStyle w:val="Heading1"/>'), _runs(text)]
    return body(*blocks)


_COURIER = "[Ben 03-02 -hand][Ben 03-02 +courier]"
_COUNTERED = "[Ben 03-02 -30][Ben 03-02 +[Ann 03-09 -14]]"
FILES = {
    "draft-1.docx": _version(),
    "their-reply.docx": _version("[Ben 03-02 -30][Ben 03-02 +14]", claims="proven", notices=_COURIER),
    "draft-2.docx": _version("[Ben 03-02 -30]21", notices=_COURIER),
    "our-reply.docx": _version(
        f"{_COUNTERED}[Ann 03-09 +21]", claims="[Ann 03-09 -proven][Ann 03-09 +all]", notices=_COURIER
    ),
    "their-second-reply.docx": _version(f"{_COUNTERED}[Ann 03-09 +[Ben 03-16 -21]][Ben 03-16 +20]", notices=_COURIER),
    "last-shared.docx": _version("14"),
    "our-draft.docx": _version("21"),
    "their-draft.docx": _version("20"),
    "sent.docx": _version(),
    "ann.docx": _version("21"),
    "ben.docx": _version(audits="twice"),
    "draft-3.docx": _version("20", audits="twice", notices=_COURIER),
}
