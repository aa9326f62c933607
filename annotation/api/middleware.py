from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from annotation.common.failures import is_for_api

Handler = Callable[[HttpRequest], HttpResponse]


def api_urls(get_response: Handler) -> Handler:
    """The API has URLs of its own, so that pages and commands never pay for loading it."""

    def choose(request: HttpRequest) -> HttpResponse:
        if is_for_api(request):
            request.urlconf = "annotation.api.urls"
        return get_response(request)

    return choose
