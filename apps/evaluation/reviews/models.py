"""A review lies below runs and tickets, which call `actions.ask_review` and receive `signals.reviewed`."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from apps.accounts.models import Member, Owned
from apps.evaluation.cases.frozen import Frozen


class Review(Owned):
    """One answer to pass or fail, or a blind pair to choose from."""

    class Outcome(models.TextChoices):
        PASS = "pass", _("Passed")
        FAIL = "fail", _("Failed")
        A = "a", "A"
        B = "b", "B"
        TIE = "tie", _("Tie")

    # Who asked, such as "result" or "replay", and the key of its row. Annotators are shown neither.
    subject = models.CharField(max_length=30)
    subject_id = models.UUIDField()
    question = models.TextField()
    # What to judge by: a rubric, the right answer, or a label's note.
    guidance = models.TextField(blank=True)
    # Frozen turns, masked. Only a pair has `b`.
    earlier = models.JSONField(default=list)
    a = models.JSONField()
    b = models.JSONField(null=True)
    # Whether `b` is shown first. It never leaves the server.
    swapped = models.BooleanField(default=False)
    outcome = models.CharField(max_length=4, choices=Outcome, blank=True)
    note = models.TextField(blank=True)
    # Who holds it until `held_until`, and afterwards who judged it.
    by = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    held_until = models.DateTimeField(null=True)
    skipped_by = models.ManyToManyField(Member, related_name="+")
    reviewed_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["subject", "subject_id"], name="one_review_a_subject")]
        indexes = [
            models.Index(fields=["organisation", "created_at"], condition=models.Q(outcome=""), name="review_waiting")
        ]

    def __str__(self) -> str:
        return self.question[:80]

    @property
    def is_pair(self) -> bool:
        return self.b is not None

    @property
    def passed(self) -> bool:
        return self.outcome == self.Outcome.PASS

    @property
    def shown(self) -> list[Frozen]:
        """The answers in the order that annotators see them."""
        answers = [Frozen.model_validate(each) for each in (self.a, self.b) if each is not None]
        return answers[::-1] if self.swapped else answers

    @property
    def before(self) -> list[Frozen]:
        return [Frozen.model_validate(each) for each in self.earlier]
