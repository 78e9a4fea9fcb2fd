from apps.project import secret_key
from apps.project.models import KeyMark


def test_a_database_knows_its_key_until_a_new_one_is_accepted(db, settings):
    assert secret_key.complaint() == ""
    secret_key.record()
    assert secret_key.complaint() == ""
    assert settings.SECRET_KEY not in KeyMark.objects.get().digest

    settings.SECRET_KEY = "another"
    assert "migrate --new-secret-key" in secret_key.complaint()
    secret_key.record()
    assert secret_key.complaint() == ""
