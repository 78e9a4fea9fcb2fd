from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection
from django.test import Client
from django_scopes import ScopeError, scope

from apps.accounts import actions
from apps.accounts.models import Member
from apps.core.errors import Conflict
from tests.cast import PASSWORD

CHOSEN = {"password": "quince-lantern-77", "again": "quince-lantern-77"}


def test_members_cannot_be_read_outside_a_scope(operator):
    with pytest.raises(ScopeError):
        Member._default_manager.count()


def test_an_invitation_works_once(browser, operator):
    link = browser(operator).post("/members/invite/", {"username": "小王", "role": "annotator"}).context["link"]
    guest = Client()
    assert guest.post(link, CHOSEN, follow=True).context["user"].username == "小王"
    assert Client().post(link, CHOSEN).status_code == 410


def test_an_invitation_expires(api, operator, settings):
    link = api(operator).post("/members", {"username": "new", "role": "advertiser"}).json()["link"]
    assert Client().get(link).status_code == 200
    settings.PASSWORD_RESET_TIMEOUT = -1
    assert Client().get(link).status_code == 410


def test_a_taken_name_is_refused_and_the_form_keeps_what_was_typed(browser, operator, stranger):
    page = browser(operator).post("/members/invite/", {"username": "Stranger", "role": "operator", "name": "Typed"})
    assert "is taken" in page.text
    assert 'value="Typed"' in page.text


@pytest.mark.parametrize(
    ("change", "field"),
    [({"username": " "}, "username"), ({"username": "x" * 151}, "username"), ({"role": "boss"}, "role")],
)
def test_a_bad_invitation_names_the_field(api, operator, change, field):
    response = api(operator).post("/members", {"username": "new", "role": "advertiser"} | change)
    assert response.status_code == 422
    assert response.json()["detail"].startswith(f"{field}: ")


def test_a_reset_ends_sessions_and_earlier_links(api, browser, operator, advertiser):
    session = browser(advertiser)
    first, second = (api(operator).post(f"/members/{advertiser.pk}/password-reset").json()["link"] for _ in range(2))
    assert session.get("/keys/").status_code == 302
    assert (Client().get(first).status_code, Client().get(second).status_code) == (410, 200)


def test_an_operator_cannot_reset_themselves_out(api, operator):
    assert api(operator).post(f"/members/{operator.pk}/password-reset").status_code == 409


def test_disabling_stops_sessions_keys_and_log_ins_until_enabled(api, browser, operator, advertiser):
    session, key, console = browser(advertiser), api(advertiser), browser(operator)
    console.post(f"/members/{advertiser.pk}/disable/")
    assert (session.get("/keys/").status_code, key.get("/me").status_code) == (302, 401)
    assert Client().post("/login/", {"username": "advertiser", "password": PASSWORD}).status_code == 200
    console.post(f"/members/{advertiser.pk}/enable/")
    assert key.get("/me").json()["state"] == "active"


def test_disabling_stops_a_link(api, operator):
    invited = api(operator).post("/members", {"username": "new", "role": "advertiser"}).json()
    api(operator).patch(f"/members/{invited['id']}", {"is_active": False})
    assert Client().post(invited["link"], CHOSEN).status_code == 410


def test_a_new_role_holds_from_the_next_request(api, browser, operator, advertiser):
    key = api(advertiser)
    browser(operator).post(f"/members/{advertiser.pk}/", {"role": "operator"})
    assert key.get("/members").status_code == 200


@pytest.mark.parametrize("change", [{"role": "annotator"}, {"is_active": False, "name": "Gone"}])
def test_the_last_operator_stays(api, operator, stranger, change):
    client = api(operator)
    client.post("/members", {"username": "not here yet", "role": "operator"})
    response = client.patch(f"/members/{operator.pk}", change)
    assert response.status_code == 409
    assert "last operator" in response.json()["detail"]
    me = client.get("/me").json()
    assert (me["role"], me["name"], me["organisation"]) == ("operator", "", "Our shop")


def test_two_operators_cannot_disable_each_other_at_once(transactional_db, organisation, operator):
    second = actions.add_member(organisation, "second", "operator", PASSWORD)
    together = Barrier(2)

    def disable(member, actor):
        try:
            with scope(organisation=organisation):
                together.wait()
                actions.set_active(member, False, actor)
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        tries = [pool.submit(disable, operator, second), pool.submit(disable, second, operator)]
    assert {type(each.exception()) for each in tries} == {Conflict, type(None)}


def test_members_filter_by_state(api, operator, advertiser):
    client = api(operator)
    client.post("/members", {"username": "new", "role": "advertiser"})
    client.patch(f"/members/{advertiser.pk}", {"is_active": False})
    for state, username in {"active": "operator", "no_password": "new", "disabled": "advertiser"}.items():
        items = client.get("/members", {"state": state}).json()["items"]
        assert [(each["username"], each["state"]) for each in items] == [(username, state)]


def test_a_link_carries_the_public_address(api, operator, settings):
    settings.PUBLIC_URL = "https://ads.example.com"
    link = api(operator).post("/members", {"username": "new", "role": "advertiser"}).json()["link"]
    assert link.startswith("https://ads.example.com/password/")
