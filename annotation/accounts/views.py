from typing import Any

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_not_required
from django.contrib.messages.views import SuccessMessageMixin
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from annotation.accounts.access import Request, require_admin
from annotation.accounts.forms import FirstAdminForm, NewPersonForm, TokenForm
from annotation.accounts.models import User
from annotation.accounts.one_time import show_once
from annotation.accounts.people import add_user, has_admin, password_link
from annotation.accounts.tokens import new_token
from annotation.common.forms import errors_on
from annotation.common.pages import posted
from annotation.common.rows import change, note

BACKEND = "django.contrib.auth.backends.ModelBackend"


@login_not_required
def log_in(request: HttpRequest) -> HttpResponseBase:
    if not User.objects.exclude(password__startswith="!").exists() and not has_admin():
        return redirect("setup")
    return auth_views.LoginView.as_view(template_name="accounts/login.html")(request)


@login_not_required
def setup(request: HttpRequest) -> HttpResponse:
    if has_admin():
        return redirect("home")
    form = FirstAdminForm(*posted(request), initial={"code": request.GET.get("code")})
    if form.is_valid():
        with errors_on(form):
            data = form.cleaned_data
            login(request, add_user(data["username"], data["password"], admin=True), BACKEND)
            return redirect("home")
    return render(request, "accounts/setup.html", {"form": form})


class _PasswordPage(SuccessMessageMixin):  # type: ignore[type-arg]
    template_name: str | None = "accounts/password.html"
    success_url: Any = "/"
    success_message = gettext_lazy("Your password was saved.")


class ChangePassword(_PasswordPage, auth_views.PasswordChangeView):
    """For someone who is logged in."""


class ChoosePassword(_PasswordPage, auth_views.PasswordResetConfirmView):
    """For someone who has a password link."""

    post_reset_login = True
    post_reset_login_backend = BACKEND


def people(request: Request) -> HttpResponse:
    require_admin(request)
    form = NewPersonForm(*posted(request))
    if form.is_valid():
        with errors_on(form):
            data = form.cleaned_data
            person = add_user(data["username"], data["password"], admin=data["admin"])
            if not data["password"]:
                return link_page(request, person)
            messages.success(request, _("{name} can now log in.").format(name=person))
            return redirect("people")
    return render(request, "accounts/people.html", {"form": form, "people": User.objects.all()})


@require_POST
def change_person(request: Request, user_id: int) -> HttpResponse:
    require_admin(request)
    person = get_object_or_404(User, pk=user_id)
    action = request.POST.get("action", "")
    changes = {
        "promote": {"is_admin": True},
        "demote": {"is_admin": False},
        "enable": {"is_active": True},
        "disable": {"is_active": False},
    }
    if action == "link":
        return link_page(request, person)
    if person != request.user and action in changes:  # so that one admin always remains
        change(person, **changes[action])
    return redirect("people")


def link_page(request: Request, person: User, back: str = "") -> HttpResponse:
    note(person, password_link=True)
    return show_once(
        request,
        request.build_absolute_uri(password_link(person)),
        title=_("A link for {name}").format(name=person),
        help=_(
            "Send it to them. With it they choose a password and are logged in. "
            "It works once, for a week."
        ),
        back=back or reverse("people"),
    )


def tokens(request: Request) -> HttpResponse:
    form = TokenForm(*posted(request))
    if form.is_valid():
        return show_once(
            request,
            new_token(request.user, form.cleaned_data["name"]),
            title=_("New token"),
            help=_("Copy the token now. It is not shown again."),
            back=request.path,
        )
    context = {"form": form, "tokens": request.user.tokens.order_by("-pk")}
    return render(request, "accounts/tokens.html", context)


@require_POST
def revoke_token(request: Request, token_id: int) -> HttpResponse:
    request.user.tokens.filter(pk=token_id).delete()
    return redirect("tokens")
