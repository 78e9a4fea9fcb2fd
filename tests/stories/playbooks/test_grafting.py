import pytest

from apps.stories.upkeep.grafting import renamed, wider, with_branch
from apps.tools import plans
from tests.stories.playbooks.conftest import STORY, story

FIND, GUARD = STORY["steps"]


@pytest.mark.parametrize(
    ("operator", "seen", "bound"), [("<=", [12, 137.5], 200), (">", [0.037, 3], 0.03), ("<", [12, None], None)]
)
def test_a_wider_bound_is_no_customers_figure(operator, seen, bound):
    test = wider(plans.Test(left={"$from": "a"}, operator=operator, right=5), seen)
    assert (test and test.right) == bound


def test_renaming_leaves_fields_formats_and_arguments_alone():
    call = FIND | {"arguments": {"id": "parcel", "order_id": {"$from": "order"}}}
    text = "parcel {parcel.parcel / parcel.days|parcel} {{parcel}} {order}"
    new = renamed(story(steps=[call], reply=[{"type": "text", "text": text}]), {"parcel": "p", "order": "o"})
    assert (new.steps[0].id, new.steps[0].arguments) == ("p", {"id": "parcel", "order_id": {"$from": "o"}})
    assert new.reply[0].text == "parcel {p.parcel / p.days|parcel} {{parcel}} {o}"


def test_a_nested_guard_gives_the_new_reply_only_on_its_own_way():
    outer = {"left": {"$from": "parcel.days"}}
    old = story(steps=[FIND, {"type": "branch", "test": outer, "otherwise": [GUARD]}])
    [first] = with_branch(old, "steps.2.otherwise.1", [], []).reply
    assert (first.then, first.otherwise[0].then, first.otherwise[0].otherwise) == (old.reply, old.reply, [])
