"""Everything that happens to a ship as the weeks pass, or at once when its plans change."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from msgspec.structs import replace

from fleetdesk.rules.dice import Die, Scorer
from fleetdesk.rules.dockyard import missed, recall, repair
from fleetdesk.rules.dockyard.absence import Absence
from fleetdesk.rules.dockyard.calendar import Calendar
from fleetdesk.rules.dockyard.checks import Check, roll_check
from fleetdesk.rules.dockyard.news import News, Topic
from fleetdesk.rules.dockyard.service import fitted_to
from fleetdesk.rules.dockyard.states import State
from fleetdesk.rules.figures import counted
from fleetdesk.rules.routes.under_way import Traffic
from fleetdesk.rules.ship import DatedDesign, Ship
from fleetdesk.rules.ships.bill import PricedDesign
from fleetdesk.rules.weeks import week_text

TRAINING_WEEKS = 4
_SERVICE = "Service"


class Clock:
    def __init__(self, calendar: Calendar, designs: Mapping[int, PricedDesign], scorer: Scorer) -> None:
        self.calendar = calendar
        self.news: list[News] = []
        self._designs, self._scorer = designs, scorer

    def advance(
        self, ships: Iterable[Ship], last_week: int, traffic: Traffic, *, stop_after_dice: bool = False
    ) -> dict[int, Ship]:
        """Move `calendar` on, looking at each ship only in the weeks when something can happen to it."""
        fleet = {ship.id: ship for ship in ships}
        agenda: dict[int, set[int]] = defaultdict(set)
        for ship in fleet.values():
            agenda[self._next_busy_week(ship)].add(ship.id)
        for week in range(self.calendar.now + 1, last_week + 1):
            agenda[week] |= traffic.jump(fleet, self.calendar)
            if traffic.halts:
                break
            self.calendar = replace(self.calendar, now=week)
            self._scorer.week = week
            for ship_id in sorted(agenda.pop(week)):
                fleet[ship_id] = self._begin_week(fleet[ship_id])
                agenda[self._next_busy_week(fleet[ship_id])].add(ship_id)
            if stop_after_dice and self._scorer.throws:
                break
        return fleet

    def recall(self, ship: Ship) -> Ship:
        before, absence = ship.absence_at(self.calendar.now), recall.recalled(ship, self.calendar)
        if absence is None or absence == before:
            return ship
        assert absence.recalled_from
        result, dice = (
            f"Recalled from {absence.recalled_from.label.lower()}, to be back in {week_text(absence.end)}",
            "",
        )
        if absence.recalled_from is State.LEAVE:
            [days] = self._scorer.throw(ship, "Recall", [Die("Crew on leave", "days to return")])
            absence = replace(absence, return_day=days)
            result, dice = f"Recalled from leave: aboard in {counted(days, 'day')}, and active next week", str(days)
        self._scorer.note(ship, "Recall", result, dice)
        return self.settle(ship.with_changed(absence), ship)

    def settle(self, ship: Ship, as_it_was: Ship) -> Ship:
        """Bring on whatever a change of plans has made due this very week."""
        now = self.calendar.now
        if was_on := as_it_was.absence_at(now):
            for absence in ship.absences:
                if absence.id == was_on.id and absence.end == now:
                    ship = self._finish_periods(ship, absence) if absence.yard_end == now > absence.start else ship
                    ship = self._return_from(ship, absence)
        return self._note_missed_visits(ship)

    def _next_busy_week(self, ship: Ship) -> int:
        now, end = self.calendar.now, ship.service_end
        return min([week for week in self._busy_weeks(ship) if now < week <= end], default=now)

    def _busy_weeks(self, ship: Ship) -> Iterator[int]:
        now = self.calendar.now
        yield from (ship.commissioned, ship.service_end)
        seen_next = False
        for absence in ship.absences:
            if absence.touched or absence.start != absence.due or absence.missed is not None:
                yield from self._missed_weeks(absence)
            if not seen_next and absence.end > now and absence.happens:
                seen_next = absence.start > now
                yield from (absence.start, absence.yard_end, absence.end, _training_start(absence) + TRAINING_WEEKS)
                if absence.kind is State.REPAIR and absence.start <= now:
                    yield now + 1

    def _missed_weeks(self, absence: Absence) -> Iterator[int]:
        now = self.calendar.now
        if (week := missed.missed_from(absence, self.calendar)) is not None:
            unnoticed = absence.missed is None
            yield (
                max(week, now + 1)
                if unnoticed
                else missed.next_check_week(absence.kind, week, now, self.calendar.rules)
            )

    def _begin_week(self, ship: Ship) -> Ship:
        now = self.calendar.now
        if now == ship.commissioned:
            self._report(ship, Topic.COMMISSIONED, "Commissioned")
        if now == ship.service_end:
            if ship.fate is None:
                self._report(ship, Topic.RETIRED, f"Left service after {counted(ship.service_years, 'year')}")
            return ship
        if last_week := ship.absence_at(now - 1):
            assert last_week.id is not None
            ship = self._finish_periods(ship, last_week)
            if (absence := ship.absence(last_week.id)).end == now:
                ship = self._return_from(ship, absence)
        if (absence_now := ship.absence_at(now)) and absence_now.start == now:
            self._report(
                ship, Topic.AWAY, f"Began {absence_now.kind.label.lower()}, until {week_text(absence_now.end - 1)}"
            )
        for absence in ship.absences:
            if absence.missed is None or absence.made_good:
                continue
            if missed.next_check_week(absence.kind, absence.missed, now - 1, self.calendar.rules) == now:
                ship = self._roll_for_missed(ship, absence, [Check.MAINTENANCE])
        return self._note_missed_visits(ship)

    def _finish_periods(self, ship: Ship, absence: Absence) -> Ship:
        """What last week's work in this absence has done."""
        now = self.calendar.now
        if absence.kind is State.REPAIR and now <= absence.yard_end and repair.needs_repair(ship):
            ship = repair.roll_week(ship, self._design(ship), absence.repair_first, self._scorer)
            if not repair.needs_repair(ship):
                self._report(ship, Topic.MENDED, "Fully repaired")
                ship = ship.with_changed(absence.ended_at(now))
        elif absence.yard_end == now and absence.has_full_yard:
            if repair.needs_repair(ship):
                self._report(ship, Topic.MENDED, f"Mended by its {absence.kind.label.lower()}")
                ship = repair.mended(ship)
            ship = missed.made_good(self._converted(ship, absence), absence)
        done_training = absence.lengths[2] >= TRAINING_WEEKS and _training_start(absence) + TRAINING_WEEKS == now
        if done_training and (drilled := repair.trained(ship)).faults != ship.faults:
            self._report(ship, Topic.MENDED, "Training has restored the crew")
            return drilled
        return ship

    def _converted(self, ship: Ship, absence: Absence) -> Ship:
        if absence.convert_to is None:
            return ship
        old, new = self._designs[ship.designs[-1].design_id], self._designs[absence.convert_to]
        self._report(ship, Topic.CONVERTED, f"Converted from {old.name} to {new.name}")
        ship = replace(ship, designs=(*ship.designs, DatedDesign(self.calendar.now, absence.convert_to)))
        if ship.fuel_fp is None and new.bill.fuel.capacity_fp > old.bill.fuel.capacity_fp:
            ship = replace(ship, fuel_fp=old.bill.fuel.capacity_fp)  # Larger tanks do not come filled.
        return fitted_to(ship.with_changed(replace(absence, convert_to=None)), new)

    def _return_from(self, ship: Ship, absence: Absence) -> Ship:
        if ship.absence_at(self.calendar.now) is None:
            self._report(ship, Topic.BACK, f"Back from {(absence.recalled_from or absence.kind).label.lower()}")
        cause = "on recall" if absence.recalled_from else "for a visit cut short"
        return self._roll(ship, recall.checks_on_return(absence), cause)

    def _note_missed_visits(self, ship: Ship) -> Ship:
        for absence in ship.absences:
            if absence.touched or absence.start != absence.due:
                week = missed.missed_from(absence, self.calendar)
                if absence.missed is None and week is not None and week <= self.calendar.now:
                    self._report(ship, Topic.MISSED, f"Missed its {absence.kind.label.lower()}")
                    ship = ship.with_changed(replace(absence, missed=week))
                    ship = self._roll_for_missed(
                        ship, absence, missed.checks_at_once(absence.kind, self.calendar.rules)
                    )
        return ship

    def _roll_for_missed(self, ship: Ship, absence: Absence, checks: list[Check]) -> Ship:
        if missed.is_on_visit(ship, self.calendar.now):
            return ship
        return self._roll(ship, checks, f"for year {absence.service_year}’s missed {absence.kind.label.lower()}")

    def _roll(self, ship: Ship, checks: list[Check], cause: str) -> Ship:
        faults = ship.faults
        for check in checks:
            ship = roll_check(check, cause, ship, self._design(ship), self.calendar.rules, self._scorer)
        if ship.faults != faults:
            self.news.append(News(Topic.FAULTS, ship.id))
        return ship

    def _design(self, ship: Ship) -> PricedDesign:
        return self._designs[ship.design_at(self.calendar.now)]

    def _report(self, ship: Ship, topic: Topic, result: str) -> None:
        self.news.append(News(topic, ship.id))
        self._scorer.note(ship, _SERVICE, result)


def _training_start(absence: Absence) -> int:
    return absence.yard_end + absence.lengths[1]
