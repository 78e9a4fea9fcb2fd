"""What an empty database is given, so that somebody can log in."""

import secrets

from django.conf import settings
from django.db import transaction
from django_scopes import scope

from apps.accounts.actions import add_member, create_organisation
from apps.accounts.models import Organisation, Role
from apps.ads.demo import create_demo_account
from apps.advisor.briefings.tasks import start_demo
from apps.jobs.actions import enqueue
from apps.knowledge.actions.sources import install_help
from apps.overview.demo import play
from apps.scenes.shipped import install_built_in, install_demo
from apps.stories.shipped.demo import install_case
from apps.stories.shipped.installing import install_playbooks
from apps.tools.demo.examples import install_examples

# No look-alikes, as these are read off a terminal.
LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


def is_due() -> bool:
    return not Organisation.objects.exists()


@transaction.atomic
def populate(*, demo: bool) -> dict[str, str]:
    """Make the first organisation, and return its passwords by user name. Each member is named after their role."""
    roles = [Role.ADVERTISER, Role.OPERATOR, Role.ANNOTATOR] if demo else [Role.OPERATOR]
    passwords = {role.value: "".join(secrets.choice(LETTERS) for _ in range(16)) for role in roles}
    organisation = create_organisation("Demo" if demo else "AdSteward")
    with scope(organisation=organisation):
        members = [add_member(organisation, role, role, password) for role, password in passwords.items()]
        if demo:
            advertisers = [member for member in members if member.role == Role.ADVERTISER]
            start_demo(create_demo_account(organisation, advertisers))
            install_help(organisation)
            install_examples(operator := next(member for member in members if member.is_operator))
            install_case(operator)
            install_demo(operator)
            if settings.DEMO_CASES:
                enqueue(play(operator.id, advertisers[0].id), organisation)
        install_playbooks(organisation)
        install_built_in(organisation)
    return passwords
