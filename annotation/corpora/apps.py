from typing import Any

from django.apps import AppConfig


def _follow_import(**signal: Any) -> None:
    from annotation.corpora.following import follow_import

    follow_import(signal["corpus"], signal["job"], signal["order"])


class CorporaConfig(AppConfig):
    name = "annotation.corpora"

    def ready(self) -> None:
        from annotation.corpora import receivers  # noqa: F401
        from annotation.resources.signals import corpus_imported

        corpus_imported.connect(_follow_import)
