"""Names and commissioning dates for a batch of new ships."""

from itertools import chain

import msgspec

from fleetdesk.campaign.snapshot import Snapshot
from fleetdesk.rules.dice import chance_number
from fleetdesk.rules.names import Names, checked_name, tidy, with_suffix
from fleetdesk.rules.reference import resource_bytes
from fleetdesk.rules.ships.continuum import size_class
from fleetdesk.rules.weeks import WEEKS_A_YEAR

# Steps of this size fall evenly round the year, so sister ships do not all dock together.
STAGGER_WEEKS = 19


def ship_names(snapshot: Snapshot, design_id: int, count: int, stem: str = "") -> list[str]:
    """Unused names: `stem` and its numbers if given, or else from the list that suits the class."""
    taken = Names(ship.name for ship in snapshot.ships.values())
    if tidy(stem):
        return [taken.claim_like(checked_name(stem, "ship")) for _ in range(count)]
    stored = snapshot.design(design_id)
    lists = msgspec.toml.decode(resource_bytes("ship-names.toml"), type=dict[str, list[str]])
    suited = lists.get(
        (size_class(stored.design) if stored.design.frame else stored.bill.ship_class).lower(), lists["capital"]
    )
    numbered = (with_suffix(stored.name, str(number)) for number in range(1, len(snapshot.ships) + count + 1))
    free = (name for name in chain(suited, numbered) if name not in taken)
    return [taken.claim(next(free), "ship") for _ in range(count)]


def staggered_weeks(snapshot: Snapshot, newest: int, count: int, weeks_apart: int) -> list[int]:
    """Going back from `newest`, and round again before any would be too old to serve."""
    span = max(snapshot.rules.life_plan.years * WEEKS_A_YEAR - max(snapshot.week - newest, 0), 1)
    return [newest - number * weeks_apart % span for number in range(count)]


def rolled_week(snapshot: Snapshot, ship_name: str) -> int:
    """A commissioning week anywhere in the life plan. It follows from the name, so undo buys no second try."""
    roll = chance_number(snapshot.settings.seed, "age", ship_name.casefold())
    return snapshot.week - roll % (snapshot.rules.life_plan.years * WEEKS_A_YEAR)
