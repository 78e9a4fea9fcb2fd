from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from apps.accounts.access import allow, member_of
from apps.accounts.models import Role
from apps.agents.defined import actions
from apps.agents.defined.catalogue import built_in_entries, entry_of, own_agents
from apps.agents.defined.forms import FORMS, TrialForm
from apps.agents.defined.trying import try_agent
from apps.cards.blocks import Buttons, Chips, Confirm, Form
from apps.cards.drawing import draw_card
from apps.configuration.reading import configured
from apps.core.errors import Problem
from apps.core.forms import errors_on, posted
from apps.llm.client import endpoint_for
from apps.tools.direct import Asked, Outcome
from apps.tools.forms.controls import faults_of
from apps.tools.models import Kind
from apps.traces.values import readable


@allow(Role.OPERATOR)
@require_safe
def agents(request: HttpRequest) -> HttpResponse:
    operator, own = member_of(request), list(own_agents())
    models = configured(operator.organisation_id).settings.models
    context = {
        "built_in": built_in_entries(),
        "own": [(each, entry_of(each)) for each in own],
        "lacks_model": any(each.kind == Kind.AGENT for each in own) and not endpoint_for(models, "policy"),
        "trial": TrialForm(operator, agent=request.GET.get("try", "")),
    }
    return render(request, "agents/list.html", context)


@allow(Role.OPERATOR)
def new(request: HttpRequest) -> HttpResponse:
    if (kind := request.GET.get("kind", "defined")) not in FORMS:
        raise Http404
    form = FORMS[kind](posted(request))
    if form.is_valid():
        typed, publish = form.cleaned_data, request.POST.get("do") == "publish"
        with errors_on(form):
            samples, key = typed["samples"].split("\n"), typed.get("key", "")
            tool = actions.create_agent(member_of(request), typed["name"], form.spec(), samples, key, publish)
            return saved(request, tool.name, publish)
    return render(request, "agents/edit.html", {"form": form, "kind": kind, "layout": "agents/new_base.html"})


@allow(Role.OPERATOR)
def edit(request: HttpRequest, agent_id: UUID) -> HttpResponse:
    tool = get_object_or_404(own_agents(), id=agent_id)
    kind = entry_of(tool).kind
    form = FORMS[kind](posted(request), tool)
    if form.is_valid():
        typed, publish = form.cleaned_data, request.POST.get("do") == "publish"
        with errors_on(form):
            # The action changes the row that it is given, and a refusal must leave the page's as it is.
            row, key = own_agents().get(id=tool.id), typed.get("key", "")
            actions.change_agent(member_of(request), row, form.spec(), key, publish, typed["based_on"])
            return saved(request, tool.name, publish)
    context = {"form": form, "kind": kind, "tool": tool, "editing": True, "layout": "tools/tool_base.html"}
    return render(request, "agents/edit.html", context)


def saved(request: HttpRequest, name: str, published: bool) -> HttpResponse:
    messages.success(request, _("Published.") if published else _("Saved as a draft."))
    return redirect(reverse("agents:list", query={"try": name}))


@allow(Role.OPERATOR)
@require_POST
def trial(request: HttpRequest) -> HttpResponse:
    form = TrialForm(operator := member_of(request), request.POST)
    if not form.is_valid():
        raise Problem(" ".join(faults_of(form)))
    typed = form.cleaned_data
    envelope = try_agent(operator, typed["agent"], typed["question"], typed["account"] and typed["account"].id)
    card = envelope.additionalOutput.card
    # These work only in the chat. A write is confirmed below the card.
    card.blocks = [each for each in card.blocks if not isinstance(each, Buttons | Chips | Form | Confirm)]
    context: dict[str, object] = {"envelope": envelope, "card": draw_card(card)}
    if envelope.outputType == "confirmation":
        asked = Asked.model_validate(envelope.output)
        context |= {"outcome": Outcome(status="waiting", confirmation=asked), "value": readable(asked.arguments)}
    return render(request, "agents/answer.html", context)
