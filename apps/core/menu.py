"""The sidebar. Apps add their entries in `AppConfig.ready`."""

from dataclasses import dataclass
from itertools import groupby

from django.db.models import IntegerChoices
from django.urls import resolve, reverse
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise


class Section(IntegerChoices):
    WORK = 1, ""
    QUALITY = 2, _("Quality")
    MONITOR = 3, _("Monitor")
    SETTINGS = 4, _("Settings")


@dataclass(frozen=True)
class Entry:
    label: StrOrPromise
    url_name: str
    icon: str
    section: Section
    order: int

    @property
    def url(self) -> str:
        return reverse(self.url_name)


ENTRIES: dict[str, Entry] = {}
ADOPTED: dict[str, tuple[str, ...]] = {}


def add(label: StrOrPromise, url_name: str, icon: str, section: Section = Section.WORK, order: int = 50) -> None:
    ENTRIES[url_name] = Entry(label, url_name, icon, section, order)


def adopt(page: str, *url_names: str) -> None:
    """A page, or a namespace of them, whose address is below no entry marks the first of these that the role has."""
    ADOPTED[page] = url_names


def entries_for(role: str) -> list[Entry]:
    """An entry shows to the roles that its page allows, so the two cannot disagree."""
    allowed = [entry for entry in ENTRIES.values() if role in getattr(resolve(entry.url).func, "roles", ())]
    return sorted(allowed, key=lambda entry: (entry.section, entry.order))


def current(entries: list[Entry], path: str, view_name: str) -> Entry | None:
    if above := [entry for entry in entries if path.startswith(entry.url)]:
        return max(above, key=lambda entry: len(entry.url))
    parents = ADOPTED.get(view_name) or ADOPTED.get(view_name.partition(":")[0], ())
    return next((entry for name in parents for entry in entries if entry.url_name == name), None)


def sidebar(role: str, path: str, view_name: str) -> dict[str, object]:
    entries = entries_for(role)
    return {
        "sections": [(section.label, list(group)) for section, group in groupby(entries, lambda entry: entry.section)],
        "current": current(entries, path, view_name),
    }
