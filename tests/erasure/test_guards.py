import io

import pytest

from apps.accounts.actions import add_member, set_active
from apps.accounts.models import Member, Organisation
from apps.ads.actions import create_account, grant
from apps.ads.models import AdAccount
from apps.core.errors import Problem
from apps.erasure import actions, tasks
from apps.jobs.models import Job
from apps.project import deleting
from apps.project.terminal import CannotStart
from apps.tickets.models import Ticket
from tests.cast import PASSWORD
from tests.evaluation.cases.making import make_case
from tests.jobs.helpers import run_jobs
from tests.tickets.helpers import label, teach

pytestmark = pytest.mark.usefixtures("scoped")


def test_each_page_wants_the_name_typed(browser, operator, advertiser):
    account, client = create_account(advertiser, "旗舰店 <b>A"), browser(operator)
    pages = {
        f"/ads/{account.id}/delete/": " 旗舰店　<B>Ａ",
        f"/members/{advertiser.id}/delete/": "Advertiser",
        "/organisation/delete/": "our shop",
    }
    for path in pages:
        refused = client.post(path, {"confirm": "yes"}).text
        assert "Nothing was deleted" in refused
        assert "<b>A" not in refused
    assert not Job.objects.exists()
    for (path, typed), model, left in zip(pages.items(), (AdAccount, Member, Organisation), (0, 1, 0), strict=True):
        assert client.post(path, {"confirm": typed}, follow=True).redirect_chain
        run_jobs()
        assert model.objects.count() == left


def test_nobody_deletes_the_last_operator_or_themselves(api, operator, organisation):
    client, path = api(operator), f"/members/{operator.id}"
    assert "last operator" in client.delete(path).json()["detail"]
    add_member(organisation, "second", "operator", PASSWORD)
    assert "yourself" in client.delete(path).json()["detail"]
    assert (client.get("/me").status_code, Job.objects.count()) == (200, 0)


def test_a_member_is_shut_out_at_once_and_spared_if_enabled_again(api, operator, advertiser):
    theirs = api(advertiser)
    job = actions.delete_member(operator, advertiser)
    assert (actions.delete_member(operator, advertiser), theirs.get("/me").status_code) == (job, 401)
    set_active(advertiser, True, operator)
    run_jobs()
    assert ("enabled again" in Job.objects.get().error, theirs.get("/me").status_code) == (True, 200)


def test_what_others_need_passes_to_whoever_deletes(operator, advertiser, organisation):
    leaving = add_member(organisation, "leaving", "operator", PASSWORD)
    story, ticket = teach(leaving), label(leaving, make_case(advertiser), must_contain=["天"])
    Ticket.objects.update(owner=leaving)
    actions.delete_member(operator, leaving)
    run_jobs()
    for each in (story, ticket):
        each.refresh_from_db()
        assert each.owner == operator


def test_only_unshared_accounts_go_with_their_member(api, operator, advertiser, colleague):
    create_account(advertiser, "Own")
    grant(operator, shared := create_account(advertiser, "Shared"), colleague)
    api(operator).delete(f"/members/{advertiser.id}?with_accounts=true")
    run_jobs()
    assert (AdAccount.objects.get(), shared.members.get()) == (shared, colleague)


def test_a_deletion_that_fails_deletes_nothing(advertiser, monkeypatch):
    def erase_and_fail(*arguments, erase=tasks.erase_account):
        erase(*arguments)
        raise Problem("No room")

    monkeypatch.setattr(tasks, "erase_account", erase_and_fail)
    case = make_case(advertiser, account=create_account(advertiser, "Shop"))
    actions.delete_account(advertiser, case.account)
    run_jobs()
    case.refresh_from_db()
    assert (Job.objects.get(kind="erasure.ad_account").error, case.account.name) == ("No room", "Shop")


def test_the_command_asks_before_it_deletes(operator, stranger, monkeypatch):
    monkeypatch.setattr("sys.stdin", typed := io.StringIO("Another shop\nOur shop\n"))
    with pytest.raises(CannotStart, match="no organisation named"):
        deleting.delete("Ours", is_confirmed=True)
    with pytest.raises(CannotStart, match="--yes"):
        deleting.delete("Our shop", is_confirmed=False)
    typed.isatty = lambda: True
    with pytest.raises(Problem, match="Nothing was deleted"):
        deleting.delete("Our shop", is_confirmed=False)
    deleting.delete("Our shop", is_confirmed=False)
    assert Organisation.objects.get() == stranger.organisation
