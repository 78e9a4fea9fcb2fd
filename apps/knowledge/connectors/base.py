"""What a kind of source must offer."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from django import forms
from django_stubs_ext import StrOrPromise

Settings = Mapping[str, Any]


@dataclass(frozen=True)
class Listed:
    """One document of a source. `fetch` gives its Markdown, or raises a `Problem` that concerns it alone."""

    key: str
    title: str
    fetch: Callable[[], str]
    url: str = ""
    # Changes whenever the document does, such as its time of editing. If blank, it is fetched on every sync.
    version: str = ""
    tags: tuple[str, ...] = ()

    def title_for(self, text: str) -> str:
        """A web page's title is not known until it is fetched. It is then the heading that its text begins with."""
        return self.title or (text.partition("\n")[0][2:] if text.startswith("# ") else "")


@dataclass(frozen=True)
class Connector:
    kind: str
    label: StrOrPromise
    description: StrOrPromise
    # Its cleaned data, which must be JSON, are the settings.
    form: type[forms.Form] = forms.Form
    # The fields that are stored encrypted and never shown again.
    secrets: tuple[str, ...] = ()
    # The fields that say where the secrets are sent. Changing one asks for the secrets again.
    address: tuple[str, ...] = ("url", "base_url", "host", "port")
    # Every document that the source has now. It raises a `Problem` if it cannot be sure of having listed them all,
    # since what it leaves out is removed. None for a source whose documents are sent to it.
    listing: Callable[[Settings], Iterator[Listed]] | None = None
