"""Large writes that leave room for judges' saves.

Transactions take turns, so rows go in short ones. On SQLite a waiting writer only polls for its
turn, so each is followed by a pause.
"""

import json
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import islice
from typing import Any, TypeVar

from django.core.exceptions import EmptyResultSet
from django.db import connection, models, transaction
from django.db.models.expressions import RawSQL

T = TypeVar("T")

_ROWS = 5000  # a transaction
_ROWS_A_STATEMENT = 50


class _Turns:
    def __init__(self) -> None:
        self._free_until = 0.0

    @contextmanager
    def take(self) -> Iterator[None]:
        time.sleep(max(0, self._free_until - time.monotonic()))
        with transaction.atomic():
            started = time.monotonic()
            yield
        if connection.vendor == "sqlite" and not connection.in_atomic_block:
            self._free_until = time.monotonic() + min(0.1, (time.monotonic() - started) / 2)


def insert(
    model: type[models.Model],
    fields: Sequence[str],
    rows: Iterable[Sequence[Any]],
    written: Callable[[int], None] = lambda count: None,
    *,
    replacing: Sequence[str] = (),
    **same: Any,
) -> None:
    """Insert rows of plain values. Other fields get the value in `same`, or their default.

    Where a row with the same values of the unique fields `replacing` exists, `fields` are updated.
    This is several times as fast as bulk_create, because no model instance is built.
    """
    every = {field.name: field for field in model._meta.concrete_fields}
    rest = [f for f in every.values() if f.name not in fields and f is not model._meta.auto_field]
    template = model(**same)
    constants = [
        field.get_db_prep_save(field.pre_save(template, True), connection) for field in rest
    ]
    adapters: dict[type, Callable[[Any], object]] = {
        models.JSONField: _as_json,
        models.DateTimeField: connection.ops.adapt_datetimefield_value,
        models.UUIDField: partial(models.UUIDField().get_db_prep_value, connection=connection),
    }
    adapted = [
        (at, adapters[type(every[name])])
        for at, name in enumerate(fields)
        if type(every[name]) in adapters
    ]
    quote = connection.ops.quote_name
    columns = [quote(str(field.column)) for field in (*map(every.__getitem__, fields), *rest)]
    table, conflict = quote(model._meta.db_table), ""
    if replacing:
        changes = ", ".join(f"{column} = excluded.{column}" for column in columns[: len(fields)])
        unique = ", ".join(quote(str(every[name].column)) for name in replacing)
        conflict = f"ON CONFLICT ({unique}) DO UPDATE SET {changes}"

    def statement(count: int) -> str:
        marks = ", ".join([f"({', '.join(['%s'] * len(columns))})"] * count)
        return f"INSERT INTO {table} ({', '.join(columns)}) VALUES {marks} {conflict}"

    turns, count, rows, width = _Turns(), 0, iter(rows), len(columns)
    while chunk := list(islice(rows, _ROWS)):
        values = [value for row in chunk for part in (row, constants) for value in part]
        for at, adapt in adapted:
            values[at::width] = map(adapt, values[at::width])
        with turns.take(), connection.cursor() as cursor:
            if connection.vendor == "postgresql" and not replacing:
                _copy(cursor, f"{table} ({', '.join(columns)})", _cut(values, width))
            else:
                *whole, last = _cut(values, _ROWS_A_STATEMENT * width)
                cursor.executemany(statement(_ROWS_A_STATEMENT), whole)
                cursor.execute(statement(len(last) // width), last)
        count += len(chunk)
        written(count)
    if connection.vendor == "postgresql" and count >= _ROWS:
        execute(f"ANALYZE {table}")  # or the next queries are planned for an empty table


def _cut(values: list[Any], size: int) -> Iterator[list[Any]]:
    return (values[start : start + size] for start in range(0, len(values), size))


def _copy(cursor: Any, target: str, rows: Iterable[list[Any]]) -> None:
    with connection.wrap_database_errors, cursor.copy(f"COPY {target} FROM STDIN") as copy:
        for row in rows:
            copy.write_row(row)


def _as_json(value: object) -> str | None:
    """Bytes are JSON already."""
    if value is None:  # SQL's NULL, as Django stores it
        return None
    return value.decode() if isinstance(value, bytes) else json.dumps(value)


def raw_rows(rows: models.QuerySet[Any]) -> list[tuple[Any, ...]]:
    """A `values_list` of numbers or text, without Django's work on each row."""
    with connection.cursor() as cursor:
        try:
            cursor.execute(*rows.query.sql_with_params())
        except EmptyResultSet:
            return []
        return list(cursor.fetchall())


def update(model: type[models.Model], column: str, changes: Iterable[tuple[int, int]]) -> None:
    """Set a column from pairs of a value and a primary key."""
    quote, turns, changes = connection.ops.quote_name, _Turns(), iter(changes)
    sql = f"UPDATE {quote(model._meta.db_table)} SET {quote(column)} = %s WHERE id = %s"
    while chunk := list(islice(changes, _ROWS)):
        with turns.take(), connection.cursor() as cursor:
            cursor.executemany(sql, chunk)


def delete(rows: models.QuerySet[Any]) -> None:
    turns = _Turns()
    while ids := list(rows.order_by().values_list("pk", flat=True)[: _ROWS // 2]):
        with turns.take():
            rows.model._base_manager.filter(pk__in=ids).only("pk").delete()


def in_chunks(ids: Iterable[T]) -> Iterator[list[T]]:
    """Pieces that are small enough for `pk__in`."""
    ids = iter(ids)
    while chunk := list(islice(ids, 10_000)):
        yield chunk


def id_lists(ids: Iterable[int]) -> Iterator[RawSQL]:
    """`in_chunks` for primary keys. Django takes longer over each value than the database does."""
    return (RawSQL(",".join(map("{:d}".format, chunk)), ()) for chunk in in_chunks(ids))


def execute(sql: str, *values: int | str) -> int:
    """Returns how many rows changed."""
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        return int(cursor.rowcount)
