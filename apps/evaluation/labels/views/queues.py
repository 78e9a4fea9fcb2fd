from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from apps.accounts.access import allow, member_of
from apps.accounts.models import Role
from apps.core.forms import errors_on, posted
from apps.evaluation.labels import actions, agreement, queues, reviewing
from apps.evaluation.labels.forms import QueueForm
from apps.evaluation.labels.models import Label, Queue
from apps.evaluation.labels.views.lists import tabs


@allow(Role.OPERATOR)
def every_queue(request: HttpRequest) -> HttpResponse:
    context = {
        "queues": queues.counted(queues.every_queue()),
        "waiting": queues.waiting().count(),
        "settled": Label.objects.filter(settled=True).count(),
        "reviews": reviewing.waiting().count(),
        "agreement": agreement.report(),
    }
    return render(request, "evaluation/labels/queues.html", context | tabs("queues", member_of(request)))


@allow(Role.OPERATOR)
def edit(request: HttpRequest, queue_id: UUID | None = None) -> HttpResponse:
    queue = get_object_or_404(Queue, id=queue_id) if queue_id else Queue()
    form, name = QueueForm(posted(request), queue), queue.name
    if form.is_valid():
        with errors_on(form):
            actions.save_queue(member_of(request), queue, **form.cleaned_data)
            return redirect("labels:queues")
    report = agreement.report(queues.passing(queue)) if queue_id else []
    context = {"form": form, "queue_id": queue_id, "name": name, "agreement": report}
    return render(request, "evaluation/labels/queue.html", context)


@allow(Role.OPERATOR)
@require_POST
def delete(request: HttpRequest, queue_id: UUID) -> HttpResponse:
    actions.delete_queue(member_of(request), get_object_or_404(Queue, id=queue_id))
    return redirect("labels:queues")
