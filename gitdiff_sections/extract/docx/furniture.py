"""The headers and footers that a Word document prints."""

from collections import defaultdict
from collections.abc import Callable, Iterator

from gitdiff_sections.extract.docx.markup import Element, attribute, children, is_inside, is_on, properties
from gitdiff_sections.extract.docx.package import Package
from gitdiff_sections.extract.docx.walk import is_deleted, is_gone
from gitdiff_sections.model import AsideKind, Block, Kind, Origin, SetAside, Trace
from gitdiff_sections.text.page_numbers import PAGE_MARK, without_page_marks

_KINDS = (AsideKind.HEADER, AsideKind.FOOTER)
_ALL_PAGES = "on all pages"
_PAGES = {"first": "the first page", "even": "even pages"}

Slot = tuple[AsideKind, str]  # with the type of pages that it is for
Line = tuple[AsideKind, str]  # with its value


def read_furniture(
    package: Package, settings: Element | None, read: Callable[[str], list[Block]]
) -> tuple[list[SetAside], list[Trace]]:
    """What they say, each once; and a trace wherever a line starts or ends, but for one that is always there."""
    items: dict[str, list[SetAside]] = {}
    traces: list[Trace] = []
    last: dict[Line, str] | None = None
    for origin, in_force in furniture_in_force(package, settings, as_accepted=True):
        for (kind, _), part in in_force.items():
            if part not in items:
                items[part] = [item for block in read(part) for item in _as_furniture(block, kind)] if part else []
        spread = _spread({slot: items[part] for slot, part in in_force.items()})
        last = dict.fromkeys(spread, _ALL_PAGES) if last is None else last
        for kind, value in last | spread:
            if (pages := spread.get((kind, value), "")) != last.get((kind, value)):
                traces.append(Trace(f"the {'start' if pages else 'end'} of a {kind}", pages, origin, line=value))
        last = spread
    return [item for own in items.values() for item in own], traces


def _spread(shown: dict[Slot, list[SetAside]]) -> dict[Line, str]:
    """The pages of a section on which each line stands."""
    slots: dict[Line, set[Slot]] = defaultdict(set)
    for slot, items in shown.items():
        for item in filter(lambda item: item.value, items):
            slots[slot[0], item.value].add(slot)

    def pages_of(kind: AsideKind, own: set[Slot]) -> str:
        is_usual = (kind, "default") in own
        unusual = [_PAGES[slot[1]] for slot in shown if slot[0] is kind and (slot in own) != is_usual]
        return " but ".join([_ALL_PAGES, *unusual]) if is_usual else f"only on {' and '.join(unusual)}"

    return {line: pages_of(line[0], own) for line, own in slots.items()}


def furniture_in_force(
    package: Package, options: Element | None, as_accepted: bool = False
) -> Iterator[tuple[Origin, dict[Slot, str]]]:
    """Where each section starts, and the parts that are switched on in it. What it does not name, it inherits."""
    has_even_pages = is_on(properties(options), "evenAndOddHeaders")
    named: dict[Slot, str] = {}
    for start, section in sections_of(package, as_accepted):
        for kind in _KINDS:
            for reference in children(section, f"{kind}Reference"):
                part = package.target(package.main, reference)
                named[kind, attribute(reference, "type") or "default"] = part
        settings = properties(section)
        switches = {"default": True, "first": is_on(settings, "titlePg"), "even": has_even_pages}
        types = [pages for pages, is_switched_on in switches.items() if is_switched_on]
        goes_on = start > 1 and settings.get("type") == "continuous" and not any("Reference" in key for key in settings)
        if not goes_on:
            in_force = {(kind, pages): named.get((kind, pages), "") for kind in _KINDS for pages in types}
            yield Origin(start, part=package.main), in_force


def sections_of(package: Package, as_accepted: bool = True) -> Iterator[tuple[int, Element]]:
    """The paragraph at which each starts, and its settings. A break goes with the mark of its paragraph."""
    start, lines = 1, package.paragraph_numbers(package.main)
    paragraphs = list(lines)
    for section in package.xml(package.main).iter("{*}sectPr"):
        is_removed = as_accepted and any(map(is_deleted, section.iterancestors("{*}p")))
        if not is_removed and not is_inside(section, "sectPrChange", "pPrChange"):
            yield start, section
            start = next((lines[paragraph] + 1 for paragraph in section.iterancestors("{*}p")), start)
            while as_accepted and start < len(paragraphs) and is_gone(paragraphs[start - 1]):
                start += 1


def _as_furniture(block: Block, kind: AsideKind) -> Iterator[SetAside]:
    if block.text:
        shown, value = " ".join(block.text.replace(PAGE_MARK, "1").split()), without_page_marks(block.text)
        yield SetAside(kind if value else AsideKind.PAGE_NUMBER, shown, None, value, block.runs[0].origin)
    for inset in block.insets:
        text = inset.text[1:-1] if inset.kind in (Kind.LINK, Kind.PICTURE) else inset.text
        own_kind = {Kind.PICTURE: AsideKind.PICTURE, Kind.LINK: AsideKind.LINK}.get(inset.kind, kind)
        yield SetAside(own_kind, text, None, text, inset.runs[0].origin, private=inset.private)
