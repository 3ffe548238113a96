"""Seeded edits to any Word file, of the kinds that people make. None is tracked."""

import contextlib
import io
import re
import zipfile
from copy import deepcopy

from lxml import etree

NAMESPACE = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
W = f"{{{NAMESPACE}}}"
SPACE = "{http://www.w3.org/XML/1998/namespace}space"
# The order in which Word wants the settings that are changed here.
_ORDER = """pStyle rStyle keepNext keepLines pageBreakBefore framePr widowControl numPr suppressLineNumbers pBdr shd tabs
suppressAutoHyphens kinsoku wordWrap overflowPunct topLinePunct autoSpaceDE autoSpaceDN bidi adjustRightInd snapToGrid
spacing ind contextualSpacing mirrorIndents suppressOverlap jc textDirection textAlignment textboxTightWrap outlineLvl
divId cnfStyle rPr sectPr""".split()  # noqa: SIM905


def _xml(text):
    return etree.fromstring(f'<a xmlns:w="{NAMESPACE}">{text}</a>')[0]


def _run(text):
    return _xml(f'<w:r><w:t xml:space="preserve">{text}</w:t></w:r>')


def _cut(element):
    element.getparent().remove(element)


def _unwrap(element, content):
    for inner in list(content):
        element.addprevious(inner)
    _cut(element)


def _is_whole(element):
    """Whether it can go, or be copied, without breaking a field or a range."""
    kinds = [own.get(W + "fldCharType") for own in element.iter(W + "fldChar")]
    is_balanced = kinds.count("begin") == kinds.count("end") and kinds[:1] != ["end"]
    return is_balanced and next(element.iter(W + "commentRangeStart", W + "commentRangeEnd"), None) is None


def _paragraphs(body):
    """Those that another follows."""
    found = (own for own in body.iter(W + "p") if own.getnext() is not None and own.getnext().tag == W + "p")
    return [own for own in found if _is_whole(own) and not list(own.iterancestors(W + "txbxContent"))]


def _worded(body):
    return [own for own in _paragraphs(body) if len(own.findtext(f"{W}r/{W}t", "").split()) > 3]


def _set(paragraph, xml):
    if paragraph.find(W + "pPr") is None:
        paragraph.insert(0, _xml("<w:pPr/>"))
    settings, setting = paragraph[0], _xml(xml)
    earlier = [W + name for name in _ORDER[: _ORDER.index(setting.tag[len(W) :])]]
    for old in settings.findall(setting.tag):
        _cut(old)
    settings.insert(len([own for own in settings if own.tag in earlier]), setting)


def _some_words(body, rng):
    """A run of a few words, cut out of a longer one."""
    runs = (own for paragraph in _worded(body) for own in paragraph.findall(W + "r"))
    run = rng.choice(
        [
            own
            for own in runs
            if [part.tag for part in own if part.tag != W + "rPr"] == [W + "t"] and (own[-1].text or "").count(" ") > 3
        ]
    )
    words = re.findall(r"\s*\S+|\s+", run[-1].text)
    start = rng.randrange(1, len(words) - 1)
    stop = rng.randrange(start + 1, min(start + 4, len(words)))
    parts = [deepcopy(run) for _ in range(3)]
    for part, own in zip(parts, (words[:start], words[start:stop], words[stop:]), strict=True):
        part[-1].text = "".join(own)
        part[-1].set(SPACE, "preserve")
    _unwrap(run, parts)
    return parts[1]


def reword(body, rng):
    text = rng.choice([own for own in body.iter(W + "t") if re.search(r"\w", own.text or "")])
    word = rng.choice(list(re.finditer(r"\w+", text.text)))
    text.text = (
        text.text[: word.start()]
        + rng.choice(["zebrawood", "", f"{word[0]}s", f"not {word[0]}"])
        + text.text[word.end() :]
    )
    text.set(SPACE, "preserve")


def delete(body, rng):
    _cut(rng.choice(_paragraphs(body)))


def delete_several(body, rng):
    blocks = list(body)[:-2]
    start = rng.randrange(len(blocks) or 1)
    for block in blocks[start : start + rng.randint(2, 12)]:
        if _is_whole(block):
            _cut(block)


def add(body, rng):
    model = rng.choice(_worded(body))
    added = _xml("<w:p/>")
    added.extend(
        [*map(deepcopy, model.findall(W + "pPr")), _run(rng.choice(["The parties shall meet each quarter.", ""]))]
    )
    etree.strip_elements(added, W + "sectPr", W + "ins", W + "del", W + "pPrChange")
    model.addnext(added)


def move(body, rng):
    paragraph, place = rng.choice(_worded(body)), rng.choice(_worded(body))
    if place is not paragraph and paragraph.find(f".//{W}sectPr") is None:
        place.addprevious(paragraph)


def join(body, rng):
    paragraph = rng.choice(_worded(body))
    following = paragraph.getnext()
    paragraph.extend([_run(" "), *(own for own in following if own.tag != W + "pPr")])
    _cut(following)


def split(body, rng):
    run = _some_words(body, rng)
    paragraph, rest = run.getparent(), _xml("<w:p/>")
    rest.extend([*map(deepcopy, paragraph.findall(W + "pPr")), run, *run.itersiblings()])
    etree.strip_elements(paragraph, W + "sectPr")
    paragraph.addnext(rest)


def change_level(body, rng):
    level = rng.choice(body.findall(f".//{W}p/{W}pPr/{W}numPr/{W}ilvl"))
    level.set(W + "val", str(abs(int(level.get(W + "val")) + rng.choice([-1, 1])) % 9))


def change_list(body, rng):
    list_id = rng.choice([own.get(W + "val") for own in body.iter(W + "numId") if own.get(W + "val") != "0"])
    _set(rng.choice(_worded(body)), f'<w:numPr><w:ilvl w:val="0"/><w:numId w:val="{list_id}"/></w:numPr>')


def unnumber(body, rng):
    _cut(rng.choice(body.findall(f".//{W}p/{W}pPr/{W}numPr")))


def change_style(body, rng):
    _set(rng.choice(_worded(body)), etree.tostring(rng.choice(list(body.iter(W + "pStyle"))), with_tail=False).decode())


def indent(body, rng):
    _set(rng.choice(_worded(body)), rng.choice(['<w:ind w:left="1234"/>', '<w:jc w:val="right"/>']))


def stress(body, rng):
    run = _some_words(body, rng)
    run[:] = [_xml(f"<w:rPr>{rng.choice(['<w:b/>', '<w:i/>', '<w:caps/>', ''])}</w:rPr>"), run[-1]]


def unstress(body, rng):
    _cut(rng.choice([own for name in "biu" for own in body.findall(f".//{W}r/{W}rPr/{W}{name}")]))


def add_section_break(body, rng):
    paragraph = rng.choice([own for own in _paragraphs(body) if own.getparent() is body])
    _set(paragraph, '<w:sectPr><w:pgSz w:w="16838" w:h="11906" w:orient="landscape"/></w:sectPr>')


def delete_section_break(body, rng):
    _cut(rng.choice(body.findall(f"{W}p/{W}pPr/{W}sectPr")))


def add_wrapper(body, rng):
    run = _some_words(body, rng)
    wrapper = _xml(
        rng.choice(
            [
                '<w:hyperlink w:anchor="top"/>',
                '<w:fldSimple w:instr=" REF top "/>',
                "<w:sdt><w:sdtPr><w:text/></w:sdtPr><w:sdtContent/></w:sdt>",
            ]
        )
    )
    run.addprevious(wrapper)
    (wrapper[-1] if len(wrapper) else wrapper).append(run)


def delete_wrapper(body, rng):
    """With its words, or without."""
    found = (own for own in body.iter(W + "hyperlink", W + "fldSimple", W + "sdt") if _is_whole(own))
    wrapper = rng.choice([own for own in found if own.getparent().tag in (W + "p", W + "body")])
    content = wrapper.find(W + "sdtContent") if wrapper.tag == W + "sdt" else wrapper
    _unwrap(wrapper, rng.choice([content, []]))


def delete_object(body, rng):
    found = body.iter(W + "drawing", W + "pict", W + "footnoteReference", W + "br", W + "tab")
    _cut(rng.choice([run for own in found for run in list(own.iterancestors(W + "r"))[-1:] if _is_whole(run)]))


def _rows(body):
    return [own for own in body.iter(W + "tr") if _is_whole(own) and own.find(f".//{W}vMerge") is None]


def delete_row(body, rng):
    _cut(rng.choice([own for own in _rows(body) if len(own.getparent().findall(W + "tr")) > 1]))


def add_row(body, rng):
    model = rng.choice(_rows(body))
    row = _xml("<w:tr/>")
    for cell in model.findall(W + "tc"):
        row.append(_xml("<w:tc><w:p><w:r><w:t>Spare parts</w:t></w:r></w:p></w:tc>"))
        row[-1][:0] = map(deepcopy, cell.findall(W + "tcPr"))
    model.addnext(row) if len(row) else None


def delete_column(body, rng):
    table = rng.choice([own for own in _rows(body) if len(own.findall(W + "tc")) > 1]).getparent()
    for row in table.findall(W + "tr") if _is_whole(table) else ():
        if len(cells := row.findall(W + "tc")) > 1:
            _cut(cells[-1])
    for column in table.findall(f"{W}tblGrid/{W}gridCol")[1:][-1:]:
        _cut(column)


def merge_cells(body, rng):
    rows = [own for own in _rows(body) if len(own.findall(W + "tc")) > 1 and own.find(f".//{W}gridSpan") is None]
    first, second = rng.choice(rows).findall(W + "tc")[:2]
    first[:] = [
        _xml('<w:tcPr><w:gridSpan w:val="2"/></w:tcPr>'),
        *(own for own in (*first, *second) if own.tag != W + "tcPr"),
    ]
    _cut(second)


EDITS = [
    *(reword, reword, reword, delete, delete_several, add, move, join, split),
    *(
        change_level,
        change_list,
        unnumber,
        change_style,
        indent,
        stress,
        unstress,
        add_section_break,
        delete_section_break,
    ),
    *(add_wrapper, delete_wrapper, delete_object, delete_row, add_row, delete_column, merge_cells),
]


def edited(data, rng, count):
    """An edit for which the file has no place is left out."""
    source, saved = zipfile.ZipFile(io.BytesIO(data)), io.BytesIO()
    root = etree.fromstring(source.read("word/document.xml"))
    for edit in rng.choices(EDITS, k=count):
        with contextlib.suppress(IndexError):
            edit(root.find(W + "body"), rng)
    with zipfile.ZipFile(saved, "w") as target:
        for name in source.namelist():
            target.writestr(name, etree.tostring(root) if name == "word/document.xml" else source.read(name))
    return saved.getvalue()
