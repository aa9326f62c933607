"""Logging in is required everywhere, unless a view says otherwise."""

from collections.abc import Callable
from typing import Any

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.http import HttpRequest, HttpResponse, HttpResponseBase

from annotation.accounts.models import User


class LoginRequired(LoginRequiredMiddleware):
    def process_view(self, request: HttpRequest, view: Any, *arguments: Any) -> Any:
        """An open view reads no session, so the health check answers without the database."""
        if getattr(view, "login_required", True):
            return super().process_view(request, view, *arguments)
        return None

    def handle_no_permission(  # type: ignore[override]
        self, request: HttpRequest, view_func: Callable[..., HttpResponseBase]
    ) -> HttpResponse:
        """A script must not mistake the login page for its answer."""
        if "HX-Request" in request.headers or not request.accepts("text/html"):
            return HttpResponse(status=401)
        return super().handle_no_permission(request, view_func)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        """On a shared computer, Back must not show the last judge's answers."""
        response.headers.setdefault("Cache-Control", "private, no-store")
        return response


def attempted_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """The name that failed logins count against, in whatever case it was typed."""
    name = (credentials or request.POST).get("username") or ""
    return User.normalize_username(name).strip().casefold()
