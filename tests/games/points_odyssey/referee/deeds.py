"""What an effect's action, or an event's, does to its recipients."""

from tests.games.points_odyssey.referee.conditions import count

MOST_MOVED = {"vp": 100_000, "points": 10_000_000}
PAYMENTS = {"gain_vp": "vp", "take_vp": "vp", "gain_points": "points", "take_points": "points"}
SHORTHANDS = {
    "lose_points": ("richest_bank", -1),
    "richest_bank_points": ("richest_bank", 1),
    "starter_bank_points": ("starter_bank", 1),
    "airline_miles": ("first_airline", 1),
}


def resolve_event(table, event, player):
    do, amount = event.get("effect", "none"), event.get("amount", 0)
    if do in SHORTHANDS:
        target, sign = SHORTHANDS[do]
        _gain_points(player, target, sign * amount, _uncapped)
    elif do == "take_points":
        _take_points(player, _payers(table, "leader", player, player), amount, _uncapped)
    elif do != "none":
        _grant(table, player, do, event.get("target"), amount)


def perform(table, copy, recipients):
    effect = copy.effect
    for player in recipients:
        amount = effect.amount
        if per := effect.written.get("per"):
            *size, word = per.split()
            amount *= max(0, count(table, player, word, effect.written.get("brand"))) // int(*size or [1])
        currency = PAYMENTS.get(effect.do)
        if currency and (amount == 0 or player.moved[currency] == MOST_MOVED[currency]):
            continue
        table.effects.note(effect, player)
        payers = _payers(table, effect.written.get("from", "leader"), copy.actor, player)
        match effect.do:
            case "gain_vp":
                player.gain_from_effects(_capped(player, "vp", amount))
            case "take_vp":
                for payer in payers:
                    taken = _capped(player, "vp", amount)
                    payer.gain_from_effects(-taken)
                    player.gain_from_effects(taken)
            case "gain_points":
                _gain_points(player, effect.target, amount, _capped)
            case "take_points":
                _take_points(player, payers, amount, _capped)
            case "price_percent" | "block":
                table.modifiers.impose(effect, player)
            case _:
                _grant(table, player, effect.do, effect.target, amount)


def recipients_of(table, copy):
    return {
        "owner": [copy.owner],
        "actor": [copy.actor],
        "everyone": table.players,
        "rivals": table.rivals(copy.owner),
        "leader": table.at_extreme(max),
        "last": table.at_extreme(min),
    }[copy.effect.to]


def _payers(table, word, actor, recipient):
    leader = [] if table.book["co_op"]["enabled"] else [max(table.players, key=lambda player: player.vp)]
    payers = {"leader": leader, "actor": [actor], "rivals": table.players}[word]
    return [payer for payer in payers if payer is not recipient]


def _capped(player, currency, amount):
    room = MOST_MOVED[currency] - player.moved[currency]
    amount = max(-room, min(room, amount))
    player.moved[currency] += abs(amount)
    return amount


def _uncapped(player, currency, amount):
    return amount


def _gain_points(player, target, amount, cap):
    book = player.book
    funded = [airline for airline in book["airlines"] if player.balances[airline]]
    programme = {
        "richest_bank": player.first_with_most(book["banks"]),
        "starter_bank": book["cards"][next(iter(player.cards))]["bank"],
        "first_airline": (funded or list(book["airlines"]))[0],
    }.get(target, target)
    player.gain_points(programme, cap(player, "points", max(amount, -player.balances[programme])))


def _take_points(player, payers, amount, cap):
    for payer in payers:
        bank = payer.first_with_most(player.book["banks"])
        taken = cap(player, "points", min(amount, payer.balances[bank]))
        payer.pay(bank, taken)
        player.gain_points(bank, taken)


def _grant(table, player, do, target, amount):
    today = table.today
    match do:
        case "nights":
            player.counts["nights"] += amount
            player.check_achievements({"nights"})
        case "transfer_bonus" | "flight_discount" | "stay_vp":
            player.held[target or do] = max(amount, player.held.get(target or do, 0))
        case "category_multiplier" | "earn_bonus":
            today[do] = {target: amount}
        case "devaluation":
            today[do] = amount
            table.move_meter(+1)
        case "leg_discount" | "stay_discount" | "extra_segments" | "no_travel":
            today[do] = max(amount, today.get(do, 0))
        case _:
            raise KeyError(do)
