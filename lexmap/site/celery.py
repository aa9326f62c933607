"""The Celery app. The broker only wakes a worker: a job's state is in its row."""

from celery import Celery
from django.conf import settings
from kombu.transport.sqlalchemy import Transport

RUN_JOB = "lexmap.run_job"

# As a transport option this would be passed on to SQLAlchemy, which refuses it.
Transport.polling_interval = 0.1

app = Celery("lexmap", broker=f"sqla+sqlite:///{settings.BROKER_FILE}", fixups=[])
app.conf.update(
    imports=["annotation.jobs.tasks"],
    accept_content=["json"],
    task_ignore_result=True,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
    worker_prefetch_multiplier=1,
    worker_redirect_stdouts=False,
)


def reset_broker() -> None:
    """Make the embedded broker's tables, and empty them: it never deletes a consumed message."""
    with app.connection_for_write() as connection:
        connection.default_channel.queue_purge(app.conf.task_default_queue)
