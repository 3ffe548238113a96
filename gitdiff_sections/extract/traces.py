"""Name what was not read, so that two versions can be told apart by it."""

import hashlib

_LONGEST_SHOWN = 60  # characters


def digest_of(content: str | bytes) -> str:
    data = content.encode("utf-8", "backslashreplace") if isinstance(content, str) else content
    return hashlib.sha256(data).hexdigest()[:12]


def shown_or_hashed(content: str) -> str:
    content = " ".join(content.split())
    return content if len(content) <= _LONGEST_SHOWN else digest_of(content)


def picture_name(content: bytes) -> str:
    return f"picture {digest_of(content)[:8]}"
