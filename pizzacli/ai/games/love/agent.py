"""The parts of the search for Pizza Love, put together."""

from librt.vecs import vec
from mypy_extensions import i64

from pizzacli.ai.games.fitted import calibrated
from pizzacli.ai.games.love.dealer import LoveDealer
from pizzacli.ai.games.love.endgame import LoveEndgame
from pizzacli.ai.games.love.evaluator import new_evaluator
from pizzacli.ai.games.love.planner import LovePlanner
from pizzacli.ai.search.agent import Agent
from pizzacli.games.state import State


def new_agent(state: State, weights: vec[i64] | None = None) -> Agent:
    evaluator = new_evaluator(state, weights)
    supply = evaluator.describer.supply
    dealer = LoveDealer(supply, calibrated("love")["hands"])
    return Agent(evaluator, dealer, LoveEndgame(supply), LovePlanner(evaluator))
