"""Read HTML: the text that a browser would show, with link targets and comments."""

from gitdiff_sections.extract.decode import decode
from gitdiff_sections.extract.html.appearance import StyledPage
from gitdiff_sections.extract.html.reader import Reader
from gitdiff_sections.extract.html.tree import MARKUP, events, parse
from gitdiff_sections.extract.html.unread import unread_rules
from gitdiff_sections.extract.lists import make_lists
from gitdiff_sections.extract.locator import Locator
from gitdiff_sections.model import Extraction, Format


def read_html(data: bytes) -> Extraction:
    text = decode(data)
    page, locator = StyledPage(parse(text)), Locator(text, MARKUP)
    rules = list(unread_rules(page, locator.here))
    reader = Reader(page, locator, Format.HTML)
    reader.read(events(page.root))
    blocks = tuple(make_lists([block for builder in reader.builders for block in builder.blocks()]))
    return Extraction(blocks, format=Format.HTML, set_aside=tuple(reader.set_aside), traces=(*rules, *reader.traces))
