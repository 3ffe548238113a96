"""The small HTML pages and Word drawings on which the witness is tried."""

from tests.word_files import paragraph

SENTENCE = "We are {} liable for loss."


def page(word="not", sheet="", head=""):
    return f"<head>{head}<style>{sheet}</style></head><h1>1. Liability</h1><p>{SENTENCE.format(word)}</p>"


FEES = paragraph("1. Fees", '<w:pStyle w:val="Heading1"/>')


DRAWING = 'xmlns:a="urn:a" xmlns:wp="urn:wp" xmlns:c="urn:c" xmlns:o="urn:o"'


def drawing(xml):
    return f"<w:r><w:drawing {DRAWING}>{xml}</w:drawing></w:r>"


def shape(preset, left=0):
    position = f"<wp:positionH><wp:posOffset>{12700 * left}</wp:posOffset></wp:positionH>"
    return drawing(f'<wp:anchor>{position}<a:prstGeom prst="{preset}"/></wp:anchor>')
