from argparse import ArgumentParser
from typing import Any

from annotation.common.commands import LexmapCommand
from annotation.demo.building import demo_logins
from annotation.home.serving import add_server_arguments, serve


class Command(LexmapCommand):
    help = "Start the web server and workers on a sample study, in a data folder of its own."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_server_arguments(parser)

    def handle(self, *, host: str, port: int | None, workers: int, **options: Any) -> None:
        logins = [f"  {name:<12}{password}" for name, password in demo_logins().items()]

        def welcome(address: str) -> list[str]:
            return [f"The lexmap demo is at {address}/", "Log in as one of:", *logins]

        serve(host, port, workers, welcome)
