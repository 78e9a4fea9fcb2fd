"""The scenes that come with the product. Once installed, they are the organisation's to change or delete."""

from contextlib import suppress
from functools import cache

from django.conf import settings
from django.db import transaction
from django_scopes import scope
from pydantic import BaseModel, JsonValue

from apps.accounts.models import Member, Organisation
from apps.core.errors import Conflict
from apps.core.yamls import read_yaml
from apps.scenes.actions import create_scene, save_version
from apps.scenes.models import Offered
from apps.scenes.releasing import release
from apps.tools.actions import By


class Shipped(BaseModel):
    name: str
    kind: str
    tool: str
    requirement: str
    required: list[str] = []
    examples: list[JsonValue]
    code: str


class Catalogue(BaseModel):
    built_in: list[Shipped]
    demo: list[Shipped]


@cache
def catalogue() -> Catalogue:
    return Catalogue.model_validate(read_yaml((settings.ASSETS / "fixtures" / "scenes.yaml").read_bytes()))


def install_demo(operator: Member) -> None:
    """The demo's tools must be there."""
    for shipped in catalogue().demo:
        install(operator, shipped)


def update_built_in() -> None:
    """They change only with a release, and so only between two starts."""
    for organisation in Organisation.objects.all():
        with scope(organisation=organisation):
            install_built_in(organisation)


@transaction.atomic
def install_built_in(organisation: Organisation) -> None:
    for shipped in catalogue().built_in:
        _offer, is_new = Offered.objects.get_or_create(organisation=organisation, name=shipped.name)
        if is_new:
            # The organisation's own scene keeps the name or the tool.
            with suppress(Conflict):
                install(organisation, shipped)


@transaction.atomic
def install(by: By, shipped: Shipped) -> None:
    scene = create_scene(
        by,
        shipped.name,
        kind=shipped.kind,
        tool=shipped.tool,
        requirement=shipped.requirement,
        required=shipped.required,
        examples=[(data, None) for data in shipped.examples],
    )
    release(by, scene, save_version(by, scene, shipped.code).number)
