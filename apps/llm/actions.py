import httpx
from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from apps.accounts import audit
from apps.accounts.locks import lock_organisation
from apps.accounts.models import Member
from apps.core.errors import Conflict, Problem
from apps.core.punctuation import colon, semicolons
from apps.core.secrets import seal
from apps.llm import uses
from apps.llm.definition import STORED, EndpointDefinition
from apps.llm.models import Endpoint


@transaction.atomic
def add_endpoint(by: Member, given: EndpointDefinition) -> Endpoint:
    """The first becomes the default. Nothing is sent to it."""
    _take_turn(by)
    endpoint = Endpoint.objects.create(
        organisation_id=by.organisation_id,
        sealed_key=seal(given.api_key) if given.api_key else "",
        is_default=not Endpoint.objects.filter(is_default=True).exists(),
        **given.model_dump(include=set(STORED)),
    )
    audit.record(by, "model.add", endpoint, base_url=endpoint.base_url, model=endpoint.model)
    return endpoint


@transaction.atomic
def change_endpoint(by: Member, endpoint: Endpoint, given: EndpointDefinition) -> Endpoint:
    endpoint = _afresh(by, endpoint)
    # Or an operator could read a colleague's key, by having it sent to a server of their own.
    if endpoint.sealed_key and given.api_key is None and _origin(given.base_url) != _origin(endpoint.base_url):
        raise Problem(_("The saved key is not sent to another server. Enter the key again, or remove it."))
    changed = [name for name in STORED if getattr(given, name) != getattr(endpoint, name)]
    for name in changed:
        setattr(endpoint, name, getattr(given, name))
    if given.api_key is not None:
        endpoint.sealed_key = seal(given.api_key) if given.api_key else ""
        changed.append("api_key")
    if {"base_url", "model", "api_key", "extra_body"} & set(changed):
        endpoint.habits, endpoint.last_error = [], ""
    endpoint.save()
    audit.record(by, "model.change", endpoint, changed=changed)
    return endpoint


@transaction.atomic
def make_default(by: Member, endpoint: Endpoint) -> Endpoint:
    endpoint = _afresh(by, endpoint)
    Endpoint.objects.filter(is_default=True).update(is_default=False)
    endpoint.is_default = True
    endpoint.save(update_fields=["is_default"])
    audit.record(by, "model.make_default", endpoint)
    return endpoint


@transaction.atomic
def delete_endpoint(by: Member, endpoint: Endpoint) -> Endpoint | None:
    """Gives the one that becomes the default in its place: the oldest."""
    endpoint = _afresh(by, endpoint)
    if named := uses.versions_naming(endpoint):
        where = semicolons(colon(f"v{number}", uses.in_words(purposes)) for number, purposes in named.items())
        message = _("The assistant's configuration uses %(name)s (%(where)s). Choose another model there first.")
        raise Conflict(message % {"name": endpoint.name, "where": where})
    audit.record(by, "model.delete", endpoint)
    endpoint.delete()
    heir = Endpoint.objects.order_by("created_at").first() if endpoint.is_default else None
    return make_default(by, heir) if heir else None


def _take_turn(by: Member) -> None:
    """So that there is never more than one default, nor none."""
    lock_organisation(by.organisation_id)


def _afresh(by: Member, endpoint: Endpoint) -> Endpoint:
    _take_turn(by)
    return get_object_or_404(Endpoint, id=endpoint.id)


def _origin(address: str) -> tuple[str, bytes]:
    url = httpx.URL(address)
    return url.scheme, url.netloc
