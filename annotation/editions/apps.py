from django.apps import AppConfig


class EditionsConfig(AppConfig):
    name = "annotation.editions"

    def ready(self) -> None:
        from annotation.editions.forwarding import forward_if_carried
        from annotation.judging.signals import answered_while_paused

        answered_while_paused.connect(forward_if_carried)
