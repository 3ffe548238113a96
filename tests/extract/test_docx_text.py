"""The text of a Word file as Word prints it, and against the PDF that was made of it."""

import io
import zipfile

import docx
import pymupdf
import pytest

import gitdiff_sections
from gitdiff_sections import FileStatus
from gitdiff_sections.extract import extract
from gitdiff_sections.extract.symbols import symbol_table
from tests.pictures import chart, png
from tests.samples.drawing import draw
from tests.word_files import W, cell, field, level, list_of, numbered, package, paragraph, run, table

TAB = "<w:r><w:tab/></w:r>"
SENTENCE = "The Customer pays monthly."


def blocks(body):
    return extract(package(body), "a.docx").blocks


def printed(body):
    return [block.text for block in blocks(body)]


def places(body):
    return {b.text: (b.cell.row, b.cell.column, b.cell.rows, b.cell.columns) for b in blocks(body) if b.text}


@pytest.fixture
def compare(tmp_path):
    def compare(old, new):
        paths = []
        for name, data in (("old", old), ("new", new)):
            paths.append(tmp_path / (name + (".pdf" if data.startswith(b"%PDF") else ".docx")))
            paths[-1].write_bytes(data)
        return gitdiff_sections.compare(*paths)

    return compare


@pytest.mark.parametrize(
    "merged",
    [
        cell("Price", '<w:gridSpan w:val="2"/>'),
        cell("Price", '<w:hMerge w:val="restart"/>') + cell("unseen", "<w:hMerge/>"),
    ],
    ids=["gridSpan", "hMerge"],
)
def test_cells_merged_across(merged):
    assert places(table(merged + cell("Notes"))) == {"Price": (0, 0, 1, 2), "Notes": (0, 2, 1, 1)}


def test_cells_merged_down():
    start, rest = cell("Europe", '<w:vMerge w:val="restart"/>'), cell("unseen", "<w:vMerge/>")
    assert places(table(start + cell("Paris"), rest + cell("Rome"), ["Asia", "Seoul"])) == {
        "Europe": (0, 0, 2, 1),
        "Paris": (0, 1, 1, 1),
        "Rome": (1, 1, 1, 1),
        "Asia": (2, 0, 1, 1),
        "Seoul": (2, 1, 1, 1),
    }


@pytest.mark.parametrize("merge", ["<w:vMerge/>", "<w:hMerge/>"])
def test_a_cell_with_nothing_to_merge_into_is_shown(merge):
    assert printed(table(cell("Hosting", merge) + cell("100"))) == ["Hosting", "100"]


def test_a_row_may_start_in_a_later_column():
    late = '<w:trPr><w:gridBefore w:val="1"/></w:trPr>' + cell("200")
    assert places(table(["Hosting", "100"], late))["200"] == (1, 1, 1, 1)


def test_deleted_rows_and_cells_are_gone():
    deleted = "<w:trPr><w:del/></w:trPr>" + cell("Audit") + cell("50")
    body = table(deleted, cell("Hosting") + cell("100") + cell("old", "<w:cellDel/>"))
    assert places(body) == {"Hosting": (0, 0, 1, 1), "100": (0, 1, 1, 1)}


def test_a_declared_header_row():
    header = "<w:trPr><w:tblHeader/></w:trPr>" + cell("Service") + cell("Price")
    assert [b.cell.is_header for b in blocks(table(header, ["Hosting", "100"]))] == [True, True, False, False]


def test_a_table_of_one_column_is_a_frame():
    assert [block.cell for block in blocks(table(["Notice"], [SENTENCE]))] == [None, None]


def test_indenting_a_row_of_a_frame_makes_no_table():
    indented = '<w:trPr><w:gridBefore w:val="1"/></w:trPr>' + cell(SENTENCE)
    assert [block.cell for block in blocks(table(["Notice"], indented))] == [None, None]


def test_a_row_does_not_merge_into_the_end_of_the_one_before():
    assert "Support" in printed(table(["Hosting", "100"], cell("Support", "<w:hMerge/>") + cell("200")))


def test_a_frame_inside_a_cell_is_part_of_that_cell():
    found = places(table(["Hosting", table(["100"], ["a month"])]))
    assert found["100"] == found["a month"] == (0, 1, 1, 1)


def test_the_style_separator_makes_a_run_in_heading():
    heading = paragraph("Payment.", '<w:pStyle w:val="Heading2"/><w:rPr><w:vanish/><w:specVanish/></w:rPr>')
    assert [(b.text, b.level) for b in blocks(heading + paragraph(SENTENCE))] == [(f"Payment. {SENTENCE}", 2)]


@pytest.mark.parametrize("settings", ["<w:vanish/>", "<w:vanish/><w:specVanish/>"])
def test_a_run_in_heading_shows_its_own_number_and_not_that_of_its_text(settings):
    heading = paragraph("Payment.", f"{numbered(0)}<w:rPr>{settings}</w:rPr>")
    body = heading + paragraph(SENTENCE, numbered(0)) + paragraph(SENTENCE, numbered(0))
    found = extract(package(body, list_of(1, level(0, "decimal", "%1."))), "a.docx").blocks
    assert [block.text for block in found] == [f"1. Payment. {SENTENCE}", f"3. {SENTENCE}"]


def test_an_empty_hidden_heading_makes_no_heading_of_the_next_paragraph():
    heading = paragraph("", '<w:pStyle w:val="Heading2"/><w:rPr><w:vanish/></w:rPr>')
    assert [(b.text, b.level) for b in blocks(heading + paragraph(SENTENCE))] == [(SENTENCE, None)]


def test_a_dropped_capital_starts_its_word():
    initial = paragraph("T", '<w:framePr w:dropCap="drop" w:lines="3"/>')
    assert printed(initial + paragraph(SENTENCE[1:])) == [SENTENCE]


def test_a_frame_with_no_dropped_capital_is_a_paragraph():
    assert printed(paragraph("A", '<w:framePr w:dropCap="none"/>') + paragraph(SENTENCE)) == ["A", SENTENCE]


def test_capitals_are_read_as_shown():
    assert printed(paragraph(run("No warranty", "<w:caps/>"))) == ["NO WARRANTY"]


@pytest.mark.parametrize(("setting", "status"), [("<w:smallCaps/>", FileStatus.SAME_TEXT), ("", FileStatus.MODIFIED)])
def test_small_capitals_equal_the_capitals_of_a_pdf(compare, setting, status):
    word = package(paragraph(run("The ") + run("Customer", setting) + run(" pays monthly.")))
    assert compare(word, draw("The CUSTOMER pays monthly.")).status is status


@pytest.mark.parametrize(
    ("leader", "expected"),
    [("dot", "1. Name ..... Date"), ("underscore", "1. Name _____ Date"), ("none", "1. Name Date")],
)
def test_the_last_tab_prints_its_leader(leader, expected):
    stops = f'<w:tabs><w:tab w:val="right" w:leader="{leader}" w:pos="9000"/></w:tabs>'
    assert printed(paragraph(run("1.") + TAB + run("Name") + TAB + run("Date"), stops)) == [expected]


def test_special_hyphens_and_raised_figures():
    content = "<w:r><w:t>non</w:t><w:noBreakHyphen/><w:t>ex</w:t><w:softHyphen/><w:t>clusive m</w:t></w:r>"
    assert printed(paragraph(content + run("2", '<w:vertAlign w:val="superscript"/>'))) == ["non-exclusive m²"]


def test_a_deleted_paragraph_mark_joins_two_paragraphs():
    assert printed(paragraph("The Customer ", "<w:rPr><w:del/></w:rPr>") + paragraph("pays monthly.")) == [SENTENCE]


def test_word_art_is_text():
    art = '<w:r><w:pict><v:textpath xmlns:v="urn:schemas-microsoft-com:vml" string="DRAFT"/></w:pict></w:r>'
    assert printed(paragraph(art)) == ["DRAFT"]


def test_the_entries_of_a_contents_field_are_known():
    begin, _, end = field("TOC", "ENTRIES").partition(run("ENTRIES"))
    body = paragraph(begin + run("Scope ") + field("PAGEREF _Toc1", "2")) + paragraph(run("Fees 3") + end)
    found = blocks(body + paragraph(run("See page ") + field("PAGEREF _Ref1", "2")))
    assert [block.in_contents for block in found] == [True, True, False]


def test_a_contents_field_may_begin_and_end_in_any_paragraph():
    begin, _, end = field("TOC", "ENTRIES").partition(run("ENTRIES"))
    body = paragraph(field("TOC", "Table 1 6")) + paragraph(begin + run("Scope 2")) + paragraph(end + run("Scope"))
    assert [block.in_contents for block in blocks(body)] == [True, True, False]


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        ('<w:checkBox><w:default w:val="0"/></w:checkBox>', "☐"),
        ('<w:checkBox><w:default w:val="0"/><w:checked/></w:checkBox>', "☒"),
        ('<w:checkBox><w:default w:val="1"/></w:checkBox>', "☒"),
        ('<w:ddList><w:result w:val="1"/><w:listEntry w:val="Basic"/><w:listEntry w:val="Gold"/></w:ddList>', "Gold"),
    ],
)
def test_a_form_field_shows_its_choice(data, expected):
    form = field("FORMFIELD").replace('"begin"/>', f'"begin"><w:ffData>{data}</w:ffData></w:fldChar>')
    assert printed(paragraph(run("Plan: ") + form)) == [f"Plan: {expected}"]


@pytest.mark.parametrize(
    ("font", "code", "expected"),
    [
        ("Symbol", "F06D", "μ"),
        ("Symbol", "F0A3", "≤"),
        ("Symbol", "F0B1", "±"),
        ("Symbol", "00B3", "≥"),
        ("Symbol", "F0E5", "∑"),
        ("Wingdings", "F0A8", "☐"),
        ("Wingdings", "F0FC", "✓"),
        ("Wingdings", "F0FE", "☑"),
        ("Wingdings 2", "F052", "☑"),
        ("Wingdings 2", "F0A3", "☐"),
        ("Arial", "00A3", "£"),
    ],
)
def test_symbols_are_read_as_drawn(font, code, expected):
    inserted = f'<w:r><w:sym w:font="{font}" w:char="{code}"/></w:r>'
    typed = run(chr(int(code, 16)), f'<w:rFonts w:ascii="{font}"/>')
    assert printed(paragraph(inserted) + paragraph(typed)) == [expected, expected]


def test_a_minus_in_symbol_is_no_bullet(compare):
    minus = '<w:r><w:sym w:font="Symbol" w:char="F02D"/></w:r>'
    old, new = (package(paragraph(sign + run("5 degrees is the limit."))) for sign in (minus, ""))
    assert compare(old, new).status is FileStatus.MODIFIED


@pytest.mark.parametrize("code", ["D800", "nonsense"])
def test_a_symbol_with_no_valid_code_is_unknown(code):
    assert printed(paragraph(f'<w:r><w:sym w:font="Symbol" w:char="{code}"/></w:r>')) == ["\ufffd"]


@pytest.mark.parametrize(
    ("font", "text", "expected"),
    [("ABCDEF+SymbolMT", "\uf0b4", "×"), ("Symbol", "×", "×"), ("Wingdings-Regular", "þ", "☑")],
)
def test_a_pdf_has_mapped_the_plain_codes_of_symbol_already(font, text, expected):
    assert text.translate(symbol_table(font, is_pdf=True)) == expected


def test_a_font_that_only_has_symbol_in_its_name_is_not_mapped():
    assert symbol_table("Segoe UI Symbol") is None


@pytest.mark.parametrize("name", ["a.docm", "a.dotx", "a.dotm", "A.DOCX"])
def test_other_endings_of_word_files(name):
    assert [block.text for block in extract(package(paragraph(SENTENCE)), name).blocks] == [SENTENCE]


def linked(address):
    link = field(f'HYPERLINK "{address}"', "monthly")
    return package(paragraph(run("The Customer pays ") + link + run(".")))


def illustrated(picture):
    file, saved = docx.Document(), io.BytesIO()
    file.add_paragraph(SENTENCE).add_run().add_picture(io.BytesIO(picture))
    file.save(saved)
    return saved.getvalue()


def pdf(address=None, picture=None, comment=None):
    with pymupdf.open(stream=draw(SENTENCE)) as file:
        page = file[0]
        if address:
            page.insert_link({"kind": pymupdf.LINK_URI, "from": pymupdf.Rect(160, 113, 200, 125), "uri": address})
        if picture:
            page.insert_image((72, 200, 272, 300), stream=picture)
        if comment:
            page.add_text_annot((300, 115), comment)
        return file.tobytes()


def test_a_link_that_the_pdf_does_not_carry_is_only_mentioned(compare):
    comparison = compare(linked("https://example.com/a"), pdf())
    assert comparison.status is FileStatus.SAME_TEXT
    assert comparison.notes == ("The old version has 1 link that the PDF does not carry.",)


@pytest.mark.parametrize(("page", "status"), [("a", FileStatus.SAME_TEXT), ("b", FileStatus.MODIFIED)])
def test_links_that_the_pdf_carries_are_compared(compare, page, status):
    comparison = compare(linked("https://example.com/a"), pdf(f"https://example.com/{page}"))
    assert (comparison.status, comparison.notes) == (status, ())


def test_a_link_within_the_document_is_not_even_mentioned(compare):
    comparison = compare(linked("#fees"), pdf())
    assert (comparison.status, comparison.notes) == (FileStatus.SAME_TEXT, ())


def test_hidden_text_is_only_mentioned_against_a_pdf(compare):
    comparison = compare(pdf(), package(paragraph(run(SENTENCE) + run(" Ask Legal.", "<w:vanish/>"))))
    assert comparison.status is FileStatus.SAME_TEXT
    assert comparison.notes == ("The new version has 1 hidden passage that the PDF does not carry.",)


def test_a_comment_that_the_pdf_adds_is_a_change(compare):
    assert compare(package(paragraph(SENTENCE)), pdf(comment="Not agreed")).status is FileStatus.MODIFIED


def test_a_picture_that_was_stored_anew_is_the_same(compare):
    comparison = compare(illustrated(chart(1, dpi=288).tobytes("png")), pdf(picture=chart(1, dpi=288).tobytes("jpg")))
    assert comparison.status is FileStatus.SAME_TEXT
    assert comparison.notes == ("The new version has 1 picture saved again, with no visible difference.",)


def test_another_picture_in_the_pdf_is_a_change(compare):
    assert compare(illustrated(png(1)), pdf(picture=png(2))).status is FileStatus.MODIFIED


def test_an_emoji_is_read():
    emoji = '<w:r><AlternateContent><Choice><symEx char="1F44D"/></Choice></AlternateContent></w:r>'
    assert printed(paragraph(run("Insured ") + emoji)) == ["Insured 👍"]


def test_capitals_do_not_count_in_the_name_of_a_part(compare):
    data, renamed = package(paragraph(SENTENCE), header=paragraph("Draft")), io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(renamed, "w") as target:
        for name in source.namelist():
            target.writestr(name.upper(), source.read(name))
    assert compare(data, renamed.getvalue()).status is FileStatus.SAME_TEXT


@pytest.mark.parametrize(("ignorable", "status"), [("x", FileStatus.SAME_TEXT), ("", FileStatus.MODIFIED)])
def test_another_programs_ids_are_no_change_if_word_ignores_them(compare, ignorable, status):
    def with_id(value):
        notes = f'<w:footnotes {W} xmlns:x="urn:x" Ignorable="{ignorable}"><w:footnote x:key="{value}"/></w:footnotes>'
        return package(paragraph(SENTENCE), footnotes=notes)

    assert compare(with_id(1), with_id(2)).status is status


def test_a_running_head_shows_the_first_heading_whatever_is_stored():
    body = "".join(paragraph(title, '<w:pStyle w:val="Heading1"/>') for title in ("Fees", "Term"))
    header = paragraph(run("Lease: ") + field('STYLEREF "Heading 1"', "Term"))
    assert [item.value for item in extract(package(body, header=header), "a.docx").set_aside] == ["Lease: Fees"]


def test_each_section_numbers_its_own_notes():
    def section(note, settings=""):
        mark = f'<w:r><w:footnoteReference w:id="{note}"/></w:r>'
        return paragraph(run("Fee") + mark, f"<w:sectPr><w:footnotePr>{settings}</w:footnotePr></w:sectPr>")

    notes = "".join(f'<w:footnote w:id="{note}">{paragraph("Net")}</w:footnote>' for note in range(3))
    body = section(0) + section(1, '<w:numRestart w:val="eachSect"/>') + section(2, '<w:numFmt w:val="chicago"/>')
    read = extract(package(body, footnotes=f"<w:footnotes {W}>{notes}</w:footnotes>"), "a.docx")
    assert [block.text for block in read.blocks if not block.is_note] == ["Fee¹", "Fee¹", "Fee‡"]


def test_comments_that_word_prints_in_the_margin_are_comments():
    def printed_with(*beside):
        with pymupdf.open() as file:
            page = file.new_page()
            page.draw_rect((410, 110, 586, 730), color=None, fill=(0.949,) * 3)
            page.insert_text((60, 135), "Lease, third draft", fontsize=6)
            page.insert_text((60, 200), [SENTENCE, "It pays by transfer, to the account on the invoice."], fontsize=8)
            page.insert_text((435, 200), beside, fontsize=6)
            return extract(file.tobytes(), "a.pdf")

    read = printed_with("Kommentiert [AB1]: Ask for", "weekly.", "Kommentiert [C2R1]: No.")
    insets = [(inset.text, inset.private, inset.author) for block in read.blocks for inset in block.insets]
    assert insets == [("[comment: Ask for weekly.]", "comment", "AB"), ("[comment: No.]", "comment", "C")]
    assert [item.text for item in read.set_aside] == ["Lease, third draft"]
    assert not any("weekly" in block.text for block in read.blocks)
    assert any("weekly" in block.text for block in printed_with("Note: we bill", "weekly.").blocks)


def test_several_raised_marks_are_read_as_in_print(compare):
    marks = "".join(run(mark, '<w:vertAlign w:val="superscript"/>') for mark in "1,2")
    assert compare(package(paragraph(run(SENTENCE) + marks)), draw(f"{SENTENCE}^1,2^")).status is FileStatus.SAME_TEXT


def test_type_that_is_thickened_by_an_outline_is_bold():
    with pymupdf.open() as file:
        page = file.new_page()
        page.insert_text((72, 200), "Fees", render_mode=2)
        page.insert_text((72, 230), SENTENCE)
        assert [block.style.bold for block in extract(file.tobytes(), "a.pdf").blocks] == [True, False]


def test_a_typed_o_before_a_tab_is_a_bullet():
    body = paragraph(run("o") + TAB + run("fire")) + paragraph("o prazo") + paragraph("only")
    assert printed(body) == ["fire", "o prazo", "only"]
