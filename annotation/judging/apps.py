from django.apps import AppConfig


class JudgingConfig(AppConfig):
    name = "annotation.judging"

    def ready(self) -> None:
        from annotation.jobs.signals import swept
        from annotation.judging.places import count_as_ordinary, release_expired
        from annotation.studies.signals import made_ordinary

        swept.connect(release_expired)
        made_ordinary.connect(count_as_ordinary)
