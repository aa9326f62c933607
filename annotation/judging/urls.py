from django.urls import path

from annotation.judging import import_views, views

urlpatterns = [
    path("judge/", views.judge, name="judge"),
    path("judge/next/", views.prefetch, name="prefetch"),
    path("judge/previous/", views.previous, name="previous"),
    path("judge/<int:item_id>/", views.judge, name="revisit"),
    path("judge/<int:item_id>/answer/", views.answer, name="answer"),
    path("judge/<int:item_id>/others/", views.other_synsets, name="other-synsets"),
    path("judge/search/", views.look_up, name="look-up"),
    path("answers/", views.history, name="history"),
    path("import/", import_views.import_judgements, name="import-judgements"),
]
