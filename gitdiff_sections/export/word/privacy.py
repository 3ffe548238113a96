"""Make the stories of a Word file hold what a reader sees of them, and nothing else."""

from collections.abc import Iterator
from contextlib import contextmanager

from lxml import etree

from gitdiff_sections.extract.docx.bindings import bound_value, shows_its_value
from gitdiff_sections.extract.docx.comments import threads_of
from gitdiff_sections.extract.docx.furniture import furniture_in_force
from gitdiff_sections.extract.docx.markup import (
    FURNITURE_REFERENCES,
    Element,
    attribute,
    beside,
    child,
    children,
    is_on,
    name_of,
    nearest,
    properties,
    tags,
)
from gitdiff_sections.extract.docx.tables import cells_of, merged_away, text_in
from gitdiff_sections.extract.docx.visibility import PRINTING, Visibility
from gitdiff_sections.model import Audience, Private
from gitdiff_sections.wordml.editing import XML_SPACE, drop
from gitdiff_sections.wordml.package import EditablePackage

_ANCHORS = ("{*}commentRangeStart", "{*}commentRangeEnd", "{*}commentReference")
_SHOWN = {"del": "ins", "moveFrom": "ins", "delText": "t"}
_NO_CONTENT = ("rPr", "fldChar", "instrText", "delInstrText", "commentReference")  # of a run


def keep_what_is_seen(package: EditablePackage, audience: Audience) -> None:
    visibility = Visibility(package)
    _drop_unused_furniture(package)
    comments = _keep_comments(package, audience)
    for root in map(package.edit, package.stories()):
        for anchor in [anchor for anchor in root.iter(*_ANCHORS) if attribute(anchor, "id") not in comments]:
            _drop_from_run(anchor)
        for table in list(root.iter("{*}tbl")):
            for cell in merged_away(table, cells_of(table, 0)):
                cell[:] = [*children(cell, "tcPr"), cell.makeelement(beside(cell, "p"))]
        etree.strip_elements(root, "{*}phant")  # a blank in an equation
        for spare in list(root.iter("{*}Fallback")):  # for older programs; only Word keeps it up to date
            shown = spare.getprevious()
            if shown is not None and spare.find(".//{*}txbxContent") is not None and text_in(spare) != text_in(shown):
                drop(spare)
        with _deletions_shown(root):
            for paragraph in list(root.iter("{*}p")):
                _drop_hidden(paragraph, visibility)
        for control in root.iter("{*}sdt"):
            _show_bound_value(control, package)


@contextmanager
def _deletions_shown(root: Element) -> Iterator[None]:
    """As insertions. A deletion that is pending goes out with its words, so they are judged like any others."""
    deletions = (own for own in root.iter(*tags(*_SHOWN)) if len(own) or name_of(own) == "delText")
    originals = {own: own.tag for own in deletions}
    for element in originals:
        element.tag = beside(element, _SHOWN[name_of(element)])
    yield
    for element, tag in originals.items():
        element.tag = tag


def _drop_unused_furniture(package: EditablePackage) -> None:
    """A header that is switched off keeps its text."""
    shown = {
        part for _, in_force in furniture_in_force(package, package.root_of("settings")) for part in in_force.values()
    }
    for reference in list(package.edit(package.main).iter(*tags(*FURNITURE_REFERENCES))):
        if package.target(package.main, reference) not in shown:
            drop(reference)


def _keep_comments(package: EditablePackage, audience: Audience) -> set[str | None]:
    """Returns the ids of those that stay."""
    if not (part := package.part("comments")):
        return set()
    root = package.edit(part)
    links = package.edit(name) if (name := package.part("commentsExtended")) else None
    threads = threads_of(root, links)
    root[:] = [own for own in root if audience.sees(Private.COMMENT, attribute(own, "author") or "")]
    if links is not None:
        _link_again(links, [[comment for comment in thread if comment.getparent() is root] for thread in threads])
    return {attribute(own, "id") for own in root}


def _link_again(links: Element, threads: list[list[Element]]) -> None:
    """What is left of a thread stays one, under its first comment."""
    by_paragraph = {attribute(link, "paraId"): link for link in links}
    kept: list[Element] = []
    for thread in threads:
        ids = (attribute(paragraph, "paraId") for comment in thread for paragraph in comment.iter("{*}p"))
        own = [by_paragraph[paragraph] for paragraph in ids if paragraph and paragraph in by_paragraph]
        for link in own:
            parent = beside(link, "paraIdParent")
            link.attrib.pop(parent, "")
            if link is not own[0]:
                link.set(parent, attribute(own[0], "paraId") or "")
        kept += own
    links[:] = kept


def _drop_from_run(element: Element) -> None:
    """With its run and its control, if they hold nothing else."""
    run = element.getparent()
    drop(element)
    if run is not None and name_of(run) == "r" and all(name_of(rest) == "rPr" for rest in run):
        holder = run.getparent()
        drop(run)
        if holder is not None and name_of(holder) == "sdtContent" and not len(holder):  # it would show its choices
            drop(next(holder.iterancestors()))


def _drop_hidden(element: Element, visibility: Visibility) -> None:
    paragraph, own = visibility.formatting.of_paragraph(element), properties(child(element, "pPr"))
    for run, verdict in [(run, visibility.of_run(run)) for run in nearest(element, "r")]:
        if visibility.is_switched_off(run):
            hidden = [content for content in run if name_of(content) not in _NO_CONTENT or _is_shown_code(content)]
        else:
            hidden = [content for content in run if verdict.is_hidden and name_of(content) in PRINTING]
        for content in hidden:
            if name_of(content) == "t" and (text := content.text) and text[0].isspace() and text[-1].isspace():
                content.text = " "  # the words around it stay apart
                content.set(XML_SPACE, "preserve")
            else:
                _drop_from_run(content)
    # Words that are deleted next to it could otherwise take its style, and not be seen.
    hides_all = is_on(visibility.formatting.styles.inherited(paragraph["pStyle"], "rPr"), "vanish")
    is_empty = (
        all(name_of(content) == "pPr" for content in element) and "numPr" not in paragraph and "sectPr" not in own
    )
    if hides_all and is_empty and next(element.itersiblings("{*}p"), None) is not None:
        drop(element)


def _is_shown_code(content: Element) -> bool:
    """Such a field is its own wording. Without its name, the rest of it goes later."""
    return (content.text or "").upper().lstrip().startswith(("MACROBUTTON", "EQ ", "SYMBOL", "FORM"))


def _show_bound_value(control: Element, package: EditablePackage) -> None:
    """Word shows the data that a control is bound to, which does not go out, and not the text that it holds."""
    value = bound_value(control, package) if shows_its_value(control) else ""
    texts = [text for run in nearest(control, "r") for text in children(run, "t")]
    if value and texts and value.split() != "".join(text.text or "" for text in texts).split():
        for text in texts:
            text.text = ""
        texts[0].text = value
        texts[0].set(XML_SPACE, "preserve")
