from datetime import datetime, timedelta

from django.utils import timezone

from tests.evaluation.cases.making import make_case


def test_a_ticket_is_opened_worked_on_and_read_back(scoped, api, operator, advertiser):
    client, case = api(operator), make_case(advertiser, "请回电 13812345678")
    opened = client.post("/tickets", {"title": "Call 13812345678", "case_ids": [str(case.id)]}).json()
    assert (opened["number"], opened["title"], opened["asker_count"]) == (1, "Call •••••••••••", 1)
    path = f"/tickets/{opened['id']}"
    changed = client.patch(path, {"priority": 4, "state": "in_progress"}).json()
    sooner = datetime.fromisoformat(opened["deadline"]) - datetime.fromisoformat(changed["deadline"])
    assert (sooner, changed["owner_id"]) == (timedelta(hours=20), str(operator.id))
    client.post(f"{path}/comments", {"text": "100% <b>mine</b>"})
    assert client.get(f"{path}/comments").json()["items"][0]["text"] == "100% <b>mine</b>"
    assert [each["text"] for each in client.get(f"{path}/history").json()["items"]] == [
        "Opened. Source: By hand",
        "Case linked: “请回电 •••••••••••”",
        "Priority changed to Urgent",
        "Moved to “In progress”",
        "Assigned to operator",
    ]
    assert client.get(f"{path}/cases").json()["items"][0]["question"] == "请回电 •••••••••••"
    found = [client.get("/tickets", each).json()["count"] for each in ({"priority": 4}, {"q": "x"}, {"overdue": True})]
    assert found == [1, 0, 0]


def test_bad_input_is_refused_and_changes_nothing(scoped, api, operator, annotator):
    client = api(operator)
    opened = client.post("/tickets", {"title": "Slow"}).json()
    path, yesterday = f"/tickets/{opened['id']}", (timezone.now() - timedelta(1)).isoformat()
    refused = [
        client.post("/tickets", {"title": "  "}),
        client.patch(path, {"title": "New", "owner_id": str(annotator.id)}),
        client.patch(path, {"title": "New", "deadline": yesterday}),
        client.post(f"{path}/cancel", {"reason": " "}),
        client.post(f"{path}/merge", {"into_id": opened["id"]}),
        client.patch("/tickets/settings", {"time_zone": "Mars/Olympus"}),
        client.patch("/tickets/settings", {"normal_hours": 0}),
        client.post(f"{path}/accept"),
        client.post(f"{path}/defer"),
    ]
    assert [each.status_code for each in refused] == [400] * 6 + [422, 409, 409]
    assert client.get("/tickets").json() == {"items": [opened], "count": 1}
