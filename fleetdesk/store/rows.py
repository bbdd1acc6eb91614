"""Whole rows in and out as plain tuples, in their table's column order.

A large fleet has a hundred thousand rows, and going to the driver with tuples is several times
quicker than a dictionary or an object for each.
"""

import json
from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import Connection

from fleetdesk.store.models import Base

Row = tuple[Any, ...]


def _columns(model: type[Base]) -> list[str]:
    return [f'"{column.name}"' for column in model.__table__.columns]


def _among(column: str) -> str:
    # One JSON parameter holds any number of ids, where SQLite limits how many parameters there can be.
    return f'WHERE "{column}" IN (SELECT value FROM json_each(?))'


def read(
    connection: Connection,
    model: type[Base],
    ids: Collection[int] | None = None,
    column: str = "id",
    order: str = "id",
) -> list[Row]:
    """The rows whose `column` is among `ids`, or all of them."""
    where, parameters = ("", ()) if ids is None else (_among(column), (json.dumps(list(ids)),))
    query = f"SELECT {', '.join(_columns(model))} FROM {model.__tablename__} {where} ORDER BY {order}"
    return connection.exec_driver_sql(query, parameters).all()  # type: ignore[return-value]


def add(connection: Connection, model: type[Base], rows: Sequence[Row]) -> None:
    """Insert rows. One whose id is None gets a new id."""
    if rows:
        columns = _columns(model)
        marks = ", ".join("?" * len(columns))
        statement = f"INSERT INTO {model.__tablename__} ({', '.join(columns)}) VALUES ({marks})"
        connection.exec_driver_sql(statement, list(rows))


def change(connection: Connection, model: type[Base], rows: Sequence[Row]) -> None:
    if rows:
        settings = ", ".join(f"{column} = ?" for column in _columns(model)[1:])
        statement = f"UPDATE {model.__tablename__} SET {settings} WHERE id = ?"
        connection.exec_driver_sql(statement, [(*row[1:], row[0]) for row in rows])


def remove(connection: Connection, model: type[Base], ids: Collection[int], column: str = "id") -> None:
    if ids:
        statement = f"DELETE FROM {model.__tablename__} {_among(column)}"
        connection.exec_driver_sql(statement, (json.dumps(list(ids)),))


def highest_id_ever(connection: Connection, model: type[Base]) -> int:
    query = "SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = ?"
    return int(connection.exec_driver_sql(query, (model.__tablename__,)).scalar_one())
