"""The edits that tend to matter. Highlights order the review; they never hide an edit."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from gitdiff_sections.analysis.parties import other_parties
from gitdiff_sections.analysis.provisos import provisos
from gitdiff_sections.analysis.qualifiers import qualifiers, setting_of
from gitdiff_sections.analysis.reversals import reversals
from gitdiff_sections.analysis.rewordings import Rewording, find_rewordings, new_clause
from gitdiff_sections.analysis.values import changed_values
from gitdiff_sections.model import Highlight, HighlightKind, Kind, Section
from gitdiff_sections.model.draft import Draft

_MOST_NEW_CLAUSES = 5  # among more, none stands out


def find_highlights(
    drafts: Sequence[Draft], old: Sequence[Section], new: Sequence[Section]
) -> dict[Draft, list[Highlight]]:
    clauses: dict[Draft, list[Rewording]] = defaultdict(list)
    for rewording in filter(_says_something, find_rewordings(drafts)):
        clauses[rewording.draft].append(rewording)
    found: dict[Draft, list[Highlight]] = defaultdict(list)
    rewordings = [rewording for own in clauses.values() for rewording in own]
    for draft, highlight in (*changed_values(rewordings), *other_parties(rewordings, old, new)):
        found[draft].append(highlight)
    for draft, own in clauses.items():
        of_sense = list(_changes_of_sense(own))
        found[draft] = [*(other for other in found[draft] if not _is_quoted_in(other, of_sense)), *of_sense]
    added = [draft for draft in drafts if not draft.old.sections]
    if old and len(added) <= _MOST_NEW_CLAUSES:
        for draft in added:
            found[draft] += provisos([new_clause(draft)])
    return found


def _says_something(rewording: Rewording) -> bool:
    """Another picture or another link's target holds no figure and no qualifier."""
    edited = (word for own in (rewording.old, rewording.new) for edit in own.edits for word in own.side[edit])
    return any(word.kind not in (Kind.PICTURE, Kind.LINK) for word in edited)


def _is_quoted_in(highlight: Highlight, others: Sequence[Highlight]) -> bool:
    """As "Party → Acme" is in "Either Party → Acme". A figure is listed all the same, since it ranks by itself."""
    is_lesser = highlight.kind in (HighlightKind.PARTY, HighlightKind.DATE)
    return is_lesser and any(highlight.old in other.old and highlight.new in other.new for other in others)


def _changes_of_sense(rewordings: Sequence[Rewording]) -> Iterator[Highlight]:
    """In one clause. An edit gets one highlight: a reversal says it best, unless it is a "not" among other words."""
    setting = setting_of(rewordings)
    for rewording in (own for own in rewordings if not own.is_rewritten):
        qualified, turned = qualifiers(rewording, setting), reversals(rewording, setting.is_redrafted)
        for edit in sorted(qualified.keys() | turned.keys()):
            is_terse = max(len(rewording.old.terms(edit)), len(rewording.new.terms(edit))) == 1
            is_plain = edit in turned and (is_terse or turned[edit].kind is not HighlightKind.NEGATION)
            yield turned[edit] if is_plain or edit not in qualified else qualified[edit]
    if len(rewordings) == 1 or not setting.is_redrafted:
        yield from provisos(rewordings)
