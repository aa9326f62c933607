from django.urls import path

from annotation.explorer import views

urlpatterns = [
    path("explorer/", views.explorer, name="explorer"),
    path("words/", views.words, name="words"),
    path("words/accepted/", views.accepted, name="accepted"),
    path("words/accept/", views.accept, name="accept-pair"),
]
