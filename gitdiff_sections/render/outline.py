"""The terminal view of one document: its sections, and what was set aside."""

from collections import defaultdict
from collections.abc import Sequence

from gitdiff_sections.model import AsideKind, Document, Finding, SetAside, count_words
from gitdiff_sections.render.device import Terminal
from gitdiff_sections.render.pages import place_of
from gitdiff_sections.render.screen import Screen, styled
from gitdiff_sections.render.terminal import write_findings
from gitdiff_sections.text.glossary import Glossary
from gitdiff_sections.text.wording import counted, name_of, opening

_COUNTED_ONLY = (AsideKind.PAGE_NUMBER, AsideKind.LINE_NUMBER, AsideKind.CONTENTS)


def render_outline(document: Document, findings: Sequence[Finding], terminal: Terminal) -> str:
    screen = Screen(terminal)
    words = sum(count_words(section.words) for section in document.sections)
    screen.write(
        styled(document.path, "bold"),
        styled(f"   {counted(len(document.sections), 'section')} · {counted(words, 'word')}", "dim"),
    )
    for note in document.note_sentences:
        screen.write(styled(note, "dim"), indent=2)
    screen.blank()
    for section in document.sections:
        facts = " · ".join(filter(None, [place_of(section), counted(count_words(section.words), "word")]))
        name = styled(name_of(section), "bold" if section.level == 1 else "")
        screen.write(name, styled(f"   {facts}", "dim"), indent=2 * min(max(section.level - 1, 0), 8), hang=4)
    _write_set_aside(screen, document)
    _write_terms(screen, Glossary(document.sections))
    write_findings(screen, findings)
    return str(screen)


def _write_set_aside(screen: Screen, document: Document) -> None:
    groups: dict[tuple[AsideKind, str], list[SetAside]] = defaultdict(list)
    for item in document.set_aside:
        text = "" if item.kind in _COUNTED_ONLY else item.value or item.text
        groups[item.kind, text].append(item)
    if groups:
        screen.blank()
        screen.write(styled("Set aside", "bold"))
    for (kind, text), items in groups.items():
        if kind is AsideKind.CONTENTS:
            text = f"{counted(len(items), 'line')}, from “{opening(items[0].text, 40)}”"
        screen.write_labelled(
            styled(f"{kind.replace('-', ' '):<14}", "dim"),
            styled(text + ("   " if text else "")),
            styled(_pages_of(items), "dim"),
            indent=2,
        )


def _pages_of(items: Sequence[SetAside]) -> str:
    pages = {item.page for item in items if item.page}
    if len(pages) == 1:
        return f"p. {min(pages)}"
    return counted(len(pages), "page") if pages else ""


def _write_terms(screen: Screen, glossary: Glossary) -> None:
    if not glossary.entries:
        return
    screen.blank()
    screen.write(styled("Defined terms", "bold"))
    used = [term for key, term in glossary.terms.items() if glossary.mentions.get(key)]
    unused = [term for key, term in glossary.terms.items() if not glossary.mentions.get(key)]
    for label, terms in (("used", used), ("never used", unused)):
        if terms:
            screen.write_labelled(styled(f"{label:<14}", "dim"), styled(", ".join(terms)), indent=2)
