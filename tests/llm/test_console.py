import pytest
from django_scopes import scope

from apps.accounts.models import AuditEntry
from apps.agents.console.actions import publish_version, save_version
from apps.core.secrets import unseal
from apps.llm import usage
from apps.llm.models import Endpoint
from apps.llm.presets import presets
from tests.llm.routes import GIVEN
from tests.llm.samples import KEY
from tests.loopback import Reply


@pytest.fixture
def client(api, operator):
    return api(operator)


@pytest.fixture
def pages(browser, operator):
    return browser(operator)


@pytest.fixture
def add(client):
    return lambda **fields: client.post("/models", GIVEN | fields).json()["id"]


@pytest.fixture
def key_of(organisation):
    def read(id):
        with scope(organisation=organisation):
            sealed = Endpoint.objects.get(id=id).sealed_key
        assert KEY not in sealed
        return sealed and unseal(sealed)

    return read


def defaults(client):
    return [each["name"] for each in client.get("/models").json()["items"] if each["is_default"]]


def test_adding_makes_no_call_and_there_is_always_one_default(client, add, serve):
    server = serve()
    first, _, third = (add(name=name, base_url=server.url) for name in "abc")
    assert (defaults(client), server.asked) == (["a"], [])
    client.post(f"/models/{third}/default")
    assert defaults(client) == ["c"]
    client.delete(f"/models/{third}")
    assert defaults(client) == ["a"]
    assert client.get(f"/models/{first}").json()["has_key"] is False


def test_a_key_is_stored_encrypted_and_never_shown(client, pages, key_of, organisation):
    added = client.post("/models", GIVEN | {"api_key": f" {KEY}\n"})
    id = added.json()["id"]
    shown = [
        added,
        client.get("/models"),
        client.patch(f"/models/{id}", {"api_key": KEY}),
        client.patch(f"/models/{id}", {"api_key": f"{KEY}钥"}),
        pages.get(f"/models/{id}/"),
        pages.post(f"/models/{id}/", {"api_key": KEY}),
    ]
    with scope(organisation=organisation):
        logged = str(list(AuditEntry.objects.values()))
    assert (key_of(id), "model.change" in logged) == (KEY, True)
    assert not any("harbour" in text for text in (logged, *(each.text for each in shown)))


def test_a_saved_key_is_kept_for_its_own_server_only(client, pages, add, key_of):
    id, moved = add(api_key=KEY), {"base_url": "https://other.invalid/v1"}
    assert client.patch(f"/models/{id}", {"base_url": "https://models.invalid/v2"}).json()["name"] == "Main"
    assert pages.post(f"/models/{id}/", GIVEN).status_code == 302
    assert client.patch(f"/models/{id}", moved).status_code == 400
    assert "not sent to another server" in pages.post(f"/models/{id}/", GIVEN | moved).text
    assert key_of(id) == KEY
    pages.post(f"/models/{id}/", GIVEN | moved | {"remove_key": "on"})
    assert (key_of(id), client.get(f"/models/{id}").json()["base_url"]) == ("", moved["base_url"])


BAD = [
    ("name", " "),
    ("model", "m" * 201),
    *(("base_url", url) for url in ("models.invalid", "ftp://a.invalid", "http://[", "http://a.invalid:99999")),
    *(("base_url", url) for url in ("https://me:pw@a.invalid", "https://a.invalid?key=1", "https://a .invalid")),
    ("api_key", "two\nlines"),
    ("input_price", -1),
    ("output_price", "nan"),
    ("timeout", 0),
    ("max_output", 10**12),
    ("extra_body", "[1]"),
]


def test_bad_input_is_refused_by_name(client, pages, add):
    id = add()
    for name, value in BAD:
        for response in (client.post("/models", GIVEN | {name: value}), client.patch(f"/models/{id}", {name: value})):
            assert (response.status_code, name in response.json()["detail"]) == (422, True), value
        assert list(pages.post("/models/add/", GIVEN | {name: value}).context["form"].errors) == [name], value
    assert "messages" in client.patch(f"/models/{id}", {"extra_body": {"messages": []}}).json()["detail"]
    assert client.get("/models").json()["count"] == 1


def test_the_form_saves_what_it_is_given_and_shows_it_as_text(client, pages):
    given = {"name": "<i>夏", "base_url": "https://a.invalid/v1/chat/completions/", "temperature": 0, "test": ""}
    page = pages.post("/models/add/", GIVEN | given | {"extra_body": '{"top_k": 3}', "cached_price": 0}, follow=True)
    saved = client.get("/models").json()["items"][0]
    expected = {"base_url": "https://a.invalid/v1", "temperature": 0, "cached_price": 0, "extra_body": {"top_k": 3}}
    assert expected.items() <= saved.items()
    assert ("click, load" in page.text, "click, load" in pages.get(f"/models/{saved['id']}/").text) == (True, False)
    assert all("&lt;i&gt;夏" in html and "<i>" not in html for html in (page.text, pages.get("/models/").text))


def test_each_preset_fills_the_form_with_an_address_that_can_be_saved(client, pages):
    for preset in presets():
        assert f'value="{preset.base_url}"' in pages.get("/models/add/", {"preset": preset.key}).text
        assert client.post("/models", GIVEN | {"base_url": preset.base_url}).status_code == 201
    assert client.get("/models/presets").json()["count"] == 6


@pytest.mark.parametrize("is_published", [True, False])
def test_one_that_the_configuration_uses_is_not_deleted(client, add, operator, is_published):
    id = add()
    with scope(organisation=operator.organisation):
        save_version(operator, {"models": {"small": id}}, based_on=0)
        if is_published:
            publish_version(operator, 1)
    refused = client.delete(f"/models/{id}")
    assert (refused.status_code, "v1: Small model" in refused.json()["detail"]) == (409, True)


def test_usage_is_shown_against_the_budget_and_outlives_its_endpoint(client, pages, add, operator):
    id, _ = add(), add(name="Other")
    with scope(organisation=operator.organisation):
        publish_version(operator, save_version(operator, {"models": {"daily_tokens": 1000}}, based_on=0).number)
        usage.add(Endpoint.objects.get(id=id), usage.Spent(1900, 0, 100, 0.0125), failed=False)
    client.delete(f"/models/{id}")
    page = pages.get("/models/")
    tokens, cost = page.context["charts"]
    assert (tokens.columns[-1].figure, tokens.budget_height, cost.columns[-1].figure) == ("2,000", 50, "0.0125")
    assert ("is used up" in page.text, "1,900" in pages.get("/models/usage/").text) == (True, True)
    assert {"tokens": 2000, "daily_tokens": 1000, "is_spent": True}.items() <= client.get(
        "/models/budget"
    ).json().items()
    assert client.get("/models/usage", {"endpoint_id": id}).json()["items"][0]["endpoint_name"] == "Main"


LOOK = ("parcel_location", {"parcel_id": "P7020"})
WHOLE = Reply({"choices": [{"message": {"content": "One"}}]})


@pytest.mark.parametrize(
    ("script", "outcomes", "detail"),
    [
        (["One", LOOK, "In Zhengzhou.", "Red."], "pppppp", "first token"),
        ([WHOLE, LOOK, "No idea.", "Red."], "pwwpwp", "in one piece"),
        ([Reply("who?", 401)], "fsssss", "HTTP 401: who? Check the API key"),
        ([Reply("<html>")], "fsssss", "usually ends in /v1"),
        (["<think>Hmm"], "fsssss", "said nothing"),
        (["One", "I have no tools.", "Red."], "pppfsp", "I have no tools."),
        (["One", ("parcel_location", "{P7020"), "Red."], "pppfsp", "{P7020"),
        (["One", LOOK, Reply("no role tool", 400), Reply("text only", 400)], "ppppff", "text only"),
    ],
)
def test_the_connection_test_says_what_failed(client, scripted, script, outcomes, detail):
    model = scripted(sees_images=True)
    model.play(*script)
    result = client.post(f"/models/{model.endpoint.id}/test").json()
    assert "".join(each["outcome"][0] for each in result["checks"]) == outcomes
    assert (result["ok"], any(detail in each["detail"] for each in result["checks"])) == ("f" not in outcomes, True)


def test_the_page_shows_a_servers_complaint_as_text(pages, llm):
    llm.play(Reply("<i>down", 500))
    for page in (pages.post(f"/models/{llm.endpoint.id}/test/"), pages.get(llm.endpoint.get_absolute_url())):
        assert "HTTP 500: &lt;i&gt;down" in page.text
