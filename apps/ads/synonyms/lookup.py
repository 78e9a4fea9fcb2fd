from django.utils import translation
from django.utils.translation import gettext

from apps.ads.synonyms.models import Synonym
from apps.core.text import fold


def synonyms_in(text: str) -> list[list[str]]:
    """Each phrase with its meaning, if the text has either. A metric is stored in English, so its Chinese is added."""
    pairs = Synonym.objects.exclude(meaning="").values_list("phrase", "meaning")
    with translation.override("zh-hans"):
        groups = [[phrase, *dict.fromkeys([meaning, gettext(meaning)])] for phrase, meaning in pairs]
    folded = fold(text)
    return [group for group in groups if any(fold(word) in folded for word in group)]
