"""Measures whether the first seat has an advantage in each game."""

import pizzacli

for game, players in [("party", 2), ("basso", 2), ("love", 2), ("bellows", 2), ("master", 4)]:
    result = pizzacli.match(game, ["greedy"] * players, games=200, seed=1)
    first, even = result["seats"][0], 1 / players
    conclusion = "an edge" if first["low"] > even else "a handicap" if first["high"] < even else "no clear edge"
    print(f"{game}: seat 1 wins {first['win']:.0%} ({first['low']:.0%} to {first['high']:.0%}): {conclusion}")
