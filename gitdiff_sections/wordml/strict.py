"""Word's Strict format differs from the usual one in its namespaces, and allows less (ECMA-376, part 4)."""

import io
import re
import zipfile

from gitdiff_sections.extract.docx.package import Package

_STRICT = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/([\w/]+)(?=[\"'])")
_CONFORMANCE = re.compile(rb"""\s\w+:conformance=["']strict["']""")
_RENAMED = {b"extendedProperties": b"extended-properties", b"customProperties": b"custom-properties"}


def as_transitional(data: bytes) -> bytes:
    """Content of any Word file can then be copied into it."""
    package = Package(data)
    if not _STRICT.search(package.read(package.main)):
        return data
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w") as target:
        for name in zipfile.ZipFile(io.BytesIO(data)).namelist():
            content = package.read(name)
            is_markup = name.endswith((".xml", ".rels"))
            target.writestr(name, _CONFORMANCE.sub(b"", _STRICT.sub(_usual, content)) if is_markup else content)
    return saved.getvalue()


def _usual(namespace: re.Match[bytes]) -> bytes:
    path = b"/".join(_RENAMED.get(step, step) for step in namespace[2].split(b"/"))
    return b"http://schemas.openxmlformats.org/%s/2006/%s" % (namespace[1], path)
