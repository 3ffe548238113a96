"""What Word is strict about, and other programs let pass."""

import io
import zipfile

import pytest

from gitdiff_sections.wordml.package import EditablePackage
from tests import word_files
from tests.redlines import A, B, C, W, body, checked, control, paragraphs, part, redline, tracked
from tests.word_files import cell, field, paragraph, run, table


@pytest.mark.parametrize("kind", ["<w:text/>", "<w:date/>"])
@pytest.mark.parametrize(
    ("old", "new"),
    [
        (
            [run("From the first ") + field("REF a", "or second") + run(" of May on.")],
            lambda own: [run("From ") + own(run("the first of May")) + run(" on.")],
        ),
        (["From the first", B, "of May on."], lambda own: [run("From ") + own(run("the first of May")) + run(" on.")]),
        (["From the first of May", B], lambda own: [own(paragraph("From the first of May on."))]),
    ],
)
def test_a_control_for_plain_text_gets_nothing_but_runs(folder, kind, old, new):
    data = checked(folder, body(*old, C), body(*new(lambda content: control(content, kind)), C), "--internal")
    [content] = part(data).iter(W + "sdtContent")
    assert len(content.findall(W + "p")) <= 1
    assert not list(content.iter(W + "fldChar", W + "commentReference", W + "sdt"))


def test_a_comment_stands_outside_such_a_control(folder):
    acme, shape = control(paragraph("Acme Ltd"), "<w:text/>"), '<w:r><w:pict><v:{} xmlns:v="urn:v"/></w:pict></w:r>'
    old, new = (body(acme, A, header=paragraph(run("Draft") + shape.format(form))) for form in ("oval", "line"))
    [reference] = part(checked(folder, old, new)).iter(W + "commentReference")
    assert not list(reference.iterancestors(W + "sdt"))


def test_shapes_and_controls_keep_ids_of_their_own(folder):
    def shape(text):
        box = f"<v:textbox><w:txbxContent>{paragraph(text)}</w:txbxContent></v:textbox>"
        vml = f'<v:shapetype id="t202"/><v:shape id="Box 1" type="#t202">{box}</v:shape>'
        return control(
            f'<w:r><w:pict xmlns:v="urn:schemas-microsoft-com:vml">{vml}</w:pict></w:r>', '<w:id w:val="7"/>'
        )

    root = part(redline(folder, body(shape("Draft"), A, B, C), body(A, B, C, shape("Signed copy"), "End.")))
    types, shapes = ([own.get("id") for own in root.iter(f"{{*}}{name}")] for name in ("shapetype", "shape"))
    assert len({*types, *shapes}) == 4 and [own.get("type") for own in root.iter("{*}shape")] == [
        f"#{own}" for own in types
    ]
    assert len({own.get(W + "val") for own in root.iter(W + "id")}) == 2


def test_no_row_has_more_than_63_cells(folder):
    def rows(names):
        return [[f"{line}{name}" for name in names] for line in ("Head", "Value")]

    old, new = (body(table(*rows(names)), A) for names in (range(63), range(20, 80)))
    assert max(len(row.findall(W + "tc")) for row in part(checked(folder, old, new)).iter(W + "tr")) == 63

    def wide(last):
        head, values = rows(range(70))
        return "\n".join(f"| {' | '.join(row)} |" for row in (head, ["---"] * 70, [*values[:-1], last]))

    data = redline(folder, wide("Vinegar"), wide("Borax"))
    assert [len(row.findall(W + "tc")) for row in part(data).iter(W + "tr")] == [63, 63, 7, 7]


@pytest.mark.parametrize("options", [(), ("--internal",)])
def test_the_file_does_not_hide_its_changes(folder, options):
    settings = f'<w:settings {word_files.W}><w:revisionView w:markup="0" w:insDel="0"/></w:settings>'
    assert len(part(checked(folder, body(A), body(B, settings=settings), *options), "settings")) == 0


@pytest.mark.parametrize(
    ("ending", "kind"), [("docx", "document.main"), ("dotx", "template.main"), ("DOCM", "document.macroEnabled.main")]
)
def test_its_type_fits_its_ending(folder, ending, kind):
    new = EditablePackage(body(B))
    new.set_content_type(new.main, "application/vnd.ms-word.template.macroEnabledTemplate.main+xml")
    folder.write("old.docx", body(A))
    folder.write("new.dotm", new.save())
    folder.tool("compare", "old.docx", "new.dotm", "--format", "docx", "-o", f"r.{ending}")
    written = EditablePackage((folder.path / f"r.{ending}").read_bytes())
    assert written.content_type(written.main).endswith(f".{kind}+xml")


def strict(data):
    source, saved = zipfile.ZipFile(io.BytesIO(data)), io.BytesIO()
    with zipfile.ZipFile(saved, "w") as target:
        for name in source.namelist():
            content = source.read(name)
            for kind in (b"wordprocessingml", b"officeDocument"):
                content = content.replace(
                    b"schemas.openxmlformats.org/%b/2006" % kind, b"purl.oclc.org/ooxml/%b" % kind
                )
            target.writestr(name, content.replace(b'w:left="720"', b'w:start="36pt"'))
    return saved.getvalue()


def test_a_strict_file_against_an_ordinary_one(folder):
    old, new = (
        body(paragraph(f"Pay in {days} days.", '<w:ind w:left="720"/>'), A, header=paragraph("Terms"))
        for days in (30, 45)
    )
    for pair in ((strict(old), new), (old, strict(new)), (strict(old), strict(new))):
        data = redline(folder, *pair)
        assert tracked(data, "del", "ins") == ["30", "45"] and paragraphs(data, name="header") == ["Terms"]
        assert part(data).find(f".//{W}pPrChange") is None


@pytest.mark.parametrize(
    "empty", ["<w:tbl><w:tblPr/></w:tbl>", "<w:tbl><w:tr/></w:tbl>", f"<w:tbl><w:tr><w:tc/>{cell('')}</w:tr></w:tbl>"]
)
def test_a_table_that_holds_nothing(folder, empty):
    for old, new in ((body(A, empty, B), body(A, C)), (body(A, C), body(A, empty, B))):
        assert all(own.find(f".//{W}tc") is not None for own in part(checked(folder, old, new)).iter(W + "tbl"))
