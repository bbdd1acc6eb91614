"""Taking slush from a wild source, and refining it into fuel."""

from fractions import Fraction
from math import ceil

from msgspec import Struct

from fleetdesk.rules.house import HouseRules
from fleetdesk.rules.routes.star_map import Source


class Skim(Struct, frozen=True):
    """Loads of slush that come aboard at even intervals. A ship that skims for itself takes just one."""

    source: Source
    by_shuttle: bool
    total_fp: Fraction
    load_fp: Fraction
    trip_turns: int
    refining_percent: int

    @property
    def loads(self) -> int:
        return ceil(self.total_fp / self.load_fp)

    @property
    def refining_turns(self) -> int:
        return ceil(Fraction(100, self.refining_percent))

    @property
    def turns(self) -> int:
        return self.loads * self.trip_turns + self.refining_turns

    def brought_fp(self, turn: int) -> Fraction:
        """All that has come aboard by the end of this turn."""
        return min(max(turn, 0) // self.trip_turns * self.load_fp, self.total_fp)

    def refined_fp(self, turn: int) -> Fraction:
        """A load yields its share each turn from the turn after it comes aboard."""
        shares = (min(self.refining_percent, 100 - done) for done in range(0, 100, self.refining_percent))
        return sum((self.brought_fp(turn - age) * share / 100 for age, share in enumerate(shares, 1)), Fraction(0))

    def slush_fp(self, turn: int) -> Fraction:
        return self.brought_fp(turn) - self.refined_fp(turn)


def skim(sources: Source, total_fp: Fraction, shuttle_fp: Fraction | None, rules: HouseRules) -> Skim:
    """From the quickest of `sources`, by shuttles that carry `shuttle_fp` between them or else by the ship itself."""
    turns = {Source.GAS_GIANT: rules.gas_giant_turns, Source.OCEAN: rules.ocean_turns, Source.ICE: rules.ice_turns}
    source = min((each for each in turns if each in sources), key=turns.__getitem__)
    trip_turns = turns[source] + (2 * rules.shuttle_flight_turns if shuttle_fp else 0)
    return Skim(source, bool(shuttle_fp), total_fp, shuttle_fp or total_fp, trip_turns, rules.refining_percent)
