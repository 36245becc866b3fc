"""The tables that the battery plays at, and how to count each game's cards from its files alone."""

from collections import Counter

TABLES = [
    ("master", 3, {"hand_size": 8, "kinds": "ham,blue cheese,onion,jalapeño,basil"}),
    ("master", 4, {}),
    ("master", 5, {}),
]


def cards_of(hand):
    """The known cards of a hand, and how many more there are."""
    return ([], hand) if isinstance(hand, int) else ([card for card in hand if card != "?"], hand.count("?"))


def master_cards(data):
    known = [*data["trick"], *data.get("used", [])]
    for player in data["players"]:
        known += cards_of(player["hand"])[0]
        known += [f"{kind}{value}" for kind, stack in player["stacks"].items() for value in stack if value != "?"]
    return Counter(known)


def check_master(data):
    cards = master_cards(data)
    assert set(cards.values()) <= {1}
    if data.get("step") != "deal":
        hidden = sum(cards_of(player["hand"])[1] for player in data["players"])
        assert len(cards) + hidden == data["options"]["hand_size"] * len(data["players"])
    held = sum(len(player["orders"]) for player in data["players"])
    assert held + len(data.get("used_orders", [])) == 3 * len(data["players"])


CONSERVED = {"master": check_master}


def shown_in_master(position, move, followed):
    """What the table gets to see after a move, where the follower could not see it before."""
    if followed.to_json().get("step") != "show":
        return []
    size = ["small", "medium", "large"].index(position.format(move).split()[1]) + 3
    orders = position.to_json()["players"][position.seat - 1]["orders"]
    return ["show " + "+".join(order) for order in orders if len(order) == size]


SHOWN = {"master": shown_in_master}
