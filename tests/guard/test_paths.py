"""`accept`, `protect` and `log` take a clause by its path."""

import pytest

from tests.documents import prose

CONFIG = ".gitdiff-sections/config.toml"
ITEMS = {name: f"{prose(name, 1)[:-1].lower()};" for name in ("patents", "injury", "fraud")}
TERMS = {"Fees": prose(4, 1), "Losses": prose(5, 1)}


def contract(items=ITEMS, terms=TERMS, **parts):
    definitions = "".join(f'"{term}" means {text}\n\n' for term, text in terms.items())
    listed = "".join(f"({letter}) {text}\n\n" for letter, text in zip("abcd", items.values(), strict=False))
    bodies = {"A1": prose(6), "A2": prose(7), "B1": prose(8), "B2": prose(9)} | parts
    lettered = "".join(
        f"## {letter}. {title}\n\n"
        + "".join(f"### {n}. Rule\n\n{bodies[f'{letter}{n}']}\n\n" for n in (1, 2) if bodies[f"{letter}{n}"])
        for letter, title in (("A", "Hosting"), ("B", "Support"))
    )
    return {
        "msa.md": f"## 1. Definitions\n\n{definitions}## 2. Indemnity\n\n{prose(10, 6)}\n\n{listed}",
        "rules.md": lettered,
    }


def without(name, mapping):
    return {key: text for key, text in mapping.items() if key != name}


@pytest.fixture
def guarded(repo):
    repo.commit({".gitattributes": "*.md diff=sections-text\n", **contract()}, "Add")
    return repo


def test_accept_tells_two_sections_with_one_number_apart(guarded):
    guarded.stage(contract(A2="", B2=""))
    assert "B.2 Rule" in guarded.tool("accept", "rules.md", "b.2", "--reason", "Agreed")
    assert guarded.findings(status=1) == [("removed", "error"), ("removed", "accepted")]


@pytest.mark.parametrize(("name", "said"), [("2(b)", "2(b) Indemnity was removed"), ("Losses", '"Losses" in 1')])
def test_accept_takes_an_item_or_a_term(guarded, name, said):
    guarded.stage(contract(without("injury", ITEMS), without("Losses", TERMS)))
    output = guarded.tool("accept", "msa.md", name, "--reason", "Agreed")
    assert said in output and "Staged 1 record" in output


@pytest.mark.parametrize(
    ("name", "change", "expected"),
    [
        ("B.2", {"B2": f"Never. {prose(9)}"}, ["error"]),
        ("B.2", {"A2": f"Never. {prose(7)}"}, []),
        ("2(b)", {"items": ITEMS | {"injury": f"not {ITEMS['injury']}"}}, ["error"]),
        ("2(b)", {"items": ITEMS | {"fraud": f"not {ITEMS['fraud']}"}}, []),
        ("2(b)", {"items": {"delay": "any delay;"} | ITEMS}, ["warning"]),
        ("2(b)", {"items": {"delay": "any delay;"} | ITEMS | {"injury": f"not {ITEMS['injury']}"}}, ["error"]),
        ("Losses", {"terms": TERMS | {"Losses": f"only {TERMS['Losses']}"}}, ["error"]),
        ("Losses", {"terms": TERMS | {"Fees": f"only {TERMS['Fees']}"}}, []),
    ],
)
def test_protect(guarded, name, change, expected):
    guarded.commit({CONFIG: f'protect = ["{name}"]'})
    guarded.stage(contract(**change))
    findings = guarded.findings(status=int("error" in expected))
    assert [severity for rule, severity in findings if rule == "protected"] == expected


def test_log_follows_one_item_under_its_changing_labels(guarded):
    narrowed = ITEMS | {"injury": f"grave {ITEMS['injury']}"}
    guarded.commit(contract(narrowed), "Narrow")
    guarded.commit(contract(narrowed | {"fraud": f"proven {ITEMS['fraud']}"}), "Another item")
    guarded.commit(contract({"delay": "any delay;"} | narrowed | {"fraud": f"proven {ITEMS['fraud']}"}), "Insert")

    def subjects(name):
        return [revision["subject"] for revision in guarded.json("log", "msa.md", name)["revisions"]]

    assert subjects("2(c)") == ["Insert", "Narrow", "Add"]
    assert subjects("2(a)") == ["Insert"]
    assert subjects("Losses") == ["Add"]
