"""The Celery app. The broker only wakes a worker: a job's state is in its row."""

import ssl

from celery import Celery
from django.conf import settings
from kombu.transport.sqlalchemy import Transport

RUN_JOB = "lexmap.run_job"
ALL_JOBS, QUICK_JOBS = "lexmap.jobs", "lexmap.quick"

# As a transport option this would be passed on to SQLAlchemy, which refuses it.
Transport.polling_interval = 0.1

app = Celery("lexmap", fixups=[])
if settings.REDIS_URL:
    # A page must not wait for a Redis that is down, nor a worker on a connection that is dead.
    limits = {"max_retries": 0, "socket_connect_timeout": 2, "socket_timeout": 10}
    app.conf.update(broker_url=settings.REDIS_URL, broker_transport_options=limits)
    if settings.REDIS_URL.startswith("rediss:"):  # kombu would accept any certificate
        app.conf.update(broker_use_ssl={"ssl_cert_reqs": ssl.CERT_REQUIRED})
else:
    app.conf.update(broker_url=f"sqla+sqlite:///{settings.BROKER_FILE}")
app.conf.update(
    imports=["annotation.jobs.tasks"],
    accept_content=["json"],
    task_ignore_result=True,
    task_default_queue=ALL_JOBS,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    worker_cancel_long_running_tasks_on_connection_loss=True,
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
    worker_prefetch_multiplier=1,
    worker_redirect_stdouts=False,
)


def reset_broker() -> None:
    """Make the embedded broker's tables, and empty them: it never deletes a consumed message."""
    if not settings.REDIS_URL:
        with app.connection_for_write() as connection:
            for queue in (ALL_JOBS, QUICK_JOBS):
                connection.default_channel.queue_purge(queue)
