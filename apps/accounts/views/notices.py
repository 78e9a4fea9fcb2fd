from uuid import UUID

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from apps.accounts import popups
from apps.accounts.access import ASKERS, EVERYONE, allow, member_of
from apps.accounts.filters import NoticeFilter
from apps.accounts.forms import TabForm
from apps.accounts.notices import mark_read, notices_of
from apps.core.lists import Bulk, Column, Listing, render_list

NOTICES = Listing(
    title=_("Notices"),
    columns=[
        Column(_("Notice"), template="accounts/notice_text.html"),
        Column(_("Time"), "created_at", sort="created_at", numeric=True),
    ],
    empty=_("Nothing needs your attention. Notices for you will appear here."),
    search=["text"],
    filters=NoticeFilter,
    bulk=[Bulk("read", _("Mark as read"), lambda request, row: mark_read(member_of(request), pk=row.pk))],
)


@allow(*EVERYONE)
def notices(request: HttpRequest) -> HttpResponse:
    return render_list(request, NOTICES, notices_of(member_of(request)), "accounts/notices.html")


@allow(*EVERYONE)
def open_notice(request: HttpRequest, notice_id: UUID) -> HttpResponse:
    notice = get_object_or_404(notices_of(member_of(request)), pk=notice_id)
    mark_read(member_of(request), pk=notice.pk)
    return HttpResponseRedirect(notice.url or reverse("accounts:notices"))


@allow(*EVERYONE)
@require_POST
def read_all(request: HttpRequest) -> HttpResponse:
    mark_read(member_of(request))
    return redirect("accounts:notices")


@allow(*EVERYONE)
@require_POST
def claim_popup(request: HttpRequest) -> HttpResponse:
    member, form = member_of(request), TabForm(request.POST)
    if not form.is_valid():
        raise ValidationError(form.errors.as_data())
    notice = popups.claim(member, form.cleaned_data["tab"])
    due = member.due_popups().exclude(pk__in=[notice.pk] if notice else []).exists()
    return render(request, "accounts/popup.html", {"notice": notice, "due": due, "can_ask": member.role in ASKERS})


@allow(*EVERYONE)
@require_POST
def popup_shown(request: HttpRequest, notice_id: UUID) -> HttpResponse:
    popups.mark_shown(get_object_or_404(notices_of(member_of(request)), pk=notice_id))
    return HttpResponse(status=204)
