"""One hull and its whole history."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple, Self

from msgspec import Struct
from msgspec.structs import replace

from fleetdesk.rules.dockyard.absence import Absence, Period
from fleetdesk.rules.dockyard.states import State
from fleetdesk.rules.errors import UserError
from fleetdesk.rules.ships.bill import PricedDesign
from fleetdesk.rules.ships.condition import Fault, fault_texts
from fleetdesk.rules.weeks import WEEKS_A_YEAR


class DatedDesign(NamedTuple):
    from_week: int
    design_id: int


class Ship(Struct, frozen=True, dict=True):
    id: int
    name: str
    side_id: int
    designs: tuple[DatedDesign, ...]  # Oldest first. The first also covers any earlier week.
    commissioned: int
    service_years: int
    absences: tuple[Absence, ...] = ()  # In order of start.
    group_id: int | None = None
    location: str | None = None
    fuel_fp: Fraction | None = None  # None is full, whatever the tanks come to hold.
    fate: State | None = None
    fate_week: int | None = None
    hull_damage: int = 0
    faults: tuple[Fault, ...] = ()
    by_percentage: bool = False  # It has no age or life plan, and `commissioned` is only where its record starts.
    armour_damage: int = 0
    source: str = ""  # The web builder's JSON for this very hull, with its own ids and layout.
    entered: int = 0  # The week in which it was added to the campaign. It has cost nothing before that.

    @cached_property
    def design_dates(self) -> tuple[DatedDesign, ...]:
        """Its designs so far, then those that its booked refits will convert it to."""
        converting = (each for each in self.absences if each.convert_to and each.has_full_yard)
        planned = (DatedDesign(each.yard_end, each.convert_to or 0) for each in converting)
        return (*self.designs, *(dated for dated in planned if dated.from_week < self.service_end))

    @property
    def design_ids(self) -> set[int]:
        """Every design on its record."""
        return {dated.design_id for dated in self.designs} | {
            each.convert_to for each in self.absences if each.convert_to
        }

    def fault_texts(self, priced: PricedDesign) -> list[str]:
        return fault_texts(priced, self.faults, self.hull_damage, self.armour_damage)

    @property
    def retires(self) -> int:
        """The first week after its planned service."""
        return self.commissioned + self.service_years * WEEKS_A_YEAR

    @property
    def service_end(self) -> int:
        """The first week in which it is gone, whether by plan or by fate."""
        return self.retires if self.fate_week is None else min(self.fate_week, self.retires)

    def service_year(self, week: int) -> int:
        return 1 if self.by_percentage else (week - self.commissioned) // WEEKS_A_YEAR + 1

    def design_at(self, week: int) -> int:
        for from_week, design_id in reversed(self.design_dates):
            if from_week <= week:
                return design_id
        return self.designs[0].design_id

    def booked(self) -> list[Absence]:
        """The absences that take it out of service."""
        end = self.service_end
        return [absence for absence in self.absences if absence.start < end and absence.happens]

    def periods(self) -> Iterator[Period]:
        end = self.service_end
        for absence in self.booked():
            for period in absence.periods():
                if period.start < end:
                    yield period if period.end <= end else period._replace(end=end)

    def absence(self, absence_id: int) -> Absence:
        for absence in self.absences:
            if absence.id == absence_id:
                return absence
        raise UserError(f"{self.name} no longer has that visit.")

    def absence_at(self, week: int) -> Absence | None:
        for absence in reversed(self.absences):
            if absence.start <= week and absence.happens:
                return absence if week < absence.end and week < self.service_end else None
        return None

    def state_at(self, week: int) -> State:
        if week >= self.service_end:
            return self.fate or State.SCRAPPED
        if week < self.commissioned:
            return State.ORDERED
        absence = self.absence_at(week)
        period = absence and absence.period_at(week)
        return period.state if period else State.ACTIVE

    def next_active(self, week: int) -> int | None:
        """The first week from `week` on in which it is active, if there is one."""
        week = max(week, self.commissioned)
        while absence := self.absence_at(week):
            week = absence.end
        return week if week < self.service_end else None

    def free_until(self, week: int) -> int:
        """The start of its first absence from `week` on, or else the end of its service."""
        return next((absence.start for absence in self.booked() if absence.start >= week), self.service_end)

    def with_absences(self, absences: Iterable[Absence]) -> Self:
        return replace(self, absences=tuple(sorted(absences, key=attrgetter("start"))))

    def with_changed(self, *changed: Absence) -> Self:
        """Put each absence in place of the one with its id."""
        by_id = {absence.id: absence for absence in changed}
        return self.with_absences(by_id.get(absence.id, absence) for absence in self.absences)
