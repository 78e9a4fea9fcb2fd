"""An organisation goes a batch at a time. Nobody can use it meanwhile, and a second try goes on where one stopped."""

from collections.abc import Callable

from django.db import transaction
from django_scopes import scope

from apps.accounts.locks import lock_organisation
from apps.accounts.models import Member, Organisation
from apps.erasure.members import forget_log_ins
from apps.erasure.purging import Purge, relations_to
from apps.jobs.models import UNFINISHED, Job


@transaction.atomic
def close(organisation: Organisation) -> None:
    """Every session and key stops, and so does every job."""
    with scope(organisation=organisation):
        lock_organisation(organisation.id)
        Member.objects.update(is_active=False)
        Job.objects.filter(state__in=UNFINISHED).update(cancel_requested=True)


def erase_organisation(organisation: Organisation, pulse: Callable[[], None] = lambda: None) -> None:
    purge = Purge(pulse)
    with scope(organisation=organisation):
        forget_log_ins(purge, list(Member.objects.all()))
        # The higher apps first, so that a batch has few dependants left.
        for relation in reversed(relations_to(Organisation)):
            # This job's row goes last of all, or a crash would leave nothing to finish the work.
            if (model := relation.field.model) is not Job:
                purge(model._base_manager.filter(**{relation.field.name: organisation}))
        Purge()(Organisation.objects.filter(id=organisation.id))
