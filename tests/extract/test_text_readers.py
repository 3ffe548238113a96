import textwrap

import pytest

from tests.documents import CLAUSES, compared, document, headings, markdown, reworded, reworded_aside

PLAIN = "".join(f"{n}. {title}\n\n{body}\n\n" for n, (title, body) in enumerate(CLAUSES.items(), 1))
FRENCH = "## Article 1 – Généralités\n\nL’élève paie 30 € à la société « Œuvre » dès réception.\n"


def test_a_hash_in_a_code_fence_is_no_heading():
    assert headings("# One\n\n```\n# not one\n1. Nor This\n```\n\nTwo\n---\n\ntext\n") == ["One", "Two"]


def test_sections_know_their_lines_after_front_matter():
    sections = document("---\ntitle: T\n---\nIntro.\n\n# One\n\nText.\n").sections
    assert [(s.level, s.line, s.text) for s in sections] == [(0, None, "Intro."), (1, 6, "Text.")]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Pay within thirty days.", "Pay\nwithin   thirty\ndays."),
        ("Pay within thirty days.", "Pay **within** _thirty_ <b>days</b>."),
        ("- one\n- two", "* one\n* two"),
        ("1. one\n2. two", "1. one\n1. two"),
        ('The "final" offer isn\'t here.', "The “ﬁnal” oﬀer isn’t\u00a0he\u00adre\u2060."),
        ("See [terms](https://a.example).", "See [terms][t].\n\n[t]: https://a.example"),
        ("Café", "Cafe\u0301"),
        ("No price-fixing.", "No price-\nfixing."),
    ],
)
def test_layout_is_no_change(old, new):
    assert compared(f"# T\n\n{old}\n", f"# T\n\n{new}\n").status == "same-text"


@pytest.mark.parametrize(
    ("old", "new", "edits"),
    [
        ("[x](https://a.example)", "[x](https://b.example)", ["-<https://a.example>", "+<https://b.example>"]),
        ("[x](javascript:a)", "[x](javascript:b)", ["-<javascript:a>", "+<javascript:b>"]),
        ("Text <!-- ask legal -->", "Text <!-- ask sales -->", ["-legal", "+sales"]),
        ("<!--\nask legal\n-->", "<!--\nask sales\n-->", ["-legal", "+sales"]),
        ("![map](a.png)", "![map](b.png)", ["-<a.png>", "+<b.png>"]),
        ("Pay now.", "Pay <!-- now -->.", ["-now", "+<!-- now -->"]),
        ("Pay now.", "Pay ~~now~~.", ["-now", "+[struck out: now]"]),
        ("Pay <span>now</span>.", "Pay <span hidden>now</span>.", ["-now", "+<span hidden>", "+[hidden: now]"]),
        ("| a |\n|---|\n| 1 | 2 |", "| a |\n|---|\n| 1 | 3 |", ["-2", "+3"]),
        ("```\nrate = 1\n```", "```\nrate = 2\n```", ["-1", "+2"]),
        ("Up to 10² units.", "Up to 102 units.", ["-10²", "+102"]),
        ("A rate of 5 points.", "A rate of -5 points.", ["+-"]),
        ("Pay 1,000 now.", "Pay 1.000 now.", ["-1,000", "+1.000"]),
        ("The Services stop.", "The services stop.", ["-Services", "+services"]),
        ("Packing for shipment or sale.", "Packing for shipment, or sale.", ["+,"]),
        ("They are a part.", "They are apart.", ["-a part", "+apart"]),
        ("They re-sign it.", "They resign it.", ["-re-sign", "+resign"]),
        ("付款期限为三十日。", "付款期限为六十日。", ["-三", "+六"]),
    ],
)
def test_content_is_never_noise(old, new, edits):
    assert reworded(compared(f"# T\n\n{old}\n", f"# T\n\n{new}\n")) == edits


def test_a_link_target_is_not_counted_as_a_word():
    [change] = compared("# T\n\nSee [this](a).\n", "# T\n\nSee [this](b).\n").changes
    assert (change.status, change.change, change.lost) == ("modified", 0, 0)
    assert [edit.kind for edit in change.edits if edit.rewords] == ["link", "link"]


@pytest.mark.parametrize("frame", ["---\nversion: {}\n---\n# T\n\nText.\n", "# T\n\nText.\n\n[//]: # (draft {})\n"])
def test_text_outside_the_sections_is_compared(frame):
    edits = reworded_aside(compared(frame.format(1), frame.format(2)))
    assert [edit[0] for edit in edits] == ["-", "+"]
    assert "1" in edits[0] and "2" in edits[1]


@pytest.mark.parametrize("name", ["a.md", "a.txt", "A.MD"])
@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("cp1252"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.rstrip().encode(),
    ],
)
def test_a_file_as_people_save_it_reads_like_the_clean_one(name, save):
    assert document(save(FRENCH), name).sections == document(FRENCH, name).sections


@pytest.mark.parametrize("width", [30, 45, 72])
def test_hard_wrapping_of_plain_text_is_no_change(width):
    wrapped = "\n".join(textwrap.fill(line, width) for line in PLAIN.split("\n"))
    assert compared(PLAIN, wrapped, "a.txt").status == "same-text"


@pytest.mark.parametrize("text", ["Pay €5 now.", "The Café pays £500.", "Zurich \x1b[31m +AGE-"])
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_short_text_is_decoded_rightly(text, encoding):
    assert document(text.encode(encoding), "a.txt").sections[0].text == text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Najemca płaci za każdy rozpoczęty dzień, a opłatę wnosi najpóźniej w chwili zwrotu sprzętu.", "cp1250"),
        ("Арендатор вносит плату за каждый начатый день не позднее возврата имущества.", "cp1251"),
        ("Ο μισθωτής πληρώνει για κάθε ημέρα, το αργότερο κατά την επιστροφή του εξοπλισμού.", "cp1253"),
        ("借主は、返却のときまでに、利用した日数に応じて料金を支払うものとする。", "cp932"),
        ("借主は、返却のときまでに、利用した日数に応じて料金を支払うものとする。", "euc-jp"),
        ("承租人应当在归还设备之前按照使用的天数支付租金。", "gb18030"),
        ("임차인은 장비를 반환하기 전에 사용한 날짜에 따라 요금을 지불하여야 한다.", "cp949"),
        ("The hirer pays for each day.", "utf-16-le"),
    ],
)
def test_a_legacy_encoding_is_told_from_the_text(text, encoding):
    assert document(text.encode(encoding), "a.txt").sections[0].text == text


def test_the_whole_file_decides_its_encoding():
    text = "Plain words. " * 20_000 + "\n\n# Prix\n\nLe délai est fixé à un mois."
    assert document(text.encode("cp1252")).sections[-1].text == "Le délai est fixé à un mois."


@pytest.mark.parametrize(
    ("declared", "real"), [("Shift_JIS", "shift_jis"), ("iso-8859-1", "utf-8"), ("koi8-r", "koi8-r")]
)
def test_a_declared_charset_is_honoured_unless_the_file_is_utf_8(declared, real):
    page = f'<meta charset="{declared}"><h1>1. Fees</h1><p>Цена</p>'
    assert document(page.encode(real), "a.html").sections[0].text == "Цена"


def test_plain_text_and_markdown_compare():
    from gitdiff_sections import compare

    assert compare(document(PLAIN, "a.txt"), document(markdown())).status == "same-text"


def test_plain_headings_of_mixed_styles():
    text = CLAUSES["Scope"] + " " + CLAUSES["Fees"]
    boxed = f"{'*' * 30}\n* {'Warranty':<26} *\n* {'--------':<26} *\n* {'':<26} *\n* {'None is given or implied.':<26} *\n{'*' * 30}"
    source = f"{text}\n\nPayment\n=======\n\n{text}\n\nLIABILITY\n\n{text}\n\n{boxed}\n"
    assert headings(source, "a.txt") == ["Payment", "LIABILITY", "Warranty"]


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        (b"", "a.md", "empty"),
        (b" \n\n", "a.txt", "no text"),
        (bytes(range(256)) * 4, "a.txt", "not text"),
        ("The “Fee” is ".encode() + "£500".encode("cp1252"), "a.md", "no one encoding fits it"),
        (b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n", "a.pdf", "git lfs pull"),
        (b"> " * 200 + b"deep", "a.md", "nested"),
    ],
)
def test_bad_text_names_its_cause(content, name, cause):
    assert cause in document(content, name).failure


@pytest.mark.parametrize(
    ("old", "new"),
    [("Renewal: ● Yes ○ No", "Renewal: ○ Yes ● No"), ("- 5 % on list price", "+ 5 % on list price")],
)
def test_marks_that_look_like_bullets_are_content(old, new):
    assert reworded(compared(f"{PLAIN}{old}", f"{PLAIN}{new}", "a.txt"))


def test_a_figure_that_opens_a_heading_is_part_of_its_title():
    assert reworded(compared("# 30 Day Refund\n\nText.", "# 14 Day Refund\n\nText.")) == ["-30", "+14"]


@pytest.mark.parametrize(
    ("opening", "entry"), [("Monthly fees in euros", "{title} ........ {n}"), ("You have ordered:", "{n}. {title}")]
)
def test_a_list_that_shares_the_headings_names_is_no_contents_page(opening, entry):
    entries = [entry.format(n=n, title=title) for n, title in enumerate(CLAUSES, 1)]
    old, new = (f"{opening}\n\n" + "\n".join(lines) + f"\n\n{PLAIN}" for lines in (entries, entries[:-1]))
    assert "Notices" in "".join(reworded(compared(old, new, "a.txt")))


def test_asterisks_between_digits_are_no_emphasis():
    assert document("It costs 5*3*2 euros, *30*\n40 or **5**.").sections[0].text == "It costs 5*3*2 euros, 30 40 or 5."


def test_a_blank_line_in_front_matter_joins_no_entries():
    text = "---\ntitle: Terms\n{}author:\n  - Acme\n---\n\nIt is so.\n"
    assert not compared(text.format(""), text.format("\n")).set_aside_edits
