"""An experiment's tables and charts as a command's output."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from annotation.common.commands import output
from annotation.experiments.charts import pivot_chart
from annotation.experiments.findings import Findings, cells_table, findings_of, paper_tables
from annotation.experiments.models import Experiment
from lexmap.errors import InputError, require_one_of
from lexmap.experiments.grid import Grid
from lexmap.experiments.pivot import Pivot, View
from lexmap.experiments.variables import VARIABLES
from lexmap.formats.results import TABLE_FORMATS, Table, to_tsv


def _is_folder(out: str) -> bool:
    path = Path(out)
    return out.endswith("/") or path.is_dir() or not (path.suffix or path.exists() or out == "-")


def check_destination(out: str | None) -> None:
    """A bad path fails before the work."""
    if out and not Path(out).parent.is_dir():
        raise InputError("It cannot be written. Name a file in a folder that exists.").at(out)
    if out and not _is_folder(out) and (ending := Path(out).suffix.lower()):
        require_one_of(ending, [f".{one}" for one in (*TABLE_FORMATS, "txt", "svg")])


def check_view(grids: Sequence[Grid], options: dict[str, Any]) -> None:
    """So does a pivot that the results will not have."""
    every = [Findings(at, one.task, one, [], "", "", False) for at, one in enumerate(grids)]
    findings, view = _chosen(every, options)
    findings.table(view)


def write_findings(experiment: Experiment, options: dict[str, Any]) -> None:
    every, out = findings_of(experiment), options["out"] and Path(options["out"])
    is_pivoted = any(options[key] for key in ("rows", "columns", "measure", "only", "grid"))
    cells = cells_table(experiment.name, every)
    tables: dict[str, tuple[Table, Pivot | None]]
    if experiment.design["is_paper"] and not is_pivoted:
        tables = {
            f"table-{paper.number}": (
                table,
                None if paper.is_example else findings.pivot(paper.view),
            )
            for paper, findings, table in paper_tables(every)
        }
    else:
        findings, view = _chosen(every, options)
        tables = {"pivot": (findings.table(view), findings.pivot(view))}
    if out and _is_folder(options["out"]):
        out.mkdir(exist_ok=True)
        _write(out / "cells.tsv", to_tsv(cells))
        for name, (table, pivot) in tables.items():
            for extension, form in TABLE_FORMATS.items():
                _write(out / f"{name}.{extension}", form.write(table))
            if pivot:
                _write(out / f"{name}.svg", pivot_chart(pivot).encode())
    elif out and out.suffix.lower() == ".svg":
        findings, view = _chosen(every, options)
        _write(out, pivot_chart(findings.pivot(view)).encode())
    elif out:
        form = TABLE_FORMATS.get(out.suffix.lower().lstrip("."), TABLE_FORMATS["tsv"])
        _write(out, form.write(tables["pivot"][0] if is_pivoted else cells))
    else:
        _write(None, "\n".join(_for_reading(table) for table, _ in tables.values()).encode())


def _chosen(every: Sequence[Findings], options: dict[str, Any]) -> tuple[Findings, View]:
    if not 1 <= (number := options["grid"] or 1) <= len(every):
        names = ", ".join(f"{one.number + 1} ({one.name})" for one in every)
        raise InputError("“{text}” is not one of: {names}.", text=number, names=names)
    findings, only = every[number - 1], defaultdict(list)
    for condition in options["only"] or ():
        name, _, value = condition.replace("unit-terms", "unit_terms").partition("=")
        value = VARIABLES[name].cleaned([value])[0] if name in VARIABLES else value
        value = f"≥ {value}" if name == "judges" else value
        require_one_of(value, findings.axes.get(name, [value]))
        only[name].append(value)
    rows, columns = (
        (options[key] or getattr(findings.usual_view, key)).replace("-", "_")
        for key in ("rows", "columns")
    )
    return findings, View(
        rows, "" if columns in ("none", rows) else columns, options["measure"] or (), only
    )


def _for_reading(table: Table) -> str:
    rows = [
        [round(cell, 4) if isinstance(cell, float) else cell for cell in row] for row in table.rows
    ]
    return (
        f"# {table.title}. {table.note}\n{to_tsv(replace(table, rows=rows, signature='')).decode()}"
    )


def _write(path: Path | None, content: bytes) -> None:
    with output(path) as stream:
        stream.buffer.write(content)
