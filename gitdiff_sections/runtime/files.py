"""Write a user's file whole or not at all."""

import os
import shutil
from pathlib import Path


def write_whole(file: Path, data: bytes, mode: int | None = None) -> None:
    """A full disk or a killed process leaves the old content. Permissions stay, and so does a symbolic link."""
    target = file.resolve()
    if target.exists() and not target.is_file():  # such as /dev/null, which must not be replaced
        file.write_bytes(data)
        return
    draft = target.with_name(f".{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        if mode is not None:
            draft.chmod(mode)
        elif target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise OSError(f"{file} was not written: {(error.strerror or str(error)).lower()}") from None
    finally:
        draft.unlink(missing_ok=True)
