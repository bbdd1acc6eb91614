"""The tables of a campaign file. Any change here needs a step in `migrations.py`.

A table's `subject` names the part of a snapshot that its rows belong to, and the column that says which one.
Nothing cascades: the undo journal must see every row that goes.
"""

from typing import Any, ClassVar

from sqlalchemy import ForeignKey, Index, MetaData, Table, UniqueConstraint, text
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column


class Base(DeclarativeBase):
    __table__: ClassVar[Table]

    # A migration can only alter a constraint that has a name.
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        }
    )

    id: Mapped[int] = mapped_column(primary_key=True, sort_order=-1)


def _journalled(subject: str, column: str = "id") -> dict[str, Any]:
    # AUTOINCREMENT never reuses an id, so redo cannot collide with a newer row.
    return {"sqlite_autoincrement": True, "info": {"subject": (subject, column)}}


class CampaignRow(Base):
    """The one row of settings."""

    __tablename__ = "campaign"
    __table_args__ = _journalled("campaign")

    start_week: Mapped[int]
    week: Mapped[int]
    seed: Mapped[int]
    house_rules: Mapped[str]  # JSON. A rule that is absent has its default.
    war_week: Mapped[int | None]  # Null in peacetime.
    hex_hundredths_ly: Mapped[int]


class SideRow(Base):
    __tablename__ = "side"
    __table_args__ = _journalled("side")

    name: Mapped[str]
    berths: Mapped[int | None]  # Unlimited until set.


class GroupRow(Base):
    __tablename__ = "task_group"
    __table_args__ = _journalled("group")

    side_id: Mapped[int] = mapped_column(ForeignKey("side.id"), index=True)
    name: Mapped[str]


class DesignRow(Base):
    __tablename__ = "design"
    __table_args__ = _journalled("design")

    name: Mapped[str]
    mass: Mapped[int]
    thrust: Mapped[int]
    frame: Mapped[str | None]  # JSON for a Continuum design, and null for one of the second edition.
    hull: Mapped[str]
    jump_range_ly: Mapped[int | None]
    tug: Mapped[bool]
    streamlining: Mapped[str]
    source: Mapped[str]
    stock: Mapped[bool]
    earlier_mark_id: Mapped[int | None] = mapped_column(ForeignKey("design.id"), index=True)


class FittingRow(Base):
    __tablename__ = "fitting"
    __table_args__ = (UniqueConstraint("design_id", "key"), _journalled("design", "design_id"))

    design_id: Mapped[int] = mapped_column(ForeignKey("design.id"))
    key: Mapped[int]
    type: Mapped[str]
    count: Mapped[int]
    arcs: Mapped[str]  # Separated by spaces.
    mass: Mapped[int | None]
    options: Mapped[str]  # JSON.


class ShipRow(Base):
    __tablename__ = "ship"
    __table_args__ = _journalled("ship")

    name: Mapped[str]
    side_id: Mapped[int] = mapped_column(ForeignKey("side.id"), index=True)
    commissioned: Mapped[int]
    service_years: Mapped[int]
    group_id: Mapped[int | None] = mapped_column(ForeignKey("task_group.id"), index=True)
    location: Mapped[str | None]
    fuel_fp: Mapped[str | None]  # An exact fraction such as "22/7"; full if null.
    fate: Mapped[str | None]
    fate_week: Mapped[int | None]
    hull_damage: Mapped[int]
    by_percentage: Mapped[bool]
    entered: Mapped[int]
    armour_damage: Mapped[int]
    source: Mapped[str]


class ShipDesignRow(Base):
    """The design that a ship has from a given week."""

    __tablename__ = "ship_design"
    __table_args__ = _journalled("ship", "ship_id")

    ship_id: Mapped[int] = mapped_column(ForeignKey("ship.id"), index=True)
    from_week: Mapped[int]
    design_id: Mapped[int] = mapped_column(ForeignKey("design.id"), index=True)


class AbsenceRow(Base):
    __tablename__ = "absence"
    __table_args__ = (
        Index(None, "ship_id", "start"),
        Index(None, "convert_to", sqlite_where=text("convert_to IS NOT NULL")),
        _journalled("ship", "ship_id"),
    )

    ship_id: Mapped[int] = mapped_column(ForeignKey("ship.id"))
    kind: Mapped[str]
    start: Mapped[int]
    yard_weeks: Mapped[int]
    trials_weeks: Mapped[int]
    training_weeks: Mapped[int]
    leave_weeks: Mapped[int]
    planned_yard_weeks: Mapped[int]
    planned_trials_weeks: Mapped[int]
    planned_training_weeks: Mapped[int]
    planned_leave_weeks: Mapped[int]
    due: Mapped[int | None]
    service_year: Mapped[int | None]
    status: Mapped[str]
    locked: Mapped[bool]
    touched: Mapped[bool]
    missed: Mapped[int | None]
    made_good: Mapped[bool]
    recalled_from: Mapped[str | None]
    return_day: Mapped[int | None]
    convert_to: Mapped[int | None] = mapped_column(ForeignKey("design.id"))
    repair_first: Mapped[str]  # Separated by spaces.


class FaultRow(Base):
    __tablename__ = "fault"
    __table_args__ = _journalled("ship", "ship_id")

    ship_id: Mapped[int] = mapped_column(ForeignKey("ship.id"), index=True)
    system: Mapped[str]
    effect: Mapped[str]


class SystemRow(Base):
    __tablename__ = "star_system"
    __table_args__ = _journalled("system")

    name: Mapped[str]
    x: Mapped[int]  # Millionths of a light year, or a hex's column.
    y: Mapped[int]
    z: Mapped[int]
    is_hex: Mapped[bool]
    sources: Mapped[int]  # The sum of 1 for a gas giant, 2 for an ocean, 4 for ice and 8 for a depot.
    avoid: Mapped[bool]


class DocumentRow(Base):
    """Something that is only ever read and written whole, such as a route, as JSON that names its own type."""

    __tablename__ = "document"
    __table_args__ = _journalled("document")

    body: Mapped[str]


class LogRow(Base):
    """An entry keeps the ship's name as it then was, and so outlives the ship."""

    __tablename__ = "log"
    __table_args__ = _journalled("log")

    week: Mapped[int]
    side_id: Mapped[int | None]
    ship_id: Mapped[int | None]
    ship_name: Mapped[str]
    rule: Mapped[str]
    dice: Mapped[str]
    result: Mapped[str]
    system: Mapped[str | None]  # With `effect`, the fault that the roll decided.
    effect: Mapped[str | None]
    faulty: Mapped[bool]


class UndoStepRow(Base):
    __tablename__ = "undo_step"
    __table_args__ = ({"sqlite_autoincrement": True},)

    label: Mapped[str]
    is_redo: Mapped[bool]


class UndoImageRow(Base):
    """A row as it was before a step, as a JSON array; null if the step made it."""

    __tablename__ = "undo_image"
    __table_args__ = (UniqueConstraint("step_id", "table_name", "row_id"),)

    step_id: Mapped[int] = mapped_column(ForeignKey("undo_step.id"))
    table_name: Mapped[str]
    row_id: Mapped[int]
    subject_id: Mapped[int]
    image: Mapped[str | None]


JOURNALLED_TABLES = {name: table for name, table in Base.metadata.tables.items() if "subject" in table.info}
