"""Give a scan the words of the other version wherever it shows them, and leave it its own wherever it may not."""

from dataclasses import replace
from typing import NamedTuple

from gitdiff_sections.model import Document, OnScan
from gitdiff_sections.scans.furniture import set_aside_of, unseen_furniture
from gitdiff_sections.scans.merging import TokenMerger
from gitdiff_sections.scans.places import ScanPlace
from gitdiff_sections.scans.proofreader import Diagnosis, Proofreader
from gitdiff_sections.scans.words import positions_of
from gitdiff_sections.segment.sections import build_document

_NOTE = "was read against the other. On a scan, handwriting, pictures, capitals and punctuation are not compared"


class Proofread(NamedTuple):
    scan: Document
    places: list[ScanPlace]


def proofread(agreed: Document, scan: Document) -> Proofread:
    reader = Proofreader(agreed, scan)
    differences = reader.differences()
    merged = TokenMerger(agreed.reading, scan.reading, {page.page for page in scan.scans})
    agreed_at = scanned_at = 0
    places = []
    for difference in differences:
        merged.keep(
            reader.expected[agreed_at : difference.agreed.start], reader.seen[scanned_at : difference.scanned.start]
        )
        agreed_at, scanned_at = difference.agreed.stop, difference.scanned.stop
        if difference.diagnosis is Diagnosis.MISREAD:
            merged.take_agreed(difference.expected)
            continue
        taken = merged.take_seen(difference.seen, difference.expected)
        if difference.diagnosis is not Diagnosis.REAL:
            doubt, is_filled = reader.doubt(difference), difference.diagnosis is Diagnosis.FILLED
            taken += [] if is_filled else [merged.mark_doubt(doubt.page)]
            replaced = [agreed.reading.tokens[at] for at in positions_of(difference.expected)]
            places.append(ScanPlace(OnScan.FILLED if is_filled else OnScan.DOUBT, doubt, taken, replaced))
    merged.keep(reader.expected[agreed_at:], reader.seen[scanned_at:])
    reading = merged.reading()._replace(
        set_aside=list(set_aside_of(agreed, scan)) if scan.is_all_scanned else scan.reading.set_aside,
        notes=(*scan.reading.notes, _NOTE),
        is_proofread=True,
    )
    places += [ScanPlace(OnScan.DOUBT, doubt) for doubt in reader.repeated()]
    if scan.is_all_scanned:
        places += [ScanPlace(OnScan.DOUBT, doubt) for doubt in unseen_furniture(agreed, scan)]
    return Proofread(replace(build_document(reading, scan.path, scan.digest), content=scan.content), places)
