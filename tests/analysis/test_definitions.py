import pytest

from tests.documents import compared, document, markdown, prose, reworded, rules
from tests.word_files import package, paragraph, run, table

DEFINITIONS = {
    "Business Day": "means a day other than a Saturday or a Sunday.",
    "Claim": "means a demand for Losses that a third party brings.",
    "Losses": "means all damages, fines, penalties and costs.",
    "Site": "means the premises to which the goods are brought.",
}
CLAUSES = {
    "Supply": "The Supplier shall deliver to each Site on a Business Day.",
    "Indemnity": "The Supplier shall make good any Loss of the Customer.",
    "Notices": "The Customer shall tell the Supplier of all Claims at once.",
    "Records": f"The Supplier shall note any losses of stock. {prose(1)}",
}


def contract(definitions=DEFINITIONS, **clauses):
    listed = "\n\n".join(f'"{term}" {meaning}' for term, meaning in definitions.items())
    return markdown({"Definitions": listed} | CLAUSES | clauses)


NARROWED = contract(DEFINITIONS | {"Losses": "means all damages and costs."})


def messages(old, new):
    return [finding.message for finding in compared(old, new).findings]


def terms(text):
    return [definition.term for section in document(text).sections for definition in section.definitions]


@pytest.mark.parametrize(
    ("title", "text", "expected"),
    [
        ("Scope", "“Fees” means the sums due.", ["Fees"]),
        ("Scope", "Fees” means the sums due.", ["Fees"]),
        ("Scope", "“Investors’ Rights” means the rights listed.", ["Investors’ Rights"]),
        ("Scope", "The goods are referred to in this text as the “Stock”.", ["Stock"]),
        (
            "Scope",
            '| a | b |\n|---|---|\n| "Price(s)" | the sums |\n| "Indicators" or "PIs" | the measures |',
            ["Price", "Indicators", "PIs"],
        ),
        ("Scope", "**Fees** means the sums due.", ["Fees"]),
        ("Scope", "Service Fees means the sums due.", ["Service Fees"]),
        (
            "Scope",
            'Acme Ltd (the "Supplier") sells to Bolt Ltd ("Customer" or "you").',
            ["Supplier", "Customer", "you"],
        ),
        ("Scope", "Acme Ltd (the Supplier) sells goods.", ["Supplier"]),
        ("Definitions", "Fees: the sums due.\n\nSite: the premises.", ["Fees", "Site"]),
        ("Definitions", "**You or Your** means the signer.", ["You", "Your"]),
        ("Scope", "| Term | Meaning |\n|---|---|\n| Fees | the sums due |\n| Site | the premises |", ["Fees", "Site"]),
        ("Objet", "« Prix » désigne la somme due. Acme (ci-après le « Vendeur ») vend.", ["Prix", "Vendeur"]),
        (
            "Doel",
            "Onder Schade wordt verstaan elk verlies. Acme, hierna te noemen “de Leverancier”, levert.",
            ["Schade", "Leverancier"],
        ),
        ("Zweck", "Die Acme GmbH (nachfolgend „Anbieter“) liefert.", ["Anbieter"]),
        (
            "Begriffsbestimmungen",
            "Im Sinne dieses Gesetzes\n\n1. ist Nutzer jede Person, die fragt,\n2. ist Dienst jedes Angebot.",
            ["Nutzer", "Dienst"],
        ),
        ("Scope", 'This means that a plan (such as "Gold") applies (see "Fees").', []),
        ("Interpretation", 'The words "including", "other" and the like limit nothing.', []),
        ("Scope", 'Acme ("COMPANY_NAME") sells.', []),
    ],
)
def test_ways_to_define_a_term(title, text, expected):
    assert terms(markdown({title: text, "Law": prose(1)})) == expected


def test_a_glossary_of_headings():
    entries = "".join(f"### {term}\n\n{prose(term, 1)}\n\n" for term in ("Baggage", "Damage", "Event", "Trip"))
    assert terms(f"## Glossary\n\n{entries}## Cover\n\n{prose(1)}") == ["Baggage", "Damage", "Event", "Trip"]


def test_a_changed_definition_names_the_clauses_that_it_reaches():
    assert messages(contract(), NARROWED) == [
        'the definition of "Losses" changed; it is used in 3 Indemnity; 4 Notices (through "Claim")'
    ]


def test_where_the_text_gives_terms_no_capitals_they_are_still_used():
    old = markdown(
        {"Glossary": "Damage: loss of goods or of money.\n\nTrip: a journey.", "Cover": "We pay for damage on a trip."}
    )
    assert messages(old, old.replace(" or of money", "")) == [
        'the definition of "Damage" changed; it is used in 2 Cover'
    ]


@pytest.mark.parametrize(
    "meaning",
    [
        "means all damages; fines; penalties and costs.",
        "shall mean all the damages, fine, penalties and costs.",
        "means all such damages, fines, penalties, costs.",
    ],
)
def test_a_slight_edit_is_shown_but_raises_no_warning(meaning):
    result = compared(contract(), contract(DEFINITIONS | {"Losses": meaning}))
    assert reworded(result)
    assert rules(result) == []


def test_a_resorted_list_has_no_edits(folder):
    resorted = contract(dict(reversed(DEFINITIONS.items())))
    result = compared(contract(), resorted)
    assert (reworded(result), rules(result)) == ([], [])
    folder.write("old.md", contract())
    folder.write("new.md", resorted)
    assert "in another order: " in folder.tool("compare", "old.md", "new.md")


def test_a_definition_is_matched_by_its_term():
    edited = dict(reversed((DEFINITIONS | {"Site": "means the depot to which the goods are brought."}).items()))
    assert sorted(reworded(compared(contract(), contract(edited)))) == ["+depot", "-premises"]
    swapped = DEFINITIONS | {"Losses": DEFINITIONS["Site"], "Site": DEFINITIONS["Losses"]}
    assert [f.term for f in compared(contract(), contract(swapped)).findings if f.rule == "definition-changed"] == [
        "Losses",
        "Site",
    ]


def test_a_definition_that_went_blocks_and_leaves_its_term_undefined():
    result = compared(contract(), contract({term: text for term, text in DEFINITIONS.items() if term != "Site"}))
    assert [(f.rule, f.term, f.blocks) for f in result.findings] == [
        ("removed", "Site", True),
        ("undefined-term", "Site", False),
    ]
    assert result.findings[1].message == '"Site" is no longer defined, but is used in 2 Supply'


def test_an_entry_without_quotes_that_went_blocks():
    old = markdown({"Glossary": f"Damage: {prose(1)}\n\nTrip: a journey.\n\nEvent: {prose(2)}", "Cover": prose(3)})
    assert [f.term for f in compared(old, old.replace("Trip: a journey.", "")).findings if f.blocks] == ["Trip"]


@pytest.mark.parametrize(
    ("sentence", "warns"),
    [
        ("It shall pay the Termination Fee.", True),
        ("It shall obey the European Union.", False),
        ("It shall pay the Direct Losses.", False),
        ('It shall pay $5 (the "Termination Fee").', False),
        ("It shall pay the Termination Fee. Terms not defined in this text are as in the order.", False),
    ],
)
def test_a_new_term_that_nothing_defines(sentence, warns):
    assert (
        rules(compared(contract(), contract(Records=f"{CLAUSES['Records']} {sentence}"))) == ["undefined-term"] * warns
    )


def test_only_what_this_change_caused_is_reported_and_outline_lists_the_rest(folder):
    old = contract(DEFINITIONS | {"Spare": "means a part."}, Records="It shall pay the Termination Fee soon.")
    assert rules(compared(old, old.replace("soon", "with the Termination Fee of last year"))) == []
    folder.write("a.md", old)
    output = folder.tool("outline", "a.md")
    assert "never used    Spare\n" in output
    assert '"Termination Fee" is not defined; used in 5 Records' in output
    assert {"term": "Claim", "sections": [0], "used_in": [3]} in folder.json("outline", "a.md")["definitions"]


@pytest.mark.parametrize(
    ("protected", "blocks"), [("Indemnity", True), ("Notices", True), ("Records", False), ("Losses", True)]
)
def test_protect_follows_definitions(repo, protected, blocks):
    repo.commit({".gitdiff-sections/config.toml": f'include = ["*.md"]\nprotect = ["{protected}"]', "a.md": contract()})
    repo.stage({"a.md": NARROWED})
    assert (("protected", "error") in repo.findings(status=int(blocks))) == blocks


def test_accept_takes_a_term_and_approves_that_wording_alone(repo):
    repo.commit(
        {".gitdiff-sections/config.toml": 'include = ["*.md"]\nprotect = ["Indemnity", "Supply"]', "a.md": contract()}
    )
    both = NARROWED.replace("the premises", "the depot")
    repo.stage({"a.md": both})
    repo.tool("accept", "a.md", "Losses", "--reason", "Agreed with the insurer")

    def blocked():
        return [
            f["term"]
            for f in repo.json("check", status=1)["files"][0]["findings"]
            if f["severity"] == "error" and not f["accepted"]
        ]

    assert blocked() == ["Site"]
    repo.stage({"a.md": both.replace("damages and costs", "costs")})
    assert blocked() == ["Losses", "Site"]


def test_log_takes_a_term_that_is_defined_in_passing(repo):
    def text(name, days):
        return markdown(
            {"Parties": f'{name} (the "Supplier") sells goods. It is paid in {days} days.', "Law": prose(1)}
        )

    for subject, version in (("Add", text("Acme", 30)), ("Pay later", text("Acme", 60)), ("Assign", text("Bolt", 60))):
        repo.commit({"a.md": version}, subject)
    assert [entry["subject"] for entry in repo.json("log", "a.md", "Supplier")["revisions"]] == ["Assign", "Add"]


def test_an_edit_in_a_glossary_is_shown_under_its_term():
    old = markdown({"Glossary": f"Damage: {prose(1)} It ends here.\n\nTrip: a journey.", "Cover": prose(3)})
    edits = compared(old, old.replace("ends here", "ends there")).changes[0].edits
    assert {edit.clause for edit in edits if edit.rewords} == {'"Damage"'}


@pytest.mark.parametrize("mark", ".;")
def test_entries_in_one_paragraph_are_apart(mark):
    old = markdown(
        {"Terms": f'"Fees" means the sums due{mark} "Site" means the premises.', "Use": "Pay the Fees at the Site."}
    )
    assert messages(old, old.replace("premises", "depot")) == ['the definition of "Site" changed; it is used in 2 Use']


def test_an_abbreviation_raises_no_warning():
    old = markdown({"Law": f'The big data rules ("BDR") apply. {prose(1)}', "Use": "Obey the BDR."})
    assert rules(compared(old, old.replace("big data", "bulk detail"))) == []


def test_the_documents_own_name_raises_no_warning():
    old = markdown({"Aim": f'This Draft Order (the "Agreement") binds. {prose(1)}', "Use": "Obey the Agreement."})
    assert rules(compared(old, old.replace("Draft Order", "Final Contract"))) == []


CAPPED = {"Indemnity": "The Supplier shall pay up to the Cap."}


@pytest.mark.parametrize(
    ("protected", "old", "new"),
    [
        ("Notices", contract(), contract(DEFINITIONS | {"Claims": "means demands in writing."})),
        (
            "Indemnity",
            *(
                contract(Records=f'It keeps ${sum} (the "Fund"). The Fund with interest (the "Cap") is held.', **CAPPED)
                for sum in (500, 5)
            ),
        ),
        (
            "Indemnity",
            *(
                contract(
                    DEFINITIONS | {"Cap": "has the meaning given in clause 5."}, Records=f"The Cap is ${sum}.", **CAPPED
                )
                for sum in (500, 5)
            ),
        ),
        (
            "3(b)",
            *(
                text.replace("The Supplier shall make good any Loss", "It pays:\n\n(a) fees;\n\n(b) any Loss")
                for text in (
                    contract(),
                    NARROWED.replace("## 3.", "## 4.", 1)
                    .replace("## 4. Notices", "## 5. Notices")
                    .replace("## 5. Records", "## 6. Records")
                    .replace("## 4. Indemnity", f"## 3. Aim\n\n{prose(9)}\n\n## 4. Indemnity"),
                )
            ),
        ),
        (
            "Indemnity",
            *(
                contract(Indemnity=f"It is liable for:\n\n- fire\n{a}\nIt is not liable for:\n\n- war\n{b}")
                for a, b in (("- loss of data\n", ""), ("", "- loss of data\n"))
            ),
        ),
    ],
    ids=["a plural", "in passing", "a value elsewhere", "renumbered", "another list"],
)
def test_no_way_round_protect(repo, protected, old, new):
    repo.commit({".gitdiff-sections/config.toml": f'include = ["*.md"]\nprotect = ["{protected}"]', "a.md": old})
    repo.stage({"a.md": new})
    assert ("protected", "error") in repo.findings(status=1)


def test_swapped_parties_change_a_definition():
    old, new = (
        contract(DEFINITIONS | {"Site": f"means the place where the {a} meets the {b}."})
        for a, b in (("Supplier", "Customer"), ("Customer", "Supplier"))
    )
    assert rules(compared(old, new)) == ["definition-changed"]


def test_a_term_is_known_by_a_first_word_that_could_also_point_at_one():
    terms = DEFINITIONS | {"Relevant Transfer Date": "means the day of the sale."}
    used = f"{CLAUSES['Records']} It shall keep them from the Relevant Transfer Date."
    assert rules(compared(contract(terms), contract(terms, Records=used))) == []


def test_a_term_that_is_broken_over_two_lines_has_a_path_on_one():
    term = paragraph(run('"Notice') + "<w:r><w:br/></w:r>" + run('Period"'))
    [rows] = document(package(table([term, "thirty days;"], ['"Site"', "the shop."]))).sections[0].parts
    assert [row.path for row in rows.children] == ['"Notice Period"', '"Site"']


def warnings_after(old, new, uses="The Carrier shall bring the Crates to the Depot."):
    result = compared(*(markdown(Definitions=text, Delivery=uses) for text in (old, new)))
    return [(finding.rule, finding.term) for finding in result.findings if finding.term and not finding.blocks]


def test_an_entry_with_several_names_ends_the_one_before_it():
    text = 'Here: "Depot" means the yard at the harbour; "Carrier", "we" and "our" means {}; "Crate" means a box.'
    found = warnings_after(text.format("Harbour Haulage"), text.format("Inland Freight"))
    assert found == [("definition-changed", "Carrier")]


@pytest.mark.parametrize(
    ("frame", "old", "new"),
    [
        ('"Depot" means the yard.{}\n\n"Crate" means a box.', "\n\n[Note: ask the harbour master about this.]", ""),
        ('"Depot" means the yard that is named in {}.', "[clause on yards]", "2.1"),
        ('"Depot" means the yard to {}store goods.', "o ", ""),
        ('"Depot" means a place for goods, such as a {}.', "shed", "harbour yard"),
        ('"Depot" means the yard that is {} than the shed.', "larger larger", "larger"),
        ('"Depot" means the {} of the firm.', "yard", "yard or yards"),
        (
            'A firm led by {}, which has its seat at the old harbour of the town and a branch on each of the three islands (the "Carrier").',
            "Ann Lee",
            "Bob Roe",
        ),
    ],
)
def test_an_edit_beside_a_definition_does_not_change_it(frame, old, new):
    assert warnings_after(frame.format(old), frame.format(new)) == []


@pytest.mark.parametrize(
    ("old", "new", "uses"),
    [
        ('It binds the firm named below ("Customer").', "It binds the firm named below.", "The Customer pays."),
        ('This is the contract ("Agreement").', "This is the contract.", "The Agreement binds."),
        ('See the code (the "Rules").', "See the code.", "Obey the Rules (as defined in the main contract)."),
        ('It binds each visitor ("You").', "It binds each visitor.", "Then You pay."),
        ('See the code (the "Rules").', 'See the code (the "Port Rules").', "Obey the Rules."),
        ('See the code (the "Rules").', "Terms not defined herein are as in the main contract.", "Obey the Rules."),
    ],
)
def test_a_term_that_needs_no_definition_is_not_missed(old, new, uses):
    assert warnings_after(old, new, uses) == []


def test_capitals_are_a_style_where_terms_are_only_named_in_passing():
    text = 'Acme (the "Carrier") brings boxes (the "Crates") to the yard (the "Depot").'
    assert warnings_after(text, f"{text} The Handling Fee is due at once.") == []


def test_the_start_of_a_longer_term_is_not_undefined():
    text = '"Depot" means a yard.\n\n"Crate" means a box.\n\n"Extra Services and Tools" means cranes.'
    assert warnings_after(text, f"{text}\n\nWe charge for the Extra Services that you order.") == []


def test_a_name_that_is_given_in_another_place_has_not_changed():
    old = 'Obey the Harbour Code of Safe Loading ("Port Rules") at the quay.\n\nRead the Port Rules first.'
    new = 'Obey the Port Rules at the quay.\n\nRead the Harbour Code ("Port Rules") first.'
    assert warnings_after(old, new, "The Port Rules bind the Carrier.") == []


def test_a_word_that_came_throughout_changes_no_definition():
    old = '"Depot" means the yard of the port.\n\n' + " ".join(
        f"Gate {n} of the port is shut at night." for n in range(8)
    )
    assert warnings_after(old, old.replace("the port", "the port authority")) == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("", ", except in Leeds"),
        ("", " but not a tent"),
        (" that is locked", " that is open"),
        (" of 30 feet", " of 90 feet"),
    ],
)
def test_a_limit_after_an_example_changes_a_definition(old, new):
    frame = '"Depot" means a place for goods, such as a shed{}.'
    assert warnings_after(frame.format(old), frame.format(new)) == [("definition-changed", "Depot")]


def test_two_figures_before_a_name_change_its_definition():
    frame = 'The Buyer rents {} sheds of at least {} feet (the "Depot").'
    assert warnings_after(frame.format(5, 40), frame.format(9, 12)) == [("definition-changed", "Depot")]


def test_a_numbered_entry_whose_verb_leads_in_to_a_list_is_no_title():
    text = '1. Terms\n\n1.1 "Crate" means a box.\n\n1.2 "Harbour Dues" mean: (a) the toll, and (b) the rent.\n\n2. Price\n\nIt is fixed.'
    sections = document(text, "a.txt").sections
    assert [own.term for section in sections for own in section.definitions] == ["Crate", "Harbour Dues"]


def test_a_sentence_that_was_recast_around_a_name_changes_no_definition():
    old = 'The Seller shall pack and ship all copies of the Maps and the Books (together, the "Crates").'
    new = 'The Seller shall also ship the Maps and such Books (together, the "Crates").'
    assert warnings_after(old, new) == []


def test_a_definition_that_is_put_in_an_unknown_way_still_defines():
    meaning = "the yard at the old harbour, with its sheds and its cranes."
    assert warnings_after(f'"Depot" means {meaning}', f"Depot stands for {meaning}") == []
    assert warnings_after(f'"Depot" means {meaning}', f'"Site" means {meaning}') == [("undefined-term", "Depot")]


def test_the_references_beside_a_glossary_are_no_entry():
    entries = "".join(
        f"### {title}\n\n{prose(title)}\n\n" for title in ("Crate", "Depot", "Carrier", "Lid", "References")
    )
    sections = document(f"## Definitions\n\n{entries}").sections
    assert [own.term for section in sections for own in section.definitions] == ["Crate", "Depot", "Carrier", "Lid"]
