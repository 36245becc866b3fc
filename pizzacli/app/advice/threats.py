"""The one thing that a player must know before any ranking: that a rival is about to win."""

from pizzacli import registry
from pizzacli.ai import explain
from pizzacli.ai.move_info import Verdict
from pizzacli.app.advice.compare import Versus, percent
from pizzacli.core import bits
from pizzacli.core.seeds import stream
from pizzacli.core.state import CHANCE
from pizzacli.io.text import grammar

_LIKELY = 0.5  # from this chance on, a rival is not held off
_HELD_OFF = 0.5  # a defence leaves at most this share of the chance
_SLIGHT = 0.05  # a smaller chance that it leaves is not told
_FEWEST = 10  # rollouts of a move, for its count to be read
_NULL_ROLLOUTS = 40


def threat(versus: Versus) -> str:
    """Sentences, or "" if there is none."""
    if versus.best.surely_wins or versus.position.state.is_cooperative():
        return ""
    ignored = _if_ignored(versus)
    for place, count in enumerate(versus.best.counts):
        is_rivals = count.outcome.seat != versus.seat and versus.phrase(count.outcome).is_threat
        if is_rivals and (words := _warning(versus, place, ignored.get(place, 0.0))):
            return grammar.sentence(words)
    return ""


def _if_ignored(versus: Versus) -> dict[int, float]:
    """By place, each outcome's chance after the null move, if a rival is near a win. No budget or seed changes it."""
    view, agent = versus.analysis.view, versus.analysis.agent
    null = versus.reasons.null_move(view)
    rivals = [seat for seat in range(view.players) if seat != versus.seat]
    if null is None or not any(agent.endgame.may_win_soon(view, seat) for seat in rivals):
        return {}
    observer, rng, found = registry.spec(view.game).observer(view), stream(0, "threat"), []
    agent.dealer.watch(view)
    for _ in range(_NULL_ROLLOUTS):
        state = view.copy()
        agent.dealer.deal(state, rng)
        observer.start()
        observer.play(state, null)
        while not state.over and state.clock() < view.clock() + view.players:
            observer.play(state, state.sample(rng) if state.actor() == CHANCE else agent.evaluator.choose(state))
        found += bits.members(observer.happened)
    return {place: found.count(place) / _NULL_ROLLOUTS for place in set(found)}


def _warning(versus: Versus, place: int, ignored: float) -> str:
    """It is a threat if it follows the null move, or else a third of the better moves."""
    verdicts = [verdict for verdict in versus.analysis.verdicts if not verdict.is_twin]
    tried = [each for each in verdicts if each.counts and explain.size_of(each.counts[place]) >= _FEWEST]
    failing = [verdict for verdict in tried if verdict.counts[place].chance >= _LIKELY]
    lost = sum(verdict.surely_loses and verdict not in tried for verdict in verdicts)
    left = versus.best.counts[place]
    rival, does, is_counted = left.outcome.seat, versus.words(left.outcome), versus.best in tried
    if versus.best.surely_loses and left.chance == 1:
        return f"{does}, whatever you do"
    if versus.best in failing:
        return f"{does} {percent(left.chance)} of the time, even after the best move"
    danger = ignored
    if danger < _LIKELY:
        if not is_counted or not failing or 3 * (len(failing) + lost) < len(tried) + lost:
            return ""
        danger = explain.pool(failing)[place].chance
        if left.chance > _HELD_OFF * danger or not explain.differ(left, failing[0].counts[place]):
            return ""
    defence = _defence(versus, versus.best, rival)
    others = [verdict for verdict in verdicts if verdict not in failing and not verdict.surely_loses]
    is_only = defence and all(each.counts and _defence(versus, each, rival) == defence for each in others)
    means = versus.reasons.means(versus.position.state, rival)
    means, tells_rest = means and f" ({means})", is_counted and left.chance >= _SLIGHT
    rest = f". Even then it happens {percent(left.chance)} of the time" * tells_rest
    if is_only:
        is_sure = danger == 1 and any(verdict.surely_loses for verdict in verdicts)
        return f"{does}{'' if is_sure else f' {percent(danger)} of the time'}{means} unless you {defence}{rest}"
    threatens = grammar.does(versus.names[rival], f"threaten to {versus.phrase(left.outcome).words}") + means
    if defence:
        return f"{threatens}. Your best defence is to {defence}{rest}"
    return threatens + f". After the best move it happens {percent(left.chance)} of the time" * is_counted


def _defence(versus: Versus, verdict: Verdict, rival: int) -> str:
    if versus.reasons.defence:
        return versus.reasons.defence(versus.line(verdict), rival)
    return versus.position.io.wording.advise(versus.position.state, verdict.move, versus.names).partition(":")[0]
