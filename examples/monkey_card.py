"""What is it worth to hold a monkey card at the start of the board game?"""

import statistics

import pizzacli


def chance(deal: int, kept: list[int]) -> float:
    data = pizzacli.new("bellows", seed=deal).to_json()
    data["players"][0]["kept"] = kept
    return float(pizzacli.odds(pizzacli.load(data), sims=300, seed=deal)["seats"][0]["win"])


for card in (3, 4, 5, 27, 30):
    gains = [100 * (chance(deal, [card]) - chance(deal, [])) for deal in range(10)]
    margin = 2.26 * statistics.stdev(gains) / len(gains) ** 0.5  # Student's t, for ten deals
    print(f"card {card}: its holder wins {statistics.mean(gains):+.1f} +- {margin:.1f} points more often")
