"""What an operator does with a provider. Reading and importing are started here, and run as jobs."""

from collections.abc import Iterable, Sequence
from hashlib import sha256

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.template.defaultfilters import filesizeformat
from django.utils.translation import gettext as _

from apps.accounts import audit
from apps.accounts.models import Member
from apps.core.errors import Conflict, Problem, TooLarge
from apps.core.text import storable
from apps.jobs.actions import enqueue
from apps.jobs.models import Job
from apps.jobs.registry import Work
from apps.tools.actions import clean_tags, delete_tool, take_turns
from apps.tools.credentials import with_secret
from apps.tools.definition import Auth, checked_url
from apps.tools.openapi.reading import MAX_BYTES
from apps.tools.providers import offerings, tasks
from apps.tools.providers.models import Provider, ProviderFile

URL_LENGTH = 2000


@transaction.atomic
def add_provider(
    by: Member,
    kind: Provider.Kind,
    *,
    file: "UploadedFile[bytes] | None" = None,
    url: str = "",
    base_url: str = "",
    name: str = "",
    tags: Iterable[str] = (),
    auth: Auth | None = None,
    secret: str = "",
) -> Provider:
    """The same file or address, for the same base URL, gives the provider that it gave before, unless it is named
    otherwise."""
    provider = Provider(
        organisation=take_turns(by), kind=kind, name=name.strip(), tags=clean_tags(tags), auth=Auth().model_dump()
    )
    data = set_source(provider, file, url, base_url)
    same = {field: getattr(provider, field) for field in ("kind", "url", "file_digest", "base_url")}
    twins = Provider.objects.filter(**same, **({"name": provider.name} if provider.name else {}))
    if twin := twins.order_by("created_at").first():
        if secret.strip():
            message = _("This is already imported as “%(name)s”. Change its credential there, or give another name.")
            raise Conflict(message % {"name": twin})
        twin.tags = clean_tags([*twin.tags, *provider.tags])
        twin.save(update_fields=["tags"])
        return twin
    set_credential(provider, auth, secret)
    save(provider, data)
    audit.record(by, "provider.create", provider, kind=kind, source=provider.source)
    return provider


@transaction.atomic
def change_provider(
    by: Member,
    provider: Provider,
    *,
    file: "UploadedFile[bytes] | None" = None,
    url: str | None = None,
    base_url: str | None = None,
    name: str | None = None,
    tags: Iterable[str] | None = None,
    auth: Auth | None = None,
    secret: str = "",
) -> None:
    """What is None stays. A secret is in force at once; the rest reaches the tools as drafts, after a reading."""
    reload(by, provider)
    before = tasks.settings_of(provider)
    url = (provider.url if not file else "") if url is None else url
    data = set_source(provider, file, url, provider.base_url if base_url is None else base_url)
    if secret.strip() and tasks.settings_of(provider) != before:
        # Another document may name another server, and the secret is meant for that one.
        provider.server = ""
    if auth or secret.strip():
        set_credential(provider, auth, secret)
    provider.name = provider.name if name is None else name.strip()
    provider.tags = provider.tags if tags is None else clean_tags(tags)
    save(provider, data)
    audit.record(by, "provider.change", provider, source=provider.source, credential=bool(secret.strip()))
    if file or tasks.settings_of(provider) != before or (secret.strip() and not provider.read_at):
        refresh(by, provider)


def refresh(by: Member, provider: Provider) -> Job:
    return start(by, provider, tasks.read_provider(provider.id))


def import_operations(by: Member, provider: Provider, wanted: Sequence[str] | None = None) -> Job:
    """By key or by name, or else all. One that has a tool already gets a draft if it has changed."""
    if not provider.read_at:
        raise Conflict(_("The service has not been read yet."))
    keys = None if wanted is None else [row.key for row in offerings.chosen(provider, wanted)]
    return start(by, provider, tasks.import_tools(provider.id, keys))


@transaction.atomic
def import_file(
    by: Member, file: "UploadedFile[bytes]", base_url: str, wanted: Sequence[str] = (), tags: Iterable[str] = ()
) -> Job:
    """Reading and importing in one step."""
    provider = add_provider(by, Provider.Kind.OPENAPI, file=file, base_url=base_url, tags=tags)
    return start(by, provider, tasks.import_tools(provider.id, list(wanted) or None, read_first=True))


def publish_tools(by: Member, provider: Provider, names: Sequence[str] | None = None) -> Job:
    """The latest version of those named, or else every draft."""
    if unknown := set(names or ()) - set(provider.tools.values_list("name", flat=True)):
        raise Problem(_("%(name)s is not a tool of this service.") % {"name": min(unknown)[:100]})
    return start(by, provider, tasks.publish_tools(provider.id, names))


@transaction.atomic
def delete_provider(by: Member, provider: Provider, with_tools: bool = False, force: bool = False) -> None:
    """Tools that stay go on working, each with its own copy of the credential."""
    reload(by, provider)
    for tool in provider.tools.all():
        if with_tools:
            delete_tool(by, tool, force)
        else:
            tool.secrets, tool.operation = tool.sealed, ""
            tool.save(update_fields=["secrets", "operation"])
    audit.record(by, "provider.delete", provider, with_tools=with_tools)
    provider.delete()


@transaction.atomic
def start(by: Member, provider: Provider, work: Work) -> Job:
    provider.job = job = enqueue(work, by, subject=str(provider), link=provider.get_absolute_url())
    Provider.objects.filter(id=provider.id).update(job=job)
    return job


def reload(by: Member, provider: Provider) -> None:
    take_turns(by)
    try:
        provider.refresh_from_db()
    except Provider.DoesNotExist:
        raise Conflict(_("The service was deleted.")) from None


def set_source(provider: Provider, file: "UploadedFile[bytes] | None", url: str, base_url: str) -> bytes | None:
    """Gives the new file's content."""
    provider.url, provider.base_url = address(url), address(base_url).rstrip("/")
    if provider.kind == Provider.Kind.MCP and (file or provider.base_url or not provider.url):
        raise Problem(_("An MCP server needs its address, and takes no file or base URL."))
    if (file and provider.url) or not (file or provider.url or provider.file_digest):
        raise Problem(_("Give either the document's file or its address."))
    if provider.url:
        provider.file_name = provider.file_digest = ""
    if not file:
        return None
    if not file.size:
        raise Problem(_("The file is empty."))
    if file.size > MAX_BYTES:
        raise TooLarge(_("An OpenAPI document can have up to %(size)s.") % {"size": filesizeformat(MAX_BYTES)})
    data: bytes = file.read()
    provider.file_name, provider.file_digest = storable(file.name or ""), sha256(data).hexdigest()
    return data


def address(url: str) -> str:
    if len(url) > URL_LENGTH:
        raise Problem(_("An address can have up to %(limit)d characters.") % {"limit": URL_LENGTH})
    return checked_url(url) if url.strip() else ""


def set_credential(provider: Provider, auth: Auth | None, secret: str) -> None:
    provider.auth = (auth or provider.presentation).model_dump()
    if provider.presentation.type == "none":
        if secret.strip():
            raise Problem(_("Say how the credential is sent: as a key, a bearer token or a password."))
        return
    provider.secrets = with_secret(provider.secrets, provider.origin, secret)
    if provider.origin not in provider.secrets:
        raise Problem(_("Enter the key, token or password for this server."))


def save(provider: Provider, data: bytes | None) -> None:
    provider.save()
    if data or provider.url:
        ProviderFile.objects.filter(provider=provider).delete()
    if data:
        ProviderFile.objects.create(organisation_id=provider.organisation_id, provider=provider, data=data)
