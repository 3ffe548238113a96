"""What a merge did, for those who asked for it."""

from gitdiff_sections.merge.pairing import SidePairing
from gitdiff_sections.merge.plan import MergePlan
from gitdiff_sections.merge.wording import UnitEdit
from gitdiff_sections.model.merging import Conflict, Merged

WHOLE_DOCUMENT = "the whole document"


def summary(plan: MergePlan, content: bytes) -> Merged:
    conflicts = {own.clause: Conflict(own.clause, own.entry.conflict) for own in plan.passages if own.entry.conflict}
    return Merged(
        content, tuple(conflicts.values()), tuple(map(_changed, plan.sides)), tuple(dict.fromkeys(plan.renumbered))
    )


def _changed(side: SidePairing) -> int:
    """How many clauses, each counted by its heading."""
    kept = {old.section and old.section.index: new.section for old, new in side.successors.items()}
    sections = [new.section for new in side.own.units if new not in side.origins]
    for old in side.base.units:
        if old not in side.successors or old in side.moved or UnitEdit(old, side).is_edit:
            sections.append(kept.get(old.section and old.section.index, old.section))
    return len(set(map(id, sections)))
