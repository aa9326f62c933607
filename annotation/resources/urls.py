from django.urls import path

from annotation.resources import upload_views, views

urlpatterns = [
    path("", views.resources, name="resources"),
    path("upload/<int:upload_id>/", upload_views.preview, name="preview"),
    path("upload/<slug:kind>/", upload_views.upload, name="upload"),
    path("<int:resource_id>/", views.resource, name="resource"),
    path("<int:resource_id>/delete/", views.delete, name="delete-resource"),
    path("<int:resource_id>/<int:concept_id>/", views.concept, name="concept"),
]
