"""Plays a line on for a few moves in one determinization, as an example of what a move leads to."""

from collections.abc import Sequence

from pizzacli.ai.analysis import Analysis
from pizzacli.core.seeds import stream
from pizzacli.core.state import CHANCE, Line
from pizzacli.framework.position import Position
from pizzacli.io.text.grammar import sentence

_MORE_MOVES = 3  # How many moves are played after the line.


def sample_line(position: Position, analysis: Analysis, line: Line, names: Sequence[str]) -> str:
    """Returns the line's moves and some that follow, with the rolls and the cards turned, as sentences."""
    explainer, model, rng = position.game.explainer, analysis.model, stream(0, "example")
    notation = position.game.notation
    state, seat = analysis.view.copy(), analysis.view.current_player()
    model.determinizer.observe(analysis.view)
    model.determinizer.determinize(state, rng)
    planned, played, clauses = [move for _, move in line], 0, []
    while not state.over and played < len(line) + _MORE_MOVES:
        before = state.copy()
        if state.current_player() == CHANCE:
            move = state.sample_chance(rng)
            state.apply(move)
            if not notation.format(before, move).startswith(("draw ", *notation.hidden_card_words)):
                clauses += explainer.events(before, before.observed_move(move, seat), state, names)
            continue
        is_planned = played < len(planned) and not state.why_illegal(planned[played])
        move = planned[played] if is_planned else model.evaluator.playout_move(state)
        clauses.append(explainer.announcement(before, before.observed_move(move, seat), names).partition(":")[0])
        state.apply(move)
        played += 1
    return " ".join(map(sentence, clauses))
