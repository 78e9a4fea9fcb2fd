import re

from apps.knowledge.actions.sources import install_help
from apps.knowledge.glossary.lookup import terms_in
from apps.knowledge.help import articles
from apps.knowledge.models import DocumentState
from tests.jobs.helpers import run_jobs


def test_every_article_is_in_both_languages_with_the_same_outline():
    outlines = {"en": {}, "zh": {}}
    for article in articles():
        language, name = article.key.split("/")
        assert article.tags
        assert article.text.startswith(f"# {article.title}\n")
        assert article.title.isascii() == (language == "en")
        outlines[language][name] = re.findall(r"^(#+|\||\d\.|-) ", article.text, re.M)
    assert outlines["en"] == outlines["zh"]
    assert len(outlines["en"]) == 31


def test_installed_articles_explain_the_usual_terms(scoped, operator, advertiser):
    source = install_help(operator)
    run_jobs()
    assert source.documents.filter(state=DocumentState.READY).count() == 62
    for word in ["投产比", "ACoS", "CTR", "CVR", "CPC", "CPM", "保本ROI", "质量分", "否定词", "attribution window"]:
        meanings = terms_in(word, advertiser)
        assert meanings, word
        assert all(each.definition and each.said == word for each in meanings), word
