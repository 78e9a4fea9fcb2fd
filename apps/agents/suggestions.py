"""First questions to click, chosen so that the account's reports can answer them."""

from django.utils.translation import gettext as _

from apps.ads.models import AdAccount
from apps.cards.blocks import Question


def suggested_questions(account: AdAccount | None) -> list[Question]:
    texts = [_("How did the last 7 days go?")] if account else []
    return [Question(label=text, ask=text) for text in texts]
