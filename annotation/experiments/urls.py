from django.urls import path

from annotation.experiments import result_views, views

urlpatterns = [
    path("", views.experiments, name="experiments"),
    path("new/<slug:kind>/", views.new, name="new-experiment"),
    path("<int:experiment_id>/", result_views.experiment, name="experiment"),
    path("<int:experiment_id>/<slug:action>/", views.change, name="change-experiment"),
    path(
        "<int:experiment_id>/tables/<slug:name>.<slug:extension>",
        result_views.table_file,
        name="experiment-table",
    ),
    path(
        "<int:experiment_id>/charts/<slug:name>.svg",
        result_views.chart_file,
        name="experiment-chart",
    ),
]
