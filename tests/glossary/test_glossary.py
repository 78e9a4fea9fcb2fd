"""The glossary as documents come and go, and as operators edit it."""

import pytest
from django_scopes import scope, scopes_disabled

from apps.accounts.models import AuditEntry
from apps.core.errors import Conflict
from apps.jobs.models import Job
from apps.knowledge.actions.documents import change_document, correct, delete_document
from apps.knowledge.actions.sources import delete_source
from apps.knowledge.glossary import actions, browsing, tasks
from apps.knowledge.glossary.lookup import terms_in
from apps.knowledge.glossary.models import Link, Relation, Term
from apps.knowledge.models import Source
from tests.jobs.helpers import run_jobs

GALAXY = "星河计划（简称星河）是面向新客的补贴。"
POLARIS = "Polaris is the code name of our autumn relaunch."


def names():
    return sorted(term.name for term in Term.described())


def mentions(name):
    return [each.document.key for each in browsing.mentions_of(browsing.named(name))]


def relations():
    return sorted(map(str, Relation.in_force()))


def test_a_question_finds_an_extracted_term(write, advertiser, django_assert_num_queries):
    write("a", GALAXY)
    with django_assert_num_queries(1):
        assert terms_in("请问怎么报名", advertiser) == []
    with django_assert_num_queries(2):
        [meaning] = terms_in("请问星河怎么报名，星河计划呢", advertiser)
    assert (meaning.name, meaning.aliases, meaning.definition) == ("星河计划", ("星河",), GALAXY)
    assert (meaning.said, meaning.url) == ("星河", "")


def test_another_organisation_knows_nothing_of_it(write, stranger):
    write("a", GALAXY)
    with scope(organisation=stranger.organisation):
        assert terms_in("星河", stranger) == []


def test_a_term_lasts_while_some_document_supports_it(write, operator, source):
    first = write("a", GALAXY)
    write("b", "星河计划是指给新客的一张优惠券。")
    write("c", POLARIS)
    delete_document(operator, first)
    term = browsing.named("星河计划")
    assert (term.aliases, term.definition) == ([], "星河计划是指给新客的一张优惠券。")
    write("b", "星河计划已经结束。")
    assert names() == ["Polaris"]
    delete_source(operator, source)
    assert names() == []


def test_an_edited_term_outlasts_its_documents(write, operator, advertiser):
    document = write("a", GALAXY)
    actions.change_term(operator, browsing.named("星河"), name="银河计划", definition="Ours.")
    write("a", "星河计划（简称XHJH）是别的东西。")
    assert names() == ["银河计划"]
    delete_document(operator, document)
    [meaning] = terms_in("星河", advertiser)
    assert (meaning.name, meaning.aliases, meaning.definition) == ("银河计划", ("星河",), "Ours.")


def test_a_deleted_term_stays_away_until_an_operator_adds_it(write, operator):
    write("a", GALAXY)
    actions.delete_term(operator, stale := browsing.named("星河"))
    write("a", f"{GALAXY}已更新。")
    write("b", GALAXY)
    assert (names(), terms_in("星河计划", operator)) == ([], [])
    with pytest.raises(Conflict):
        actions.change_term(operator, stale, definition="Too late.")
    actions.add_term(operator, "星河计划")
    assert names() == ["星河计划"]


def test_advertisers_learn_nothing_from_a_staff_only_source(write, secrets, advertiser, annotator):
    write("secret", f"{POLARIS}\n\n星河计划（内部代号：猎户座）是收购对手的计划。", secrets)
    write("public", GALAXY)
    assert terms_in("Polaris 猎户座", advertiser) == []
    [public], [staff] = terms_in("星河", advertiser), terms_in("猎户座", annotator)
    assert (public.aliases, public.definition) == (("星河",), GALAXY)
    assert "收购" in staff.definition


def test_making_a_source_staff_only_takes_effect_at_once(write, source, advertiser):
    write("a", POLARIS)
    assert terms_in("polaris", advertiser)
    Source.objects.filter(id=source.id).update(staff_only=True)
    assert terms_in("polaris", advertiser) == []


def test_editing_does_not_publish_what_was_for_staff(write, secrets, operator, advertiser):
    write("secret", "星河计划（内部代号：猎户座）已经启动。", secrets)
    write("public", GALAXY)
    term = actions.change_term(operator, browsing.named("星河"), definition="A subsidy.")
    assert terms_in("猎户座", advertiser) == []
    actions.change_term(operator, term, staff_only=False)
    assert terms_in("猎户座", advertiser)


def test_an_offline_document_says_nothing_until_it_is_back(write, operator, advertiser):
    document = change_document(operator, write("a", POLARIS), [], offline=True)
    assert (terms_in("Polaris", advertiser), names()) == ([], [])
    change_document(operator, document, [], offline=False)
    assert (len(terms_in("Polaris", advertiser)), mentions("Polaris")) == (1, ["a"])


def test_a_correction_reaches_the_definition(write, operator):
    correct(operator, write("a", POLARIS).passages.get(), POLARIS.replace("autumn", "spring"), "", False)
    assert browsing.named("Polaris").aliases == ["spring relaunch"]


def test_mentions_follow_documents_and_an_operators_names(write, operator):
    write("a", "The burn is high.")
    write("b", "Burning money, or 烧钱。")
    term = actions.add_term(operator, "Burn", ["烧钱"])
    run_jobs()
    write("c", "BURN again.")
    assert mentions("Burn") == ["a", "b", "c"]
    write("a", "All is well.")
    actions.change_term(operator, term, aliases=[])
    run_jobs()
    assert (mentions("Burn"), browsing.named("Burn").unsought_since) == (["c"], None)


def test_earlier_documents_are_searched_once_for_an_extracted_term(write):
    write("old", "Polaris is part of 星河.")
    write("a", GALAXY)
    write("b", POLARIS)
    for _tick in range(2):
        with scopes_disabled():
            tasks.seek_extracted_terms()
            tasks.seek_extracted_terms()
        run_jobs()
        write("a", f"{GALAXY}{_tick}")
    assert (mentions("星河"), relations()) == (["a", "old"], ["Polaris is part of 星河计划"])
    assert Job.objects.filter(kind="glossary.seek").count() == 1


def test_a_removed_relation_does_not_come_back(write, operator):
    text = f"{GALAXY}\n\n{POLARIS} Polaris is part of 星河."
    write("a", text)
    write("b", text)
    [relation] = Relation.in_force()
    actions.unrelate(operator, relation)
    write("a", f"{text} Still.")
    assert relations() == []
    actions.relate(operator, relation.subject, Link.PART_OF, relation.target)
    write("a", "Gone.")
    write("b", "Gone.")
    assert relations() == ["Polaris is part of 星河计划"]
    logged = set(AuditEntry.objects.filter(action__startswith="term.").values_list("action", flat=True))
    assert logged == {"term.unrelate", "term.change", "term.relate"}


def test_a_shared_abbreviation_relates_the_term_in_the_sentences_language(write, operator):
    for name, short in [("投产比", "ROI"), ("Return", "ROI"), ("点击单价", "CPC"), ("Click cost", "CPC")]:
        actions.add_term(operator, name, [short])
    write("en", "ROI depends on CPC.")
    write("zh", "ROI 取决于 CPC。")
    assert relations() == ["Return depends on Click cost", "投产比 depends on 点击单价"]
    assert mentions("Return") == ["en", "zh"]
