from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from apps.accounts import audit
from apps.accounts.locks import lock_organisation
from apps.accounts.models import Member
from apps.ads.models import AdAccount
from apps.ads.questions import check_meaning
from apps.ads.synonyms.models import MEANING_LENGTH, PHRASE_LENGTH, Synonym
from apps.core.errors import Conflict, Problem
from apps.core.text import fold


def add_synonym(by: Member, phrase: str, meaning: str) -> Synonym:
    return save(by, Synonym(organisation=by.organisation), phrase, meaning, "synonym.create")


def change_synonym(by: Member, synonym: Synonym, phrase: str, meaning: str) -> Synonym:
    return save(by, synonym, phrase, meaning, "synonym.change")


@transaction.atomic
def delete_synonym(by: Member, synonym: Synonym) -> None:
    take_turns(by)
    audit.record(by, "synonym.delete", synonym, meaning=synonym.meaning)
    synonym.delete()
    tell_planners()


@transaction.atomic
def save(by: Member, synonym: Synonym, phrase: str, meaning: str, action: str) -> Synonym:
    phrase, meaning = " ".join(phrase.split()), " ".join(meaning.split())
    folded = fold(phrase)
    if not 1 <= len(phrase) <= PHRASE_LENGTH:
        raise Problem(_("A phrase needs 1 to %(limit)d characters.") % {"limit": PHRASE_LENGTH})
    if not any(each.isalnum() for each in folded):
        raise Problem(_("A phrase needs a letter, a digit or a Chinese character."))
    if len(meaning) > MEANING_LENGTH:
        raise Problem(_("A meaning can have at most %(limit)d characters.") % {"limit": MEANING_LENGTH})
    if folded == fold(meaning):
        raise Problem(_("The meaning only repeats the phrase."))
    check_meaning(meaning)
    take_turns(by)
    if twin := Synonym.objects.filter(folded=folded).exclude(id=synonym.id).first():
        raise Conflict(_("“%(phrase)s” is already a synonym. Change that one instead.") % {"phrase": twin.phrase})
    synonym.phrase, synonym.folded, synonym.meaning = phrase, folded, meaning
    synonym.save()
    audit.record(by, action, synonym, meaning=meaning)
    tell_planners()
    return synonym


def take_turns(by: Member) -> None:
    """Two writes at once could both find a phrase free, or lock the same ad accounts in opposite orders."""
    lock_organisation(by.organisation_id)


def tell_planners() -> None:
    """Each process keeps an account's words until its revision changes."""
    AdAccount.objects.update(revision=F("revision") + 1)
