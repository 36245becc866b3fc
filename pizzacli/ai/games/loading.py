"""Builds a game's policy. Each `ai/games/GAME/policy.py` has a function `new_policy(state)` for that."""

from pizzacli import registry
from pizzacli.ai.search.policy import Policy
from pizzacli.games.state import State


def policy_for(state: State) -> Policy:
    """A new policy for the state's game, table size and options."""
    policy: Policy = registry.module(f"ai.games.{state.game}.policy").new_policy(state)
    return policy
