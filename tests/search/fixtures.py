"""Models for any test. Without one of these, search is by keyword and nothing is downloaded."""

import pytest

from apps.project.home import cache_folder
from apps.search.weights import DEFAULT_MODEL
from apps.search.weights.downloads import Download
from tests.instance import eventually


def download_model():
    download = Download(DEFAULT_MODEL, cache_folder() / "models")
    download.start(at_once=True)
    eventually(lambda: not download.running(), seconds=900)
    assert download.ready, download.state().error


@pytest.fixture(scope="session")
def model_name():
    """The default model, downloaded once into the cache. Give it to an `Instance` as ADSTEWARD_EMBEDDING_MODEL."""
    download_model()
    return DEFAULT_MODEL


@pytest.fixture
def real_model(model_name, settings):
    """Ask for it before the organisation's first collection is made."""
    settings.EMBEDDING_MODEL = model_name


if __name__ == "__main__":
    download_model()
