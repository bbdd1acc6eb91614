"""Campaigns of any size, generated afresh from a seed."""

from fractions import Fraction
from math import sqrt
from random import Random

from fleetdesk.campaign.founding import new_campaign
from fleetdesk.campaign.operations.ships import NewShip, add_ships
from fleetdesk.campaign.operations.star_map import put_on_map
from fleetdesk.rules.routes.star_map import GRAINS_A_LY, NO_SOURCE, Source, StarSystem

SYSTEMS_FOR = {40: 60, 400: 2000, 4000: 20_000}


def make_systems(count, random):
    """One to every 20 square light years, and two in five with fuel."""
    side = int(sqrt(20 * count) * 10)
    sources = random.choices([NO_SOURCE, *Source], [60, 19, 6, 6, 9], k=count)
    return [
        StarSystem(number, f"S{number}", *(random.randrange(side) * GRAINS_A_LY // 10 for _ in "xy"), sources=each)
        for number, each in enumerate(sources, 1)
    ]


def make_campaign(path, ships, seed):
    """Stock designs of any age, in groups of ten, a third of them short of fuel."""
    random, campaign = Random(seed), new_campaign(path, seed=seed)
    snapshot = campaign.snapshot
    designs = random.choices(list(snapshot.designs.values()), k=ships)
    fleet = [
        NewShip(
            f"Hull {number + 1}",
            design.id,
            1,
            # The first ship is young, so that it always has visits ahead of it to drag.
            snapshot.week - (random.randrange(1040) if number else 0),
            f"Group {number // 10 + 1}",
            f"S{number // 10 % 60 + 1}",
            fuel_fp=design.bill.fuel.capacity_fp * Fraction(random.randrange(10), 10) if number % 3 == 0 else None,
        )
        for number, design in enumerate(designs)
    ]
    campaign.apply(add_ships, fleet)
    campaign.apply(put_on_map, make_systems(SYSTEMS_FOR.get(ships, 60), random), None)
    campaign.close()
    return path
