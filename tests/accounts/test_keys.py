import pytest
from django.test import Client

from apps.accounts.models import ApiKey, AuditEntry
from tests.cast import Api


def test_a_key_is_shown_once_and_never_stored(browser, advertiser, scoped):
    console = browser(advertiser)
    page = console.post("/keys/new/", {"name": "Reports"})
    secret = page.context["secret"]
    assert "no-store" in page["Cache-Control"]
    assert Api(secret).get("/me").json()["username"] == "advertiser"
    kept = [list(ApiKey.objects.values()), list(AuditEntry.objects.values()), console.get("/keys/").text]
    assert secret[10:] not in str(kept)


def test_a_revoked_key_stops_at_once(api, operator, advertiser):
    made = api(advertiser).post("/keys", {"name": "Reports"}).json()
    assert api(operator).delete(f"/keys/{made['id']}").status_code == 204
    assert Api(made["key"]).get("/me").status_code == 401


def test_only_an_operator_makes_a_key_for_another_and_only_at_home(api, browser, operator, advertiser, stranger):
    def make(actor, owner):
        return api(actor).post("/keys", {"name": "Reports", "member_id": str(owner.pk)})

    assert Api(make(operator, advertiser).json()["key"]).get("/me").json()["role"] == "advertiser"
    assert (make(advertiser, operator).status_code, make(stranger, operator).status_code) == (403, 404)
    secret = browser(advertiser).post("/keys/new/", {"name": "Reports", "member": operator.pk}).context["secret"]
    assert Api(secret).get("/me").json()["role"] == "advertiser"


def test_a_bulk_action_reaches_only_ones_own_keys(api, browser, advertiser, colleague, scoped):
    mine, theirs = api(advertiser), api(colleague)
    browser(advertiser).post("/keys/", {"bulk": "revoke", "ids": [key.pk for key in ApiKey.objects.all()]})
    assert (mine.get("/me").status_code, theirs.get("/me").status_code) == (401, 200)


def test_a_key_in_steady_use_costs_one_query(api, advertiser, django_assert_num_queries):
    client = api(advertiser)
    assert client.get("/keys").json()["items"][0]["last_used_at"]
    with django_assert_num_queries(1):
        client.get("/me")


def test_a_session_is_no_key_and_a_key_no_session(api, browser, operator):
    assert browser(operator).get("/api/v1/me", headers={"Authorization": "Bearer x"}).status_code == 401
    assert api(operator).client.get("/members/").status_code == 302


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer ", "Basic abc", "Bearer ads_wrong", "Bearer é\x00"])
def test_a_bad_header_is_told_what_to_send(db, header):
    response = Client().get("/api/v1/me", headers={"Authorization": header})
    assert (response.status_code, response["WWW-Authenticate"]) == (401, "Bearer")
    assert "Bearer KEY" in response.json()["detail"]
