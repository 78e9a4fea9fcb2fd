from datetime import timedelta

from django_scopes import scope

from apps.accounts.models import Organisation
from apps.jobs.schedule import periodic
from apps.overview import demo as demo
from apps.overview.work import note_queue


@periodic("overview.note_queues", every=timedelta(minutes=10))
def note_queues() -> None:
    for organisation in Organisation.objects.all():
        with scope(organisation=organisation):
            note_queue(organisation.id)
