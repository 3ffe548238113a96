import re

import pytest

from tests.documents import CLAUSES, compared, drawn, markdown, prose, reworded, rules, without


def highlights(old, new):
    result = compared(markdown(Terms=f"{prose(1)} {old}"), markdown(Terms=f"{prose(1)} {new}"))
    return [(h.kind, h.old, h.new) for change in result.changes for h in change.highlights]


@pytest.mark.parametrize(
    ("frame", "kind", "old", "new"),
    [
        ("The cap is {} in all.", "amount", "$10,000", "$90,000"),
        ("The cap is {} in all.", "amount", "EUR 5 million", "USD 5 million"),
        ("The cap is {} in all.", "amount", "five thousand dollars ($5,000)", "six thousand dollars ($6,000)"),
        ("Le plafond est de {} au total.", "amount", "10 000 €", "15 000 €"),
        ("Het maximum is {} per reis.", "amount", "€ 1.250", "€ 2.500"),
        ("Die Gebühr beträgt {} netto.", "amount", "49,90 Euro", "59,90 Euro"),
        ("It covers {} in all.", "amount", "5 seats", "50 seats"),
        ("The cap is {} in all.", "amount", "250’000 USD", "300’000 USD"),
        ("Bel ons vanaf {} op werkdagen.", "duration", "08.00 uur", "09:30 uur"),
        ("It is the {} of the two.", "reversal", "greater", "lesser"),
        ("The cover is {} $5.", "reversal", "at least", "at most"),
        ("All events count, {} strikes.", "reversal", "including", "excluding"),
        ("The Seller may subcontract {} the consent of the Buyer.", "reversal", "with", "without"),
        ("A credit is due for sums {} $5,000.", "reversal", "above", "below"),
        ("The Seller {}, not later than Friday, repair it.", "obligation", "shall", "may"),
        ("It may sell {} cost.", "reversal", "above", "below"),
        ("It applies to 500 units or {}.", "reversal", "above", "below"),
        ("The Seller {} without delay repair it.", "obligation", "shall", "may"),
        ("The Seller {} not later than Friday repair it.", "obligation", "shall", "may"),
        ("It applies {} the cap.", "reversal", "above", "below"),
        ("Het vergt een melding {} betaling.", "reversal", "en", "of"),
        ("It uses {} efforts.", "reversal", "reasonable", "best"),
        ("The right is {} here.", "reversal", "exclusive", "non-exclusive"),
        ("The right is {} here.", "reversal", "irrevocable", "revocable"),
        ("It takes notice {} payment.", "reversal", "and", "or"),
        ("It takes notice {} payment.", "reversal", "and", "and/or"),
        ("Der Preis gilt {} Steuer.", "reversal", "inklusive", "zuzüglich"),
        ("Interest is {} a year.", "percentage", "4%", "4.5%"),
        ("Interest is {} a year.", "percentage", "two per cent", "three per cent"),
        ("Der Zins beträgt {} jährlich.", "percentage", "5 Prozent", "9 Prozent"),
        ("Pay within {} of receipt.", "duration", "thirty (30) days", "forty-five (45) days"),
        ("Pay within {} of receipt.", "duration", "30 days", "30 business days"),
        ("There is a {} term.", "duration", "one-year", "three-year"),
        ("Payez sous {} par virement.", "duration", "quinze jours ouvrés", "huit jours ouvrés"),
        ("Betaal binnen {} na ontvangst.", "duration", "veertien dagen", "eenentwintig dagen"),
        ("Die Frist beträgt {} ab Zugang.", "duration", "zwei Wochen", "vierundzwanzig Stunden"),
        ("It ends on {} at noon.", "date", "May 1, 2025", "June 1, 2026"),
        ("It ends on {} at noon.", "date", "2025-03-01", "2025-04-01"),
        ("Il prend fin le {} à midi.", "date", "1er mars 2025", "2 avril 2025"),
        ("Er endet am {} mittags.", "date", "31. Dezember 2025", "30.06.2026"),
        ("The Supplier {} repair it.", "obligation", "shall", "may"),
        ("Le client {} signer.", "obligation", "peut", "doit"),
        ("De klant {} tekenen.", "obligation", "mag", "moet"),
        ("Der Kunde {} zahlen.", "obligation", "kann", "muss"),
        ("Die Kosten gehen zu Lasten des {}.", "party", "Auftraggebers", "Auftragnehmers"),
        ("The {} pays the costs.", "party", "Supplier", "Customer"),
    ],
)
def test_a_changed_fact(frame, kind, old, new):
    assert highlights(frame.format(old), frame.format(new)) == [(kind, old, new)]


@pytest.mark.parametrize(
    ("old", "new", "negation"),
    [
        ("It is covered.", "It is not covered.", "not"),
        ("We have seen it.", "We haven’t seen it.", "haven’t"),
        ("Il répond du retard.", "Il ne répond pas du retard.", "ne répond pas"),
        ("Dit is verzekerd.", "Dit is niet verzekerd.", "niet"),
        ("Das ist versichert.", "Das ist nicht versichert.", "nicht"),
    ],
)
def test_a_negation(old, new, negation):
    assert highlights(old, new) == [("negation", "", negation)]
    assert highlights(new, old) == [("negation", negation, "")]


def test_a_period_that_changed_is_not_also_gone_where_its_sentence_repeated_it():
    old = "For 45 days after notice the old terms shall govern the parties and their work until the 45 days end."
    new = "For 30 days after notice the old terms shall govern the parties and their work."
    assert [own for own in highlights(old, new) if own[0] == "duration"] == [("duration", "45 days", "30 days")]
    old = "The Buyer shall pay for all of the goods within 30 days and may return the goods within 30 days."
    new = "The Buyer shall pay for all of the goods within 45 days and may return the goods."
    assert ("duration", "30 days", "") in highlights(old, new)


@pytest.mark.parametrize(("renamed", "count"), [(11, 11), (12, 1)])
def test_a_party_whose_name_is_gone_is_told_once(renamed, count):
    names = ["Customer", "CUSTOMER"] * 6
    clauses = {
        f"Topic {chr(65 + n)}": f"{prose(n)} The {name} shall pay, and the Licensee may ask."
        for n, name in enumerate(names)
    }
    old = markdown(clauses)
    new = re.sub("(?i)customer", lambda name: "Licensee" if name[0].istitle() else "LICENSEE", old, count=renamed)
    assert sum(len(change.highlights) for change in compared(old, new).changes) == count


def test_a_not_that_wanders_within_its_sentence():
    found = highlights("They may not copy it and they may sell it.", "They may copy it and they may not sell it.")
    assert found == [("negation", "not", ""), ("negation", "", "not")]


@pytest.mark.parametrize(("a", "b"), [("Supplier", "Customer"), ("Acme", "Bolt")])
def test_swapped_parties(a, b):
    context = f"{a} shall build. {a} shall ship. {b} shall test. {b} shall pay. Then"
    assert highlights(f"{context} {a} indemnifies {b} fully.", f"{context} {b} indemnifies {a} fully.") == [
        ("party", a, b),
        ("party", b, a),
    ]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Pay within 90 days.", "Pay within ninety (90) days."),
        ("See Section 4 below.", "See Section 5 below."),
        ("Pay $5 promptly.", "Pay $5 at once."),
        ("We have not seen it.", "We haven’t seen it."),
        ("They cannot sell it.", "They may not sell it."),
        ("They agree to pay.", "It agrees to pay."),
        ("They shall pay it.", "They will pay it."),
        ("Write to Springfield 94107.", "Write to Springfield 94110."),
        ("The User pays the costs.", "The Users pay the costs."),
        ("Pay within thirty days.", "Pay within 30 days."),
        ("The cap is 250’000 USD.", "The cap is USD 250,000."),
        ("It covers all, including travel.", "It covers all, including without limitation travel."),
        ("It is non-exclusive.", "It is non exclusive."),
        (
            "Pay within 30 days. Goods come by sea or by air.",
            "Goods come by sea or by air. You have 30 days for settling.",
        ),
        ("Acme shall ship. Acme shall bill. Then you pay.", "We shall ship. We shall bill. Then you pay."),
        ("Il livre.", "Il livre. Jamais un jour férié."),
        ("It ends.", "It ends. Call at 08h30 (eight hours and thirty minutes)."),
        ("It ends.", "It ends. The Supplier shall not object."),
        ("Wij komen binnen een uur langs.", "Wij komen binnen 1 uur langs."),
        ("We will tell affected users at once.", "We will tell affected Users at once."),
        (
            "If you own the site, you may edit the pages.",
            "Once they have the keys to the site, Users may edit the pages.",
        ),
        ("We act as service processor for you.", "We act as service provider for you."),
        (
            "It covers keys that are not technically barred from use.",
            "It covers keys that are technically fit for use.",
        ),
        ("The Buyer shall pay within a week.", "The Buyer shall pay within one week."),
        ("Last updated: 1 May 2024", "Last updated: 2 June 2025"),
        ("It ends.", "It ends. Most fellows hold a two-year post."),
        ("It ends.", "It ends.\n\n| Plan | Fee | Term |\n|---|---|---|\n| Basic | $5 | 30 days |"),
        ("It takes cash and cards at the desk.", "It takes cash or cards at the desk on the first floor of the hall."),
    ],
)
def test_no_highlight(old, new):
    assert highlights(old, new) == []


def test_a_price_in_a_table_and_a_figure_in_a_moved_sentence():
    old, new = (
        drawn(["#1. Prices", "The annual fees are these:", ["Tier 1", fee], ["Tier 2", "900"]])
        for fee in ("100", "150")
    )
    assert [(h.old, h.new) for h in compared(old, new).changes[0].highlights] == [("100", "150")]
    sentence = " Any dispute must be raised in writing within {} days."
    result = compared(
        markdown(Fees=CLAUSES["Fees"] + sentence.format(14)), markdown(Notices=CLAUSES["Notices"] + sentence.format(7))
    )
    assert [(c.section.title, h.old, h.new) for c in result.changes for h in c.highlights] == [
        ("Notices", "14 days", "7 days")
    ]


def test_a_new_row_of_an_old_table_shows_its_price():
    table = "\n\n| Plan | Fee | Term |\n|---|---|---|\n| Basic | $5 | 30 days |"
    assert highlights(table, f"{table}\n| Gold | $9 | 90 days |") == [("amount", "", "$9")]


@pytest.mark.parametrize(
    ("line", "count"),
    [
        ("Effective date: {}", 0),
        ("Release date: {}", 0),
        ("{}", 0),
        ("Delivery date: {}", 1),
        ("The lease shall end on {}.", 1),
    ],
)
def test_the_date_of_the_version_is_no_highlight(line, count):
    old, new = (f"# Lease\n\n{line.format(date)}\n\n{markdown()}" for date in ("1 May 2024", "2 June 2025"))
    assert sum(len(change.highlights) for change in compared(old, new).changes) == count


def test_a_date_on_the_cover_is_the_versions():
    old, new = (f"Bylaws of the Club {date}\n\n{markdown()}" for date in ("1 May 2024", "2 June 2025"))
    assert not any(change.highlights for change in compared(old, new).changes)


def test_a_period_is_not_paired_with_one_that_speaks_of_something_else():
    old = "Votes shall be held before each summit, with nominations due 6 weeks ahead, and stay open for five days."
    new = "Votes shall be held before each summit and stay open for four days."
    assert ("duration", "five days", "four days") in highlights(old, new)


def test_highlights_order_the_review(folder):
    clauses = {f"Topic {chr(65 + n)}": f"{prose(n)} The cap is $5." for n in range(10)}
    folder.write("old.md", markdown(clauses))
    folder.write(
        "new.md",
        markdown(
            {
                title: body.replace("$5", "$9") if title == "Topic J" else body + " And so on."
                for title, body in clauses.items()
            }
        ),
    )
    rest = "and 9 more changed sections to read below"
    assert folder.tool("compare", "old.md", "new.md").splitlines()[2:4] == ["* 10 Topic J   $5 → $9", f"  {rest}"]
    assert rest in folder.tool("compare", "old.md", "new.md", "--format", "html")
    assert "|---|\n| 🟨 | `10 Topic J` | **`$5 → $9`**" in folder.tool(
        "compare", "old.md", "new.md", "--format", "markdown"
    )


def test_the_summary_counts_the_highlights_that_it_has_no_room_for(folder):
    old = markdown({f"Topic {chr(65 + n)}": f"{prose(n)} The cap is $5." for n in range(12)})
    folder.write("old.md", old)
    folder.write("new.md", old.replace("$5", "$9", 11).replace("$5", "$5 today"))
    assert "and 4 more changed sections, 3 with highlights" in folder.tool("compare", "old.md", "new.md")


@pytest.mark.parametrize(
    ("ending", "warns"),
    [
        ("", True),
        ("Backups are nice to have.", True),
        ("Each night, backups of the data must be made by the Supplier.", False),
    ],
)
def test_obligation_removed(ending, warns):
    result = compared(
        markdown(Data=f"{prose(1)} The Supplier shall make backups of the data each night."),
        markdown(Data=f"{prose(1)} {ending}"),
    )
    assert rules(result) == ["obligation-removed"] * warns


@pytest.mark.parametrize(
    ("sentence", "warns"),
    [
        ("We comply with the harbour code.", True),
        ("We never sell addresses.", True),
        ("Gloves protect you well.", False),
    ],
)
def test_a_lost_commitment_warns(sentence, warns):
    result = compared(markdown(Data=f"{prose(1)} {sentence}"), markdown(Data=prose(1)))
    assert [finding.message for finding in result.findings] == ["7 Data lost 1 commitment"] * warns


@pytest.mark.parametrize(
    ("line", "warns"), [("Harbour Services", False), ("Terms and Conditions", False), ("No Refunds", True)]
)
def test_a_lost_caption_is_no_lost_paragraph(line, warns):
    result = compared(markdown(Data=f"{prose(1)}\n\n{line}"), markdown(Data=prose(1)))
    assert rules(result) == ["item-removed"] * warns


@pytest.mark.parametrize(
    ("opening", "line", "warns"),
    [
        ("Terms", "March 3, 2020 DRAFT", False),
        ("It ends then.", "March 3, 2020", True),
        ("It ends then.", "Version 2.0 dated 2006-09-05.", False),
        ("Terms", "HARBOUR STORAGE AND HAULAGE LICENCE v6", False),
        ("Terms", "Total Price: EUR 500,000", True),
        ("Terms", "No stipulation.", False),
    ],
)
def test_a_date_on_the_cover_and_a_line_that_stipulates_nothing_are_no_loss(opening, line, warns):
    assert (
        rules(compared(f"{opening}\n\n{line}\n\n{markdown()}", f"{opening}\n\n{markdown()}"))
        == ["item-removed"] * warns
    )


def test_a_lost_example_is_no_lost_obligation():
    example = "For example, the Supplier may copy the data to tape each night."
    assert rules(compared(markdown(Data=f"{prose(1)} {example}"), markdown(Data=prose(1)))) == []


VENDOR = {
    "Scope": "The Vendor provides hosting.",
    "Staff": "The Vendor's staff are trained.",
    "Fees": "The Vendor invoices within 30 days.",
    "Vendor Duties": "All Vendors keep records.",
    "Law": "The Vendor is subject to English law.",
}


def test_a_term_replaced_throughout_is_told_once(folder):
    new = markdown(VENDOR).replace("Vendor", "Supplier", 5).replace("30", "10")
    result = compared(markdown(VENDOR), new)
    assert [(term.old, term.new, term.count, term.left_in) for term in result.replaced_terms] == [
        ("Vendor", "Supplier", 5, (4,))
    ]
    assert [change.only_replaced_terms for change in result.changes] == [True, True, False, True, False]
    assert len(reworded(result)) == 12
    folder.write("old.md", markdown(VENDOR))
    folder.write("new.md", new)
    output = folder.tool("compare", "old.md", "new.md")
    assert [line.split("   ")[0] for line in output.splitlines() if line.startswith("~")] == ["~ 3 Fees"]
    for expected in (
        "[-Vendor-]{+Supplier+}, 5 times",
        "1, 2, 4",
        '"Vendor" was replaced by "Supplier", but is left in 5',
    ):
        assert expected in output
    assert "staff" not in folder.tool("compare", "old.md", "new.md", "--format", "markdown")
    for format in ("terminal", "markdown"):
        assert "staff" in folder.tool("compare", "old.md", "new.md", "--full", "--format", format)
    assert folder.json("compare", "old.md", "new.md")["files"][0]["replaced_terms"][0]["count"] == 5


@pytest.mark.parametrize(("old", "new"), [("shall", "may"), ("30", "10"), ("Supplier", "Customer"), ("and", "or")])
def test_a_change_of_substance_is_never_folded_as_a_term(old, new):
    text = markdown(
        {
            title: f"{prose(title)} The Supplier shall call and write in 30 days to the Customer."
            for title in without("Scope")
        }
    )
    assert compared(text, text.replace(f" {old} ", f" {new} ")).replaced_terms == ()


def test_a_term_is_one_term_whatever_its_article():
    old = markdown(
        {
            "A": "Il livre le Logiciel.",
            "B": "Le prix du Logiciel.",
            "C": "Accès au Logiciel.",
            "D": "Le Logiciel reste.",
        }
    )
    new = (
        old.replace("le Logiciel", "l’Application")
        .replace("du Logiciel", "de l’Application")
        .replace("au Logiciel", "à l’Application")
    )
    assert [(t.old, t.new, t.count, t.left_in) for t in compared(old, new).replaced_terms] == [
        ("Logiciel", "Application", 3, (3,))
    ]


def test_an_initial_is_no_party():
    old, new = (f"## Law\n\nIn that case {who} respond to each request in writing." for who in ("we", "U.S."))
    assert [change.highlights for change in compared(old, new).changes] == [()]


def test_parties_by_their_defined_names():
    context = '"Disclosing Party" means who tells. "Receiving Party" means who hears. The Disclosing Party may tell. The Receiving Party shall listen.'
    assert highlights(f"{context} The Disclosing Party pays.", f"{context} The Receiving Party pays.") == [
        ("party", "Disclosing Party", "Receiving Party")
    ]


@pytest.mark.parametrize(("heading", "found"), [("Price", [("amount", "12", "14")]), ("Room", [])])
def test_a_bare_figure_is_an_amount_only_if_its_column_says_so(heading, found):
    table = "\n\n| No | Item | {} |\n|---|---|---|\n| {} | Desk | {} |\n| 9 | Lamp | 7 |"
    assert highlights(table.format(heading, 1, 12), table.format(heading, 2, 14)) == found


def test_money_comes_first(folder):
    folder.write("old.md", markdown(Fees=f"{prose(1)} It is due in 30 days. The Supplier shall bill. {prose(2)}"))
    folder.write(
        "new.md",
        markdown(
            Fees=f"{prose(1)} It is due in 10 days. The Supplier may bill. {prose(2)} The fee is $5. The cap is $25,000."
        ),
    )
    assert "+$25,000 · +$5 · 30 days → 10 days · shall → may" in " ".join(
        folder.tool("compare", "old.md", "new.md").split()
    )


def test_a_common_word_is_never_left_behind():
    old = markdown({title: f"{prose(title)} Send it promptly." for title in "ABCD"})
    result = compared(old, old.replace("promptly", "quickly", 3))
    assert (len(result.replaced_terms), rules(result)) == (1, [])
