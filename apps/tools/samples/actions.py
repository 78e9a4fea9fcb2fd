from collections.abc import Iterable
from hashlib import sha256
from uuid import UUID

from django.db import transaction

from apps.accounts import audit
from apps.accounts.models import Member, Organisation
from apps.core.text import fold
from apps.tools.models import Registration, Sample
from apps.tools.recall.changes import touch


def key_of(text: str) -> UUID:
    return UUID(bytes=sha256(fold(text).encode()).digest()[:16])


@transaction.atomic
def add_samples(
    by: Member | Organisation,
    tool: Registration,
    kind: Sample.Kind,
    texts: Iterable[str],
    origin: Sample.Origin = Sample.Origin.WRITTEN,
) -> list[Sample]:
    """Gives those that are new."""
    wanted = {key_of(text): text.strip() for text in texts if text.strip()}
    held = set(tool.samples.values_list("key", flat=True))
    added = Sample.objects.bulk_create(
        Sample(organisation_id=tool.organisation_id, tool=tool, kind=kind, text=text, key=key, origin=origin)
        for key, text in wanted.items()
        if key not in held
    )
    if added:
        audit.record(by, "sample.add", tool, kind=kind, count=len(added))
        touch(tool)
    return added
