"""The comments of a Word file, in their threads."""

from collections import defaultdict

from gitdiff_sections.extract.docx.markup import Element, attribute


def threads_of(comments: Element, links: Element | None) -> list[list[Element]]:
    """Each starts with the comment that the others answer. `links` knows a comment by the id of a paragraph in it."""
    by_paragraph = {attribute(own, "paraId"): comment for comment in comments for own in comment.iter("{*}p")}
    by_paragraph.pop(None, None)
    parents = {
        by_paragraph.get(attribute(link, "paraId")): by_paragraph.get(attribute(link, "paraIdParent"))
        for link in (() if links is None else links)
    }
    threads: dict[Element, list[Element]] = defaultdict(list)
    for comment in comments.iterchildren("{*}comment"):
        line = [comment]
        while (parent := parents.get(line[-1])) is not None and parent not in line:
            line.append(parent)
        threads[line[-1]].append(comment)
    return [sorted(thread, key=lambda own: own is not first) for first, thread in threads.items()]
