"""Approvals as they are stored: one small JSON file each, which names an outcome and holds no body text.

An outcome survives squash, rebase and merge, where the ids of old blobs do not.
"""

import json
import re
from dataclasses import asdict, dataclass, field, replace
from pathlib import PurePosixPath
from typing import Any

from gitdiff_sections.errors import SectionsError
from gitdiff_sections.guard.fingerprints import hash_of
from gitdiff_sections.model.origin import RecordOrigin

APPROVALS_FOLDER = ".gitdiff-sections/accepted"
FORMAT_VERSION = 1
_LONGEST_SLUG = 50  # characters; Windows limits the length of a path


@dataclass(frozen=True)
class Fingerprint:
    """What a section is known again by."""

    heading: str
    title: str
    sentences: tuple[str, ...]  # hashes
    clause: str = ""  # its path


@dataclass(frozen=True)
class Approval:
    path: str
    rule: str
    heading: str
    reason: str
    result: str = ""  # the hash of the resulting text or, for `unreadable`, of the file
    removed: tuple[Fingerprint, ...] = ()
    whole_file: bool = False
    before: tuple[Fingerprint, ...] = ()  # the sections that became the result
    sketch: str = ""  # of the result, to tell a mended typo from a further cut
    term: str = ""  # if it approves what became of one definition, and not of its whole section
    origin: RecordOrigin | None = field(default=None, compare=False)  # where it was read; no part of the record

    def to_json(self) -> str:
        stored = asdict(replace(self, origin=None))
        fields = {name: value for name, value in stored.items() if value or name == "heading"}
        text = json.dumps({"format_version": FORMAT_VERSION, **fields}, indent=2, ensure_ascii=False)
        return text.encode("utf-8", "backslashreplace").decode() + "\n"  # a path need not be valid UTF-8

    def file_name(self, with_heading: bool) -> str:
        """Unique to its content, so that approvals from two branches never conflict."""
        slug = _slug(f"{PurePosixPath(self.path).stem} {self.heading if with_heading else ''}")
        return f"{slug or self.rule}-{hash_of(self.to_json())[:10]}"


def file_name_prefix(path: str) -> str:
    """How the names of a document's records start."""
    return _slug(PurePosixPath(path).stem)


def _slug(text: str) -> str:
    return "-".join(re.findall("[a-z0-9]+", text.lower()))[:_LONGEST_SLUG].strip("-")


def parse_approval(data: bytes) -> Approval:
    try:
        record = json.loads(data)
        if record.get("format_version", 1) != FORMAT_VERSION:
            raise SectionsError("its format_version needs a newer gitdiff-sections")
        approval = Approval(
            record["path"],
            record["rule"],
            record["heading"],
            record["reason"],
            record.get("result", ""),
            _fingerprints(record.get("removed", ())),
            record.get("whole_file") is True,
            _fingerprints(record.get("before", ())),
            record.get("sketch", ""),
            record.get("term", ""),
        )
    except (ValueError, KeyError, TypeError, AttributeError):
        raise SectionsError("it is not an approval record") from None
    texts = [approval.path, approval.rule, approval.reason, approval.sketch, approval.term]
    for section in (*approval.removed, *approval.before):
        texts += [section.heading, section.title, section.clause, *section.sentences]
    if not all(isinstance(text, str) for text in texts) or not approval.reason.strip():
        raise SectionsError("it needs a path, a rule and a reason, as text")
    return approval


def _fingerprints(entries: list[dict[str, Any]]) -> tuple[Fingerprint, ...]:
    return tuple(
        Fingerprint(entry["heading"], entry["title"], tuple(entry["sentences"]), entry.get("clause", ""))
        for entry in entries
    )
