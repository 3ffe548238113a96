"""Rejecting our changes gives the old file, and not only its words."""

import io
import random
import zipfile

import pytest

from gitdiff_sections.extract.docx import read_docx
from gitdiff_sections.wordml.package import EditablePackage
from gitdiff_sections.wordml.settling import accept, reject, settle
from tests.documents import prose
from tests.redlines import (
    A,
    B,
    C,
    W,
    body,
    checked,
    control,
    deleted,
    inserted,
    paragraphs,
    part,
    redline,
    settled_by_libreoffice,
    tracked,
)
from tests.word_edits import edited
from tests.word_files import cell, field, level, list_of, numbered, paragraph, run, table

LISTS = list_of(1, level(0, "decimal", "%1."), level(1, "lowerLetter", "(%2)"))
QUOTE = '<w:style w:type="paragraph" w:styleId="Quote"><w:name w:val="Quote"/><w:rPr><w:i/></w:rPr></w:style>'
LANDSCAPE = '<w:sectPr><w:pgSz w:w="16838" w:h="11906" w:orient="landscape"/></w:sectPr>'
PORTRAIT = '<w:sectPr><w:pgSz w:w="11906" w:h="16838"/></w:sectPr>'
D = prose("d", 1)


def between(*blocks, numbering=LISTS, styles=QUOTE):
    return body(
        paragraph(A, numbered(0)),
        *blocks,
        paragraph(C, numbered(0)),
        f'<w:bookmarkStart w:id="9" w:name="a"/>{run("clause 4")}<w:bookmarkEnd w:id="9"/>',
        PORTRAIT,
        numbering=numbering,
        styles=styles,
    )


def sentence(middle):
    return run("The Supplier bears ") + (middle if middle.startswith("<") else run(middle)) + run(" in every case.")


def link(address):
    return sentence(field(f'HYPERLINK "https://{address}.example"', "these costs"))


def ticked(state):
    box = f'"begin"><w:ffData><w:checkBox><w:sizeAuto/><w:default w:val="{state}"/></w:checkBox></w:ffData></w:fldChar>'
    return sentence(field("FORMCHECKBOX").replace('"begin"/>', box))


def grid(*row):
    return table(["Item", "A", "B"], "".join(row)).replace(
        "<w:tbl>", "<w:tbl><w:tblPr/><w:tblGrid>" + '<w:gridCol w:w="2000"/>' * 3 + "</w:tblGrid>"
    )


# Each has two versions, which are tried both ways.
KINDS = {
    "number": ([paragraph(B, numbered(0))], [B]),
    "level": ([paragraph(B, numbered(1))], [paragraph(B, numbered(0))]),
    "style": ([paragraph(B, '<w:pStyle w:val="Quote"/>')], [B]),
    "indent": ([paragraph(B, '<w:ind w:left="1440"/>')], [B]),
    "emphasis": ([sentence(run("no loss", "<w:b/>"))], [sentence("no loss")]),
    "joined item": ([paragraph(B, numbered(0)), paragraph(D, numbered(1))], [paragraph(f"{B} {D}", numbered(0))]),
    "empty item": ([paragraph("", numbered(0))], []),
    "section": ([paragraph(B, LANDSCAPE)], []),
    "section break": ([paragraph(B, LANDSCAPE)], [B]),
    "merged cells": (
        [grid(cell("Desk"), cell("Free", '<w:gridSpan w:val="2"/>'))],
        [grid(cell("Desk"), cell("Free"), cell("5"))],
    ),
    "field": ([sentence(field("REF a", "clause 4"))], [sentence("nothing")]),
    "short field": (
        [sentence(f'<w:fldSimple w:instr="REF a">{run("clause 4")}</w:fldSimple>')],
        [sentence("clause 4")],
    ),
    "link": ([sentence(f'<w:hyperlink w:anchor="a">{run("these costs")}</w:hyperlink>')], [sentence("these costs")]),
    "target of a link": ([link("a")], [link("b")]),
    "tick in a form": ([ticked("1")], [ticked("0")]),
    "control": ([sentence(control(run("all costs")))], [sentence("nothing")]),
    "tags of a control": ([sentence(control(run("all costs"), "<w:text/>"))], [sentence("all costs")]),
    "control of paragraphs": ([control(paragraph(B) + paragraph(D))], []),
}


# What version 7.4 gets wrong, however the change is spelt.
BEYOND_LIBREOFFICE = {
    **dict.fromkeys([("level", "goes"), ("joined item", "goes")], ("paragraphs",)),  # it restores the first level
    **dict.fromkeys(["section", "section break"], ("pages",)),
    **dict.fromkeys(["link", "target of a link"], ("links", "targets")),
    **dict.fromkeys(["control", "tags of a control"], ("controls",)),
    "control of paragraphs": ("controls", "paragraphs", "words"),
    "tick in a form": ("paragraphs",),
}


def make_up(data):
    """Each paragraph with its number, its indent and what is bold or italic; then what stands around the words."""
    root, blocks = part(data), read_docx(data).blocks
    codes = " ".join(own.get(W + "instr") or own.text or "" for own in root.iter(W + "instrText", W + "fldSimple"))
    return {
        "words": paragraphs(data),
        "paragraphs": [(" ".join(own.text.split()), round(own.indent or 0)) for own in blocks if own.text],
        "emphasis": "".join(
            run.text for own in blocks for run in own.runs if run.style.bold or run.style.italic
        ).split(),
        "targets": [inset.text.rstrip("/>") for own in blocks for inset in own.insets],
        "fields": codes.split().count("REF"),
        "links": codes.split().count("HYPERLINK")
        + len([own for own in root.iter(W + "hyperlink") if "".join(own.itertext())]),
        "pages": [own.get(W + "orient", "portrait") for own in root.iter(W + "pgSz")],
        "cells": [len(row.findall(W + "tc")) for row in root.iter(W + "tr")],
        "controls": len(list(root.iter(W + "sdt"))),
    }


def settled(data, action):
    action(package := EditablePackage(data))
    return package.save()


def both_ways(kind):
    old, new = (between(*blocks) for blocks in KINDS[kind])
    return [(old, new), (new, old)]


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_comes_back(folder, kind):
    for old, new in both_ways(kind):
        data = checked(folder, old, new)
        assert make_up(old) != make_up(new) and part(data).find(f".//{W}commentReference") is None
        assert [make_up(settled(data, action)) for action in (reject, accept)] == [make_up(old), make_up(new)]


def test_libreoffice_accepts_and_rejects_each_kind(folder):
    pairs = {(kind, way): pair for kind in KINDS for way, pair in zip(("goes", "comes"), both_ways(kind), strict=True)}
    files = [checked(folder, *pair) for pair in pairs.values()]
    theirs = deleted("ten") + inserted("five")
    files.append(redline(folder, between(sentence(theirs)), between(sentence(deleted("ten") + run("seven")))))
    pairs["pending", "comes"] = between(sentence("ten")), between(sentence("seven"))
    for (case, (old, new)), results in zip(pairs.items(), settled_by_libreoffice(folder, files), strict=True):
        for wanted, found in zip(map(make_up, (new, old)), map(make_up, results), strict=True):
            differing = {key for key in wanted if wanted[key] != found[key]}
            assert differing.issubset(BEYOND_LIBREOFFICE.get(case, BEYOND_LIBREOFFICE.get(case[0], ()))), case


@pytest.mark.parametrize("kind", ["number", "level", "style", "indent", "emphasis", "tags of a control"])
def test_no_word_is_marked_for_its_form(folder, kind):
    assert [tracked(checked(folder, *pair), "ins", "del") for pair in both_ways(kind)] == [[], []]


@pytest.mark.parametrize(
    ("kind", "broken", "aspect"),
    [
        ("level", "export.word.restyling.Restyler.track_paragraphs", "numbers"),
        ("indent", "export.word.restyling.Restyler.track_paragraphs", "styles and indents"),
        ("emphasis", "export.word.restyling.Restyler._run_differs", "emphasis"),
        ("tags of a control", "wordml.reviser.Reviser.mark_control", "fields, links, controls and pictures"),
    ],
)
def test_a_file_that_would_not_come_back_is_refused(folder, monkeypatch, kind, broken, aspect):
    monkeypatch.setattr(f"gitdiff_sections.{broken}", lambda *_: None)
    for name, data in zip(("old.docx", "new.docx"), both_ways(kind)[1], strict=True):
        folder.write(name, data)
    said = folder.tool("compare", "old.docx", "new.docx", "--format", "docx", "-o", "r.docx", status=2)
    assert f"rejecting its changes would not give the old {aspect} in" in said


def test_a_list_whose_id_means_another_in_the_new_file_is_copied(folder):
    letters, figures = level(0, "lowerLetter", "(%1)"), level(0, "decimal", "%1.")
    old = body(
        paragraph(A, numbered(0, 1)),
        paragraph(B, numbered(0, 2)),
        C,
        numbering=list_of(1, letters) + list_of(2, figures),
    )
    data = checked(folder, old, body(paragraph(B, numbered(0, 1)), C, numbering=list_of(1, figures)))
    assert make_up(settled(data, reject)) == make_up(old)
    assert part(data).find(f".//{W}pPrChange") is None


def test_a_list_that_is_counted_otherwise_is_tracked(folder):
    old, new = between(), between(numbering=list_of(1, level(0, "upperRoman", "%1.", start=4)))
    data = checked(folder, old, new)
    assert [make_up(settled(data, action)) for action in (reject, accept)] == [make_up(old), make_up(new)]


def test_a_style_comes_back_if_it_is_gone_or_was_changed(folder):
    old = between(quote := paragraph(B, '<w:pStyle w:val="Quote"/>'))
    for new in (between(styles=""), between(quote, styles=QUOTE.replace("<w:i/>", ""))):
        assert make_up(settled(checked(folder, old, new), reject)) == make_up(old)


def test_another_template_is_not_marked_but_a_number_and_an_emphasis_are(folder):
    def version(font, stress, depth):
        type_ = f'<w:rFonts w:ascii="{font}"/>'
        texts = [paragraph(run(prose(n, 1), type_), f'<w:spacing w:after="{len(font)}0"/>') for n in range(5)]
        return body(
            *texts,
            paragraph(run(A, type_), numbered(depth)),
            run("Not ", type_ + stress) + run(B, type_),
            numbering=LISTS,
        )

    data = checked(folder, version("Arial", "<w:b/>", 0), version("Georgia", "", 1))
    assert [
        "".join(own.getparent().getparent().itertext()) for own in part(data).iter(W + "pPrChange", W + "rPrChange")
    ] == [A, "Not "]
    assert "only numbers and emphasis are tracked" in paragraphs(data, name="comments")[0]


def test_a_smaller_type_in_one_place_is_tracked(folder):
    data = checked(folder, between(sentence("no loss")), between(sentence(run("no loss", '<w:sz w:val="14"/>'))))
    assert ["".join(own.getparent().getparent().itertext()) for own in part(data).iter(W + "rPrChange")] == ["no loss"]


def test_the_settings_of_a_section_and_of_a_cell_are_tracked(folder):
    old, new = (
        body(grid(cell("Desk", shade), cell("1"), cell("2")), A, page)
        for shade, page in (("", PORTRAIT), ('<w:shd w:fill="FFFF00"/>', LANDSCAPE))
    )
    rejected = settled(checked(folder, old, new), reject)
    assert make_up(rejected) == make_up(old) and part(rejected).find(f".//{W}shd") is None


def test_a_deleted_section_keeps_its_header_and_a_new_one_takes_none_away(folder):
    own = '<w:sectPr><w:headerReference w:type="default" r:id="header"/></w:sectPr>'
    header = paragraph("Schedule of prices")
    rejected = settled(checked(folder, body(paragraph(A, own), B, header=header), body(B, "<w:sectPr/>")), reject)
    assert [item.text for item in read_docx(rejected).set_aside] == ["Schedule of prices"]

    old = body(A, B, header=header)
    new = EditablePackage(body(paragraph(A, own), B, header=header))
    new.edit(new.main)[0][-1].clear()
    assert [item.text for item in read_docx(settled(checked(folder, old, new.save()), reject)).set_aside] == [
        "Schedule of prices"
    ]


def test_a_deleted_reference_gets_its_bookmark_back(folder):
    target = f'<w:bookmarkStart w:id="1" w:name="_Ref1"/>{run(B)}<w:bookmarkEnd w:id="1"/>'
    data = checked(folder, between(target, sentence(field("REF _Ref1 \\r", "2"))), between())
    assert [own.get(W + "name") for own in part(data).iter(W + "bookmarkStart")] == ["_Ref1", "a"]


def test_what_word_refreshes_is_not_marked(folder):
    def version(number):
        titles = ["1. Fees", "2. Term", "3. Law"]
        page = "<w:r><w:tab/></w:r>" + field(f"PAGEREF _Toc{number}", str(number - 2))
        entries = [f'<w:hyperlink w:anchor="_Toc{number}">{run(title)}{page}</w:hyperlink>' for title in titles]
        opening, closing = field("TOC", "@").split(run("@"))
        entries = [opening + entries[0], *entries[1:], closing]
        header = paragraph(run("Page ") + field("PAGE", str(number)))
        return body(*entries, titles[0], A, titles[1], B, titles[2], f"Pay in {number} days.", header=header)

    data = redline(folder, version(3), version(4))
    assert (tracked(data, "del", "ins"), tracked(data, "del", "ins", name="header")) == (["3", "4"], [])


def test_a_deleted_chart_comes_along(folder):
    chart = '<w:r><w:drawing><c:chart xmlns:c="urn:c" r:id="chart"/></w:drawing></w:r>'
    data = checked(folder, body(A, chart, B, chart="<chartSpace>Sales</chartSpace>"), body(A, B))
    assert b"Sales" in zipfile.ZipFile(io.BytesIO(data)).read("word/chart.xml")


@pytest.mark.parametrize("seed", range(12))
def test_random_edits_of_every_kind_over_two_rounds(folder, seed):
    rng = random.Random(seed)
    first = between(*(block for blocks, _ in KINDS.values() for block in (*blocks, prose(rng.random(), 2))))
    second = edited(first, rng, 12)
    theirs = redline(folder, first, second, "--author", "Them")
    assert [make_up(settled(theirs, action)) for action in (reject, accept)] == [make_up(first), make_up(second)]

    third = edited(theirs, rng, 8)
    ours = EditablePackage(redline(folder, theirs, third, "--author", "Us"))
    assert make_up(settled(ours.save(), accept)) == make_up(settled(third, accept))
    settle(ours, lambda revision: False if revision.get(W + "author") == "Us" else None)
    assert make_up(settled(ours.save(), accept)) == make_up(second)


def test_another_spelling_of_a_setting_is_not_marked(folder):
    spellings = (
        '<w:b/><w:color w:val="1F3864" w:themeColor="accent1"/><w:lang w:val="en-GB"/>',
        '<w:b w:val="true"/><w:i w:val="0"/><w:color w:val="1f3864"/><w:shd w:val="clear" w:fill="FFFFFF"/>',
    )
    data = checked(folder, *(between(sentence(run("no loss", own))) for own in spellings))
    assert part(data).find(f".//{W}rPrChange") is None
