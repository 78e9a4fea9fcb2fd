import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from apps.agents.figures.sentences import whole_sentences


@pytest.mark.parametrize(
    ("text", "whole"),
    [
        ("花费3.5元。点击", ["花费3.5元。"]),
        ("他说：“好！”然后？", ["他说：“好！”", "然后？"]),
        ("ROI was 3.", []),
        ("ROI was 3.5. It", ["ROI was 3.5. "]),
        ("**Done.** Why? ", ["**Done.** ", "Why? "]),
        ("Up 5% vs. Feb. 3, e.g. Lamps. ", ["Up 5% vs. Feb. 3, e.g. Lamps. "]),
        ("Do this:\n\n1. Wait\n2. Ask", ["Do this:\n\n", "1. Wait\n"]),
        ("See https://a.b/c?d=1 and ![x](y)", []),
        ("好的!再见", ["好的!"]),
    ],
)
def test_whole_sentences(text, whole):
    assert whole_sentences(text) == whole


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.text("a35.,。!? \n好*"), st.text("a35., ", max_size=3))
def test_they_are_a_prefix_and_never_end_inside_a_number(text, more):
    said = "".join(whole_sentences(text))
    assert text.startswith(said)
    assert not (said[-2:].rstrip(".,").isdigit() and (text + more)[len(said) :][:1].isdigit())
