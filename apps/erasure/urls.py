from django.urls import path

from apps.erasure import views

app_name = "erasure"

urlpatterns = [
    path("ads/<uuid:account_id>/delete/", views.account, name="account"),
    path("members/<uuid:member_id>/delete/", views.member, name="member"),
    path("organisation/delete/", views.organisation, name="organisation"),
]
