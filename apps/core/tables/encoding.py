import charset_normalizer


def encoding_of(data: bytes) -> str | None:
    """The codec that reads these bytes, if they are text."""
    # A table of figures and codes does not look like prose, so the sample that is judged by its looks is kept to
    # nothing. What decides is whether all the bytes decode.
    match = charset_normalizer.from_bytes(
        data, cp_isolation=["utf_8", "utf_16", "gb18030"], steps=1, chunk_size=1, preemptive_behaviour=False
    ).best()
    return match.encoding.replace("utf_8", "utf_8_sig") if match else None
