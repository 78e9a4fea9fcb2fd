from typing import Any
from uuid import UUID, uuid4

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import trigger_client_event

from apps.accounts.access import ASKERS, allow, member_of
from apps.accounts.notices import notices_of
from apps.ads.models import AdAccount
from apps.advisor.briefings.home import glance_at
from apps.agents import pictures
from apps.agents.models import Conversation, Turn
from apps.agents.suggestions import suggested_questions
from apps.agents.workflow import MAX_QUESTION
from apps.cards.views import block_response
from apps.chat import actions, events, popups, timeline, uploads
from apps.chat.forms import Drop, Earlier, Opening, Place, Screenshot, Search, Thumb, checked
from apps.chat.models import Upload
from apps.chat.picker import picker_for
from apps.chat.routing import SOCKET_PATH
from apps.core.refusals import came_from
from apps.core.tables.archives import MAX_BYTES
from apps.traces import actions as trace_actions

LIST_PAGE = 40


def own(request: HttpRequest, conversation_id: UUID) -> Conversation:
    return get_object_or_404(Conversation.visible_to(member_of(request)), id=conversation_id)


def own_turn(request: HttpRequest, turn_id: UUID) -> Turn:
    return get_object_or_404(Turn, id=turn_id, conversation__in=Conversation.visible_to(member_of(request)))


def own_upload(request: HttpRequest, upload_id: UUID) -> Upload:
    conversation = own(request, get_object_or_404(Upload, id=upload_id).conversation_id)
    return get_object_or_404(timeline.uploads(conversation), id=upload_id)


def place_of(request: HttpRequest, given: dict[str, Any]) -> tuple[Conversation | None, AdAccount | None]:
    accounts = AdAccount.visible_to(member_of(request))
    return (
        own(request, given["conversation"]) if given["conversation"] else None,
        get_object_or_404(accounts, id=given["account"]) if given["account"] else None,
    )


def listed(request: HttpRequest, search: str = "", page: str = "1") -> dict[str, Any]:
    found = timeline.conversations(member_of(request), search)
    return {"conversations": Paginator(found, LIST_PAGE).get_page(page), "search": search}


@allow(*ASKERS)
@require_safe
@never_cache
def workspace(request: HttpRequest, conversation_id: UUID | None = None) -> HttpResponse:
    """A conversation, or the empty page from which one starts. That takes `?account=`."""
    context = listed(request) | {"socket": SOCKET_PATH, "max_question": MAX_QUESTION, "max_bytes": MAX_BYTES}
    context |= {"max_pictures": pictures.MAX_COUNT, "max_picture_bytes": pictures.MAX_BYTES}
    if conversation_id:
        conversation = own(request, conversation_id)
        actions.recover(conversation)
        # The number first: whatever happens while the page is drawn then still reaches it over the socket.
        seen = events.last_number(conversation)
        entries, more = timeline.page(conversation, seen)
        picker = picker_for(member_of(request), conversation.account_id)
        context |= {"conversation": conversation, "current": conversation.id}
        context |= {"seen": seen, "entries": entries, "more": more}
    else:
        picker = picker_for(member_of(request), checked(Place(request.GET))["account"])
        context["suggestions"] = suggested_questions(picker.selected)
        context["glance"] = glance_at(member_of(request), picker.selected)
    return render(request, "chat/workspace.html", context | {"picker": picker})


@allow(*ASKERS)
@require_safe
def conversation_list(request: HttpRequest) -> HttpResponse:
    given = checked(Search(request.GET))
    context = listed(request, given["search"], request.GET.get("page", "1"))
    return render(request, "chat/conversations.html", context | {"current": given["conversation"]})


@allow(*ASKERS)
@require_safe
def earlier(request: HttpRequest, conversation_id: UUID) -> HttpResponse:
    conversation = own(request, conversation_id)
    entries, more = timeline.page(conversation, events.last_number(conversation), **checked(Earlier(request.GET)))
    return render(request, "chat/entries.html", {"conversation": conversation, "entries": entries, "more": more})


@allow(*ASKERS)
@require_POST
def ask(request: HttpRequest) -> HttpResponse:
    """A button on another page starts a conversation with its question."""
    given = checked(Opening(request.POST))
    turn = actions.ask(member_of(request), uuid4().hex, given["text"], account_id=given["account"])
    return redirect("chat:conversation", turn.conversation_id)


@allow(*ASKERS)
@require_POST
def ask_again(request: HttpRequest, notice_id: UUID) -> HttpResponse:
    member = member_of(request)
    turn = popups.ask_again(member, get_object_or_404(notices_of(member), pk=notice_id))
    return redirect("chat:conversation", turn.conversation_id)


@allow(*ASKERS)
@require_POST
def rename(request: HttpRequest, conversation_id: UUID) -> HttpResponse:
    actions.rename(member_of(request), own(request, conversation_id), request.POST.get("title", ""))
    return redirect(came_from(request) or "chat:home")


@allow(*ASKERS)
@require_POST
def delete(request: HttpRequest, conversation_id: UUID) -> HttpResponse:
    actions.delete(member_of(request), own(request, conversation_id))
    back = came_from(request)
    return redirect(back if back and str(conversation_id) not in back else "chat:home")


@allow(*ASKERS)
@require_POST
def choose_account(request: HttpRequest) -> HttpResponse:
    conversation, account = place_of(request, checked(Place(request.POST)))
    if conversation and account:
        actions.choose_account(conversation, account)
    picker = picker_for(member_of(request), account.id if account else None)
    suggestions = [] if conversation else suggested_questions(picker.selected)
    context = {"conversation": conversation, "picker": picker, "suggestions": suggestions}
    glance = None if conversation else glance_at(member_of(request), picker.selected)
    return render(request, "chat/account_chosen.html", context | {"glance": glance})


@allow(*ASKERS)
@require_POST
def upload(request: HttpRequest) -> HttpResponse:
    given = checked(Drop(request.POST, request.FILES))
    dropped = uploads.upload(member_of(request), given["file"], *place_of(request, given))
    return where_it_went(request, dropped.conversation)


@allow(*ASKERS)
@require_POST
def add_picture(request: HttpRequest) -> HttpResponse:
    file = checked(Screenshot(request.POST, request.FILES))["file"]
    added = pictures.upload(member_of(request), file)
    return trigger_client_event(HttpResponse(status=204), "chat:picture", {"id": added.id})


@allow(*ASKERS)
@require_safe
def picture(request: HttpRequest, picture_id: UUID) -> HttpResponse:
    return pictures.as_response(pictures.own(member_of(request), picture_id))


def where_it_went(request: HttpRequest, conversation: Conversation) -> HttpResponse:
    """The upload itself reaches the page over the socket, as it does every other tab."""
    picker = picker_for(member_of(request), conversation.account_id)
    response = render(request, "chat/picker.html", {"picker": picker, "oob": True})
    place = {"conversation": conversation.id, "account": conversation.account_id}
    return trigger_client_event(response, "chat:uploaded", place)


@allow(*ASKERS)
@require_safe
def import_finished(request: HttpRequest, upload_id: UUID) -> HttpResponse:
    """Draw the upload again, now with what to ask about it, and the picker with where the data now end."""
    dropped = own_upload(request, upload_id)
    picker = picker_for(member_of(request), dropped.conversation.account_id)
    context = {"entry": timeline.Entry(dropped.created_at, upload=dropped), "picker": picker}
    return render(request, "chat/import_finished.html", context)


@allow(*ASKERS)
@require_POST
def move(request: HttpRequest, upload_id: UUID) -> HttpResponse:
    dropped = own_upload(request, upload_id)
    uploads.move(member_of(request), dropped)
    return where_it_went(request, dropped.conversation)


@allow(*ASKERS)
@require_POST
def rate(request: HttpRequest, turn_id: UUID) -> HttpResponse:
    turn = own_turn(request, turn_id)
    if turn.trace is None:
        raise Http404
    trace_actions.rate(member_of(request), turn.trace, checked(Thumb(request.POST))["rating"])
    return render(request, "chat/thumbs.html", {"turn": turn})


@allow(*ASKERS)
@require_safe
def block(request: HttpRequest, turn_id: UUID, index: int) -> HttpResponse:
    if (card := own_turn(request, turn_id).answer) is None:
        raise Http404
    return block_response(request, card, index, timeline.card_url(turn_id))
