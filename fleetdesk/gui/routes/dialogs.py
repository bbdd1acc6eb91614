"""Editing a star system, and saying which ships stay where."""

from fractions import Fraction

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QLineEdit, QWidget

from fleetdesk.campaign.operations.star_map import NEW, save_system
from fleetdesk.campaign.routing import members
from fleetdesk.gui.desk import Desk
from fleetdesk.gui.text import label
from fleetdesk.gui.widgets.controls import column, holder, offer, scrolling
from fleetdesk.gui.widgets.forms import Dialog
from fleetdesk.rules.figures import figure, parse_amount, parse_signed
from fleetdesk.rules.routes.route import Waypoint
from fleetdesk.rules.routes.star_map import GRAINS_A_LY, Source, StarSystem, grains, parse_hex, parse_hex_scale

_GOES, _STAYS = -2, -1


class SystemDialog(Dialog):
    name: QLineEdit
    placing: QComboBox
    x_ly: QLineEdit
    y_ly: QLineEdit
    z_ly: QLineEdit
    hex_number: QLineEdit
    scale: QLineEdit
    gas_giant: QCheckBox
    ocean: QCheckBox
    ice: QCheckBox
    depot: QCheckBox
    avoid: QCheckBox

    def __init__(self, desk: Desk, parent: QWidget, system: StarSystem) -> None:
        super().__init__(parent, "system", "Add" if system.id == NEW else "OK")
        self._desk, self._system, star_map = desk, system, desk.snapshot.star_map
        self._axes = (self.x_ly, self.y_ly, self.z_ly)
        self._sources = dict(zip(Source, (self.gas_giant, self.ocean, self.ice, self.depot), strict=True))
        self.name.setText(system.name)
        offer(self.placing, (("Coordinates", False), ("Hex number", True)), system.is_hex)
        for field, amount in zip(self._axes, (system.x, system.y, system.z), strict=True):
            field.setText(figure(Fraction(amount, GRAINS_A_LY), 6).replace(",", ""))
        self.hex_number.setText(system.hex_number if system.is_hex else "0101")
        self.scale.setText(figure(Fraction(star_map.hex_hundredths_ly, 100), 2))
        for source, box in self._sources.items():
            box.setChecked(source in system.sources)
        self.avoid.setChecked(system.avoid)
        self._show_rows()
        self.placing.currentIndexChanged.connect(self._show_rows)

    def submit(self) -> None:
        scale, is_hex = None, self.placing.currentData()
        if is_hex:
            (x, y), z = parse_hex(self.hex_number.text()), 0
            scale = parse_hex_scale(parse_amount(self.scale.text()))
        else:
            x, y, z = (grains(parse_signed(field.text() or "0")) for field in self._axes)
        sources = Source(sum(source for source, box in self._sources.items() if box.isChecked()))
        system = StarSystem(self._system.id, self.name.text(), x, y, z, is_hex, sources, self.avoid.isChecked())
        self._desk.apply(save_system, system, scale)

    def _show_rows(self) -> None:
        """The first system settles how the whole map is laid out."""
        form, is_hex = self.body.layout(), self.placing.currentData()
        assert isinstance(form, QFormLayout)
        for place, shown in enumerate((not self._desk.snapshot.star_map.systems, not is_hex, is_hex, is_hex), 1):
            form.setRowVisible(place, shown)


class ShipsDialog(Dialog):
    chosen = Signal(object, object)  # The ids of the ships left behind, and the waypoints.

    def __init__(
        self, desk: Desk, parent: QWidget, group_id: int, left_behind: tuple[int, ...], waypoints: tuple[Waypoint, ...]
    ) -> None:
        snapshot, self._waypoints = desk.snapshot, waypoints
        names = (snapshot.star_map.system(each.system_id).name for each in waypoints)
        choices = [("Goes all the way", _GOES), ("Stays behind", _STAYS)]
        choices += [(f"Detaches at {name}", place) for place, name in enumerate(names)]
        self.combos: dict[int, QComboBox] = {}
        form = QFormLayout()
        for ship in members(snapshot, group_id):
            detaches = (place for place, each in enumerate(waypoints) if ship.id in each.detach)
            combo = self.combos[ship.id] = QComboBox()
            offer(combo, choices, _STAYS if ship.id in left_behind else next(detaches, _GOES))
            form.addRow(label(f"{ship.name}, {snapshot.design_of(ship).name}"), combo)
        about = label("A tanker that detaches at a waypoint gives all that it can, and stays there.", wrap=True)
        super().__init__(parent, holder(column(about, scrolling(form))))
        self.setWindowTitle("Who Goes")
        self.resize(520, 440)

    def submit(self) -> None:
        def those(choice: int) -> tuple[int, ...]:
            return tuple(ship_id for ship_id, combo in self.combos.items() if combo.currentData() == choice)

        waypoints = tuple(replace(each, detach=those(place)) for place, each in enumerate(self._waypoints))
        self.chosen.emit(those(_STAYS), waypoints)
