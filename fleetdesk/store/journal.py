"""Undo and redo for every operation, from the rows that it changed.

Triggers keep each row as it was before a step first touched it. Putting those rows back is itself
a step, recorded in the same way, and that record is what redo puts back. The journal is in the
campaign file, so it outlasts the program.
"""

from collections import defaultdict
from collections.abc import Iterator

from sqlalchemy import Connection, Table, delete, func, insert, select, update

from fleetdesk.store.models import JOURNALLED_TABLES, UndoImageRow, UndoStepRow

MOST_STEPS = 500

Touched = dict[str, set[int]]


def start_recording(connection: Connection) -> None:
    """The triggers are temporary, so they belong to this connection and never reach the file."""
    for table in JOURNALLED_TABLES.values():
        for trigger in _triggers(table):
            connection.exec_driver_sql(trigger)


def _triggers(table: Table) -> Iterator[str]:
    _, subject_column = table.info["subject"]
    image = "json_array(" + ", ".join(f'old."{column.name}"' for column in table.columns) + ")"
    for event, row, before in (("INSERT", "new", "NULL"), ("UPDATE", "old", image), ("DELETE", "old", image)):
        yield f"""
            CREATE TEMP TRIGGER record_{table.name}_{event} AFTER {event} ON main.{table.name} BEGIN
                INSERT OR IGNORE INTO undo_image (step_id, table_name, row_id, subject_id, image)
                VALUES ((SELECT max(id) FROM undo_step), '{table.name}', {row}.id, {row}.{subject_column}, {before});
            END"""


def open_step(connection: Connection, label: str = "", *, is_redo: bool = False) -> int:
    """Whatever is written next belongs to this step."""
    values = {"label": label, "is_redo": is_redo}
    return connection.execute(insert(UndoStepRow).returning(UndoStepRow.id), values).scalar_one()


def close_step(connection: Connection, step_id: int, label: str) -> None:
    """Keep a new action for undo. It ends any chance to redo."""
    connection.execute(update(UndoStepRow).where(UndoStepRow.id == step_id), {"label": label})
    newest_first = connection.execute(select(UndoStepRow.id, UndoStepRow.is_redo).order_by(UndoStepRow.id.desc()))
    undoable: list[int] = []
    redoable: list[int] = []
    for other_id, is_redo in newest_first:
        (redoable if is_redo else undoable).append(other_id)
    forget(connection, redoable + undoable[MOST_STEPS:])


def forget(connection: Connection, step_ids: list[int]) -> None:
    if step_ids:
        connection.execute(delete(UndoImageRow).where(UndoImageRow.step_id.in_(step_ids)))
        connection.execute(delete(UndoStepRow).where(UndoStepRow.id.in_(step_ids)))


def touched(connection: Connection, step_id: int) -> Touched:
    """The ids of the ships, designs and so on that a step has changed so far, by subject."""
    subjects: Touched = defaultdict(set)
    rows = select(UndoImageRow.table_name, UndoImageRow.subject_id).where(UndoImageRow.step_id == step_id)
    for table_name, subject_id in connection.execute(rows.distinct()):
        subjects[JOURNALLED_TABLES[table_name].info["subject"][0]].add(subject_id)
    return dict(subjects)


def next_step(connection: Connection, *, redo: bool) -> tuple[int, str] | None:
    """The id and label of what undo, or redo, would reverse."""
    newest = select(func.max(UndoStepRow.id)).where(UndoStepRow.is_redo == redo).scalar_subquery()
    row = connection.execute(select(UndoStepRow.id, UndoStepRow.label).where(UndoStepRow.id == newest)).first()
    return (row.id, row.label) if row else None


def reverse(connection: Connection, *, redo: bool) -> tuple[str, Touched] | None:
    """Undo or redo one step, if there is one. Returns its label and what changed."""
    if (step := next_step(connection, redo=redo)) is None:
        return None
    step_id, label = step
    opposite_id = open_step(connection, label, is_redo=not redo)
    connection.exec_driver_sql("PRAGMA defer_foreign_keys = ON")
    names = select(UndoImageRow.table_name).where(UndoImageRow.step_id == step_id).distinct()
    for name in connection.scalars(names).all():
        images = "FROM undo_image WHERE step_id = ? AND table_name = ?"
        columns = JOURNALLED_TABLES[name].columns
        listed = ", ".join(f'"{column.name}"' for column in columns)
        values = ", ".join(f"json_extract(image, '$[{place}]')" for place in range(len(columns)))
        connection.exec_driver_sql(f"DELETE FROM {name} WHERE id IN (SELECT row_id {images})", (step_id, name))
        connection.exec_driver_sql(
            f"INSERT INTO {name} ({listed}) SELECT {values} {images} AND image IS NOT NULL", (step_id, name)
        )
    forget(connection, [step_id])
    return label, touched(connection, opposite_id)
