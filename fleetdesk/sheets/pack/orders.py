"""Replenishment orders: transfers turn by turn, and routes leg by leg."""

from collections.abc import Iterator

from fleetdesk.campaign.orders import Orders, RouteOrders
from fleetdesk.planning.route.stops import turns_taken
from fleetdesk.rules.alongside import Recipient, Replay, Tanker
from fleetdesk.rules.figures import counted, figure
from fleetdesk.rules.weeks import week_text
from fleetdesk.sheets.pack.flow import Flow


def write_orders(flow: Flow, orders: Orders, now: int) -> None:
    if not orders.transfers and not orders.routes:
        flow.paragraph("These ships have no saved route, and none that is short of fuel has a tanker with it.")
    for title, plan in orders.transfers.items():
        replay = plan.replay
        flow.heading(f"{title}: {counted(replay.turns, 'turn')} alongside{'' if plan.proven else ', not proven best'}")
        flow.paragraph(
            "From connecting to disconnecting: the same course and speed, within 1″, screens off, double hull damage."
        )
        flow.table({">Turn": 6, "Connect": 36, "Pump": 29, "Disconnect": 14, "Tanker after": 16}, _turns(replay))
        if short := [f"{recipient.name} by {figure(gap_fp)} FP" for recipient, gap_fp in replay.shortfalls_fp()]:
            flow.paragraph(f"Left short: {', '.join(short)}.", bold=True)
    for route in orders.routes:
        _write_route(flow, route, now)


def _turns(replay: Replay) -> Iterator[tuple[str, ...]]:
    parties: list[Tanker | Recipient] = [*replay.request.tankers, *replay.request.recipients]
    ships, several = {each.id: each for each in parties}, len(replay.request.tankers) > 1
    for turn in range(1, replay.turns + 1):
        connecting, pumping, leaving = [], [], []
        for each in replay.transfers:
            ship = ships[each.recipient_id]
            if turn == each.start:
                source = f" of {ships[each.tanker_id].name}’s" if several else ""
                connecting.append(f"{ship.name}, on {counted(each.pumps, 'pump')}{source}")
            elif turn == each.end:
                leaving.append(ship.name)
            elif turn in each.turns:
                before, after = (replay.fuel_after_fp(ship, when) for when in (turn - 1, turn))
                pumping.append(f"{ship.name} +{figure(after - before)}, to {figure(after)} FP")
        tankers = [f"{each.name} {figure(replay.fuel_after_fp(each, turn))}" for each in replay.request.tankers]
        yield str(turn), *map("\n".join, (connecting, pumping, leaving, tankers))


def _write_route(flow: Flow, route: RouteOrders, now: int) -> None:
    voyage, trouble, remarks = route.verdict
    flow.heading(route.title)
    for text in filter(None, (trouble and f"This route no longer holds. {trouble}", " ".join(remarks))):
        flow.paragraph(text, bold=text.endswith(trouble) and bool(trouble))
    if voyage is None:
        return
    rows = []
    for number, (call, tasks) in enumerate(zip(voyage.calls, route.calls, strict=True)):
        stay = f", {counted(turns_taken(tasks), 'turn')}" if turns_taken(tasks) else ""
        rows.append((week_text(now + number), "", f"At {call.system.name}{stay}", "", ""))
        rows += [("", task.turns, task.shares or task.ships, task.text, figure(task.fuel_fp)) for task in tasks]
        for leg in voyage.legs[number : number + 1]:
            fuel = (
                f"{ship.name} {figure(call.leaving_fp[ship.id])}→{figure(leg.arriving_fp[ship.id])}"
                for ship in call.going
            )
            rows.append(("", "", f"JUMP {figure(leg.distance_ly, 2)} LY to {leg.end.name}", ", ".join(fuel), ""))
    flow.table({"Week": 11, ">Turns": 9, "Who": 30, "What": 44, ">FP": 8}, rows)
