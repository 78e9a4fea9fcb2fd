import random

import pytest


@pytest.fixture
def effort(request):
    return request.config.getoption("--fuzz")


@pytest.fixture
def chance(request):
    """The same for a test in every run, whichever others run with it."""
    return random.Random(f"{request.config.getoption('--fuzz-seed')} {request.node.name}")


@pytest.fixture
def tried(request):
    """`tried(kind)` counts an input. With `--junitxml`, the counts are among the test's properties."""
    counts = {}

    def count(kind):
        counts[kind] = counts.get(kind, 0) + 1

    yield count
    request.node.user_properties.extend(counts.items())
