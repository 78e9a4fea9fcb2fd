import pytest
from django.http import HttpResponse
from django.test import Client
from django.urls import path
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from apps.accounts.access import public
from apps.project import urls

AWKWARD = st.text(st.sampled_from("a 中%_\\'\x00\ud800\udfff"), max_size=6)

urlpatterns = [
    path("unmarked/", lambda request: HttpResponse("secret")),
    path("broken/", public(lambda request: 1 / 0)),
    *urls.urlpatterns,
]
handler500 = urls.handler500


@pytest.mark.urls(__name__)
def test_a_page_that_names_no_role_is_open_to_nobody(browser, operator):
    assert [browser(member).get("/unmarked/").status_code for member in (None, operator)] == [302, 403]


@pytest.mark.urls(__name__)
def test_a_fault_gets_a_page_without_its_details():
    response = Client(raise_request_exception=False).get("/broken/")
    assert response.status_code == 500
    assert "on our side" in response.text
    assert "ZeroDivision" not in response.text


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (b"{", 400, "Expecting property name"),
        (b"\xff\xfe\xfd", 400, "decode"),
        (b"[" * 100_000, 400, "recursion"),
        (b'{"name": NaN}', 400, "NaN"),
        (b'{"name": 1e999}', 400, "1e999"),
        (b"{}", 422, "name: Field required"),
        (b'{"name": "\\u0000"}', 422, "name: This field cannot be blank"),
        (b"[]", 422, "name"),
        (b"", 422, "body"),
    ],
    ids=lambda value: "" if isinstance(value, bytes) else None,
)
def test_a_bad_body_gets_a_detail_that_names_the_cause(api, operator, body, status, cause):
    response = api(operator).post("/keys", body)
    assert response.status_code == status
    assert cause in response.json()["detail"]


def test_a_body_past_the_limit_is_refused(api, operator, settings):
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE = 10
    response = api(operator).post("/keys", {"name": "longer than that"})
    assert (response.status_code, response.json()) == (413, {"detail": "The request is too large."})


@pytest.mark.parametrize(
    ("address", "status"),
    [
        ("/nowhere", 404),
        ("/members/1", 404),
        ("/me%00", 404),
        (f"/members?offset={10**30}", 422),
        ("/me/password", 405),
    ],
)
def test_a_bad_address_gets_a_detail_too(api, operator, address, status):
    response = api(operator).get(address)
    assert (response.status_code, type(response.json()["detail"])) == (status, str)


@settings(suppress_health_check=list(HealthCheck), max_examples=15)
@given(text=AWKWARD)
def test_text_is_kept_but_for_what_postgres_refuses(api, browser, operator, text):
    kept = "".join(each for each in f"<{text}>" if each not in "\x00\ud800\udfff")
    client = api(operator)
    client.post("/keys", {"name": f"<{text}>"})
    assert client.get("/keys").json()["items"][0]["name"] == kept
    sent = f"<{text}>".encode(errors="surrogatepass")
    assert client.get("/audit", {"q": sent}).status_code == 200
    assert browser(operator).post("/keys/new/", {"name": sent, "member": operator.pk}).context["secret"]


def test_a_refused_button_leaves_one_on_the_page_with_the_reason(browser, operator):
    headers = {"Referer": "http://testserver/members/"}
    page = browser(operator).post(f"/members/{operator.pk}/disable/", headers=headers, follow=True)
    assert page.request["PATH_INFO"] == "/members/"
    assert "last operator" in page.text


def test_a_refusal_never_redirects_to_another_site(browser, operator):
    page = browser(operator).post(f"/members/{operator.pk}/disable/", headers={"Referer": "http://example.com/"})
    assert page.status_code == 409
    assert "last operator" in page.text


def test_htmx_gets_a_toast(browser, advertiser):
    response = browser(advertiser).get("/members/", headers={"HX-Request": "true"})
    assert (response.status_code, response["HX-Retarget"]) == (403, "#toasts")
    assert response.text.startswith('<div class="toast error"')


def test_a_form_without_its_token_says_to_reload(operator):
    client = Client(enforce_csrf_checks=True)
    client.force_login(operator)
    response = client.post("/keys/new/", {"name": "Forged"})
    assert response.status_code == 403
    assert "Reload" in response.text
