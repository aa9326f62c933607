from django.urls import path

from annotation.reports import dashboard_views, synset_views, views

urlpatterns = [
    path("", dashboard_views.overview, name="study"),
    path("judges/", dashboard_views.judges, name="judges"),
    path("work/", dashboard_views.work, name="work"),
    path("agreement/", views.agreement, name="agreement"),
    path("agreement/<slug:system>/<int:least>/", synset_views.cell, name="cell"),
    path("statistics/", views.statistics, name="statistics"),
    path("tables/<slug:name>.<slug:extension>", views.table_file, name="table"),
    path("charts/<slug:name>.svg", views.chart_file, name="chart"),
    path("synsets/", synset_views.synsets, name="synsets"),
    path("synsets/<int:item_id>/", synset_views.synset, name="synset"),
]
