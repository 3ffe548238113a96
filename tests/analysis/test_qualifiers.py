import re

import pytest

from gitdiff_sections.render import ranking
from tests.documents import compared, markdown, prose


def versions(redline):
    """Of a text in which each edit is written as [old|new]."""
    return [re.sub(r"\[(.*?)\|(.*?)\]", side, redline) for side in (r"\1", r"\2")]


def shown(redline):
    old, new = (markdown(Terms=f"{prose(1)} {text}") for text in versions(redline))
    return [text for change in compared(old, new).changes for text in ranking.highlights(change, 9)]


@pytest.mark.parametrize(
    ("redline", "highlight"),
    [
        ("The Seller warrants that[|, to its knowledge,] no claim is pending.", "+to its knowledge"),
        ("The Seller shall [|use reasonable efforts to ]ship the goods.", "+use reasonable efforts to"),
        ("The Bank may [in its sole discretion |]close the account.", "−in its sole discretion"),
        ("It ends upon a [|material ]breach by the Buyer.", "breach → material breach"),
        ("[Subject to|Notwithstanding] clause 9, the Seller shall pay.", "Subject to → Notwithstanding"),
        ("The Seller's liability [is capped at the price|has no financial ceiling].", "no financial ceiling"),
        ("The liability of the Buyer [is limited to|is no smaller than] the price.", "limited to → no smaller than"),
        ("[Either party|The Seller] may end this contract on notice.", "Either party → The Seller"),
        ("The Seller shall repair all defects[|, save for wear].", "+save for wear"),
        ("The Buyer may audit the books[| once the Seller has agreed].", "+once the Seller has agreed"),
        ("The Buyer may end it if:\n\n(a) a payment is late[| only twice]; or\n\n(b) it rains.", "only twice"),
        ("Der Anbieter haftet für Schäden[|, soweit er sie kennt].", "+soweit er sie kennt"),
        ("Le Prestataire [doit|s'efforce de] livrer les produits.", "doit → s'efforce de"),
        ("De leverancier vergoedt de schade[|, behalve bij overmacht].", "+behalve bij overmacht"),
        ("供应商应当赔偿[|重大]损失。", "损失 → 重大损失"),
    ],
)
def test_by_the_kind_of_its_words(redline, highlight):
    [found] = shown(redline)
    assert highlight in found


@pytest.mark.parametrize(
    ("redline", "highlight"),
    [
        ("The Seller shall [|do what it sensibly can to ]meet the dates.", "+do what it sensibly can to"),
        ("The Seller is liable for [|flagrant ]breach of this clause.", "breach → flagrant breach"),
        ("The Seller shall report each [|confirmed ]incident to the Buyer.", "incident → confirmed incident"),
        ("The Buyer may return the goods for any [|major ]flaw.", "flaw → major flaw"),
        ("The Buyer [and the Seller |]shall bear the notary's fees.", "−and the Seller"),
        ("The Seller shall answer all calls[| during office hours].", "+during office hours"),
        ("We will delete your data on request[|, resources permitting].", "request → request, resources permitting"),
        ("The Seller shall show the books[| it is prepared to open].", "+it is prepared to open"),
        ("The Seller has no debts[|, rent aside].", "debts → debts, rent aside"),
        ("The Buyer may end it without notice[ or liability|].", "notice or liability → notice"),
        (
            "The Seller shall file it by May[|, strikes allowing], and then pay.",
            "and then → strikes allowing, and then",
        ),
        ("The Seller [guarantees|imagines] that the goods are sound.", "guarantees → imagines"),
    ],
)
def test_by_its_place_in_a_promise(redline, highlight):
    assert shown(redline) == [highlight]


@pytest.mark.parametrize(
    "sentence",
    [
        "The Buyer hands over to the Seller all title in improvements",
        "All rights in feedback pass to the Seller",
        "This limit does not apply to fines",
        "The Seller may use the data to train its models",
    ],
)
def test_a_new_sentence_that_grants_or_excepts(sentence):
    assert shown(f"The Buyer keeps its data.[| {sentence}.]") == [f"+{sentence}"]


def test_a_mutual_right_that_takes_many_edits_to_become_one_sided():
    redline = (
        "[Either party|The Seller] may end this contract if [the other party|the Buyer] is late, if [the other|the Buyer] "
        "is sold, if [that party|the Buyer] is wound up, or if [that party|the Buyer] stops trading."
    )
    assert "Either party → The Seller" in shown(redline)


def test_a_party_that_a_qualifier_names_is_not_listed_again():
    context = '"Party" means who signs. A Party may ask. A Party shall answer.'
    assert shown(f"{context} [Either Party|The Seller] may end it.") == ["Either Party → The Seller"]


def test_a_promise_that_was_written_anew():
    [found] = shown("[Either party may end this contract on notice.|Termination is open to the Seller.]")
    assert found == "−Either party may end this contract on notice"


@pytest.mark.parametrize(
    "redline",
    [
        "The Seller shall repair all defects, [except|save] for wear.",
        "The Seller shall bear all costs, including [|but not limited to ]travel.",
        "The Seller shall bear all costs[|, such as travel].",
        "The Seller shall [|also ]bear all costs.",
        "The Seller shall [promptly |]tell the Buyer of each defect[| promptly].",
        "This is the whole contract between [you and us|the parties].",
        "Then [the parties|they] shall meet.",
        "The Seller shall pay if it is late[| or if it is absent].",
        "The team meets in the kitchen[| during office hours].",
        "The Buyer shall pay the price[|; if it is late, the Seller shall wait].",
        "We will provide [notification to Users|notice] of changes.",
        "The page loads faster[| if you are near].",
        "The price [shall be|is] the list price.",
        "The Buyer keeps its data.[| You can find a copy on our site.]",
    ],
)
def test_no_qualifier(redline):
    assert shown(redline) == []


def test_a_redrafted_clause_shows_only_what_is_plainly_a_qualifier():
    sentence = "The Seller shall [send|post] the [goods|wares] of {} [by ship|during office hours]. "
    redline = (
        "".join(map(sentence.format, ("May", "June"))) + "The Buyer shall pay[| for each crate][|, unless it is late]."
    )
    assert shown(redline.replace("[| for each crate]", "")) == ["+unless it is late"]
    assert shown(redline.replace("[|, unless it is late]", "")) == []


@pytest.mark.parametrize(("count", "found"), [(1, 1), (6, 0)])
def test_a_new_clause_stands_out_only_among_few(count, found):
    added = {f"Gift {n}": f"The Buyer hereby assigns patent {n} to the Seller." for n in range(count)}
    assert sum(len(change.highlights) for change in compared(markdown(), markdown(**added)).changes) == found


def test_a_long_edit_is_quoted_around_its_cue():
    rider = "and the Buyer, on the day on which the last crate arrives, hereby assigns to the Seller all that it has made with them"
    assert shown(f"The Buyer shall pay the price[|, {rider}].") == [
        "+… the last crate arrives, hereby assigns to the Seller all that it …"
    ]


def test_what_is_feared_most_comes_first(folder):
    redline = markdown(
        Scope="The Seller shall [|promptly ]ship the goods.",
        Fees="The Seller's liability for the goods [is capped at the price|is unlimited].",
    )
    old, new = versions(redline)
    assert [change.section.title for change in ranking.what_matters(compared(old, new).changes)] == ["Fees", "Scope"]
    folder.write("old.md", old)
    folder.write("new.md", new)
    first = folder.json("compare", "old.md", "new.md")["files"][0]["changes"][0]
    assert first["highlights"] == [{"kind": "qualifier", "old": "ship", "new": "promptly ship"}]


@pytest.mark.parametrize(
    ("redline", "highlight"),
    [
        ("[The|So far as the founders are really aware, the] firm has no debts.", "+So far as the founders"),
        ("The fee for each year shall be set by the Seller [after a review|in its unfettered judgment].", "unfettered"),
        ("The Seller shall keep the data safe.[| The Seller shall be free to sell it on.]", "free to sell"),
        ("The Seller shall repair defects[| so long as they are reported].", "+so long as"),
        ("[Een partij|Leverancier] mag de prijzen wijzigen.", "Een partij → Leverancier"),
        ("Leverancier verzorgt [|naar beste kunnen ]het onderhoud.", "+naar beste kunnen"),
    ],
)
def test_a_class_of_words_in_a_less_common_form(redline, highlight):
    [found] = shown(redline)
    assert highlight in found


@pytest.mark.parametrize(
    "redline",
    [
        "Each [party|of the parties] must keep records.",
        "The Buyer may return the goods [as long as|provided that] they are unused.",
        "A delay shall [in no way|not] affect the price.",
        "The fee will not [be more than|exceed] the price.",
        "Le Client doit [immédiatement|sans délai] payer.",
        "The Buyer must pay within [one week|seven (7) days].",
        "The Seller shall keep books[|, because its auditors ask for them].",
        "The Seller shall supply tools[, e.g. saws|].",
        "The Buyer shall pay a fee[|, e.g. $50].",
        "Come to tea[ and get to know each other|]!",
        "To ask for a copy, [you can also|please] write to the office.",
        "The Buyer shall pay the price.[| For example, the price of a chair is $50.]",
        "[In addition, each|Each] Seller must state its name.",
        "It applies to goods that were [uncovered|not covered] before.",
        "The Buyer may copy it as permitted [below|above].",
        "The Buyer [may|must] not resell the goods.",
        "The court may construe [and/or|or] reform it.",
        "[Neither|No] party will be liable for a delay.",
        '"Covered Code" means all. Covered Code may fail. Covered Code may stop. "First Code" means some. First Code may fail. Nobody answers for the [First|Covered] Code.',
        "The Seller hereby grants [to |]you, for the town and all the land around it, a licence.",
        "The Buyer [has to|shall] apply a license key.",
        "The Buyer shall pay for [the|any work provided under this] Agreement.",
        "The Seller shall ship the crates and the lids[| (jointly, the “Goods”)].",
        "The Seller shall ship crates and lids ([jointly|collectively], Goods).",
        "The Buyer may use the Map (version 1[|, 2 and 3), and the Atlas (version 4]).",
        "More rules for agents [|and for dealers' licenses ]are in the Second License.",
        "Nothing in [this|the] Agreement gives you a right to our marks.",
        '"Crate" [means|shall mean] a box that the Seller must seal.',
        "The lease shall end on [07/31/2013|2013-07-31] at noon.",
        "The lease shall end on [31.07.2013|31 July 2013] at noon.",
        "The Seller must warn all [Seller customers|Buyers] of a recall.",
    ],
)
def test_no_highlight_for_words_that_shift_nothing(redline):
    assert shown(redline) == []


def test_a_new_period_stands_out_only_among_few_new_sentences():
    promise = "The Seller shall answer within 7 days."
    assert shown(f"It is so.[| {promise}]") == ["+7 days"]
    assert shown(f"It is so.[| {promise} {prose(2, 8)}]") == []


def test_a_cap_that_was_both_parties():
    assert shown("In no event will [either party's|Acme's] total liability under this Agreement exceed the fees.")


def test_a_bracket_that_excepts_a_term_does_more_than_name_it():
    assert shown('The Seller shall pay all claims[| (except "Excluded Claims")].')
