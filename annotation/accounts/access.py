"""Who is asking."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest

from annotation.accounts.models import User


class Request(HttpRequest):
    """A request that has passed the login middleware."""

    user: User


def require_admin(request: Request) -> None:
    if not request.user.is_admin:
        raise PermissionDenied
