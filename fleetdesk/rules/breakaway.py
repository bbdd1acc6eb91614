"""An emergency breakaway. Its dice and its odds both come from the one table of mishaps."""

from fractions import Fraction
from typing import NamedTuple

from fleetdesk.rules.dice import Die, Scorer
from fleetdesk.rules.figures import counted, figure, percent
from fleetdesk.rules.ship import Ship

MISHAP_FROM = 5
_MEAN_D6 = Fraction(7, 2)


class Mishap(NamedTuple):
    tanker_loses: bool
    recipient_loses: bool
    damages_pump: bool = False


# By the second die's face, from 1.
_MISHAPS = (*[Mishap(True, False)] * 2, *[Mishap(False, True)] * 2, Mishap(True, True), Mishap(True, True, True))
WHICH_MISHAP = "1–2 tanker loses fuel, 3–4 recipient, 5 both, 6 both and the pump"


class Outcome(NamedTuple):
    tanker_loss_fp: int
    recipient_loss_fp: int
    pumps_damaged: int


class BreakawayOdds(NamedTuple):
    pumps: int
    any_mishap: Fraction
    any_pump_damaged: Fraction
    mean_tanker_loss_fp: Fraction
    mean_recipient_loss_fp: Fraction

    @property
    def summary(self) -> str:
        return (
            f"On {counted(self.pumps, 'pump')}: {percent(self.any_mishap)} for a mishap,"
            f" {percent(self.any_pump_damaged)} for a damaged pump,"
            f" and a mean loss of {figure(self.mean_tanker_loss_fp, 2)} FP at each end."
        )


def breakaway_odds(pumps: int) -> BreakawayOdds:
    mishap = Fraction(7 - MISHAP_FROM, 6)
    tanker, recipient, damage = (mishap * sum(column) / 6 for column in zip(*_MISHAPS, strict=True))
    return BreakawayOdds(
        pumps,
        1 - (1 - mishap) ** pumps,
        1 - (1 - damage) ** pumps,
        pumps * tanker * _MEAN_D6,
        pumps * recipient * _MEAN_D6,
    )


def roll_breakaway(tanker: Ship, recipient: Ship, pumps: int, rule: str, scorer: Scorer) -> Outcome:
    about = f"a mishap on {MISHAP_FROM}–6, {7 - MISHAP_FROM} in 6"
    outcome = Outcome(0, 0, 0)
    for pump, face in enumerate(scorer.throw(recipient, rule, [Die(f"Pump {n + 1}", about) for n in range(pumps)]), 1):
        if face < MISHAP_FROM:
            scorer.note(recipient, rule, f"Pump {pump} comes away cleanly", str(face))
            continue
        [second] = scorer.throw(recipient, rule, [Die(f"Pump {pump}’s mishap", WHICH_MISHAP)])
        mishap = _MISHAPS[second - 1]
        losers = [ship for ship, loses in ((tanker, mishap.tanker_loses), (recipient, mishap.recipient_loses)) if loses]
        spills = scorer.throw(recipient, rule, [Die(ship.name, "FP lost") for ship in losers])
        losses = {ship.id: spill for ship, spill in zip(losers, spills, strict=True)}
        results = [f"{ship.name} loses {losses[ship.id]} FP" for ship in losers] + [
            "the pump is damaged"
        ] * mishap.damages_pump
        scorer.note(recipient, rule, f"Pump {pump}: {', '.join(results)}", ", ".join(map(str, (face, second, *spills))))
        outcome = Outcome(
            outcome.tanker_loss_fp + losses.get(tanker.id, 0),
            outcome.recipient_loss_fp + losses.get(recipient.id, 0),
            outcome.pumps_damaged + mishap.damages_pump,
        )
    return outcome
