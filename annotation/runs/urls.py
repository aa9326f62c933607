from django.urls import path

from annotation.runs import audit_views, views

urlpatterns = [
    path("runs/", views.runs, name="runs"),
    path("runs/new/", views.new_run, name="new-run"),
    path("runs/import/", views.import_run, name="import-run"),
    path("runs/<int:run_id>/scores.tsv", views.scores, name="scores"),
    path("runs/<int:run_id>/delete/", views.delete, name="delete-run"),
    path("runs/<int:run_id>/refit/", views.refit, name="refit"),
    path("links/automatic/", audit_views.audits, name="audits"),
    path("links/automatic/<int:audit_id>/", audit_views.settle, name="settle-audit"),
]
