from django.core.files.uploadedfile import SimpleUploadedFile

from apps.tools.models import Confirmation
from tests.stories.console.samples import STORY, TOOL


def test_a_story_is_revised_compared_rolled_back_and_deleted(story, api, operator):
    client, url = api(operator), "/stories/late_order"
    saved = client.post(f"{url}/versions", {"definition": STORY | {"description": "New"}, "publish": True})
    assert saved.json()["number"] == 2
    lines = client.get(f"{url}/comparison").json()["stretches"][0]
    assert [each["text"] for each in lines if each["change"] == "added"] == ["description: New"]
    assert client.post(f"{url}/rollback").json()["definition"] == STORY
    assert client.post(f"{url}/offline").json()["state"] == "offline"
    assert [each["name"] for each in client.get("/stories?state=offline&q=订单").json()["items"]] == ["late_order"]
    assert client.delete(url).status_code == 204
    assert client.get(url).status_code == 404


def test_a_refused_publication_saves_nothing(story, api, operator):
    faulty = {"definition": STORY | {"steps": []}}
    assert api(operator).post("/stories/validate", faulty).json()["faults"][0]["place"] == "reply.1"
    assert api(operator).post("/stories", {"name": "other", "publish": True, **faulty}).status_code == 409
    assert api(operator).get("/stories/other").status_code == 404


def test_a_dry_run_gives_each_step_and_the_branch_taken(story, api, operator):
    def run(question):
        return api(operator).post("/stories/late_order/dry-run", {"question": question}).json()

    late = run("Where is order 1001?")
    assert (late["slots"], late["steps"][0]["arguments"]) == ({"order_id": "1001"}, {"order_id": "1001"})
    assert [each["output"] for each in late["steps"]] == [{"status": "late", "days": 3}, True, True]
    assert late["text"].startswith("Order 1001 is late.")
    assert [each["place"] for each in run("Where is order 1002?")["steps"]] == ["steps.1", "steps.2"]
    assert run("Where is my order?")["state"] == "missing"


def test_a_dry_run_stops_before_a_write(make, api, operator, serve):
    web = serve()
    make("get_order", http={"method": "POST", "url": f"{web.url}/refund"}, parameters=TOOL["parameters"])
    run = api(operator).post("/stories/dry-run", {"definition": STORY, "question": "Where is order 1001?"}).json()
    assert (run["state"], run["steps"][0]["status"]) == ("stopped_at_write", "not_run")
    assert run["steps"][0]["arguments"] == {"order_id": "1001"}
    assert (web.asked, Confirmation.objects.count()) == ([], 0)


def test_an_import_is_a_draft_of_the_story_with_its_name(story, api, operator):
    def imported(data):
        return api(operator).upload("/stories/imports", SimpleUploadedFile("SKILL.md", data)).json()

    data = api(operator).get("/stories/late_order/export").content
    assert imported(data)["outcome"] == "unchanged"
    assert imported(data.replace(b"`30`", b"`10`"))["outcome"] == "new_version"
    assert api(operator).get("/stories/late_order").json()["definition"] == STORY
    assert imported(data.replace(b"late_order", b"copy"))["outcome"] == "created"
