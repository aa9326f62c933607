"""Showing a token or a password link once, on a page whose reload makes no other."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

_SESSION_KEY = "secret"


def show_once(
    request: HttpRequest, secret: str, *, title: str, help: str, back: str
) -> HttpResponse:
    """Return a redirect to the page that shows `secret`. `back` is the address to go on to."""
    request.session[_SESSION_KEY] = {"secret": secret, "title": title, "help": help, "back": back}
    return redirect("secret")


def secret_page(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/secret.html", request.session.pop(_SESSION_KEY, {}))
