from django.conf import settings
from django.utils import translation

from apps.accounts.models import Member
from apps.agents.models import Conversation


def language_of(member: Member) -> str:
    """That of their latest conversation, since a job has no browser to ask."""
    spoken = Conversation.objects.filter(member=member, is_replay=False).exclude(language="").order_by("-updated_at")
    return spoken.values_list("language", flat=True).first() or translation.get_language() or settings.LANGUAGE_CODE
