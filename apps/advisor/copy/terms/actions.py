from collections.abc import Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from apps.accounts import audit
from apps.accounts.locks import lock_organisation
from apps.accounts.models import Member
from apps.advisor.copy.screen.spelt import literal, spelt
from apps.advisor.copy.screen.terms import key_of, shipped
from apps.advisor.copy.terms.models import TERM_LENGTH, CopyTerm
from apps.advisor.copy.terms.reading import MIRRORED, all_terms, row_for
from apps.core.errors import Conflict, Problem, TooLarge

MAX_OWN, MAX_EXCEPTIONS = 2000, 200


@transaction.atomic
def save_term(
    by: Member, term: CopyTerm | None, text: str, category: str, safer: str, exceptions: Sequence[str], is_on: bool
) -> CopyTerm:
    """Without `term`, add one."""
    text, safer = " ".join(text.split()), " ".join(safer.split())
    exceptions = list(dict.fromkeys(" ".join(each.split()) for each in exceptions if each.strip()))
    check(text, safer, exceptions)
    # Two writes at once could both find the words free.
    lock_organisation(by.organisation_id)
    key, own = key_of(text), CopyTerm.objects.filter(is_shipped=False)
    if term and term.is_shipped:
        if text != term.text:
            raise Problem(_("The words of a built-in term cannot change. Switch it off and add your own."))
    elif key in shipped() or CopyTerm.objects.filter(key=key).exclude(id__in=[term.id] if term else []).exists():
        raise Conflict(_("“%(words)s” is on the list already. Change that one instead.") % {"words": text})
    if not term and own.count() >= MAX_OWN:
        raise TooLarge(_("You can add at most %(limit)d terms.") % {"limit": MAX_OWN})
    if not term:
        # The list shows the newest first, so the shipped rows must be there before it.
        all_terms(by.organisation_id)
    action = "copy_term.change" if term else "copy_term.create"
    term = term or CopyTerm(organisation=by.organisation)
    term.text, term.key, term.category, term.safer = text, key, category, safer
    term.exceptions, term.is_on, term.is_edited = exceptions, is_on, True
    term.save()
    audit.record(by, action, term, category=category, is_on=is_on, exceptions=exceptions)
    return term


def switch_term(by: Member, term: CopyTerm, is_on: bool) -> CopyTerm:
    return save_term(by, term, term.text, term.category, term.safer, term.exceptions, is_on)


@transaction.atomic
def delete_term(by: Member, term: CopyTerm) -> None:
    """A built-in term goes back to how it ships."""
    if not (term.is_shipped and term.key in shipped()):
        audit.record(by, "copy_term.delete", term)
        term.delete()
        return
    audit.record(by, "copy_term.reset", term)
    fresh = row_for(term.key, term.organisation_id)
    CopyTerm.objects.filter(id=term.id).update(
        is_on=True, is_edited=False, **{name: getattr(fresh, name) for name in MIRRORED}
    )


def check(text: str, safer: str, exceptions: Sequence[str]) -> None:
    if max(map(len, [text, safer, *exceptions])) > TERM_LENGTH:
        message = _("A term, its safer wording and each exception can have at most %(limit)d characters.")
        raise Problem(message % {"limit": TERM_LENGTH})
    if len(exceptions) > MAX_EXCEPTIONS:
        raise TooLarge(_("A term can have at most %(limit)d exceptions.") % {"limit": MAX_EXCEPTIONS})
    if not all(any(map(str.isalnum, spelt(each).text)) for each in [text, *exceptions]):
        raise Problem(_("A phrase needs a letter, a digit or a Chinese character."))
    built_in = shipped().get(key_of(text))
    if built_in and built_in.pattern:
        return
    if stray := [each for each in exceptions if not literal(text).search(spelt(each).text)]:
        raise Problem(_("An exception must contain the term, and “%(words)s” does not.") % {"words": stray[0]})
