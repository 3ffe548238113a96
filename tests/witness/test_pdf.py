"""What a PDF carries and draws besides its text."""

import pymupdf
import pytest

from gitdiff_sections.extract.pdf import drawn as drawing
from gitdiff_sections.extract.pdf import hidden
from tests.conftest import need
from tests.documents import CLAUSES, compared, document, drawn, pdf, prose, reworded, reworded_aside, rules, without
from tests.pdf_files import pages
from tests.pictures import png

OPTIONS = ["#1. Disputes", "Arbitration in London.", "Litigation in Paris.", "#2. Scope", CLAUSES["Scope"]]


def messages(result):
    return [finding.message for finding in result.findings]


def with_files(**files):
    return drawn(
        ["#1. Cover", "Open this in a viewer."],
        finish=lambda file: [file.embfile_add(n.replace("_", "."), d) for n, d in files.items()],
    )


def test_a_portfolios_documents_are_compared_as_documents():
    result = compared(with_files(msa_pdf=pdf()), with_files(msa_pdf=pdf(without("Audit"))))
    assert messages(result) == ["3 Audit was removed (17 words)"]
    assert [section.heading for section in result.old.sections][:3] == ["1 Cover", "Attachment msa.pdf", "1 Scope"]
    assert not result.old.faults


def test_an_attachment_that_cannot_be_read_blocks_only_if_it_changed():
    assert rules(compared(with_files(a_xlsx=b"\0a"), with_files(a_xlsx=b"\0b"))) == ["unreadable"]
    assert reworded(compared(with_files(a_xlsx=b"\0a", b_txt=b"Pay 5"), with_files(a_xlsx=b"\0a", b_txt=b"Pay 9"))) == [
        "-5",
        "+9",
    ]


def test_attachments_are_read_to_a_bounded_depth():
    def nested(depth, text):
        return with_files(a_pdf=nested(depth - 1, text)) if depth > 1 else with_files(a_txt=text)

    assert reworded(compared(nested(2, b"Pay 5"), nested(2, b"Pay 9"))) == ["-5", "+9"]
    assert rules(compared(nested(3, b"Pay 5"), nested(3, b"Pay 9"))) == ["unreadable"]


@pytest.mark.parametrize(
    ("key", "pattern"), [("AF", "[{}]"), ("Names", "<</EmbeddedFiles<</Kids[<</Limits[(a)(a)]/Names[(a){}]>>]>>>>")]
)
def test_an_attachment_is_found_wherever_it_is_listed(key, pattern):
    def listed(text):
        def finish(file):
            file.update_object(xref := file.get_new_xref(), "<<>>")
            file.update_stream(xref, text)
            file.xref_set_key(file.pdf_catalog(), key, pattern.format(f"<</F(a.txt)/EF<</F {xref} 0 R>>>>"))

        return drawn(OPTIONS, finish=finish)

    assert reworded(compared(listed(b"Pay 5"), listed(b"Pay 9"))) == ["-5", "+9"]


def test_an_attachment_that_stands_outside_the_file_is_only_named():
    def finish(file):
        file.xref_set_key(file[0].add_file_annot((300, 300), b"x", "a.txt").xref, "FS", "(external.txt)")

    assert [trace.what for trace in document(drawn(OPTIONS, finish=finish)).traces] == ["the attachment external.txt"]


def test_what_an_edit_explains_is_not_reported_and_plain_pages_are_not_drawn(monkeypatch):
    monkeypatch.setattr(drawing, "differences", None)
    assert reworded(compared(drawn(*pages(30)), drawn(*pages(10)))) == ["-30", "+10"]


def test_a_page_whose_words_stand_still_is_drawn():
    ruled = drawn(OPTIONS, finish=lambda file: file[0].draw_rect((60, 300, 300, 400)))
    assert messages(compared(drawn(OPTIONS), ruled)) == ["in 2 Scope, page 1 looks different here"]
    assert rules(compared(with_files(a_pdf=drawn(OPTIONS)), with_files(a_pdf=ruled))) == ["unexplained"]


def test_pages_that_look_different_at_one_place_are_named_together():
    bodies = [[f"#{n}. Part {n}", prose(n, 1, 8)] for n in (1, 2, 3, 4)]
    ruled = drawn(*bodies, finish=lambda file: [page.draw_line((72, 60), (500, 60), width=2) for page in file])
    assert messages(compared(drawn(*bodies), ruled)) == ["in 1 Part 1, pages 1–4 look different here"]


def test_underlining_and_saving_again_are_layout():
    underlined = drawn(OPTIONS, finish=lambda file: file[0].draw_line((72, 136.5), (120, 136.5), width=0.5))
    assert compared(drawn(OPTIONS), underlined).status == "same-text"
    with pymupdf.open(stream=underlined) as file:
        assert (
            compared(underlined, file.tobytes(garbage=4, clean=True, deflate=True, use_objstms=1)).status == "same-text"
        )


def test_a_page_that_shows_other_words_than_it_claims():
    def claiming_100(shown):
        def finish(file):
            xref = file[0].get_contents()[-1]
            code = b"\nBT /helv 10 Tf 72 600 Td /Span<</ActualText(100)>>BDC (%s) Tj EMC ET" % shown
            file.update_stream(xref, file.xref_stream(xref) + code)

        return drawn(OPTIONS, finish=finish)

    assert rules(compared(claiming_100(b"100"), claiming_100(b"250"))) == ["unexplained"]


def test_a_watermark_on_one_more_page():
    def void(*numbers):
        turn = pymupdf.Point(200, 500), pymupdf.Matrix(45)
        return drawn(
            *pages(), finish=lambda f: [f[n].insert_text(turn[0], "VOID", fontsize=60, morph=turn) for n in numbers]
        )

    assert reworded(compared(void(0), void(0, 1))) == ["+<a watermark: “VOID” on page 2>"]


def in_catalogue(key, value):
    return drawn(OPTIONS, finish=lambda file: file.xref_set_key(file.pdf_catalog(), key, value))


@pytest.mark.parametrize(
    ("key", "pattern", "rule"),
    [
        ("OpenAction", "<</S/JavaScript/JS({})>>", "unexplained"),
        ("Future", "({})", "unexplained"),
        ("AcroForm", "<</XFA({})>>", "unreadable"),
    ],
)
def test_other_carriers_are_hashed(key, pattern, rule):
    assert rules(compared(*(in_catalogue(key, pattern.format(text)) for text in "ab"))) == [rule]


def test_a_layer_that_is_switched_off():
    def layered(text):
        return drawn(OPTIONS, finish=lambda f: f[0].insert_text((72, 400), text, oc=f.add_ocg("Notes", on=False)))

    assert "a layer that is switched off changed" in messages(compared(layered("Pay 5"), layered("Pay 9")))[0]


def layered(view, printing, on=True, shift=0):
    def finish(file):
        layer = file.add_ocg("Terms", on=on)
        file.xref_set_key(layer, "Usage", f"<</View<</ViewState/{view}>>/Print<</PrintState/{printing}>>>>")
        file[0].insert_text((72, 160 + shift), "No refunds.", fontsize=10, oc=layer)

    return drawn([(72, 122 + 13 * at + 20 * (at > 2) + shift, text) for at, text in enumerate(OPTIONS)], finish=finish)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        (("OFF", "OFF"), ("OFF", "ON"), "a layer that is printed but not shown is new"),
        (("ON", "OFF", False), ("ON", "ON", False), "a layer that is printed but not shown is new"),
        (("ON", "ON"), ("ON", "OFF"), "a layer that is shown but not printed is new"),
    ],
)
def test_a_layer_counts_on_the_screen_and_on_paper(old, new, said):
    result = compared(layered(*old), layered(*new))
    assert messages(result)[0].startswith("in 1 Disputes") and said in messages(result)[0]
    assert "“No refunds.”" in reworded(result)[-1]
    assert compared(layered(*new), layered(*new, shift=30)).status == "same-text"


def test_a_field_that_is_no_longer_printed():
    def version(flags):
        def finish(file):
            widget = pymupdf.Widget()
            widget.field_type, widget.field_name, widget.field_value = pymupdf.PDF_WIDGET_TYPE_TEXT, "Fee", "500"
            widget.rect = pymupdf.Rect(72, 300, 200, 320)
            file.xref_set_key(file[0].add_widget(widget).xref, "F", flags)

        return drawn(OPTIONS, finish=finish)

    assert reworded(compared(version("4"), version("0"))) == ["+, not in print"]
    assert reworded(compared(version("4"), version("36"))) == ["+, only in print"]


@pytest.mark.parametrize("plain", ["", "Seen"])
def test_a_comment_is_read_from_its_rich_text_too(plain):
    def version(text):
        def finish(file):
            file.xref_set_key(file[0].add_text_annot((400, 130), plain).xref, "RC", f"(<body><p>{text}</p></body>)")

        return drawn(OPTIONS, finish=finish)

    assert reworded(compared(version("Fee &amp; cost"), version("Tax &amp; cost"))) == ["-Fee", "+Tax"]


def test_a_stamp_shows_its_words():
    def stamped(stamp):
        def finish(file):
            annotation = file[0].add_stamp_annot((300, 110, 450, 150), stamp)
            file.xref_set_key(annotation.xref, "Contents", "(Status)")

        return drawn(OPTIONS, finish=finish)

    assert reworded(compared(stamped(pymupdf.STAMP_Approved), stamped(pymupdf.STAMP_Expired))) == [
        "-APPROVED",
        "+EXPIRED",
    ]


@pytest.mark.parametrize("is_inherited", [False, True])
def test_a_list_field_shows_all_its_choices(is_inherited):
    def chosen(choices):
        def finish(file):
            widget = pymupdf.Widget()
            widget.field_type, widget.field_name = pymupdf.PDF_WIDGET_TYPE_LISTBOX, "Lands"
            widget.rect, widget.choice_values = pymupdf.Rect(72, 300, 200, 340), ["UK", "US", "FR"]
            xref = file[0].add_widget(widget).xref
            file.xref_set_key(xref, "V", "null" if is_inherited else choices)
            if is_inherited:
                file.update_object(parent := file.get_new_xref(), f"<</T(Form)/V{choices}/Kids[{xref} 0 R]>>")
                file.xref_set_key(xref, "Parent", f"{parent} 0 R")

        return drawn(OPTIONS, finish=finish)

    assert reworded(compared(chosen("[(UK)(US)]"), chosen("[(UK)(FR)]"))) == ["-US", "+FR"]


BOX = (60, 390, 250, 406)


def test_a_footer_that_is_hidden_is_gone_and_private():
    def version(colour):
        return drawn(*pages(), finish=lambda f: [page.insert_text((72, 810), "No refunds", color=colour) for page in f])

    assert reworded_aside(compared(version(0), version(1))) == ["+[hidden:", "+]"]
    assert [item.private for item in document(version(1)).set_aside] == ["hidden passage"] * 2


def inherit_resources(file):
    tree = int(file.xref_get_key(file[0].xref, "Parent")[1].split()[0])
    file.xref_set_key(tree, "Resources", file.xref_get_key(file[0].xref, "Resources")[1])
    file.xref_set_key(file[0].xref, "Resources", "null")


def test_a_page_is_drawn_if_only_what_it_inherits_differs():
    def version(colour):
        def finish(file):
            resources, xref = (
                int(file.xref_get_key(file[0].xref, "Resources")[1].split()[0]),
                file[0].get_contents()[-1],
            )
            ramp = f"<</FunctionType 2/Domain[0 1]/N 1/C0[{colour}]/C1[{colour}]>>"
            file.xref_set_key(
                resources, "Shading", f"<</S<</ShadingType 2/ColorSpace/DeviceGray/Coords[0 0 600 0]/Function{ramp}>>>>"
            )
            file.update_stream(xref, file.xref_stream(xref) + b" q 100 100 80 80 re W n /S sh Q")
            inherit_resources(file)

        return drawn(OPTIONS, finish=finish)

    assert rules(compared(version(1), version(0))) == ["unexplained"]


@pytest.mark.parametrize("is_inherited", [False, True])
def test_text_that_a_blend_mode_makes_vanish_is_hidden(is_inherited):
    def finish(file):
        resources, xref = int(file.xref_get_key(file[0].xref, "Resources")[1].split()[0]), file[0].get_contents()[-1]
        file.xref_set_key(resources, "ExtGState", "<</G<</BM/Screen>>>>")
        code = b" 1 g 0 0 300 420 re f 0 g /G gs BT /helv 10 Tf 72 400 Td (No refunds.) Tj ET"
        file.update_stream(xref, file.xref_stream(xref) + code)
        if is_inherited:
            inherit_resources(file)

    assert "[hidden: No refunds.]" in document(drawn(OPTIONS, finish=finish)).sections[-1].text


@pytest.mark.parametrize("angle", [0, 90, 180, 270])
def test_text_is_struck_out_whichever_way_it_runs(angle):
    def finish(file):
        start, turn = pymupdf.Point(300, 400), pymupdf.Matrix(-angle)
        file[0].insert_text(start, "Refunds are made in cash.", fontsize=10, rotate=angle)
        file[0].draw_line(start + pymupdf.Point(0, -3) * turn, start + pymupdf.Point(38, -3) * turn, width=0.5)

    assert document(drawn([], finish=finish)).sections[0].text == "[struck out: Refunds] are made in cash."


def plain_picture(shade):
    picture = pymupdf.Pixmap(pymupdf.csGRAY, (0, 0, 20, 20))
    picture.clear_with(shade)
    return picture


def test_text_on_a_picture_of_another_shade_is_seen():
    def finish(file):
        file[0].insert_image(BOX, pixmap=plain_picture(200), keep_proportion=False)
        write(file[0])

    assert "hidden" not in document(drawn(OPTIONS, finish=finish)).sections[-1].text


def test_the_words_of_a_page_are_fetched_only_for_a_picture_near_its_text(monkeypatch):
    def version(box):
        return drawn(OPTIONS, finish=lambda file: file[0].insert_image(box, pixmap=plain_picture(200)))

    asked = []
    monkeypatch.setattr(hidden, "words_without_ink", lambda _, areas: asked.extend(areas) or [])
    document(version((400, 700, 450, 750)))
    assert not asked
    document(version((72, 60, 172, 160)))
    assert asked == [(72, 60, 172, 160)]


def test_pictures_are_listed_once_for_the_pages_that_share_their_resources(monkeypatch):
    def finish(file):
        file[0].insert_image(BOX, pixmap=plain_picture(200))
        file.xref_set_key(file[1].xref, "Resources", file.xref_get_key(file[0].xref, "Resources")[1])

    content, listed = drawn(*pages(), finish=finish), []
    list_images = pymupdf.Document.get_page_images
    monkeypatch.setattr(
        pymupdf.Document,
        "get_page_images",
        lambda file, page, full: listed.append(page) or list_images(file, page, full),
    )
    assert [len(page.pictures) for page in document(content).layouts] == [1, 0]
    assert listed == [0]


def write(page, **options):
    page.insert_text((72, 400), "No refunds.", **options)


@pytest.mark.parametrize(
    "conceal",
    [
        lambda page: write(page, fontsize=2),
        lambda page: (write(page), page.draw_rect(BOX, fill=(0.2, 0.5, 1))),
        lambda page: (page.draw_rect(BOX, fill=(0, 0, 1)), write(page, color=(0, 0, 1))),
        lambda page: (write(page), page.insert_image((60, 380, 250, 420), stream=png(1), keep_proportion=False)),
        lambda page: (page.insert_image(BOX, pixmap=plain_picture(0), keep_proportion=False), write(page)),
    ],
    ids=["tiny", "under a coloured box", "in the colour of its ground", "under a picture", "black on black"],
)
def test_text_that_cannot_be_seen_is_hidden(conceal):
    assert "[hidden: No refunds.]" in document(drawn(OPTIONS, finish=lambda file: conceal(file[0]))).sections[-1].text


def scanned(days, stamp="", searchable=False):
    lines = [*pages(days)[0], *pages(days)[1]]
    with pymupdf.open(stream=drawn(lines)) as original, pymupdf.open() as file:
        page = file.new_page()
        page.insert_image(page.rect, pixmap=original[0].get_pixmap(dpi=200, colorspace=pymupdf.csGRAY))
        page.insert_textbox((72, 20, 520, 90), stamp, fontsize=9)
        for at, line in enumerate([*pages()[0], *pages()[1]] if searchable else ()):
            page.insert_text((72, 122 + 13 * at + 12 * (at // 2)), line.removeprefix("#"), fontsize=10, render_mode=3)
        return file.tobytes(deflate=True)


def test_a_scan_is_read_whatever_is_typed_on_it():
    need("tesseract")
    stamp = (
        "Certified copy. The office confirms that this copy agrees with the paper that is held in its archive today."
    )
    assert reworded(compared(scanned(90, stamp), scanned(10, stamp))) == ["-90", "+10"]


def test_a_searchable_scan_is_judged_by_its_image_too():
    result = compared(scanned(30, searchable=True), scanned(80, searchable=True))
    assert result.status == "modified" and not result.new.scans
