"""Decides what a saved game says about a person's strength: whether its result and its review count, and how much.

- Against levels, with the usual rules and no help, both count. A resigned game is a loss.
- With house rules, with the children's preset or in a race, the result counts half and the review does not count.
- Against people, a bot that is no level, or level 6 with another budget, only the review counts.
- Nothing counts after help or a change of bots, with `assist`, as a team, or from the middle of a game. `explore` is a
  hint, and so is listing the legal moves when the player has to find a calculation.
"""

from dataclasses import dataclass

from pizzacli.app.arena.levels import LEVEL_NAMES, PACED, level_number
from pizzacli.app.positions import position_to_play
from pizzacli.errors import InputError
from pizzacli.framework.position import Position
from pizzacli.framework.record import Record

_HELP_REASONS = {
    "hint": "a hint was used",
    "guide": "the guide was on",
    "tutor": "the tutor was on",
    "undo": "a move was taken back",
    "bots": "the bots were replaced",
}
_OTHER_RULES_WEIGHT = 0.5  # The levels are rated under the usual rules and in turns, so other results count for less.


@dataclass(frozen=True)
class Result:
    """A person's result against levels of known strength."""

    rivals: tuple[int, ...]  # Their levels, from 1.
    share: float  # The person's share of the win.
    weight: float


@dataclass(frozen=True)
class Errors:
    """A person's error rate in one game, with the circumstances that it depends on."""

    rate: float
    decisions: int
    sims: int  # The review's budget for a decision.
    players: int


@dataclass(frozen=True)
class Evidence:
    """The parts of one game that count for one person's rating."""

    result: Result | None = None
    errors: Errors | None = None
    why_not: str = ""  # Why the game does not count, if it does not.


def evidence_of(record: Record, seat: int, errors: Errors | None) -> Evidence:
    """Returns what counts of the game for the person in this seat. `errors` is from its review, if there is one."""
    if why_not := _why_unrated(record, seat):
        return Evidence(why_not=why_not)
    end = record.now.state
    is_usual = _has_usual_rules(record.positions[0]) and not (record.real_time or record.for_children)
    errors = errors if is_usual else None
    rivals = [_rated_level(record, other) for other in range(end.players) if other != seat]
    if None in rivals:
        why_not = "the rivals have no rating" + (", and the game is not reviewed" if is_usual else "")
        return Evidence(None, errors, "" if errors else why_not)
    weight = 1.0 if is_usual else _OTHER_RULES_WEIGHT
    return Evidence(Result(tuple(filter(None, rivals)), end.returns(seat), weight), errors)


def _why_unrated(record: Record, seat: int) -> str:
    if not record.now.is_over:
        return "the game is not finished"
    if record.assisted is not None:
        return "it was played with advice"
    for kind, reason in _HELP_REASONS.items():
        if kind in record.help.get(seat, ()):
            return reason
    if record.now.state.is_cooperative():
        return "there were no rivals"
    return "" if _is_new_game(record.positions[0]) else "it began in the middle of a game"


def _rated_level(record: Record, seat: int) -> int | None:
    """Returns the level in a seat, or None for a person, another bot, or a level that did not play as it is rated."""
    bot = record.bots[seat] or ""
    level = level_number(bot)
    has_other_budget = level == len(LEVEL_NAMES) and seat in record.budgets
    keeps_pace = record.real_time and bot.strip().lower() == PACED
    return None if has_other_budget or keeps_pace else level


def _has_usual_rules(start: Position) -> bool:
    try:
        usual = position_to_play(start.game, start.state.players, {}, 0)
    except InputError:  # Only a variant can be played by so many.
        return False
    return bool(start.to_json().get("options") == usual.to_json().get("options"))


def _is_new_game(start: Position) -> bool:
    """Returns whether nothing has been played yet, as far as the history, the turn and the scores tell."""

    def progress(position: Position) -> list[int]:
        state = position.state
        return [len(position.history or ()), state.round, state.clock(), *map(state.score, range(state.players))]

    try:
        fresh = position_to_play(start.game, start.state.players, start.to_json().get("options", {}), 0)
    except InputError:  # No new game may have these options.
        return False
    return progress(start) == progress(fresh)
