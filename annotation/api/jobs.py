"""Jobs, and who the token's owner is."""

from datetime import datetime
from typing import Any

from django.shortcuts import get_object_or_404
from ninja import Field, Router, Schema, Status

from annotation.accounts.access import Request
from annotation.api.shared import Id, answers
from annotation.common.messages import shown
from annotation.jobs import queue
from annotation.jobs.models import Job, State, Worker
from annotation.jobs.views import visible_jobs

router = Router(tags=["jobs"])


class JobOut(Schema):
    id: int
    title: str
    subject: str
    state: State
    step: str
    share: float = Field(description="Of the step that is done, from 0 to 1")
    messages: list[str] = Field(description="What was done, or why it failed or cannot start")
    result_url: str = Field(description="The page of what it made")
    created: datetime
    ended: datetime | None

    @staticmethod
    def resolve_messages(job: Job) -> list[str]:
        if job.state == State.QUEUED and not job.foreground and not Worker.alive().exists():
            return ["No worker is alive, so this job does not start. Run `lexmap worker`."]
        return list(map(shown, job.outcome))


class UserOut(Schema):
    username: str
    is_admin: bool


STARTED = answers(JobOut, 202)


def started(request: Request, job: Job) -> Status[Any]:
    return Status(202, queue.enqueue(job, request.user))


@router.get("/me", response=answers(UserOut), tags=["people"])
def who_am_i(request: Request) -> Any:
    return request.user


@router.get("/jobs/{job_id}", response=answers(JobOut))
def get_job(request: Request, job_id: Id) -> Job:
    return get_object_or_404(visible_jobs(request), pk=job_id)


@router.post("/jobs/{job_id}/cancel", response=answers(JobOut))
def cancel_job(request: Request, job_id: Id) -> Job:
    queue.cancel(get_job(request, job_id))
    return get_job(request, job_id)
