import re

CLOSERS = r"""[”’"'）)\]」』》*_`~]*"""
# A Latin mark may be a decimal point or part of an address, until the next character shows that it is not.
END = re.compile(
    rf"[。！？]+{CLOSERS}\s*|\n\s*|(?P<latin>[.!?]+){CLOSERS}\s+|(?:[!?]+|(?<=[\u4e00-\u9fff])\.)(?=[\u4e00-\u9fff])"
)
ABBREVIATED = re.compile(
    r"(?:\b(?i:e\.g|i\.e|vs|approx|est|avg|incl|excl|cf|[ap]\.m|u\.[sk])"
    r"|\b(?:No|Mrs?|Ms|Dr|Inc|Ltd|Co|Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec))\Z"
)
NUMBERING = re.compile(r"[\s>#*_+-]*\d{1,3}")


def whole_sentences(text: str) -> list[str]:
    """Those that are complete in a text which may still grow, each with its white space. They join to a prefix."""
    sentences, start = [], 0
    for end in END.finditer(text):
        if end["latin"] == "." and "\n" not in end[0] and goes_on(text, start, end.start()):
            continue
        sentences.append(text[start : end.end()])
        start = end.end()
    return sentences


def goes_on(text: str, start: int, stop: int) -> bool:
    return bool(NUMBERING.fullmatch(text, start, stop) or ABBREVIATED.search(text, max(start, stop - 8), stop))
