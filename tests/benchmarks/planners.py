"""Problems for timing the planners alone."""

from fractions import Fraction
from functools import partial

from fleetdesk.planning.progress import Progress
from fleetdesk.planning.transfer import PROOF_SECONDS, plan_transfers
from fleetdesk.rules.alongside import Recipient, Replenishment, Tanker
from fleetdesk.rules.house import HouseRules

_NEEDS_FP = (12, 20, 28, 44, 52, 64, 80, 96, 140, 196)


def _transfer(random, tankers, recipients):
    request = Replenishment(
        tuple(Tanker(-number - 1, "", 4, Fraction(560 if tankers > 1 else 99_999)) for number in range(tankers)),
        tuple(Recipient(number, "", Fraction(0), Fraction(random.choice(_NEEDS_FP))) for number in range(recipients)),
        HouseRules(),
    )
    return plan_transfers(request, Progress(PROOF_SECONDS)).proven


def problems(random):
    """Pairs of a title and a function that solves a fresh problem, and says whether its answer is proven."""
    for tankers, recipients in ((1, 7), (1, 40), (6, 40)):
        yield f"Transfers, {tankers} giving to {recipients}", partial(_transfer, random, tankers, recipients)
