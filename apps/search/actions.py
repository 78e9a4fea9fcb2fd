import re
from typing import Literal
from urllib.parse import urlsplit

from django.conf import settings
from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _

from apps.accounts import audit
from apps.accounts.models import Member
from apps.core.errors import Problem
from apps.core.secrets import seal
from apps.jobs.actions import enqueue
from apps.jobs.models import Job
from apps.search import embedding, tasks
from apps.search.embedders import current_embedder
from apps.search.models import Embedder

Kind = Literal["default", "hub", "endpoint"]

NAME_LENGTH, URL_LENGTH, KEY_LENGTH = 200, 500, 2000
# Never a path: only whoever runs the server may name a folder.
HUB_NAME = re.compile(r"[a-zA-Z0-9][\w.-]*/[a-zA-Z0-9][\w.-]*", re.ASCII)


def choose_model(by: Member, kind: Kind, name: str = "", url: str = "", key: str = "") -> Job:
    """An endpoint is tried at once. With no `key` it keeps the one saved for that very address."""
    name, url = (settings.EMBEDDING_MODEL if kind == "default" else name.strip()), url.strip()
    if kind == "hub" and not HUB_NAME.fullmatch(name):
        raise Problem(_("Name a model as the hub does, such as BAAI/bge-small-zh-v1.5."))
    wanted = _endpoint(name, url, key.strip()) if kind == "endpoint" else Embedder(name=name)
    with transaction.atomic():
        current_embedder(by.organisation_id)
        embedder = Embedder.objects.update_or_create(
            organisation=by.organisation, name=wanted.name, url=wanted.url, defaults={"sealed_key": wanted.sealed_key}
        )[0]
        audit.record(by, "embedder.choose", embedder, url=embedder.url)
        work = tasks.change_model(embedder.id, kind == "default")
        return enqueue(work, by, subject=name, link=reverse("search:model"))


def retry_download(by: Member) -> None:
    if download := embedding.download_of(current_embedder(by.organisation_id)):
        embedding.ask_for(download, at_once=True)


def _endpoint(name: str, url: str, key: str) -> Embedder:
    url = url.rstrip("/").removesuffix("/embeddings")
    if not name or name == embedding.NO_MODEL:
        raise Problem(_("Name the model that the endpoint serves."))
    try:
        parts = urlsplit(url)
    except ValueError:
        parts = urlsplit("")
    if parts.scheme not in ("http", "https") or not parts.hostname:
        raise Problem(_("The address must begin with http:// or https://."))
    if "@" in parts.netloc or "?" in url or "#" in url:
        raise Problem(_("The address cannot hold a password or a query. Give the key in its own field."))
    saved = Embedder.objects.filter(url=url).order_by("-in_use", "-created_at").first()
    wanted = Embedder(name=name, url=url, sealed_key=seal(key) if key else saved.sealed_key if saved else "")
    embedding.embed(wanted, ["advertising"])
    return wanted
