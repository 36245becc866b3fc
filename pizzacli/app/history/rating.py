"""Rates a person in one game, on the Elo scale of its levels, from their results and their error rates.

The rating is the mean of a posterior over a grid. The prior is normal, with the lowest and the highest level one
standard deviation from its mean. Results follow the Bradley-Terry model, and error rates follow `error_model`.

A review counts only if the person made at least ten decisions, and copies of a game count once. A rating is not stored,
so deleting a saved game takes it out. Without a fitted error model, only results count.
"""

import math
import statistics
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from pizzacli import registry
from pizzacli.app.arena.levels import levels_of
from pizzacli.app.history import index, saved
from pizzacli.app.history.error_model import FEWEST_DECISIONS, error_model, skill
from pizzacli.app.history.evidence import Errors, Evidence, Result
from pizzacli.errors import InputError
from pizzacli.framework.game import AnyGame
from pizzacli.framework.record import Record
from pizzacli.io.text.safe import fold

LATEST_GAMES = 50  # Only so many games count, so that the rating follows a person who improves.
_GRID = [step / 20 for step in range(-70, 71)]  # In standard deviations of the prior.
_Z95 = statistics.NormalDist().inv_cdf(0.975)


class Rating(NamedTuple):
    rating: int
    margin: int  # Half the width of the 95 % interval.
    level: int  # The nearest one, from 1.
    games: int  # How many games count. With none, the other fields are those of the prior.

    def __str__(self) -> str:
        return f"{self.rating} ±{self.margin}"


class RatingChange(NamedTuple):
    """A person's rating without and with one game. Either is None if no game counts."""

    before: Rating | None
    after: Rating | None
    why_not: str  # Why the game does not count, as a phrase such as "a hint was used", or "" if it does.


def estimate(game: AnyGame, evidence: Iterable[Evidence]) -> Rating:
    """Returns the rating that these games give. They must come newest first."""
    counted = [each for each in evidence if each.result or _usable_errors(game, each)][:LATEST_GAMES]
    lowest, *_, highest = (level.rating for level in levels_of(game))
    ratings = [(lowest + highest + step * (highest - lowest)) / 2 for step in _GRID]
    of_results = _result_log_likelihoods(game, ratings, [each.result for each in counted if each.result])
    of_errors = _error_log_likelihoods(game, ratings, [own for each in counted if (own := _usable_errors(game, each))])
    logs = [result + errors - step**2 / 2 for result, errors, step in zip(of_results, of_errors, _GRID, strict=True)]
    top = max(logs)
    weights = [math.exp(each - top) for each in logs]
    mean = statistics.fmean(ratings, weights)
    variance = statistics.fmean([(rating - mean) ** 2 for rating in ratings], weights)
    variance += (ratings[1] - ratings[0]) ** 2 / 12  # Each point of the grid stands for the interval around it.
    return Rating(round(mean), round(_Z95 * math.sqrt(variance)), _nearest(game, mean), len(counted))


def _usable_errors(game: AnyGame, evidence: Evidence) -> Errors | None:
    errors = evidence.errors
    return errors if errors and errors.decisions >= FEWEST_DECISIONS and error_model(game) else None


def _result_log_likelihoods(game: AnyGame, ratings: list[float], results: Sequence[Result]) -> list[float]:
    """Returns each rating's log-likelihood. A seat's chance to win is its share of the seats' 10^(rating/400)."""
    wins, losses = defaultdict[float, float](float), defaultdict[float, float](float)  # By the rivals' strength.
    for result in results:
        rivals = sum(10 ** (levels_of(game)[level - 1].rating / 400) for level in result.rivals)
        wins[rivals] += result.weight * result.share
        losses[rivals] += result.weight * (1 - result.share)
    return [
        -sum(wins[rivals] * math.log1p(rivals / own) + losses[rivals] * math.log1p(own / rivals) for rivals in wins)
        for own in (10 ** (rating / 400) for rating in ratings)
    ]


def _error_log_likelihoods(game: AnyGame, ratings: list[float], reviews: Sequence[Errors]) -> list[float]:
    """Returns each rating's log-likelihood, with the error that all games share integrated out as a random effect."""
    model = error_model(game)
    if model is None or not reviews:
        return [0.0] * len(ratings)
    skills, roots = [skill(game, rating) for rating in ratings], [math.sqrt(each.rate) for each in reviews]
    shrinkage = model.shared**2 / (1 + len(reviews) * model.shared**2)
    logs = []
    for predicted in zip(*(model.predict(skills, each.sims, each.players) for each in reviews), strict=True):
        residuals = [(root - mean) / spread for root, (mean, spread) in zip(roots, predicted, strict=True)]
        squares = sum(each * each for each in residuals) - shrinkage * sum(residuals) ** 2
        logs.append(-squares / 2 - sum(math.log(spread) for _, spread in predicted))
    return logs


def _nearest(game: AnyGame, rating: float) -> int:
    return min(levels_of(game), key=lambda level: abs(level.rating - rating)).number


def rating_from(summaries: Iterable[index.Summary], person: str, game: str) -> Rating:
    """Returns a person's rating from saved games, which must come newest first. Copies of a game count once."""
    evidence = {
        (summary.identity, seat): each.evidence
        for summary in summaries
        if summary.game == game
        for seat, each in summary.people.items()
        if fold(each.name) == fold(person)
    }
    return estimate(registry.game_named(game), evidence.values())


def _own_games() -> list[index.Entry]:
    """Returns the games in the data folder that can be read. `games` and `stats` report the others."""
    try:
        return index.saved_games(None, lambda warning: None)
    except InputError:
        return []


def _if_rated(summaries: Iterable[index.Summary], person: str, game: str) -> Rating | None:
    rating = rating_from(summaries, person, game)
    return rating if rating.games else None


def rating_of(person: str, game: str) -> Rating | None:
    """Returns a person's rating in the game with this name, or None if none of their games counts."""
    return _if_rated((entry.summary for entry in _own_games()), person, game)


def nearest_level(people: Sequence[str], game: str) -> int | None:
    """Returns the level that is nearest to the people's mean rating, or None if none of them has one."""
    summaries = [entry.summary for entry in _own_games()]
    ratings = [rating.rating for person in people if (rating := _if_rated(summaries, person, game))]
    return _nearest(registry.game_named(game), statistics.fmean(ratings)) if ratings else None


def rating_change(record: Record, path: Path | None, seat: int) -> RatingChange:
    """Returns the rating of the person in a seat, from 0, without and with a game that has been saved at `path`."""
    entries, this = _own_games(), index.summarize(record)
    person, game = this.people[seat], record.now.game
    others = [entry.summary for entry in entries if entry.summary.identity != this.identity]
    before, why_not = _if_rated(others, person.name, game.name), person.evidence.why_not
    if not (why_not or person.evidence.result or _usable_errors(game, person.evidence)):
        why_not = "the rivals have no rating, and the review says too little"
    if not (why_not or (path and saved.is_in_data_folder(path))):
        why_not = "the game is not saved in the data folder"
    return RatingChange(before, before if why_not else _if_rated([this, *others], person.name, game.name), why_not)
