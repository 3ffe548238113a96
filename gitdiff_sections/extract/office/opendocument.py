"""Prepare an OpenDocument file, where converting it as it stands would change what it says."""

from functools import partial

from lxml import etree

from gitdiff_sections.extract.docx.markup import Element
from gitdiff_sections.extract.office.archive import archive_of, edited
from gitdiff_sections.extract.traces import digest_of, shown_or_hashed
from gitdiff_sections.model import Origin, Private, Trace

_OFFICE, _TEXT, _STYLE, _LAYOUT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "text", "style", "xsl-fo-compatible")
)
_ADDRESS = "{http://www.w3.org/1999/xlink}href"
_HIDDEN = "gitdiff-sections-hidden"
# These would be filled from the clock, from our copy or from our empty profile.
_FILLED_ANEW = ("date", "time", "file-name", "author-", "sender-")


def prepared(members: dict[str, bytes]) -> tuple[bytes, list[Trace]]:
    """With the traces of what the conversion leaves behind."""
    members, traces = dict(members), []
    if macros := [members[name] for name in sorted(members) if name.startswith(("Basic/", "Scripts/"))]:
        traces.append(Trace("the macros", digest_of(b"".join(macros)), Origin(0), private=Private.STORED))
    for name in {"content.xml", "styles.xml"}.intersection(members):
        members[name] = edited(members[name], partial(_prepare, traces=traces))
    return archive_of(members), sorted(traces, key=lambda trace: trace.content)


def _prepare(root: Element, traces: list[Trace]) -> None:
    for link in root.iter("{*}section-source", "{*}floating-frame", "{*}object", "{*}plugin"):
        if not (address := link.get(_ADDRESS, "")).startswith("./"):
            traces.append(Trace("a link to another file", shown_or_hashed(address), Origin(0)))
    for field in root.iter(f"{_TEXT}*"):
        name = etree.QName(field).localname
        if any(name.startswith(own) if own.endswith("-") else name == own for own in _FILLED_ANEW):
            field.tag = f"{_TEXT}span"
            field.attrib.clear()
    _keep_paragraphs_whole(root)
    _keep_hidden(root)


def _keep_paragraphs_whole(root: Element) -> None:
    """Where one page style leads to another, LibreOffice would cut in two a paragraph that runs over the page."""
    if any(page.get(f"{_STYLE}next-style-name") for page in root.iter(f"{_STYLE}master-page")):
        for style in root.iter(f"{_STYLE}style", f"{_STYLE}default-style"):
            if style.get(f"{_STYLE}family") == "paragraph":
                if style.find(f"{_STYLE}paragraph-properties") is None:
                    style.insert(0, etree.Element(f"{_STYLE}paragraph-properties"))
                style.findall(f"{_STYLE}paragraph-properties")[0].set(f"{_LAYOUT}keep-together", "always")


def _keep_hidden(root: Element) -> None:
    """Word has no hidden sections or paragraphs, and LibreOffice would show them. Hidden words it keeps."""
    styles = root.find("{*}automatic-styles")
    if styles is None:
        styles = etree.Element(f"{_OFFICE}automatic-styles")
        root.insert(0, styles)
    style = etree.SubElement(styles, f"{_STYLE}style", {f"{_STYLE}name": _HIDDEN, f"{_STYLE}family": "text"})
    etree.SubElement(style, f"{_STYLE}text-properties", {f"{_TEXT}display": "none"})
    for element in list(root.iter(f"{_TEXT}section", f"{_TEXT}hidden-paragraph", f"{_TEXT}hidden-text")):
        if element.get(f"{_TEXT}display") != "none" and element.get(f"{_TEXT}is-hidden") != "true":
            continue
        if element.tag == f"{_TEXT}hidden-text":
            element.tag, element.text = f"{_TEXT}span", element.get(f"{_TEXT}string-value")
            element.set(f"{_TEXT}style-name", _HIDDEN)
            continue
        is_section = element.tag == f"{_TEXT}section"
        for paragraph in list((element.iter if is_section else element.iterancestors)(f"{_TEXT}p", f"{_TEXT}h")):
            span = etree.Element(f"{_TEXT}span", {f"{_TEXT}style-name": _HIDDEN})
            span.text, paragraph.text = paragraph.text, None
            span.extend(list(paragraph))
            paragraph.append(span)
