"""Add comments to a Word file."""

from collections.abc import Sequence

from gitdiff_sections.extract.docx.markup import Element, is_inside
from gitdiff_sections.wordml.bits import holds_only_text
from gitdiff_sections.wordml.editing import index_after, make, make_text
from gitdiff_sections.wordml.package import EditablePackage
from gitdiff_sections.wordml.reviser import Reviser


def add_comments(package: EditablePackage, reviser: Reviser, remarks: Sequence[tuple[Element | None, str]]) -> None:
    """One for each paragraph. Without one, a remark goes on the first."""
    hosts = _hosts(package.xml(package.main)) if remarks else {}
    first = next(iter(hosts.values()), None)
    by_paragraph: dict[Element, list[str]] = {}
    for place, text in remarks:
        paragraph = first if place is None else hosts.get(place, first)
        if paragraph is not None:
            by_paragraph.setdefault(paragraph, []).append(text)
    if not by_paragraph:
        return
    root = package.edit_or_add("comments")
    for paragraph, texts in by_paragraph.items():
        number = reviser.fresh_id()
        lines = (make("p", make("r", make_text(text))) for text in dict.fromkeys(texts))
        root.append(reviser.signed("comment", *lines, id=number))
        paragraph.insert(index_after(paragraph, "pPr"), make("commentRangeStart", id=number))
        paragraph.extend([make("commentRangeEnd", id=number), make("r", make("commentReference", id=number))])


def _hosts(root: Element) -> dict[Element, Element]:
    """For each paragraph, the nearest that can hold a comment."""
    paragraphs = [own for own in root.iter("{*}p") if not is_inside(own, "txbxContent")]
    able = [own for own in paragraphs if not any(map(holds_only_text, own.iterancestors("{*}sdt")))]
    hosts, known = {}, set(able)
    host = next(iter(able), None)
    for paragraph in paragraphs if able else ():
        hosts[paragraph] = host = paragraph if paragraph in known or host is None else host
    return hosts
