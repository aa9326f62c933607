"""What a visitor is told when a request fails: on a page, or in JSON under /api."""

import sys

from django.conf import settings
from django.core.exceptions import DisallowedHost, RequestDataTooBig, TooManyFilesSent
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _


def is_for_api(request: HttpRequest) -> bool:
    return f"{request.path_info}/".startswith("/api/")


def server_error(request: HttpRequest) -> HttpResponse:
    """Answer 500 or 503 without asking the database, which may be what failed."""
    is_outage = isinstance(sys.exception(), OperationalError | InterfaceError | OSError)
    status, headers = (503, {"Retry-After": "5"}) if is_outage else (500, {})
    if is_for_api(request):
        detail = "The database or the storage is not available." if is_outage else "It failed."
        return JsonResponse({"detail": detail}, status=status, headers=headers)
    page = render_to_string("500.html", {"is_outage": is_outage})
    return HttpResponse(page, status=status, headers=headers)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Answer 400, with the cause."""
    if isinstance(exception, DisallowedHost):
        cause = _(
            "If this server is reached under a new name, an admin must add that name to "
            "LEXMAP_HOSTS."
        )
    elif isinstance(exception, TooManyFilesSent):
        cause = _("An upload may have {limit} files at most. Upload them as one zip file.")
        cause = cause.format(limit=settings.DATA_UPLOAD_MAX_NUMBER_FILES)
    elif isinstance(exception, RequestDataTooBig):
        cause = _("The form holds too much text. Go back, and shorten it.")
    else:
        cause = _("It holds something that cannot be read. Go back, and check what you entered.")
    if is_for_api(request):
        return JsonResponse({"detail": cause}, status=400)
    return render(request, "400.html", {"cause": cause}, status=400)


class ExplainWrongMethod(MiddlewareMixin):
    """Gives a 405 a body. Django has no handler for it, and would leave the page blank."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if response.status_code != 405:
            return response
        allowed = response.get("Allow", "")
        if is_for_api(request):
            response = JsonResponse({"detail": f"This endpoint takes only {allowed}."}, status=405)
        else:
            response = render(request, "405.html", status=405)
        response["Allow"] = allowed
        return response
