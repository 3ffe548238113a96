"""Run LibreOffice, with a profile of its own in which it runs no macro and can reach no server."""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from gitdiff_sections.errors import UnreadableError

TIME_LIMIT = 120  # seconds

_SETTINGS = (
    ("Common/Security/Scripting", "DisableMacrosExecution", "true"),
    ("Common/Security/Scripting", "MacroSecurityLevel", "3"),
    ("Common/Security/Scripting", "DisableActiveContent", "true"),
    ("Common/Security/Scripting", "BlockUntrustedRefererLinks", "true"),
    ("Writer/Content/Update", "Link", "0"),  # never
)
# The only kinds of address that it can open. Despite the settings above, it would fetch the pictures that a .doc links.
_SCHEMES = {
    "file": "File",
    "vnd.sun.star.pkg": "Package",
    "vnd.sun.star.zip": "Package",
    "vnd.sun.star.expand": "Expand",
    "vnd.sun.star.tdoc": "TransientDocuments",
    "vnd.sun.star.hier": "Hierarchy",
    "vnd.sun.star.extension": "Extension",
}
_PROVIDERS = "/org.openoffice.ucb.Configuration/ContentProviders/Local/SecondaryKeys"


def program() -> str | None:
    return shutil.which("soffice") or shutil.which("libreoffice")


def convert(data: bytes, filter_name: str) -> bytes:
    """To Word. With no filter named, LibreOffice would open whatever it takes the file for."""
    if not (soffice := program()):
        raise UnreadableError(
            "its format is read through LibreOffice, and `soffice` is not on the PATH; "
            "install it (Debian: libreoffice-writer), or save the file as Word (.docx)"
        )
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch)
        (folder / "document").write_bytes(data)
        _write_profile(folder / "profile")
        profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
        conversion = (
            f"--infilter={filter_name}",
            "--convert-to",
            "docx:MS Word 2007 XML",
            "--outdir",
            "out",
            "document",
        )
        _run([soffice, profile, "--headless", "--norestore", *conversion], folder)
        result = folder / "out" / "document.docx"
        if not result.exists():
            raise UnreadableError("LibreOffice cannot open it; it may be damaged, or need a password")
        return result.read_bytes()


def _write_profile(folder: Path) -> None:
    items = [f'<item oor:path="/org.openoffice.Office.{path}">{_value(*rest)}</item>' for path, *rest in _SETTINGS]
    providers = "".join(
        f'<node oor:name="{scheme}" oor:op="replace">{_value("URLTemplate", scheme)}{_value("Arguments", "")}'
        f"{_value('ServiceName', f'com.sun.star.ucb.{kind}ContentProvider')}</node>"
        for scheme, kind in _SCHEMES.items()
    )
    items.append(
        f'<item oor:path="{_PROVIDERS}"><node oor:name="Office" oor:op="replace">'
        f'<node oor:name="ProviderData">{providers}</node></node></item>'
    )
    (folder / "user").mkdir(parents=True)
    (folder / "user" / "registrymodifications.xcu").write_text(
        f'<oor:items xmlns:oor="http://openoffice.org/2001/registry">{"".join(items)}</oor:items>', encoding="utf-8"
    )


def _value(name: str, value: str) -> str:
    return f'<prop oor:name="{name}"><value>{value}</value></prop>'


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
