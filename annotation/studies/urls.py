from django.urls import path

from annotation.studies import views

urlpatterns = [
    path("new/", views.new_study, name="new-study"),
    path("<int:study_id>/team/", views.team, name="team"),
    path("<int:study_id>/team/<int:user_id>/", views.change_member, name="change-member"),
    path("<int:study_id>/settings/", views.rules, name="rules"),
]
