"""Moving and stopping a canary, whatever it is of. Starting one is left to the app that has its gate."""

from uuid import UUID

from django.db import transaction

from apps.accounts.models import Member
from apps.releases import actions, canary
from apps.releases.models import Release


@transaction.atomic
def move_canary(by: Member, release_id: UUID, percent: int) -> Release:
    _organisation, release = actions.locked_in_turn(by.organisation_id, release_id)
    canary.move(by, release, percent)
    return release


@transaction.atomic
def stop_canary(by: Member, release_id: UUID) -> Release:
    _organisation, release = actions.locked_in_turn(by.organisation_id, release_id)
    canary.stop(by, release)
    return release
