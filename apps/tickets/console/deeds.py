"""What a ticket's page can post. Each form's fields are its action's arguments."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from django.forms import Form

from apps.accounts.models import Member
from apps.tickets import actions
from apps.tickets.console import forms
from apps.tickets.models import State, Ticket


@dataclass(frozen=True)
class Deed:
    form: type[Form]
    run: Callable[..., object]


def try_resolving(by: Member, ticket: Ticket, reason: str = "") -> bool:
    """Whether it is resolved now. A refusal is not an error here, since the ticket's page shows it in full."""
    with suppress(actions.StillFailing):
        actions.resolve(by, ticket, reason)
    ticket.refresh_from_db()
    return ticket.state == State.RESOLVED


DEEDS = {
    "text": Deed(forms.TextForm, actions.edit),
    "properties": Deed(forms.PropertiesForm, actions.edit),
    "deadline": Deed(forms.DeadlineForm, actions.edit),
    "comment": Deed(forms.CommentForm, actions.comment),
    "start": Deed(Form, lambda by, ticket: actions.move(by, ticket, State.IN_PROGRESS)),
    "resolve": Deed(Form, try_resolving),
    "override": Deed(forms.ReasonForm, try_resolving),
    "reopen": Deed(forms.RemarkForm, actions.reopen),
    "cancel": Deed(forms.ReasonForm, actions.cancel),
    "merge": Deed(forms.MergeForm, actions.merge),
    "accept": Deed(Form, actions.accept),
    "defer": Deed(forms.DeferForm, actions.defer),
    "decline": Deed(forms.ReasonForm, actions.decline),
    "link": Deed(forms.CaseForm, actions.link),
    "unlink": Deed(forms.CaseForm, actions.unlink),
}
