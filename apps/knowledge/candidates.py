"""What a retrieval is given, and what it finds."""

from typing import Literal
from uuid import UUID

from pydantic import BaseModel, ConfigDict, Field

Recall = Literal["vector", "keyword", "tag", "exact"]
Verdict = Literal[
    "cited", "below_threshold", "common_words", "far_behind", "other_language", "same_document", "past_limit"
]


class Retrieval(BaseModel):
    """A scenario's settings."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    recall: list[Recall] = Field(["vector", "keyword", "tag", "exact"], min_length=1)
    keyword_weight: float = Field(1.5, ge=0, le=5)
    threshold: float = Field(0.62, ge=0, le=5)
    citations: int = Field(3, ge=1, le=10)


class Candidate(BaseModel):
    """score = cosine + keyword weight × coverage + bonus"""

    passage_id: UUID
    document_id: UUID
    document_key: str
    source_id: UUID
    title: str
    heading: str
    question: str
    text: str
    # Of a model-written point, the passage that bears it out.
    written_from: UUID | None = None
    score: float
    cosine: float | None = None
    coverage: float = 0
    bonus: float = 0
    recalled_by: list[Recall]
    matched: list[str] = []
    verdict: Verdict = "past_limit"


class QueryTerm(BaseModel):
    text: str
    idf: float
    seen: bool


class Explained(BaseModel):
    """A term of the glossary that the query holds."""

    name: str
    said: str
    aliases: list[str]
    definition: str


class Retrieved(BaseModel):
    hits: list[Candidate]
    terms: list[QueryTerm] = []
    glossary: list[Explained] = []
    settings: Retrieval
    # There is no embedding model yet.
    keyword_only: bool = False

    @property
    def cited(self) -> list[Candidate]:
        return [hit for hit in self.hits if hit.verdict == "cited"]
