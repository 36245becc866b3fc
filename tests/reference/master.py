"""Master of Pizza on a position's JSON, with every card known. It stops at the end of a round."""

import copy

SIZES = {3: "small", 4: "medium", 5: "large"}


def moves(data):
    player = data["players"][data["to_move"] - 1]
    if player["hand"]:
        return [f"play {card}" for card in player["hand"]]
    return [*(f"score {SIZES[len(order)]}" for order in player["orders"]), "wait"]


def after(data, move):
    data = copy.deepcopy(data)
    players = data["players"]
    player = players[data["to_move"] - 1]
    data["to_move"] = data["to_move"] % len(players) + 1
    verb, _, what = move.partition(" ")
    if verb == "play":
        player["hand"].remove(what)
        trick = data["trick"] = [*data["trick"], what]
        if len(trick) == len(players):
            best = max(card for card in trick if card[:-1] == trick[0][:-1])
            taker = (data["to_move"] - 1 + trick.index(best)) % len(players)
            for card in trick:
                players[taker]["stacks"].setdefault(card[:-1], []).append(int(card[-1]))
            data["trick"] = []
            data["to_move"] = taker + 1 if player["hand"] else data["starter"]
        return data
    if verb == "score":
        order = next(order for order in player["orders"] if SIZES[len(order)] == what)
        player["orders"].remove(order)
        player["score"] += sum(player["stacks"].get(kind, [0])[-1] for kind in order)
    if data["to_move"] == data["starter"]:
        if data["round"] == 5 or any(not player["orders"] for player in players):
            most = max(player["score"] for player in players)
            data["winners"] = [seat for seat, player in enumerate(players, 1) if player["score"] == most]
        else:
            data["round"] += 1
            data["to_move"] = data["starter"] = data["starter"] % len(players) + 1
            for player in players:
                player["stacks"] = {}
    return data


def solve(data):
    """Each seat's (share of the win, score) under best play in a last round."""
    if "winners" in data:
        return [
            ((seat in data["winners"]) / len(data["winners"]), p["score"]) for seat, p in enumerate(data["players"], 1)
        ]
    return max((solve(after(data, move)) for move in moves(data)), key=lambda end: end[data["to_move"] - 1])
