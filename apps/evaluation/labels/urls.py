from django.urls import path

from apps.evaluation.labels.views import bench, lists, queues

app_name = "labels"

urlpatterns = [
    path("", bench.home, name="home"),
    path("work/", bench.bench, name="bench"),
    path("skipped/restore/", bench.restore, name="restore"),
    path("cases/<uuid:case_id>/", bench.case, name="case"),
    path("cases/<uuid:case_id>/skip/", bench.skip, name="skip"),
    path("cases/<uuid:case_id>/renew/", bench.renew, name="renew"),
    path("cases/<uuid:case_id>/make/", bench.make, name="make"),
    path("reviews/<uuid:review_id>/", bench.review, name="review"),
    path("labels/", lists.labels, name="list"),
    path("labels/<uuid:label_id>/adopt/", bench.adopt, name="adopt"),
    path("waiting/", lists.waiting, name="waiting"),
    path("conflicts/", lists.conflicts, name="conflicts"),
    path("approvals/", lists.approvals, name="approvals"),
    path("approvals/<uuid:contribution_id>/", lists.approval, name="approval"),
    path("queues/", queues.every_queue, name="queues"),
    path("queues/new/", queues.edit, name="new_queue"),
    path("queues/<uuid:queue_id>/", queues.edit, name="queue"),
    path("queues/<uuid:queue_id>/delete/", queues.delete, name="delete_queue"),
]
