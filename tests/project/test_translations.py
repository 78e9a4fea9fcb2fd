"""Every string in the source has its Chinese. `make messages` collects the new ones."""

import re
from io import BytesIO

import pytest
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.pofile import read_po
from django.utils.translation import templatize

from tests.instance import CHECKOUT

KEYWORDS = DEFAULT_KEYWORDS | {f"{name}_lazy": DEFAULT_KEYWORDS[name] for name in ("gettext", "ngettext", "pgettext")}
KEYWORDS |= {"gettext_noop": None}
PLACEHOLDER = re.compile(r"%\((\w+)\)")


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def sources():
    for path in (CHECKOUT / "apps").rglob("*.py"):
        yield path, path.read_text()
    for path in (CHECKOUT / "templates").rglob("*.html"):
        # What is left of a template is calls among filler, whose indentation is not Python's.
        yield path, re.sub(r"(?m)^\s+", "", templatize(path.read_text()))


@pytest.fixture(scope="module")
def catalogue():
    with (CHECKOUT / "locale/zh_Hans/LC_MESSAGES/django.po").open("rb") as file:
        return [entry for entry in read_po(file) if entry.id and not entry.fuzzy and all(forms(entry.string))]


def test_every_string_is_translated(catalogue):
    used = {
        (context, forms(text)[0]): str(path.relative_to(CHECKOUT))
        for path, code in sources()
        for _, text, _, context in extract("python", BytesIO(code.encode()), KEYWORDS)
    }
    assert {(None, "Log out"), (None, "Queued")} <= set(used)
    translated = {(entry.context, forms(entry.id)[0]) for entry in catalogue}
    assert {key: path for key, path in used.items() if key not in translated} == {}


def test_translations_keep_their_placeholders(catalogue):
    def names(text):
        return set(PLACEHOLDER.findall(" ".join(forms(text))))

    assert [entry.id for entry in catalogue if names(entry.id) != names(entry.string)] == []
