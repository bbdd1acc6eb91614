"""The percentage method: a fleet's opening state, for those who keep no timelines."""

from collections.abc import Sequence
from fractions import Fraction

from msgspec.structs import replace

from fleetdesk.rules.dice import Die, Scorer
from fleetdesk.rules.dockyard.absence import Absence, main_place
from fleetdesk.rules.dockyard.calendar import Calendar
from fleetdesk.rules.dockyard.life_plan import STANDARD_LIFE_PLAN
from fleetdesk.rules.dockyard.states import YARD_STATES, State
from fleetdesk.rules.limits import MOST_SERVICE_YEARS
from fleetdesk.rules.ship import DatedDesign, Ship

RULE = "Percentage method"
LEAST_CLASS_SHARED = 20
# In the order of the d100's faces.
_PERCENTS = {
    State.REFIT: 5,
    State.MAINTENANCE: 10,
    State.MAJOR_MAINTENANCE: 5,
    State.TRIALS: 5,
    State.TRAINING: 10,
    State.LEAVE: 5,
    State.ACTIVE: 60,
}
_FACES = [state for state, percent in _PERCENTS.items() for _ in range(percent)]
_STANDS_UP_TO = 3  # With the deck stacked, on a further d6.


def face_ranges() -> dict[State, str]:
    return {state: f"{_FACES.index(state) + 1}–{_FACES.index(state) + faces}" for state, faces in _PERCENTS.items()}


def shares(*, stacked: bool) -> dict[State, Fraction]:
    kept = Fraction(_STANDS_UP_TO, 6) if stacked else 1
    away = {state: Fraction(percent, 100) * kept for state, percent in _PERCENTS.items() if state is not State.ACTIVE}
    if stacked:
        away[State.LEAVE] = Fraction(0)
    return away | {State.ACTIVE: 1 - sum(away.values(), Fraction(0))}


def share_out(ships: int, *, stacked: bool) -> list[State]:
    """By largest remainder, with ties going in table order."""
    quotas = {state: share * ships for state, share in shares(stacked=stacked).items()}
    counts = {state: int(quota) for state, quota in quotas.items()}
    for state in sorted(quotas, key=lambda state: counts[state] - quotas[state])[: ships - sum(counts.values())]:
        counts[state] += 1
    return [state for state, count in counts.items() for _ in range(count)]


def roll_state(ship: Ship, scorer: Scorer, *, stacked: bool) -> tuple[State, Sequence[int]]:
    """The state, and the faces that gave it."""
    about = f"away on 1–{_FACES.index(State.ACTIVE)}, so {_PERCENTS[State.ACTIVE]}% active"
    [face] = scorer.throw(ship, RULE, [Die("State (d100)", about, 100)])
    state = _FACES[face - 1]
    if not stacked or state in (State.ACTIVE, State.LEAVE):
        return State.ACTIVE if stacked else state, [face]
    [second] = scorer.throw(ship, RULE, [Die(state.label, f"stands on 1–{_STANDS_UP_TO}, {_STANDS_UP_TO} in 6")])
    return state if second <= _STANDS_UP_TO else State.ACTIVE, [face, second]


def opening_in(ship: Ship, state: State, calendar: Calendar) -> Ship:
    """The ship with no age and no life plan, halfway through `state`."""
    visits = () if state is State.ACTIVE else (_halfway_through(state, calendar),)
    known_from = min([calendar.now, max(ship.commissioned, ship.entered), *(visit.start for visit in visits)])
    return replace(
        ship,
        by_percentage=True,
        commissioned=known_from,
        service_years=MOST_SERVICE_YEARS,
        designs=(DatedDesign(known_from, ship.design_at(calendar.now)),),
        absences=visits,
    )


def _halfway_through(state: State, calendar: Calendar) -> Absence:
    """Trials, training and leave are taken to follow the smallest visit that has them."""
    place, kinds = main_place(state), (state,) if state in YARD_STATES else YARD_STATES
    options = (
        (kind, plan.usual_lengths(kind)) for plan in (calendar.rules.life_plan, STANDARD_LIFE_PLAN) for kind in kinds
    )
    kind, lengths = next(option for option in options if option[1][place])
    return Absence(kind, calendar.now - sum(lengths[:place]) - lengths[place] // 2, lengths, lengths)
