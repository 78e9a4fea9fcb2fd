"""`adsteward delete-org`: deletes an organisation at once, with or without a worker."""

import sys

from apps.core.text import storable
from apps.project import database
from apps.project.terminal import CannotStart, say


def delete_organisation(name: str, *, is_confirmed: bool) -> None:
    with database.of_existing_instance():
        delete(storable(name).strip(), is_confirmed=is_confirmed)


def delete(name: str, *, is_confirmed: bool) -> None:
    # Models can be imported only once Django is loaded.
    from apps.accounts.models import Organisation
    from apps.erasure.actions import check_typed
    from apps.erasure.organisations import close, erase_organisation

    if not (organisation := Organisation.objects.filter(name=name).first()):
        raise CannotStart(f"There is no organisation named “{name}”.")
    if not is_confirmed:
        if not sys.stdin.isatty():
            raise CannotStart("Add --yes to delete it without being asked. Nothing was deleted.")
        say(f"This deletes {name}, with its members and all its data, for good. Type its name to confirm:")
        check_typed(sys.stdin.readline(), name)
    close(organisation)
    erase_organisation(organisation)
    say(f"Deleted {name}. Earlier backups still hold its data.")
