from datetime import timedelta
from uuid import UUID

from django.utils import timezone, translation
from django.utils.translation import gettext_lazy as _

from apps.jobs.actions import enqueue
from apps.jobs.registry import job
from apps.jobs.run import Run
from apps.jobs.schedule import periodic
from apps.outbox.models import Delivery
from apps.outbox.sending import attempt


@job("outbox.deliver", label=_("Send a message"))
def deliver(run: Run, delivery_id: UUID) -> None:
    if delivery := Delivery.objects.select_related("channel__member").filter(id=delivery_id).first():
        with translation.override(delivery.language):
            attempt(delivery)


@periodic("outbox.retry", every=timedelta(minutes=1))
def retry_due() -> None:
    for delivery in Delivery.objects.filter(retry_at__lte=timezone.now()).select_related("organisation", "channel"):
        Delivery.objects.filter(id=delivery.id).update(retry_at=None)
        enqueue(deliver(delivery.id), delivery.organisation, subject=delivery.channel.name)
