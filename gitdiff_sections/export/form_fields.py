"""No reader sees the name of a field in a PDF form, so it does not go out."""

from zlib import crc32


def without_field_name(text: str) -> str:
    """“[cap: 500]” as “[field 4821: 500]”. The number tells it from the others, so that a tick that moves is seen."""
    name, _, value = text.partition(": ")
    return f"[field {crc32(name.encode(errors='replace')) % 10_000}: {value}"
