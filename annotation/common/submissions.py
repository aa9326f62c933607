"""Doing a form's work once, however often a double click or a retry sends it.

Each showing of a page masks its CSRF token anew, so two requests with the same token and the same
values are one submission. A form that did its work answers with a redirect. That redirect is
stored with its cookies, which hold the login and the messages, and a repeat is given the same.
"""

import hashlib
import json
import time
from datetime import timedelta
from typing import Any

from django.core.files import File
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.deprecation import MiddlewareMixin

from annotation.common.models import Submission

_REMEMBERED_FOR = timedelta(hours=1)
_WAIT_SECONDS = 30  # for the first request to end


class SubmitOnce(MiddlewareMixin):
    """Stands before the session middleware, so that it sees every cookie of a response."""

    def process_view(self, request: HttpRequest, view: Any, *arguments: Any) -> HttpResponse | None:
        if request.method != "POST" or getattr(view, "csrf_exempt", False):
            return None
        if "csrfmiddlewaretoken" not in request.POST:  # a judge's answer has a token of its own
            return None
        Submission.objects.filter(created__lt=timezone.now() - _REMEMBERED_FOR).delete()
        key, deadline = _key(request), time.monotonic() + _WAIT_SECONDS
        while time.monotonic() < deadline:
            submission, is_first = Submission.objects.get_or_create(key=key)
            if is_first:
                vars(request)["_submission"] = submission
                return None
            if submission.location:
                return _repeat_redirect(submission)
            time.sleep(0.05)
        return render(request, "409.html", status=409)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if submission := vars(request).get("_submission"):
            if "Location" in response:
                submission.location = response["Location"]
                submission.cookies = [cookie.OutputString() for cookie in response.cookies.values()]
                submission.save()
            else:  # it was refused, or it only reads, so it may be sent again
                submission.delete()
        return response


def _key(request: HttpRequest) -> str:
    """Return a keyed digest of the request, from which a password cannot be guessed."""
    files = [(file.name, _digest(file)) for _, files in request.FILES.lists() for file in files]
    content = json.dumps([request.get_full_path(), list(request.POST.lists()), files])
    return salted_hmac("submission", content, algorithm="sha256").hexdigest()


def _digest(file: "File[bytes]") -> str:
    """Return a digest of an upload, since a corrected file may keep its name and size."""
    digest = hashlib.sha256()
    for chunk in file.chunks():
        digest.update(chunk)
    file.seek(0)
    return digest.hexdigest()


def _repeat_redirect(submission: Submission) -> HttpResponse:
    response = HttpResponseRedirect(submission.location)
    for cookie in submission.cookies:
        response.cookies.load(cookie)
    return response
