"""Decode bytes whose encoding is not declared."""

_EXCLUDED_ENCODINGS = (
    # Rare encodings that chardet prefers to cp1252 for some German, French and Italian lists.
    *("cp1258", "mac-turkish", "mac-iceland", "iso8859-4", "iso8859-10"),
    # These are 7-bit, so their input is also valid UTF-8.
    *("iso2022_jp_2", "iso2022_jp_2004", "iso2022_jp_ext"),
)


def detect_encoding(data: bytes) -> str:
    """Return the detected encoding of `data`, or raise UnicodeError if `data` is binary."""
    from chardet import EncodingEra, detect

    # Mainframe encodings are excluded because upper-case lists are misdetected as EBCDIC, and
    # legacy regional ones because some ASCII is misdetected as HZ or UTF-7.
    eras = EncodingEra.ALL & ~EncodingEra.MAINFRAME & ~EncodingEra.LEGACY_REGIONAL
    result = detect(
        data,
        encoding_era=eras,
        exclude_encodings=_EXCLUDED_ENCODINGS,
        max_bytes=len(data) + 1,
        compat_names=False,
    )
    if not result["encoding"]:
        raise UnicodeError("it is not text")
    return result["encoding"]


def decode_text(data: bytes) -> str:
    """Return `data` decoded with its detected encoding, or raise UnicodeError if it is binary."""
    return data.decode(detect_encoding(data))
