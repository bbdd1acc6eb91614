"""A call in a system laid out turn by turn: skimming, refining, and who is on which pumps."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple

from fleetdesk.planning.progress import Progress
from fleetdesk.planning.transfer import plan_transfers
from fleetdesk.rules.alongside import Recipient, Replenishment, Tanker
from fleetdesk.rules.figures import counted, figure, first_few
from fleetdesk.rules.house import HouseRules
from fleetdesk.rules.routes.stop import Filling, Passing
from fleetdesk.rules.routes.traveller import Traveller
from fleetdesk.rules.routes.voyage import Voyage

LAYOUT_SECONDS = 0.15
_SECONDS_A_TANKER = 0.05


class Task(NamedTuple):
    first_turn: int
    last_turn: int  # Before the first, for what takes no turns.
    ships: str
    text: str
    fuel_fp: Fraction
    shares: str = ""  # What each of several ships gains.

    @property
    def turns(self) -> str:
        span = "–".join(dict.fromkeys(map(str, (self.first_turn, self.last_turn))))
        return span if self.last_turn >= self.first_turn else ""


def lay_out_calls(voyage: Voyage, rules: HouseRules, progress: Progress) -> list[list[Task]]:
    """The tasks of each call."""
    ships, calls = {ship.id: ship for ship in voyage.ships}, []
    for call in voyage.calls:
        tasks: list[Task] = []
        for step in call.steps:
            done = turns_taken(tasks)
            tasks += (
                _filling(step, ships, done)
                if isinstance(step, Filling)
                else _passing(step, ships, done, rules, progress)
            )
        done, going = turns_taken(tasks), {ship.id for ship in call.going}
        tasks += [
            Task(done + 1, done, ships[ship_id].name, "Stay here" + ("" if fuel_fp else ", with dry tanks"), fuel_fp)
            for ship_id, fuel_fp in call.leaving_fp.items()
            if ship_id not in going
        ]
        calls.append(tasks)
    return calls


def turns_taken(tasks: list[Task]) -> int:
    return max((task.last_turn for task in tasks), default=0)


def _filling(step: Filling, ships: Mapping[int, Traveller], done: int) -> Iterator[Task]:
    gains = {ships[ship_id].name: gain_fp for ship_id, gain_fp in step.gains_fp.items()}
    names, total_fp = first_few(list(gains), 3), sum(gains.values(), Fraction(0))
    shares = ", ".join(f"{name} +{figure(gain_fp)}" for name, gain_fp in gains.items()) if len(gains) > 1 else ""
    if (skim := step.skim) is None:
        yield Task(done + 1, done, names, "Fill at the depot", total_fp, shares)
        return
    how = f"Skim the {skim.source.label}"
    if skim.by_shuttle:
        how += f" by shuttle: {counted(skim.loads, 'trip')} of up to {figure(skim.load_fp)} FP"
    yield Task(done + 1, done + skim.loads * skim.trip_turns, names, how, total_fp, shares)
    yield Task(done + skim.trip_turns + 1, done + skim.turns, names, "Refine the slush", total_fp)


def _passing(
    step: Passing, ships: Mapping[int, Traveller], done: int, rules: HouseRules, progress: Progress
) -> list[Task]:
    tasks = []
    for tanker_id in dict.fromkeys(delivery.tanker_id for delivery in step.deliveries):
        own, tanker = [each for each in step.deliveries if each.tanker_id == tanker_id], ships[tanker_id]
        request = Replenishment(
            (Tanker(tanker_id, tanker.name, tanker.pumps, sum((each.fuel_fp for each in own), Fraction(0))),),
            tuple(Recipient(each.recipient_id, "", Fraction(0), each.fuel_fp) for each in own),
            rules,
        )
        for each in plan_transfers(request, Progress(min(_SECONDS_A_TANKER, progress.seconds_left))).replay.transfers:
            text = f"Take fuel from {tanker.name} on {counted(each.pumps, 'pump')}"
            tasks.append(Task(done + each.start, done + each.end, ships[each.recipient_id].name, text, each.fuel_fp))
    return sorted(tasks)
