"""Which candidates are cited, and why each of the others is not."""

import re

from apps.knowledge.asking_words import subject_terms
from apps.knowledge.candidates import Candidate, QueryTerm, Retrieval, Verdict
from apps.knowledge.glossary.names import HAN

# Shares of a better passage's score. Under the first, one is not cited beside it; from the second, it is about as good.
TRAILING, CLOSE = 0.7, 0.85
NEAR_IN_MEANING, NEAR_WITHOUT_WORDS, MOST_OF_THE_SUBJECT = 0.4, 0.55, 0.6
CHINESE, LATIN = re.compile(f"[{HAN}]"), re.compile("[A-Za-z]+")


def judge(candidates: list[Candidate], settings: Retrieval, query: str, terms: list[QueryTerm]) -> None:
    """`candidates` are best first."""
    subject = subject_terms(query)
    weights = {term.text: term.idf for term in terms if term.text in subject}
    able = []
    for each in candidates:
        if verdict := weakness(each, candidates[0], settings, weights):
            each.verdict = verdict
        else:
            able.append(each)
    asked_in = language(query)
    native = [each for each in able if "exact" in each.recalled_by or language(each.text) in (asked_in, None)]
    cited: list[Candidate] = []
    for each in able:
        if asked_in and native and each not in native and native[0].score >= CLOSE * each.score:
            each.verdict = "other_language"
        # One answer may have several questions, each a passage of its own.
        elif any(one.text == each.text or not each.question for one in siblings(each, cited)):
            each.verdict = "same_document"
        elif len(cited) < settings.citations:
            each.verdict = "cited"
            cited.append(each)
    # A title matches all its passages alike, so the one that answers may not be the first of them.
    for each in able:
        if each.verdict == "same_document" and len(cited) < settings.citations and adds_to(each, cited):
            each.verdict = "cited"
            cited.append(each)


def weakness(candidate: Candidate, best: Candidate, settings: Retrieval, weights: dict[str, float]) -> Verdict | None:
    if candidate.score < settings.threshold:
        return "below_threshold"
    if "exact" not in candidate.recalled_by and not on_subject(candidate, weights):
        return "common_words"
    return "far_behind" if candidate.score < TRAILING * best.score else None


def on_subject(candidate: Candidate, weights: dict[str, float]) -> bool:
    """It is near in meaning, or has most of the words that say what the question is about."""
    shared = [text for text in candidate.matched if text in weights]
    share = sum(weights[text] for text in shared) / (sum(weights.values()) or 1)
    if candidate.cosine is None:
        return share >= MOST_OF_THE_SUBJECT / 2
    # 发票 and 发现 have a character in common, and no word.
    has_a_word = not all(CHINESE.fullmatch(text) for text in shared)
    return candidate.cosine >= (NEAR_IN_MEANING if has_a_word else NEAR_WITHOUT_WORDS) or share >= MOST_OF_THE_SUBJECT


def language(text: str) -> str | None:
    """That of most of its words. An abbreviation or a name alone, such as ROI, has none."""
    characters, words = len(CHINESE.findall(text)), len(LATIN.findall(text))
    return "zh" if characters > words else "en" if words > 2 else None


def siblings(candidate: Candidate, cited: list[Candidate]) -> list[Candidate]:
    return [one for one in cited if one.document_id == candidate.document_id]


def adds_to(candidate: Candidate, cited: list[Candidate]) -> bool:
    return all(
        one.text != candidate.text and candidate.score >= CLOSE * one.score for one in siblings(candidate, cited)
    )
