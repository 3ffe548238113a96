"""What a PDF carries besides its pages, that is neither read nor on the closed list of layout."""

import re
from collections.abc import Iterator
from typing import Any

from gitdiff_sections.extract.pdf.layers import layer_traces
from gitdiff_sections.extract.pdf.objects import Digests
from gitdiff_sections.extract.traces import digest_of
from gitdiff_sections.model import Origin, Private, Trace

# Keys of the catalogue (ISO 32000-2, 7.7.2) that are looked into here, or that say how to show and find pages.
_KNOWN = frozenset(
    "Type Version Extensions Pages PageLabels Names Dests ViewerPreferences PageLayout PageMode Outlines Threads "  # noqa: SIM905
    "OpenAction URI AcroForm Metadata StructTreeRoot MarkInfo Lang SpiderInfo OutputIntents PieceInfo OCProperties "
    "Collection AF DSS Info JT LastModified NeedsRendering PTEX.Fullbanner".split()
)
_SCRIPTS = ("Names/JavaScript", "OpenAction/JS", "AA")
_PACKET = re.compile(r"\((\w+)\)\s*(\d+) \d+ R")
_START = Origin(0, page=1)


def unread_of(file: Any) -> Iterator[Trace]:
    digests, catalogue = Digests(file), file.pdf_catalog()
    for path in _SCRIPTS:
        if digest := digests.of_key(catalogue, path):
            yield Trace("a script", digest, _START, private=Private.STORED)
    for key in sorted(set(file.xref_get_keys(catalogue)) - _KNOWN - set(_SCRIPTS)):
        if digest := digests.of_key(catalogue, key):
            what, private = ("a digital signature", None) if key == "Perms" else (f"an entry {key}", Private.STORED)
            yield Trace(what, digest, _START, private=private)
    if digest := _xfa_digest(file, digests):
        yield Trace("an XFA form", digest, _START, is_file=True)
    yield from layer_traces(file)


def _xfa_digest(file: Any, digests: Digests) -> str:
    """Of the form and its data. Where ordinary fields show that data too, it is read from them."""
    catalogue = file.pdf_catalog()
    kind, source = file.xref_get_key(catalogue, "AcroForm/XFA")
    xref = int(source.split()[0]) if kind == "xref" else 0
    if 0 < xref < file.xref_length() and not file.xref_is_stream(xref):
        source = file.xref_object(xref, compressed=True)
    packets = {name: int(xref) for name, xref in _PACKET.findall(source)}
    if not packets:
        return digests.of_key(catalogue, "AcroForm/XFA")
    has_fields = file.is_form_pdf and file.xref_get_key(catalogue, "NeedsRendering")[1] != "true"
    names = ["template"] if has_fields else ["template", "datasets"]
    return digest_of("".join(digests.of_object(packets.get(name, 0)) for name in names))
