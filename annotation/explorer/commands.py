"""What the commands `terms` and `concepts` share."""

from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from annotation.common.commands import LexmapCommand, output
from annotation.jobs.foreground import progress_bar
from annotation.resources.scope import Scope
from annotation.resources.scope_options import (
    add_scope_options,
    add_space_options,
    chosen_scope,
    given_settings,
)
from lexmap import __version__
from lexmap.errors import InputError
from lexmap.experiments.grid import MAX_TOP, unread
from lexmap.experiments.variables import METHODS
from lexmap.formats.writers import Value, write_delimited
from lexmap.mapping.settings import Settings

if TYPE_CHECKING:
    from lexmap.explorer import Explorer


class MappingCommand(LexmapCommand):
    task: str
    columns: list[str]

    def rows(
        self, scope: Scope, explorer: "Explorer", options: dict[str, Any]
    ) -> Iterator[list[Value]]:
        raise NotImplementedError

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add(
            "--method",
            choices=METHODS,
            type=str.lower,
            default="alignment",
            help="default: alignment",
        )
        add("--top", type=int, default=10, metavar="N", help="default: 10")
        add_scope_options(parser)
        add_space_options(parser)
        add(
            "--out",
            type=Path,
            metavar="FILE",
            help=f"{', '.join(self.columns)} (default: standard output)",
        )

    def handle(self, **options: Any) -> None:
        from annotation.resources.material import material_of  # scipy, which --help can do without
        from lexmap.explorer import Explorer

        method, given = options["method"], given_settings(options)
        if not 1 <= options["top"] <= MAX_TOP:
            raise InputError("--top must be from 1 to {limit:,}.", limit=MAX_TOP)
        ignored = unread(method, self.task)
        for name in given.keys() & ignored:
            self.say(f"The method {method} does not use --{name.replace('_', '-')}.")
        scope, settings = chosen_scope(options), Settings(**given)
        with output(options["out"]) as stream, progress_bar() as progress:
            explorer = Explorer(material_of(scope, progress), settings)
            write_delimited(stream, self.columns, self.rows(scope, explorer, options))
        read = [name for name in vars(settings) if name not in {"select", *ignored}]
        parts = (
            f"method:{method}",
            *settings.spelled(read),
            scope.signature,
            f"lexmap:{__version__}",
        )
        self.say("|".join(parts))
