import pytest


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
