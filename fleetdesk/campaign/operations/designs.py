"""Adding, changing and removing designs."""

import re
from collections.abc import Sequence
from itertools import count
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from fleetdesk.campaign.edit import Edit
from fleetdesk.campaign.operations.ships import corrected
from fleetdesk.campaign.snapshot import Snapshot, StoredDesign
from fleetdesk.rules.errors import UserError
from fleetdesk.rules.figures import counted
from fleetdesk.rules.names import Names, checked_name, with_suffix
from fleetdesk.rules.ships.design import Design, check_limits
from fleetdesk.rules.ships.pricing import price


def add_design(edit: Edit, design: Design) -> int:
    """Add a design under its own name, or that name with a number."""
    name = _names(edit.snapshot).claim_like(checked_name(design.name, "design"))
    stored = _stored(edit, edit.new_id(StoredDesign), replace(design, name=name))
    edit.save_designs([stored])
    edit.label = f"new design {name}"
    return stored.id


def add_variant(edit: Edit, design_id: int) -> int:
    design = edit.snapshot.design(design_id).design
    return add_design(edit, replace(design, name=with_suffix(design.name, "variant")))


def successor_name(snapshot: Snapshot, design_id: int) -> str | None:
    """The name that an edit to this design would be saved under; None if it can be changed in place."""
    stored = snapshot.design(design_id)
    if snapshot.hulls_by_design.get(design_id):
        names, stem = _names(snapshot), re.sub(r" Mk \d+$", "", stored.name)
        return next(name for mark in count(2) if (name := with_suffix(stem, f"Mk {mark}")) not in names)
    if stored.stock:
        return _names(snapshot).claim_like(with_suffix(stored.name, "variant"))
    return None


def edit_design(edit: Edit, design_id: int, design: Design) -> int:
    """Save a changed design. Stock and designs in service stay as they are, so this may return a new id."""
    snapshot = edit.snapshot
    old = snapshot.design(design_id)
    design = replace(design, name=checked_name(design.name, "design"))
    if design == old.design:
        return design_id
    rebuilt = design.specification() != old.design.specification()
    successor = successor_name(snapshot, design_id) if rebuilt or old.stock else None
    if successor and design.name == old.name:
        design = replace(design, name=successor)
    _names(snapshot, but=None if successor else design_id).claim(design.name, "design")

    if successor:
        earlier_mark_id = design_id if rebuilt and snapshot.hulls_by_design.get(design_id) else None
        stored = replace(_stored(edit, edit.new_id(StoredDesign), design), earlier_mark_id=earlier_mark_id)
    else:
        stored = replace(_stored(edit, design_id, design), earlier_mark_id=old.earlier_mark_id)
    edit.save_designs([stored])
    if successor and not rebuilt:  # Stock keeps its name, so the ships move to a copy that has the new one.
        edit.save_ships(
            [
                corrected(edit.snapshot, ship, design_id, stored)
                for ship in snapshot.ships.values()
                if design_id in ship.design_ids
            ]
        )
    edit.label = f"{'new design' if successor else 'change to'} {design.name}"
    return stored.id


def remove_design(edit: Edit, design_id: int) -> None:
    snapshot = edit.snapshot
    stored = snapshot.design(design_id)
    if stored.stock:
        raise UserError(f"{stored.name} is a stock design, which every campaign keeps.")
    if hulls := snapshot.hulls_by_design.get(design_id):
        raise UserError(f"{stored.name} is on the record of {counted(hulls, 'ship')}, so it must stay.")
    later_marks = [each for each in snapshot.designs.values() if each.earlier_mark_id == design_id]
    edit.save_designs(replace(each, earlier_mark_id=stored.earlier_mark_id) for each in later_marks)
    edit.remove_designs([design_id])
    edit.label = f"deleting {stored.name}"


class Arrival(Struct, frozen=True):
    """What importing does with one design."""

    design: Design  # Under the name that it has in the campaign.
    given_name: str
    outcome: Literal["added", "renamed", "already here"]

    @property
    def description(self) -> str:
        if self.design.name == self.given_name:
            return self.outcome
        if self.outcome == "renamed":
            return f"added as {self.design.name}, as another design has its name"
        return f"already here as {self.design.name}"


def plan_import(snapshot: Snapshot, designs: Sequence[Design]) -> list[Arrival]:
    """Nothing is overwritten: a different design under a name in use gets a number."""
    names = _names(snapshot)
    known: dict[Design, list[str]] = {}
    for stored in snapshot.designs.values():
        known.setdefault(_comparable(stored.design, snapshot), []).append(stored.name)
    made_here = {stored.name for stored in snapshot.designs.values() if not stored.design.source}
    arrivals = []
    for design in designs:
        given = checked_name(design.name, "design")
        twins = known.setdefault(_comparable(design, snapshot), [])
        # A twin with a number after the name is this design, renamed by an earlier import.
        same = re.compile(re.escape(given) + (r"( \d+)?" if given in names else ""), re.IGNORECASE)
        # The web builder names ships, not designs, so one of ours comes back from it under a hull's name.
        ours = filter(made_here.__contains__, twins if design.source else ())
        if twin := next(filter(same.fullmatch, twins), None) or next(ours, None):
            arrivals.append(Arrival(replace(design, name=twin), given, "already here"))
            continue
        twins.append(name := names.claim_like(given))
        design = replace(design, name=name).with_range(design.jump_range_ly, snapshot.rules)
        arrivals.append(Arrival(design, given, "added" if name == given else "renamed"))
    return arrivals


def import_designs(edit: Edit, designs: Sequence[Design], *, stock: bool = False) -> list[Arrival]:
    arrivals = plan_import(edit.snapshot, designs)
    new = [arrival.design for arrival in arrivals if arrival.outcome != "already here"]
    edit.save_designs([replace(_stored(edit, edit.new_id(StoredDesign), each), stock=stock) for each in new])
    edit.label = f"importing {counted(len(new), 'design')}"
    return arrivals


def _comparable(design: Design, snapshot: Snapshot) -> Design:
    return design.with_range(design.jump_range_ly, snapshot.rules).specification()


def _names(snapshot: Snapshot, but: int | None = None) -> Names:
    return Names(stored.name for stored in snapshot.designs.values() if stored.id != but)


def _stored(edit: Edit, design_id: int, design: Design) -> StoredDesign:
    check_limits(design)
    return StoredDesign(design, price(design, edit.snapshot.rules), design_id)
