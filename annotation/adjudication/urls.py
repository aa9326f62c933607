from django.urls import path

from annotation.adjudication import link_views, views

urlpatterns = [
    path("adjudication/", views.cases, name="cases"),
    path("adjudication/<int:item_id>/", views.case, name="case"),
    path("adjudication/search/", views.look_up, name="case-look-up"),
    path("links/", link_views.links, name="links"),
]
