"""The headers and footers that a Word document prints."""

from collections.abc import Callable, Iterator

from gitdiff_sections.extract.docx.markup import Element, attribute, children, is_inside, is_on, properties
from gitdiff_sections.extract.docx.package import Package
from gitdiff_sections.extract.docx.walk import is_deleted, is_gone
from gitdiff_sections.model import AsideKind, Block, Kind, Origin, SetAside, Trace
from gitdiff_sections.text.page_numbers import PAGE_MARK, without_page_marks
from gitdiff_sections.text.wording import counted

_KINDS = (AsideKind.HEADER, AsideKind.FOOTER)
_PAGES = {"default": "", "first": " on the first page", "even": " on even pages"}

Slot = tuple[AsideKind, str]  # with the type of pages that it is for
Lines = tuple[str, ...]  # the values of what one shows


def read_furniture(
    package: Package, settings: Element | None, read: Callable[[str], list[Block]]
) -> tuple[list[SetAside], list[Trace]]:
    """What they say, each once; and a trace wherever they start to be shared out otherwise among the pages."""
    items: dict[str, list[SetAside]] = {}
    first_used: dict[Lines, int] = {}  # in which section
    traces: list[Trace] = []
    last: dict[Slot, Lines] = {}
    for at, (origin, in_force) in enumerate(furniture_in_force(package, settings, as_accepted=True)):
        shown = {}
        for (kind, pages), part in in_force.items():
            if part not in items:
                items[part] = [item for block in read(part) for item in _as_furniture(block, kind)] if part else []
            shown[kind, pages] = lines = tuple(item.value for item in items[part] if item.value and not item.private)
            first_used.setdefault(lines, at)
        own = {
            slot: lines for slot, lines in shown.items() if slot[1] == "default" or lines != shown[slot[0], "default"]
        }
        for kind, pages in last | own:
            now = own.get((kind, pages))
            if now != last.get((kind, pages)) and (at or pages != "default"):
                # Counted backwards, so that neither rewording one nor adding one further up alters this trace.
                content = _described(now, at - first_used[now] if now else 0)
                traces.append(
                    Trace(f"a switch of {kind}s{_PAGES[pages]}", content, origin, is_harmless=True, furniture=now or ())
                )
        last = own
    return [item for own in items.values() for item in own], traces


def _described(lines: Lines | None, sections_back: int) -> str:
    if not lines:
        return "to the usual one" if lines is None else "to none"
    return f"back by {counted(sections_back, 'section')}" if sections_back else ""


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
