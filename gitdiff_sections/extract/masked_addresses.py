"""Cloudflare masks the e-mail addresses in a page, with a new key on each download, and a script shows them again."""

import re

PLACEHOLDER = re.compile(r"\[email\sprotected\]")
LINK = "/cdn-cgi/l/email-protection"
SCRIPT = re.compile(r"/cdn-cgi/scripts/\w+/cloudflare-static/email-decode\.min\.js")

_CODE = re.compile(r"""(?:(?<=data-cfemail=["'])|(?<=email-protection#))[0-9a-fA-F]+""")


def unmasked(code: str) -> str | None:
    """The first byte is the key to the others."""
    try:
        key, *masked = bytes.fromhex(code)
        address = bytes(byte ^ key for byte in masked).decode()
    except ValueError:
        return None
    return address if address and address.isprintable() else None


def address_in(target: str) -> str | None:
    """Of a masked link."""
    return unmasked(target.partition(f"{LINK}#")[2])


def without_keys(tag: str) -> str:
    """The same for each download."""
    return _CODE.sub(lambda code: unmasked(code[0]) or code[0], tag)
