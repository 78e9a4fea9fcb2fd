"""An OpenAI-compatible /embeddings endpoint."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from django.utils.translation import gettext as _
from pydantic import BaseModel, FiniteFloat, ValidationError

from apps.core import outbound
from apps.core.errors import Problem
from apps.core.secrets import unseal
from apps.search.embedding.local import Vectors
from apps.search.models import WIDTHS

BATCH = 10  # the most that DashScope takes
MOST_CHARACTERS = 2000
QUERY_SECONDS, BATCH_SECONDS = 5, 60
PAUSES = (1, 4, 15)


class Embedding(BaseModel):
    index: int = 0
    embedding: list[FiniteFloat]


class Answer(BaseModel):
    data: list[Embedding]


class Overloaded(Problem):
    pass


@dataclass(frozen=True)
class Endpoint:
    name: str
    url: str
    sealed_key: str

    def query(self, text: str) -> Vectors:
        with self._client(QUERY_SECONDS) as client:
            return self._ask(client, [text])

    def texts(self, texts: Sequence[str], progress: Callable[[float], None] | None) -> Vectors:
        """Without `progress` somebody is waiting, so there is one quick try."""
        parts: list[Vectors] = []
        with self._client(BATCH_SECONDS if progress else QUERY_SECONDS) as client:
            for start in range(0, len(texts), BATCH):
                for pause in (*(PAUSES if progress else ()), None):
                    if progress:
                        progress(start / len(texts))
                    try:
                        parts.append(self._ask(client, texts[start : start + BATCH]))
                        break
                    except Overloaded:
                        if pause is None:
                            raise
                        time.sleep(pause)
        if len({part.shape[1] for part in parts}) > 1:
            raise _not_vectors()
        return np.concatenate(parts)

    def _client(self, seconds: float) -> outbound.Client:
        headers = {"Authorization": f"Bearer {unseal(self.sealed_key)}"} if self.sealed_key else {}
        return outbound.client(timeout=seconds, headers=headers)

    def _ask(self, client: outbound.Client, texts: Sequence[str]) -> Vectors:
        # Endpoints refuse an empty text.
        inputs = [text[:MOST_CHARACTERS].strip() or "-" for text in texts]
        body = {"model": self.name, "input": inputs, "encoding_format": "float"}
        response = client.post(f"{self.url}/embeddings", json=body)
        status = response.status_code
        if status in (401, 403):
            raise Problem(_("The embedding endpoint refused the key."))
        if not response.is_success:
            # Its body is left out, since some repeat the key.
            kind = Overloaded if status == 429 or status >= 500 else Problem
            raise kind(_("The embedding endpoint answered with status %(status)s.") % {"status": status})
        try:
            rows = [each.embedding for each in sorted(Answer.model_validate_json(response.content).data, key=_index)]
        except ValidationError:
            raise _not_vectors() from None
        if len(rows) != len(texts) or len(set(map(len, rows))) != 1 or not all(map(any, rows)):
            raise _not_vectors()
        if len(rows[0]) > WIDTHS[-1]:
            raise Problem(_("A vector can have at most %(most)s dimensions.") % {"most": WIDTHS[-1]})
        vectors = np.array(rows)
        return np.asarray(vectors / np.abs(vectors).max(axis=1, keepdims=True), np.float32)


def _index(embedding: Embedding) -> int:
    return embedding.index


def _not_vectors() -> Problem:
    return Problem(_("The embedding endpoint did not answer with one vector for each text."))
