"""Write tracked changes and comments."""

from html import escape

from tests.documents import prose
from tests.word_files import W, package, paragraph, run

HEADING = '<w:pStyle w:val="Heading1"/>'
_DAYS = {"Us": "2026-02-20", "Them": "2026-03-02"}


def signed(author="Them"):
    return f'w:id="1" w:author="{author}" w:date="{_DAYS[author]}T10:00:00Z"'


def ins(content, author="Them", tag="ins"):
    return f"<w:{tag} {signed(author)}>{content if content.startswith('<') else run(content)}</w:{tag}>"


def gone(text, author="Them"):
    return f'<w:del {signed(author)}><w:r><w:delText xml:space="preserve">{escape(text)}</w:delText></w:r></w:del>'


def mark(tag, author="Them"):
    """For the settings of a paragraph."""
    return f"<w:rPr><w:{tag} {signed(author)}/></w:rPr>"


def draft(fees="Pay in 30 days.", law="English law applies.", more="", **parts):
    clauses = (("1. Fees", fees), ("2. Law", law))
    texts = (
        paragraph(title, HEADING) + paragraph(run(f"{prose(title)} ") + (text if text.startswith("<") else run(text)))
        for title, text in clauses
    )
    return package("".join(texts) + more, **parts)


def with_thread(*comments):
    """A draft with one thread of comments, each an author and a text."""
    spaces = f'{W} xmlns:w14="urn:w14" xmlns:w15="urn:w15"'
    texts = "".join(
        f'<w:comment w:id="{at}" w:author="{author}"><w:p w14:paraId="0000000{at}">{run(text)}</w:p></w:comment>'
        for at, (author, text) in enumerate(comments, 1)
    )
    numbers = range(1, len(comments) + 1)
    parent = ' w15:paraIdParent="00000001"'
    links = "".join(f'<w15:commentEx w15:paraId="0000000{at}"{parent * (at > 1)}/>' for at in numbers)
    marks = "".join(f'<w:r><w:commentReference w:id="{at}"/></w:r>' for at in reversed(numbers))
    return draft(
        run("Pay in 30 days.") + marks,
        comments=f"<w:comments {spaces}>{texts}</w:comments>",
        commentsExtended=f"<w15:commentsEx {spaces}>{links}</w15:commentsEx>",
    )
