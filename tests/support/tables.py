"""The tables that the battery plays at, and how to count each game's cards from its files alone.

A new game needs no entry here: it gets default tables, and the checks that hold for every game.
"""

from collections import Counter

from pizzacli import registry

TABLES = [
    ("party", 2, {}),
    ("party", 5, {"scoring": "toppings", "way": "printed", "rounds_to_win": 2, "must_multiply": True}),
    ("party", 3, {"operators": "all", "rounds_to_win": 1}),
    ("basso", 2, {"target": 30}),
    ("basso", 5, {"rounds_to_win": 2, "operators": "+-"}),
    ("basso", 3, {"way": "printed", "target": 50, "operators": "+*"}),
    ("love", 2, {"max_exchanges": 2}),
    ("love", 5, {"dig": False, "max_exchanges": 1, "operators": "+- ^"}),
    ("bellows", 2, {"max_turns": 80}),
    ("bellows", 4, {"slice_trade": True, "max_turns": 150}),
    ("bellows", 3, {"variant": "secret", "slice_trade": True, "max_turns": 120}),
    ("bellows", 4, {"variant": "secret-race", "max_turns": 120}),
    ("bellows", 2, {"variant": "hungry"}),
    ("master", 3, {"hand_size": 8, "kinds": "ham,blue cheese,onion,jalapeño,basil"}),
    ("master", 4, {}),
    ("master", 5, {}),
]
FEW_PIZZAS = [[2], [7], [10], [1, 3], [4, 5], [2, 6], [1, 9], [1, 2, 5], [1, 2, 3, 4]]
CHANGED_DECKS = [
    ("party", 3, {"pizzas": FEW_PIZZAS, "scoring": "value", "rounds_to_win": 2}),
    ("basso", 2, {"pizzas": FEW_PIZZAS[:5], "target": 30}),
    ("love", 3, {"pizzas": FEW_PIZZAS, "max_exchanges": 1}),
    ("bellows", 2, {"pizzas": "small", "monkey_cards": [3, 27, 30], "max_turns": 80}),
    ("bellows", 2, {"pizzas": FEW_PIZZAS, "monkey_cards": [5, 15, 33], "variant": "secret", "max_turns": 80}),
]
KNOWN_GAMES = list(dict.fromkeys(game for game, _, _ in TABLES))  # Tests have examples and checks for these.


def tables_of(game):
    """Returns the game's listed tables, or else its smallest and its largest table with the default options."""
    if game in KNOWN_GAMES:
        return [table for table in TABLES if table[0] == game]
    sizes = registry.game_named(game).players
    return [(game, players, {}) for players in sorted({sizes[0], sizes[-1]})]


ALL_TABLES = [table for game in registry.GAMES for table in tables_of(game)]


def love_table(pizza, hand, storage=(), rival=(), pile=3, **keys):
    players = [
        {"pizza": pizza, "pile": pile, "hand": hand, "storage": list(storage)},
        {"pizza": [1, 8], "pile": 3, "hand": 4, "storage": list(rival)},
    ]
    return {"game": "love", "exchange_pizza": [9], "players": players, **keys}


def cards_of(hand):
    """Returns the known cards of a hand in a position's JSON, and the number of unknown ones."""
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


def check_toppings(data):
    known, unknown = [*data["used"], *data.get("not_in_pile", [])], -len(data.get("not_in_pile", []))
    for player in data["players"]:
        for cards in [player["hand"], *player.get("storage", [])]:
            known += cards_of(cards)[0]
            unknown += cards_of(cards)[1]
    known += [*data.get("to_place", []), *data.get("partner_gets", [])]
    assert all(count <= (3 if card == "x" else 11 - card) for card, count in Counter(known).items())
    assert len(known) + unknown + data["draw_pile"] == 58


def pizzas_in_play(data, pizzas):
    """How many the options name, among which these must be."""
    chosen = data["options"].get("pizzas", "all")
    if isinstance(chosen, list):
        assert all(pizza in chosen for pizza in pizzas)
        return len(chosen)
    most_toppings, count = (1, 10) if "box" in data else {"all": (4, 42), "small": (2, 30)}[chosen]
    assert all(len(pizza) <= most_toppings for pizza in pizzas)
    return count


def check_making(data):
    check_toppings(data)
    pizzas = [*data["used_pizzas"], *data.get("under", []), *([data["pizza"]] if "pizza" in data else [])]
    assert len({tuple(pizza) for pizza in pizzas}) == len(pizzas) == pizzas_in_play(data, pizzas) - data["pizza_pile"]


def check_love(data):
    check_toppings(data)
    seen = [*data["used_pizzas"], *(player["pizza"] for player in data["players"] if "pizza" in player)]
    assert len({tuple(pizza) for pizza in [*seen, data["exchange_pizza"]]}) == len(seen) + 1
    each = min(8, (pizzas_in_play(data, [*seen, data["exchange_pizza"]]) - 1) // len(data["players"]))
    assert len(seen) + sum(player["pile"] for player in data["players"]) == each * len(data["players"])


def check_bellows(data):
    players = data["players"]
    hidden = [
        cards_of(part)
        for part in [data.get("offered", 0), data.get("under_deck", 0), *(p.get("secret", 0) for p in players)]
    ]
    pizzas = [*data["pizzas"], *data["used_pizzas"], *(pizza for known, _ in hidden for pizza in known)]
    assert len({tuple(pizza) for pizza in pizzas}) == len(pizzas)
    assert len(pizzas) + sum(unknown for _, unknown in hidden) + data["pizza_pile"] == pizzas_in_play(data, pizzas)
    cards = [
        *data.get("used_monkey_cards", []),
        data.get("monkey", 0),
        *(card for p in players for card in p.get("kept", [])),
    ]
    assert len(set(cards)) == len(cards)
    if isinstance(data["options"]["monkey_cards"], list):
        assert set(cards) <= {0, *data["options"]["monkey_cards"]}
    for values in [data["line"], data.get("box", []), *(player.get("box", []) for player in players)]:
        assert set(values) <= set(range(1, 11))


CONSERVED = {
    "bellows": check_bellows,
    "love": check_love,
    "party": check_making,
    "basso": check_making,
    "master": check_master,
}


def shown_in_master(position, move, followed):
    """What the table gets to see after a move, where the follower could not see it before."""
    if followed.to_json().get("step") != "show":
        return []
    size = ["small", "medium", "large"].index(position.format(move).split()[1]) + 3
    orders = position.to_json()["players"][position.seat - 1]["orders"]
    return ["show " + "+".join(order) for order in orders if len(order) == size]


def shown_in_making(position, move, followed):
    if followed.to_json().get("step") != "show":
        return []
    hands = zip(position.to_json()["players"], followed.to_json()["players"], strict=True)
    return [f"show {card}" for truth, player in hands if cards_of(player["hand"])[1] for card in truth["hand"]]


SHOWN = {"party": shown_in_making, "basso": shown_in_making, "master": shown_in_master}
