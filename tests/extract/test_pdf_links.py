"""A link of a PDF belongs to the words that it covers."""

import pymupdf

from tests.documents import compared, document, drawn, reworded, reworded_aside

ONE_LINE = ["#1. Payment", "Pay at our portal, or complain to the ombudsman in writing. See www.a.example today."]
WRAPPED = ["#1. Payment", "Pay at our portal, or complain to", "the ombudsman in writing. See", "www.a.example today."]
PAY, COMPLAIN = "https://pay.example", "https://complain.example"


def linked(lines, **targets):
    def finish(file):
        for words, target in targets.items():
            for area in file[0].search_for(words):
                file[0].insert_link({"kind": pymupdf.LINK_URI, "from": area, "uri": target})

    return drawn(lines, finish=finish)


def test_a_link_follows_its_words_however_they_wrap():
    for lines in (ONE_LINE, WRAPPED):
        text = document(linked(lines, **{"portal,": PAY, "complain to the ombudsman": COMPLAIN})).sections[0].text
        assert text.startswith(f"Pay at our portal <{PAY}>, or complain to the ombudsman <{COMPLAIN}> in")


def test_two_that_swap_targets_are_a_change_in_any_pair_of_formats():
    swapped = linked(WRAPPED, portal=COMPLAIN, ombudsman=PAY)
    source = f"## 1. Payment\n\n{ONE_LINE[1]}".replace("portal", f"[portal]({PAY})")
    for old in (
        linked(ONE_LINE, portal=PAY, ombudsman=COMPLAIN),
        source.replace("ombudsman", f"[ombudsman]({COMPLAIN})"),
    ):
        assert compared(old, linked(WRAPPED, portal=PAY, ombudsman=COMPLAIN)).status == "same-text"
        assert reworded(compared(old, swapped)) == [f"-<{PAY}>", f"+<{COMPLAIN}>", f"-<{COMPLAIN}>", f"+<{PAY}>"]


def test_an_address_that_is_written_out_is_not_said_twice_unless_it_leads_elsewhere():
    def leading_to(target):
        return reworded(compared(drawn(ONE_LINE), linked(WRAPPED, **{"www.a.example": target})))

    assert leading_to("http://www.a.example/") == []
    assert leading_to("http://www.a.example.net/") == ["+<http://www.a.example.net/>"]


def test_one_that_covers_no_words_is_still_compared():
    def finish(file):
        file[0].insert_link({"kind": pymupdf.LINK_URI, "from": pymupdf.Rect(72, 400, 200, 440), "uri": PAY})

    assert reworded_aside(compared(drawn(ONE_LINE), drawn(WRAPPED, finish=finish))) == [f"+{PAY}"]
