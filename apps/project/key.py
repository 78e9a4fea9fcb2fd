"""`adsteward key`: a new member and their API key, for scripts."""

import secrets

from django.core.exceptions import ValidationError
from django.db import transaction

from apps.core.text import storable
from apps.project import database
from apps.project.terminal import CannotStart, say


def key(organisation_name: str, role: str) -> None:
    with database.of_existing_instance():
        try:
            with database.taking_turns():
                _add_member_with_key(storable(organisation_name).strip(), role)
        except ValidationError as error:
            raise CannotStart(f"--org: {' '.join(error.messages)}") from error


def _add_member_with_key(organisation_name: str, role: str) -> None:
    # Models can be imported only once Django is loaded.
    from django_scopes import scope

    from apps.accounts.actions import add_member, create_organisation, issue_key
    from apps.accounts.models import Organisation
    from apps.scenes.shipped import install_built_in
    from apps.stories.shipped.installing import install_playbooks

    with transaction.atomic():
        known = Organisation.objects.filter(name=organisation_name).first()
        organisation = known or create_organisation(organisation_name)
        with scope(organisation=organisation):
            install_playbooks(organisation)
            install_built_in(organisation)
            member = add_member(organisation, f"{role}-{secrets.token_hex(4)}", role)
            secret = issue_key(member, "Command line")
    say(f"Added {member.username} to {organisation.name}. Their API key, which is not shown again:\n{secret}")
