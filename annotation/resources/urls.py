from django.urls import path

from annotation.resources import views

urlpatterns = [
    path("", views.resources, name="resources"),
    path("upload/<slug:kind>/", views.upload, name="upload"),
    path("<int:resource_id>/", views.resource, name="resource"),
    path("<int:resource_id>/delete/", views.delete, name="delete-resource"),
    path("<int:resource_id>/<int:concept_id>/", views.concept, name="concept"),
]
