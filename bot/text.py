"""Turns the bytes of a text file, such as a word list or `.env`, into text."""

import chardet

# Given every encoding that it knows, chardet often takes a short list for a rare one.
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *(f"cp{page}" for page in (874, 932, 936, 949, 950, *range(1250, 1259))),
)


class NotText(Exception):
    pass


def decode_text(data: bytes) -> tuple[str, str]:
    """Returns the text and Python's name for its encoding. Raises `NotText` for a binary file."""
    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1, compat_names=False)
    if (encoding := found["encoding"]) is None:
        raise NotText
    return data.decode(encoding, "replace"), encoding
