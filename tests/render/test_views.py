"""The terminal and Markdown views, and the Python API."""

import re
from html.parser import HTMLParser

import cmarkgfm
import pytest
from cmarkgfm.cmark import Options
from rich.cells import cell_len

import gitdiff_sections
from tests.documents import CLAUSES, markdown, prose, without
from tests.render.hostile import hostile_repository
from tests.word_files import with_footnote, word_file


def view(folder, old, new, *options):
    folder.write("old.md", old)
    folder.write("new.md", new)
    return folder.tool("compare", "old.md", "new.md", *options)


class Elements(HTMLParser):
    """The tags of a page, and its text outside `pre` and `code`."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.active, self.inert, self._depth = set(), "", "", 0
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self._depth += tag in ("pre", "code")

    def handle_endtag(self, tag):
        self._depth -= tag in ("pre", "code")

    def handle_data(self, data):
        if self._depth:
            self.inert += data
        else:
            self.active += data


def as_github_would(text):
    return Elements(
        cmarkgfm.markdown_to_html_with_extensions(
            text, Options.CMARK_OPT_UNSAFE, ["table", "autolink", "strikethrough"]
        )
    )


def test_the_terminal_view(folder):
    new = markdown(
        without("Scope", "Audit"),
        Fees=CLAUSES["Fees"].replace("30", "10"),
        Purpose=CLAUSES["Scope"],
        Publicity="No names.",
    )
    assert view(folder, markdown(), new) == (
        "old.md → new.md   1 removed · 1 added · 1 changed · 1 moved · 3 renumbered\n"
        "\n"
        "~ 1 Fees   line 1 · 6% changed · was 2 · 30 days → 10 days\n"
        "    Invoices are due within [-30-]{+10+} days of receipt.\n"
        "\n"
        "- 3 Audit   removed · was line 9 · 17 words\n"
        "    The Customer may inspect the records once a year, during business hours and at its own cost.\n"
        "\n"
        "> 5 [-Scope-]{+Purpose+}   line 17 · moved, was 1 · retitled\n"
        "\n"
        "+ 6 Publicity   added · line 21 · 2 words\n"
        "    No names.\n"
        "\n"
        "  renumbered   4–6 → 2–4\n"
    )


@pytest.mark.parametrize("width", [40, 80, 200])
@pytest.mark.parametrize("colour", ["always", "never"])
def test_lines_fit_the_terminal(folder, monkeypatch, width, colour):
    monkeypatch.setenv("COLUMNS", str(width))
    output = view(
        folder,
        markdown(Exit="付款期限为三十日，" * 30),
        markdown(Fees=prose(1, 9), Exit="付款期限为六十日，" * 30),
        "--color",
        colour,
    )
    assert max(cell_len(re.sub(r"\x1b\[[\d;]*m", "", line)) for line in output.splitlines()) <= width


def test_a_long_removed_section_is_folded_with_its_count(folder):
    text = prose(1, 20)
    output = view(folder, markdown(Exit=text), markdown())
    shown = sum(word in output.split() for word in text.split())
    assert f"({240 - shown} more words; --full shows them)" in output
    assert text[-15:] in " ".join(view(folder, markdown(Exit=text), markdown(), "--full").split())


def test_a_moved_sentence_is_told_at_both_ends(folder):
    sentence = "A dispute must be raised in writing within {} days."
    output = view(
        folder,
        markdown(Fees=f"{CLAUSES['Fees']} {sentence.format(14)}"),
        markdown(Notices=f"{CLAUSES['Notices']} {sentence.format(7)}"),
    )
    assert "moved to 6: A dispute must" in output
    assert "moved from 2: A dispute must be raised in writing within [-14-]{+7+} days." in output


def test_outline(folder):
    folder.write("a.md", "---\nowner: Legal\n---\n# Terms\n\n" + markdown())
    assert "  2 Fees   line 10 · 16 words\n" in folder.tool("outline", "a.md")
    report = folder.json("outline", "a.md")
    assert (report["sections"][2]["text"], report["set_aside"][0]["text"]) == (CLAUSES["Fees"], "owner: Legal")
    assert (
        folder.tool("outline", "b.md", status=2) == "gitdiff-sections: b.md cannot be read: no such file or directory\n"
    )


@pytest.mark.parametrize("command", [("diff", "--staged"), ("check",)])
def test_document_text_does_nothing_in_a_terminal_or_a_log(repo, monkeypatch, command):
    hostile_repository(repo)
    output = repo.tool(*command)
    assert not re.search("[\x1b\u202e]", output)
    assert "[/x] [bold]b :smile:" in " ".join(output.split())
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    first, *_, last = repo.tool(*command).splitlines()
    assert re.fullmatch(r"::stop-commands::(\w{32})\n::\1::", f"{first}\n{last}")


def test_document_text_does_nothing_in_markdown(repo):
    hostile_repository(repo)
    text = repo.tool("diff", "--staged", "--format", "markdown")
    page = as_github_would(text)
    assert page.tags <= {
        "p",
        "strong",
        "h3",
        "code",
        "ul",
        "li",
        "table",
        "thead",
        "tbody",
        "tr",
        "th",
        "td",
        "details",
        "summary",
        "pre",
        "ins",
        "del",
        "i",
    }
    assert not re.search("@name|#12|alert|example", page.active)
    assert "<script>alert(1)</script> @name #12 | `` `" in page.inert
    assert not re.search(r"\x1b|^\s*(::|/)", text, re.M)


def test_markdown_puts_the_most_serious_first(folder):
    text = view(
        folder, markdown(), markdown(without("Notices"), Scope=CLAUSES["Scope"] + " Now."), "--format", "markdown"
    )
    assert text.startswith("### `old.md → new.md`")
    assert re.findall(r"^\| \S+ \| `(.*?)`", text, re.M) == ["6 Notices", "1 Scope"]
    assert {"table", "details", "del", "ins"} <= as_github_would(text).tags


def test_markdown_stays_under_the_comment_limit_and_says_what_it_left_out(folder):
    old, new = (
        markdown({f"Clause {prose(n, 1, 1)[:-1]}": f"{prose(n, 4)} {prose(n + shift, 2)}" for n in range(700)})
        for shift in (1000, 2000)
    )
    text = view(folder, old, new, "--format", "markdown")
    assert 50_000 < len(text.encode()) < 65_536
    assert text.count("<details>") == text.count("</details>") > 0
    assert f"{700 - text.count('<details>')} redlines" in text.rpartition("Left out")[2]


def test_the_python_api(folder):
    folder.write("old.md", markdown())
    folder.write("new.md", markdown(without("Audit")))
    old = gitdiff_sections.read(folder.path / "old.md")
    result = gitdiff_sections.compare(old, "new.md")
    assert [change.old[0].title for change in result.changes if change.status is gitdiff_sections.Status.REMOVED] == [
        "Audit"
    ]
    with pytest.raises(gitdiff_sections.UnreadableError, match="no such file"):
        gitdiff_sections.read("missing.pdf")


def test_against_a_base_a_clause_without_a_title_has_its_opening_words(folder):
    def version(days):
        return f"1. The Customer shall pay each invoice within {days} days.\n\n2. {prose(2)}\n\n3. {prose(3)}\n"

    folder.write("base.txt", version(30))
    folder.write("theirs.txt", version(10))
    view = folder.tool("compare", "--base", "base.txt", "base.txt", "theirs.txt")
    assert "1 “The Customer shall pay each invoice …”   theirs only" in view


def test_an_edit_in_a_footnote_says_so(folder):
    for name, word in (("old.docx", "usually"), ("new.docx", "never")):
        folder.write(name, with_footnote(word_file(), f"That is a duty. It is {word} waived."))
    assert "footnote ¹: It is [-usually-]{+never+} waived." in folder.tool("compare", "old.docx", "new.docx")


def test_a_replacement_stays_on_one_line_when_its_column_is_renamed(folder):
    table = "| Service | {} |\n|---|---|\n| Hosting | due within {} days of the invoice |\n| Support | in advance |"
    old, new = (markdown(Fees=table.format(*words)) for words in (("Payment", 30), ("Payment terms", 10)))
    assert "Hosting, Payment terms: due within [-30-]{+10+} days" in view(folder, old, new)
