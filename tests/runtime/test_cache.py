"""The cache and the workers change no result."""

import os
import sys
import zlib
from contextlib import ExitStack

import pytest

from gitdiff_sections import loading
from gitdiff_sections.extract import extract
from gitdiff_sections.extract.pdf import pages as pdf_pages
from gitdiff_sections.loading import Source, load_all
from gitdiff_sections.runtime import cache, workers
from gitdiff_sections.runtime.cache import Cache
from gitdiff_sections.segment import segment
from tests.documents import CLAUSES, compared, drawn, markdown, pdf, without
from tests.pdf_files import annotate, locked, pages, picture
from tests.pictures import png
from tests.word_files import contract, word_file

FOLDER = ".git/gitdiff-sections-cache"
HEAVY = (
    "pymupdf",
    "numpy",
    "scipy",
    "markdown_it",
    "chardet",
    "rich",
    "rapidfuzz",
    "gensim",
    "torch",
    "huggingface_hub",
)


@pytest.fixture
def changed(repo):
    repo.run("gitdiff-sections", "install", "*.pdf", "*.md")
    repo.commit({"msa.pdf": pdf()})
    repo.write("msa.pdf", pdf(without("Audit")))
    return repo


def imported(repo, *command):
    output = repo.run(*command, env={"PYTHONPROFILEIMPORTTIME": "1"})
    names = {line.rpartition("|")[2].strip() for line in output.splitlines()}
    return [name for name in HEAVY if name in names]


def test_only_what_is_needed_is_imported(changed):
    assert imported(changed, "git", "diff") == ["pymupdf", "rich", "rapidfuzz"]
    assert imported(changed, "git", "diff") == []
    assert imported(changed, "gitdiff-sections", "diff", "--format", "json") == ["rapidfuzz"]
    changed.commit({"a.md": markdown()})
    changed.write("a.md", markdown(Fees=CLAUSES["Fees"] + " Now."))
    assert imported(changed, "git", "diff") == ["markdown_it", "chardet", "rich", "rapidfuzz"]


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[:-5],
        lambda data: b"",
        lambda data: zlib.compress(b'["other", "x"]'),
        lambda data: zlib.compress(b"5"),
    ],
)
def test_a_damaged_cache_changes_nothing(changed, damage):
    expected = changed.git("diff")
    for entry in (changed.path / FOLDER).iterdir():
        entry.write_bytes(damage(entry.read_bytes()))
    assert changed.git("diff") == expected


def test_a_cache_that_cannot_be_written_or_is_switched_off(changed):
    expected = changed.git("diff", env={"GITDIFF_SECTIONS_NO_CACHE": "1"})
    assert not (changed.path / FOLDER).exists()
    changed.write(FOLDER, "a file in its place")
    assert changed.git("diff") == expected


def test_several_processes_share_it(changed):
    expected = changed.git("diff", env={"GITDIFF_SECTIONS_NO_CACHE": "1"})
    changed.run("for n in 1 2 3 4; do git diff > ../$n & done; wait", shell=True)
    assert [(changed.path.parent / str(n)).read_text(encoding="utf-8") for n in (1, 2, 3, 4)] == [expected] * 4


def test_the_terminal_is_part_of_the_key(changed):
    assert (
        changed.git("diff")
        != changed.git("diff", env={"COLUMNS": "40"})
        != changed.git("-c", "color.ui=always", "diff")
    )


def test_our_code_and_ocr_are_part_of_the_key(tmp_path, monkeypatch):
    store = Cache(tmp_path)
    store.put(b"1", "key")
    assert store.get("key") == b"1"
    with monkeypatch.context() as patch:
        patch.setattr(cache, "_installation", lambda: "another release")
        assert store.get("key") is None
    monkeypatch.setattr(cache.shutil, "which", lambda _: "another tesseract")
    assert store.get("key") is None


def test_a_locked_document_is_never_stored(changed):
    changed.commit({"msa.pdf": locked(pdf(), user_pw="secret")})
    changed.write("msa.pdf", locked(pdf(without("Audit")), user_pw="secret"))
    assert "3 Audit" in changed.git("diff", env={"GITDIFF_SECTIONS_PASSWORD": "secret"})
    assert "password" in changed.git("diff")
    assert not (changed.path / FOLDER).exists()


def test_it_stays_within_its_size(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "CAPACITY", 1000)
    store = Cache(tmp_path)
    for n in range(50):
        store.put(bytes([n]), str(n))
    assert 500 < sum(entry.stat().st_size for entry in tmp_path.iterdir()) <= 1000


@pytest.fixture
def sources():
    rich = drawn(*pages(), finish=lambda file: (annotate(file), picture(png(1))(file)))
    return [
        Source("a.pdf", pdf()),
        Source("b.pdf", rich),
        Source("c.docx", word_file(finish=contract)),
        Source("d.pdf", b"junk"),
    ]


def test_documents_with_other_words_are_not_equal():
    thirty, ten = (segment(extract(f"Pay in {days} days.".encode(), "a.md"), "a.md", "digest") for days in (30, 10))
    assert thirty != ten


def test_a_document_comes_back_whole(tmp_path, sources, monkeypatch):
    fresh = list(load_all(sources[:3], Cache(tmp_path)))
    monkeypatch.setattr(loading, "extract", None)
    assert list(load_all(sources[:3], Cache(tmp_path))) == fresh


@pytest.mark.parametrize("forks", [False, *[True] * (sys.platform == "linux")])
def test_workers_give_the_same_documents(sources, monkeypatch, forks):
    monkeypatch.setattr(workers, "FORKS", forks)
    monkeypatch.setattr(workers, "_WORTH_A_WORKER", 0)
    assert list(load_all(sources, in_parallel=True)) == list(load_all(sources))


@pytest.mark.skipif(not workers.FORKS, reason="a spawned worker could not import this job")
@pytest.mark.parametrize("fail", [lambda: os._exit(1), lambda: 1 / 0], ids=["dies", "raises"])
def test_the_jobs_of_a_worker_that_fails_are_done_here(fail):
    here = os.getpid()

    def square(number):
        return fail() if number == 1 and os.getpid() != here else number**2

    with ExitStack() as stack:
        waiting = workers.hand_out(square, {at: at for at in range(6)}, stack)
        assert [waiting[at]() for at in range(6)] == [0, 1, 4, 9, 16, 25]


def test_a_file_that_is_only_renamed_is_not_parsed(repo, monkeypatch):
    repo.commit({"a.pdf": pdf(), "b.pdf": pdf(Fees="None.")})
    repo.git("mv", "a.pdf", "c.pdf")
    repo.git("mv", "b.pdf", "d.pdf")
    monkeypatch.delattr("gitdiff_sections.loading.extract")
    assert repo.findings() == []
    assert repo.tool("diff", "--staged").count("same content") == 2


def test_reading_beside_other_work_gives_the_same_documents(sources):
    assert list(load_all(sources, in_parallel=True, meanwhile=dict)) == list(load_all(sources))


@pytest.mark.parametrize("is_damaged", [False, True])
def test_sharing_out_the_pages_gives_the_same_document(monkeypatch, is_damaged):
    data = drawn(*pages(), finish=lambda file: (annotate(file), picture(png(1), on=(0, 1))(file)))
    if is_damaged:
        data = data.replace(b"startxref", b"startxxxx")
    alone = extract(data, "a.pdf")
    assert bool(alone.notes) == is_damaged
    shares = []
    monkeypatch.setattr(pdf_pages, "_FEWEST_PAGES", 1)
    monkeypatch.setattr(pdf_pages, "hand_out", lambda *job: shares.append(len(job[1])) or workers.hand_out(*job))
    assert extract(data, "a.pdf", cores=2) == alone
    assert shares == [1]


def test_a_picture_that_both_versions_have_is_not_decoded(monkeypatch):
    monkeypatch.setattr("gitdiff_sections.extract.thumbnails.lookalikes", None)
    old, new = (drawn(*pages(days), finish=picture(png(1))) for days in (30, 10))
    assert compared(old, new).status == "modified"
