"""Deals a game of Pizza Basso, ranks the first moves, and makes the best one."""

import pizzacli

position = pizzacli.new("basso", players=2, seed=1)
print(position.draw())

analysis = pizzacli.analyse(position, sims=2000, seed=1)
for move in analysis["moves"][:3]:
    print(f"{move['move']:20} wins {move['win']:.0%}: {move['why']}")
print("The most cards at once:", pizzacli.plan(position)["moves"])

position = position.apply(analysis["moves"][0]["move"], seed=1)
print(f"Seat {position.seat} can then choose from:", ", ".join(position.legal_moves[:5]))
