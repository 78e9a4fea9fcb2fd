from django.db import models
from django.urls import reverse

from apps.accounts.models import Owned

PHRASE_LENGTH = 50
MEANING_LENGTH = 200


class Synonym(Owned):
    phrase = models.CharField(max_length=PHRASE_LENGTH)
    # The phrase as it is compared. Folding can lengthen text, so it has no limit of its own.
    folded = models.TextField(editable=False)
    # Words that the planner already knows. Blank makes the phrase a harmless word to ignore.
    meaning = models.CharField(max_length=MEANING_LENGTH, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["organisation", "folded"], name="one_meaning_a_phrase")]

    def __str__(self) -> str:
        return self.phrase

    def get_absolute_url(self) -> str:
        return reverse("synonyms:edit", args=[self.id])
