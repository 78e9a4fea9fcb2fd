"""Whether an answer says a phrase, however either is spelt."""

import re

from apps.phrases.spelling import normalise

GROUPED = re.compile(r"(?<![\d.])(?<!\d,)[1-9]\d{0,2}(?:,\d{3})+(?!\d|,\d)")
# A full-width comma divides a list, and would read as a thousands separator once it is narrow.
LISTED = re.compile(r"(?<=\d)[，、](?=\d)")
# What masking leaves of a phone number or an address, and what people type for the same. One dot is a bullet.
MASKED = re.compile(r"[•*](?:[-@.()+ ]{0,2}[•*]){2,}")
TOKEN = re.compile(
    rf"(?P<masked>\d*{MASKED.pattern}\d*)"
    r"|(?P<date>\d{4}(?:[-/]\d\d?[-/]\d\d?(?!\d)|年\d\d?月\d\d?[日号]))"
    r"|(?P<number>\d+(?:\.\d+)?)(?P<dotted>(?:\.\d+)*)|\S"
)


def says(text: str, phrase: str) -> bool:
    return bool(re.search(pattern_of(spelt(phrase)), spelt(text)))


def is_masked(phrase: str) -> bool:
    return bool(MASKED.search(phrase))


def spelt(text: str) -> str:
    normal = normalise(LISTED.sub(", ", text)).replace("。", ". ").replace("、", ",")
    return GROUPED.sub(lambda found: found[0].replace(",", ""), normal).strip()


def pattern_of(phrase: str) -> str:
    if not phrase:
        return "(?!)"
    # "roi" is not in "android", but a plural is the same word.
    before = "(?<![a-z])" if "a" <= phrase[0] <= "z" else ""
    after = "(?=(?:e?s)?(?![a-z]))" if "a" <= phrase[-1] <= "z" else ""
    return before + r"\s*".join(map(token_pattern, TOKEN.finditer(phrase))) + after


def token_pattern(token: re.Match[str]) -> str:
    if token["masked"]:
        hidden = r"[\w%'•]" if "@" in token[0] else r"[\da-z•*]"
        numeric = "" if "@" in token[0] else r"(?=[a-z]?[\d•])"
        inside = "".join(hidden if each in "•*" else re.escape(each) for each in token[0])
        return rf"(?<!\d){numeric}{inside}(?!\d)"
    if token["date"]:
        year, month, day = map(int, re.findall(r"\d+", token[0]))
        return rf"(?<!\d){year}\s*[-/.年]\s*0?{month}\s*[-/.月]\s*0?{day}(?!\d)(?:\s*[日号])?"
    if not token["number"]:
        return re.escape(token[0])
    # The whole of a number: 15 is 15.00, and is not in 150, 15.5 or 0.15.
    whole, _point, fraction = token[0].partition(".")
    if token["dotted"]:
        rest = re.escape(f".{fraction}")
    else:
        rest = rf"\.{fraction.rstrip('0')}0*" if fraction.rstrip("0") else r"(?:\.0+)?"
    return rf"(?<!\d)(?<!\d\.){whole}{rest}(?!\.?\d)"
