"""Reads text as editors and shells really save it."""

import codecs


def decode_text(raw: bytes) -> str:
    """UTF-8 or UTF-16, with or without a mark, or else Windows' own; any line ending."""
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = raw.decode("utf-16", errors="replace")
    else:
        try:
            text = raw.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = raw.decode("cp1252", errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
