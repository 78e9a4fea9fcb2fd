import pytest
from django_scopes import scope

from apps.accounts.models import Organisation
from apps.project import first_start, key
from apps.stories import actions
from apps.stories.definition import Story
from apps.stories.models import StoredStory
from apps.stories.shipped import installing

FIVE = [("published", "built_in")] * 5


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


def playbooks_of(name):
    with scope(organisation=Organisation.objects.get(name=name)):
        return list(StoredStory.objects.values_list("state", "origin"))


def test_a_new_organisation_starts_with_five_live_playbooks(db):
    first_start.populate(demo=False)
    key._add_member_with_key("Second", "advertiser")
    assert playbooks_of("AdSteward") == playbooks_of("Second") == FIVE


def test_a_start_brings_an_organisation_up_to_date_once(organisation, django_assert_num_queries):
    installing.update_playbooks()
    assert playbooks_of(organisation.name) == FIVE
    with django_assert_num_queries(1):
        installing.update_playbooks()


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
