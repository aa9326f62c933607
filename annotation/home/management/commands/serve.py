from argparse import ArgumentParser
from typing import Any

from django.urls import reverse

from annotation.accounts.people import has_admin, setup_code
from annotation.common.commands import LexmapCommand
from annotation.home.serving import add_server_arguments, serve


class Command(LexmapCommand):
    help = "Start the web server and its workers."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_server_arguments(parser)

    def handle(self, *, host: str, port: int | None, workers: int, **options: Any) -> None:
        serve(host, port, workers, _welcome)


def _welcome(address: str) -> list[str]:
    lines = [f"lexmap is at {address}/"]
    if not has_admin():
        lines.append(f"Make the first admin at {address}{reverse('setup')}?code={setup_code()}")
    return lines
