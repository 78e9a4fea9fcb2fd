import pytest
from django_scopes import scopes_disabled

from apps.accounts.models import AuditEntry
from apps.ads.models import AdAccount


@pytest.fixture
def client(operator, api):
    return api(operator)


def add(client, phrase, meaning="ROI"):
    return client.post("/ads/synonyms", {"phrase": phrase, "meaning": meaning})


def listed(client, **query):
    return {item["phrase"]: item["meaning"] for item in client.get("/ads/synonyms", query).json()["items"]}


def test_each_write_is_audited_and_moves_every_revision_of_this_organisation(client, operator, stranger):
    with scopes_disabled():
        for name, owner in {"a": operator, "b": operator, "theirs": stranger}.items():
            AdAccount.objects.create(organisation=owner.organisation, name=name)
    path = f"/ads/synonyms/{add(client, '回本率').json()['id']}"
    assert add(client, "回本率").status_code == 409
    assert client.patch(path, {"meaning": ""}).json()["phrase"] == "回本率"
    assert listed(client) == {"回本率": ""}
    client.delete(path)
    assert listed(client) == {}
    with scopes_disabled():
        assert dict(AdAccount.objects.values_list("name", "revision")) == {"a": 3, "b": 3, "theirs": 0}
        entries = AuditEntry.objects.filter(target="回本率", actor=operator).order_by("created_at")
        assert [entry.action for entry in entries] == ["synonym.create", "synonym.change", "synonym.delete"]


def test_a_phrase_is_taken_whatever_its_width_case_and_spacing_but_only_here(client, stranger, api):
    add(client, " Pay  back ")
    response = add(client, "ＰＡＹ　ＢＡＣＫ")
    assert response.status_code == 409
    assert "Pay back" in response.json()["detail"]
    other = add(client, "yield").json()["id"]
    assert client.patch(f"/ads/synonyms/{other}", {"phrase": "pay back"}).status_code == 409
    assert add(api(stranger), "pay back").status_code == 200


@pytest.mark.parametrize(
    ("phrase", "meaning", "cause"),
    [
        (" \u3000", "ROI", "1 to 50"),
        ("长" * 51, "ROI", "1 to 50"),
        ("？\u200b", "ROI", "needs a letter"),
        ("payback", "ROI " * 60, "at most 200"),
        ("ｒｏｉ", "ROI", "repeats"),
    ],
)
def test_a_bad_synonym_is_refused_with_its_cause(client, phrase, meaning, cause):
    response = add(client, phrase, meaning)
    assert response.status_code == 400
    assert cause in response.json()["detail"]
    assert listed(client) == {}


@pytest.mark.parametrize(
    ("kind", "meaning"), [("metric", "CTR"), ("dimension", "Ad group"), ("words", "花费超过1000"), ("ignore", "")]
)
def test_the_form_saves_the_chosen_kind_and_opens_on_it_again(client, operator, browser, kind, meaning):
    pages = browser(operator)
    data = {"phrase": "大户", "kind": kind, "metric": "CTR", "dimension": "Ad group", "words": "花费超过1000"}
    pages.post("/synonyms/new/", data, headers={"Accept-Language": "zh-CN"})
    (item,) = client.get("/ads/synonyms").json()["items"]
    assert item["meaning"] == meaning
    assert pages.get(f"/synonyms/{item['id']}/").context["form"]["kind"].value() == kind
    pages.post(f"/synonyms/{item['id']}/", data | {"phrase": "大客户"})
    assert listed(client) == {"大客户": meaning}


@pytest.mark.parametrize(
    ("data", "cause"), [({"kind": "words"}, "Say what the phrase means"), ({"kind": "ignore"}, "already a synonym")]
)
def test_a_refused_form_keeps_what_was_typed(client, operator, browser, data, cause):
    add(client, "<b>")
    html = browser(operator).post("/synonyms/new/", {"phrase": "<B>"} | data).text
    assert cause in html
    assert 'value="&lt;B&gt;"' in html


def test_the_list_searches_and_deletes_in_bulk(client, operator, browser):
    ids = [add(client, *pair).json()["id"] for pair in [("ＢＵＲＮ", "spend"), ("payback", "ROI"), ("yield", "ROI")]]
    pages = browser(operator)
    assert [row.phrase for row in pages.get("/synonyms/", {"q": "burn"}).context["page"]] == ["ＢＵＲＮ"]
    assert list(listed(client, q="roi")) == ["payback", "yield"]
    pages.post("/synonyms/", {"bulk": "delete", "ids": ids[:2]})
    assert listed(client) == {"yield": "ROI"}
