import pytest

from apps.project import addresses, environment
from apps.project.terminal import CannotStart


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("DATABASE_URL", "postgresql://shop:p%40ss@db.example:5433/ads?sslmode=require"),
        ("DATABASE_URL", "postgres:///ads"),
        ("REDIS_URL", "rediss://:secret@cache.example:6380/2"),
        ("REDIS_URL", "redis://localhost"),
        ("ADSTEWARD_PUBLIC_URL", "http://[fd00::1]:8000/"),
        ("ADSTEWARD_LOG_LEVEL", "info"),
        ("ADSTEWARD_JOB_THREADS", ""),
    ],
)
def test_usual_values_pass(monkeypatch, variable, value):
    monkeypatch.setenv(variable, value)
    assert environment.check() is None


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("DATABASE_URL", "mysql://shop:secret@db/ads"),
        ("DATABASE_URL", "postgres://shop:secret@db"),
        ("DATABASE_URL", "postgres://shop:se#cret@db/ads"),
        ("REDIS_URL", "localhost:6379"),
        ("ADSTEWARD_PUBLIC_URL", "ads.example.com"),
        ("ADSTEWARD_PUBLIC_URL", "https://example.com/ads"),
        ("ADSTEWARD_JOB_THREADS", "0"),
        ("ADSTEWARD_TURN_THREADS", "many"),
    ],
)
def test_a_mistake_names_the_variable_and_not_its_value(monkeypatch, variable, value):
    monkeypatch.setenv(variable, value)
    with pytest.raises(CannotStart, match=f"^{variable} must be") as caught:
        environment.check()
    assert "cret" not in str(caught.value)


@pytest.mark.parametrize(
    ("host", "public_url", "beyond_loopback"),
    [
        ("127.0.0.1", "", set()),
        ("192.168.1.5", "", {"192.168.1.5"}),
        ("fd00::1", "", {"[fd00::1]"}),
        ("0.0.0.0", "", {"*"}),
        ("0.0.0.0", "https://Ads.Example.com:8443", {"0.0.0.0", "ads.example.com"}),
    ],
)
def test_allowed_hosts_follow_the_address(host, public_url, beyond_loopback):
    assert set(addresses.allowed_hosts(host, public_url)) - set(addresses.LOOPBACK) == beyond_loopback


@pytest.mark.parametrize(("host", "url"), [("0.0.0.0", "http://127.0.0.1:80"), ("::", "http://[::1]:80")])
def test_the_printed_address_can_be_opened(host, url):
    assert addresses.local_url(host, 80) == url
