"""Problems for timing the planners alone."""

from fractions import Fraction
from functools import partial
from itertools import product

from msgspec.structs import replace

from fleetdesk.planning.progress import Progress
from fleetdesk.planning.route import ROUTE_SECONDS, Chart, NoRoute, RouteRequest, plan_route
from fleetdesk.planning.transfer import PROOF_SECONDS, plan_transfers
from fleetdesk.planning.yard import plan_yards
from fleetdesk.rules.alongside import Recipient, Replenishment, Tanker
from fleetdesk.rules.dockyard.calendar import Calendar
from fleetdesk.rules.dockyard.yard_plan import Goal, YardRequest
from fleetdesk.rules.game import odds
from fleetdesk.rules.house import HouseRules
from fleetdesk.rules.routes.route import Orders
from fleetdesk.rules.routes.star_map import Source, StarMap
from fleetdesk.rules.routes.traveller import fresh_traveller
from fleetdesk.rules.ship import DatedDesign
from fleetdesk.rules.ships.bill import PricedDesign
from fleetdesk.rules.ships.pricing import price
from tests.benchmarks.fleets import make_systems
from tests.support import NOW, hull, stock

_POINTS = (15, 43, 92, 190, 238, 447, 687)
_WARSHIPS = ("Destroyer", "Frigate", "Heavy Cruiser", "Light Cruiser", "Commerce Raider", "Corvette")
_TANKERS = ("Fleet Tanker", "Shuttle Tanker")
_NEEDS_FP = (12, 20, 28, 44, 52, 64, 80, 96, 140, 196)


def _transfer(random, tankers, recipients):
    request = Replenishment(
        tuple(Tanker(-number - 1, "", 4, Fraction(560 if tankers > 1 else 99_999)) for number in range(tankers)),
        tuple(Recipient(number, "", Fraction(0), Fraction(random.choice(_NEEDS_FP))) for number in range(recipients)),
        HouseRules(),
    )
    return lambda: plan_transfers(request, Progress(PROOF_SECONDS)).proven


def _yards(random, ships, goal):
    fleet = []
    for number in range(ships):
        ship = hull(NOW - random.randrange(1040))
        visits = tuple(replace(each, id=100 * number + each.id) for each in ship.absences)
        fleet.append(replace(ship, id=number, designs=(DatedDesign(0, number),), absences=visits))
    points = {ship.id: random.choice(_POINTS) for ship in fleet}
    window = (NOW + 26, NOW + 29) if goal is Goal.PEAK else (NOW + 8, NOW + 51)
    request = YardRequest(tuple(fleet), points, Calendar(NOW, HouseRules()), goal, *window, ships // 4 + 3, 13)
    return lambda: getattr(plan_yards(request, Progress(10)), "proven", True)


def _route(random, systems, ships):
    """From one side of the map to the other, so as to search the most of it."""
    star_map, rules = StarMap({each.id: each for each in make_systems(systems, random)}), HouseRules()
    names = [random.choice(_TANKERS if number % 4 == 3 else _WARSHIPS) for number in range(ships)]
    fresh = (
        fresh_traveller(number, PricedDesign(stock()[name], price(stock()[name], rules)), rules)
        for number, name in enumerate(names)
    )
    group = tuple(replace(ship, fuel_fp=ship.fuel_fp * random.randint(7, 10) / 10) for ship in fresh)
    depots = sorted(
        (each for each in star_map.systems.values() if Source.DEPOT in each.sources), key=lambda each: each.x
    )
    depots = depots or list(star_map.systems.values())
    request = RouteRequest(group, depots[len(depots) // 10].id, Orders(depots[-1 - len(depots) // 10].id), rules)

    def solve():
        plan = plan_route(Chart(star_map), request, Progress(ROUTE_SECONDS))
        return plan.certain if isinstance(plan, NoRoute) else plan.proven

    return solve


def _boarding(marines):
    odds._fights.cache_clear()
    assault = odds.Assault(marines, point_defence=6, light_beams=4, thrust=1)
    return lambda: odds.fight(odds.flight(marines, assault).landed, assault).capture <= 1


def problems(random):
    """Pairs of a title and a function that sets a fresh problem. That returns another, which solves it and says
    whether the answer is proven."""
    for tankers, recipients in ((1, 7), (1, 40), (6, 40)):
        yield f"Transfers, {tankers} giving to {recipients}", partial(_transfer, random, tankers, recipients)
    for systems, ships in product((60, 2000, 20_000), (1, 8, 40)):
        yield f"Route, {systems:,} systems, group of {ships}", partial(_route, random, systems, ships)
    for marines in (30, 200):
        yield f"Boarding odds, {marines} against {marines}", partial(_boarding, marines)
    for goal, ships in product(Goal, (40, 400, 4000)):
        yield f"Yards, {goal}, {ships:,} ships", partial(_yards, random, ships, goal)
