from csp.decorators import csp_update
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import include, path, re_path
from django.views.decorators.csrf import csrf_exempt

from annotation.api.api import api, failure


@login_not_required
@csp_update({"img-src": ["'self'", "data:"]})  # type: ignore[untyped-decorator]  # Swagger UI's icons
def docs(request: HttpRequest) -> HttpResponse:
    return render(request, "api/docs.html")


@login_not_required
@csrf_exempt
def unknown(request: HttpRequest) -> HttpResponse:
    if request.path_info == "/api" and "text/html" in request.headers.get("Accept", ""):
        return redirect("/api/")  # a person in a browser wants the documentation
    return failure(request, 404, "There is no such endpoint. See /api/.")


_endpoints = api.urls
for endpoint in _endpoints[0]:
    if endpoint.callback:
        login_not_required(endpoint.callback)  # each asks for a token instead

handler400 = "annotation.common.failures.bad_request"
handler500 = "annotation.common.failures.server_error"

urlpatterns = [
    path("api/", docs),
    path("api/", _endpoints),
    re_path("^api(?:/|$)", unknown),
    path("", include("lexmap.site.urls")),
]
