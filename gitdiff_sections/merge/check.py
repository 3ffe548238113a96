"""Read a merge back before it is written: each side's words are in it, and no others."""

from collections import Counter
from collections.abc import Sequence

from gitdiff_sections.model import Document
from gitdiff_sections.text.wording import some_of


def unaccounted(versions: Sequence[Document], merged: Document) -> str:
    """What is wrong with it, if anything. `versions` are the base and the two sides."""
    if merged.failure and not merged.is_empty:
        return f"the result could not be read back: {merged.failure}"
    base, ours, theirs, result = map(_words, (*versions, merged))
    wrong = []
    for word in sorted({*base, *ours, *theirs, *result}):
        a, b = ours[word] - base[word], theirs[word] - base[word]
        # The two may have made the same edit, and then it counts once.
        least, most = (min(a + b, a, b), max(a + b, a, b)) if a * b <= 0 else sorted((a + b, max(a, b, key=abs)))
        if not least <= result[word] - base[word] <= most:
            wrong.append(f"“{word}”")
    return f"the result would not hold what the two sides wrote: {some_of(wrong)}" if wrong else ""


def _words(document: Document) -> Counter[str]:
    """Without numbers and labels, which may be set anew."""
    words = (token.key for token in document.tokens if token.is_wording and token.key.isalpha())
    return Counter(word for word in words if len(word) > 1 and word.strip("ivxlIVXL"))
