from django.apps import AppConfig


def _keep_fresh(**signal: object) -> None:
    from annotation.runs.assisting import keep_fresh  # only workers need it, and numpy with it

    keep_fresh()


class RunsConfig(AppConfig):
    name = "annotation.runs"

    def ready(self) -> None:
        from annotation.jobs.signals import swept

        swept.connect(_keep_fresh)
