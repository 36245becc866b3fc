"""Compares a person's tries with the best move of a position, and says in words what each gains or costs."""

from dataclasses import replace

from pizzacli.ai.budget import Budget
from pizzacli.app.advice.compare import percent
from pizzacli.app.advice.think import think
from pizzacli.app.review.review import MoveReview, review_from_analysis
from pizzacli.framework.position import Position


class AnswerJudge:
    """Judges the tries in one position. The best move is settled beforehand, so that no search contradicts it."""

    def __init__(self, position: Position, worse: int, reviewed: MoveReview, budget: Budget, seed: int) -> None:
        """Takes the review of a `worse` move, which names the best one."""
        self._position, self._worse, self._reviewed, self._seed = position, worse, reviewed, seed
        self._budget = replace(budget, stops_early=False)  # A short search could let a wrong answer through.
        self._evaluator = position.game.ai.search_model(position.state).evaluator
        self._best = self._canonical(reviewed.grade.best)
        self._reviews = {self._canonical(worse): reviewed} if reviewed.why_best else {}

    def is_best(self, move: int) -> bool:
        return self._canonical(move) == self._best

    def is_good(self, move: int) -> bool:
        """Accepts the best move, or one that is no mistake and loses under half as much as the worse move."""
        if self.is_best(move) or self._canonical(move) == self._canonical(self._worse):
            return self.is_best(move)
        graded = self._review(move).grade
        return graded.mark is None and graded.loss < self._reviewed.grade.loss / 2

    def why_best(self) -> str:
        """Returns sentences on why the best move is better than the worse one, and on what it gains."""
        graded, reviewed = self._reviewed.grade, self._review(self._worse)
        worse = f'"{self._position.spoken(self._worse)}"'
        gain = f"Your chance to win is {percent(graded.best_win)}, instead of {percent(graded.win)} after {worse}."
        if not reviewed.is_costly:  # The grade came from another version.
            gain = f"A new search does not confirm that {worse} is worse."
        return " ".join(filter(None, [reviewed.rest_of_turn, reviewed.why_best, gain]))

    def comment(self, move: int, is_accepted: bool) -> str:
        """Returns the reply to a try. For one that is not accepted, it gives the cost but never names the best move."""
        if self.is_best(move):
            return "That is the best move."
        if is_accepted:
            return f'That is good too. The best move was "{self._position.spoken(self._reviewed.grade.best)}".'
        tried, known = self._review(move), self._reviewed.grade
        loss = known.loss if self._canonical(move) == self._canonical(self._worse) else tried.grade.loss
        before, after = percent(known.best_win), percent(max(0.0, known.best_win - loss))
        if before == after:
            return "That is close, but there is a better move."
        cost = f"That lowers your chance to win from {before} to {after}."
        return f"{cost} {tried.why_not}" if tried.is_explained and tried.is_costly else cost

    def _canonical(self, move: int) -> int:
        return self._evaluator.canonical_move(self._position.state, move)

    def _review(self, move: int) -> MoveReview:
        """Returns the comparison of a move with the best one, and searches for it the first time."""
        position, move = self._position, self._canonical(move)
        if move not in self._reviews:
            analysis = think(position.game, position.state, self._budget, self._seed, study=[self._best, move])
            best_first = sorted(analysis.moves, key=lambda info: info.move != self._best)
            self._reviews[move] = review_from_analysis(position, replace(analysis, moves=best_first), move)
        return self._reviews[move]
