"""Users' text as Markdown that shows just that text."""

import re

_SPECIAL = re.compile(r"[\\`*\[\]<>|&~$#!@]|(?<!\w)_|_(?!\w)|^[-+](?= )|(?<=^\d)[.)](?= )")


def plain(text: str) -> str:
    """On one line, since a break would end a row or an item. An underscore inside a word is safe as it is."""
    return _SPECIAL.sub(lambda found: f"\\{found[0]}", " ".join(text.split()))
