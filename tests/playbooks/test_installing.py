import pytest
from django_scopes import scope

from apps.jobs.models import Job
from apps.stories import actions
from apps.stories.definition import Story
from apps.stories.models import StoredStory
from apps.stories.shipped import installing
from apps.stories.shipped.tasks import install_where_due
from tests.jobs.helpers import run_jobs


def saying(text):
    return Story.read({"triggers": ["Say hello"], "reply": [{"type": "text", "text": text}]})


@pytest.fixture
def release(monkeypatch, scoped):
    def install(text, names):
        monkeypatch.setattr(installing, "playbooks", lambda: dict.fromkeys(names, saying(text)))
        monkeypatch.setattr(installing, "digest", lambda: text)
        installing.install_playbooks(scoped)
        return {each.name: (each.state, each.definition.reply[0].text) for each in StoredStory.objects.all()}

    return install


def test_the_sweep_gives_an_organisation_five_live_playbooks_once(organisation):
    for _ in range(2):
        install_where_due()
    run_jobs()
    with scope(organisation=organisation):
        assert Job.objects.filter(kind="stories.install").count() == 1
        assert list(StoredStory.objects.values_list("state", "origin")) == [("published", "built_in")] * 5


def test_a_new_release_leaves_what_an_operator_did(release, operator):
    names = ["untouched", "edited", "drafted", "off", "deleted", "own"]
    actions.create_story(operator, "own", saying("mine"), publish=True)
    release("old", names)
    held = {each.name: each for each in StoredStory.objects.all()}
    for name in ("edited", "drafted"):
        actions.save_version(operator, held[name], saying("mine"))
    actions.publish_story(operator, held["edited"])
    actions.take_offline(operator, held["off"])
    actions.delete_story(operator, held["deleted"])
    assert release("new", [*names, "added"]) == {
        "untouched": ("published", "new"),
        "edited": ("published", "mine"),
        "drafted": ("published", "old"),
        "off": ("offline", "new"),
        "own": ("published", "mine"),
        "added": ("published", "new"),
    }
