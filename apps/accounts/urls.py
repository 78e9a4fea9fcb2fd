from django.urls import path

from apps.accounts.views import audit, home, keys, login, members, notices

app_name = "accounts"

urlpatterns = [
    path("", home.home, name="home"),
    path("overview/", home.overview, name="overview"),
    path("login/", login.login, name="login"),
    path("logout/", login.logout, name="logout"),
    path("language/", login.language, name="language"),
    path("password/", login.password, name="password"),
    path("password/<uuid:member_id>/<str:token>/", login.choose_password, name="choose_password"),
    path("members/", members.members, name="members"),
    path("members/invite/", members.invite, name="invite"),
    path("members/<uuid:member_id>/", members.member, name="member"),
    path("members/<uuid:member_id>/enable/", members.set_active, {"active": True}, name="enable"),
    path("members/<uuid:member_id>/disable/", members.set_active, {"active": False}, name="disable"),
    path("members/<uuid:member_id>/reset/", members.reset_password, name="reset_password"),
    path("keys/", keys.keys, name="keys"),
    path("keys/new/", keys.new_key, name="new_key"),
    path("keys/<uuid:key_id>/revoke/", keys.revoke_key, name="revoke_key"),
    path("audit/", audit.log, name="audit"),
    path("notices/", notices.notices, name="notices"),
    path("notices/read/", notices.read_all, name="read_notices"),
    path("notices/popup/", notices.claim_popup, name="claim_popup"),
    path("notices/<uuid:notice_id>/shown/", notices.popup_shown, name="popup_shown"),
    path("notices/<uuid:notice_id>/", notices.open_notice, name="notice"),
]
