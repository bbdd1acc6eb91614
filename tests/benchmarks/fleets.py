"""Campaigns of any size, generated afresh from a seed."""

from fractions import Fraction
from random import Random

from fleetdesk.campaign.founding import new_campaign
from fleetdesk.campaign.operations.ships import NewShip, add_ships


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
            fuel_fp=design.bill.fuel.capacity_fp * Fraction(random.randrange(10), 10) if number % 3 == 0 else None,
        )
        for number, design in enumerate(designs)
    ]
    campaign.apply(add_ships, fleet)
    campaign.close()
    return path
