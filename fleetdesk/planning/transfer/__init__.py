"""The quickest way to pass fuel from tankers to other ships."""

from msgspec import Struct

from fleetdesk.planning.progress import Progress
from fleetdesk.planning.transfer.exact import best_for_one_tanker
from fleetdesk.planning.transfer.search import Search
from fleetdesk.rules.alongside import Replay, Replenishment, replay
from fleetdesk.rules.errors import UserError
from fleetdesk.rules.limits import MOST_RECIPIENTS

SEARCH_SECONDS = 1.0
PROOF_SECONDS = 30.0
# Enough to give the proof a ceiling, and Cancel something to keep.
_OPENING_STEPS = 300


class TransferPlan(Struct, frozen=True):
    replay: Replay
    proven: bool


def plan_transfers(request: Replenishment, progress: Progress) -> TransferPlan:
    """Proven best if only one tanker has fuel to give; otherwise the best found in `SEARCH_SECONDS`."""
    if len(request.recipients) > MOST_RECIPIENTS:
        raise UserError(f"One plan can serve at most {MOST_RECIPIENTS} ships.")
    deliveries_fp = {ship_id: fuel_fp for ship_id, fuel_fp in request.deliveries_fp().items() if fuel_fp}
    if not deliveries_fp:
        return TransferPlan(replay(request, ()), proven=True)
    tankers = [tanker for tanker in request.tankers if tanker.spare_fp]
    search = Search(tankers, deliveries_fp, request.rules)
    if len(tankers) > 1:
        return TransferPlan(replay(request, search.run(progress, SEARCH_SECONDS)), proven=False)
    opening = search.run(progress, SEARCH_SECONDS, _OPENING_STEPS)
    transfers, proven = best_for_one_tanker(tankers[0], opening, request.rules, progress)
    return TransferPlan(replay(request, transfers), proven)
