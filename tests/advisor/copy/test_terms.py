import pytest
from django.urls import reverse


def found(client, line):
    return [each["words"] for each in client.post("/copy/check", {"lines": [line]}).json()["lines"][0]["flags"]]


def path_of(client, text):
    items = client.get("/copy/terms", {"q": text}).json()["items"]
    return next(f"/copy/terms/{each['id']}" for each in items if each["text"] == text)


def test_own_terms_hold_for_one_organisation(api, operator, advertiser, stranger):
    assert api(operator).post("/copy/terms", {"text": "神器", "exceptions": ["神器传说"]}).status_code == 200
    assert found(api(advertiser), "拖地神 器，神器传说") == ["神 器"]
    assert found(api(stranger), "拖地神器") == []


def test_a_built_in_term_is_switched_off_excepted_and_restored(api, operator):
    client = api(operator)
    path = path_of(client, "最佳")
    client.patch(path, {"is_on": False})
    client.patch(path_of(client, "最…"), {"exceptions": ["最爱"]})
    assert found(client, "最佳，最爱，最强") == ["最强"]
    assert client.patch(path, {"text": "别的"}).status_code == 400
    client.delete(path)
    assert found(client, "最佳") == ["最佳"]


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ({"text": "頂 級"}, 409),
        ({"text": "…"}, 400),
        ({"text": "x" * 61}, 400),
        ({"text": "神器", "exceptions": ["猫"]}, 400),
    ],
)
def test_a_bad_term_is_refused(api, operator, body, status):
    assert api(operator).post("/copy/terms", body).status_code == status


def test_a_check_names_what_is_wrong_with_its_input(api, advertiser):
    response = api(advertiser).post("/copy/check", {"lines": ["mug"], "placement": "radio"})
    assert response.status_code == 422
    assert "google" in str(response.json()["detail"])


def test_the_page_adds_lists_and_tries(browser, operator):
    client = browser(operator)
    client.post(reverse("copy:new"), {"text": "神器", "category": "house", "safer": "<i>帮手", "is_on": "on"})
    assert "神器" in client.get(reverse("copy:list")).text
    page = client.post(reverse("copy:trial"), {"line": '"><b>拖地神器'}).text
    assert "&lt;b&gt;拖地<mark>神器</mark>" in page
    assert "&lt;i&gt;帮手" in page
    assert "data-copy" in page
