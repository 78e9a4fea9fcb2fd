"""The settings of a connection to an operator's server, with its credentials sealed."""

import json
from collections.abc import Collection, Mapping
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from apps.core.errors import Problem
from apps.core.secrets import seal, unseal


def opened(settings: Mapping[str, Any], sealed: str) -> dict[str, Any]:
    return {**settings, **(json.loads(unseal(sealed)) if sealed else {})}


def checked(
    form_class: type[forms.Form],
    given: Mapping[str, Any],
    before: tuple[Mapping[str, Any], str],
    *,
    secrets: Collection[str],
    address: Collection[str],
) -> tuple[dict[str, Any], str]:
    """The open settings and the sealed ones. A blank secret is kept from `before`, unless the address has changed."""
    fields = form_class.base_fields
    if unknown := given.keys() - fields.keys():
        raise Problem(_("This kind of source has no setting “%(name)s”.") % {"name": min(unknown)})
    values = {name: field.initial for name, field in fields.items() if field.initial is not None} | dict(given)
    blank = [name for name in secrets if not given.get(name)]
    kept = opened(*before) if blank else {}
    form = form_class(values | {name: kept[name] for name in blank if name in kept})
    if not form.is_valid():
        raise ValidationError(form.errors.as_data())
    cleaned = form.cleaned_data
    moved = [name for name in address if cleaned.get(name) != before[0].get(name)]
    if moved and (reused := [name for name in blank if kept.get(name) and cleaned.get(name)]):
        # Otherwise a stored secret could be read by pointing the connection at one's own server.
        raise ValidationError({reused[0]: _("Enter it again, since the address has changed.")})
    hidden = {name: cleaned.pop(name, "") for name in secrets}
    return cleaned, seal(json.dumps(hidden)) if any(hidden.values()) else ""
