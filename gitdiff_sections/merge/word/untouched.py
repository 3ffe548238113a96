"""Most paragraphs are the same in all three files. Those are not taken apart, and are written as they are."""

from collections import Counter
from collections.abc import Sequence

from lxml import etree

from gitdiff_sections.extract.docx.markup import NOTE_REFERENCES, Element, attribute, tags
from gitdiff_sections.extract.docx.walk import revisions_of
from gitdiff_sections.merge.word.copies import WordCopy
from gitdiff_sections.model.origin import ParagraphId
from gitdiff_sections.wordml.revisions import ANY_REVISION

# With one of these, the markup of a paragraph does not tell all that it is.
_DEPENDENT = (
    *ANY_REVISION,
    *tags(*NOTE_REFERENCES, "sectPr", "drawing", "pict", "object", "hyperlink"),
    *tags("commentRangeStart", "commentRangeEnd", "commentReference", "moveFromRangeEnd", "moveToRangeEnd"),
)


def find_untouched(copies: Sequence[WordCopy], needed: Sequence[set[ParagraphId]]) -> dict[Element, str]:
    """With a key for each. `needed` are the paragraphs of each file that the merge itself changes."""
    markups = [{own: _markup(own) for own in copy.package.body.iter("{*}p")} for copy in copies]
    counts = [Counter(own.values()) for own in markups]
    same = {markup for markup, count in counts[0].items() if all(own[markup] == count for own in counts)}
    for copy, own, lines in zip(copies, markups, needed, strict=True):
        follows_a_change = False
        for line, (paragraph, markup) in enumerate(own.items(), 1):
            is_dependent = markup in same and _is_dependent(paragraph)
            if follows_a_change or is_dependent or (copy.package.main, line) in lines:
                same.discard(markup)
            follows_a_change = markup not in same and bool(revisions_of(paragraph))
    keys = {markup: f"<paragraph {at}>" for at, markup in enumerate(counts[0]) if markup in same}
    return {paragraph: keys[markup] for own in markups for paragraph, markup in own.items() if markup in keys}


def _markup(paragraph: Element) -> bytes:
    """Without its first tag, which has the namespaces of its file and the ids of editing sessions."""
    return etree.tostring(paragraph, with_tail=False).partition(b">")[2]


def _is_dependent(paragraph: Element) -> bool:
    marks = Counter(attribute(own, "fldCharType") for own in paragraph.iter("{*}fldChar"))
    is_empty = next(paragraph.iter("{*}t"), None) is None  # a side may have filled one and added another
    return is_empty or marks["begin"] != marks["end"] or next(paragraph.iter(*_DEPENDENT), None) is not None
