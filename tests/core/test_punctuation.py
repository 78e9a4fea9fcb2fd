import re

import pytest
from django.template import Context, Template
from django.utils import translation

from apps.core.punctuation import colon, commas, semicolons
from tests.instance import CHECKOUT

IN_CODE = re.compile(r"""["'][,;:] ["']\.join\(|f"[^"]*\}: (\{|")|\+ "[,;:] " \+""")
IN_TEMPLATES = re.compile(r"""join:["'][,;:] |(\}\}|%\})[,;:] \{[{%]""")
# What these join is read by a program or a model, is a document's own text, or is for the command line.
NOT_MESSAGES = (
    "apps/ads/imports/sql.py",
    "apps/ads/query/sql.py",
    "apps/advisor/briefings/questions.py",
    "apps/agents/controller.py",
    "apps/agents/following/rewriting.py",
    "apps/agents/parts/running.py",
    "apps/agents/policy/",
    "apps/agents/scoring/",
    "apps/chat/runner.py",
    "apps/advisor/copy/tools.py",
    "apps/erasure/purging.py",
    "apps/search/weights/",
    "apps/tools/rows/table.py",
    "apps/core/rows.py",
    "apps/knowledge/files/",
    "apps/knowledge/forms/writing.py",
    "apps/knowledge/pipeline/question_tables.py",
    "apps/knowledge/pipeline/splitting.py",
    "apps/knowledge/pipeline/tiers.py",
    "apps/llm/context/",
    "apps/llm/wire.py",
    "apps/project/",
    "apps/protocols/mcp/offers.py",
    "apps/sandbox/",
    "apps/scenes/writing/derivation/",
    "apps/stories/console/controls.py",
    "apps/tools/canary.py",
    "apps/tools/forms/access.py",
    "apps/tools/forms/controls.py",
    "apps/tools/kinds/http.py",
    "apps/tools/providers/forms.py",
    "apps/traces/values.py",
)


@pytest.mark.parametrize(("language", "text"), [("en", "a: 1, 2; b"), ("zh-hans", "a：1、2；b")])
def test_marks_follow_the_language(language, text):
    with translation.override(language):
        assert semicolons([colon("a", commas([1, 2])), "b"]) == text


def test_what_a_template_joins_stays_text():
    template = Template("{% load console %}{{ label|colon }}{{ names|commas }}")
    with translation.override("zh-hans"):
        assert template.render(Context({"label": "<a>", "names": ["<b>", "c"]})) == "&lt;a&gt;：&lt;b&gt;、c"


def test_no_message_is_joined_with_english_marks():
    found = [
        name
        for pattern, files in ((IN_CODE, "apps/**/*.py"), (IN_TEMPLATES, "templates/**/*.html"))
        for path in CHECKOUT.glob(files)
        if not (name := path.relative_to(CHECKOUT).as_posix()).startswith(NOT_MESSAGES)
        and pattern.search(path.read_text())
    ]
    assert found == []
