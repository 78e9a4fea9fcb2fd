from uuid import UUID

from django.utils.translation import get_language

from apps.accounts.models import Member
from apps.accounts.notices import notify
from apps.jobs.registry import job

# What the next tries do after their write and before their commit.
steps = []


@job("tests.greet", label="Greet")
def greet(run, member_id: UUID):
    with run.transaction():
        notify(Member.objects.get(id=member_id), "Hello")
        run.progress(0.5, "Greeting")
        if steps:
            steps.pop(0)(run)
        return run.succeed({"type": type(member_id).__name__, "language": get_language()})
