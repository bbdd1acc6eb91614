"""The construction rules for fuel, which both editions share."""

from collections.abc import Iterator

from fleetdesk.rules.house import HouseRules
from fleetdesk.rules.ships.design import Design


def problems(design: Design, rules: HouseRules) -> Iterator[str]:
    range_ly, standard = design.range_ly(rules), rules.standard_range_ly
    if range_ly and not standard <= range_ly <= 2 * standard:
        yield f"An FTL drive’s range must be from {standard} to {2 * standard} LY."


def advice(design: Design) -> Iterator[str]:
    if design.count_of("refinery") > (design.hull == "merchant"):
        yield "One refinery is enough, and every warship has one free."
    if design.hull == "merchant" and design.count_of("fuel-shuttle") and not design.count_of("refinery"):
        yield "Without a refinery, this ship cannot use the slush that its shuttles bring."
