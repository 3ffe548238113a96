"""Read OpenDocument, the old Word format and RTF through LibreOffice, which converts them to Word once."""

import os
import shutil
import signal
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from gitdiff_sections.errors import UnreadableError
from gitdiff_sections.extract.docx import read_docx
from gitdiff_sections.model import Extraction

TIME_LIMIT = 120  # seconds

# With no filter named, LibreOffice would open whatever it takes the file for.
_FILTERS = {b"{\\rtf": "Rich Text Format", b"\xd0\xcf\x11\xe0": "MS Word 97", b"PK": "writer8"}
_SETTINGS = (
    ("Common/Security/Scripting", "DisableMacrosExecution", "true"),
    ("Common/Security/Scripting", "MacroSecurityLevel", "3"),
    ("Common/Security/Scripting", "DisableActiveContent", "true"),
    ("Common/Security/Scripting", "BlockUntrustedRefererLinks", "true"),
    ("Writer/Content/Update", "Link", "2"),  # never
)


def read_converted(data: bytes) -> Extraction:
    converted = _convert(data)
    return replace(read_docx(converted), converted=converted)


def _convert(data: bytes) -> bytes:
    program = shutil.which("soffice") or shutil.which("libreoffice")
    if not program:
        raise UnreadableError(
            "its format is read through LibreOffice, and `soffice` is not on the PATH; "
            "install it (Debian: libreoffice-writer), or save the file as Word (.docx)"
        )
    name = next((name for opening, name in _FILTERS.items() if data.startswith(opening)), None)
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch)
        (folder / "document").write_bytes(data)
        _write_profile(folder / "profile")
        profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
        conversion = (f"--infilter={name}", "--convert-to", "docx:MS Word 2007 XML", "--outdir", "out", "document")
        _run([program, profile, "--headless", "--norestore", *conversion], folder)
        result = folder / "out" / "document.docx"
        if not result.exists():
            raise UnreadableError("LibreOffice cannot open it; it may be damaged, or need a password")
        return result.read_bytes()


def _write_profile(folder: Path) -> None:
    items = "".join(
        f'<item oor:path="/org.openoffice.Office.{path}"><prop oor:name="{name}"><value>{value}</value></prop></item>'
        for path, name, value in _SETTINGS
    )
    (folder / "user").mkdir(parents=True)
    (folder / "user" / "registrymodifications.xcu").write_text(
        f'<oor:items xmlns:oor="http://openoffice.org/2001/registry">{items}</oor:items>', encoding="utf-8"
    )


def _run(command: list[str], folder: Path) -> None:
    """`soffice` only starts the real program, so the time limit has to end them both."""
    quiet = subprocess.DEVNULL
    env = os.environ | dict.fromkeys(("TMPDIR", "TMP", "TEMP"), str(folder))  # it keeps copies of the text there
    process = subprocess.Popen(
        command, cwd=folder, env=env, stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True
    )
    try:
        process.wait(TIME_LIMIT)
    except subprocess.TimeoutExpired:
        raise UnreadableError(f"LibreOffice did not convert it within {TIME_LIMIT} seconds") from None
    finally:
        if process.poll() is None:
            if sys.platform == "win32":
                subprocess.run(["taskkill", "/f", "/t", "/pid", str(process.pid)], capture_output=True, check=False)
            else:
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
