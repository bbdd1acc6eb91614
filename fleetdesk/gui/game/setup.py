"""Setting a game up from the campaign's ships."""

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QLabel, QLineEdit, QPlainTextEdit, QSpinBox, QWidget

from fleetdesk.campaign.operations.game_setup import Entry, Force, Terms, start_game
from fleetdesk.campaign.snapshot import StoredDesign
from fleetdesk.campaign.status import MIXED_EDITIONS, ShipStatus, ship_status
from fleetdesk.gui.desk import Desk
from fleetdesk.gui.dialogs.choices import side_choices
from fleetdesk.gui.text import label
from fleetdesk.gui.theme import alarm_colour, caution_colour
from fleetdesk.gui.widgets.controls import column, holder, offer, row, spin_box
from fleetdesk.gui.widgets.forms import Dialog, load_form
from fleetdesk.gui.widgets.notice import Notice, muted_colour
from fleetdesk.gui.widgets.picker import Option, Picker
from fleetdesk.gui.widgets.table import Cell, Row, Table
from fleetdesk.rules.dockyard.states import BERTHED_STATES, State
from fleetdesk.rules.figures import counted, first_few
from fleetdesk.rules.game.fire import Grade
from fleetdesk.rules.game.state import Team
from fleetdesk.rules.limits import MOST_MARINES, MOST_NAME_LETTERS

_COLUMNS = {"Ship": None, ">Points": "0,000", "Aboard": "12 armoured, 12 shuttles, 7 loot"}


class ForceEditor(QWidget):
    """The ships that one side could field. The fields under them set whichever are selected."""

    changed = Signal()

    free: QCheckBox
    reinforcement: QCheckBox
    marines: QSpinBox
    grade: QComboBox
    shuttles: QSpinBox
    loot: QSpinBox
    loot_label: QLabel

    def __init__(self, desk: Desk, team: Team) -> None:
        super().__init__()
        self._desk, self._team = desk, team
        self._entries: list[Entry] = []
        self._ticked: set[int] = set()  # Places among the entries.
        self.side = QComboBox()
        sides = side_choices(desk.snapshot)
        offer(self.side, sides, sides[min(team, len(sides) - 1)][1])
        self.limit = spin_box("Points limit", 0, 9_999_999, 0, " points")
        self.limit.setSpecialValueText("No limit")
        self.limit.setSingleStep(100)
        self.table = Table("This side has no ship that is fit to fight.", lines=2)
        self.library = Picker("Add a free unit of any design", {"Design": None, ">Points": "0,000"}, self._designs)
        self.total = Notice(keeps_place=True)
        self.briefing = QPlainTextEdit(placeholderText="Briefing, for this side’s handout", tabChangesFocus=True)
        self.briefing.setFixedHeight(3 * self.fontMetrics().lineSpacing())
        self._fields = load_form(self, "unit")
        offer(self.grade, ((grade.capitalize(), grade.value) for grade in Grade))
        top = row(label(team.name.capitalize(), bold=True), (self.side, 1), self.limit)
        self.setLayout(column(top, (self.table, 1), self.total, self._fields, self.library, self.briefing))
        for widget in (self.reinforcement, self.loot, self.loot_label):
            widget.setVisible(team is Team.DEFENDER)
        self._list_ships()
        self.side.activated.connect(self._list_ships)
        self.limit.valueChanged.connect(self._show)
        self.table.toggled.connect(self._toggle)
        self.table.selectionModel().selectionChanged.connect(self._show_fields)
        self.library.picked.connect(self._add_free_unit)
        self.free.clicked.connect(lambda on: self._set(free=on))
        self.reinforcement.clicked.connect(lambda on: self._set(reinforcement=on))
        self.marines.valueChanged.connect(lambda count: self._set(marines=count))
        self.grade.activated.connect(lambda: self._set(grade=Grade(self.grade.currentData())))
        self.shuttles.valueChanged.connect(lambda count: self._set(shuttles=count))
        self.loot.valueChanged.connect(lambda count: self._set(loot=count))

    def force(self) -> Force:
        entries = [self._entries[place] for place in sorted(self._ticked)]
        return Force(self.side.currentData(), entries, self.limit.value(), self.briefing.toPlainText().strip())

    def _design(self, entry: Entry) -> StoredDesign:
        snapshot = self._desk.snapshot
        return (
            snapshot.design_of(snapshot.ship(entry.ship_id)) if entry.ship_id else snapshot.design(entry.design_id or 0)
        )

    def _with_usual_troops(self, entry: Entry) -> Entry:
        design = self._design(entry).design
        grade = Grade.LIGHT if design.hull == "merchant" else Grade.MARINES
        return replace(entry, marines=min(max(design.count_of("marines"), 1), MOST_MARINES), grade=grade)

    def _list_ships(self) -> None:
        """The defender can also put ships that are in dock on the table, as targets."""
        snapshot = self._desk.snapshot
        states = {ship.id: ship.state_at(snapshot.week) for ship in snapshot.ships_of(self.side.currentData())}
        fit = [Entry(ship_id) for ship_id, state in states.items() if state is State.ACTIVE]
        docked = [Entry(ship_id, free=True) for ship_id, state in states.items() if state in BERTHED_STATES]
        self._entries = list(map(self._with_usual_troops, fit + (docked if self._team is Team.DEFENDER else [])))
        self._ticked = {place for place, entry in enumerate(self._entries) if entry.ship_id in self._desk.selection}
        self.table.clearSelection()
        self._show()
        self.table.size_columns(*_COLUMNS.values())
        self._show_fields()

    def _designs(self) -> list[Option]:
        return [
            Option(each.id, each.name, each.bill.ship_class, (each.name, f"{each.bill.points:,}"))
            for each in self._desk.snapshot.designs.values()
        ]

    def _add_free_unit(self, design_id: int) -> None:
        self._ticked.add(len(self._entries))
        self._entries.append(self._with_usual_troops(Entry(design_id=design_id, free=True)))
        self._show()
        self.table.size_columns(*_COLUMNS.values())
        self.table.selectRow(len(self._entries) - 1)

    def _toggle(self, places: list[int]) -> None:
        self._ticked = self._ticked - set(places) if self._ticked.issuperset(places) else self._ticked | set(places)
        if len(places) == 1:
            self.table.selectRow(places[0])
        self._show()

    def _set(self, **changes: object) -> None:
        for place in self.table.selected_rows():
            self._entries[place] = replace(self._entries[place], **changes)
            self._ticked.add(place)
        self._show()

    def _show_fields(self) -> None:
        rows = self.table.selected_rows()
        self._fields.setEnabled(bool(rows))
        entry = self._entries[rows[0]] if rows else Entry()
        self.free.setChecked(entry.free)
        self.reinforcement.setChecked(entry.reinforcement)
        self.grade.setCurrentIndex(self.grade.findData(entry.grade.value))
        for spin, value in ((self.marines, entry.marines), (self.shuttles, entry.shuttles), (self.loot, entry.loot)):
            with QSignalBlocker(spin):
                spin.setValue(value)

    def _show(self) -> None:
        self.table.show_lazily(list(_COLUMNS), len(self._entries), self._row)
        chosen, limit = [self._entries[place] for place in self._ticked], self.limit.value()
        paid = [self._design(entry) for entry in chosen if not entry.free]
        points, mixed = sum(each.bill.points for each in paid), len({each.design.edition for each in paid}) > 1
        against = f", {abs(limit - points):,} {'over' if points > limit else 'to spare'}" if limit else ""
        tone = alarm_colour if 0 < limit < points else caution_colour if mixed else muted_colour
        self.total.say(
            f"{counted(len(chosen), 'ship')}, {points:,} points{against}." + (f" {MIXED_EDITIONS}" if mixed else ""),
            tone,
        )
        self.changed.emit()

    def _row(self, place: int) -> Row:
        snapshot, entry = self._desk.snapshot, self._entries[place]
        stored, ship = self._design(entry), snapshot.ships.get(entry.ship_id or 0)
        status = ship and ship_status(snapshot, ship, snapshot.week)
        aboard = (
            entry.grade.counted(entry.marines),
            counted(entry.shuttles, "shuttle") if entry.shuttles else "",
            f"{entry.loot} loot" if entry.loot else "",
        )
        return (
            Cell(
                ship.name if ship else stored.name,
                "\n".join(status.faults) if status else "",
                _about(status) if status else "A new ship",
                ticked=place in self._ticked,
            ),
            "free" if entry.free else f"{stored.bill.points:,}",
            Cell(", ".join(filter(None, aboard)), note="Reinforcement" if entry.reinforcement else ""),
        )


def _about(status: ShipStatus) -> str:
    state = "" if status.state is State.ACTIVE else f"in {status.state.label.lower()}"
    return " · ".join(filter(None, (status.design, state, status.location and f"at {status.location}", status.trouble)))


class SetupDialog(Dialog):
    def __init__(self, desk: Desk, parent: QWidget) -> None:
        self._desk = desk
        self.title = QLineEdit("Game night", maxLength=MOST_NAME_LETTERS)
        self.title.setAccessibleName("Title")
        self.cloaked, self.prizes_work = (
            QCheckBox("Reinforcements are &cloaked"),
            QCheckBox("Captured ships can be &used"),
        )
        self.escape_ly = spin_box("Jump needed to escape", 0, 99, 0, " LY")
        self.escape_ly.setSpecialValueText("any length")
        self.attacker, self.defender = ForceEditor(desk, Team.ATTACKER), ForceEditor(desk, Team.DEFENDER)
        terms = row((self.title, 1), self.cloaked, self.prizes_work, label("Escape jump"), self.escape_ly, spacing=10)
        super().__init__(
            parent, holder(column(terms, (row(self.attacker, self.defender, spacing=16), 1), spacing=10)), "Start"
        )
        self.setWindowTitle("Set Up a Game")
        self.resize(1040, min(parent.window().height() - 40, 760))
        # The warning comes and goes as ships are ticked, and must not shift the fields from under the pointer.
        policy = self.notice.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.notice.setSizePolicy(policy)
        for force in (self.attacker, self.defender):
            force.changed.connect(self._check_places)
        self._check_places()

    def _check_places(self) -> None:
        """Only a warning, as a referee may not keep every ship's place."""
        ships = self._desk.snapshot.ships
        entries = (entry for editor in (self.attacker, self.defender) for entry in editor.force().entries)
        places = {
            each.casefold(): each for entry in entries if entry.ship_id and (each := ships[entry.ship_id].location)
        }
        apart = f"These ships are not all in one place: they are at {first_few(list(places.values()))}."
        self.notice.say(apart if len(places) > 1 else "", caution_colour)

    def submit(self) -> None:
        terms = Terms(self.title.text(), self.cloaked.isChecked(), self.prizes_work.isChecked(), self.escape_ly.value())
        self._desk.apply(start_game, terms, (self.attacker.force(), self.defender.force()))
