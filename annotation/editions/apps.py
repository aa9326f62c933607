from django.apps import AppConfig, apps
from django.db.models.signals import post_migrate


class EditionsConfig(AppConfig):
    name = "annotation.editions"

    def ready(self) -> None:
        from annotation.editions.forwarding import forward_after_upgrade, forward_if_carried
        from annotation.judging.signals import answered_while_paused

        answered_while_paused.connect(forward_if_carried)
        # Django sends it once for each app that has models, which this one has not.
        post_migrate.connect(forward_after_upgrade, apps.get_app_config("judging"))
