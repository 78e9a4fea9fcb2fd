from django.db import models
from django.urls import reverse

from apps.accounts.models import Owned

MILLION = 1_000_000


class Habit(models.TextChoices):
    """What a server has shown of itself, so that only its first call pays for finding out."""

    NO_STREAM_OPTIONS = "no_stream_options"
    MAX_COMPLETION_TOKENS = "max_completion_tokens"
    # Every message of the assistant must have `reasoning_content`, or none may.
    NEEDS_REASONING = "needs_reasoning"
    REFUSES_REASONING = "refuses_reasoning"
    # Its template ends the prompt with <think>, so the answer has only the closing tag.
    BEGINS_IN_THOUGHT = "begins_in_thought"


class Endpoint(Owned):
    """An OpenAI-compatible model."""

    name = models.CharField(max_length=100)
    base_url = models.CharField(max_length=500)
    model = models.CharField(max_length=200)
    sealed_key = models.TextField(blank=True)
    is_default = models.BooleanField(default=False)
    sees_images = models.BooleanField(default=False)
    # For a million tokens, in any one currency. Without a price of their own, cached tokens cost what others do.
    input_price = models.FloatField(default=0)
    cached_price = models.FloatField(null=True)
    output_price = models.FloatField(default=0)
    temperature = models.FloatField(null=True)
    max_output = models.PositiveIntegerField(null=True)
    extra_body = models.JSONField(default=dict)
    # The longest that it may stay silent.
    timeout = models.FloatField(default=60)
    habits = models.JSONField(default=list)
    # Why its last call failed, for operators. Blank after one that did not.
    last_error = models.TextField(blank=True, default="")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("llm:edit", args=[self.id])

    def cost_of(self, prompt_tokens: int, cached_tokens: int, output_tokens: int) -> float:
        cached_price = self.input_price if self.cached_price is None else self.cached_price
        fresh = (prompt_tokens - cached_tokens) * self.input_price
        return (fresh + cached_tokens * cached_price + output_tokens * self.output_price) / MILLION


class Usage(Owned):
    """What one endpoint used on one day."""

    day = models.DateField()
    # No foreign key: deleting an endpoint gives nothing back to the day's budget.
    endpoint_id = models.UUIDField()
    endpoint_name = models.CharField(max_length=100)
    calls = models.PositiveIntegerField(default=0)
    failures = models.PositiveIntegerField(default=0)
    prompt_tokens = models.PositiveBigIntegerField(default=0)
    cached_tokens = models.PositiveBigIntegerField(default=0)
    output_tokens = models.PositiveBigIntegerField(default=0)
    cost = models.FloatField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["organisation", "day", "endpoint_id"], name="one_usage_a_day")]
