"""The `tourist.py` of docs/bots.md, with which the benchmark times calls from Python into the kit."""

from odyssey_sim.games.points_odyssey import kit


def take_turn(rules: kit.Rules, table: kit.Table, me: kit.Seat) -> None:
    player = table.players[me.number]
    flights = [trip for trip in kit.affordable_trips(rules, table, me) if trip.to != kit.NONE]
    new = [trip for trip in flights if not kit.has_visited(player, trip.to)]
    kit.book(rules, table, me, min(new, key=lambda trip: trip.price, default=kit.NO_TRIP))
    kit.end_turn(me)


def keep_tickets(rules: kit.Rules, table: kit.Table, me: kit.Seat) -> None:
    by_vp = sorted(range(me.offer.count), key=lambda place: rules.tickets[me.offer.tickets[place]].vp)
    for place in by_vp[: me.offer.fewest]:
        kit.keep(me, place)
