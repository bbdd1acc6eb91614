"""The Designer: a design's fields on the left, and what they add up to beside them."""

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSizePolicy

from fleetdesk.campaign.operations import designs, ships
from fleetdesk.campaign.snapshot import Change, StoredDesign
from fleetdesk.gui.designer.breakdown import BreakdownChart, BreakdownTable
from fleetdesk.gui.designer.catalogue import Catalogue
from fleetdesk.gui.designer.draft import Draft
from fleetdesk.gui.designer.fittings import FittingList
from fleetdesk.gui.designer.hull_form import HullForm
from fleetdesk.gui.desk import Desk, Panel
from fleetdesk.gui.dialogs.add_ships import AddShipsDialog
from fleetdesk.gui.text import menu_text
from fleetdesk.gui.theme import alarm_colour, caution_colour, good_colour
from fleetdesk.gui.widgets.controls import action, button, column, holder, row
from fleetdesk.gui.widgets.diagram_view import DiagramView
from fleetdesk.gui.widgets.notice import Notice
from fleetdesk.gui.widgets.picker import Option, Picker
from fleetdesk.gui.widgets.readings import Readings
from fleetdesk.gui.widgets.table import Cell
from fleetdesk.rules.errors import UserError
from fleetdesk.rules.figures import Reading, counted
from fleetdesk.rules.fuel import fuel_readings
from fleetdesk.rules.names import Names, tidy
from fleetdesk.rules.ships.bill import Bill, PricedDesign
from fleetdesk.rules.ships.design import Design, Fitting
from fleetdesk.rules.ships.ft2 import price
from fleetdesk.rules.ships.price_list import add_fitting
from fleetdesk.sheets.diagram import Diagram

BLANK = Design("New design", mass=20, thrust=4)
_MOST_REMARKS = 5


class DesignerPanel(Panel):
    export_wanted = Signal(object)  # The design to write.

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.draft = Draft(desk, self)
        self._shown_name = ""
        self._shown_keys: list[int] = []
        columns = {"Design": None, "Class": "Supership", ">Mass": "000", ">Points": "0,000", ">Ships": "000"}
        self.library = Picker("Find a design", columns, self._library_options)
        self.new_action = action(self, "New", lambda: self._start(BLANK), icon_name="add")
        self.variant_action = action(self, "Make variant", self._make_variant, icon_name="copy")
        self.delete_action = action(self, "Delete", self._delete, icon_name="delete")
        self.export_action = action(self, "Export…", lambda: self.export_wanted.emit(self.draft.design))
        self.build_action = action(self, "Add ships of this design…", self._add_ships)
        self.correct_action = action(self, "Correct", self._correct_ships)
        self.correct_button = button(self.correct_action)
        self.standing = Notice(keeps_place=True)
        self.notice = Notice()
        self.hull = HullForm()
        self.catalogue = Catalogue(self.draft.design)
        self.fittings = FittingList()
        self.totals = Readings(columns=3, scale=1.5)
        self.chart = BreakdownChart()
        self.table = BreakdownTable()
        self.remarks = Notice()
        self.diagram = DiagramView()
        self.fuel = Readings(columns=3)
        self._lay_out()

        self.library.picked.connect(self.draft.open)
        self.draft.changed.connect(self._show_draft)
        self.draft.refused.connect(self.notice.complain)
        self.hull.typed.connect(lambda: self._hull_changed(complete=False))
        self.hull.chosen.connect(lambda: self._hull_changed(complete=True))
        self.hull.name.textEdited.connect(self._name_typed)
        self.hull.name.editingFinished.connect(self._name_finished)
        self.catalogue.chosen.connect(self._add_fitting)
        self.fittings.edited.connect(self._fitting_changed)
        self.fittings.removed.connect(
            lambda key: self.draft.change(self.draft.design.without_fitting(key), complete=True)
        )

    def refresh(self, change: Change) -> None:
        if change.everything or change.designs or change.ships:
            self._show_draft()

    def refresh_selection(self) -> None:
        if len(self.desk.selection) == 1:
            snapshot = self.desk.snapshot
            self.draft.open(snapshot.design_of(snapshot.ships[self.desk.selection[0]]).id)
        else:
            self._show_draft()

    def _lay_out(self) -> None:
        tools = (self.new_action, self.variant_action, self.delete_action, self.export_action)
        self.standing.setMinimumHeight(self.correct_button.sizeHint().height())
        parts = (
            column(self.hull, self.notice, self.catalogue, (self.fittings, 1)),
            column(self.totals, self.chart, (self.table, 1), self.remarks),
            column((self.diagram, 1), self.fuel),
        )
        columns = [holder(part) for part in parts]
        for each in columns:
            # Equal columns, whatever is in them, so that nothing shifts under the pointer as the design changes.
            each.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            each.setMinimumWidth(260)
        self.setLayout(
            column(
                row((self.library, 1), *map(button, tools), button(self.build_action)),
                row((self.standing, 1), self.correct_button),
                (row(*((each, 1) for each in columns), spacing=10), 1),
                margin=8,
            )
        )

    def _show_draft(self) -> None:
        stored, design, rules = self.draft.stored, self.draft.design, self.desk.snapshot.rules
        bill = stored.bill if design is stored.design else price(design, rules)
        if design.name != self._shown_name:
            self._shown_name = design.name
            if tidy(self.hull.name.text()) != design.name:
                self.hull.name.setText(design.name)
        self.notice.say("")
        self.hull.show_design(design, rules)
        self.catalogue.design = design
        self.fittings.show_design(design)
        if (keys := [id(line) for line in self.fittings.rows.values()]) != self._shown_keys:
            self._shown_keys = keys
            self.fittings.chain_focus(list(self.catalogue.shelves.values())[-1])
        self.totals.show_readings(_totals(design, bill), ("Room left",) if bill.room_left < 0 else ())
        self.chart.show_bill(design, bill)
        self.table.show_bill(bill)
        self.fuel.show_readings(fuel_readings(bill.fuel, rules))
        self.diagram.show_diagram(Diagram(PricedDesign(design, bill)))
        self._show_remarks(bill)
        self._show_standing(stored)

    def _show_remarks(self, bill: Bill) -> None:
        remarks = [f"• {remark}" for remark in (*bill.problems, *bill.advice)]
        self.remarks.setToolTip("\n".join(remarks) if len(remarks) > _MOST_REMARKS else "")
        if len(remarks) > _MOST_REMARKS:
            remarks[_MOST_REMARKS - 1 :] = [f"Point here for {len(remarks) - _MOST_REMARKS + 1} more."]
        tone = alarm_colour if bill.problems else caution_colour if remarks else good_colour
        self.remarks.say("\n".join(remarks) or "No rules broken.", tone)

    def _show_standing(self, stored: StoredDesign) -> None:
        snapshot = self.desk.snapshot
        successor = designs.successor_name(snapshot, stored.id)
        earlier = snapshot.designs.get(stored.earlier_mark_id or 0)
        outdated = snapshot.hulls_by_design.get(earlier.id, 0) if earlier else 0
        if hulls := snapshot.hulls_by_design.get(stored.id):
            self.standing.say(f"In service with {counted(hulls, 'ship')}, so a change here starts {successor}.")
        elif stored.stock:
            self.standing.say(f"A stock design, so a change here starts {successor}.")
        elif earlier:
            self.standing.say(f"A new mark. Ships built as {earlier.name} are unchanged.")
        else:
            self.standing.say("Your own design, with no ships yet. Changes are saved as you make them.")
        self.correct_button.setVisible(outdated > 0)
        self.correct_action.setText(menu_text(f"Correct {counted(outdated, 'earlier ship')} to this mark"))
        self.correct_action.setToolTip("For a mistake in the earlier mark: its ships take this design at once.")
        self.delete_action.setEnabled(not stored.stock and not hulls)

    def _library_options(self) -> list[Option]:
        snapshot = self.desk.snapshot
        options = []
        for stored in sorted(snapshot.designs.values(), key=lambda each: (each.stock, each.name.casefold())):
            bill, hulls = stored.bill, snapshot.hulls_by_design.get(stored.id)
            name = Cell(stored.name, "\n".join(bill.problems), bold=not stored.stock, alarm=bool(bill.problems))
            cells = (
                name,
                bill.ship_class,
                f"{stored.design.mass:,}",
                f"{bill.points:,}",
                f"{hulls:,}" if hulls else "",
            )
            fitted = " ".join(fitting.type for fitting in stored.design.fittings)
            options.append(Option(stored.id, stored.name, f"{bill.ship_class} {fitted}", cells))
        return options

    def _hull_changed(self, *, complete: bool) -> None:
        self.draft.change(self.hull.applied_to(self.draft.design, self.desk.snapshot.rules), complete=complete)

    def _name_typed(self, text: str) -> None:
        stored, trouble = self.draft.stored, ""
        try:
            name = Names(each.name for each in self.desk.snapshot.designs.values() if each is not stored).claim(
                text, "design"
            )
        except UserError as error:
            name, trouble = stored.name, str(error)
        self._shown_name = name  # The field keeps what is being typed.
        self.draft.change(replace(self.draft.design, name=name), complete=False)
        self.notice.complain(trouble)

    def _name_finished(self) -> None:
        trouble = self.notice.text()
        self.draft.save()
        self.hull.name.setText(self.draft.design.name)
        if trouble:
            self.notice.complain(trouble)

    def _add_fitting(self, fitting_type: str, variant: str | None) -> None:
        design, key = add_fitting(self.draft.design, fitting_type, variant)
        self.draft.change(design, complete=True)
        if key in self.fittings.rows:
            self.fittings.reveal(key)

    def _fitting_changed(self, fitting: Fitting, complete: bool) -> None:
        self.draft.change(self.draft.design.with_fitting(fitting), complete=complete)

    def _start(self, design: Design) -> None:
        with self.notice.catching():
            self._name_it(self.desk.apply(designs.add_design, design))

    def _make_variant(self) -> None:
        self.draft.save()
        with self.notice.catching():
            self._name_it(self.desk.apply(designs.add_variant, self.draft.stored.id))

    def _name_it(self, design_id: int) -> None:
        self.draft.open(design_id)
        self.hull.name.setFocus()
        self.hull.name.selectAll()

    def _delete(self) -> None:
        self.draft.save()
        with self.notice.catching():
            self.desk.apply(designs.remove_design, self.draft.stored.id)

    def _correct_ships(self) -> None:
        self.draft.save()
        with self.notice.catching():
            self.desk.apply(ships.correct_ships, self.draft.stored.id)

    def _add_ships(self) -> None:
        self.draft.save()
        AddShipsDialog(self.desk, self, self.draft.stored.id).open()


def _totals(design: Design, bill: Bill) -> tuple[Reading, ...]:
    class_working = (
        f"Mass {design.mass:,} gives {counted(bill.hull_boxes, 'hull box', 'hull boxes')}"
        f" and {counted(bill.free_fire_controls, 'free fire control')}."
    )
    return (
        Reading("Points", f"{bill.points:,}", "The sum of the table below. Point at a line for its working."),
        Reading("Room left", f"{bill.room_left:,}", f"{bill.room:,} mass of room − {bill.mass_used:,} of fittings"),
        Reading("Class", bill.ship_class, class_working),
    )
