"""A search's candidates as the playground and a trace show them: each part of the score, and the verdict in words."""

from dataclasses import dataclass

from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from apps.knowledge.candidates import Candidate, Retrieved
from apps.knowledge.forms.retrieval import RECALL
from apps.knowledge.models import Document, Passage
from apps.knowledge.verdicts import TRAILING

VERDICTS = {
    "cited": (_("Cited"), _("It reaches the threshold of %(threshold)g.")),
    "below_threshold": (_("Too low"), _("It scores less than the threshold of %(threshold)g.")),
    "common_words": (_("Off the subject"), _("It is not near in meaning, and lacks most of the question's subject.")),
    "far_behind": (_("Far behind"), _("It scores less than %(share)d%% of the best candidate.")),
    "other_language": (_("Other language"), _("A passage in the question's language is about as good.")),
    "same_document": (_("Same document"), _("A better passage of its document is already cited.")),
    "past_limit": (_("No room"), _("Better candidates took every citation, of which there can be %(citations)d.")),
}


@dataclass(frozen=True)
class Ranked:
    hit: Candidate
    found: Retrieved
    # As it is now, which for a trace may be corrected, offline or gone.
    passage: Passage | None
    document: Document | None

    @property
    def verdict(self) -> str:
        return str(VERDICTS[self.hit.verdict][0])

    @property
    def reason(self) -> str:
        return str(VERDICTS[self.hit.verdict][1]) % {**dict(self.found.settings), "share": round(TRAILING * 100)}

    @property
    def recalled_by(self) -> list[str]:
        return [str(RECALL[way]) for way in self.hit.recalled_by]

    @property
    def keywords(self) -> float:
        """The rest of the score, since a search by keyword alone weighs the coverage on a scale of its own."""
        return max(0, self.hit.score - (self.hit.cosine or 0) - self.hit.bonus)

    @property
    def bar(self) -> dict[str, int]:
        """Percentages of a scale that holds both the best score and the threshold."""
        threshold = self.found.settings.threshold
        scale = max(self.found.hits[0].score, threshold, 1) / 100
        parts = {"meaning": self.hit.cosine or 0, "keywords": self.keywords, "bonus": self.hit.bonus}
        return {name: round(max(0, value) / scale) for name, value in (parts | {"threshold": threshold}).items()}


def ranked(found: Retrieved) -> list[Ranked]:
    """A rebuild gives passages new ids, so one that is not found by its id is looked for by its words."""
    documents = Document.objects.only("offline").in_bulk({hit.document_id for hit in found.hits})
    texts = [hit.text for hit in found.hits]
    same = Q(id__in=[hit.passage_id for hit in found.hits]) | Q(text__in=texts) | Q(original__in=texts)
    passages = list(Passage.in_force().filter(same, document__in=documents))
    by_id = {passage.id: passage for passage in passages}
    by_words = {(each.document_id, text): each for each in passages for text in (each.original, each.text)}
    return [
        Ranked(
            hit,
            found,
            by_id.get(hit.passage_id) or by_words.get((hit.document_id, hit.text)),
            documents.get(hit.document_id),
        )
        for hit in found.hits
    ]
