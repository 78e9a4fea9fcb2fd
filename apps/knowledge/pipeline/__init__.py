"""From a document's Markdown to the pieces that are indexed. These are pure functions."""

from apps.core.markdown import render
from apps.knowledge.pipeline.cleaning import RULES, Rule
from apps.knowledge.pipeline.prose import sentences
from apps.knowledge.pipeline.stages import Piece, Pipeline, clean, pieces
from apps.knowledge.pipeline.tiers import abstract, outline

__all__ = ["RULES", "Piece", "Pipeline", "Rule", "abstract", "clean", "outline", "pieces", "render", "sentences"]
