"""Every process on one database needs the same secret key, or logins and saved credentials work only by chance."""

import os

from django.db import connection, transaction
from django.utils.crypto import salted_hmac

from apps.project.terminal import CannotStart, command


def demand_shared() -> None:
    """Each machine would otherwise make up a key, and start a Valkey, of its own."""
    if not os.environ.get("DATABASE_URL"):
        return
    if not os.environ.get("ADSTEWARD_SECRET_KEY"):
        raise CannotStart(
            "With DATABASE_URL, set ADSTEWARD_SECRET_KEY, the same for every process. Make one with "
            "`openssl rand -hex 32`, or, if `adsteward up` made this database, use the file secret-key in its home."
        )
    if not os.environ.get("REDIS_URL"):
        raise CannotStart("With DATABASE_URL, set REDIS_URL too, the same for every process.")


def complaint() -> str:
    """Empty unless the database was prepared with another key."""
    from apps.project.models import KeyMark

    if KeyMark._meta.db_table not in connection.introspection.table_names():
        return ""
    if not KeyMark.objects.exclude(digest=_digest()).exists():
        return ""
    return (
        "The secret key is not the one that this database was prepared with. Set ADSTEWARD_SECRET_KEY to that one. "
        f"If it is lost, run `{command('migrate', '--new-secret-key')}` and enter all saved credentials again."
    )


def record() -> None:
    from apps.project.models import KeyMark

    with transaction.atomic():
        KeyMark.objects.all().delete()
        KeyMark.objects.create(digest=_digest())


def _digest() -> str:
    return salted_hmac("adsteward.key-mark", "", algorithm="sha256").hexdigest()
