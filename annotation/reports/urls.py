from django.urls import path

from annotation.reports import views

urlpatterns = [
    path("agreement/", views.agreement, name="agreement"),
    path("agreement/table.tsv", views.agreement_table, name="agreement-table"),
    path("agreement/chart.svg", views.agreement_chart, name="agreement-chart"),
    path("agreement/<slug:system>/<int:least>/", views.cell, name="cell"),
    path("synsets/", views.synsets, name="synsets"),
    path("synsets/<int:item_id>/", views.synset, name="synset"),
]
