"""Why words are restricted. Articles are those of the Advertising Law of the PRC."""

from dataclasses import dataclass

from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise


class Category(models.TextChoices):
    SUPERLATIVE = "superlative", pgettext_lazy("copy", "Superlative")
    STATE = "state", pgettext_lazy("copy", "The state's name")
    ABSOLUTE = "absolute", pgettext_lazy("copy", "Absolute promise")
    MEDICAL = "medical", pgettext_lazy("copy", "Medical effect")
    EDUCATION = "education", pgettext_lazy("copy", "Promise of passing")
    INVESTMENT = "investment", pgettext_lazy("copy", "Promise of returns")
    DISPARAGING = "disparaging", pgettext_lazy("copy", "Belittling others")
    SUPERSTITION = "superstition", pgettext_lazy("copy", "Superstition")
    BREAST_MILK = "breast_milk", pgettext_lazy("copy", "Replacing breast milk")
    ALCOHOL = "alcohol", pgettext_lazy("copy", "Urging to drink")
    HOUSE = "house", pgettext_lazy("copy", "House rule")


@dataclass(frozen=True)
class Reason:
    articles: tuple[int, ...]
    text: StrOrPromise


REASONS = {
    Category.SUPERLATIVE: Reason((9,), _("An ad may not call something the best, the top or of national rank.")),
    Category.STATE: Reason((9,), _("An ad may not borrow the name of a state body, its staff or the state's symbols.")),
    Category.ABSOLUTE: Reason(
        (4, 28), _("A promise without limits can hardly be proved, and may count as misleading.")
    ),
    Category.MEDICAL: Reason(
        (16, 17, 18),
        _("Only medical ads may speak of treating illness, and even they may not promise effect or safety."),
    ),
    Category.EDUCATION: Reason(
        (24,), _("An ad for training may not promise results, or hint that examiners take part.")
    ),
    Category.INVESTMENT: Reason((25, 26), _("An ad may not promise returns, freedom from risk, or a rise in value.")),
    Category.DISPARAGING: Reason((13,), _("An ad may not belittle another business's goods or services.")),
    Category.SUPERSTITION: Reason((9,), _("An ad may not hold superstition.")),
    Category.BREAST_MILK: Reason((20,), _("A public ad may not say that a food takes the place of breast milk.")),
    Category.ALCOHOL: Reason((23,), _("An ad for alcohol may not urge drinking, or say that it calms or strengthens.")),
    Category.HOUSE: Reason((), _("Your organisation does not allow these words.")),
}
