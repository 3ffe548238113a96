"""Merge Word files, and read the result without the product's own code."""

from gitdiff_sections.loading import Source
from gitdiff_sections.merge import merge_files
from gitdiff_sections.model.merging import Markers
from tests.redlines import W, part
from tests.word_files import W as NAMESPACES
from tests.word_files import paragraph, run

FEES = "Each member pays forty pounds by the end of January."
LATE = "A member who is late by a month loses the right to vote."
BOATS = "Boats are booked in the register and returned before dusk."
APPEALS = "An expelled member may appeal to the next general meeting."
GUESTS = "A guest may row three times in one year, and must sign in."
SAFETY = "Everybody wears a life jacket from October until Easter."


def merged(base, *sides, track=False):
    names = ("Ann.docx", "Ben.docx", "Cy.docx")
    copies = [Source(name, data) for name, data in zip(names, sides, strict=False)]
    return merge_files(Source("base.docx", base), copies, Markers(*names[:2]), track)


def clean(base, *sides, track=False):
    result = merged(base, *sides, track=track)
    assert not result.conflicts
    return result.content


def heading(text, settings=""):
    return paragraph(text, f'<w:pStyle w:val="Heading1"/>{settings}')


def noted(text, number=1):
    return f'{run(text)}<w:r><w:footnoteReference w:id="{number}"/></w:r>'


def footnotes(texts):
    notes = (f'<w:footnote w:id="{number}">{paragraph(text)}</w:footnote>' for number, text in texts.items())
    return f"<w:footnotes {NAMESPACES}>{''.join(notes)}</w:footnotes>"


def commented(text, *numbers):
    starts = "".join(f'<w:commentRangeStart w:id="{own}"/>' for own in numbers)
    ends = "".join(f'<w:commentRangeEnd w:id="{own}"/><w:r><w:commentReference w:id="{own}"/></w:r>' for own in numbers)
    return starts + run(text) + ends


def comments(*remarks):
    """Each is an author and a text. They are numbered from 1, and so are their paragraphs."""
    own = (
        f'<w:comment w:id="{n}" w:author="{author}"><w:p w14:paraId="{n:08X}">{run(text)}</w:p></w:comment>'
        for n, (author, text) in enumerate(remarks, 1)
    )
    newer = 'xmlns:w14="http://schemas.microsoft.com/office/word/2010/wordml"'
    return f"<w:comments {NAMESPACES} {newer}>{''.join(own)}</w:comments>"


def text_of(element):
    return "".join(element.itertext(W + "t", W + "delText", with_tail=False))


def remarks(data):
    """Each comment with its author, after the text of the paragraph that has its mark."""
    by_id = {own.get(W + "id"): own for own in part(data, "comments")}
    marks = [(own, mark.get(W + "id")) for own in part(data).iter(W + "p") for mark in own.iter(W + "commentReference")]
    assert sorted(by_id) == sorted(number for _, number in marks)
    return [(text_of(own), by_id[number].get(W + "author"), text_of(by_id[number])) for own, number in marks]


def stressed(data, name):
    return "".join(text_of(own) for own in part(data).iter(W + "r") if own.find(f"{W}rPr/{W}{name}") is not None)


def cells(data):
    return [[text_of(cell) for cell in row.iter(W + "tc")] for row in part(data).iter(W + "tr")]
