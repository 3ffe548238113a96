"""Track formatting: beside its present settings, each thing that stays gets those that it had."""

from collections.abc import Iterable
from copy import deepcopy
from functools import cache

from gitdiff_sections.export.word.lists import Lists
from gitdiff_sections.export.word.plan import TrackingPlan
from gitdiff_sections.export.word.styles import StyleMap
from gitdiff_sections.extract.docx.markup import Element, child, children, name_of
from gitdiff_sections.extract.docx.walk import revisions_of
from gitdiff_sections.wordml.adoption import Adopter
from gitdiff_sections.wordml.bits import Role
from gitdiff_sections.wordml.editing import make
from gitdiff_sections.wordml.formatting import Formats, font_differs, run_differs, settings_differ
from gitdiff_sections.wordml.reviser import Reviser, put_revision
from gitdiff_sections.wordml.revisions import own_settings
from gitdiff_sections.wordml.settings import put_setting, settings_of
from gitdiff_sections.wordml.settling import settle_part
from gitdiff_sections.wordml.styles import style_settings

# So many paragraphs, if they are most, show another template: by their font, or by how they are set.
_FEWEST_IN_ANOTHER_FONT, _FEWEST_SET_OTHERWISE = 3, 20


def is_one_template(plan: TrackingPlan, old: Formats, new: Formats) -> bool:
    """Judged by the first word that stays in each paragraph."""
    firsts = {}
    for before, after in (step for merge in plan.merges for step in reversed(merge.steps)):
        if before and after and before.paragraph and after.paragraph and before.role is Role.TEXT:
            firsts[before.paragraph.element] = before.bits[0].run, after.paragraph.element, after.bits[0].run
    fonts = settings = 0
    for old_paragraph, (old_run, new_paragraph, new_run) in firsts.items():
        was, now = old.of_paragraph(old_paragraph), new.of_paragraph(new_paragraph)
        fonts += font_differs(old.of_run(old_run, was.style_id), new.of_run(new_run, now.style_id))
        settings += settings_differ(was, now, True)
    most = len(firsts) // 2 + 1
    return fonts < max(most, _FEWEST_IN_ANOTHER_FONT) and settings < max(most, _FEWEST_SET_OTHERWISE)


class Restyler:
    """Where we change nothing, a change of formatting that is pending stays."""

    def __init__(
        self, plan: TrackingPlan, reviser: Reviser, adopter: Adopter, styles: StyleMap, lists: Lists, old: Formats
    ) -> None:
        self._plan, self._reviser, self._adopter, self._styles, self._lists = plan, reviser, adopter, styles, lists
        self._old, self._new = old, Formats.of(plan.new.package)
        self.is_one_template = is_one_template(plan, old, self._new)
        self._track_styles()
        self._restyled: set[Element] = set()  # the old paragraphs
        self._old_paragraph, self._new_paragraph = cache(self._old.of_paragraph), cache(self._new.of_paragraph)
        self.is_restyled = cache(self._is_restyled)

    def _track_styles(self) -> None:
        """From here on, the new file is judged by the styles that rejecting gives it."""
        package = self._plan.new.package
        if not (part := package.part("styles")):
            return
        root = package.edit(part)
        for old, new in self._styles.shared:
            for name in ("pPr", "rPr"):
                before, after = child(old, name), child(new, name)
                is_changed = self.is_one_template and self._differ(before, after)
                if is_changed or child(before, f"{name}Change") is not None:
                    after = style_settings(new, name)
                    former = make(
                        name, *(self._adopter.copy(own, "") for own in own_settings(before) if name_of(own) != "numPr")
                    )
                    for numbering in children(after, "numPr"):  # each paragraph gets its old number on its own
                        put_setting(former, deepcopy(numbering))
                    self._record(before, after, list(former) if is_changed else None)
        rejected = deepcopy(root)
        settle_part(rejected, lambda revision: not self._reviser.has_signed(revision))
        self._new = Formats(rejected, package.root_of("numbering"))

    def track_paragraphs(self) -> None:
        for old, new in self._plan.marks.items():
            was, now = self._old_paragraph(old), self._new_paragraph(new)
            settings = child(old, "pPr")
            if self._lists.has_changed(old) or settings_differ(was, now, self.is_one_template):
                self._restyled.add(old)
                self._reviser.record_former(settings_of(new), self._adopter.former(old))
            elif child(settings, "pPrChange") is not None:
                self._record(settings, settings_of(new), None)
            mark, is_seen = child(settings, "rPr"), was.place or _is_hidden(old) != _is_hidden(new)  # in its number
            if is_seen and self._run_differs(settings, old, child(new, "pPr")):
                self._record(mark, settings_of(settings_of(new)), self._former(mark))
            elif child(mark, "rPrChange") is not None:
                self._record(mark, settings_of(settings_of(new)), None)

    def track_sections(self) -> None:
        for old, new in self._plan.sections():
            self._record(old, new, self._former(old) if self._differ(old, new) else None)

    def track_tables(self) -> None:
        for old, new in self._plan.kept:
            name = f"{name_of(old)}Pr"
            before, grids = child(old, name), (child(old, "tblGrid"), child(new, "tblGrid"))
            has_other_columns = len({len(children(grid, "gridCol")) for grid in grids if grid is not None}) > 1
            if has_other_columns and grids[1] is not None:
                self._reviser.record_former(grids[1], map(deepcopy, children(grids[0], "gridCol")))
            if has_other_columns or self._differ(before, child(new, name)):
                self._record(before, settings_of(new), self._former(before))
            elif child(before, f"{name}Change") is not None:
                self._record(before, settings_of(new), None)
            for pending in revisions_of(old) if name != "tblPr" else ():
                put_revision(new, self._reviser.signed_as(pending, name_of(pending)))

    def run_settings(self, old: Element | None, paragraph: Element, new: Element | None) -> list[Element]:
        """For text that stays. `paragraph` is the old one that it stands in."""
        before, present = child(old, "rPr"), child(new, "rPr")
        settings = make("rPr") if present is None else deepcopy(present)
        self._record(before, settings, self._former(before) if self._run_differs(old, paragraph, new) else None)
        return [settings] if len(settings) else []

    def _is_restyled(self, old: Element | None, paragraph: Element, new: Element | None) -> bool:
        """By us, or by a change that is pending."""
        return child(child(old, "rPr"), "rPrChange") is not None or self._run_differs(old, paragraph, new)

    def _run_differs(self, old: Element | None, paragraph: Element, new: Element | None) -> bool:
        style = self._old_paragraph(paragraph).style_id
        partner = None if paragraph in self._restyled else self._plan.marks.get(paragraph)
        if partner is None:
            restored = self._new.styles.in_force(self._styles.successor(style), "paragraph") or ""
        else:
            restored = self._new_paragraph(partner).style_id
        return run_differs(self._old.of_run(old, style), self._new.of_run(new, restored), self.is_one_template)

    def _differ(self, old: Element | None, new: Element | None) -> bool:
        return settings_differ(self._old.of_settings(old), self._new.of_settings(new), self.is_one_template)

    def _former(self, settings: Element | None) -> list[Element]:
        return [self._adopter.copy(own, "") for own in own_settings(settings)]

    def _record(self, old: Element | None, new: Element, former: Iterable[Element] | None) -> None:
        if former is not None:
            self._reviser.record_former(new, former)
        elif (pending := child(old, f"{name_of(new)}Change")) is not None:
            new.append(self._adopter.copy(pending, ""))


def _is_hidden(paragraph: Element) -> bool:
    return paragraph.find("{*}pPr/{*}rPr/{*}vanish") is not None
