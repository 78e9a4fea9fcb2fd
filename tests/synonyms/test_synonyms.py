import pytest
from django_scopes import scope, scopes_disabled

from apps.accounts.models import AuditEntry
from apps.ads.actions import create_account
from apps.ads.models import AdAccount
from apps.ads.synonyms.forms import as_words
from apps.ads.vocabulary import Dimension, Metric
from tests.ads.helpers import load_report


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
        ("payback", "flimflam", "flimflam"),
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


def shop_of(member):
    with scope(organisation=member.organisation):
        account = create_account(member, "Shop")
    load_report(account, "Date,Campaign,Spend,Clicks\n2026-05-01,Harbour,1.25,3\n2026-05-01,Meadow,2.50,4\n")
    return account


def test_a_synonym_for_a_metric_or_a_name_holds_from_the_next_question_until_it_is_deleted(client, operator):
    context = {"account_id": str(shop_of(operator).id), "today": "2026-05-02"}

    def ask():
        return client.post("/ask", {"input": "昨天老码头的咕噜", "additionalInput": context}).json()

    assert ask()["status"] == "unsupported"
    add(client, "咕噜", "spend")
    name = add(client, "老码头", "Harbour").json()["id"]
    assert [row["spend"] for row in ask()["output"]["rows"]] == [1.25]
    client.delete(f"/ads/synonyms/{name}")
    assert ask()["status"] == "unsupported"


def test_a_question_is_tried_on_the_page_and_by_api_but_not_on_a_strangers_account(client, operator, stranger, browser):
    ours, theirs = shop_of(operator), shop_of(stranger)
    add(client, "咕噜", "clicks")
    reading = client.post(f"/ads/accounts/{ours.id}/readings", {"question": "Harbour 咕噜"}).json()["reading"]
    assert "Clicks" in reading
    assert "Harbour" in reading

    def tried(account):
        return browser(operator).get("/synonyms/reading/", {"question": "Harbour 咕噜", "account": account.id})

    assert tried(ours).context["words"] == reading
    assert "Select a valid choice" in tried(theirs).text
    assert "Harbour" not in tried(theirs).text


def test_the_planner_knows_every_meaning_that_the_form_offers(client):
    offered = [words for words, _label in as_words([*Metric, *Dimension])]
    assert [words for words in offered if add(client, f"our {words}", words).status_code != 200] == []
