"""What the analysis board works out in the background: the place that is looked at, and the grades of the line."""

import itertools
import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from pizzacli import interrupts
from pizzacli.ai.grading import grade
from pizzacli.ai.parallel.jobs import Report
from pizzacli.ai.search.budget import Budget
from pizzacli.ai.search.verdicts import Verdict
from pizzacli.app.advice import Advice
from pizzacli.app.best import advise
from pizzacli.app.explore import Exploration, Node
from pizzacli.app.odds import odds
from pizzacli.app.review import DEFAULT_SIMS
from pizzacli.app.thinking import STUDY_SIMS, think
from pizzacli.errors import plural
from pizzacli.games.seeds import derive, stream
from pizzacli.games.state import PUBLIC, chances
from pizzacli.io.position import Position
from pizzacli.io.text import grammar

SECONDS = 20.0  # for a position, unless a budget is given
MOST_ROWS = 20
_GLANCE_SIMS = STUDY_SIMS - 1  # a first look, without the solver
_REPORT_SECONDS = 0.4
_TURN_SECONDS = 2.0  # that the position and the grading each get at first, while both are waiting
_DEALS = 20


class Entry(NamedTuple):
    """A move or a chance outcome in the list."""

    move: int
    text: str
    why: str
    win: float | None = None
    margin: float | None = None  # None if the chance is exact

    @property
    def doubt(self) -> str:
        return "" if self.win is None else "exact" if self.margin is None else f"±{self.margin * 100:.1f}"


@dataclass(frozen=True)
class Findings:
    entries: list[Entry]
    effort: str = ""
    sims: int = 0
    is_final: bool = False


def _explained(advice: Advice, verdict: Verdict) -> str:
    position = advice.position
    words = [grammar.sentence(advice.versus.told(verdict))]
    if verdict in advice.analysis.too_close:
        words.append("It may be as good as the best.")
    if position.io.has_long_turns and (rest := advice.analysis.line(verdict, whole_turn=True)[1:]):
        own = [
            replace(position, state=state).spoken(move)
            for state, move in rest
            if state.actor() == position.state.actor()
        ]
        words += [f"Then: {'; '.join(own)}."] * bool(own)
    return " ".join(words)


def _ranked(advice: Advice) -> Findings:
    entries = [
        Entry(
            each.move,
            advice.position.spoken(each.move),
            _explained(advice, each),
            each.win,
            None if each.exact else each.margin,
        )
        for each in advice.shown(MOST_ROWS)
    ]
    sims = advice.analysis.sims
    return Findings(entries, plural(sims, "simulation") if sims else "solved", sims)


def _outcomes(seen: Position, glance: Budget, seed: int) -> Iterator[Findings]:
    """Each with its odds and, as they are worked out, the chance of the seat that it happens to."""
    seat = seen.state.to_move
    entries = [
        Entry(move, seen.format(move), f"This happens {odd:.0%} of the time.")
        for move, odd in zip(seen.state.moves(), chances(seen.state), strict=True)
    ]
    for place, entry in enumerate(entries):
        yield Findings(list(entries))
        after = seen.after(entry.move)
        if after.seat == seat + 1 and not after.lacking(seat):
            best = think(after.state, glance, seed).verdicts[0]
            why, win, margin, is_exact = (
                f"{entry.why} Then: {after.spoken(best.move)}.",
                best.win,
                best.margin,
                best.exact,
            )
        else:
            answer = odds(after, glance, seed)
            why, win, margin, is_exact = (
                entry.why,
                answer["seats"][seat]["win"],
                answer["seats"][seat]["margin"],
                answer["exact"],
            )
        entries[place] = Entry(entry.move, entry.text, why, win, None if is_exact else margin)
    yield Findings(entries, "a short search each", is_final=True)


def _guesses(seen: Position, glance: Budget, seed: int) -> Iterator[Findings]:
    """For a seat whose cards are unknown: what it would play, with some of the hands that it could hold."""
    played = Counter[int]()
    for deals in range(1, _DEALS + 1):
        deal = seen.state.copy()
        deal.redeal(stream(seed, deals))
        move = deal.observed(think(deal, glance, seed, only_best=True).verdicts[0].move, PUBLIC)
        played[move] += 1
        entries = [
            Entry(
                each, seen.spoken(each), f"Their cards are unknown. This was best with {count} of {deals} random hands."
            )
            for each, count in played.most_common()
            if not seen.state.refusal(each)
        ]
        yield Findings(entries, f"guessed from {plural(deals, 'hand')}", is_final=deals == _DEALS)


class Pondering:
    """Keeps what it has found, so that a step back shows it at once."""

    def __init__(self, board: Exploration, budget: Budget) -> None:
        self.board = board
        self.budget = budget if budget.sims or budget.seconds else replace(budget, seconds=SECONDS)
        self._found: dict[tuple[Node, int | None], Findings] = {}

    @property
    def findings(self) -> Findings | None:
        return self._found.get((self.board.here, self.board.eye))

    def ungraded(self) -> list[Node]:
        return [node for node in self.board.line if node.grade is None and self.board.is_gradable(node)]

    def task(self) -> Callable[[Callable[[], None]], None]:
        """The work for the board as it stands, for another thread. It calls its argument whenever there is news."""
        board = self.board
        node, seen, ungraded, key = board.here, board.seen, self.ungraded(), (board.here, board.eye)
        is_open = board.is_open and seen.io.has_secrets(seen.state)
        tried = [child for child in node.children if child.move is not None]

        def work(tell: Callable[[], None]) -> None:
            def keep(found: Findings) -> None:
                if not interrupts.is_due() and (found.is_final or found.sims >= self._found.get(key, found).sims):
                    self._found[key] = found
                    tell()

            def search(budget: Budget) -> None:
                if interrupts.is_due() or (key in self._found and self._found[key].is_final):
                    return
                study = [seen.format(child.move) for child in tried if child.move is not None]
                report = Report[Advice](_REPORT_SECONDS, lambda advice: keep(_ranked(advice)))
                advice = advise(seen, budget, board.seed, study=study, is_open=is_open, report=report)
                is_final = budget is self.budget or not advice.analysis.sims
                if is_final and not is_open and not interrupts.is_due():
                    for child in tried:
                        if child.grade and child.move is not None:
                            child.grade = grade(advice.analysis, child.move)
                keep(replace(_ranked(advice), is_final=is_final))

            if seen.seat and not seen.lacking(seen.seat - 1):
                search(self._at_most(_GLANCE_SIMS))
                self._grade(ungraded, tell, time.monotonic() + _TURN_SECONDS)
                if any(each.grade is None for each in ungraded) and not self.budget.sims:
                    search(Budget(seconds=min(_TURN_SECONDS, self.budget.seconds or _TURN_SECONDS)))
                self._grade(ungraded, tell)
                search(self.budget)
                return
            if not (seen.is_over or (key in self._found and self._found[key].is_final)):
                stages = (_guesses if seen.seat else _outcomes)(seen, self._at_most(_GLANCE_SIMS), board.seed)
                for found in itertools.takewhile(lambda _: not interrupts.is_due(), stages):
                    keep(found)
            self._grade(ungraded, tell)

        return work

    def _at_most(self, sims: int) -> Budget:
        """Two simulations are the fewest that can compare two moves."""
        return Budget(max(2, min(sims, self.budget.sims or sims)))

    def _grade(self, nodes: list[Node], tell: Callable[[], None], deadline: float = float("inf")) -> None:
        budget = self._at_most(DEFAULT_SIMS)
        for node in nodes:
            if node.grade is None and node.parent and node.move is not None and not interrupts.is_due(deadline):
                seed = derive(self.board.seed, len(node.path()) - 2)
                analysis = think(node.parent.position.state, budget, seed, study=[node.move])
                if not interrupts.is_due():
                    node.grade = grade(analysis, node.move)
                    tell()
