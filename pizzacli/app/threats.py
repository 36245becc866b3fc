"""The one thing that a player must know before any ranking: that a rival is about to win."""

from pizzacli.ai import explaining
from pizzacli.ai.search.verdicts import Verdict
from pizzacli.app.versus import Versus, percent
from pizzacli.io.text import grammar

_LIKELY = 0.5  # from this chance on, a move does not hold the rival off
_HELD_OFF = 0.5  # a defence leaves at most this share of the chance
_FEWEST = 10  # rollouts of a move, for its count to be read


def threat(versus: Versus) -> str:
    """A sentence, or "" if there is none."""
    best = versus.best
    if best.surely_wins or versus.position.state.is_cooperative():
        return ""
    for place, count in enumerate(best.counts):
        is_rivals = count.outcome.seat != versus.seat and versus.phrase(count.outcome).is_threat
        if is_rivals and explaining.size_of(count) >= _FEWEST and (words := _warning(versus, place)):
            return grammar.sentence(words)
    return ""


def _warning(versus: Versus, place: int) -> str:
    """It is a threat if it follows a third of the moves that were tried. These are the better ones."""
    verdicts = [verdict for verdict in versus.analysis.verdicts if not verdict.is_twin]
    tried = [each for each in verdicts if each.counts and explaining.size_of(each.counts[place]) >= _FEWEST]
    failing = [verdict for verdict in tried if verdict.counts[place].chance >= _LIKELY]
    left = versus.best.counts[place]
    does = versus.words(left.outcome)
    if left.chance >= _LIKELY:
        is_sure = versus.best.surely_loses and left.chance == 1
        return (
            f"{does}, whatever you do"
            if is_sure
            else f"{does} {percent(left.chance)} of the time, even after the best move"
        )
    if 3 * len(failing) < len(tried) or not explaining.differ(left, failing[0].counts[place]):
        return ""
    danger = explaining.pool(failing)[place].chance
    if left.chance > _HELD_OFF * danger:
        return ""
    defence = _defence(versus, versus.best, left.outcome.seat)
    others = [verdict for verdict in verdicts if verdict not in failing and not verdict.surely_loses]
    is_only = all(each in tried and _defence(versus, each, left.outcome.seat) == defence for each in others)
    is_sure = all(verdict.surely_loses for verdict in failing) and danger == 1
    rest = f". Even then it happens {percent(left.chance)} of the time" if left.chance >= 0.05 else ""
    if is_only:
        return f"{does}{'' if is_sure else f' {percent(danger)} of the time'} unless you {defence}{rest}"
    threatens = grammar.does(versus.names[left.outcome.seat], f"threaten to {versus.phrase(left.outcome).words}")
    return f"{threatens}. Your best defence is to {defence}{rest}"


def _defence(versus: Versus, verdict: Verdict, rival: int) -> str:
    position = versus.position
    words = versus.reasons.defence(versus.line(verdict), rival)
    return words or position.io.wording.advise(position.state, verdict.move, versus.names).partition(":")[0]
