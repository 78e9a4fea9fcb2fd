import pytest
from django.urls import reverse

from apps.tools.models import Registration
from apps.tools.providers.models import Offering, Provider
from tests.jobs.helpers import run_jobs
from tests.providers.documents import document, file_of, operation

NEW = {"source": "file", "auth": "none"}


@pytest.fixture
def page(browser, operator, scoped):
    return browser(operator)


def read(page, content, **fields):
    response = page.post(reverse("providers:new"), {**NEW, "file": file_of(content), **fields})
    run_jobs()
    return response["Location"]


def test_ticked_operations_become_drafts_and_then_are_published(page):
    url = read(page, document(), tags="shop，orders")
    ticked = list(Offering.objects.filter(writes=False).values_list("id", flat=True))
    for bulk, state in (("import", "draft"), ("publish", "published")):
        page.post(url, {"bulk": bulk, "ids": ticked})
        tools = Registration.objects.filter(kind="http").order_by("name").values_list("name", "state", "tags")
        assert list(tools) == [(name, state, ["shop", "orders"]) for name in ("get_order", "list_orders")]
    assert [row.key for row in page.get(url, {"writes": "False", "q": "ID"}).context["page"]] == ["GET /orders/{id}"]


def test_a_long_list_takes_few_queries_and_keeps_text_as_text(page, django_assert_max_num_queries):
    content = document()
    content["paths"] |= {f"/<b>{number}": {"get": operation(f"get_{number}")} for number in range(12)}
    url = read(page, content)
    page.post(reverse("providers:import", args=[Provider.objects.get().id]) + "?status=available")
    run_jobs()
    with django_assert_max_num_queries(12):
        text = page.get(url).text
    assert ("/&lt;b&gt;11" in text, "Publish drafts (15)" in text) == (True, True)


def test_the_page_waits_for_its_job_and_then_reloads(page):
    url = page.post(reverse("providers:new"), {**NEW, "file": file_of({})})["Location"]
    assert "Queued" in page.get(url, headers={"HX-Target": "progress"}).text
    run_jobs()
    assert page.get(url, headers={"HX-Target": "progress"})["HX-Refresh"] == "true"
    assert "OpenAPI" in page.get(url).context["provider"].job.error


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({}, "file or its address"),
        ({"source": "mcp"}, "needs its address"),
        ({"source": "mcp", "url": "https://a.example", "auth": "bearer"}, "Enter the key"),
        ({"source": "mcp", "url": "https://a.example", "auth": "key", "key_name": "a b", "secret": "s3cr3t"}, "header"),
    ],
)
def test_a_refused_form_says_why_and_keeps_all_but_the_secret(page, fields, words):
    response = page.post(reverse("providers:new"), {**NEW, "name": "My shop", **fields})
    assert words in response.context["form"].non_field_errors()[0]
    assert ("My shop" in response.text, "s3cr3t" in response.text) == (True, False)


def test_saving_the_settings_keeps_the_file_and_the_secret(page):
    read(page, document(), auth="basic", username="me", secret="s3cr3t")
    before = Provider.objects.get()
    url = reverse("providers:edit", args=[before.id])
    page.post(url, page.get(url).context["form"].initial | {"name": "Renamed"})
    after = Provider.objects.get()
    assert (after.name, after.secrets, after.job, after.file) == ("Renamed", before.secrets, before.job, before.file)
    assert list(after.secrets) == ["https://shop.example"]
