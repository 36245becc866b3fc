"""Detects that a rival is about to win, and words the warning that goes above the ranking of the moves."""

from pizzacli.ai import explain
from pizzacli.app.advice.compare import Comparison, percent
from pizzacli.core import bits
from pizzacli.core.seeds import stream
from pizzacli.core.state import CHANCE
from pizzacli.io.text import grammar

_LIKELY = 0.5  # A move fails to stop a threat if the event still has this probability.
_DEFENDED = 0.5  # A defence leaves at most this share of the threat's probability.
_NEGLIGIBLE = 0.05  # A smaller remaining probability is not mentioned.
_MIN_ROLLOUTS = 10  # A move with fewer rollouts is not used as evidence.
_NULL_ROLLOUTS = 40


def threat(comparison: Comparison) -> str:
    """Returns a warning about a rival's threat, or "" if there is none."""
    if comparison.best.surely_wins or comparison.position.state.is_cooperative():
        return ""
    ignored = _null_move_chances(comparison)
    for index, count in enumerate(comparison.best.event_stats):
        if comparison.is_threat(count.event) and (words := _warning(comparison, index, ignored.get(index, 0.0))):
            return grammar.sentence(words)
    return ""


def _null_move_chances(comparison: Comparison) -> dict[int, float]:
    """Returns each event's probability, by index, within a round after the null move, if a rival is near a win.

    The rollouts have a fixed number and seed, so the result does not depend on the search.
    """
    view, model = comparison.analysis.view, comparison.analysis.model
    null = comparison.explainer.null_move(view)
    rivals = [seat for seat in range(view.players) if seat != comparison.seat]
    if null is None or not any(model.endgame.may_win_soon(view, seat) for seat in rivals):
        return {}
    tracker, rng, found = comparison.position.game.ai.event_tracker(view), stream(0, "threat"), []
    model.determinizer.observe(view)
    for _ in range(_NULL_ROLLOUTS):
        state = view.copy()
        model.determinizer.determinize(state, rng)
        tracker.start()
        tracker.play(state, null)
        while not state.over and state.clock() < view.clock() + view.players:
            tracker.play(
                state,
                state.sample_chance(rng) if state.current_player() == CHANCE else model.evaluator.playout_move(state),
            )
        found += bits.members(tracker.happened)
    return {index: found.count(index) / _NULL_ROLLOUTS for index in set(found)}


def _warning(comparison: Comparison, index: int, ignored: float) -> str:
    """Words the warning about one event, or returns "" if it is no threat.

    An event is a threat if it is likely after the null move (`ignored` is that probability), or after a third of the
    moves that were rolled out or proved to lose.
    """
    infos = comparison.analysis.distinct_moves
    tried = [
        each for each in infos if each.event_stats and explain.rollout_count(each.event_stats[index]) >= _MIN_ROLLOUTS
    ]
    failing = [info for info in tried if info.event_stats[index].probability >= _LIKELY]
    lost = sum(info.surely_loses and info not in tried for info in infos)
    after_best = comparison.best.event_stats[index]
    rival, does, is_counted = after_best.event.seat, comparison.event_text(after_best.event), comparison.best in tried
    if all(info.surely_loses for info in infos) and after_best.probability == 1:
        return f"{does}, whatever you do"
    if comparison.best in failing:
        return f"{does} {percent(after_best.probability)} of the time, even after the best move"
    if comparison.best.move == comparison.explainer.null_move(comparison.analysis.view):
        return ""  # The danger comes only from the player's own other moves.
    danger = ignored
    if danger < _LIKELY:
        if not is_counted or not failing or 3 * (len(failing) + lost) < len(tried) + lost:
            return ""
        danger = explain.pool_events(failing)[index].probability
        if after_best.probability > _DEFENDED * danger or not explain.differ(after_best, failing[0].event_stats[index]):
            return ""
    defence = comparison.explainer.defence(comparison.line(comparison.best), rival, comparison.names)
    others = [info for info in infos if info not in failing and not info.surely_loses]
    is_only = defence and all(
        each.event_stats and comparison.explainer.defence(comparison.line(each), rival, comparison.names) == defence
        for each in others
    )
    means = comparison.explainer.threat_means(comparison.position.state, rival)
    means, words = means and f" ({means})", comparison.event_phrase(after_best.event).words
    remaining = f"their chance to {words} is {percent(after_best.probability)}"
    rest = f". Even so, {remaining}" if is_counted and after_best.probability >= _NEGLIGIBLE else ""
    if is_only:
        is_sure = danger == 1 and any(info.surely_loses for info in infos)
        return f"{does}{'' if is_sure else f' {percent(danger)} of the time'}{means} unless you {defence}{rest}"
    threatens = grammar.does(comparison.names[rival], f"threaten to {words}") + means
    if defence:
        return f"{threatens}. Your best defence is to {defence}{rest}"
    return f"{threatens}. After the best move, {remaining}" if is_counted else threatens
