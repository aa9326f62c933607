from django.urls import path

from annotation.runs import views

urlpatterns = [
    path("runs/", views.runs, name="runs"),
    path("runs/new/", views.new_run, name="new-run"),
    path("runs/import/", views.import_run, name="import-run"),
    path("runs/<int:run_id>/scores.tsv", views.scores, name="scores"),
    path("runs/<int:run_id>/delete/", views.delete, name="delete-run"),
]
