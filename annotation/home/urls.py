from django.urls import path

from annotation.home import views

urlpatterns = [
    path("", views.home, name="home"),
    path("studies/<int:study_id>/delete/", views.delete_study, name="delete-study"),
]
