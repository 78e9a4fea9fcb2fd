from uuid import UUID

from apps.accounts.models import Organisation


def lock_organisation(organisation_id: UUID) -> Organisation:
    """Its other callers wait until the transaction ends. Rows that only refer to the organisation do not."""
    return Organisation.objects.select_for_update(no_key=True).get(id=organisation_id)
