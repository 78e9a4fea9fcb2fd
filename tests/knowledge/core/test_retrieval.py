import pytest
from django.db import connection
from django_scopes import scope

from apps.core.arrays import holding_any
from apps.knowledge.models import Document
from apps.knowledge.retrieval import phrases_in


def test_a_score_is_the_sum_of_its_parts(real_model, base, source):
    for hit in base.hits("when is my money returned"):
        assert hit["score"] == pytest.approx(hit["cosine"] + 1.5 * hit["coverage"] + hit["bonus"], abs=1e-3)
    assert base.keys("多久能退钱")[0] == "refunds"


def test_a_tag_recalls_a_document_that_lacks_the_word(base, source):
    base.client.patch(f"/knowledge/documents/{base.documents(source)['invoices']['id']}", {"tags": ["ＶＡＴ", "报销"]})
    assert base.hits("报销怎么办")[0]["recalled_by"] == ["tag"]
    assert (base.keys("vat rules"), base.keys("private")) == (["invoices"], [])


def test_a_source_for_staff_is_hidden_from_advertisers(api, advertiser, annotator, base, source):
    base.client.patch(source, {"staff_only": True})
    query, by_id = {"query": "voucher"}, {"query": "voucher", "source_ids": [source.rpartition("/")[2]]}
    assert api(advertiser).post("/knowledge/search", query).json()["hits"] == []
    assert api(advertiser).post("/knowledge/search", by_id).status_code == 404
    assert api(annotator).post("/knowledge/search", by_id).json()["hits"]


def test_another_organisation_finds_nothing(api, stranger, source):
    by_id = {"query": "voucher", "source_ids": [source.rpartition("/")[2]]}
    assert api(stranger).post("/knowledge/search", {"query": "voucher"}).json()["hits"] == []
    assert api(stranger).post("/knowledge/search", by_id).status_code == 404


def test_a_source_serves_many_scenarios_each_with_its_settings(base, source):
    other = base.source()
    base.add(other, coupons="A voucher lapses after a year.")
    body = {"name": "Strict", "source_ids": [source.rpartition("/")[2]], "retrieval": {"threshold": 5}}
    scenario = base.client.post("/knowledge/scenarios", body).json()["id"]
    assert set(base.keys("voucher")) == {"refunds", "coupons"}
    assert [hit["verdict"] for hit in base.hits("voucher", scenario_id=scenario)] == ["below_threshold"]
    base.client.post(f"/knowledge/scenarios/{scenario}/default")
    assert base.keys("voucher") == ["refunds"]
    assert base.client.delete(f"/knowledge/scenarios/{scenario}").status_code == 409
    assert base.done(base.client.post(f"/knowledge/scenarios/{scenario}/rebuild"))["state"] == "succeeded"


@pytest.mark.parametrize("query", ["voucher", "voucher vat"])
def test_a_short_list_begins_a_longer_one(base, source, query):
    base.add(source, **{f"note{times}": "Keep the voucher. " * times + "Then ask us." for times in range(1, 6)})
    base.client.patch(f"/knowledge/documents/{base.documents(source)['note1']['id']}", {"tags": ["vat"]})
    longer = base.hits(query, limit=50)
    assert len(longer) >= 6
    assert (longer[0]["document_key"] == "note1") == ("vat" in query)
    assert base.hits(query, limit=2) == longer[:2]


def test_tags_are_looked_up_without_reading_every_document(operator, source):
    with scope(organisation=operator.organisation):
        owner = {"source_id": source.rpartition("/")[2], "organisation": operator.organisation}
        Document.objects.bulk_create(Document(key=str(n), tags=[f"tag{n}", "all"], **owner) for n in range(3000))
        connection.cursor().execute("ANALYZE knowledge_document")
        tagged = holding_any(
            Document.objects.all(), "tags", phrases_in("tag7 和 tag12 的区别是什么，应该怎样设置才合适")
        )
        assert sorted(tagged.values_list("key", flat=True)) == ["12", "7"]
        assert "document_tags" in tagged.explain()
        assert "Seq Scan" not in tagged.explain()
