from django.urls import path

from annotation.studies import team_views, views

urlpatterns = [
    path("new/", views.new_study, name="new-study"),
    path("join/<int:invitation_id>/<slug:token>/", team_views.join, name="join"),
    path("<int:study_id>/team/", team_views.team, name="team"),
    path("<int:study_id>/team/<int:user_id>/", team_views.change_member, name="change-member"),
    path("<int:study_id>/team/invite/", team_views.invite, name="invite"),
    path("<int:study_id>/team/revoke/<int:invitation_id>/", team_views.revoke, name="revoke"),
    path("<int:study_id>/settings/", views.rules, name="rules"),
    path("<int:study_id>/guidelines/", views.guidelines, name="guidelines"),
]
