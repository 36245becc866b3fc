"""Information-set Monte Carlo tree search (ISMCTS) for any `State`.

`root` picks the root move of each simulation, and `ismcts` runs it. `rollouts` measures the win probabilities that
users see, and `exact` solves endgames. A game plugs in through `evaluator`, `model` and `events`.

- A view is a state without the cards that one seat cannot see. A determinization fills them in.
- A result is a seat's share of the win, from 0 to 1. A score is in the game's own points.
- A tick is one step of `State.clock`: a round, a trick or a turn, depending on the game.
- A playout is any continuation by the playout policy. A rollout is a playout that `rollouts` runs.
"""
