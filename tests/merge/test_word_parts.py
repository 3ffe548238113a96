"""Merging what a Word file holds besides its wording."""

import io
import zipfile

import docx
import pytest

from gitdiff_sections.extract.docx import read_docx
from tests.merge.word_merging import (
    APPEALS,
    BOATS,
    FEES,
    GUESTS,
    LATE,
    SAFETY,
    clean,
    commented,
    comments,
    footnotes,
    merged,
    noted,
    remarks,
    stressed,
    text_of,
)
from tests.pictures import png
from tests.redlines import W, body, control, paragraphs, part
from tests.word_files import contract, instance, level, list_of, numbered, paragraph, run, word_file

FIFTY, WEEK = FEES.replace("forty", "fifty"), LATE.replace("month", "week")


def both_ways(base, ours, theirs, **options):
    return clean(base, ours, theirs, **options), clean(base, theirs, ours, **options)


def members(data):
    archive = zipfile.ZipFile(io.BytesIO(data))
    return {name: archive.read(name) for name in archive.namelist()}


def settings(element):
    return [(own.tag[len(W) :], *own.attrib.values()) for own in element]


def edited(data, change):
    file, saved = docx.Document(io.BytesIO(data)), io.BytesIO()
    change(file)
    file.save(saved)
    return saved.getvalue()


def test_emphasis_joins_an_edit_of_the_same_sentence():
    for data in both_ways(body(FEES), body(run(FEES, "<w:b/>")), body(FIFTY)):
        assert stressed(data, "b") == FIFTY


def test_settings_of_one_paragraph_join_in_the_order_that_word_wants():
    ours, theirs = (
        '<w:spacing w:after="9"/><w:jc w:val="right"/>',
        '<w:keepNext/><w:spacing w:before="7"/><w:ind w:left="5"/>',
    )
    for data in both_ways(body(FEES), body(paragraph(FEES, ours)), body(paragraph(FEES, theirs))):
        found = settings(part(data).find(f".//{W}pPr"))
        assert [own[0] for own in found] == ["keepNext", "spacing", "ind", "jc"] and sorted(found[1][1:]) == ["7", "9"]


def test_two_values_of_one_setting_conflict():
    result = merged(body(FEES), *(body(paragraph(FEES, f'<w:jc w:val="{own}"/>')) for own in ("right", "center")))
    [(_, _, comment)] = remarks(result.content)
    assert result.conflicts and "jc is right for Ann and center for Ben" in comment


def style(style_id, name, look):
    return f'<w:style w:type="paragraph" w:styleId="{style_id}"><w:name w:val="{name}"/><w:rPr>{look}</w:rPr></w:style>'


def test_styles_are_known_by_their_names():
    base = body(FEES, LATE, styles=style("A", "Rule", ""))
    ours = body(FIFTY, LATE, styles=style("A", "Rule", "<w:i/>") + style("B", "Ours", ""))
    theirs = body(
        FEES,
        paragraph(LATE, '<w:pStyle w:val="B"/>'),
        styles=style("X", "Rule", "<w:b/>") + style("B", "Warning", "<w:caps/>"),
    )
    for data in both_ways(base, ours, theirs):
        styles = {own[0].get(W + "val"): own for own in part(data, "styles")}
        assert settings(styles["Rule"][1]) == [("b",), ("i",)] and settings(styles["Warning"][1]) == [("caps",)]
        assert part(data).find(f".//{W}pStyle").get(W + "val") == styles["Warning"].get(W + "styleId")
        assert len({own.get(W + "styleId") for own in styles.values()}) == len(styles)


def test_two_changes_of_one_style_conflict():
    files = (body(FEES, styles=style("A", "Rule", f'<w:sz w:val="{size}"/>')) for size in (20, 22, 24))
    assert [own.clause for own in merged(*files).conflicts] == ["the style “Rule”"]


def lines(data):
    return [own.text for own in read_docx(data).blocks]


def items(number, *texts):
    return [paragraph(own, numbered(0, number)) for own in texts]


def test_lists_are_known_by_their_paragraphs():
    digits, letters, numerals = (level(0, form, "%1.") for form in ("decimal", "lowerLetter", "upperRoman"))
    base = body(*items(1, FEES, LATE), BOATS, numbering=list_of(1, digits))
    ours = body(*items(2, APPEALS), *items(1, FEES, LATE), BOATS, numbering=list_of(1, digits) + list_of(2, numerals))
    theirs = body(
        *items(7, FEES, GUESTS, LATE), BOATS, *items(2, SAFETY), numbering=list_of(7, digits) + list_of(2, letters)
    )
    for data in both_ways(base, ours, theirs):
        assert lines(data) == [f"I. {APPEALS}", f"1. {FEES}", f"2. {GUESTS}", f"3. {LATE}", BOATS, f"a. {SAFETY}"]


def test_a_list_that_one_side_defines_anew_or_starts_again_does_so_in_the_result():
    digits, letters = (list_of(1, level(0, form, "%1.")) for form in ("decimal", "lowerLetter"))
    again = instance(2, 1, '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride>')
    base, ours = (body(*items(1, own, LATE, BOATS), numbering=digits) for own in (FEES, FIFTY))
    for data in both_ways(base, ours, body(*items(1, FEES, LATE), *items(2, BOATS), numbering=letters + again)):
        assert lines(data) == [f"a. {FIFTY}", f"b. {LATE}", f"a. {BOATS}"]


@pytest.mark.parametrize("track", [False, True])
def test_notes_come_from_either_side(track):
    base = body(noted(FEES), LATE, BOATS, footnotes=footnotes({1: "Juniors pay half of that."}))
    ours = body(noted(FIFTY), noted(LATE, 2), BOATS, footnotes=footnotes({1: "Juniors pay half of that.", 2: APPEALS}))
    theirs = body(noted(FEES), LATE, noted(BOATS, 2), footnotes=footnotes({1: "Juniors pay none of that.", 2: SAFETY}))
    for data in both_ways(base, ours, theirs, track=track):
        assert lines(data) == [
            f"{FIFTY}¹",
            "¹ Juniors pay none of that.",
            f"{LATE}²",
            f"² {APPEALS}",
            f"{BOATS}³",
            f"³ {SAFETY}",
        ]


def test_a_note_goes_with_its_mark_unless_the_other_side_changed_it():
    def rules(note, late=LATE):
        return body(noted(FEES) if note else FEES, late, footnotes=footnotes({1: note} if note else {}))

    assert not len(part(clean(rules(APPEALS), rules(APPEALS, WEEK), rules("")), "footnotes"))
    result = merged(rules(APPEALS), rules(""), rules(APPEALS.replace("next", "spring")))
    assert result.conflicts and "spring" in text_of(part(result.content, "footnotes"))


def test_the_first_note_brings_its_part():
    data = clean(body(FEES, LATE), body(FIFTY, LATE), body(FEES, noted(LATE), footnotes=footnotes({1: APPEALS})))
    assert lines(data) == [FIFTY, f"{LATE}¹", f"¹ {APPEALS}"]


def test_headers_join_by_paragraph():
    def rules(*texts):
        return body(FEES, header="".join(map(paragraph, texts)))

    base = rules("Rowing Club", "Draft of May")
    for data in both_ways(base, rules("Parish Rowing Club", "Draft of May"), rules("Rowing Club", "Draft of June")):
        assert paragraphs(data, name="header") == ["Parish Rowing Club", "Draft of June"]
    result = merged(base, rules("Rowing Club", "Draft of July"), rules("Rowing Club", "Final of May"))
    assert [own.clause for own in result.conflicts] == ["a header or a footer"]
    assert merged(base, *(rules("Rowing Club", "Draft of May", own) for own in ("Secret", "For all"))).conflicts


def test_pictures_footers_and_properties_come_from_theirs_and_the_rest_keeps_its_bytes():
    def change_ours(file):
        file.paragraphs[1].add_run(f" {FEES}")
        file.core_properties.title, file.core_properties.revision = "Rules", 7

    def change_theirs(file):
        file.paragraphs[3].add_run().add_picture(io.BytesIO(png(2)))
        file.sections[0].first_page_footer.paragraphs[0].text = "Confidential"
        file.sections[0].different_first_page_header_footer = file.settings.odd_and_even_pages_header_footer = True
        file.core_properties.subject, file.core_properties.revision = "Rowing", 9

    base = edited(word_file(finish=contract), lambda _: None)
    data = clean(base, edited(base, change_ours), edited(base, change_theirs))
    file, before, after = docx.Document(io.BytesIO(data)), members(base), members(data)
    assert (
        file.paragraphs[1].text.endswith(FEES)
        and file.sections[0].first_page_footer.paragraphs[0].text == "Confidential"
    )
    shown = [file.part.related_parts[own].blob for own in file.element.xpath("//a:blip/@r:embed")]
    assert shown == [png(2), png(1)] and file.settings.odd_and_even_pages_header_footer
    assert (file.core_properties.title, file.core_properties.subject) == ("Rules", "Rowing")
    changed = {name.rpartition("/")[2] for name in before if before[name] != after[name]}
    assert changed == {"document.xml", "document.xml.rels", "[Content_Types].xml", "core.xml", "settings.xml"}


def test_a_picture_that_is_removed_leaves_nothing_behind():
    base = word_file(finish=contract)
    ours = edited(base, lambda file: file.paragraphs[1].add_run(f" {FEES}"))
    theirs = edited(base, lambda file: file.element.body.remove(file.paragraphs[-1]._p))
    assert png(1) not in members(clean(base, ours, theirs)).values()


def test_two_sizes_of_one_picture_conflict():
    base = word_file(finish=contract)
    ours, theirs = (
        edited(base, lambda file, own=own: setattr(file.inline_shapes[0], "width", own)) for own in (9000, 18000)
    )
    assert "picture" in merged(base, ours, theirs).conflicts[0].reason


def test_stored_data_that_both_sides_changed_conflicts():
    files = (body(FEES, customXml=f"<deal><price>{own}</price></deal>") for own in (1, 2, 3))
    assert "price is 2 for Ann and 3 for Ben" in merged(*files).conflicts[0].reason


@pytest.mark.parametrize("track", [False, True])
def test_links_and_controls_come_from_either_side(track):
    link = f'<w:hyperlink w:anchor="top">{run(LATE)}</w:hyperlink>'
    for data in both_ways(body(FEES, LATE), body(control(run(FEES)), LATE), body(FIFTY, link), track=track):
        assert paragraphs(data) == [FIFTY, LATE] and "fifty" in text_of(part(data).find(f".//{W}sdt"))
        assert b'anchor="top"' in members(data)["word/document.xml"] or "top" in part(data).findtext(f".//{W}instrText")


def test_comments_of_both_sides_are_kept_once_and_one_that_a_side_deleted_goes():
    old, stale = ("Eve", "Too high?"), ("Eve", "Which register?")
    base = body(commented(FEES, 1), LATE, commented(BOATS, 2), comments=comments(old, stale))
    ours = body(
        commented(FEES, 1), commented(LATE, 3), commented(BOATS, 2), comments=comments(old, stale, ("Ann", "Harsh"))
    )
    theirs = body(commented(FIFTY, 2, 1), LATE, BOATS, comments=comments(("Ben", "Raised"), old))
    for data in both_ways(base, ours, theirs):
        assert remarks(data) == [(FIFTY, *old), (FIFTY, "Ben", "Raised"), (LATE, "Ann", "Harsh")]
    assert (BOATS, *stale) in remarks(clean(base, ours, theirs, track=True))


def test_a_comment_on_what_the_other_side_removed_is_kept():
    theirs = body(FEES, commented(LATE, 1), BOATS, comments=comments(("Ben", "Harsh")))
    result = merged(body(FEES, LATE, BOATS), body(FEES, BOATS), theirs)
    assert result.conflicts and (LATE, "Ben", "Harsh") in remarks(result.content)


def test_an_answer_stays_in_its_thread():
    question = "Eve", "Too high?"
    links = '<w15:commentEx w15:paraId="00000001" w15:done="1"/><w15:commentEx w15:paraId="00000002" w15:paraIdParent="00000001"/>'
    threads = (
        f'<w15:commentsEx xmlns:w15="http://schemas.microsoft.com/office/word/2012/wordml">{links}</w15:commentsEx>'
    )
    base = body(commented(FEES, 1), LATE, comments=comments(question))
    ours = body(commented(FEES, 1), commented(LATE, 2), comments=comments(question, ("Ann", "Harsh")))
    theirs = body(commented(FEES, 1, 2), LATE, comments=comments(question, ("Ben", "No")), commentsExtended=threads)
    for data in both_ways(base, ours, theirs):
        said = [own.text for block in read_docx(data).blocks for own in block.insets]
        assert said == ["[comment by Eve: Too high?]", "[reply by Ben: No]", "[comment by Ann: Harsh]"]
        assert members(data)["word/commentsExtended.xml"].count(b'done="1"') == 1


def test_stored_data_that_theirs_changed_comes_with_the_parts_that_it_refers_to():
    base = word_file()
    parts, saved = members(base), io.BytesIO()
    with zipfile.ZipFile(saved, "w") as theirs:
        for name, content in (parts | {"customXml/item1.xml": b"<price>2</price>"}).items():
            theirs.writestr(name, content)
    after = members(clean(base, edited(base, lambda file: file.add_paragraph(FEES)), saved.getvalue()))
    assert (
        after["customXml/item1.xml"] == b"<price>2</price>" and b"itemProps1" in after["customXml/_rels/item1.xml.rels"]
    )


def test_both_sides_may_put_a_paragraph_in_the_same_new_list():
    digits, letters = level(0, "decimal", "%1."), level(0, "lowerLetter", "%1.")
    base = body(*items(1, FEES, LATE, BOATS), numbering=list_of(1, digits))
    ours, theirs = (
        body(*items(1, fees, LATE), *items(number, BOATS), numbering=list_of(1, digits) + list_of(number, letters))
        for fees, number in ((FEES, 2), (FIFTY, 3))
    )
    assert lines(clean(base, ours, theirs)) == [f"1. {FIFTY}", f"2. {LATE}", f"a. {BOATS}"]
