from django.urls import include, path

handler400 = "annotation.common.failures.bad_request"
handler500 = "annotation.common.failures.server_error"

urlpatterns = [
    path("studies/<int:study_id>/", include("annotation.judging.urls")),
    path("studies/<int:study_id>/", include("annotation.reports.urls")),
    path("studies/<int:study_id>/", include("annotation.runs.urls")),
    path("studies/<int:study_id>/", include("annotation.adjudication.urls")),
    path("studies/", include("annotation.studies.urls")),
    path("research/experiments/", include("annotation.experiments.urls")),
    path("research/thesauri/", include("annotation.thesauri.urls")),
    path("research/fingerprints/", include("annotation.fingerprints.urls")),
    path("research/hierarchies/", include("annotation.hierarchies.urls")),
    path("research/", include("annotation.explorer.urls")),
    path("resources/", include("annotation.resources.urls")),
    path("resources/", include("annotation.editions.urls")),
    path("", include("annotation.corpora.urls")),
    path("", include("annotation.wordnets.urls")),
    path("jobs/", include("annotation.jobs.urls")),
    path("", include("annotation.accounts.urls")),
    path("", include("annotation.trail.urls")),
    path("", include("annotation.upkeep.urls")),
    path("", include("annotation.home.urls")),
]
