from datetime import timedelta

import pytest
from django.db import transaction

from apps.jobs.models import Job
from apps.jobs.worker import execute
from apps.search.embedders import switch
from apps.search.models import Embedder, Entry
from apps.tools import actions
from apps.tools.agents import CONTROLLER
from apps.tools.models import Mark, Sample, Shelf
from apps.tools.recall import indexing, loading, tasks
from apps.tools.recall.finding import recall
from apps.tools.samples.actions import add_samples


@pytest.fixture
def committing(django_capture_on_commit_callbacks):
    return lambda: django_capture_on_commit_callbacks(execute=True)


@pytest.fixture
def upkeep(monkeypatch):
    """Runs the periodic work and its job, and gives the job's result."""
    monkeypatch.setattr(tasks, "LEFT_OVER_AFTER", timedelta(0))

    def run():
        tasks.index_left_over()
        tasks.index_left_over()
        jobs = list(Job.objects.filter(finished_at=None))
        for job in jobs:
            execute(job.id)
            job.refresh_from_db()
        return [job.result for job in jobs]

    return run


def profiles(operator):
    return {tool.name: tool for tool in loading.current(operator.organisation_id, [CONTROLLER]).catalogue.tools}


def test_a_request_indexes_its_change_and_no_text_is_embedded_twice(model, make, operator, committing, upkeep):
    with committing():
        tool = make("track", description="查询物流", positive=["订单到哪了"], negative=["取消订单"])
        add_samples(operator, tool, Sample.Kind.EVALUATION, ["包裹在哪"])
    with committing():
        add_samples(operator, tool, Sample.Kind.POSITIVE, ["快递进度"])
    assert recall(operator, "订单", [CONTROLLER]).ranking.by_meaning
    assert sorted(model.texts) == sorted(["查询物流", "订单到哪了", "取消订单", "快递进度"])
    assert (Entry.objects.count(), upkeep()) == (4, [])
    with committing():
        actions.delete_tool(operator, tool)
    assert (Entry.objects.count(), Mark.objects.count()) == (0, 0)


def test_a_change_whose_process_died_is_in_force_and_is_indexed_later(model, shop, operator, upkeep):
    assert recall(operator, "SKU5还有多少库存", [CONTROLLER]).ranking.by_meaning
    assert not Entry.objects.exists()
    assert upkeep() == [{"tools": 3}]
    assert Shelf.objects.get().collection.group_count == 3


def test_a_large_import_is_left_to_a_job_and_found_by_characters_meanwhile(
    model, shop, make, operator, committing, upkeep, monkeypatch
):
    monkeypatch.setattr(indexing, "FEW_TEXTS", 10)
    monkeypatch.setattr(indexing, "BATCH_TEXTS", 10)
    upkeep()
    model.texts.clear()
    texts = [f"{chr(0x5000 + n)}{chr(0x6000 + n)}门店的营业额" for n in range(60)]
    with committing():
        make("takings", positive=texts)
    assert model.texts == []
    assert all(recall(operator, f"请问{text}", [CONTROLLER]).match == "takings" for text in texts[::6])
    assert len(model.texts) == loading.EMBEDDED_IN_PASSING
    upkeep()
    assert profiles(operator)["takings"].positive.embedded.all()


def test_vectors_come_when_the_model_arrives_and_follow_a_change_of_model(model, shop, operator, upkeep):
    model.ready = False
    assert (recall(operator, "快递进度").ranking.by_meaning, upkeep()) == (False, [])
    model.ready = True
    assert upkeep() == [{"tools": 3}]
    assert recall(operator, "快递进度").ranking.by_meaning
    old = Shelf.objects.get().collection
    other = Embedder.objects.create(organisation=operator.organisation, name="other/model")
    switch(other, operator, by_default=False)
    assert recall(operator, "快递进度").match == "track_parcel"
    upkeep()
    assert Shelf.objects.get().collection.embedder == other
    assert not Entry.objects.filter(collection=old.id).exists()


def test_a_tool_that_changes_while_it_is_embedded_stays_marked(model, shop, operator):
    marks = indexing.waiting(10)
    prepared = indexing.index.prepare(indexing.collection_of(operator.organisation_id), indexing.groups_of(marks))
    add_samples(operator, shop["stock"], Sample.Kind.POSITIVE, ["仓里剩几箱"])
    assert indexing.store(prepared, marks, wait=True) == 2
    assert list(indexing.waiting(10)) == [shop["stock"].id]


def test_a_change_that_is_rolled_back_leaves_nothing_in_memory(shop, operator):
    with transaction.atomic():
        add_samples(operator, shop["stock"], Sample.Kind.POSITIVE, ["仓里剩几箱"])
        assert recall(operator, "仓里剩几箱").match == "stock"
        transaction.set_rollback(True)
    add_samples(operator, shop["weather"], Sample.Kind.POSITIVE, ["rain"])
    assert recall(operator, "仓里剩几箱").match is None


def test_only_changed_tools_are_loaded_again(shop, operator, django_assert_num_queries):
    before = profiles(operator)
    with django_assert_num_queries(3):
        recall(operator, "快递进度", [CONTROLLER])
    add_samples(operator, shop["stock"], Sample.Kind.POSITIVE, ["仓里剩几箱"])
    assert [name for name, tool in profiles(operator).items() if tool is not before[name]] == ["stock"]


def test_nothing_is_embedded_when_no_tool_has_the_tags(model, shop, operator, django_assert_num_queries):
    recall(operator, "快递进度", ["nobody"])
    with django_assert_num_queries(2):
        assert recall(operator, "快递进度", ["nobody"]).tools == []
    assert model.texts == model.queries == []


def test_memory_is_bounded(shop, operator, monkeypatch):
    monkeypatch.setattr(loading, "MOST_TEXTS", 20)
    recall(operator, "快递进度", [CONTROLLER])
    recall(operator, "快递进度", [])
    assert list(loading._kept) == [(operator.organisation_id, frozenset(), frozenset())]
