"""What every `lexmap` command does before and after its own work."""

import sys
from argparse import SUPPRESS, ArgumentParser, HelpFormatter
from collections.abc import Iterator
from contextlib import contextmanager
from io import TextIOWrapper
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NoReturn, TextIO

from django.core.management import BaseCommand, CommandParser
from django.db import DatabaseError

from annotation.common import preparing
from lexmap.errors import InputError


class LexmapCommand(BaseCommand):
    requires_system_checks = []  # they would import every view

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        return super().create_parser(prog_name, subcommand, formatter_class=HelpFormatter, **kwargs)

    def add_base_argument(self, parser: ArgumentParser, *args: Any, **kwargs: Any) -> None:
        """Django's own options work, but are not listed."""
        kwargs["help"] = SUPPRESS
        parser.add_argument(*args, **kwargs)

    def execute(self, *args: Any, **options: Any) -> str | None:
        self.prepare()
        return super().execute(*args, **options)

    def prepare(self) -> None:
        preparing.prepare()

    def run_from_argv(self, argv: list[str]) -> None:
        try:
            super().run_from_argv(argv)
        except InputError as error:
            _fail(str(error))
        except BrokenPipeError:  # no failure: `main` ends quietly
            raise
        except (OSError, DatabaseError) as error:
            _fail(f"stopped by the system: {error}")
        except KeyboardInterrupt:
            _fail("interrupted.")

    def say(self, text: str) -> None:
        """Remarks go to standard error, which leaves standard output to tables."""
        self.stderr.write(text, style_func=str)


def _fail(message: str) -> NoReturn:
    sys.exit(f"lexmap: {message}")


@contextmanager
def output(path: Path | None) -> Iterator[TextIO]:
    """A file that appears only when it is whole; standard output if no path, or -, is given."""
    if path is None or str(path) == "-":
        if isinstance(sys.stdout, TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")
        yield sys.stdout
    elif path.is_dir() or not path.parent.is_dir():
        raise InputError("It cannot be written. Name a file in a folder that exists.").at(str(path))
    elif path.is_symlink() or (path.exists() and not path.is_file()):  # such as /dev/stdout
        with path.open("w", encoding="utf-8", newline="") as stream:
            yield stream
    else:
        with TemporaryDirectory(dir=path.parent, prefix=".lexmap-") as folder:
            draft = Path(folder, path.name)
            with draft.open("w", encoding="utf-8", newline="") as stream:
                yield stream
            draft.replace(path)
