"""The parts of the search for Pizza Love, put together."""

from pizzacli.ai.games.fitted import calibrated
from pizzacli.ai.games.love.dealer import LoveDealer
from pizzacli.ai.games.love.endgame import LoveEndgame
from pizzacli.ai.games.love.evaluator import new_evaluator
from pizzacli.ai.games.love.planner import LovePlanner
from pizzacli.ai.search.agent import Agent
from pizzacli.games.love.state import LoveState


def new_agent(state: LoveState) -> Agent:
    evaluator = new_evaluator(state)
    supply = evaluator.describer.supply
    dealer = LoveDealer(supply, calibrated("love")["hands"])
    return Agent(evaluator, dealer, LoveEndgame(supply), LovePlanner(evaluator))
