"""Names for the operations of a document. They do not depend on the order in which it lists them."""

import hashlib
import re
from collections import Counter

LONGEST = 64


def names_for(identifiers: dict[str, str]) -> dict[str, str]:
    """From each operation's key and `operationId`, which may be blank."""
    wanted = {key: name_of(key, identifier) for key, identifier in identifiers.items()}
    uses = Counter(name.lower() for name in wanted.values())
    return {
        key: name if uses[name.lower()] == 1 and len(name) <= LONGEST else marked(name, key)
        for key, name in wanted.items()
    }


def name_of(key: str, identifier: str) -> str:
    if identifier.isascii() and re.search("[A-Za-z]", name := slug(identifier)):
        return name if name[0].isalpha() else f"_{name}"
    method, _space, path = key.partition(" ")
    return slug(f"{method.lower()} {path.replace('{', 'by ')}")


def slug(words: str) -> str:
    return re.sub(r"[^A-Za-z0-9_-]+", "_", words).strip("_-")


def marked(name: str, key: str) -> str:
    mark = hashlib.sha256(key.encode()).hexdigest()[:8]
    return f"{name[: LONGEST - len(mark) - 1]}_{mark}"
