from django.apps import AppConfig


def _advance(**signal: object) -> None:
    from annotation.experiments.scheduling import advance_all  # only workers need it

    advance_all()


class ExperimentsConfig(AppConfig):
    name = "annotation.experiments"

    def ready(self) -> None:
        from annotation.jobs.signals import swept

        swept.connect(_advance)
