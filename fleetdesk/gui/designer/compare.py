"""Designs side by side."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from fleetdesk.campaign.snapshot import StoredDesign
from fleetdesk.gui.desk import Desk
from fleetdesk.gui.theme import PART_COLOURS, caution_colour
from fleetdesk.gui.widgets.controls import action, button, column, holder, row, splitter
from fleetdesk.gui.widgets.diagram_view import DiagramView
from fleetdesk.gui.widgets.notice import Notice
from fleetdesk.gui.widgets.picker import Option, Picker
from fleetdesk.gui.widgets.table import Cell, Row, Table
from fleetdesk.rules.figures import figure
from fleetdesk.rules.fuel import fuel_readings
from fleetdesk.rules.house import HouseRules
from fleetdesk.rules.ships.condition import screen_level
from fleetdesk.rules.ships.design import EDITION_NAMES
from fleetdesk.rules.ships.price_list import Part
from fleetdesk.sheets.diagram import Diagram

MOST_COMPARED = 4
_LABELS_WIDTH = 190


class CompareDialog(QDialog):
    def __init__(
        self,
        desk: Desk,
        parent: QWidget,
        design_ids: Sequence[int],
        columns: dict[str, str | None],
        options: Callable[[], Sequence[Option]],
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Compare Designs")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._desk, self._ids = desk, list(design_ids)
        self.library = Picker("Add a design to compare", columns, options)
        self.table, self.notice = Table("Add designs to compare."), Notice()
        self.table.setAlternatingRowColors(True)
        self.diagrams = [DiagramView() for _ in range(MOST_COMPARED)]
        self.removers = [
            button(action(self, "Take off", partial(self._drop, place), icon_name="remove"), text=False, flat=True)
            for place in range(MOST_COMPARED)
        ]
        self._frames = [
            holder(row((view, 1), column(remover, 1), spacing=0))
            for view, remover in zip(self.diagrams, self.removers, strict=True)
        ]
        pictures = row(*((each, 1) for each in self._frames), spacing=2)
        pictures.setContentsMargins(_LABELS_WIDTH, 0, 0, 0)
        parts = splitter(Qt.Orientation.Vertical, (holder(pictures), 33), (self.table, 67))
        self.setLayout(column(self.library, self.notice, (parts, 1), margin=10))
        self.resize(1060, min(parent.window().height() - 30, 860))
        self.library.picked.connect(self._add)
        desk.changed.connect(self._show)
        desk.opened.connect(self.close)
        self._show()

    def _add(self, design_id: int) -> None:
        if len(self._ids) == MOST_COMPARED:
            self.notice.complain(f"There is room for {MOST_COMPARED} designs. Take one away first.")
        else:
            self._ids.append(design_id)
            self._show()

    def _drop(self, place: int) -> None:
        del self._ids[place]
        self._show()

    def _show(self) -> None:
        snapshot = self._desk.snapshot
        self._ids = [each for each in dict.fromkeys(self._ids) if each in snapshot.designs][:MOST_COMPARED]
        designs = [snapshot.designs[each] for each in self._ids]
        for place, (frame, view) in enumerate(zip(self._frames, self.diagrams, strict=True)):
            frame.setVisible(place < len(designs))
            view.show_diagram(Diagram(designs[place]) if place < len(designs) else None)
        self.table.show_rows(
            ("", *(f"^{each.name}" for each in designs)), _rows(designs, snapshot.rules) if designs else []
        )
        self.table.size_columns("", *[None] * len(designs))
        self.table.setColumnWidth(0, _LABELS_WIDTH)
        mixed = len({each.design.edition for each in designs}) > 1
        self.notice.say(
            "These are of different editions, whose mass and points do not mean the same." if mixed else "",
            caution_colour,
        )


def _rows(designs: Sequence[StoredDesign], rules: HouseRules) -> list[Row]:
    """The greatest of each figure is in bold."""
    figures: dict[str, Callable[[StoredDesign], Fraction | int]] = {
        "Points": lambda each: each.bill.points,
        "CPV": lambda each: each.bill.cpv or 0,
        "Mass": lambda each: each.design.mass,
        "Thrust": lambda each: each.design.thrust,
        "Hull boxes": lambda each: each.bill.hull_boxes,
        "Armour": lambda each: each.bill.armour_boxes,
        "Screens": lambda each: screen_level(each.design, ()),
        "Reach on full tanks, LY": lambda each: each.bill.fuel.reach_ly,
    }
    rows: list[Row] = [("Edition", *(EDITION_NAMES[each.design.edition] for each in designs))]
    for name, measure in figures.items():
        if any(values := list(map(measure, designs))):
            rows.append(
                (
                    name,
                    *(
                        Cell(figure(value) if value else "", bold=min(values) < value == max(values))
                        for value in values
                    ),
                )
            )
    rows += [
        (readings[0].label, *(Cell(each.value, each.working) for each in readings))
        for readings in zip(*(fuel_readings(each.bill.fuel, rules) for each in designs), strict=True)
        if not all(each.value.startswith("0 ") for each in readings)
    ]
    for part in Part:
        lines = [[line for line in each.bill.lines if line.part is part] for each in designs]
        if any(lines):
            cells = (
                Cell(
                    f"{figure(sum(line.mass for line in own))} mass, {figure(sum(line.points for line in own))} points"
                    if own
                    else "",
                    "\n".join(line.label for line in own),
                )
                for own in lines
            )
            rows.append((Cell(part, swatch=PART_COLOURS[part]), *cells))
    return rows
