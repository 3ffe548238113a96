"""Characters that have one history are written as one run."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from gitdiff_sections.merge.word.formatting import FormattingMerger, SettingsOwner, SettingsOwners, owners_of, run_of
from gitdiff_sections.merge.word.joined import Joined
from gitdiff_sections.merge.word.nodes import FlowKind


def runs_of(flow: Sequence[Joined], formatting: FormattingMerger) -> Iterator[tuple[Joined, str, SettingsOwners]]:
    """Each by its first character, with its text and with what gives it its look. Anything else stands alone."""

    def history(own: Joined) -> object:
        nodes = (own.base, *own.sides)
        is_text = own.node.kind is FlowKind.CHARACTER
        return (*(node and node.element for node in nodes), own.is_disputed, own.moved_by) if is_text else own

    groups = [list(group) for _, group in groupby(flow, history)]
    firsts = [group[0] for group in groups]
    for at, group in enumerate(groups):
        own = group[0]
        owners = owners_of(own, run_of)
        if own.node.kind is FlowKind.CHARACTER and not own.base and not all(own.sides):
            owners = _like_its_neighbours(firsts, at, formatting) or owners
        yield own, "".join([each.node.key for each in group]), owners


def _like_its_neighbours(flow: Sequence[Joined], at: int, formatting: FormattingMerger) -> SettingsOwners | None:
    """New text takes on what the other side did to the text on both sides of it, or to the word that it replaces."""
    own = flow[at]
    side = int(bool(own.sides[1]))
    near = []
    for places in (range(at - 1, -1, -1), range(at + 1, len(flow))):
        found = next(
            (flow[n] for n in places if flow[n].is_block or (flow[n].base and flow[n].node.run is not None)), None
        )
        if found and not found.is_block and found.sides[1 - side]:
            near.append(owners_of(found, run_of))
            if found.is_removed_by(side):
                break
    looks = {
        tuple(other and formatting.meaning("rPr", other) for other in (each.base, each[2 - side])) for each in near
    }
    if len(looks) != 1 or any(was == now or (now and now[1]) for was, now in looks):
        return None
    return near[0]._replace(**{("ours", "theirs")[side]: SettingsOwner(own.node.copy, own.node.run)})
