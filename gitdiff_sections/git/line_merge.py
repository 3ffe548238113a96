"""Git's own merge, which is all that the button of a pull request does."""

import tempfile
from pathlib import Path

from gitdiff_sections.git import GitError, git_bytes


def merge_by_lines(base: bytes, ours: bytes, theirs: bytes) -> bytes | None:
    """None if it conflicts, or if git takes them for binary."""
    with tempfile.TemporaryDirectory() as folder:
        files = {Path(folder, "ours"): ours, Path(folder, "base"): base, Path(folder, "theirs"): theirs}
        for file, content in files.items():
            file.write_bytes(content)
        try:
            return git_bytes("merge-file", "--stdout", *map(str, files))
        except GitError:
            return None
