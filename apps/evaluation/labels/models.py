"""Labels, and who works on what. Answers that runs and tickets put before annotators are in `evaluation.reviews`."""

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from apps.accounts.models import Member, Owned
from apps.evaluation.cases.models import Case, Reason
from apps.evaluation.scoring.expectation import Expectation
from apps.traces.models import Route, Status


class Verdict(models.TextChoices):
    GOOD = "good", _("Good answer")
    BAD = "bad", _("Bad answer")


class Category(models.TextChoices):
    QUALITY = "quality", _("Wrong or poor")
    KNOWLEDGE = "missing_knowledge", _("Missing knowledge")
    TOOL = "wrong_tool", _("Wrong tool")
    MISSING_ABILITY = "missing_ability", _("Missing ability")
    OUT_OF_SCOPE = "out_of_scope", _("Out of scope")


FAULTS = (Category.QUALITY, Category.KNOWLEDGE, Category.TOOL)


class Aspect(models.TextChoices):
    """What is scored, from 1 to 5."""

    ACCURACY = "accuracy", _("Accuracy")
    COMPLETENESS = "completeness", _("Completeness")
    CLARITY = "clarity", _("Clarity")


class Label(Owned):
    case = models.ForeignKey(Case, models.CASCADE, related_name="labels")
    # Who gave it. If `model` names one, the label is that model's, and this member only sent it in.
    by = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    model = models.CharField(max_length=200, blank=True)
    verdict = models.CharField(max_length=4, choices=Verdict)
    # Only of a bad answer.
    category = models.CharField(max_length=20, choices=Category, blank=True)
    scores = models.JSONField(default=dict)
    # An `Expectation`: read it as `expected`.
    expectation = models.JSONField(default=dict)
    note = models.TextField(blank=True)
    # It is the case's verdict. A model's label never is.
    settled = models.BooleanField(default=False)
    # An operator gave it over other people's labels, having seen them.
    is_ruling = models.BooleanField(default=False)
    # Set when it was applied to a group of near-duplicates.
    copied_from = models.ForeignKey("self", models.SET_NULL, null=True, related_name="copies")
    # What a receiver of `labelled` returned. Tickets lie above, so it is no foreign key.
    ticket_id = models.UUIDField(null=True)

    is_vast = True

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["case"], condition=models.Q(settled=True), name="one_verdict_a_case"),
            models.UniqueConstraint(
                fields=["case", "by", "is_ruling"], condition=models.Q(model=""), name="one_label_a_member"
            ),
            models.UniqueConstraint(fields=["case", "model"], condition=~models.Q(model=""), name="one_label_a_model"),
        ]
        indexes = [
            models.Index(fields=["organisation", "-created_at"], name="label_newest"),
            models.Index(fields=["organisation", "case"], condition=models.Q(settled=False), name="label_unsettled"),
            *(
                models.Index(fields=["organisation", name, "created_at"], name=f"label_by_{name}")
                for name in ("verdict", "category", "by")
            ),
        ]

    def __str__(self) -> str:
        return str(self.get_category_display() or self.get_verdict_display())

    def get_absolute_url(self) -> str:
        return reverse("labels:case", args=[self.case_id])

    @property
    def expected(self) -> Expectation:
        return Expectation.model_validate(self.expectation)

    @property
    def is_fault(self) -> bool:
        return self.category in FAULTS

    @property
    def is_request(self) -> bool:
        return self.category == Category.MISSING_ABILITY

    @property
    def tool(self) -> str:
        return next((each.name for each in self.expected.tools), "")

    @property
    def named_scores(self) -> list[tuple[str, int]]:
        return [(str(each.label), self.scores[each]) for each in Aspect if each in self.scores]

    def agrees_with(self, other: "Label") -> bool:
        return (self.verdict, self.category) == (other.verdict, other.category)

    @property
    def author(self) -> str:
        return _("Model: %(name)s") % {"name": self.model} if self.model else str(self.by or "")


# What people said by themselves, each without seeing another's label.
INDEPENDENT = models.Q(model="", is_ruling=False)


class Queue(Owned):
    """The cases that pass its filters. An empty filter passes all."""

    name = models.CharField(max_length=100)
    reasons = ArrayField(models.TextField(), default=list)
    routes = ArrayField(models.TextField(), default=list)
    statuses = ArrayField(models.TextField(), default=list)
    # The question has one of these.
    words = ArrayField(models.TextField(), default=list)
    # With none, it is open to every annotator.
    annotators = models.ManyToManyField(Member, related_name="+")
    double = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["organisation", "name"], name="one_queue_a_name")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("labels:queue", args=[self.id])

    @property
    def filters(self) -> list[str]:
        chosen = [*map(Reason, self.reasons), *map(Route, self.routes), *map(Status, self.statuses)]
        return [*(str(each.label) for each in chosen), *(f"“{word}”" for word in self.words)]


class Claim(Owned):
    """A member's hold on a case, until they label it."""

    case = models.ForeignKey(Case, models.CASCADE, related_name="claims")
    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    # When the lease ends. An operator's assignment has no end.
    until = models.DateTimeField(null=True)
    # A skipped case is free for others, and is not offered to this member again.
    skipped = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["case", "member"], name="one_claim_a_member")]


class Contribution(Owned):
    """What one click made of a label. A sample or a knowledge item exists only here until it is approved."""

    class Kind(models.TextChoices):
        GOLDEN = "golden", _("Golden case")
        SAMPLE = "sample", _("Tool sample")
        KNOWLEDGE = "knowledge", _("Knowledge item")
        RUN = "run", _("Confirmed run")

    class State(models.TextChoices):
        WAITING = "waiting", _("Awaits approval")
        ADDED = "added", pgettext_lazy("contribution", "In use")
        DECLINED = "declined", _("Declined")

    case = models.ForeignKey(Case, models.CASCADE, related_name="contributions")
    kind = models.CharField(max_length=20, choices=Kind)
    state = models.CharField(max_length=20, choices=State)
    # Masked.
    question = models.TextField()
    answer = models.TextField(blank=True)
    tool = models.CharField(max_length=200, blank=True)
    by = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    decided_by = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["case", "kind"], name="one_contribution_a_kind")]

    def __str__(self) -> str:
        return self.question[:80]

    def get_absolute_url(self) -> str:
        return reverse("labels:approval", args=[self.id])
