import pytest

from apps.evaluation.runs.judging import read
from apps.evaluation.runs.statistics import Share, kappa, sign_test
from apps.evaluation.templatetags.reports import percent


@pytest.mark.parametrize(
    ("passed", "scored", "interval"), [(8, 10, (0.4902, 0.9433)), (0, 10, (0, 0.2775)), (1, 1, (0.2065, 1))]
)
def test_wilsons_interval(passed, scored, interval):
    assert Share(passed, scored).interval == pytest.approx(interval, abs=1e-4)


def test_a_share_of_nothing_is_not_zero():
    assert (Share(0, 0).value, Share(0, 0).interval) == (None, None)


@pytest.mark.parametrize(
    ("wins", "losses", "chance"), [(0, 0, 1), (5, 5, 1), (6, 0, 1 / 32), (1, 9, 22 / 1024), (5100, 4900, 0.0466)]
)
def test_the_sign_test_is_exact(wins, losses, chance):
    assert sign_test(wins, losses) == pytest.approx(chance, abs=1e-4)


def test_kappa():
    assert kappa([("y", "y")] * 20 + [("y", "n")] * 5 + [("n", "y")] * 10 + [("n", "n")] * 15) == pytest.approx(0.4)
    assert kappa([("y", "y")] * 3) is None
    assert kappa([]) is None


def test_only_the_whole_reads_as_a_hundred_percent():
    assert list(map(percent, (1, 0.9999, 0.5, 0, None))) == ["100%", "99.9%", "50%", "0%", "–"]


@pytest.mark.parametrize(
    ("reply", "verdict"),
    [
        ('Here:\n```json\n{ "reason": "a\nb", "verdict": " PASS"}\n```', "pass"),
        ('{"reason": "it says {\\"verdict\\": \\"pass\\"}", "verdict": "fail"}', "fail"),
        ('It ends with {"verdict": "pass"}. So: {"verdict": "fail"}', ""),
        ('{"verdict": ["pass"]}', ""),
        ('{"reason": "cut sh', ""),
        ("pass", ""),
    ],
)
def test_reading_a_verdict(reply, verdict):
    assert read(reply)[0] == verdict
