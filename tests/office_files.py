"""Write OpenDocument and RTF files by hand, and a server that tells whether anything fetched from it."""

import io
import subprocess
import threading
import zipfile
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

_NAMESPACES = " ".join(
    [
        *(f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "text", "style", "script", "table")),
        'xmlns:draw="urn:oasis:names:tc:opendocument:xmlns:drawing:1.0"',
        'xmlns:svg="urn:oasis:names:tc:opendocument:xmlns:svg-compatible:1.0"',
        'xmlns:fo="urn:oasis:names:tc:opendocument:xmlns:xsl-fo-compatible:1.0"',
        'xmlns:xlink="http://www.w3.org/1999/xlink" xmlns:dom="http://www.w3.org/2001/xml-events"',
        'xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:ooow="http://openoffice.org/2004/writer"',
    ]
)  # fmt: skip
_TYPE = "application/vnd.oasis.opendocument.text"
_HIDDEN = '<style:style style:name="H" style:family="text"><style:text-properties text:display="none"/></style:style>'
_ON_LOAD = (
    '<office:scripts><office:event-listeners><script:event-listener script:language="ooo:script" script:event-name="dom:load" '
    'xlink:href="vnd.sun.star.script:Standard.Module1.Main?language=Basic&amp;location=document"/></office:event-listeners></office:scripts>'
)


def odt(body, macro=None, styles=None):
    """`macro` is Basic that is to run when the file is opened."""
    parts = {
        "content.xml": f'<office:document-content {_NAMESPACES} xmlns:ooo="http://openoffice.org/2004/office" office:version="1.2">'
        f"{_ON_LOAD if macro else ''}<office:automatic-styles>{_HIDDEN}</office:automatic-styles>"
        f"<office:body><office:text>{body}</office:text></office:body></office:document-content>"
    }
    if styles:
        parts["styles.xml"] = (
            f'<office:document-styles {_NAMESPACES} office:version="1.2">{styles}</office:document-styles>'
        )
    if macro:
        library = 'xmlns:library="http://openoffice.org/2000/library"'
        parts |= {
            "Basic/script-lc.xml": f'<library:libraries {library}><library:library library:name="Standard" library:link="false"/></library:libraries>',
            "Basic/Standard/script-lb.xml": f'<library:library {library} library:name="Standard"><library:element library:name="Module1"/></library:library>',
            "Basic/Standard/Module1.xml": '<script:module xmlns:script="http://openoffice.org/2000/script" script:name="Module1" '
            f'script:language="StarBasic">Sub Main\n{macro}\nEnd Sub</script:module>',
        }
    entries = {"/": _TYPE} | dict.fromkeys(parts, "text/xml")
    listing = "".join(f'<manifest:file-entry manifest:full-path="{name}" manifest:media-type="{kind}"/>' for name, kind in entries.items())  # fmt: skip
    parts["META-INF/manifest.xml"] = (
        f'<manifest:manifest xmlns:manifest="urn:oasis:names:tc:opendocument:xmlns:manifest:1.0" manifest:version="1.2">{listing}</manifest:manifest>'
    )
    with zipfile.ZipFile(data := io.BytesIO(), "w") as package:
        for name, text in {"mimetype": _TYPE, **parts}.items():
            package.writestr(zipfile.ZipInfo(name), text)
    return data.getvalue()


def clauses(**texts):
    return "".join(
        f'<text:h text:outline-level="1">{title}</text:h><text:p>{text}</text:p>' for title, text in texts.items()
    )


def rtf(body):
    return (r"{\rtf1\ansi " + body + "}").encode()


def saved_as(ending, data, name, folder):
    """By a LibreOffice with its usual settings."""
    (folder / name).write_bytes(data)
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    subprocess.run(["soffice", profile, "--headless", "--convert-to", ending, "--outdir", "out", name], cwd=folder, capture_output=True, check=True)  # fmt: skip
    return (folder / "out" / name).with_suffix(f".{ending}").read_bytes()


@contextmanager
def server():
    """Its address, and the paths that were asked for."""
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def log_message(self, *_):
            asked.append(self.path)

        def do_GET(self):
            self.send_error(404)

    with HTTPServer(("127.0.0.1", 0), Handler) as own:
        threading.Thread(target=own.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{own.server_port}", asked
        own.shutdown()
