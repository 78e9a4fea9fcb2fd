import pytest
from django.urls import reverse

from apps.ads.actions import start_import
from apps.ads.models import AdAccount
from tests.ads.helpers import load_report, upload
from tests.ads.imports.reading_back import spend
from tests.ads.imports.samples import ALL_TIME, AMBIGUOUS_DATES, GOOGLE, PLAIN, UNKNOWN
from tests.jobs.helpers import run_jobs


@pytest.fixture
def client(browser, advertiser):
    return browser(advertiser)


def drop(client, account, content, name="report.csv"):
    url = client.post(reverse("ads:upload", args=[account.id]), {"file": upload(content, name)}).url
    run_jobs()
    return url


def test_the_page_shows_what_was_understood(client, account):
    load_report(account, GOOGLE.format("AUD"))
    url = drop(client, account, GOOGLE.format("AUD") + "Total: Account,,AUD,5,100,1\n", "<i>May.csv")
    page = client.get(url).text
    for text in ["Google Ads", "2026-05-01 – 2026-05-01", "AUD", "5.00", "row 3", "Figures replaced", "&lt;i&gt;May"]:
        assert text in page
    assert "<i>May" not in page
    assert f'href="{reverse("chat:home")}?account={account.id}"' in page


def test_a_bad_cell_leads_back_to_the_upload(client, account):
    page = client.get(drop(client, account, PLAIN.replace("2.50", "five"))).text
    assert "row 3, column “Spend”" in page
    assert f'class="button primary" href="{account.get_absolute_url()}"' in page


def test_the_fragment_polls_and_then_fires_its_event(client, account, advertiser):
    url = reverse("ads:import_status", args=[start_import(advertiser, account, upload(PLAIN)).id])
    waiting = client.get(url)
    assert f'hx-get="{url}"' in waiting.text
    assert "HX-Trigger" not in waiting
    run_jobs()
    done = client.get(url)
    assert done["HX-Trigger"] == "import-finished"
    assert "hx-get" not in done.text
    assert "3.75" in done.text


def test_the_mapping_form_refuses_one_meaning_twice(client, account):
    url = drop(client, account, UNKNOWN)
    columns = {"column_0": "date", "column_1": "campaign", "column_2": "spend"}
    assert "Another column already means this." in client.post(url, columns | {"column_3": "spend"}).text
    client.post(url, columns | {"currency": "eur"})
    run_jobs()
    account.refresh_from_db()
    assert (spend(account), account.currency) == ({"A": 5}, "EUR")
    assert "Outlay → Spend" in client.get(reverse("ads:mappings")).text


@pytest.mark.parametrize(
    ("content", "reply", "start"),
    [
        (AMBIGUOUS_DATES, {"date_order": "month_first"}, "2026-01-02"),
        (ALL_TIME, {"start": "2026-05-01", "end": "2026-05-31"}, "2026-05-01"),
    ],
)
def test_a_small_question_is_answered_on_the_page(client, account, content, reply, start):
    url = drop(client, account, content)
    assert all(f'name="{field}"' in client.get(url).text for field in reply)
    client.post(url, reply)
    run_jobs()
    assert str(account.reports.get().start) == start


def test_another_currency_gets_a_new_account_in_one_click(client, account):
    load_report(account, GOOGLE.format("AUD"))
    url = drop(client, account, GOOGLE.format("USD"))
    assert f'action="{url}move/"' in client.get(url).text
    client.post(f"{url}move/")
    run_jobs()
    assert sorted(AdAccount.objects.values_list("currency", flat=True)) == ["AUD", "USD"]


def test_several_files_can_be_dropped_at_once(client, account, django_assert_max_num_queries):
    files = [upload(PLAIN, f"{number}.csv") for number in range(8)]
    url = client.post(reverse("ads:upload", args=[account.id]), {"file": files}).url
    run_jobs()
    with django_assert_max_num_queries(10):
        assert client.get(url).text.count(">Imported<") == 8
    assert spend(account) == {"A": 3.75}
