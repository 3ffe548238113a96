"""The terminal view of one document: its sections, and what was set aside."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from gitdiff_sections.model import AsideKind, Document, Finding, SetAside, count_words
from gitdiff_sections.render.device import Terminal
from gitdiff_sections.render.screen import Screen, styled
from gitdiff_sections.render.summary import place_of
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
        name = styled(name_of(replace(section, title_above="")), "bold" if section.level == 1 else "")
        screen.write(name, styled(f"   {facts}", "dim"), indent=2 * min(max(section.level - 1, 0), 8), hang=4)
    groups: dict[tuple[AsideKind, str], list[SetAside]] = defaultdict(list)
    for item in document.set_aside:
        groups[item.kind, "" if item.kind in _COUNTED_ONLY else item.value or item.text].append(item)
    if groups:
        screen.blank()
        screen.write(styled("Set aside", "bold"))
    for (kind, text), items in groups.items():
        if kind is AsideKind.CONTENTS:
            text = f"{counted(len(items), 'line')}, from “{opening(items[0].text, 40)}”"
        pages = {item.page for item in items if item.page}
        where = f"p. {min(pages)}" if len(pages) == 1 else counted(len(pages), "page") if pages else ""
        screen.write_labelled(
            styled(f"{kind.replace('-', ' '):<14}", "dim"),
            styled(text + ("   " if text else "")),
            styled(where, "dim"),
            indent=2,
        )
    _write_terms(screen, Glossary(document.sections))
    write_findings(screen, findings)
    return str(screen)


def _write_terms(screen: Screen, glossary: Glossary) -> None:
    if not glossary.entries:
        return
    screen.blank()
    screen.write(styled("Defined terms", "bold"))
    for label, is_used in (("used", True), ("never used", False)):
        if terms := [term for key, term in glossary.terms.items() if bool(glossary.mentions.get(key)) == is_used]:
            screen.write_labelled(styled(f"{label:<14}", "dim"), styled(", ".join(terms)), indent=2)
