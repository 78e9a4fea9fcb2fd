"""A change leaves a mark in its own transaction, so a crash before it is indexed loses nothing."""

import logging
from collections.abc import Iterable
from functools import partial
from typing import Any
from uuid import UUID

from django.db import transaction
from django.dispatch import receiver
from django_scopes import scope

from apps.accounts.models import Organisation
from apps.core.errors import Problem
from apps.search.signals import model_changed
from apps.tools.models import Mark, Registration, Shelf
from apps.tools.recall.indexing import index_if_few

logger = logging.getLogger(__name__)


def touch(*tools: Registration) -> None:
    """Call it in the transaction that changes a tool's state, description, tags, grants or samples, or deletes it."""
    for organisation_id in {tool.organisation_id for tool in tools}:
        mark(organisation_id, [tool.id for tool in tools if tool.organisation_id == organisation_id])
        transaction.on_commit(partial(after_commit, organisation_id), robust=True)


def mark(organisation_id: UUID, tool_ids: Iterable[UUID]) -> None:
    Shelf.objects.bulk_create(
        [Shelf(organisation_id=organisation_id)],
        unique_fields=["organisation"],
        update_fields=["revision"],
        update_conflicts=True,
    )
    marks = [Mark(id=id, organisation_id=organisation_id) for id in tool_ids]
    Mark.objects.bulk_create(
        marks, unique_fields=["id"], update_fields=["revision", "indexed", "changed_at"], update_conflicts=True
    )


def after_commit(organisation_id: UUID) -> None:
    try:
        with scope(organisation=organisation_id):
            index_if_few(organisation_id)
    except Problem as problem:
        logger.warning("Tools will be indexed later: %s", problem)


@receiver(model_changed)
def start_again(organisation: Organisation, **_: Any) -> None:
    """Until a tool has its new vectors, it is recalled by characters."""
    if tool_ids := list(Registration.objects.filter(organisation=organisation).values_list("id", flat=True)):
        mark(organisation.id, tool_ids)
