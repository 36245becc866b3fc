"""Pizza Party and Pizza Basso on a position's JSON, with every card known, up to the next chance event."""

import copy


def total(hand):
    return sum(20 if card == "x" else card for card in hand)


def after(data, cards):
    """After the seat to move makes the pizza with these cards or, for None, passes."""
    data = copy.deepcopy(data)
    player = data["players"][data["to_move"] - 1]
    for card in cards or []:
        player["hand"].remove(card)
        data["used"].append(card)
    {"party": party, "basso": basso}[data["game"]](data, player, cards is not None)
    return data


def hand_over(data, step):
    data["to_move"] = data["to_move"] % len(data["players"]) + 1
    data["step"] = step


def party(data, player, made):
    if made:
        for pizza in [data.pop("pizza"), *data["under"]]:
            player["points"] += (len(pizza) if data["options"]["scoring"] == "toppings" else 1) + (sum(pizza) == 10)
        data["under"], data["passes"] = [], 0
        if data["pizza_pile"]:
            return data.update(step="draw") if data["draw_pile"] else hand_over(data, "turn")
    else:
        data["passes"] += 1
        if data["passes"] < len(data["players"]):
            return hand_over(data, None)
        if data["draw_pile"] and data["pizza_pile"]:
            data["under"].append(data.pop("pizza"))
            data["passes"] = 0
            return hand_over(data, "turn")
    most = max(player["points"] for player in data["players"])
    return end_round(data, [player for player in data["players"] if player["points"] == most])


def basso(data, player, made):
    players = data["players"]
    if made:
        data["passes"] = data["stalls"] = 0
    elif data["draw_pile"] or data["used"]:
        return data.update(step="draw")
    else:
        data["passes"] += 1
        if data["passes"] < len(players):
            return hand_over(data, None)
        data["passes"], data["stalls"] = 0, data.get("stalls", 0) + 1
    del data["pizza"]
    if player["hand"] and data["stalls"] < 42:
        return hand_over(data, "turn")
    lowest = min(total(player["hand"]) for player in players)
    winners = [player for player in players if total(player["hand"]) == lowest]
    for winner in winners:
        winner["score"] += sum(total(player["hand"]) for player in players) - lowest * len(winners)
    return end_round(data, winners)


def end_round(data, winners):
    for winner in winners:
        winner["rounds_won"] += 1
    key, needed = (
        ("score", data["options"]["target"])
        if "target" in data["options"]
        else ("rounds_won", data["options"]["rounds_to_win"])
    )
    best = max(player[key] for player in data["players"])
    data["passes"] = 0
    if best >= needed:
        data["winners"] = [seat for seat, player in enumerate(data["players"], 1) if player[key] == best]
        return
    data["to_move"] = data["starter"] = data["starter"] % len(data["players"]) + 1
    data.update(step="deal", pizza=None, under=[] if "under" in data else None)
    for player in data["players"]:
        player.update({"hand": [], "points": 0} if "points" in player else {"hand": []})
