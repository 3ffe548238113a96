from tests.documents import compared, markdown, prose

OURS = markdown(
    {"Baggage": f"{prose(1, 8)} Luggage, suitcases and cameras.", "Premium": prose(2, 8), "Claims": prose(3, 8)}
)
THEIRS = markdown(
    {
        "Pets": prose(4, 8),
        "Courts": prose(5, 8),
        "Aim": prose(7, 8),
        "Your baggage": f"{prose(6, 8)} Cameras, luggage and suitcases.",
    }
)


def test_two_documents_that_are_no_versions_are_listed_without_a_redline(folder):
    folder.write("old.md", OURS)
    folder.write("new.md", THEIRS)
    lines = [" ".join(line.split()) for line in folder.tool("compare", "old.md", "new.md").splitlines()]
    assert lines[1].startswith("These do not look like versions") and "2 Premium │ (none)" in lines
    for format in ("terminal", "markdown", "html"):
        views = [folder.tool("compare", "old.md", "new.md", "--format", format, *more) for more in ([], ["--full"])]
        assert [prose(2, 1, 1)[:-1] in view for view in views] == [False, True]
    assert len(folder.json("compare", "old.md", "new.md")["files"][0]["changes"]) >= 6


def test_each_section_stands_beside_its_nearest():
    shuffled = " ".join(sorted(prose(1, 8).replace(".", "").lower().split()))
    result = compared(
        OURS,
        markdown(
            {"Pets": prose(4, 8), "Aim": prose(7, 8), "Courts": prose(5, 8), "Things": shuffled[:330] + prose(6, 9)}
        ),
    )
    assert [own.title for own in result.counterparts[0]] == ["Baggage", "Things"]


def test_a_translation_goes_by_its_numbers():
    result = compared(OURS, markdown({"Gepäck": prose(4, 8), "Prämie": prose(5, 8), "Ansprüche": prose(6, 8)}))
    assert [(old.title, new.title) for old, new in result.counterparts] == [
        ("Baggage", "Gepäck"),
        ("Premium", "Prämie"),
        ("Claims", "Ansprüche"),
    ]


def test_a_version_that_lost_most_of_its_text_is_still_a_version():
    assert compared(OURS + THEIRS * 9, OURS).counterparts == ()


def test_small_words_make_no_counterpart():
    ours = OURS.replace(prose(2, 8), f"{prose(2, 8)} You would have been there, if they were about those.")
    theirs = f"{THEIRS}\n## You\n\nThose were about what they would have been.\n"
    assert [own for own, other in compared(ours, theirs).counterparts if other and other.title == "You"] == [None]
