import pytest

from gitdiff_sections.pipeline import document_findings
from tests.documents import CLAUSES, compared, document, markdown, prose, reworded, rules, without


def stale(old, new):
    return [finding.message for finding in compared(old, new).findings if finding.rule == "stale-reference"]


def after_removing(title, text, new_text=None):
    return stale(markdown(Exit=text), markdown(without(title), Exit=new_text or text))


@pytest.mark.parametrize(
    ("text", "cited"),
    [
        ("Section 4 survives.", "Section 4"),
        ("See clauses 1 and 4(b) of this Agreement.", "clauses 4"),
        ("Selon l’article 4 des présentes.", "article 4"),
        ("Zie artikel 4 van deze voorwaarden.", "artikel 4"),
        ("Voir l’art. 4 ci-dessus.", "art 4"),
        ("Es gilt § 4 Abs. 2.", "§ 4"),
    ],
)
def test_a_reference_that_stayed_while_its_target_was_renumbered(text, cited):
    assert after_removing("Fees", text) == [f'6 cites "{cited}", which is now 3 (Indemnity); 4 is now Insurance']


def test_a_reference_whose_target_is_gone():
    assert after_removing("Audit", "Section 3 survives.") == [
        '6 cites "Section 3", which was removed (3 Audit); 3 is now Indemnity'
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Section 1 survives.",
        "Article 4 of the GDPR applies.",
        "Names follow RFC 5280, Section 4.",
        "Es gilt § 4 Abs. 2 BGB.",
        "Selon l’article 4 du Code civil.",
        "Zie artikel 4 lid 1 Auteurswet.",
        "Selon l’article 4, alinéa 1er, de la loi du 6 janvier 1978.",
        "Zie artikel 4:652 BW.",
        "See Schedule 4 and paragraph 4.",
        "Section 4 (Insurance) survives.",
        "May 2012: Section 4 was added.\n\nJune 2013: Typos.\n\nJuly 2014: More typos.",
    ],
)
def test_references_that_are_left_alone(text):
    assert after_removing("Fees", text) == []


def test_a_reference_that_followed_is_right_unless_it_cites_another_instrument():
    assert after_removing("Fees", "Section 4 survives.", "Section 3 survives.") == []
    result = compared(
        markdown(Notices="Article 4 of the GDPR applies."),
        markdown(without("Fees"), Notices="Article 3 of the GDPR applies."),
    )
    assert reworded(result)[-2:] == ["-4", "+3"] and "stale-reference" not in rules(result)


def test_a_reference_through_a_lettered_chapter():
    def terms(*titles):
        parts = "".join(f"## {n}. {title}\n\n{CLAUSES[title]}\n\n" for n, title in enumerate(titles, 1))
        return f"# A. General\n\n## 1. Start\n\n{prose(1)}\n\n## 2. End\n\nSee Section B.2.\n\n# B. Duties\n\n{parts}"

    assert stale(terms("Fees", "Audit"), terms("Fees", "Scope", "Audit")) == [
        'A.2 cites "Section B.2", which is now B.3 (Audit); B.2 is now Scope'
    ]
    assert stale(terms("Fees", "Audit"), terms("Fees")) == ['A.2 cites "Section B.2", which was removed (B.2 Audit)']


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("Each year there is an audit under Section 2.", 0),
        ("The fees in Section 2 stay due.", 1),
        ("The audit and the indemnity in Sections 2 and 3 survive.", 0),
        ("The fees and the audit in Sections 2 and 3 survive.", 2),
        ("This Section 6 survives.", 0),
    ],
)
def test_a_reference_that_the_renumbering_repaired_is_not_stale(text, count):
    assert len(after_removing("Fees", text)) == count


def test_a_reference_to_an_empty_clause_was_wrong_before():
    assert (
        stale(markdown(Fees="", Exit="Section 2 survives."), markdown(without("Fees"), Exit="Section 2 survives."))
        == []
    )


def test_anchor_links():
    text = "See [this](#4-indemnity) and [that](#1-scope)."
    assert after_removing("Fees", text) == ['6 links to "#4-indemnity", which is now #3-indemnity']
    assert after_removing("Indemnity", text) == ['6 links to "#4-indemnity", which was removed']


def test_outline_reports_references_that_point_nowhere():
    text = "See Section 9. See Section 2 or Section 512. See Article 12 of the GDPR, [this](#gone), [that](#2-fees) and [it](#own). <a id='own'></a>"
    findings = document_findings(document(markdown(Exit=text)))
    assert [finding.message for finding in findings] == [
        '7 links to "#gone", which no heading has',
        '7 cites "Section 9", which does not exist',
    ]


@pytest.mark.parametrize(
    ("sentence", "is_stale"),
    [
        ("The Data Protection Act 1998, section 2(1) applies.", False),
        ("It is as in section 2(1) Data Protection Act 1998.", False),
        ("It is as in section 2(1) of the Contract Terms Act.", False),
        ("The Companies Act applies, but for the exemption in section 2(1).", False),
        ("The Companies Act applies, subject to section 2 of this Agreement.", True),
        ("Section 2 is subject to the Companies Act.", True),
    ],
)
def test_a_section_of_an_act_is_not_the_documents_own(sentence, is_stale):
    clauses = {"Scope": prose(1), "Data": prose(2), "Law": f"{prose(3)} {sentence}"}
    result = compared(markdown(clauses), markdown({"Aim": prose(4)} | clauses))
    assert ("stale-reference" in rules(result)) == is_stale


def test_a_list_whose_numbers_were_all_updated_is_not_stale():
    assert after_removing("Fees", "Sections 3, 4, 5, and 6 survive.", "Sections 2, 3, 4, and 5 survive.") == []


def test_a_renumbering_that_repaired_the_plain_references_repaired_the_doubtful_one():
    plain = "The audit under Section 2 is yearly. The indemnity in Section 3 stays. An audit as in Section 2 is free. "
    assert len(after_removing("Fees", "Section 4 survives.")) == 1
    assert after_removing("Fees", f"{plain}Section 4 survives.") == []


def test_a_renumbering_that_broke_the_plain_references_broke_the_doubtful_one():
    doubtful = "Section 2 is about the records."
    assert after_removing("Fees", doubtful) == []
    assert (
        len(after_removing("Fees", f"The indemnity in Section 4 stays. So does the audit in Section 3. {doubtful}"))
        == 3
    )


def test_a_chapter_that_shrank_to_one_of_its_clauses_is_still_the_one():
    start, cap = f"## 1. Start\n\n{prose(1)} Section 2 survives.\n\n", f"Cap\n\n{prose(2, 6)}\n"
    old = f"{start}## 2. Risks\n\n### 2.1 Patents\n\n{prose(3)}\n\n### 2.2 {cap}"
    assert stale(old, f"{start}## 2. {cap}") == []


def test_a_sum_names_no_standard():
    assert len(after_removing("Fees", "Above SEK 500, Section 4 applies.")) == 1


def test_an_item_whose_label_only_got_another_style_is_still_there():
    def terms(first, second):
        return markdown(Cover=f"We cover:\n\n{first} fire, and\n\n{second} theft.", Exit="Section 7(b) survives.")

    assert stale(terms("a.", "b."), terms("a)", "b)").replace("## 1. Scope", "## 1. The Scope")) == []


def test_a_reference_that_lost_a_step_did_not_stay():
    def terms(cited, *titles):
        parts = "".join(f"## {n}. {title}\n\n{CLAUSES[title]}\n\n" for n, title in enumerate(titles, 1))
        return f"# A. General\n\n## 1. Start\n\n{prose(1)}\n\n## 2. End\n\nSee {cited}, above all.\n\n# B. Duties\n\n{parts}"

    assert stale(terms("Section B(2)", "Fees", "Audit"), terms("Section B", "Fees", "Scope", "Audit")) == []
