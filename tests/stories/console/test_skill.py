import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from apps.core.errors import Problem
from apps.stories.console.skill import read_skill, write_skill
from apps.stories.definition import Story
from tests.stories.console.samples import STORY

AWKWARD = [
    "`",
    "```",
    "\n",
    "\r",
    "\t",
    " ",
    "- ",
    "1. ",
    "## Reply",
    "---",
    "$a",
    '"',
    "\\",
    "订单",
    "{x}",
    "no",
    "\u2028",
]
texts = st.lists(st.sampled_from(AWKWARD) | st.text(max_size=3), max_size=4).map("".join)
samples = st.lists(texts.map(lambda text: text if any(map(str.isalnum, text)) else f"{text}a"), max_size=3)
words = texts | st.fixed_dictionaries({"zh": texts, "en": texts})
names = st.sampled_from(["a", "订单", "step_1", "007"])
references = (texts | names).map(lambda path: {"$from": path})
scalars = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | texts
values = scalars | references | st.lists(scalars | references, max_size=2) | st.dictionaries(texts, scalars, max_size=2)
operators = st.sampled_from(["present", "absent", "in", "contains", "==", "!=", "<", "<=", ">", ">="])
conditions = st.fixed_dictionaries({"left": values, "operator": operators, "right": values})


def node(kind, **fields):
    return st.fixed_dictionaries({"type": st.just(kind), **fields})


def branching(leaves):
    def branch(inner):
        return node("branch", test=conditions, then=st.lists(inner, max_size=2), otherwise=st.lists(inner, max_size=1))

    return st.lists(leaves | branch(leaves | branch(leaves)), max_size=3)


steps = (
    node("call", id=names, tool=texts, arguments=st.dictionaries(texts, values, max_size=3))
    | node("read", id=names, source=texts, query=st.fixed_dictionaries({"sort": texts, "limit": st.integers(1, 50)}))
    | node("assert", test=conditions, message=texts)
)
stories = st.fixed_dictionaries(
    {
        "title": words,
        "description": words,
        "triggers": samples,
        "counter_samples": samples,
        "slots": st.lists(st.fixed_dictionaries({"name": names, "label": words, "default": values}), max_size=2),
        "steps": branching(steps),
        "reply": branching(node("text", text=words) | node("advice", items=st.lists(words, min_size=1, max_size=2))),
    }
).map(Story.model_validate)
SKILL = write_skill("late_order", Story.read(STORY))


@given(names, stories)
def test_any_story_comes_back_exactly(name, story):
    text = write_skill(name, story)
    found, again = read_skill(text.encode())
    assert (found, json.dumps(again.dump())) == (name, json.dumps(story.dump()))


def test_the_steps_read_as_sentences():
    assert "1. Call `get_order` as `order`\n   - `order_id` = `$order_id`\n" in SKILL
    assert '1. Assert `$order.days` < `30`, or stop with `"It is lost."`' in SKILL


@pytest.mark.parametrize(
    "saved",
    [
        SKILL.replace("\n", "\r\n").encode("utf-8-sig"),
        SKILL.replace("\n", "\r").encode(),
        SKILL.encode("utf-16"),
        SKILL.encode("gb18030"),
        f"\n{SKILL}".replace("\n", "  \n").encode(),
        SKILL.rstrip().replace("- Where", "* Where").replace("## Trigger", "Notes.\n\n## TRIGGERS").encode(),
    ],
)
def test_it_reads_the_same_however_it_was_saved(saved):
    assert read_skill(saved) == ("late_order", Story.read(STORY))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("## Reply", "## Replies"),
        ("1. Call", "1. Run"),
        ("`30`", "`thirty`"),
        ("- Cancel", "Cancel"),
        ("- Then", "- So"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_line(old, new):
    line = SKILL[: SKILL.index(old)].count("\n") + 1
    with pytest.raises(Problem, match=f"Line {line}:"):
        read_skill(SKILL.replace(old, new).encode())
