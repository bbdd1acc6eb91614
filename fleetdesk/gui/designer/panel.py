"""The Designer: a design's fields on the left, and what they add up to beside them."""

from functools import partial
from itertools import pairwise

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from fleetdesk.campaign.operations import designs, ships
from fleetdesk.campaign.snapshot import Change, StoredDesign
from fleetdesk.gui.designer.breakdown import BreakdownChart, BreakdownTable
from fleetdesk.gui.designer.catalogue import Catalogue
from fleetdesk.gui.designer.compare import CompareDialog
from fleetdesk.gui.designer.draft import Draft
from fleetdesk.gui.designer.fittings import FittingList
from fleetdesk.gui.designer.frame_form import FrameForm
from fleetdesk.gui.designer.hull_form import HullForm
from fleetdesk.gui.desk import Desk, Panel
from fleetdesk.gui.dialogs.add_ships import AddShipsDialog
from fleetdesk.gui.text import menu_text, tooltip
from fleetdesk.gui.theme import alarm_colour, caution_colour, good_colour
from fleetdesk.gui.widgets.controls import action, button, column, drop_menu, holder, row
from fleetdesk.gui.widgets.diagram_view import DiagramView
from fleetdesk.gui.widgets.notice import Notice
from fleetdesk.gui.widgets.picker import Option, Picker
from fleetdesk.gui.widgets.readings import Readings
from fleetdesk.gui.widgets.table import Cell
from fleetdesk.rules.errors import UserError
from fleetdesk.rules.figures import Reading, counted, figure
from fleetdesk.rules.fuel import fuel_readings
from fleetdesk.rules.names import Names, tidy
from fleetdesk.rules.ships.bill import Bill, PricedDesign
from fleetdesk.rules.ships.continuum import usual_boxes
from fleetdesk.rules.ships.design import EDITION_NAMES, Design, Edition, Fitting, Frame, Options
from fleetdesk.rules.ships.pricing import add_fitting, change_fitting, price, remove_fitting
from fleetdesk.sheets.diagram import Diagram

BLANKS: dict[Edition, Design] = {
    "continuum": Design("New design", mass=50, thrust=4, frame=Frame(usual_boxes(50))),
    "ft2": Design("New design", mass=20, thrust=4),
}
_LIBRARY_COLUMNS = {
    "Design": None,
    "Class": "Assault Transport",
    "Edition": "Continuum",
    ">Mass": "000",
    ">Points": "0,000",
    ">Ships": "000",
}
_MOST_REMARKS = 5


class DesignerPanel(Panel):
    export_wanted = Signal(object)  # The design to write.

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.draft = Draft(desk, self)
        self._shown_name = ""
        self._shown_keys: list[int] = []
        self.library = Picker("Find a design", _LIBRARY_COLUMNS, self._library_options)
        self.new_menu = QMenu(self)
        for (edition, blank), shortcut in zip(BLANKS.items(), ("Ctrl+D", "Ctrl+Shift+D"), strict=True):
            self.new_menu.addAction(
                action(self, f"{EDITION_NAMES[edition]} design", partial(self._start, blank), shortcut)
            )
        self.new_button = button(
            action(self, "New", lambda: drop_menu(self.new_menu, self.new_button), icon_name="add")
        )
        self.compare_action = action(self, "Compare…", self._compare)
        self.variant_action = action(self, "Make variant", self._make_variant, icon_name="copy")
        self.delete_action = action(self, "Delete", self._delete, icon_name="delete")
        self.export_button = button(action(self, "Export", lambda: drop_menu(self.export_menu, self.export_button)))
        self.export_menu = QMenu(self)
        self.export_menu.addAction(action(self, "Design file…", lambda: self.export_wanted.emit(self.draft.design)))
        self.export_menu.addAction(action(self, "Diagram as PNG or SVG…", lambda: self.diagram.save_picture()))
        self.build_action = action(self, "Add ships…", self._add_ships)
        self.correct_action = action(self, "Correct", self._correct_ships)
        self.correct_button = button(self.correct_action)
        self.standing = Notice(keeps_place=True)
        self.notice = Notice()
        self.hull = HullForm()
        self.frame = FrameForm()
        self._catalogues: dict[Edition, Catalogue] = {}
        self._catalogue_place = column()
        self.fittings = FittingList()
        self.totals = Readings(columns=3, scale=1.5)
        self.chart = BreakdownChart()
        self.table = BreakdownTable()
        self.note, self.remarks = Notice(), Notice()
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
        self.frame.edited.connect(
            lambda frame, complete: self.draft.change(replace(self.draft.design, frame=frame), complete=complete)
        )
        self.fittings.edited.connect(self._fitting_changed)
        self.fittings.removed.connect(
            lambda key: self.draft.change(remove_fitting(self.draft.design, key), complete=True)
        )

    @property
    def catalogue(self) -> Catalogue:
        """That of the edition on the drawing board."""
        design, rules = self.draft.design, self.desk.snapshot.rules
        if design.edition not in self._catalogues:
            catalogue = self._catalogues[design.edition] = Catalogue(design, rules)
            catalogue.chosen.connect(self._add_fitting)
            self._catalogue_place.addWidget(catalogue)
            for pair in pairwise((self.frame.more, catalogue.search, *catalogue.shelves.values())):
                QWidget.setTabOrder(*pair)
        return self._catalogues[design.edition]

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
        tools = (
            self.new_button,
            button(self.variant_action),
            button(self.delete_action),
            button(self.compare_action),
            self.export_button,
        )
        self.standing.setMinimumHeight(self.correct_button.sizeHint().height())
        parts = (
            column(self.hull, self.frame, self.notice, self._catalogue_place, (self.fittings, 1)),
            column(self.totals, self.chart, (self.table, 1), self.note, self.remarks),
            column((self.diagram, 1), self.fuel),
        )
        columns = [holder(part) for part in parts]
        for each in columns:
            # Equal columns, whatever is in them, so that nothing shifts under the pointer as the design changes.
            each.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            each.setMinimumWidth(260)
        self.setLayout(
            column(
                row((self.library, 1), *tools, button(self.build_action)),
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
        self.frame.setVisible(design.frame is not None)
        if design.frame:
            self.frame.show_frame(design.frame)
        self.catalogue.design, self.catalogue.rules = design, rules
        for edition, catalogue in self._catalogues.items():
            catalogue.setVisible(edition == design.edition)
        self.note.say(bill.note)
        self.fittings.show_design(design)
        if (keys := [id(line) for line in self.fittings.rows.values()]) != self._shown_keys:
            self._shown_keys = keys
            self.fittings.chain_focus(list(self.catalogue.shelves.values())[-1])
        self.totals.show_readings(_totals(design, bill), ("Room left", "Mass left") if bill.room_left < 0 else ())
        self.chart.show_bill(design, bill)
        self.table.show_bill(bill)
        self.fuel.show_readings(fuel_readings(bill.fuel, rules))
        self.diagram.show_diagram(Diagram(PricedDesign(design, bill)))
        self._show_remarks(bill)
        self._show_standing(stored)

    def _show_remarks(self, bill: Bill) -> None:
        remarks = [f"• {remark}" for remark in (*bill.problems, *bill.advice)]
        self.remarks.setToolTip(tooltip("\n".join(remarks)) if len(remarks) > _MOST_REMARKS else "")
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
                "Continuum" if stored.design.frame else "Second",
                f"{stored.design.mass:,}",
                f"{bill.points:,}",
                f"{hulls:,}" if hulls else "",
            )
            fitted = " ".join(fitting.type for fitting in stored.design.fittings)
            options.append(
                Option(
                    stored.id, stored.name, f"{bill.ship_class} {EDITION_NAMES[stored.design.edition]} {fitted}", cells
                )
            )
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

    def _add_fitting(self, fitting_type: str, options: Options) -> None:
        design, key = add_fitting(self.draft.design, fitting_type, options)
        self.draft.change(design, complete=True)
        if key in self.fittings.rows:
            self.fittings.reveal(key)

    def _fitting_changed(self, fitting: Fitting, complete: bool) -> None:
        self.draft.change(change_fitting(self.draft.design, fitting), complete=complete)

    def _compare(self) -> None:
        self.draft.save()
        snapshot, stored = self.desk.snapshot, self.draft.stored
        others = [snapshot.design_of(snapshot.ships[each]).id for each in self.desk.selection]
        CompareDialog(
            self.desk, self, [stored.id, *others, stored.earlier_mark_id or 0], _LIBRARY_COLUMNS, self._library_options
        ).show()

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
    points = Reading("Points", f"{bill.points:,}", "The sum of the table below. Point at a line for its working.")
    left, working = figure(bill.room_left), f"{bill.room:,} − {figure(bill.mass_used)} used"
    if bill.cpv is not None:
        return (
            points,
            Reading("CPV", f"{bill.cpv:,}", "Combat points: the sum of the last column."),
            Reading("Mass left", left, working),
        )
    class_working = (
        f"Mass {design.mass:,} gives {counted(bill.hull_boxes, 'hull box', 'hull boxes')}"
        f" and {counted(bill.free_fire_controls, 'free fire control')}."
    )
    return points, Reading("Room left", left, working), Reading("Class", bill.ship_class, class_working)
