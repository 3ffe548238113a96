"""Write Word redlines, and read what accepting and rejecting leave without the product's own code."""

import io
import zipfile

from lxml import etree

from tests.conftest import need
from tests.documents import prose
from tests.word_files import package, paragraph, run

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
ACCEPTED, REJECTED = ("del", "moveFrom"), ("ins", "moveTo")
A, B, C = (prose(seed, 2) for seed in "abc")


def part(data, name="document"):
    return etree.fromstring(zipfile.ZipFile(io.BytesIO(data)).read(f"word/{name}.xml"))


def paragraphs(data, gone=ACCEPTED, name="document"):
    text = ""
    for element in part(data, name).iter(W + "p"):
        kept = (
            t
            for t in element.iter(W + "t", W + "delText")
            if not any(up.tag[len(W) :] in gone for up in t.iterancestors())
        )
        is_joined = any(element.find(f"{W}pPr/{W}rPr/{W}{tag}") is not None for tag in gone)
        text += "".join(t.text or "" for t in kept) + "\n" * (not is_joined)
    return [" ".join(line.split()) for line in text.splitlines() if line.strip()]


def tracked(data, *tags, name="document"):
    found = (
        "".join(element.itertext(W + "t", W + "delText", with_tail=False)).strip()
        for element in part(data, name).iter(*(W + tag for tag in tags))
    )
    return list(filter(None, found))


def redline(folder, old, new, *options):
    names = [
        f"{age}.{'md' if isinstance(data, str) else 'pdf' if data[:1] == b'%' else 'docx'}"
        for age, data in (("old", old), ("new", new))
    ]
    for name, data in zip(names, (old, new), strict=True):
        folder.write(name, data)
    folder.said = folder.tool("compare", *names, "--format", "docx", "-o", "redline.docx", *options)
    return (folder.path / "redline.docx").read_bytes()


def checked(folder, old, new, *options):
    data = redline(folder, old, new, *options)
    assert paragraphs(data, ACCEPTED) == paragraphs(new)
    assert paragraphs(data, REJECTED) == paragraphs(old)
    ids = [element.get(W + "id") for element in part(data).iter() if element.get(W + "author")]
    assert len(ids) == len(set(ids))
    return data


def body(*texts, **parts):
    """Each is the XML of a paragraph, a table or a control around those, or else what a paragraph holds."""
    blocks = ("<w:tbl", "<w:p>", "<w:sectPr", "<w:sdt >")
    return package("".join(text if text.startswith(blocks) else paragraph(text) for text in texts), **parts)


def control(content, settings=""):
    is_block = content.startswith("<w:p>")
    return f"<w:sdt{' ' * is_block}><w:sdtPr>{settings}</w:sdtPr><w:sdtContent>{content}</w:sdtContent></w:sdt>"


def signed(author="Ann"):
    return f'w:id="1" w:author="{author}" w:date="2026-03-02T09:00:00Z"'


def inserted(content, author="Ann"):
    return f"<w:ins {signed(author)}>{content if content.startswith('<') else run(content)}</w:ins>"


def deleted(content, author="Ann"):
    runs = content if content.startswith("<") else run(content)
    runs = runs.replace("w:t ", "w:delText ").replace("w:t>", "w:delText>").replace("w:instrText", "w:delInstrText")
    return f"<w:del {signed(author)}>{runs}</w:del>"


def marked_up(data, name="document"):
    """Each paragraph as "Pay in [Ann -30][Ann +14] days.", with a tracked mark as "[Ann -¶]"."""

    def text_of(element):
        kind = element.tag.rpartition("}")[2]
        inner = element.text or "" if kind in ("t", "delText") else "".join(map(text_of, element))
        if kind in (*ACCEPTED, *REJECTED):
            return f"[{element.get(W + 'author')} {'-' if kind in ACCEPTED else '+'}{inner if len(element) else '¶'}]"
        return "" if kind == "pPr" else inner

    found = part(data, name).iter(W + "p")
    return [text_of(own) + "".join(map(text_of, own.findall(f"{W}pPr/{W}rPr"))) for own in found]


_SETTLE = """<script:module xmlns:script="http://openoffice.org/2000/script" script:name="Module1" script:language="StarBasic">
Sub Settle(folder, count)
  Dim hidden(0) As New com.sun.star.beans.PropertyValue, saving(0) As New com.sun.star.beans.PropertyValue
  hidden(0).Name = "Hidden" : hidden(0).Value = True
  saving(0).Name = "FilterName" : saving(0).Value = "MS Word 2007 XML"
  For number = 1 To CInt(count)
    For Each action In Array("Accept", "Reject")
      file = StarDesktop.loadComponentFromURL(folder + "/" + CStr(number) + ".docx", "_blank", 0, hidden())
      createUnoService("com.sun.star.frame.DispatchHelper").executeDispatch(file.CurrentController.Frame, ".uno:" + action + "AllTrackedChanges", "", 0, Array())
      file.storeToURL(folder + "/" + action + CStr(number) + ".docx", saving())
      file.close(True)
    Next
  Next
End Sub
</script:module>"""


def settled_by_libreoffice(folder, files):
    """For each, what accepting all leaves, and what rejecting all does."""
    office = [need("soffice"), f"-env:UserInstallation={(folder.path / 'profile').as_uri()}", "--headless"]
    folder.run(*office, "--terminate_after_init")
    folder.write("profile/user/basic/Standard/Module1.xba", _SETTLE)
    for number, data in enumerate(files, 1):
        folder.write(f"{number}.docx", data)
    folder.run(*office, f'macro:///Standard.Module1.Settle("{folder.path.as_uri()}", "{len(files)}")')
    numbers = range(1, len(files) + 1)
    return [[(folder.path / f"{action}{n}.docx").read_bytes() for action in ("Accept", "Reject")] for n in numbers]
