"""The scorers and `structure` on real models, which are downloaded on first use."""

import pytest

from gitdiff_sections.methods import semantic
from gitdiff_sections.methods.scorers import choose_scorer, learned
from gitdiff_sections.methods.structure import DEFAULT_MODEL
from tests.conftest import need_semantic_extra
from tests.documents import document, markdown, prose
from tests.policies import ENGLISH, GERMAN, SHUFFLED, TOPICS, TRANSLATED, groups, pairs

pytestmark = pytest.mark.xdist_group("models")  # one process loads them

# Another order, and an edit to each, so that nothing is paired for being identical.
REVISED = {title: f"{body} This applies from today." for title, body in reversed(ENGLISH.items())}


@pytest.fixture(autouse=True)
def extra():
    need_semantic_extra()


@pytest.fixture
def revised(folder):
    folder.write("old.md", markdown(ENGLISH))
    folder.write("new.md", markdown(REVISED))
    return folder


@pytest.mark.parametrize(
    "flags",
    [
        ["word2vec"],
        ["doc2vec"],
        ["transformer"],
        ["transformer", "--model", "google-bert/bert-base-uncased"],
        ["transformer", "--model", "FacebookAI/roberta-base"],
    ],
    ids=" ".join,
)
def test_each_scorer_matches_by_its_own_scores(revised, flags):
    # With a threshold given, shared phrases cannot make up for a wrong score.
    report = revised.json("compare", "old.md", "new.md", "--threshold", "0.3", "--scorer", *flags)
    assert pairs(report) == {(title, title) for title in ENGLISH}


def test_a_multilingual_encoder_aligns_a_translation(folder):
    folder.write("en.md", markdown(ENGLISH))
    folder.write("de.md", markdown(GERMAN))
    report = folder.json("compare", "en.md", "de.md", "--scorer", "transformer")
    assert pairs(report) == TRANSLATED
    assert [change["old"][0]["title"] for change in report["files"][0]["changes"] if not change["new"]] == ["Cookies"]


def test_the_end_of_a_long_section_counts():
    opening = " ".join([ENGLISH["Cookies"]] * 20)
    sections = document(
        f"# A\n{opening} {ENGLISH['Payments'] * 9}\n\n# A\n{opening} {ENGLISH['Children'] * 9}\n"
    ).sections
    [[same, other]] = learned.transformer(DEFAULT_MODEL)(sections[:1], sections)
    assert other < 0.95 < same


@pytest.mark.parametrize("name", ["vectors.txt", "vectors.bin"])
def test_word_vectors_from_a_file_match_synonyms(folder, name):
    old, new = ["car", "doctor", "money"], ["cash", "automobile", "physician"]
    vectors = semantic.gensim_models().KeyedVectors(384)
    vectors.add_vectors(old + new, semantic.load_encoder(DEFAULT_MODEL)(old + new))
    vectors.save_word2vec_format(name, binary=name.endswith(".bin"))
    for file, words in (("old.md", old), ("new.md", new)):
        folder.write(file, "".join(f"# {word}\n\nThe {word}.\n\n" for word in words))
    report = folder.json("compare", "old.md", "new.md", "--scorer", "word2vec", "--model", name, "--threshold", "0.1")
    assert pairs(report) == {("car", "automobile"), ("doctor", "physician"), ("money", "cash")}


def test_on_many_sections_only_the_nearest_get_a_distance(monkeypatch):
    monkeypatch.setattr(learned, "_MOST_DISTANCES", 0)
    monkeypatch.setattr(learned, "_FEWEST_RIVALS", 1)
    sections = document(markdown({f"T{n}": prose(n) for n in range(12)})).sections
    matrix = choose_scorer("word2vec").similarities(sections, sections[::-1])
    assert [(row, column) for row, column in zip(*matrix.nonzero(), strict=True)] == [(n, 11 - n) for n in range(12)]


@pytest.mark.parametrize("name", ["word2vec", "doc2vec"])
def test_training_gives_the_same_result_each_time(revised, name):
    for seed in "12":
        command = ("gitdiff-sections", "compare", "old.md", "new.md", "--scorer", name, "--heatmap", f"{seed}.png")
        revised.run(*command, env={"PYTHONHASHSEED": seed})
    assert (revised.path / "1.png").read_bytes() == (revised.path / "2.png").read_bytes()


@pytest.mark.parametrize("name", ["word2vec", "doc2vec", "transformer"])
def test_sections_without_words(folder, name):
    folder.write("old.md", "# ?\n\n# !\n\n§\n")
    folder.write("new.md", "# ¿\n\n%\n")
    changes = folder.json("compare", "old.md", "new.md", "--scorer", name)["files"][0]["changes"]
    assert [sum(len(change[side]) for change in changes) for side in ("old", "new")] == [2, 1]


def test_a_model_in_a_folder(revised):
    from sentence_transformers import SentenceTransformer

    SentenceTransformer(DEFAULT_MODEL).save("model")
    flags = ("--scorer", "transformer", "--model", "model", "--threshold", "0.5")
    output = revised.run("gitdiff-sections", "compare", "old.md", "new.md", *flags, env={"HF_HUB_OFFLINE": "1"})
    assert output.startswith("old.md → new.md   6 changed")  # and no library had anything to say


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["word2vec", "--model", "missing.bin"], "there is no file"),
        (["word2vec", "--model", "old.md"], "not in the word2vec format"),
        (["word2vec", "--model", "other.txt"], "for no word"),
        (["transformer", "--model", "./missing/folder"], "cannot be loaded"),
        (["transformer", "--model", "."], "cannot be loaded"),
    ],
)
def test_a_bad_model(revised, flags, message):
    revised.write("other.txt", "1 2\nzebra 0.5 0.5\n")
    assert message in revised.tool("compare", "old.md", "new.md", "--scorer", *flags, status=2)


def test_the_papers_method_with_its_encoder(folder):
    folder.write("notes.txt", "\n".join(SHUFFLED))
    model = "sentence-transformers/distiluse-base-multilingual-cased-v1"
    sections = folder.json("structure", "notes.txt", "--method", "paper", "--model", model)["sections"]
    assert {section["title"]: section["sentences"] for section in sections}["Personal data"] == TOPICS["data"]
    assert sorted(sentence for section in sections for sentence in section["sentences"]) == sorted(SHUFFLED)


def test_structure(folder):
    folder.write("notes.txt", "\n".join(SHUFFLED))
    report = folder.json("structure", "notes.txt")
    assert groups(report) == sorted(TOPICS.values()) and not report["notes"]


def test_an_encoder_groups_sentences_that_share_no_word(folder):
    pets = ["Dogs bark.", "A puppy wags its tail.", "The terrier fetched a bone.", "Poodles need grooming."]
    money = ["Banks lend cash.", "A loan bears interest.", "The mortgage is repaid.", "Debtors owe money."]
    folder.write("notes.txt", " ".join(sorted(pets + money)))
    assert groups(folder.json("structure", "notes.txt")) == sorted([sorted(pets), sorted(money)])
