from django.urls import path

from annotation.home import manual, views

urlpatterns = [
    path("", views.home, name="home"),
    path("studies/<int:study_id>/delete/", views.delete_study, name="delete-study"),
    path("manual/", manual.start, name="manual"),
    path("manual/<file>", manual.page, name="manual-page"),
]
