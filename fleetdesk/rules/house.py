"""The figures that a campaign may change. Each field carries its own title, limits and explanation."""

from typing import Annotated

from msgspec import Meta, Struct

from fleetdesk.rules.dockyard.life_plan import STANDARD_LIFE_PLAN, LifePlan


def _rule(topic: str, title: str, about: str, unit: str = "", span: tuple[int, int] | None = None) -> Meta:
    least, most = span or (None, None)
    return Meta(ge=least, le=most, title=title, description=about, extra={"topic": topic, "unit": unit})


class HouseRules(Struct, frozen=True, forbid_unknown_fields=True):
    tank_percent: Annotated[
        int, _rule("Fuel", "Standard tank", "The share of every hull that is fuel.", "%", (5, 45))
    ] = 20
    fp_per_mass: Annotated[
        int, _rule("Fuel", "Fuel in one mass", "Fuel points held by one mass of any tank.", "FP", (1, 20))
    ] = 10
    standard_range_ly: Annotated[
        int,
        _rule(
            "Fuel",
            "Standard jump range",
            "The reach of an ordinary FTL drive; 6 is also common. Dearer drives reach up to twice as far.",
            "LY",
            (1, 50),
        ),
    ] = 10
    jumps_per_tank: Annotated[
        int,
        _rule("Fuel", "Jumps in a standard tank", "Jumps at full range before it is dry.", "", (1, 20)),
    ] = 1
    flat_burn: Annotated[
        bool,
        _rule("Fuel", "Flat burn", "Every drive burns 0.2 × mass FP a light year, whatever its range or tank."),
    ] = False
    pump_fp_per_turn: Annotated[int, _rule("Fuel", "Pump rate", "What one pump passes in a turn.", "FP", (1, 200))] = 20
    ships_alongside: Annotated[
        int, _rule("Fuel", "Ships alongside", "How many ships one tanker can serve at once.", "", (1, 8))
    ] = 4

    gas_giant_turns: Annotated[
        int, _rule("Skimming", "At a gas giant", "The time to fill with slush.", "turns", (1, 50))
    ] = 1
    ocean_turns: Annotated[int, _rule("Skimming", "At an ocean", "The time to fill with slush.", "turns", (1, 50))] = 2
    ice_turns: Annotated[int, _rule("Skimming", "At an ice cap", "The time to fill with slush.", "turns", (1, 50))] = 5
    shuttle_flight_turns: Annotated[
        int, _rule("Skimming", "A shuttle’s flight", "Each way, between its ship and the source.", "turns", (0, 50))
    ] = 2
    refining_percent: Annotated[
        int,
        _rule("Skimming", "Refining", "The share of each load of slush that becomes fuel each turn.", "%", (1, 100)),
    ] = 20
    slip_weeks: Annotated[
        int,
        _rule(
            "Dockyard",
            "Slip",
            "How far from its due week a visit may start in peacetime. Any later, it is missed.",
            "weeks",
            (0, 52),
        ),
    ] = 13
    month_weeks: Annotated[
        int, _rule("Dockyard", "A month", "The time between checks for missed maintenance.", "weeks", (1, 52))
    ] = 4
    missed_major_checks: Annotated[
        int, _rule("Dockyard", "Missed major maintenance", "The checks that it brings at once.", "checks", (1, 6))
    ] = 2
    maintenance_checks_everything: Annotated[
        bool,
        _rule(
            "Dockyard",
            "Check every system",
            "A maintenance check rolls for FTL and every weapon, fire control and screen, not a sample.",
        ),
    ] = False
    run_on_cost_percent: Annotated[
        int,
        _rule(
            "Dockyard",
            "Cost of running on",
            "Each year past the end of the life plan adds this share of a ship’s points to its running cost.",
            "%",
            (0, 100),
        ),
    ] = 5

    refit_recall_most_weeks: Annotated[
        int, _rule("Recall", "From a refit", "It takes half the weeks left in the yard, up to this.", "weeks", (1, 52))
    ] = 10
    major_recall_most_weeks: Annotated[
        int,
        _rule(
            "Recall",
            "From major maintenance",
            "It takes half the weeks left in the yard, up to this.",
            "weeks",
            (1, 52),
        ),
    ] = 6
    minor_recall_weeks: Annotated[
        int, _rule("Recall", "From maintenance or trials", "The delay, with or without a timeline.", "weeks", (0, 52))
    ] = 1
    refit_percentage_weeks: Annotated[
        int,
        _rule(
            "Recall", "From a refit, by percentage", "The fixed delay for a ship with no timeline.", "weeks", (1, 52)
        ),
    ] = 8
    major_percentage_weeks: Annotated[
        int,
        _rule(
            "Recall",
            "From major maintenance, by percentage",
            "The fixed delay for a ship with no timeline.",
            "weeks",
            (1, 52),
        ),
    ] = 4

    least_screen_mass: Annotated[
        int,
        _rule(
            "Continuum",
            "Smallest screen",
            "The Fleet Book’s minimum for each level is 3. Continuum has none: use 1.",
            "mass",
            (1, 10),
        ),
    ] = 3
    streamlining_points: Annotated[
        int,
        _rule(
            "Continuum",
            "Streamlining",
            "Points for each mass of it: 0 in Continuum’s price table, 2 in its text.",
            "",
            (0, 10),
        ),
    ] = 0
    life_plan: LifePlan = STANDARD_LIFE_PLAN
