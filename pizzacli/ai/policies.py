"""Builds a game's policy from its fitted numbers, which `scripts/fit.py` writes."""

import functools
import json
from pathlib import Path

from pizzacli import registry
from pizzacli.ai.search.policy import Policy
from pizzacli.games.state import State

Numbers = dict[str, list[float]]  # "tactics" and "standings"


def weights_file(game: str) -> Path:
    return Path(__file__).parent / game / "weights.json"


@functools.cache
def _fitted(game: str) -> dict[str, Numbers]:
    tables: dict[str, Numbers] = json.loads(weights_file(game).read_text(encoding="utf-8"))
    return tables


def policy_for(state: State, numbers: Numbers | None = None) -> Policy:
    """A new policy for the state's game, table size and options."""
    numbers = numbers or _fitted(state.game)[state.table_name()]
    policy: Policy = registry.policy_class(state.game)(state, numbers["tactics"], numbers["standings"])
    return policy
