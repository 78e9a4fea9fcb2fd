import re


def whole_sentences(text: str) -> list[str]:
    """Those that are complete in a text which may still grow, each with its white space. They join to a prefix of it."""
    return re.findall(r"[^。！？\n]*[。！？\n]", text)
