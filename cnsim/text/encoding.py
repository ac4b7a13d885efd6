"""Which encoding a file is in."""

# Few enough that a short file is not taken for Korean or Japanese.
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gb18030", "big5", "cp1252"]


def encoding_of(data: bytes) -> str:
    """Return the name of the likeliest codec. Decoding with it still fails if the bytes are not text."""
    import chardet

    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=ENCODINGS, compat_names=False)
    return found["encoding"] or "utf-8"
