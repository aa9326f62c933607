from django.apps import AppConfig


class JudgingConfig(AppConfig):
    name = "annotation.judging"

    def ready(self) -> None:
        from annotation.jobs.signals import swept
        from annotation.judging.places import release_expired

        swept.connect(release_expired)
