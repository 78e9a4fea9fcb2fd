from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.core.management import call_command
from django.db.models import F
from django.test import Client

from tests.cast import PASSWORD

NEW = "quince-lantern-77"


def log_in(username, password=PASSWORD, address="10.0.0.1", **more):
    return Client(REMOTE_ADDR=address).post("/login/", {"username": username, "password": password, **more})


def guess(username, times=5):
    return [log_in(username, "wrong").status_code for _ in range(times)]


@pytest.mark.parametrize("typed", ["operator", " Operator ", "ｏｐｅｒａｔｏｒ"])
def test_user_name_ignores_case_width_and_spaces(operator, typed):
    assert log_in(typed).url == "/"


@pytest.mark.parametrize("typed", ["x" * 500, "ﷺ" * 100, "a\x00b", ""])
def test_odd_user_name_just_gets_the_form_again(db, typed):
    assert log_in(typed).context["form"].errors


def test_log_in_returns_to_the_page_asked_for_but_never_to_another_site(operator):
    assert log_in("operator", next="/members/?q=a").url == "/members/?q=a"
    assert log_in("operator", next="https://example.com/").url == "/"


def test_each_role_lands_on_its_own_work(browser, operator, annotator, advertiser):
    landed = [browser(member).get("/", follow=True).resolver_match.view_name for member in (operator, annotator)]
    assert landed == ["accounts:overview", "labels:bench"]
    assert browser(advertiser).get("/", follow=True).resolver_match.app_name == "chat"


def test_guessing_locks_out_even_the_right_password(operator):
    assert guess("operator") == [200, 200, 200, 200, 429]
    response = log_in("OPERATOR")
    assert response.status_code == 429
    assert "15 minutes" in response.text


def test_a_guesser_locks_out_nobody_else(operator, advertiser):
    guess("operator")
    assert log_in("advertiser").status_code == 302
    assert log_in("operator", address="10.0.0.2").status_code == 302


def test_the_lock_lifts_by_itself(operator):
    guess("operator")
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=16))
    assert log_in("operator").status_code == 302


def test_a_password_link_lifts_the_lock(api, operator, advertiser):
    guess("advertiser")
    link = api(operator).post(f"/members/{advertiser.pk}/password-reset").json()["link"]
    Client().post(link, {"password": NEW, "again": NEW})
    assert log_in("advertiser", NEW).status_code == 302


def test_logging_out_ends_the_session(browser, operator):
    client = browser(operator)
    client.post("/logout/")
    assert client.get("/members/").url == "/login/?next=/members/"


def test_htmx_sends_the_whole_window_to_the_log_in(browser):
    headers = {"HX-Request": "true", "Referer": "http://testserver/members/?q=a"}
    response = browser(None).get("/audit/", headers=headers)
    assert response["HX-Redirect"] == "/login/?next=http%3A//testserver/members/%3Fq%3Da"


def test_changing_a_password_ends_the_other_sessions_only(browser, operator):
    here, elsewhere = browser(operator), browser(operator)
    here.post("/password/", {"current": PASSWORD, "password": NEW, "again": NEW})
    assert (here.get("/members/").status_code, elsewhere.get("/members/").status_code) == (200, 302)
    assert log_in("operator", NEW).status_code == 302


@pytest.mark.parametrize(
    ("current", "new", "again", "cause"),
    [("wrong", NEW, NEW, "current password is wrong"), (PASSWORD, NEW, "x", "differ"), (PASSWORD, "ab", "ab", "short")],
)
def test_a_refused_change_keeps_the_password(browser, operator, current, new, again, cause):
    assert cause in browser(operator).post("/password/", {"current": current, "password": new, "again": again}).text
    assert log_in("operator").status_code == 302


def test_password_changes_by_api(api, operator):
    assert "common" in api(operator).post("/me/password", {"current": PASSWORD, "password": "password1"}).text
    assert api(operator).post("/me/password", {"current": PASSWORD, "password": NEW}).status_code == 204
    assert log_in("operator", NEW).status_code == 302


def test_the_command_line_lets_a_locked_out_operator_back_in(operator, monkeypatch):
    guess("operator")
    monkeypatch.setattr("getpass.getpass", lambda prompt: NEW)
    call_command("changepassword", "Operator")
    assert log_in("operator", NEW).status_code == 302
