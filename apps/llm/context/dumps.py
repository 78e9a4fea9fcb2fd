"""An error page or a stack trace tells a model no more than its code does."""

import re

from apps.llm.context.sizes import cut

STACK = re.compile(r"Traceback \(most recent call last\)|\sat [\w$.<>]{3,200} ?\([^()\n]{1,200}:\d+\)|goroutine \d+ \[")
PAGE = re.compile(r"<!doctype|<html|<\?xml|<head|<body", re.IGNORECASE)
CODE = re.compile(
    r"\bHTTP(?:/[\d.]+)? ?\d{3}\b|(?<=<title>)[^<]{1,60}|\b[A-Z]\w{0,60}(?:Error|Exception)\b"
    r"""|\b(?:error_?code|err_?code|errno|sub_?code|code|status)\\?["']?\s?[:=]\s?\\?["']?[\w.-]{1,60}"""
)
# Up to here an error is kept whole, since one about arguments says how to mend them.
LONGEST, HEAD, CODES, SEARCHED = 600, 160, 4, 20_000


def error_code(error: str) -> str:
    dump = STACK.search(error[:SEARCHED]) or PAGE.search(error[:SEARCHED])
    if not dump and len(error) <= LONGEST:
        return error
    head = cut(error[: dump.start()], HEAD) if dump else cut(error, 2 * HEAD)
    # Python names its exception last, and most others first.
    found = dict.fromkeys(CODE.findall(error[:SEARCHED]) + CODE.findall(error[-LONGEST:]))
    codes = [code for code in found if code not in head]
    return " ".join([*head.split(), *dict.fromkeys(codes[: CODES - 1] + codes[-1:])]) or "An error page."


def is_stack(text: str) -> bool:
    return len(text) > HEAD and bool(STACK.search(text[:SEARCHED]))
