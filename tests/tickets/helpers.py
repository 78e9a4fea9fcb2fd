"""Call these inside the organisation's scope."""

from apps.accounts.models import Notice
from apps.evaluation.labels.actions import label_case
from apps.evaluation.labels.judgement import Judgement
from apps.stories.actions import create_story, delete_story
from apps.stories.definition import Story
from apps.stories.models import StoredStory
from apps.tickets.models import Ticket

QUESTION, FACT = "发票多久能开出来", "十五个工作日"


def label(by, case, verdict="bad", **said):
    """The ticket that the label leads to."""
    given = label_case(by, case, Judgement(verdict=verdict, **said))
    return Ticket.counted().filter(id=given.ticket_id).first()


def teach(operator, answer=f"{FACT}内开出。", question=QUESTION):
    """From now on the assistant gives this answer."""
    if earlier := StoredStory.objects.filter(name="invoice").first():
        delete_story(operator, earlier)
    story = Story.read({"triggers": [question], "reply": [{"type": "text", "text": answer}]})
    return create_story(operator, "invoice", story, publish=True)


def fresh(ticket):
    return Ticket.counted().get(id=ticket.id)


def popups(member):
    return list(Notice.objects.filter(member=member, ask_again__isnull=False))


def heard(member):
    return list(Notice.objects.filter(member=member).order_by("created_at").values_list("text", flat=True))


def verbs(ticket):
    return list(ticket.history.values_list("verb", flat=True))
