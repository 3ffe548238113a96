"""`--external`, `--output`, and redlines for a range."""

import io
import zipfile

import pymupdf
import pytest

from gitdiff_sections.export.paths import code_without_folders, without_folders
from tests.documents import CLAUSES, markdown, pdf, without
from tests.word_files import word_file

SECRET = "zebrawood"
TEN = CLAUSES | {"Fees": CLAUSES["Fees"].replace("30", "10")}


def commented_word():
    def finish(file):
        file.add_comment(file.paragraphs[3].runs, f"We would accept {SECRET}", author=f"Counsel {SECRET}")
        file.part.relate_to(
            f"file:///C:/Users/{SECRET}/prices.xlsx",
            "http://schemas.openxmlformats.org/officeDocument/2006/relationships/hyperlink",
            True,
        )

    return word_file(TEN, finish)


def commented_pdf():
    with pymupdf.open(stream=pdf(TEN)) as file:
        page = file[0]
        page.add_text_annot((60, 140), f"We would accept {SECRET}")
        page.add_freetext_annot(pymupdf.Rect(300, 600, 500, 640), f"Or {SECRET}")
        for annotation in (page.add_rect_annot((60, 500, 90, 520)), page.add_stamp_annot((100, 500, 300, 560))):
            annotation.set_info(content=f"Ask {SECRET}")
        return file.tobytes()


def everything_in(data):
    if data.startswith(b"PK"):
        package = zipfile.ZipFile(io.BytesIO(data))
        return b"".join(map(package.read, package.namelist())).decode("latin-1")
    if data.startswith(b"%PDF"):
        file = pymupdf.open(stream=data)
        return "".join(page.get_text() for page in file) + file.tobytes(expand=255).decode("latin-1")
    return data.decode()


VERSIONS = {
    "docx": (word_file, commented_word),
    "pdf": (pdf, commented_pdf),
    "md": (
        markdown,
        lambda: markdown(TEN) + f"<!-- {SECRET} -->\n\n[//]: # ({SECRET})\n\nSee [it](file:///C:/{SECRET}/a.xlsx).",
    ),
}


@pytest.mark.parametrize("format", ["docx", "pdf", "html", "markdown"])
@pytest.mark.parametrize("kind", VERSIONS)
def test_external_holds_no_comment_and_no_folder(folder, kind, format):
    names = [f"privatefolder/{age}.{kind}" for age in ("old", "new")]
    for name, make in zip(names, VERSIONS[kind], strict=True):
        folder.write(name, make())
    assert "add --external" in folder.tool("compare", *names, "--format", format, "-o", "out")
    assert SECRET in everything_in((folder.path / "out").read_bytes()) or (kind, format) == ("pdf", "pdf")
    said = folder.tool("compare", *names, "--format", format, "-o", "out", "--external")
    assert "left out: " in said and " comment" in said and "local path" in said
    sent = everything_in((folder.path / "out").read_bytes())
    assert SECRET not in sent and "privatefolder" not in sent and "Invoices" in sent


@pytest.mark.parametrize("format", ["html", "markdown"])
def test_external_holds_no_approval_and_no_verdict(repo, format):
    repo.commit({"deals/a.pdf": pdf()})
    repo.stage({"deals/a.pdf": pdf(without("Audit"))})
    repo.tool("accept", "--all", "--reason", SECRET)
    assert SECRET in repo.tool("diff", "--staged", "--format", format)
    sent = repo.tool("diff", "--staged", "--format", format, "--external", with_errors=False)
    assert [word for word in (SECRET, "deals", "Passed", "was removed") if word in sent] == []
    assert "inspect the records" in sent


def test_the_notice_has_the_title_and_the_changed_clauses(folder):
    for name, clauses in (("old.md", CLAUSES), ("new.md", without("Notices", clauses=TEN))):
        folder.write(name, f"# Terms of Service\n\n{markdown(clauses)}")
    notice = folder.tool("compare", "old.md", "new.md", "--format", "markdown", "--external", with_errors=False)
    assert [line for line in notice.splitlines() if line.startswith("#")] == [
        "# Changes to `Terms of Service`",
        "## Changed: `2 Fees`",
        "## Removed: `6 Notices`",
    ]
    assert "Blocked" not in folder.tool("compare", "old.md", "new.md", "--format", "markdown")


def test_diff_writes_a_file_for_each_document(repo):
    repo.commit(
        {
            "a/msa.docx": word_file(),
            "b/msa.pdf": pdf(),
            "gone.md": markdown({"Aim": "To go."}),
            "bad.pdf": pdf(without("Fees")),
        }
    )
    repo.commit({"a/msa.docx": word_file(TEN), "b/msa.pdf": pdf(TEN), "gone.md": None, "bad.pdf": b"%PDF-1.4"})
    for format in ("docx", "pdf"):
        assert "bad.pdf cannot be read" in repo.tool("diff", "HEAD~..HEAD", "--format", format, "-o", format, status=2)
        assert sorted(file.name for file in (repo.path / format).iterdir()) == [
            f"{stem}.redline.{format}" for stem in ("gone", "msa-2", "msa")
        ]
    assert "give a folder" in repo.tool("diff", "HEAD~..HEAD", "--format", "pdf", status=2)


def test_output_is_never_over_an_input_and_binary_never_on_a_terminal(repo, monkeypatch):
    repo.commit({"old.md": markdown(), "new.md": markdown()})
    repo.write("new.md", markdown(TEN))
    (repo.path / "link").symlink_to("old.md")
    for arguments in (
        ("compare", "old.md", "new.md", "-o", "link"),
        ("diff", "-o", "new.md"),
        ("outline", "old.md", "-o", "./old.md"),
    ):
        assert "would be overwritten" in repo.tool(*arguments, status=2)
    assert [(repo.path / name).read_text() for name in ("old.md", "new.md")] == [markdown(), markdown(TEN)]
    assert repo.tool("compare", "old.md", "new.md", "-o", "out.txt") == ""
    assert "[-30-]{+10+}" in (repo.path / "out.txt").read_text()
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    assert "--output" in repo.tool("compare", "old.md", "new.md", "--format", "docx", status=2)


def test_only_local_paths_lose_their_folders():
    assert (
        code_without_folders(r'INCLUDETEXT C:\\deals\\a.docx \* MERGEFORMAT "/home/a b/c.docx"')
        == r'INCLUDETEXT a.docx \* MERGEFORMAT "c.docx"'
    )
    assert [without_folders(target, True) for target in ("https://x.example/?next=/home/a/b", "../deals/a.xlsx")] == [
        "https://x.example/?next=/home/a/b",
        "a.xlsx",
    ]


def test_a_name_that_promises_another_format_is_refused(folder):
    folder.write("a.md", markdown())
    assert "add --format docx" in folder.tool("compare", "a.md", "a.md", "-o", "r.docx", status=2)
