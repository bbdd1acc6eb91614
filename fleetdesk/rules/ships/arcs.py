"""Arcs of fire: any of four in the second edition, and an unbroken fan of up to six in Continuum."""

from collections.abc import Collection, Sequence

# Left to right as a player reads them, with aft last.
QUADRANTS = ("P", "F", "S", "A")
SEXTANTS = ("F", "FS", "AS", "A", "AP", "FP")
BEARINGS = {"F": 0, "FS": 60, "S": 90, "AS": 120, "A": 180, "AP": 240, "P": 270, "FP": 300}
ARC_NAMES = {
    "P": "port",
    "F": "fore",
    "S": "starboard",
    "A": "aft",
    "FS": "fore starboard",
    "AS": "aft starboard",
    "AP": "aft port",
    "FP": "fore port",
}


def in_quadrant_order(arcs: Collection[str]) -> tuple[str, ...]:
    return tuple(arc for arc in QUADRANTS if arc in arcs)


def turned(arc: str, steps: int) -> str:
    return SEXTANTS[(SEXTANTS.index(arc) + steps) % len(SEXTANTS)]


def fan(left: str, width: int) -> tuple[str, ...]:
    """Clockwise from `left`."""
    return tuple(turned(left, step) for step in range(width))


def fan_about(middle: str, width: int) -> tuple[str, ...]:
    return fan(turned(middle, -((width - 1) // 2)), width)


def middle_of(arcs: Sequence[str]) -> str:
    return arcs[(len(arcs) - 1) // 2] if 0 < len(arcs) < len(SEXTANTS) else "F"


def as_fan(arcs: Sequence[str]) -> tuple[str, ...] | None:
    """The same arcs in clockwise order; None if they have a gap."""
    return next((each for left in arcs if set(each := fan(left, len(set(arcs)))) == set(arcs)), None)


def clicked(arcs: tuple[str, ...], arc: str, widths: Sequence[int]) -> tuple[str, ...]:
    """The fan after a click on `arc`. It gains or loses that arc if it may, and otherwise turns or changes width."""
    changed = [each for each in arcs if each != arc] if arc in arcs else [*arcs, arc]
    if len(changed) in widths and (joined := as_fan(changed)):
        return joined
    if arc not in arcs and len(arcs) in widths:
        return fan_about(arc, len(arcs))
    return fan_about(arc, next((width for width in widths if width > len(arcs)), widths[0]))
