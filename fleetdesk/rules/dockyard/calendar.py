"""When it is, and the rules in force."""

from msgspec import Struct

from fleetdesk.rules.house import HouseRules


class Calendar(Struct, frozen=True):
    now: int
    rules: HouseRules
    at_war: bool = False

    @property
    def free_delay_weeks(self) -> int:
        """How late a visit may start without being missed."""
        return 0 if self.at_war else self.rules.slip_weeks
