"""The lines under a ship's diagram, for what its symbols cannot show."""

from collections.abc import Iterator, Sequence
from textwrap import wrap

from fleetdesk.rules.figures import figure
from fleetdesk.rules.ships.bill import PricedDesign
from fleetdesk.rules.ships.condition import UNTRAINED_CREW, Fault, screen_level, thrust_left, weapon_ranges
from fleetdesk.rules.ships.design import Design
from fleetdesk.rules.ships.price_list import price_list


def squadrons(design: Design, letters_a_line: int) -> Iterator[str]:
    for fitting in design.fittings:
        if fitting.type == "gunboats":
            name = price_list(design.edition)[fitting.type].name_of(fitting.options)
            yield from wrap(name.replace(",", ":", 1), letters_a_line)


def handicaps(priced: PricedDesign, faults: Sequence[Fault]) -> Iterator[str]:
    design = priced.design
    if priced.bill.problems:
        yield "Breaks the design rules"
    if 0 < (thrust := thrust_left(design, faults)) < design.thrust:
        yield f"Thrust down from {design.thrust} to {thrust}"
    if UNTRAINED_CREW in faults:
        yield "Crew untrained: ranges down by a third"
        for name, bands in weapon_ranges(design, faults).items():
            yield f"{name}: {'/'.join(map(figure, bands))} inches"
        if design.count_of("screen"):
            yield f"Screens at level {screen_level(design, faults)}"
