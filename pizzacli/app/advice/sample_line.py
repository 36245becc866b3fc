"""Plays a line on for a few moves in one determinization, as an example of what a move leads to."""

import itertools
from collections.abc import Sequence

from pizzacli.ai.analysis import Analysis
from pizzacli.core.seeds import stream
from pizzacli.core.state import CHANCE, Line
from pizzacli.framework.position import Position
from pizzacli.io.text.grammar import sentence

_MORE_MOVES = 3  # How many moves are played after the line.


def sample_line(position: Position, analysis: Analysis, line: Line, names: Sequence[str]) -> str:
    """Returns the few moves that follow the line, with the rolls and the cards turned, as sentences."""
    explainer, model, rng = position.game.explainer, analysis.model, stream(0, "example")
    notation = position.game.notation
    state, seat = analysis.view.copy(), analysis.view.current_player()
    model.determinizer.observe(analysis.view)
    model.determinizer.determinize(state, rng)
    for _, move in itertools.takewhile(lambda step: not state.why_illegal(step[1]), line):
        state.apply(move)
    played, clauses = 0, []
    while not state.over and played < _MORE_MOVES:
        before = state.copy()
        if state.current_player() == CHANCE:
            move = state.sample_chance(rng)
            state.apply(move)
            if not notation.format(before, move).startswith(("draw ", *notation.hidden_card_words)):
                clauses += explainer.events(before, before.observed_move(move, seat), state, names)
            continue
        move = model.evaluator.playout_move(state)
        clauses.append(explainer.announcement(before, before.observed_move(move, seat), names).partition(":")[0])
        state.apply(move)
        played += 1
    return " ".join(map(sentence, clauses))
