"""One page of the fuel and recall tables, with this campaign's house rules in them."""

from fleetdesk.rules import breakaway
from fleetdesk.rules.alongside import HANDLING_TURNS
from fleetdesk.rules.dockyard import missed, repair
from fleetdesk.rules.dockyard.checks import Check, failing_faces
from fleetdesk.rules.dockyard.clock import TRAINING_WEEKS
from fleetdesk.rules.dockyard.percentage import face_ranges
from fleetdesk.rules.dockyard.recall import RECALL_CHECKS
from fleetdesk.rules.dockyard.states import YARD_STATES, State
from fleetdesk.rules.figures import counted
from fleetdesk.rules.house import HouseRules
from fleetdesk.sheets.pack.flow import Flow


def write_tables(flow: Flow, rules: HouseRules) -> None:
    _write_fuel(flow, rules)
    _write_recall(flow, rules)


def _write_fuel(flow: Flow, rules: HouseRules) -> None:
    burn = "0.2 × mass" if rules.flat_burn else f"the standard tank ÷ ({rules.jumps_per_tank} × the drive’s range)"
    flow.heading("Fuel")
    flow.table(
        {"Topic": 14, "Rule": 86},
        [
            (
                "Tanks",
                f"The standard tank is {rules.tank_percent}% of mass, at {rules.fp_per_mass} FP a mass."
                f" The standard jump is {rules.standard_range_ly} LY. A light year burns {burn}.",
            ),
            (
                "Alongside",
                f"Same course and speed, within 1″. {HANDLING_TURNS} turns go on connecting and disconnecting;"
                f" between them each pump passes {rules.pump_fp_per_turn} FP a turn."
                f" A tanker serves up to {rules.ships_alongside} ships. Screens are off,"
                " and hull damage is doubled.",
            ),
            (
                "Breakaway",
                f"Each pump in use has a mishap on {breakaway.MISHAP_FROM}+. Then roll:"
                f" {breakaway.WHICH_MISHAP}. A ship that loses fuel loses 1d6 FP.",
            ),
            (
                "Skimming",
                f"Gas giant {counted(rules.gas_giant_turns, 'turn')}, ocean {rules.ocean_turns},"
                f" ice {rules.ice_turns}. A shuttle flies {counted(rules.shuttle_flight_turns, 'turn')} each"
                " way. Landing takes thrust 4 if fully streamlined, and 6 if partly."
                f" A refinery turns {rules.refining_percent}% of each load into fuel each turn,"
                " from the turn after it comes aboard.",
            ),
        ],
    )


def _write_recall(flow: Flow, rules: HouseRules) -> None:
    minor = counted(rules.minor_recall_weeks, "week")
    delays = {
        State.REFIT: (
            f"Half the weeks left, up to {rules.refit_recall_most_weeks}",
            counted(rules.refit_percentage_weeks, "week"),
        ),
        State.MAJOR_MAINTENANCE: (
            f"Half the weeks left, up to {rules.major_recall_most_weeks}",
            counted(rules.major_percentage_weeks, "week"),
        ),
        State.MAINTENANCE: (minor, minor),
        State.TRIALS: (minor, minor),
        State.TRAINING: ("None", "None"),
        State.LEAVE: ("1d6 days", "1d6 days"),
    }
    faces = face_ranges()
    flow.heading("Recall")
    flow.table(
        {"State": 20, "d100": 9, "Delay with a timeline": 28, "By percentage": 16, "Checks, in order": 29},
        [
            (state.label, faces[state], *own, ", ".join(RECALL_CHECKS.get(state, ["none"])))
            for state, own in delays.items()
        ],
    )
    every = "FTL, and each weapon, fire control and screen level"
    sample = (
        every if rules.maintenance_checks_everything else "Each weapon of one type, one fire control, one screen level"
    )
    checks = {
        Check.REFIT: (every, "halves thrust; the next hit stops it"),
        Check.MAJOR: (every, "halves thrust; the next hit halves it again"),
        Check.MAINTENANCE: (sample, "takes 1 from thrust"),
        Check.TRAINING: (
            "The crew: weapon ranges fall by a third, and screens by 1 unless already reduced",
            "takes 1 from thrust",
        ),
    }
    flow.heading("Checks")
    flow.table(
        {"Check": 14, "A die for": 48, "Fails on": 10, "Main drive": 34},
        [
            (check.capitalize(), systems, failing_faces(check)[0], f"{failing_faces(check)[1]} {drive}")
            for check, (systems, drive) in checks.items()
        ],
    )
    flow.heading("Missed visits")
    flow.paragraph(
        f"A visit is missed if it is cancelled, or starts more than {counted(rules.slip_weeks, 'week')} late;"
        " in war, at all late."
    )
    rows = []
    for kind in YARD_STATES:
        at_once, interval = missed.checks_at_once(kind, rules), missed.next_check_week(kind, 0, 0, rules)
        then = f"A maintenance check every {counted(interval, 'week').removeprefix('1 ')}"
        rows.append((kind.label, counted(len(at_once), f"{at_once[0]} check"), then))
    flow.table({"Missed": 24, "At once": 30, "Then, until it is done": 46}, rows)
    flow.heading("Repair")
    flow.paragraph(
        f"Each week in dock: 1d6 hull boxes, and up to {repair.SYSTEMS_A_WEEK} systems,"
        f" each mended on {repair.MENDS_FROM}+."
        f" A stopped drive needs two successes. {TRAINING_WEEKS} weeks of training restore a crew."
    )
