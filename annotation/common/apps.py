from django.apps import AppConfig


class CommonConfig(AppConfig):
    name = "annotation.common"

    def ready(self) -> None:
        from annotation.common import lookups  # noqa: F401  (importing it registers them)
